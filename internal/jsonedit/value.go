package jsonedit

import (
	"slices"
	"strings"

	"tooldef/internal/jsontree"
)

// Value is JSON to be written. It takes its layout from the place where it lands.
type Value struct {
	key      string // as written, with quotes; "" for an element
	kind     jsontree.Kind
	raw      string // a scalar, as JSON
	copied   jsontree.Node
	children []Value
}

// Raw is a scalar that is already spelt as JSON, such as false or 12.
func Raw(spelling string) Value { return Value{raw: spelling} }

// String is a JSON string.
func String(s string) Value { return Raw(jsontree.Quote(s)) }

// Object holds members: values that have a key from Named or Copy.
func Object(members ...Value) Value { return Value{kind: jsontree.Object, children: members} }

// Array holds elements. Their keys are ignored.
func Array(elements ...Value) Value { return Value{kind: jsontree.Array, children: elements} }

// Strings is an array of strings.
func Strings(items ...string) Value {
	elements := make([]Value, len(items))
	for i, item := range items {
		elements[i] = String(item)
	}
	return Array(elements...)
}

// Copy is an existing node with its key, order, escapes and number spelling.
func Copy(node jsontree.Node) Value {
	value := Value{key: node.RawKey(), kind: node.Kind(), copied: node}
	if !node.IsContainer() {
		value.raw = node.Raw()
	}
	return value
}

// CopyChildren is Copy for each member or element of a node.
func CopyChildren(node jsontree.Node) (children []Value) {
	for child := range node.Children() {
		children = append(children, Copy(child))
	}
	return children
}

// Named returns the value as a member with the key.
func (v Value) Named(key string) Value {
	v.key = jsontree.Quote(key)
	return v
}

// Key returns the decoded key of a member.
func (v Value) Key() string {
	if v.copied.Exists() && v.key == v.copied.RawKey() {
		return v.copied.Key()
	}
	return jsontree.Parse(v.key).Root().Str()
}

func (v Value) isContainer() bool { return v.kind == jsontree.Object || v.kind == jsontree.Array }

// isOneLineCopyFor reports whether the value is a copy whose text can be used as it stands:
// it is on one line, and from the kind of text that has this spelling, JSON or source code.
func (v Value) isOneLineCopyFor(spelling jsontree.Spelling) bool {
	if !v.copied.Exists() || v.copied.Tree().IsCode() != (spelling != nil) {
		return false
	}
	return !strings.ContainsAny(v.copied.Written(), "\r\n")
}

// scalar spells a value that is no container. key is that of its member.
func (v Value) scalar(spelling jsontree.Spelling, key string) string {
	switch {
	case spelling == nil:
		return v.raw
	case v.isOneLineCopyFor(spelling):
		return v.copied.Written()
	}
	return spelling.Scalar(v.raw, key)
}

func (v Value) contents() []Value {
	if !v.copied.Exists() {
		return v.children
	}
	return CopyChildren(v.copied)
}

// wantsLines reports whether the value reads better with a line for each child.
func (v Value) wantsLines() bool {
	if v.copied.Exists() {
		return hasLines(v.copied)
	}
	return v.kind == jsontree.Object || slices.ContainsFunc(v.children, Value.isContainer)
}

// copiesLines reports whether the value holds a copy of something that is laid out in lines.
func (v Value) copiesLines() bool {
	return hasLines(v.copied) || slices.ContainsFunc(v.children, Value.copiesLines)
}

// With returns an object or an array with more children at its end.
func (v Value) With(children ...Value) Value {
	return Value{key: v.key, kind: v.kind, children: slices.Concat(v.contents(), children)}
}

// Reflowed is Copy without the node's own layout, for JSON that comes from elsewhere.
func Reflowed(node jsontree.Node) Value {
	value := Value{key: node.RawKey(), kind: node.Kind(), raw: node.Raw()}
	for child := range node.Children() {
		value.children = append(value.children, Reflowed(child))
	}
	return value
}
