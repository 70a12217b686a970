package rules

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "old-schema-form",
		Summary: "A keyword is written as an older draft had it",
		Why: "Draft 2020-12 has prefixItems for tuples and a number for exclusiveMinimum. Anthropic refuses the old " +
			"forms even when $schema names an older draft; MCP then takes them.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.DeclaredOldForm},
		On:       changedKeywords,
		Outputs:  true,
		Schema:   checkOldForms,
	})
}

func checkOldForms(p *diagnostics.Pass, s *tooldoc.Schema) {
	for k, member := range s.Members(changedKeywords) {
		if !isOldForm(k, member) {
			continue
		}
		f, last := diagnostics.Finding{At: diagnostics.Key(member), Effect: notASchema}, keyword.Draft4
		switch k {
		case keyword.Items:
			f.Problem = "items is a list, the tuple form of older drafts"
			f.Remedy = "Use one schema, or prefixItems for a tuple"
			last = keyword.Draft2019
			if s.Tool.Profile.Contested.Has(keyword.PrefixItems) {
				f.Remedy = "Use one schema for every element"
			}
			f.Fixes = func() []diagnostics.Fix { return tupleFixes(s, member) }
		case keyword.RecursiveAnchor:
			f.Problem, f.Remedy = "$recursiveAnchor is a boolean, as in draft 2019-09", "Remove it, and write $ref for $recursiveRef"
			last = keyword.Draft2019
		default:
			f.Problem, f.Remedy = k.String()+" is a boolean, as in draft-04", "Give it the bound itself"
			f.Fixes = func() []diagnostics.Fix { return []diagnostics.Fix{exclusiveFix(s, k, member)} }
		}
		f.Objection = oldFormObjection(s, last)
		if f.Objection.Exists() || s.Tool.Draft() > last {
			p.Report(f)
		}
	}
}

// withoutOldDialect makes a fix drop an older $schema too, under which the new form would mean something else.
func withoutOldDialect(s *tooldoc.Schema, title string, safety diagnostics.Safety, change func(*jsonedit.Plan)) diagnostics.Fix {
	if s.Tool.Draft() == keyword.Draft2020 {
		return diagnostics.Fix{Title: title, Safety: safety, Change: change}
	}
	return diagnostics.Fix{Title: title + ", and remove $schema", Safety: max(safety, diagnostics.IfRefused), Change: func(plan *jsonedit.Plan) {
		change(plan)
		plan.Remove(s.Tool.Root().Get(keyword.Dialect))
	}}
}

func tupleFixes(s *tooldoc.Schema, items jsontree.Node) []diagnostics.Fix {
	if items.IsEmpty() {
		return replaceFix("Change [] to {}", diagnostics.Unsafe, items, jsonedit.Object())()
	}
	profile, rest := s.Tool.Profile, s.Get(keyword.AdditionalItems)
	isPointedInto := s.Tool.HasRefInto(items) || s.Tool.HasRefInto(rest)
	single := replaceFix("Use the first schema for every element", diagnostics.IfRefused, items, jsonedit.Copy(items.First()))
	if isPointedInto || rest.HasChildren() || !rewrite.AllEqual(slices.Collect(items.Elements())) {
		single = replaceFix("Use the first schema for every element (drops the others)", diagnostics.Manual, items, jsonedit.Copy(items.First()))
	}
	if s.Has(keyword.PrefixItems) || profile.Contested.Has(keyword.PrefixItems) {
		return single()
	}
	isTuple := items.Len() > 1 || rest.Exists() || s.Has(keyword.MaxItems)
	keepsItems := keyword.IsSchema(rest) && !s.Tool.Strict
	needsNoItems := !rest.Exists() && !profile.Knows(provider.ArrayItems)
	suitsTargets := keepsItems || needsNoItems
	safety := diagnostics.SafeIf(isTuple && suitsTargets)
	if isPointedInto {
		safety = diagnostics.Manual
	}
	tuple := withoutOldDialect(s, "Use prefixItems", safety, func(plan *jsonedit.Plan) { rewrite.UsePrefixItems(plan, s) })
	if isTuple {
		return append([]diagnostics.Fix{tuple}, single()...)
	}
	return append(single(), tuple)
}

func exclusiveFix(s *tooldoc.Schema, k keyword.Keyword, flag jsontree.Node) diagnostics.Fix {
	bound := s.Get(keyword.Minimum)
	if k == keyword.ExclusiveMaximum {
		bound = s.Get(keyword.Maximum)
	}
	if flag.IsFalse() || !bound.Is(jsontree.Number) {
		return withoutOldDialect(s, "Remove "+k.String(), diagnostics.SafeIf(flag.IsFalse()), func(plan *jsonedit.Plan) { plan.Remove(flag) })
	}
	return withoutOldDialect(s, "Move the bound into "+k.String(), diagnostics.Safe, func(plan *jsonedit.Plan) {
		plan.Replace(flag, jsonedit.Copy(bound))
		plan.Remove(bound)
	})
}
