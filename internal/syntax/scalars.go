package syntax

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// decodeString returns the text of a string token. It is not known for bytes, or for an f-string with a field.
func decodeString(token string, syntax Syntax) (decoded string, isKnown bool) {
	if isPlain := token[0] == '"' || token[0] == '\''; isPlain && token[1] != token[0] {
		return unescape(token[1:len(token)-1], syntax)
	}
	prefixLength := 0
	for isLetter(token[prefixLength]) {
		prefixLength++
	}
	prefix, quoted := strings.ToLower(token[:prefixLength]), token[prefixLength:]
	quote := openingQuote(quoted, syntax)
	body := quoted[len(quote) : len(quoted)-len(quote)]
	if quote == "`" || len(quote) > 1 {
		body = strings.ReplaceAll(body, "\r\n", "\n")
	}
	if strings.ContainsAny(prefix, "bt") {
		return "", false
	}
	if strings.Contains(prefix, "f") {
		if strings.Contains(strings.ReplaceAll(body, "{{", ""), "{") {
			return "", false
		}
		body = strings.ReplaceAll(strings.ReplaceAll(body, "{{", "{"), "}}", "}")
	}
	if strings.Contains(prefix, "r") {
		return body, true
	}
	return unescape(body, syntax)
}

func unescape(body string, syntax Syntax) (decoded string, isKnown bool) {
	if strings.IndexByte(body, '\\') < 0 {
		return body, true
	}
	out := make([]byte, 0, len(body))
	for {
		plain, escape, found := strings.Cut(body, `\`)
		out = append(out, plain...)
		if !found || escape == "" {
			return string(out), true
		}
		character, length := readEscape(escape, syntax)
		if utf16.IsSurrogate(character) && strings.HasPrefix(escape[length:], `\u`) {
			low, lowLength := readEscape(escape[length+1:], syntax)
			character, length = utf16.DecodeRune(character, low), length+1+lowLength
		}
		switch {
		case character == noCharacter:
		case !utf8.ValidRune(character):
			return "", false
		default:
			out = utf8.AppendRune(out, character)
		}
		body = escape[length:]
	}
}

// What readEscape returns in place of a character.
const (
	noCharacter      rune = -1 // the string goes on in the next line
	unknownCharacter rune = -2
)

// readEscape reads what follows a backslash.
func readEscape(s string, syntax Syntax) (character rune, length int) {
	isPython := syntax == Python
	switch c := s[0]; {
	case strings.HasPrefix(s, "\r\n"):
		return noCharacter, 2
	case c == '\n' || c == '\r':
		return noCharacter, 1
	case strings.IndexByte(`bfnrtv'"\`, c) >= 0, c == 'a' && isPython:
		return rune("\a\b\f\n\r\t\v'\"\\"[strings.IndexByte(`abfnrtv'"\`, c)]), 1
	case '0' <= c && c <= '7':
		digits := s[:min(len(s), 3)]
		digits = digits[:len(digits)-len(strings.TrimLeft(digits, "01234567"))]
		return parseCharacter(digits, 8), len(digits)
	case c == 'x':
		return hexEscape(s, 2)
	case strings.HasPrefix(s, "u{") && !isPython:
		digits, _, _ := strings.Cut(s[len("u{"):], "}")
		return parseCharacter(digits, 16), min(len("u{}")+len(digits), len(s))
	case c == 'u':
		return hexEscape(s, 4)
	case !isPython:
		return noCharacter, 0 // JavaScript drops a needless backslash
	case c == 'U':
		return hexEscape(s, 8)
	case c == 'N':
		return unknownCharacter, 1 // by its Unicode name
	}
	return '\\', 0
}

func hexEscape(s string, digits int) (character rune, length int) {
	if len(s) <= digits {
		return unknownCharacter, len(s)
	}
	return parseCharacter(s[1:1+digits], 16), 1 + digits
}

func parseCharacter(digits string, base int) rune {
	value, err := strconv.ParseUint(digits, base, 21)
	if err != nil {
		return unknownCharacter
	}
	return rune(value)
}

// decodeNumber spells a number token as JSON does. It is not known for a complex number, a BigInt or an old octal.
func decodeNumber(token string) (spelling string, isKnown bool) {
	token = strings.ReplaceAll(token, "_", "")
	if gjson.Valid(token) {
		return token, true
	}
	if len(token) > 1 && token[0] == '0' && isLetter(token[1]) {
		value, err := strconv.ParseUint(token, 0, 64)
		return strconv.FormatUint(value, 10), err == nil
	}
	value, err := strconv.ParseFloat(token, 64)
	return strconv.FormatFloat(value, 'g', -1, 64), err == nil && strings.Contains(token, ".")
}
