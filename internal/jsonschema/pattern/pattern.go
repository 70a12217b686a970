// Package pattern checks and runs the ECMA-262 regular expressions of JSON Schema.
package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/dlclark/regexp2/v2/syntax"
)

// Limits on one pattern. Past either, nothing is known of it.
const (
	MaxLength    = 10_000
	MatchTimeout = 100 * time.Millisecond
)

const slowMatch = 200 * time.Microsecond

// Feature is a part of the syntax that some providers lack. The provider data names it.
type Feature string

// The features.
const (
	Lookaround      Feature = "lookaround"
	Backreference   Feature = "backreference"
	WordBoundary    Feature = "word-boundary"
	UnicodeProperty Feature = "unicode-property"
	ClassEscape     Feature = "class-escape"   // \d, \s or \w
	MissingAnchor   Feature = "missing-anchor" // it does not start with ^ and end with $
)

// Features returns the features that a pattern uses.
func Features(expr string) []Feature {
	if len(expr) > MaxLength {
		return nil
	}
	features, _ := scan(expr)
	if !strings.HasPrefix(expr, "^") || !strings.HasSuffix(expr, "$") {
		features = append(features, MissingAnchor)
	}
	return features
}

// Fault says why a pattern is not ECMA-262, or returns "".
func Fault(expr string) string {
	if len(expr) > MaxLength {
		return ""
	}
	if _, foreign := scan(expr); foreign != "" {
		return foreign + " belongs to another dialect"
	}
	_, err := syntax.Parse(expr, syntax.ParseOptions{RegexOptions: syntax.ECMAScript})
	fault, isFaulty := errors.AsType[*syntax.Error](err)
	if !isFaulty {
		return ""
	}
	if _, err := syntax.Parse(expr, syntax.ParseOptions{RegexOptions: syntax.ECMAScript | syntax.Unicode}); err == nil {
		return "" // it is valid with the u flag
	}
	return fmt.Sprintf(string(fault.Code), fault.Args...)
}

// scan finds the features, and the first construct that regexp2 takes but ECMA-262 refuses or reads otherwise.
func scan(expr string) (features []Feature, foreign string) {
	inClass := false
	for i := 0; i < len(expr) && foreign == ""; i++ {
		rest := expr[i:]
		switch {
		case rest[0] == '\\' && len(rest) > 1:
			i++
			switch c := rest[1]; {
			case c == 'p' || c == 'P':
				features = append(features, UnicodeProperty)
			case strings.IndexByte("dDsSwW", c) >= 0:
				features = append(features, ClassEscape)
			case inClass:
			case c == 'b' || c == 'B':
				features = append(features, WordBoundary)
			case c == 'k', '1' <= c && c <= '9':
				features = append(features, Backreference)
			case c == 'A' || c == 'Z' || c == 'z':
				foreign = rest[:2]
			}
		case inClass:
			if name, _, closed := strings.Cut(rest[:min(len(rest), len("[:xdigit:]"))], ":]"); closed && strings.HasPrefix(name, "[:") {
				foreign = name + ":]"
			}
			inClass = rest[0] != ']'
		case rest[0] == '[':
			inClass = true
		case hasAnyPrefix(rest, "(?=", "(?!", "(?<=", "(?<!"):
			features = append(features, Lookaround)
		case hasAnyPrefix(rest, "(?>", "(?#", "(?'", "(?P"):
			foreign = rest[:3]
		case strings.HasPrefix(rest, "(?"):
			if after := strings.TrimLeft(rest[2:], "imsxu-"); strings.HasPrefix(after, ")") {
				foreign = rest[:len(rest)-len(after)+1]
			}
		}
	}
	return features, foreign
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// Matcher runs patterns. Once its slow matches add up to MatchTimeout it runs no more.
// It is not safe for concurrent use.
type Matcher struct {
	compiled map[string]*regexp2.Regexp
	spent    time.Duration
}

// Match reports whether the pattern matches somewhere in s, and whether that is known.
func (m *Matcher) Match(expr, s string) (matches, known bool) {
	re := m.compile(expr)
	if re == nil || m.spent >= MatchTimeout {
		return false, false
	}
	start := time.Now()
	matches, err := re.MatchString(s)
	// Ordinary matches are not counted, so that a file with many has the same findings every time.
	if took := time.Since(start); err != nil {
		m.spent = MatchTimeout
	} else if took > slowMatch {
		m.spent += took
	}
	return matches, err == nil
}

func (m *Matcher) compile(expr string) *regexp2.Regexp {
	re, seen := m.compiled[expr]
	if seen || len(expr) > MaxLength {
		return re
	}
	if _, foreign := scan(expr); foreign == "" {
		re, _ = regexp2.Compile(expr, regexp2.ECMAScript|regexp2.Unicode)
		if re != nil {
			re.MatchTimeout = MatchTimeout
		}
	}
	if m.compiled == nil {
		m.compiled = map[string]*regexp2.Regexp{}
	}
	m.compiled[expr] = re
	return re
}
