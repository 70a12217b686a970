package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/reference"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "dangling-ref",
		Summary: "A $ref points at nothing in this tool",
		Why: "Each tool's schema stands alone: a reference starts at its root, and no provider fetches another " +
			"document.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.DanglingRef, provider.ExternalRef},
		Tool:     checkDanglingRefs,
	})
}

func checkDanglingRefs(p *diagnostics.Pass, t *tooldoc.Tool) {
	searches := 0
	for i := range t.Refs {
		ref := &t.Refs[i]
		f := diagnostics.Finding{At: diagnostics.Value(ref.Node), Effect: "the model cannot see what the value should be"}
		switch ref.Status {
		case reference.External:
			f.Problem = "$ref points to another document" + t.Profile.On(provider.ExternalRef).Scope()
			f.Objection = t.Profile.On(provider.ExternalRef)
			f.Remedy = "Copy that schema into $defs"
		case reference.Dangling:
			f.Problem, f.Objection, f.Remedy = "$ref points at nothing", t.Profile.On(provider.DanglingRef), "Define it, or correct the reference"
		default:
			continue
		}
		searches++
		if searches <= maxSuggestions {
			if meant := nearestDefinition(t, ref.Node.Str()); meant != "" {
				f.Remedy, f.Fixes = didYouMean(meant), correction(ref.Node, meant)
			}
		}
		p.Report(f)
	}
}

func nearestDefinition(t *tooldoc.Tool, ref string) string {
	name := ref[strings.LastIndexAny(ref, "/#")+1:]
	for _, container := range t.Root().Members(keyword.Containers) {
		if meant := wording.Nearest(name, container.Keys()); meant != "" {
			return reference.To(container.Get(meant).PointerFrom(t.Root().Node))
		}
	}
	return ""
}
