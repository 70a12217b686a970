package rewrite

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

// merge replaces one member of a host schema, such as its $ref or allOf, by the members of schemas that all apply.
// Descriptions, properties and required lists are joined. Any other key keeps its first value, the host's if it has one.
type merge struct {
	host     *tooldoc.Schema
	replaced jsontree.Node
	sources  []*tooldoc.Schema
}

func newMerge(host *tooldoc.Schema, replaced jsontree.Node, sources ...*tooldoc.Schema) merge {
	m := merge{host: host, replaced: replaced}
	for _, source := range sources {
		m.sources = append(m.sources, source)
		// One schema cannot hold several references, so what they point at is merged too.
		for len(sources) > 1 && inlinableTarget(source) != nil {
			source = inlinableTarget(source)
			m.sources = append(m.sources, source)
		}
	}
	return m
}

// inlinableTarget returns what the schema's $ref points at, or nil if it has none that could be inlined.
func inlinableTarget(s *tooldoc.Schema) *tooldoc.Schema {
	if ref := s.Ref(); ref != nil && !ref.Recursive {
		return ref.To
	}
	return nil
}

// membersByKey returns the members that the host will have, with those of the same key together.
func (m merge) membersByKey() [][]jsontree.Node {
	members := slices.DeleteFunc(slices.Collect(m.host.Node.Members()), func(member jsontree.Node) bool { return member == m.replaced })
	for _, source := range m.sources {
		for member := range source.Node.Members() {
			k := source.KeywordOf(member)
			holdsUsedDefinitions := keyword.Containers.Has(k) && m.host.Tool.HasRefInto(member)
			isFollowedRef := k == keyword.Ref && len(m.sources) > 1 && inlinableTarget(source) != nil
			if !holdsUsedDefinitions && !isFollowedRef {
				members = append(members, member)
			}
		}
	}
	return groupBy(members, jsontree.Node.Key)
}

func (m merge) fix(title string) diagnostics.Fix {
	localEffect := m.effect()
	if localEffect == loses {
		title += " (where keywords clash, the first stays)"
	}
	return diagnostics.Fix{Title: title, Safety: grade(m.host, localEffect, m.replaced), Change: m.change}
}

// siblingDependent are the keywords that read their siblings, and so mean something else among another schema's.
var siblingDependent = keyword.SetOf(keyword.AdditionalProperties, keyword.PrefixItems, keyword.AdditionalItems,
	keyword.If, keyword.Then, keyword.Else, keyword.MinContains, keyword.MaxContains,
	keyword.ExclusiveMinimum, keyword.ExclusiveMaximum, keyword.Nullable, keyword.Ref)

func (m merge) effect() effect {
	replacedKeyword := m.host.KeywordOf(m.replaced)
	if m.isSplitAmongSchemas(conditionals) || m.isSplitAmongSchemas(keyword.SetOf(keyword.Contains, keyword.MinContains, keyword.MaxContains)) {
		return loses
	}
	worst := keepsAll
	if constraintsBeside(m.host, replacedKeyword)&keyword.Known != 0 {
		worst = widens
		if replacedKeyword == keyword.Ref && ignoresRefSiblings(m.host.Tool) {
			worst = narrows
		}
	}
	for _, source := range m.sources {
		worst = max(worst, m.effectOfMoving(source))
	}
	for _, sameKey := range m.membersByKey() {
		worst = max(worst, effectOfJoining(sameKey))
	}
	return worst
}

// isSplitAmongSchemas reports whether two of the schemas have keywords of a set that works as one construct.
func (m merge) isSplitAmongSchemas(construct keyword.Set) bool {
	users := 0
	for _, s := range append([]*tooldoc.Schema{m.host}, m.sources...) {
		if s.HasAny(construct) {
			users++
		}
	}
	return users > 1
}

func (m merge) effectOfMoving(source *tooldoc.Schema) effect {
	switch {
	case source.Node.IsFalse():
		return loses
	case len(m.sources) > 1 && hasIgnoredRefSiblings(source):
		return narrows
	case len(m.sources) > 1 && source.HasAny(siblingDependent):
		return widens
	case source.Has(keyword.Dialect), m.host.IsRoot() && !suitsRoot(source):
		return rewords
	}
	return keepsAll
}

