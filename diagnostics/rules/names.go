package rules

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/wording"
)

// The characters in names.

// isPlainName reports whether a name is an identifier that every provider takes.
func isPlainName(name string) bool {
	for i, r := range name {
		switch {
		case 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z', r == '_':
		case '0' <= r && r <= '9' && i > 0:
		default:
			return false
		}
	}
	return name != "" && len(name) <= rewrite.PortableNameLength
}

// matchesClass reports whether a name has characters, all of them in a class, and starts with one of first, if that is set.
func matchesClass(name, first, class string) bool {
	_, at := provider.FirstOutside(name, first, class)
	return name != "" && at < 0
}

func describeRune(r rune) string {
	names := map[rune]string{
		'\t': "tab", '\n': "line feed", '\r': "carriage return", 0xA0: "no-break space", 0xAD: "soft hyphen",
		0x200B: "zero-width space", 0x200C: "zero-width non-joiner", 0x200D: "zero-width joiner",
		0x2060: "word joiner", 0xFEFF: "byte order mark",
	}
	switch {
	case r == ' ':
		return "a space"
	case names[r] != "":
		return fmt.Sprintf("the invisible character %U (%s)", r, names[r])
	case !strconv.IsPrint(r):
		return fmt.Sprintf("the invisible character %U", r)
	case r >= utf8.RuneSelf:
		return fmt.Sprintf("%s (%U)", wording.Quote(string(r)), r)
	}
	return wording.Quote(string(r))
}
