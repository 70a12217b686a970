package rules

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "unknown-builtin",
		Summary: "A built-in tool has a type that tooldef does not know",
		Why: "New types keep coming, so this only warns. If yours is newer than this version of tooldef, ignore the " +
			"finding.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.ToolType},
		Tool:     checkUnknownBuiltin,
	})
}

func checkUnknownBuiltin(p *diagnostics.Pass, t *tooldoc.Tool) {
	owner := t.Shape.Owner
	if t.Kind != tooldoc.Builtin || t.Owner() == nil || owner.Builtin(t.BuiltinType) != nil {
		return
	}
	if p.Doc.Certainty <= tooldoc.Lookalike {
		return // another vendor or a gateway has built-in tools of its own
	}
	var types []string
	for _, fact := range owner.Facts() {
		if fact.Check == provider.BuiltinTool {
			types = append(types, fact.Values...)
		}
	}
	f := diagnostics.Finding{
		At:      diagnostics.Value(t.Type),
		Problem: wording.Quote(t.BuiltinType) + " is not a known built-in tool of " + owner.Title(),
		Effect:  "it is either new or misspelt",
		Remedy:  "Check it against the provider's list",
	}
	if !t.Type.Exists() {
		f.At = diagnostics.Key(t.Entry.First())
	}
	meant := wording.Nearest(t.BuiltinType, slices.Values(types))
	for _, known := range types {
		if tooldoc.IsDated(known) && strings.TrimRight(known, "0123456789") == t.BuiltinType+"_" {
			meant, f.Objection = known, t.Owner().On(provider.ToolType)
		}
	}
	if meant != "" && t.Type.Exists() {
		f.Remedy, f.Fixes = didYouMean(meant), manualOnly(correctStringFix(t.Type, meant))
	}
	p.Report(f)
}
