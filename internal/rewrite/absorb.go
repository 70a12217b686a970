package rewrite

import (
	"slices"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

// absorption replaces one member of a host schema, such as its $ref, by the members of other schemas.
// Descriptions are joined and properties and required united. Any other key keeps its first value, the host's if it has one.
type absorption struct {
	host     *tooldoc.Schema
	replaced jsontree.Node
	sources  []*tooldoc.Schema
	// alternatives makes the sources a union: a name stays required only if all require it, and constants add up.
	alternatives bool
}

// groups returns the members of the host and the sources by key, in order of first appearance.
func (a absorption) groups() [][]jsontree.Node {
	members := slices.DeleteFunc(slices.Collect(a.host.Node.Members()), func(member jsontree.Node) bool { return member == a.replaced })
	for _, source := range a.sources {
		for ; source != nil; source = a.behind(source) {
			for member := range source.Node.Members() {
				k := source.KeywordOf(member)
				staysBehind := keyword.Containers.Has(k) && len(a.host.Tool.RefsInto(member)) > 0
				namesOneBranch := a.alternatives && k == keyword.Title
				if !staysBehind && !namesOneBranch && (k != keyword.Ref || a.behind(source) == nil) {
					members = append(members, member)
				}
			}
		}
	}
	return groupByKey(members)
}

// behind returns what a source's $ref points at, where that must be merged too: one schema cannot hold several.
func (a absorption) behind(source *tooldoc.Schema) *tooldoc.Schema {
	if ref := source.Ref(); ref != nil && !ref.Recursive && len(a.sources) > 1 {
		return ref.To
	}
	return nil
}

func groupByKey(members []jsontree.Node) (groups [][]jsontree.Node) {
	places := make(map[string]int, len(members))
	for _, member := range members {
		if at, seen := places[member.Key()]; seen {
			groups[at] = append(groups[at], member)
		} else {
			places[member.Key()] = len(groups)
			groups = append(groups, []jsontree.Node{member})
		}
	}
	return groups
}

func childrenOf(containers []jsontree.Node) (children []jsontree.Node) {
	for _, container := range containers {
		children = slices.AppendSeq(children, container.Children())
	}
	return children
}

func agree(group []jsontree.Node) bool {
	return !slices.ContainsFunc(group[1:], func(other jsontree.Node) bool { return !jsontree.Equal(group[0], other) })
}

// uniting returns the keyword by whose rule a group is joined, or Unknown if its first value stands.
func uniting(group []jsontree.Node) keyword.Keyword {
	k := keyword.Lookup(group[0].Key())
	if k != keyword.Description && k != keyword.Properties && k != keyword.Required ||
		slices.ContainsFunc(group, func(member jsontree.Node) bool { return !k.Fits(member) }) {
		return keyword.Unknown
	}
	return k
}

// entangled keywords read their siblings, so they mean something else among another schema's.
const entangled = keyword.Set(1<<keyword.AdditionalProperties | 1<<keyword.PrefixItems | 1<<keyword.AdditionalItems |
	1<<keyword.If | 1<<keyword.Then | 1<<keyword.Else | 1<<keyword.MinContains | 1<<keyword.MaxContains |
	1<<keyword.ExclusiveMinimum | 1<<keyword.ExclusiveMaximum | 1<<keyword.Nullable | 1<<keyword.Ref)

// isEquivalent reports whether the host accepts the same values afterwards, and loses no text.
func (a absorption) isEquivalent() bool {
	if a.alternatives || !standsAlone(a.host, a.host.KeywordOf(a.replaced)) {
		return false
	}
	if slices.ContainsFunc(a.sources, a.changesWhenMoved) {
		return false
	}
	return !slices.ContainsFunc(a.groups(), func(group []jsontree.Node) bool {
		switch uniting(group) {
		case keyword.Properties:
			return slices.ContainsFunc(groupByKey(childrenOf(group)), func(same []jsontree.Node) bool { return !agree(same) })
		case keyword.Unknown:
			return !agree(group)
		default:
			return false
		}
	})
}

// changesWhenMoved reports whether a source would mean something else as part of the host.
func (a absorption) changesWhenMoved(source *tooldoc.Schema) bool {
	switch {
	case source.Node.IsFalse(), source.Has(keyword.Dialect):
		return true
	case len(a.sources) > 1 && source.HasAny(entangled):
		return true
	}
	return a.host.IsRoot() && !suitsRoot(source)
}

// suitsRoot reports whether a schema can become the root without breaking a rule that only roots have.
func suitsRoot(s *tooldoc.Schema) bool {
	profile := s.Tool.Profile
	for member := range s.Node.Members() {
		if profile.Listing(provider.RootKeyword, member.Key()).Exists() {
			return false
		}
	}
	for name := range s.Get(keyword.Properties).Keys() {
		if profile.OnPropertyKey(name).Exists() {
			return false
		}
	}
	return s.Types&^keyword.Object == 0
}

func (a absorption) change(plan *jsonedit.Plan) {
	plan.Remove(a.replaced)
	if keyword.Combinators.Has(a.host.KeywordOf(a.replaced)) {
		plan.Remove(a.host.Node.Get("discriminator")) // OpenAPI's note on the branches
	}
	for _, source := range a.sources {
		for target := a.behind(source); target != nil; target = a.behind(target) {
			plan.Hold(target.Node)
		}
	}
	for _, group := range a.groups() {
		first := group[0]
		if first.Parent() != a.host.Node {
			plan.InsertAfter(a.replaced, a.unite(group))
		} else if len(group) > 1 && uniting(group) != keyword.Unknown {
			plan.Replace(first, a.unite(group))
		}
	}
}

func (a absorption) unite(group []jsontree.Node) jsonedit.Value {
	k, first := uniting(group), group[0]
	if len(group) == 1 && (k != keyword.Required || !a.alternatives) {
		return jsonedit.Copy(first)
	}
	var parts []jsonedit.Value
	switch k {
	case keyword.Description:
		more, said := "", map[string]bool{first.Str(): true}
		for _, other := range group[1:] {
			if !said[other.Str()] {
				more += joinSentences(more, other.Str())
			}
			said[other.Str()] = true
		}
		if LacksOwnWords(first.Str()) && more != "" {
			return jsonedit.String(more + joinSentences(more, first.Str())).Named(first.Key())
		}
		return extended(first, more).Named(first.Key())
	case keyword.Properties:
		for _, same := range groupByKey(childrenOf(group)) {
			parts = append(parts, a.uniteProperty(same))
		}
		return jsonedit.Object(parts...).Named(first.Key())
	case keyword.Required:
		counts := map[string]int{}
		for _, name := range childrenOf(group) {
			counts[name.Str()]++
		}
		for _, name := range distinct(childrenOf(group)) {
			if !a.alternatives || name.Parent().Parent() == a.host.Node || counts[name.Str()] >= len(a.sources) {
				parts = append(parts, jsonedit.Copy(name))
			}
		}
		return jsonedit.Array(parts...).Named(first.Key())
	default:
		return jsonedit.Copy(first)
	}
}

// uniteProperty turns the tag of a tagged union into an enum. Any other property keeps its first schema.
func (a absorption) uniteProperty(same []jsontree.Node) jsonedit.Value {
	first := same[0]
	var values []jsontree.Node
	for _, property := range same {
		constants := constantsOf(property)
		if constants == nil || !a.alternatives || len(same) == 1 {
			return jsonedit.Copy(first)
		}
		values = append(values, constants...)
	}
	var members []jsonedit.Value
	for member := range first.Members() {
		switch member.Key() {
		case "const", "enum":
			members = append(members, copies(distinct(values)).Named("enum"))
		case "default":
		default:
			members = append(members, jsonedit.Copy(member))
		}
	}
	return jsonedit.Object(members...).Named(first.Key())
}

func constantsOf(schema jsontree.Node) []jsontree.Node {
	constant, list := schema.Get("const"), schema.Get("enum")
	if constant.Exists() {
		return []jsontree.Node{constant}
	}
	return slices.Collect(list.Elements())
}

func distinct(values []jsontree.Node) (kept []jsontree.Node) {
	seen := make(map[string]bool, len(values))
	for _, value := range values {
		if key := value.Canonical(); !seen[key] {
			seen[key] = true
			kept = append(kept, value)
		}
	}
	return kept
}

func copies(nodes []jsontree.Node) jsonedit.Value {
	values := make([]jsonedit.Value, len(nodes))
	for i, node := range nodes {
		values[i] = jsonedit.Copy(node)
	}
	return jsonedit.Array(values...)
}
