package provider

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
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
		if !InClass(f.Characters, r) || at == 0 && f.First != "" && !InClass(f.First, r) {
			return r, at
		}
	}
	return 0, -1
}

func readFacts(list gjson.Result) []Fact {
	facts := make([]Fact, 0, strings.Count(list.Raw, `"check"`))
	for item := range list.Values() {
		var f Fact
		for key, value := range item.All() {
			f.set(key.Str, value)
		}
		facts = append(facts, f)
	}
	return facts
}

func (f *Fact) set(key string, value gjson.Result) {
	switch key {
	case "check":
		f.Check = Check(value.Str)
	case "verdict":
		f.Verdict = Verdict(max(slices.Index(verdictNames, value.Str), 0))
	case "when":
		f.When = readStrings(value)
	case "models":
		f.Models = readStrings(value)
	case "limit":
		f.Limit = int(value.Int())
	case "values":
		f.Values = readStrings(value)
	case "keys":
		f.Keys = readStrings(value)
	case "required":
		f.Required = readStrings(value)
	case "name":
		f.Name = value.Str
	case "characters":
		f.Characters = value.Str
	case "first":
		f.First = value.Str
	case "error":
		f.Error = value.Str
	case "note":
		f.Note = value.Str
	case "source":
		f.Source = value.Str
	case "checked":
		f.Checked = value.Str
	}
}

func readStrings(list gjson.Result) []string {
	items := make([]string, 0, strings.Count(list.Raw, ",")+1)
	for item := range list.Values() {
		items = append(items, item.Str)
	}
	return items
}
