package rewrite

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
)

// objectUnion merges a union of objects into one object that has the parameters of all.
// Its description then says which of them go together.
type objectUnion struct {
	union
	variants   []*variant
	parameters []parameter
}

func (u union) isOfObjects() bool {
	if list := u.host.Node.Get("properties"); list.Exists() && !list.Is(jsontree.Object) {
		return false
	}
	variants := readVariants(u.branches)
	declaresParameters := func(v *variant) bool { return len(v.properties) > 0 }
	if u.host.IsRoot() || u.host.Has(keyword.Properties) {
		return all(variants, (*variant).isObject) && slices.ContainsFunc(variants, declaresParameters)
	}
	return all(variants, (*variant).isObject) && all(variants, declaresParameters)
}

func (u union) toOneObject() diagnostics.Fix {
	o := objectUnion{union: u, variants: readVariants(u.branches)}
	var declarations []declaration
	for _, v := range o.variants {
		for _, property := range v.properties {
			declarations = append(declarations, declaration{property, v})
		}
	}
	for _, sameName := range groupBy(declarations, func(d declaration) string { return d.schema.Node.Key() }) {
		o.parameters = append(o.parameters, sameName)
	}
	fix := diagnostics.Fix{Title: "Merge the branches into one object", Dilemma: realUnion, Change: o.change}
	localEffect := o.effect()
	switch localEffect {
	case loses:
		fix.Title += " (keeps only their parameters)"
	case narrows:
		fix.Title += " (allows any mix of their parameters, and checks each in every call)"
	default:
		fix.Title += " (allows any mix of their parameters)"
	}
	fix.Safety = grade(u.host, localEffect, u.member)
	if !u.host.IsRoot() && !all(o.parameters, parameter.hasOneSchema) {
		fix.Safety = max(fix.Safety, diagnostics.IfRefused) // it would only move the union into a parameter
	}
	return fix
}

func (o objectUnion) effect() effect {
	hostProperties := o.host.Get(keyword.Properties)
	if !all(o.variants, (*variant).isPlain) || !takesNotes(o.host) || o.host.Get(keyword.AdditionalProperties).HasChildren() {
		return loses
	}
	open := slices.DeleteFunc(slices.Clone(o.variants), (*variant).isClosed)
	worst := widens
	for _, p := range o.parameters {
		if own := o.host.Tool.SchemaOf(hostProperties.Get(p.name())); own != nil {
			if !takesNotes(own) || !all(p, declaration.isLeaf) {
				return loses
			}
		} else if !all(open, p.isDeclaredBy) {
			worst = narrows // an open variant took any value under this name
		}
	}
	return worst
}

func (o objectUnion) change(plan *jsonedit.Plan) {
	host := o.host
	plan.Remove(o.member)
	plan.Remove(host.Node.Get(discriminatorKey))
	if !host.Has(keyword.Type) && all(o.variants, (*variant).hasObjectType) {
		plan.InsertAfter(o.member, TypeName(host.Tool, "object").Named("type"))
	}
	o.addProperties(plan)
	o.addRequired(plan)
	if !host.HasAny(keyword.SetOf(keyword.AdditionalProperties, keyword.PatternProperties)) && all(o.variants, (*variant).isClosed) {
		plan.InsertAfter(o.member, jsonedit.Raw("false").Named("additionalProperties"))
	}
	for _, v := range o.variants {
		holdCopied(plan, o.member, v.parts)
	}
	summaries := mapEach(o.variants, (*variant).summary)
	addNote(plan, host, note(host.KeywordOf(o.member), strings.Join(summaries, ", ")))
}

// addProperties leaves a parameter that the host declares as it is, but for its description.
func (o objectUnion) addProperties(plan *jsonedit.Plan) {
	list := o.host.Get(keyword.Properties)
	var added []jsonedit.Value
	for _, p := range o.parameters {
		if own := o.host.Tool.SchemaOf(list.Get(p.name())); own != nil {
			addNote(plan, own, p.conditionalDescriptions())
		} else {
			added = append(added, p.merged().Named(p.name()))
		}
	}
	if !list.Exists() {
		plan.InsertAfter(o.member, jsonedit.Object(added...).Named("properties"))
		return
	}
	for _, property := range added {
		plan.Append(list, property)
	}
}

// addRequired requires the names that every variant requires.
func (o objectUnion) addRequired(plan *jsonedit.Plan) {
	var entries []jsontree.Node
	for _, v := range o.variants {
		entries = append(entries, v.required...)
	}
	var names []string
	for _, sameName := range groupBy(entries, jsontree.Node.Canonical) {
		if len(sameName) == len(o.variants) {
			names = append(names, sameName[0].Str())
		}
	}
	if o.host.Has(keyword.Required) {
		MakeRequired(plan, o.host, names...)
	} else if names != nil {
		plan.InsertAfter(o.member, jsonedit.Strings(names...).Named("required"))
	}
}
