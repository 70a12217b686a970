package provider

import (
	"slices"
	"strings"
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
	// When lists the modes that must all hold; a leading ! negates one. Models lists whole words of model names.
	When, Models []string

	Limit      int
	Values     []string
	Keys       []string
	Required   []string
	Name       string
	Characters string // a character class, such as a-z0-9_
	First      string // the class of the first character, if narrower
	// Prefix is what a client puts before a tool's name. In it SERVER stands for the server's name, cut to ServerLimit.
	Prefix      string
	ServerLimit int
	// Setting is a dotted path in the request. Equals lists its values, with "" for unset; nil stands for any value.
	Setting string
	Equals  []string
	// Instead is the value or the built-in type that the provider does take.
	Instead string

	Error   string // the provider's own words
	Note    string
	Source  string
	Checked string // the date
}

// Lists reports whether the value is among the fact's values.
func (f *Fact) Lists(value string) bool { return slices.Contains(f.Values, value) }

// PrefixFor returns what a client puts before the names of a server's tools.
func (f *Fact) PrefixFor(server string) string {
	if letters := []rune(server); f.ServerLimit > 0 && len(letters) > f.ServerLimit {
		server = string(letters[:f.ServerLimit])
	}
	return strings.Replace(f.Prefix, "SERVER", server, 1)
}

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

// FirstOutside returns the first character of a name that is not in a class, and its offset, or -1.
// first, unless it is "", is a narrower class for the start of the name.
func FirstOutside(name, first, class string) (rune, int) {
	for at, r := range name {
		isBadStart := at == 0 && first != "" && !InClass(first, r)
		if isBadStart || !InClass(class, r) {
			return r, at
		}
	}
	return 0, -1
}

// FirstRefused is FirstOutside for the fact's own classes.
func (f *Fact) FirstRefused(name string) (rune, int) {
	return FirstOutside(name, f.First, f.Characters)
}
