package rewrite

import (
	"slices"
	"strings"
	"unicode"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

// A note is a constraint moved into a description, as "Label: value."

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

const longestLabel = 24

// hasLabel reports whether a text starts as a note does.
func hasLabel(s string) bool {
	label, _, hasColon := strings.Cut(s[:min(len(s), longestLabel)], ":")
	if !hasColon {
		return false
	}
	isOurs := label != "" && slices.Contains(noteLabels[:], label)
	return isOurs || keyword.Lookup(label) != keyword.Unknown
}

// HasOwnWords reports whether a description holds more than blanks and moved constraints.
func HasOwnWords(description jsontree.Node) bool {
	// The first words nearly always tell, and decoding every description whole adds 4% to a keystroke.
	opening := description.Opening(longestLabel)
	startsWithProse := opening != "" && strings.TrimLeftFunc(opening, unicode.IsSpace) == opening && !hasLabel(opening)
	return startsWithProse || !lacksOwnWords(description.Str())
}

func lacksOwnWords(description string) bool {
	for {
		description = strings.TrimSpace(description)
		startsWithNote := hasLabel(description) && strings.HasSuffix(description, ".")
		if !startsWithNote {
			return description == ""
		}
		description = description[sentenceEnd(description):]
	}
}

// splitNotes cuts a description into the author's words and the notes behind them.
func splitNotes(description string) (words, notes string) {
	start := 0
	for !lacksOwnWords(description[start:]) {
		start += sentenceEnd(description[start:])
	}
	return description[:start], strings.TrimSpace(description[start:])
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

// noteFor words one member of a schema. It is "" for a member that adds nothing.
func noteFor(s *tooldoc.Schema, member jsontree.Node) string {
	k, inner := s.KeywordOf(member), s.Tool.SchemaOf(member)
	describesKeys := k == keyword.AdditionalProperties || k == keyword.PropertyNames
	switch {
	case addsNothing(s, member):
		return ""
	case k == keyword.Unknown:
		return member.Key() + ": " + jsonedit.Compact(member) + "."
	case keyword.Combinators.Has(k):
		branches := mapEach(slices.Collect(s.Children(k)), describeBranch)
		return note(k, strings.Join(branches, ", "))
	case k == keyword.Pattern:
		return note(k, "/"+member.Str()+"/")
	case k == keyword.Format:
		return note(k, member.Str())
	case k == keyword.PropertyNames && inner.Keywords&^keyword.SetOf(keyword.Type) == keyword.SetOf(keyword.Pattern):
		return note(k, "/"+inner.Get(keyword.Pattern).Str()+"/")
	case describesKeys && inner != nil && fitsSignature(inner):
		return note(k, withRemark(inner.Signature(), inner.Get(keyword.Description).Str()))
	}
	return note(k, jsonedit.Compact(member))
}

func addsNothing(s *tooldoc.Schema, member jsontree.Node) bool {
	switch s.KeywordOf(member) {
	case keyword.Default:
		return member.IsNull() || statesDefault(s.Get(keyword.Description).Str(), member)
	case keyword.UniqueItems:
		return member.IsFalse()
	case keyword.PropertyNames:
		names := s.Tool.SchemaOf(member)
		return names == nil || names.Keywords&^keyword.SetOf(keyword.Type) == 0
	case keyword.Pattern:
		return spellsOutFormat(member.Str(), s.Get(keyword.Format).Str())
	default:
		return false
	}
}

// spellsOutFormat knows the long patterns that Zod writes beside a format, whose name tells a model more.
// A short one is the author's own, such as ^https:// beside uri.
func spellsOutFormat(pattern, format string) bool {
	const longestHandWritten = 60
	wellKnown := []string{"date-time", "date", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uuid", "cidrv4", "cidrv6", "base64"}
	return len(pattern) > longestHandWritten && slices.Contains(wellKnown, format)
}

// fitsSignature reports whether a schema's signature and its own description say all that it does.
func fitsSignature(s *tooldoc.Schema) bool {
	for i, inner := range s.Subtree() {
		keywords := inner.Keywords &^ keyword.SetOf(keyword.Title)
		if i == 0 {
			keywords &^= keyword.SetOf(keyword.Description)
		}
		isTypeOrValues := keywords&^keyword.SetOf(keyword.Type, keyword.Enum, keyword.Const) == 0
		isList := keywords == keyword.SetOf(keyword.Type, keyword.Items) && !isOldTuple(&inner)
		if !isTypeOrValues && !isList && keywords != keyword.SetOf(keyword.AnyOf) {
			return false
		}
	}
	return !strings.Contains(s.Signature(), "…")
}

// withRemark puts a description, if there is one, in brackets behind its subject.
func withRemark(subject, description string) string {
	if description == "" {
		return subject
	}
	return subject + " (" + strings.TrimSuffix(description, ".") + ")"
}

// describeBranch names the parameters of a branch that only requires some, as in "an id or an email".
func describeBranch(branch *tooldoc.Schema) string {
	branch = branch.Resolved()
	if branch.Keywords != keyword.SetOf(keyword.Required) {
		return jsonedit.Compact(branch.Node)
	}
	return strings.Join(textsOf(slices.Collect(branch.Get(keyword.Required).Elements())), " with ")
}
