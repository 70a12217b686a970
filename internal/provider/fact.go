package provider

import (
	"slices"
)

// Verdict is what a provider does with a construct.
type Verdict uint8

// The verdicts, by rising severity. Where there is no fact, nothing is known and nothing is reported.
const (
	Unknown  Verdict = iota
	Accepted         // a spec or a recording shows that it is taken
	Doubtful         // a refusal with medium or disputed evidence, or a SHOULD
	Refused          // a refusal with strong evidence
)

var verdictNames = []string{"unknown", "accepted", "doubtful", "refused"}

// String returns the verdict as the data files spell it.
func (v Verdict) String() string { return verdictNames[v] }

// Fact is one piece of knowledge. Its Check says which of the optional fields it uses.
type Fact struct {
	Check   Check
	Verdict Verdict
	// When lists the modes that must all hold; a leading ! negates one. Models lists parts of model names.
	When, Models []string

	Limit      int
	Values     []string
	Keys       []string
	Required   []string
	Name       string
	Characters string // a character class, such as a-z0-9_
	First      string // the class of the first character, if narrower

	Error   string // the provider's own words
	Note    string
	Source  string
	Checked string // the date
}

// Lists reports whether the value is among the fact's values.
func (f *Fact) Lists(value string) bool { return slices.Contains(f.Values, value) }

// InClass reports whether a character is in a class such as a-z0-9_-.
func InClass(class string, r rune) bool {
	for i := 0; i < len(class); i++ {
		low, high := class[i], class[i]
		if i+2 < len(class) && class[i+1] == '-' {
			high, i = class[i+2], i+2
		}
		if rune(low) <= r && r <= rune(high) {
			return true
		}
	}
	return false
}

// Outsider returns the first character of a name that the fact's classes refuse, and where it is, or -1.
func (f *Fact) Outsider(name string) (rune, int) {
	for at, r := range name {
		isBadStart := at == 0 && f.First != "" && !InClass(f.First, r)
		if isBadStart || !InClass(f.Characters, r) {
			return r, at
		}
	}
	return 0, -1
}
