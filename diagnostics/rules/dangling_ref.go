package rules

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/reference"
	"tooldef/internal/jsontree"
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
		Checks:   []provider.Check{provider.DanglingRef, provider.DanglingOutputRef, provider.ExternalRef},
		Tool:     checkDanglingRefs,
	})
}

func checkDanglingRefs(p *diagnostics.Pass, t *tooldoc.Tool) {
	if t.Output != nil {
		checkDanglingRefs(p, t.Output)
	}
	if !t.HasUnresolvedRef() {
		return
	}
	definitions := indexDefinitions(t)
	for i := range t.Refs {
		ref := &t.Refs[i]
		if ref.Status != reference.External && ref.Status != reference.Dangling {
			continue
		}
		f := brokenRefFinding(t, ref)
		if meant, safety := definitions.meantBy(ref); meant.Exists() {
			right := reference.To(meant.PointerFrom(t.Root().Node))
			f.Remedy, f.Fixes = didYouMean(right), noSaferThan(safety, correctStringFix(ref.Node, right))
		}
		p.Report(f)
	}
}

func brokenRefFinding(t *tooldoc.Tool, ref *tooldoc.Ref) diagnostics.Finding {
	f := diagnostics.Finding{At: diagnostics.Value(ref.Node), Effect: "the model cannot see what the value should be"}
	subject, check := "$ref", provider.DanglingRef
	if t.IsOutput {
		subject, check = "$ref in "+t.SchemaMember.Key(), provider.DanglingOutputRef
		f.Effect = "a client cannot check the tool's result"
	}
	if ref.Status == reference.External {
		f.Objection = t.Profile.On(provider.ExternalRef)
		f.Problem, f.Remedy = subject+" points to another document"+f.Objection.Scope(), "Copy that schema into $defs"
	} else {
		f.Objection = t.Profile.On(check)
		f.Problem, f.Remedy = subject+" points at nothing", "Define it, or correct the reference"
	}
	return f
}

// definitionIndex finds what a tool's broken references were meant to point at.
type definitionIndex struct {
	names  []string
	byName map[string]jsontree.Node
	// nearest holds each missing name that a reference ends in, with the defined name that is nearest, or "".
	nearest map[string]string
}

func indexDefinitions(t *tooldoc.Tool) definitionIndex {
	d := definitionIndex{byName: map[string]jsontree.Node{}, nearest: map[string]string{}}
	for _, container := range t.Root().Members(keyword.Containers) {
		for definition := range container.Members() {
			d.names = append(d.names, definition.Key())
			d.byName[definition.Key()] = definition
		}
	}
	for i := range t.Refs {
		name := lastName(&t.Refs[i])
		if _, isSearched := d.nearest[name]; isSearched || t.Refs[i].Target.Exists() || d.byName[name].Exists() {
			continue
		}
		d.nearest[name] = ""
		if len(d.nearest) <= maxSuggestions {
			d.nearest[name] = wording.Nearest(name, slices.Values(d.names))
		}
	}
	return d
}

func (d definitionIndex) meantBy(ref *tooldoc.Ref) (jsontree.Node, diagnostics.Safety) {
	name := lastName(ref)
	meant, safety := d.byName[name], diagnostics.Unsafe
	if nearest := d.nearest[name]; nearest != "" {
		meant, safety = d.byName[nearest], nearMissSafety(name, nearest, slices.Values(d.names), len(d.nearest))
	}
	if ref.Status == reference.External && ref.Node.Str() != name {
		safety = diagnostics.Manual // the other document's schema of that name may be a different one
	}
	return meant, safety
}

func lastName(ref *tooldoc.Ref) string {
	target := ref.Node.Str()
	return target[strings.LastIndexAny(target, "/#")+1:]
}
