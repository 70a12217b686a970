package rewrite

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

// Placeholder is what "Add description" writes. It stays flagged until it is replaced.
const Placeholder = "TODO: describe this"

// joinSentences joins texts into one, and passes over those that are empty.
func joinSentences(texts ...string) string {
	var joined strings.Builder
	for _, text := range texts {
		if text != "" {
			joined.WriteString(separatorAfter(joined.String()) + text)
		}
	}
	return joined.String()
}

// separatorAfter returns what must follow a text before another sentence can.
func separatorAfter(text string) string {
	last, _ := utf8.DecodeLastRuneInString(text)
	switch {
	case text == "" || unicode.IsSpace(last):
		return ""
	case strings.ContainsRune(".!?:;。！？", last):
		return " "
	}
	return ". "
}

// extendDescription returns a description with more text, and keeps the author's spelling of what is there.
func extendDescription(description jsontree.Node, more string) jsonedit.Value {
	if !description.Is(jsontree.String) {
		return jsonedit.String(more)
	}
	if more != "" {
		more = separatorAfter(description.Str()) + more
	}
	unclosed, unopened := strings.TrimSuffix(description.Raw(), `"`), strings.TrimPrefix(jsontree.Quote(more), `"`)
	return jsonedit.Raw(unclosed + unopened)
}

// takesNotes reports whether a note can be added to the schema without overwriting something.
func takesNotes(s *tooldoc.Schema) bool {
	description := s.Get(keyword.Description)
	isTextOrAbsent := !description.Exists() || description.Is(jsontree.String) || description.IsNull()
	return s.Node.Is(jsontree.Object) && isTextOrAbsent
}

func addNote(plan *jsonedit.Plan, s *tooldoc.Schema, note string) {
	if note != "" && s.Node.Is(jsontree.Object) {
		plan.Set(s.Node, "description", extendDescription(s.Get(keyword.Description), note))
	}
}

// MoveToDescription removes members of a schema, and says in its description what they demanded.
func MoveToDescription(s *tooldoc.Schema, members ...jsontree.Node) diagnostics.Fix {
	localEffect := rewords
	for _, member := range members {
		localEffect = max(localEffect, effectOfMoving(s, member))
	}
	title := "Move " + keyName(members[0]) + " into the description"
	switch {
	case addsNothing(s, members[0]):
		title = "Remove " + keyName(members[0])
	case !takesNotes(s):
		title, localEffect = title+" (overwrites it)", loses
	case exemptsFromSibling(s, s.KeywordOf(members[0])):
		title += " (the keywords beside it then apply to more)"
	case localEffect == loses:
		title += " (the parameters in it become mere text)"
	}
	return diagnostics.Fix{Title: title, Safety: grade(s, localEffect, members...), Change: func(plan *jsonedit.Plan) {
		var notes []string
		for _, member := range members {
			plan.Remove(member)
			notes = append(notes, noteFor(s, member))
		}
		addNote(plan, s, joinSentences(notes...))
	}}
}

func effectOfMoving(s *tooldoc.Schema, member jsontree.Node) effect {
	switch k := s.KeywordOf(member); {
	case k == keyword.Unknown, keyword.Annotations.Has(k):
		return rewords
	case dropsParameters(s, member), exemptsFromSibling(s, k):
		return loses
	}
	return widens
}

// dropsParameters reports whether a member of the schema holds a reference, or a parameter that the schema lacks.
func dropsParameters(s *tooldoc.Schema, member jsontree.Node) bool {
	if !member.IsContainer() {
		return false
	}
	declared := s.Get(keyword.Properties)
	for child := range s.Children(s.KeywordOf(member)) {
		for _, inner := range child.Subtree() {
			isDeclared := inner.Parent().Host() == s.Host() && declared.Has(inner.Node.Key())
			isNew := inner.IsProperty() && !isDeclared
			if isNew || inner.Has(keyword.Ref) {
				return true
			}
		}
	}
	return false
}

// exemptsFromSibling reports whether a keyword exempts some values from one of its siblings.
func exemptsFromSibling(s *tooldoc.Schema, k keyword.Keyword) bool {
	constrains := func(schema jsontree.Node) bool { return schema.IsFalse() || schema.HasChildren() }
	switch k {
	case keyword.PrefixItems:
		items := s.Get(keyword.Items)
		return constrains(items) && !AllEqual(slices.AppendSeq([]jsontree.Node{items}, s.Get(k).Elements()))
	case keyword.PatternProperties:
		return constrains(s.Get(keyword.AdditionalProperties))
	case keyword.MinContains:
		return s.Has(keyword.Contains) && s.Get(k).Float() == 0
	default:
		return false
	}
}

// AddDescription puts the placeholder in an object, behind the given member and before any moved constraints.
func AddDescription(object, after jsontree.Node) diagnostics.Fix {
	return diagnostics.Fix{Title: "Add description", Safety: diagnostics.OnRequest, Cursor: Placeholder, Change: func(plan *jsonedit.Plan) {
		existing := object.Get("description")
		value := jsonedit.String(joinSentences(Placeholder, strings.TrimSpace(existing.Str())))
		if !existing.Exists() && after.Exists() {
			plan.InsertAfter(after, value.Named("description"))
		} else {
			plan.Set(object, "description", value)
		}
	}}
}
