package rewrite

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"tooldef/internal/provider"
)

// PortableNameLength is the longest name that every provider takes.
const PortableNameLength = 64

// Words yields the words of a name in any style: getHTTPStatus, get-http-status or get.http_status.
func Words(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, previous := 0, ' '
		for at, r := range name {
			isBreak := !unicode.IsLetter(r) && !unicode.IsDigit(r)
			isNewWord := unicode.IsUpper(r) && startsWord(previous, name[at+utf8.RuneLen(r):])
			if isBreak || isNewWord {
				if start < at && !yield(name[start:at]) {
					return
				}
				start = at
				if isBreak {
					_, size := utf8.DecodeRuneInString(name[at:])
					start += size
				}
			}
			previous = r
		}
		if start < len(name) {
			yield(name[start:])
		}
	}
}

// startsWord judges a capital by its neighbours. A lone s after capitals is a plural, as in IDs.
func startsWord(previous rune, after string) bool {
	if !unicode.IsUpper(previous) {
		return true
	}
	lowerCase := strings.TrimSuffix(after, strings.TrimLeftFunc(after, unicode.IsLower))
	return lowerCase != "" && lowerCase != "s"
}

// SnakeCase respells a name in snake_case.
func SnakeCase(name string) string {
	return strings.ToLower(strings.Join(slices.Collect(Words(name)), "_"))
}

// ValidName returns the nearest name that every provider takes and that is not taken.
// It is "" if nothing of the wanted name is left, as with a name in another script.
func ValidName(wanted string, firstNumber int, taken func(string) bool) string {
	var out []byte
	pendingBreak := false
	for _, r := range wanted {
		switch {
		case provider.InClass("a-zA-Z0-9_-", r):
			if pendingBreak && len(out) > 0 {
				out = append(out, '_')
			}
			out, pendingBreak = append(out, byte(r)), false
		case unicode.IsLetter(r), unicode.IsMark(r):
			return ""
		case unicode.IsGraphic(r) || unicode.IsSpace(r):
			pendingBreak = true
		}
	}
	if len(out) == 0 {
		return ""
	}
	base := string(out)
	if !provider.InClass("a-zA-Z_", rune(base[0])) {
		base = "_" + base
	}
	name := truncateAtWord(base, PortableNameLength)
	for number := max(firstNumber, 2); taken(name); number++ {
		suffix := "_" + strconv.Itoa(number)
		name = truncateAtWord(base, PortableNameLength-len(suffix)) + suffix
	}
	return name
}

// truncateAtWord cuts at the end of a word if one is near.
func truncateAtWord(name string, limit int) string {
	if len(name) <= limit {
		return name
	}
	if at := strings.LastIndexAny(name[:limit+1], "_-"); at > limit/2 {
		return name[:at]
	}
	return name[:limit]
}
