package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "invalid-tool-list",
		Summary:  "The list of tools is malformed",
		Why:      "A request holds its tools in an array of objects. Bedrock also refuses an empty one.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.ToolList, provider.EmptyList},
		Document: checkToolList,
		Tool:     checkEntry,
	})
}

func checkToolList(p *diagnostics.Pass) {
	list, owner := p.Doc.List, p.Doc.Owner
	isInRequest := p.Doc.IsRequest() || list.Parent().Key() == "toolConfig"
	switch {
	case list.Is(jsontree.Object) && p.Doc.IsRequest() && owner.Knows(provider.ToolList):
		p.Report(diagnostics.Finding{
			At:        diagnostics.Lacking(list),
			Problem:   "the request's tools are an object, not an array",
			Objection: owner.On(provider.ToolList),
			Remedy:    "Put them in an array",
			Fixes: oneFix("Put the tools in an array", diagnostics.Unsafe, func(plan *jsonedit.Plan) {
				var entries []jsonedit.Value
				for i := range p.Doc.Tools {
					entries = append(entries, withName(&p.Doc.Tools[i]))
				}
				plan.Replace(list, jsonedit.Array(entries...))
			}),
		})
	case list.IsEmpty() && isInRequest && owner.Knows(provider.EmptyList):
		p.Report(diagnostics.Finding{
			At:        diagnostics.Value(list),
			Problem:   "The list of tools is empty",
			Objection: owner.On(provider.EmptyList),
			Remedy:    "Add a tool, or leave the list out",
		})
	}
}

// withName copies an entry of a map, and keeps a name that only its key gave.
func withName(t *tooldoc.Tool) jsonedit.Value {
	if t.NameNode.Exists() || t.Name == "" || t.IsWrapped() {
		return jsonedit.Copy(t.Entry)
	}
	return jsonedit.Object(jsonedit.String(t.Name).Named("name")).With(jsonedit.CopyChildren(t.Entry)...)
}

func checkEntry(p *diagnostics.Pass, t *tooldoc.Tool) {
	list := t.Entry.Parent()
	lacksPlural := t.Shape.Group != "" && t.Shape.Key(list.Key())+"s" == t.Shape.Group // functionDeclaration
	if lacksPlural && t.Entry.Index() == 0 {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Key(list),
			Problem:   "its list has the key " + list.Key(),
			Objection: p.Doc.Owner.On(provider.ToolType),
			Effect:    "it is not declared",
			Remedy:    didYouMean(list.Key() + "s"),
			Fixes:     renameKeyFix(list, list.Key()+"s"),
		})
	}
	if t.Kind == tooldoc.Malformed && t.Entry.IsWellFormed() && !t.Entry.IsMember() {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Value(t.Entry),
			Problem:   "it is " + t.Entry.Kind().String() + ", not an object",
			Objection: p.Doc.Owner.On(provider.ToolList),
			Effect:    "it defines no tool",
			Remedy:    "Write a tool here, or remove the entry",
			Fixes:     removeFix("Remove the entry", diagnostics.Manual, t.Entry),
		})
	}
}
