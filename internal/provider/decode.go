package provider

import (
	"bufio"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"tooldef/internal/jsontree"
)

// The files are decoded by hand because every run does it. Decoding into structs, with encoding/json or with its
// successor, adds a tenth to the processor time of checking a small file.

// readHeader reads the keys that stand before the facts, and no more of the file.
func readHeader(path string) *header {
	var start strings.Builder
	file, _ := data.Open(path) // the path comes from the same folder
	for lines := bufio.NewScanner(file); lines.Scan() && !strings.Contains(lines.Text(), `"facts":`); {
		start.Write(lines.Bytes())
	}
	h := &header{}
	for key, value := range gjson.Parse(start.String()).All() {
		h.set(key.Str, value)
	}
	return h
}

func (h *header) set(key string, value gjson.Result) {
	switch key {
	case "title":
		h.title = value.Str
	case "summary":
		h.summary = value.Str
	case "kind":
		h.kind = Kind(value.Str)
	case "order":
		h.order = int(value.Int())
	case "refuser":
		h.refuser = value.Str
	case "refusesOneTool":
		h.refusesOneTool = value.Bool()
	case "models":
		h.models = readStrings(value)
	case "modelPaths":
		h.modelPaths = readStrings(value)
	case "sisterAPIs":
		for item := range value.Values() {
			h.sisterAPIs = append(h.sisterAPIs, readSisterAPI(item))
		}
	case "includes":
		for item := range value.Values() {
			h.includes = append(h.includes, Target(item.Str))
		}
	case "base":
		h.base = Target(value.Str)
	case "condition":
		h.condition = value.Str
	}
}

func readSisterAPI(item gjson.Result) SisterAPI {
	return SisterAPI{
		Name:      item.Get("name").Str,
		HasFacts:  item.Get("hasFacts").Bool(),
		models:    readStrings(item.Get("models")),
		keys:      readStrings(item.Get("keys")),
		toolTypes: readStrings(item.Get("toolTypes")),
		toolParts: readStrings(item.Get("toolParts")),
		kind:      item.Get("type").Str,
		holder:    item.Get("holder").Str,
	}
}

// section returns a top-level list or object of a data file. It goes by the indentation, which a test checks,
// so that a small check does not pay for parsing past the sections before it.
func section(source, key string) gjson.Result {
	const keyStart = "\n  \""
	_, rest, _ := strings.Cut(source, keyStart+key+`": `)
	body, _, _ := strings.Cut(rest, keyStart)
	return gjson.Parse(body)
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
	case "prefix":
		f.Prefix = value.Str
	case "serverLimit":
		f.ServerLimit = int(value.Int())
	case "setting":
		f.Setting = value.Str
	case "equals":
		f.Equals = readStrings(value)
	case "instead":
		f.Instead = value.Str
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

// readFields returns a reader for each field's schema, since a run needs few of them.
func readFields(object gjson.Result) map[string]func() jsontree.Node {
	fields := map[string]func() jsontree.Node{}
	for key, value := range object.All() {
		raw := value.Raw
		fields[key.Str] = sync.OnceValue(func() jsontree.Node { return jsontree.Parse(raw).Root() })
	}
	return fields
}
