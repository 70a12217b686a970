package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "missing-description",
		Summary: "A tool has no description",
		Why: "The description is what the model chooses a tool by. Say what it does, when to use it and what it " +
			"returns. Bedrock refuses an empty one.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.EmptyDescription},
		Tool:     checkToolDescription,
	})
}

func checkToolDescription(p *diagnostics.Pass, t *tooldoc.Tool) {
	described := t.Description
	if t.Kind != tooldoc.Function || !isBlank(described) {
		return
	}
	isWrongKind := described.IsSet() && !described.Is(jsontree.String)
	isOutsideWrapper := !described.Exists() && t.Entry.Has("description")
	if isWrongKind || isOutsideWrapper || tooldoc.StandIn(t.Node, "description").Exists() {
		return
	}
	if p.Doc.IsFound && !described.Exists() && hasOwnDescription(t) {
		return
	}
	f := diagnostics.Finding{
		At:      diagnostics.LackingIn(t),
		Problem: "it has no description",
		Effect:  "the model must guess from the name when to use it",
		Remedy:  "Say what it does, when to use it and what it returns",
		Fixes:   func() []diagnostics.Fix { return []diagnostics.Fix{rewrite.AddDescription(t.Node, t.NameNode)} },
	}
	if described.Exists() {
		f.At, f.Problem = diagnostics.Value(described), "the description is empty"
	}
	if described.Raw() == `""` {
		f.Objection = t.Profile.On(provider.EmptyDescription)
	}
	p.Report(f)
}

// hasOwnDescription reports whether the app keeps a description under a key of its own, such as modelDescription.
func hasOwnDescription(t *tooldoc.Tool) bool {
	return t.Node.AnyChild(func(member jsontree.Node) bool { return strings.Contains(strings.ToLower(member.Key()), "description") })
}
