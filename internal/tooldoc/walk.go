package tooldoc

import (
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
)

// readSchemas lists a tool's schemas in source order, and links their required lists and references.
func (t *Tool) readSchemas() {
	root := t.SchemaNode()
	if !root.Is(jsontree.Object) {
		return
	}
	t.BareMap = isBareMap(root)
	if t.BareMap {
		t.Schemas = []Schema{{Node: root, Tool: t, parent: -1, after: 1}}
		return
	}
	t.Schemas = make([]Schema, 0, countObjects(root))
	t.walk(root, -1, keyword.Unknown)
	for i := range t.Schemas {
		if s := &t.Schemas[i]; s.Has(keyword.Required) {
			s.linkRequired()
		}
	}
	if t.Uses.Has(keyword.Ref) {
		t.resolveRefs()
	}
}

func countObjects(root jsontree.Node) (count int) {
	for node := range root.Subtree() {
		if node.Is(jsontree.Object) {
			count++
		}
	}
	return count
}

func (t *Tool) walk(node jsontree.Node, parent int32, via keyword.Keyword) {
	if !node.Is(jsontree.Object) && !node.Is(jsontree.Bool) {
		return
	}
	s := Schema{Node: node, Tool: t, Via: via, self: int32(len(t.Schemas)), parent: parent}
	t.Schemas = append(t.Schemas, Schema{}) // its place, before the schemas in it
	isProtobuf := t.IsProtobuf()
	for member := range node.Members() {
		key := member.Key()
		if isProtobuf {
			key = shape.CamelCase(key)
		}
		k := keyword.Lookup(key)
		t.Document.keywords[member.ID()] = k
		if isProtobuf && member.Is(jsontree.Null) && nullMeansAbsent(t, k) {
			continue
		}
		s.Keywords |= 1 << k
		if k == keyword.Type {
			s.readType(member)
		} else if member.IsContainer() || k == keyword.Items {
			t.walkUnder(s.self, k, member)
		}
	}
	s.after = int32(len(t.Schemas))
	t.Schemas[s.self] = s
	t.Uses |= s.Keywords
	if t.Schemas[s.self].hidesRef() {
		t.HasHiddenRef = true
	}
}

// walkUnder walks the schemas that one member of a schema holds.
func (t *Tool) walkUnder(parent int32, k keyword.Keyword, member jsontree.Node) {
	isTuple := k == keyword.Items && member.Is(jsontree.Array)
	switch takes := k.Takes(); {
	case takes == keyword.TakesSchemaMap, takes == keyword.TakesDependencyMap:
		for child := range member.Members() {
			t.walk(child, parent, k)
		}
	case takes == keyword.TakesSchemaList, isTuple:
		for child := range member.Elements() {
			t.walk(child, parent, k)
		}
	case takes == keyword.TakesSchema, k == keyword.Items:
		t.walk(member, parent, k)
	}
}

// nullMeansAbsent reports whether protobuf reads a null as if the key were left out. It must know the key for that.
func nullMeansAbsent(t *Tool, k keyword.Keyword) bool {
	takesAnyValue := k == keyword.Default || k == keyword.Const
	return !takesAnyValue && k != keyword.Unknown && !t.Profile.Contested.Has(k)
}

func (s *Schema) readType(declared jsontree.Node) {
	s.Types = keyword.TypeNamed(declared.Str())
	s.HasPlainType = s.Types != 0
	if !s.HasPlainType {
		s.Types = typesOf(declared)
	}
}

// IsProtobuf reports whether the schema is Gemini's own message, in which type names may be upper case,
// keys snake_case, counts quoted, and null means absent.
func (t *Tool) IsProtobuf() bool { return t.Profile.Mode.OpenAPI && t.Shape.Protobuf }

func typesOf(declared jsontree.Node) keyword.Types {
	types := keyword.TypeMeant(declared.Str())
	for name := range declared.Elements() {
		types |= keyword.TypeMeant(name.Str())
		if name.Is(jsontree.Null) {
			types |= keyword.Null
		}
	}
	return types
}
