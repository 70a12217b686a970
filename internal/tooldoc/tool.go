package tooldoc

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
)

// Kind is what an entry of the list is.
type Kind uint8

// The kinds of entry.
const (
	Function  Kind = iota // the user's own tool, with a schema
	Builtin               // a provider's tool, or another entry that needs no schema
	Malformed             // not an object
)

// Tool is one entry of the list. Nodes that it lacks are absent.
type Tool struct {
	Document *Document
	Kind     Kind
	// Shape is the file's shape, unless the tool IsForeign.
	Shape *shape.Shape
	// Entry is the element of the list. Node holds the name: it is Entry, or the object that Entry wraps.
	Entry, Node jsontree.Node
	// Scope is the namespace, search result or further list that holds the tool. Names need only differ within a scope.
	Scope jsontree.Node

	// Name is the text of NameNode or, in a map keyed by name, the key.
	Name        string
	NameNode    jsontree.Node
	Description jsontree.Node
	Type        jsontree.Node
	BuiltinType string
	// Namesake is the first tool of the scope with the same name, if this is the Repeats-th after it.
	Namesake *Tool
	Repeats  int
	// SchemaMember is the member that holds the schema, under the right key or a wrong one.
	SchemaMember jsontree.Node

	// Schemas holds the root schema and every subschema, in source order. It is empty if the root is no object.
	Schemas []Schema
	// Uses is the union of the keywords in Schemas.
	Uses keyword.Set
	Refs []Ref
	// Output is MCP's outputSchema, read as a tool of its own that IsOutput.
	Output *Tool

	// Profile holds the targets' facts for this tool's mode.
	Profile *provider.Profile

	// Strict says that the rules for strict tools apply: the tool asks for them, or a target does.
	Strict bool
	// BareMap marks a root that lists parameters or sample values, and is not a schema. It is not walked.
	BareMap         bool
	IsOutput        bool
	HasDuplicateKey bool
	// HasHiddenRef marks a tool in which something may point at a schema without being among Refs, or rebases them.
	HasHiddenRef bool
	// HasExtras is false if the tool has no key beyond its name, description, type and schema.
	HasExtras bool

	wrapped, declarations jsontree.Node
	byTarget              []*Ref
}

// NameExpression returns the code that gives the tool its name, on one line, if that cannot be evaluated.
func (t *Tool) NameExpression() string {
	return strings.Join(strings.Fields(t.NameNode.If(jsontree.Unknown).Written()), " ")
}

// IsForeign reports whether the tool is written for another provider than the rest of its file.
func (t *Tool) IsForeign() bool { return t.Shape != t.Document.Shape }

// IsWrapped reports whether the entry holds the tool under a key such as "function".
func (t *Tool) IsWrapped() bool { return t.Node != t.Entry }

// IsDeclared reports whether the tool stands in Gemini's functionDeclarations, which may also hold just one.
func (t *Tool) IsDeclared() bool {
	return IsDeclarationList(t.Entry.Parent()) || IsDeclarationList(t.Entry)
}

// IsFragment reports whether the entry is probably a piece of a broken neighbour: it has nothing of a tool, in a damaged list.
func (t *Tool) IsFragment() bool {
	return t.Kind != Builtin && !t.NameNode.Exists() && !t.SchemaMember.Exists() && t.Entry.Parent().IsGuessed()
}

// Owner returns the facts by which the tool's own keys are judged, or nil if nobody judges them.
func (t *Tool) Owner() *provider.Profile {
	// Other vendors and gateways give tools of their own the same plain types, such as code_interpreter.
	mayBeVendors := t.Kind == Builtin && t.Document.Owner.Mode.Uncertain && !IsDated(t.BuiltinType)
	if owner := t.Document.Owner; len(owner.Targets) > 0 && !t.IsForeign() && !mayBeVendors {
		return owner
	}
	return nil
}

// Extra returns a key other than the name, description, type and schema.
func (t *Tool) Extra(key string) jsontree.Node {
	if !t.HasExtras {
		return jsontree.Node{}
	}
	return t.Node.Get(key)
}

// AsksForStrict reports whether the tool itself says that it is strict.
func (t *Tool) AsksForStrict() bool { return t.Shape.HasStrict && t.Extra("strict").IsTrue() }

// IsDeferred reports whether the tool stays out of the prompt until a search finds it.
func (t *Tool) IsDeferred() bool { return t.Extra("defer_loading").IsTrue() }

// SchemaNode returns the value that should be the root schema.
func (t *Tool) SchemaNode() jsontree.Node {
	if wrapper := t.Shape.SchemaWrapper; wrapper != "" {
		return t.SchemaMember.Get(wrapper).Or(t.SchemaMember)
	}
	return t.SchemaMember
}

// HasSchemaKey reports whether the schema stands under a key that the tool's shape has for it.
func (t *Tool) HasSchemaKey() bool { return t.Shape.IsSchemaKey(t.SchemaMember.Key()) }

// Root returns the root schema, or nil.
func (t *Tool) Root() *Schema {
	if len(t.Schemas) == 0 {
		return nil
	}
	return &t.Schemas[0]
}

// Draft returns the version of JSON Schema that the tool declares. With no $schema it is 2020-12.
func (t *Tool) Draft() keyword.Draft { return keyword.DraftOf(t.Root().Node) }

// SchemaOf returns the schema whose value is the node, or nil.
func (t *Tool) SchemaOf(node jsontree.Node) *Schema {
	i := sort.Search(len(t.Schemas), func(i int) bool { return t.Schemas[i].Node.ID() >= node.ID() })
	if i < len(t.Schemas) && t.Schemas[i].Node == node {
		return &t.Schemas[i]
	}
	return nil
}

// SchemaAround returns the innermost schema that is or holds the node, or nil.
func (t *Tool) SchemaAround(node jsontree.Node) *Schema {
	for ; node.Exists(); node = node.Parent() {
		if s := t.SchemaOf(node); s != nil {
			return s
		}
	}
	return nil
}

// Place names the entry as the provider's errors do: tools.37.
func (t *Tool) Place() string {
	var steps []string
	for node := t.Entry; node.Parent().Exists() && node != t.Document.Request; node = node.Parent() {
		if node.IsMember() {
			steps = append(steps, node.Key())
		} else {
			steps = append(steps, strconv.Itoa(node.Index()))
		}
	}
	if steps == nil {
		return "tools.0"
	}
	if !t.Document.Request.Exists() {
		steps = append(steps, "tools")
	}
	slices.Reverse(steps)
	return strings.Join(steps, ".")
}
