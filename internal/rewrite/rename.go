package rewrite

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/reference"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// RenameToValid offers to give a tool the valid, unused name that is nearest to the wanted one.
func RenameToValid(t *tooldoc.Tool, wanted string) []diagnostics.Fix {
	name := ValidName(wanted, t.Repeats+1, func(name string) bool { return t.Document.ToolNamed(name) != nil })
	if name == "" {
		return nil
	}
	return []diagnostics.Fix{{
		Title: "Rename the tool to " + wording.Quote(name), Safety: diagnostics.IfRefused,
		Change: func(plan *jsonedit.Plan) { RenameTool(plan, t, name) },
	}}
}

// RenameTool changes a tool's name, its key in a map keyed by name, and the tool choice that names it.
func RenameTool(plan *jsonedit.Plan, t *tooldoc.Tool, name string) {
	plan.Reserve(t.Document.List, "tool "+name)
	plan.Replace(t.NameNode, jsonedit.String(name))
	if t.Entry.IsMember() && t.Entry.Key() == t.Name && !t.Entry.Parent().Has(name) {
		plan.Rename(t.Entry, name)
	}
	if t.Namesake != nil {
		return
	}
	for _, chosen := range t.Document.Choice.Names {
		if chosen.Str() == t.Name {
			plan.Replace(chosen, jsonedit.String(name))
		}
	}
}

// RenameMember changes the key of a parameter or a definition, and all that names it:
// required lists, references and input examples.
func RenameMember(plan *jsonedit.Plan, s *tooldoc.Schema, name string) {
	plan.Rename(s.Node, name)
	for _, mention := range s.Mentions() {
		if mention.IsMember() {
			plan.Rename(mention, name)
		} else {
			plan.Replace(mention, jsonedit.String(name))
		}
	}
	root := s.Tool.Root().Node
	for _, ref := range s.Tool.RefsInto(s.Node) {
		if document, fragment, _ := strings.Cut(ref.Node.Str(), "#"); strings.HasPrefix(fragment, "/") {
			pointer := s.Node.Parent().PointerFrom(root) + "/" + jsontree.EscapeToken(name) + ref.Target.PointerFrom(s.Node)
			plan.Replace(ref.Node, jsonedit.String(document+reference.To(pointer)))
		}
	}
}
