package tooldiff

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/reference"
	"tooldef/internal/jsonschema/schemadiff"
	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
)

// normalize writes a tool's schema as well-formed JSON Schema 2020-12, whatever its draft, dialect or syntax.
// Every reference then leads to a numbered definition. What is malformed or cannot be evaluated becomes the text of a
// $dynamicRef: a constraint that is there, but known only at run time.
func normalize(tool *tooldoc.Tool) string {
	root := tool.SchemaNode()
	if !root.Exists() || root.Is(jsontree.Null) {
		return "{}"
	}
	if tool.BareMap {
		return opaqueSchema(root)
	}
	n := &normalizer{
		isOpenAPI: tool.IsProtobuf(),
		draft:     keyword.DraftOf(root),
		resolver:  reference.Resolver{Root: root},
		numbers:   map[jsontree.Node]int{},
		digest:    sync.OnceValue(func() string { return fmt.Sprintf("%x", sha256.Sum256([]byte(valueText(root)))) }),
	}
	n.define(root)
	var definitions []string
	for len(definitions) < len(n.targets) { // each may add more
		next := len(definitions)
		definitions = append(definitions, member(strconv.Itoa(next), n.schema(n.targets[next])))
	}
	members := []string{member("$ref", n.define(root)), member("$defs", object(definitions))}
	if tool.Node.IsPartial() || tool.Node.IsGuessed() {
		members = append(members, member("$dynamicRef", `"other code may change the tool"`))
	}
	return object(members)
}

type normalizer struct {
	isOpenAPI bool
	draft     keyword.Draft
	resolver  reference.Resolver
	// targets is the schemas that references lead to, and numbers gives the place of each in it.
	targets []jsontree.Node
	numbers map[jsontree.Node]int
	// digest stands for the whole schema, where a reference may lead anywhere in it.
	digest func() string
}

// schemaWriter collects the members of one schema.
type schemaWriter struct {
	// written holds the author's members, by the keys that JSON Schema gives them.
	written map[string]jsontree.Node
	members []string
	// unreadable holds the text of each part that is malformed or cannot be evaluated.
	unreadable []string
}

func (s *schemaWriter) set(key, value string) { s.members = append(s.members, member(key, value)) }

func (s *schemaWriter) addUnreadable(reason string) { s.unreadable = append(s.unreadable, reason) }

// define returns the reference to a schema's definition.
func (n *normalizer) define(target jsontree.Node) string {
	if _, isDefined := n.numbers[target]; !isDefined {
		n.numbers[target] = len(n.targets)
		n.targets = append(n.targets, target)
	}
	return `"#/$defs/` + strconv.Itoa(n.numbers[target]) + `"`
}

func opaqueSchema(node jsontree.Node) string {
	return object([]string{member("$dynamicRef", jsontree.Quote(valueText(node)))})
}

func (n *normalizer) schema(node jsontree.Node) string {
	switch not := node.Get("not"); {
	case node.Is(jsontree.Bool):
		return node.Raw()
	case !node.Is(jsontree.Object):
		return opaqueSchema(node)
	case not.Is(jsontree.Object) && not.IsEmpty() && !node.HasUnknown():
		return "false" // as Zod writes it
	}
	s := &schemaWriter{written: n.membersOf(node)}
	for _, key := range slices.Sorted(maps.Keys(s.written)) {
		n.write(s, key, s.written[key])
	}
	if node.IsPartial() {
		s.addUnreadable(unreadSource(node))
	}
	if s.unreadable != nil {
		s.set("$dynamicRef", jsontree.Quote(array(s.unreadable)))
	}
	if n.isOpenAPI && s.written["nullable"].IsTrue() {
		return `{"anyOf":[` + object(s.members) + `,{"type":"null"}]}`
	}
	return object(s.members)
}

func (n *normalizer) membersOf(node jsontree.Node) map[string]jsontree.Node {
	members := map[string]jsontree.Node{}
	for child := range node.Members() {
		key := child.Key()
		if n.isOpenAPI {
			key = shape.CamelCase(key)
		}
		members[key] = child
		// Serialisers write null for what is not set.
		if child.Is(jsontree.Null) && key != "const" && key != "default" {
			delete(members, key)
		}
	}
	return members
}

// write writes one member of a schema.
func (n *normalizer) write(s *schemaWriter, key string, value jsontree.Node) {
	k := keyword.Lookup(key)
	isDraft4ID := key == "id" && value.Is(jsontree.String)
	isOpenAPIOnly := k == keyword.Nullable || key == "propertyOrdering"
	switch {
	case isDropped(k), isDraft4ID, n.isOpenAPI && isOpenAPIOnly:
		return
	case schemadiff.IsAnnotation(k):
		s.set(key, valueText(value))
		return
	}
	if n.dependsOnValidator(s, k) || !n.writeConstraint(s, k, value) {
		text := valueText(value)
		s.addUnreadable(member(key, text))
		if strings.Contains(text, `"$ref"`) {
			s.addUnreadable(n.digest())
		}
	}
}

// isDropped reports whether a keyword only serves references, or tells how to read the others.
func isDropped(k keyword.Keyword) bool {
	return slices.Contains([]keyword.Keyword{
		keyword.Dialect, keyword.ID, keyword.Anchor, keyword.DynamicAnchor, keyword.RecursiveAnchor, keyword.Vocabulary,
		keyword.Defs, keyword.Definitions, keyword.AdditionalItems,
	}, k)
}

// dependsOnValidator reports whether an older draft ignores a keyword here, though many of its validators do not.
func (n *normalizer) dependsOnValidator(s *schemaWriter, k keyword.Keyword) bool {
	if n.draft < keyword.Draft4 {
		return false
	}
	isHiddenByRef := n.draft <= keyword.Draft7 && k != keyword.Ref && s.written["$ref"].Exists()
	return isHiddenByRef || k.Since() > n.draft
}