// suitsRoot reports whether a schema can become the root without breaking a rule that only roots have.
func suitsRoot(s *tooldoc.Schema) bool {
	profile := s.Tool.Profile
	takesKeyword := func(key string) bool { return !profile.Listing(provider.RootKeyword, key).Exists() }
	takesName := func(name string) bool { return !profile.OnPropertyKey(name).Exists() }
	keys, names := slices.Collect(s.Node.Keys()), slices.Collect(s.Get(keyword.Properties).Keys())
	return s.Types&^keyword.Object == 0 && all(keys, takesKeyword) && all(names, takesName)
}

func effectOfJoining(sameKey []jsontree.Node) effect {
	k := keyword.Lookup(sameKey[0].Key())
	switch {
	case AllEqual(sameKey):
		return keepsAll
	case canJoin(sameKey):
		if k == keyword.Properties && !all(groupBy(childrenOf(sameKey), jsontree.Node.Key), AllEqual) {
			return rewords // a parameter gets an allOf, which a target may refuse
		}
		return keepsAll
	case k == keyword.Description:
		return loses
	case nonConstraining.Has(k), k == keyword.Unknown:
		return rewords
	}
	return loses
}

func canJoin(sameKey []jsontree.Node) bool {
	k := keyword.Lookup(sameKey[0].Key())
	return keyword.SetOf(keyword.Description, keyword.Properties, keyword.Required).Has(k) && all(sameKey, k.Fits)
}

func (m merge) change(plan *jsonedit.Plan) {
	plan.Remove(m.replaced)
	if keyword.Combinators.Has(m.host.KeywordOf(m.replaced)) {
		plan.Remove(m.host.Node.Get(discriminatorKey))
		holdCopied(plan, m.replaced, m.sources)
	}
	for _, sameKey := range m.membersByKey() {
		first := sameKey[0]
		if first.Parent() != m.host.Node {
			plan.InsertAfter(m.replaced, m.join(sameKey))
		} else if len(sameKey) > 1 && canJoin(sameKey) {
			plan.Replace(first, m.join(sameKey))
		}
	}
}

// holdCopied keeps other fixes of the round out of the schemas that are copied from beyond a removed member.
func holdCopied(plan *jsonedit.Plan, removed jsontree.Node, copied []*tooldoc.Schema) {
	for _, s := range copied {
		if !removed.Contains(s.Node) {
			plan.Hold(s.Node)
		}
	}
}

// join makes one member of several with the same key.
func (m merge) join(sameKey []jsontree.Node) jsonedit.Value {
	first := sameKey[0]
	if len(sameKey) == 1 || !canJoin(sameKey) {
		return jsonedit.Copy(first)
	}
	switch keyword.Lookup(first.Key()) {
	case keyword.Description:
		return m.joinDescriptions(distinct(sameKey)).Named(first.Key())
	case keyword.Required:
		return arrayOf(distinct(childrenOf(sameKey))).Named(first.Key())
	default:
		return joinProperties(sameKey).Named(first.Key())
	}
}

// joinDescriptions puts the authors' words first, and the moved constraints last.
func (m merge) joinDescriptions(descriptions []jsontree.Node) jsonedit.Value {
	var words, notes []string
	for _, description := range descriptions {
		own, moved := splitNotes(description.Str())
		// Zod points at the first parameter of the same type, whose words are about that parameter and stay with it.
		source := m.host.Tool.SchemaOf(description.Parent())
		isAboutAnother := source != m.host && source.IsProperty() && joinSentences(words...) != ""
		if !isAboutAnother {
			words = append(words, own)
		}
		notes = append(notes, moved)
	}
	first, joined := descriptions[0], joinSentences(slices.Concat(words, notes)...)
	if rest, extendsFirst := strings.CutPrefix(joined, first.Str()+separatorAfter(first.Str())); extendsFirst {
		return extendDescription(first, rest)
	}
	return jsonedit.String(joined)
}

func joinProperties(lists []jsontree.Node) jsonedit.Value {
	var properties []jsonedit.Value
	for _, sameName := range groupBy(childrenOf(lists), jsontree.Node.Key) {
		property := jsonedit.Copy(sameName[0])
		if !AllEqual(sameName) {
			property = jsonedit.Object(arrayOf(distinct(sameName)).Named("allOf")).Named(property.Key())
		}
		properties = append(properties, property)
	}
	return jsonedit.Object(properties...)
}
