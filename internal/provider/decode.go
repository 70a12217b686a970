package provider

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// The files are decoded by hand because every run does it. Decoding into structs, with encoding/json or with its
// successor, adds a tenth to the processor time of checking a small file.

// readHeader reads the keys that stand before the facts.
func readHeader(source string) *header {
	h := &header{}
	start, _, _ := strings.Cut(source, `"facts":`)
	for key, value := range gjson.Parse(start).All() {
		switch key.Str {
		case "title":
			h.title = value.Str
		case "order":
			h.order = int(value.Int())
		case "refuser":
			h.refuser = value.Str
		case "refusesOneTool":
			h.refusesOneTool = value.Bool()
		}
	}
	return h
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
