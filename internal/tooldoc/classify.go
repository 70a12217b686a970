package tooldoc

import (
	"strings"

	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
)

// classify reads what an entry says of itself, before the file's shape is known.
// Its Shape stays nil if it could be anyone's.
func classify(entry jsontree.Node) Tool {
	t := Tool{Entry: entry, Node: entry}
	if !entry.Is(jsontree.Object) {
		t.Kind = Malformed
		return t
	}
	t.readMembers()
	if t.declarations.Exists() {
		return t
	}
	isCompleteWithoutWrapper := t.SchemaMember.Exists() && t.NameNode.Exists()
	if t.wrapped.Exists() && !isCompleteWithoutWrapper {
		t.Node, t.Shape = t.wrapped, shape.WithWrapper(t.wrapped.Key())
		entryType := t.Type
		t.NameNode, t.Description, t.SchemaMember = jsontree.Node{}, jsontree.Node{}, jsontree.Node{}
		t.readMembers()
		t.Type = entryType
		return t
	}
	if !t.SchemaMember.Exists() || t.Type.Exists() {
		t.Shape, t.BuiltinType = builtinOf(&t)
		if t.BuiltinType != "" {
			t.Kind = Builtin
			return t
		}
	}
	t.Shape = shapeOfFlat(&t)
	return t
}

// shapeOfFlat returns the shape that a function without a wrapper shows, or nil.
func shapeOfFlat(t *Tool) *shape.Shape {
	if s := shape.WithSchemaMember(t.SchemaMember); s != nil {
		return s
	}
	switch {
	case t.Type.Str() == shape.Responses.Type:
		return shape.Responses
	case shape.Gemini.IsJSONSchemaKey(t.SchemaMember.Key()), t.IsDeclared():
		return shape.Gemini
	}
	return nil
}

// IsDeclarationList reports whether a node is Gemini's list of functions, also if its key lacks the s.
func IsDeclarationList(node jsontree.Node) bool {
	const singular = "functionDeclaration"
	return strings.HasPrefix(node.Key(), "function") && strings.HasPrefix(shape.CamelCase(node.Key()), singular)
}

func (t *Tool) readMembers() {
	for member := range t.Node.Members() {
		switch key := member.Key(); {
		case key == "name":
			t.NameNode = member
		case key == "description":
			t.Description = member
		case key == "type":
			t.Type = member
		case shape.IsAnySchemaKey(key):
			t.SchemaMember = likelierSchema(t.SchemaMember, member)
		case shape.WithWrapper(key) != nil:
			t.wrapped = member.If(jsontree.Object)
		case IsDeclarationList(member):
			t.declarations = member.If(jsontree.Array).Or(member.If(jsontree.Object))
		default:
			t.HasExtras = true
		}
	}
}

// likelierSchema chooses between two members that may hold the schema: the default shape's, or else the later unless it is null.
func likelierSchema(earlier, later jsontree.Node) jsontree.Node {
	switch {
	case !earlier.Exists(), later.Key() == shape.Default.SchemaKey:
		return later
	case earlier.Key() == shape.Default.SchemaKey, later.IsNull():
		return earlier
	}
	return later
}

// builtinOf recognises a provider's own tool, and returns its shape and its type.
func builtinOf(t *Tool) (*shape.Shape, string) {
	kind := t.Type.Str()
	switch {
	case kind == "function", kind == "object":
		return nil, ""
	case kind == "custom" && t.Entry.Has("custom"): // OpenAI's custom tools take free text
		return shape.OpenAI, kind
	case kind == "custom" && t.Entry.Has("format"):
		return shape.Responses, kind
	case kind == "custom": // Anthropic's are functions
		return nil, ""
	case kind == "":
		return keyedBuiltinOf(t)
	case strings.Contains(kind, ":"): // a gateway's own, such as openrouter:web_search, whose parameters are settings
		return nil, kind
	case IsDated(kind), provider.Anthropic.Builtin(kind) != nil:
		return shape.Anthropic, kind
	case t.SchemaMember.Exists() && kind != "tool_search":
		return nil, ""
	case provider.OpenAI.Builtin(kind) != nil:
		return shape.Responses, kind
	}
	return nil, ""
}

// keyedBuiltinOf recognises a built-in tool that has a key in place of a type: {"googleSearch": {}}.
func keyedBuiltinOf(t *Tool) (*shape.Shape, string) {
	if t.NameNode.Exists() || t.Description.Exists() {
		return nil, ""
	}
	for key := range t.Entry.Keys() {
		for _, s := range shape.All {
			if s.KeyedBuiltins && s.Owner.Builtin(shape.CamelCase(key)) != nil {
				return s, shape.CamelCase(key)
			}
		}
	}
	return nil, ""
}

// IsDated reports whether a type ends in a date, as Anthropic's built-in tools do: web_search_20250305.
func IsDated(kind string) bool {
	stem := strings.TrimRight(kind, "0123456789")
	return len(kind)-len(stem) == len("20250305") && strings.HasSuffix(stem, "_")
}

// adoptFileShape gives a tool the file's shape, unless it is plainly another provider's.
func (t *Tool) adoptFileShape() {
	file := t.Document.Shape
	if kind := t.unlistedBuiltin(); kind != "" {
		t.Kind, t.BuiltinType = Builtin, kind
	}
	isChatRequest := t.Document.Request.Has("messages") && t.Document.Certainty == ProviderRequest
	isAssistants := file == shape.OpenAI && isAssistantTool(t) && !isChatRequest
	mayBeVendors := t.Kind == Builtin && t.Document.Certainty <= Lookalike
	if t.Shape == nil || isAssistants || mayBeVendors || t.differsOnlyInSchemaKey() {
		t.Shape = file
	}
}

// unlistedBuiltin returns the type of an entry that has the form of a built-in tool, though the data does not list it.
func (t *Tool) unlistedBuiltin() string {
	if t.Kind != Function || t.SchemaMember.Exists() {
		return ""
	}
	if t.Shape != nil {
		// Some vendors wrap their own tools like functions, under another type.
		if t.Document.Certainty == Lookalike && t.IsWrapped() && t.Type.Str() != t.Shape.Type {
			return t.Type.Str()
		}
		return ""
	}
	file, kind, first := t.Document.Shape, t.Type.Str(), t.Entry.First()
	switch {
	case kind == "custom" && file == shape.Responses:
		return kind
	case kind == "custom", kind == "object", t.Description.Exists():
		return ""
	case file.Group != "" && t.Entry.Len() == 1 && first.Is(jsontree.Object):
		return shape.CamelCase(first.Key())
	}
	return kind
}

// differsOnlyInSchemaKey reports whether a flat tool stands where flat tools belong. Another key for its schema
// is then a misspelling, and does not make it a foreigner.
func (t *Tool) differsOnlyInSchemaKey() bool {
	if t.Kind != Function || t.IsWrapped() || t.Shape == shape.Responses {
		return false
	}
	file := t.Document.Shape
	if file.Group != "" {
		return t.IsDeclared()
	}
	return file.Wrapper == ""
}
