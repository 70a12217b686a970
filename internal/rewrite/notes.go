package rewrite

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

// A note is a constraint moved into a description, as "Label: value."

// Placeholder is what "Add description" writes. It stays flagged until it is replaced.
const Placeholder = "TODO: describe this"

var noteLabels = [keyword.Count]string{
	keyword.Ref:                  "Same structure as",
	keyword.Default:              "Default",
	keyword.Examples:             "Examples",
	keyword.Enum:                 "Allowed values",
	keyword.Const:                "Only value",
	keyword.AdditionalProperties: "Any other key holds",
	keyword.PropertyNames:        "Key names",
	keyword.MinProperties:        "Minimum keys",
	keyword.MaxProperties:        "Maximum keys",
	keyword.MinItems:             "Minimum items",
	keyword.MaxItems:             "Maximum items",
	keyword.UniqueItems:          "Unique items",
	keyword.Format:               "Format",
	keyword.Pattern:              "Must match",
	keyword.MinLength:            "Minimum length",
	keyword.MaxLength:            "Maximum length",
	keyword.Minimum:              "Minimum",
	keyword.Maximum:              "Maximum",
	keyword.ExclusiveMinimum:     "Greater than",
	keyword.ExclusiveMaximum:     "Less than",
	keyword.MultipleOf:           "Multiple of",
	keyword.AnyOf:                "Needs at least one of",
	keyword.OneOf:                "Needs exactly one of",
	keyword.AllOf:                "Needs all of",
	keyword.Not:                  "Must not match",
}

func note(k keyword.Keyword, value string) string {
	if noteLabels[k] == "" {
		return k.String() + ": " + value + "."
	}
	return noteLabels[k] + ": " + value + "."
}

func isLabel(label string) bool {
	for _, known := range noteLabels {
		if label == known && label != "" {
			return true
		}
	}
	return keyword.Lookup(label) != keyword.Unknown
}

// LacksOwnWords reports whether a description is blank, or holds nothing but moved constraints.
func LacksOwnWords(description string) bool {
	const longestLabel = 24
	for {
		description = strings.TrimSpace(description)
		colon := strings.IndexByte(description[:min(len(description), longestLabel)], ':')
		if colon < 0 || !isLabel(description[:colon]) || !strings.HasSuffix(description, ".") {
			return description == ""
		}
		description = description[sentenceEnd(description):]
	}
}

// sentenceEnd finds the first full stop and space outside double quotes.
func sentenceEnd(s string) int {
	quoted := false
	for i := 0; i < len(s)-1; i++ {
		switch {
		case s[i] == '\\':
			i++
		case s[i] == '"':
			quoted = !quoted
		case s[i] == '.' && s[i+1] == ' ' && !quoted:
			return i + 1
		}
	}
	return len(s)
}

// noteFor words one member of a schema. It is "" for a member that says nothing.
func noteFor(s *tooldoc.Schema, member jsontree.Node) string {
	k, sub := s.KeywordOf(member), s.Tool.SchemaOf(member)
	switch {
	case k == keyword.Unknown:
		return member.Key() + ": " + jsonedit.Compact(member) + "."
	case k == keyword.Default && member.Is(jsontree.Null), k == keyword.UniqueItems && member.IsFalse(),
		k == keyword.AdditionalProperties && (sub == nil || member.IsEmpty()),
		k == keyword.PropertyNames && (sub == nil || sub.Keywords&^keyword.SetOf(keyword.Type) == 0):
		return ""
	case keyword.Combinators.Has(k):
		var branches []string
		for branch := range s.Children(k) {
			branches = append(branches, wordBranch(branch))
		}
		return note(k, strings.Join(branches, ", "))
	case k == keyword.Pattern:
		return note(k, "/"+member.Str()+"/")
	case k == keyword.Format:
		return note(k, member.Str())
	case k == keyword.PropertyNames && sub.Keywords&^keyword.SetOf(keyword.Type) == keyword.SetOf(keyword.Pattern):
		return note(k, "/"+sub.Get(keyword.Pattern).Str()+"/")
	case k == keyword.AdditionalProperties, k == keyword.PropertyNames && sub.HasAny(keyword.SetOf(keyword.Enum, keyword.Ref)):
		if own := sub.Get(keyword.Description).Str(); !LacksOwnWords(own) {
			return note(k, sub.Signature()+" ("+strings.TrimSuffix(own, ".")+")")
		}
		return note(k, sub.Signature())
	}
	return note(k, jsonedit.Compact(member))
}

// wordBranch names the parameters of a branch that only requires some, as in "an id or an email".
func wordBranch(branch *tooldoc.Schema) string {
	branch = branch.Resolved()
	if branch.Keywords != keyword.SetOf(keyword.Required) {
		return jsonedit.Compact(branch.Node)
	}
	var names []string
	for name := range branch.Get(keyword.Required).Elements() {
		names = append(names, name.Str())
	}
	return strings.Join(names, " with ")
}

// joinSentences returns what to add to a description so that more follows it.
func joinSentences(description, more string) string {
	last, _ := utf8.DecodeLastRuneInString(description)
	switch {
	case description == "" || more == "" || unicode.IsSpace(last):
		return more
	case strings.ContainsRune(".!?:;。！？", last):
		return " " + more
	}
	return ". " + more
}

// extended returns a description with more text, and keeps the author's spelling of what is there.
func extended(description jsontree.Node, more string) jsonedit.Value {
	if !description.Is(jsontree.String) {
		return jsonedit.String(more)
	}
	addition := jsontree.Quote(joinSentences(description.Str(), more))
	return jsonedit.Raw(strings.TrimSuffix(description.Raw(), `"`) + addition[1:])
}

func addNote(plan *jsonedit.Plan, s *tooldoc.Schema, note string) {
	if note != "" {
		plan.Set(s.Node, "description", extended(s.Get(keyword.Description), note))
	}
}

// MoveToDescription removes members of a schema, and says in its description what they demanded.
func MoveToDescription(s *tooldoc.Schema, members ...jsontree.Node) diagnostics.Fix {
	return diagnostics.Fix{
		Title:  "Move " + keyName(members[0]) + " into the description",
		Safety: grade(s, false, members...),
		Change: func(plan *jsonedit.Plan) {
			var notes []string
			for _, member := range members {
				plan.Remove(member)
				notes = append(notes, noteFor(s, member))
			}
			addNote(plan, s, strings.Join(notes, " "))
		},
	}
}

// AddDescription puts the placeholder in an object, behind the given member and before any moved constraints.
func AddDescription(object, after jsontree.Node) diagnostics.Fix {
	return diagnostics.Fix{Title: "Add description", Safety: diagnostics.OnRequest, Cursor: Placeholder, Change: func(plan *jsonedit.Plan) {
		existing := object.Get("description")
		value := jsonedit.String(Placeholder + joinSentences(Placeholder, strings.TrimSpace(existing.Str())))
		if !existing.Exists() && after.Exists() {
			plan.InsertAfter(after, value.Named("description"))
		} else {
			plan.Set(object, "description", value)
		}
	}}
}
