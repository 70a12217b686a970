package pattern

import (
	"slices"
	"strings"
	"testing"
)

func TestFault(t *testing.T) {
	for _, valid := range []string{`^(?!a)(?<=b)\d{2,}$`, `(?<n>a)\k<n>`, `[\w\-(?i)]`, `\p{L}\u0041`, `(?i:a)`, `\\A`, `a{`, `[:a:]`} {
		if fault := Fault(valid); fault != "" {
			t.Errorf("%s: %s", valid, fault)
		}
	}
	for _, invalid := range []string{`(a`, `[z-a]`, `*a`, `(?P<n>a)`, `(?i)a`, `(?>a)`, `\Aa\Z`, `[[:alpha:]]`, `a\`} {
		if Fault(invalid) == "" {
			t.Errorf("%s has no fault", invalid)
		}
	}
}

func TestFeatures(t *testing.T) {
	if got := Features(`(?=a)\b(a)\1\P{L}[\b(?!]\\1`); !slices.Equal(got, []Feature{Lookaround, WordBoundary, Backreference, UnicodeProperty, MissingAnchor}) {
		t.Errorf("got %v", got)
	}
}

func TestMatcherStopsAfterARunawayPattern(t *testing.T) {
	var m Matcher
	if matches, known := m.Match(`^\d$`, "1"); !matches || !known {
		t.Fatal("a plain pattern does not match")
	}
	m.Match(`^(a|aa|a?a)+\1$`, strings.Repeat("a", 200)+"!")
	if _, known := m.Match(`^\d$`, "1"); known {
		t.Error("it still runs patterns")
	}
}
