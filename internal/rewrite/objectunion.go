package rewrite

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

// objectUnion merges a union of objects into one object that has the parameters of all.
// Its description then says which of them go together.
type objectUnion struct {
	union
	variants   []*variant
	parameters []parameter
}

// parameter is every declaration of one name among the variants.
type parameter []declaration

type declaration struct {
	schema  *tooldoc.Schema
	variant *variant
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
	local := o.effect()
	switch local {
	case loses:
		fix.Title += " (keeps only their parameters)"
	case narrows:
		fix.Title += " (allows any mix of their parameters, and checks each in every call)"
	default:
		fix.Title += " (allows any mix of their parameters)"
	}
	fix.Safety = grade(u.host, local, u.member)
	if !u.host.IsRoot() && !all(o.parameters, parameter.hasOneSchema) {
		fix.Safety = max(fix.Safety, diagnostics.IfRefused) // it would only move the union into a parameter
	}
	return fix
}

func (o objectUnion) effect() effect {
	hostProperties := o.host.Get(keyword.Properties).Lookup()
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
		holdOutside(plan, o.member, v.parts)
	}
	summaries := mapEach(o.variants, (*variant).summary)
	addNote(plan, host, note(host.KeywordOf(o.member), strings.Join(summaries, ", ")))
}

// addProperties leaves a parameter that the host declares as it is, but for its description.
func (o objectUnion) addProperties(plan *jsonedit.Plan) {
	list := o.host.Get(keyword.Properties)
	hostProperties := list.Lookup()
	var added []jsonedit.Value
	for _, p := range o.parameters {
		if own := o.host.Tool.SchemaOf(hostProperties.Get(p.name())); own != nil {
			addNote(plan, own, p.descriptionsByOccasion())
		} else {
			added = append(added, p.united().Named(p.name()))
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

func (p parameter) name() string { return p[0].schema.Node.Key() }

func (p parameter) isDeclaredBy(v *variant) bool {
	return slices.ContainsFunc(p, func(d declaration) bool { return d.variant == v })
}

// hasOneSchema reports whether the declarations can be united without a new union.
func (p parameter) hasOneSchema() bool {
	return all(p, declaration.isConstant) || len(groupBy(p, declaration.constraints)) == 1
}

// united returns a schema that takes every value that one of the declarations takes.
func (p parameter) united() jsonedit.Value {
	byConstraints := groupBy(p, declaration.constraints)
	sharesDescription := len(groupBy(p, declaration.description)) == 1
	description := p.descriptionsByOccasion()
	if sharesDescription {
		description = p[0].description()
	}
	switch {
	case len(groupBy(p, func(d declaration) string { return d.schema.Node.Canonical() })) == 1:
		return jsonedit.Copy(p[0].schema.Node)
	case len(byConstraints) == 1:
		return p.withDescription(description)
	case all(p, declaration.isConstant):
		return p.toEnum(description)
	}
	var branches []jsonedit.Value
	for _, alike := range byConstraints {
		branches = append(branches, parameter(alike).withDescription(parameter(alike).descriptionsByOccasion()))
	}
	return jsonedit.Object(jsonedit.Array(branches...).Named("anyOf"))
}

// withDescription returns the schema that the declarations share, without the annotations on which they differ.
func (p parameter) withDescription(description string) jsonedit.Value {
	first := p[0].schema.Node
	if !first.Is(jsontree.Object) {
		return jsonedit.Copy(first)
	}
	var members []jsonedit.Value
	for member := range first.Members() {
		isShared := all(p, func(d declaration) bool { return jsontree.Equal(d.schema.Node.Get(member.Key()), member) })
		if isShared && member.Key() != "description" {
			members = append(members, jsonedit.Copy(member))
		}
	}
	return described(members, description)
}

func (p parameter) toEnum(description string) jsonedit.Value {
	united := uniteConstants(mapEach(p, func(d declaration) *tooldoc.Schema { return d.schema }))
	var members []jsonedit.Value
	if united.sharedType.Exists() {
		members = append(members, jsonedit.Copy(united.sharedType))
	}
	return described(append(members, arrayOf(distinct(united.values)).Named("enum")), description)
}

func described(members []jsonedit.Value, description string) jsonedit.Value {
	if description != "" {
		members = append(members, jsonedit.String(description).Named("description"))
	}
	return jsonedit.Object(members...)
}

// descriptionsByOccasion ties each description to its variant: When op is "read": The encoding.
func (p parameter) descriptionsByOccasion() string {
	var tied []string
	for _, d := range p {
		if description := d.description(); description != "" {
			tied = append(tied, d.variant.occasion+": "+description)
		}
	}
	return sentences(tied...)
}

func (d declaration) description() string { return d.schema.Get(keyword.Description).Str() }

func (d declaration) isConstant() bool { return isConstant(d.schema) }

// isLeaf reports whether the declaration holds no other schema, and points at none.
func (d declaration) isLeaf() bool { return len(d.schema.Subtree()) == 1 && !d.schema.Has(keyword.Ref) }

// constraints spells the schema without its annotations, to compare it.
func (d declaration) constraints() string {
	if !d.schema.Node.Is(jsontree.Object) {
		return d.schema.Node.Raw()
	}
	var members []string
	for _, member := range d.schema.Members(^keyword.Annotations) {
		members = append(members, jsontree.Quote(member.Key())+member.Canonical())
	}
	slices.Sort(members)
	return strings.Join(members, ",")
}
