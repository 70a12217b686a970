// Package jsontree parses JSON as people type it: any text gives a tree, and errors that name their cause.
// The readers of source code build the same tree.
package jsontree

import (
	"iter"
	"sync"

	"tooldef/internal/text"
)

// Limits past which a text is refused, so that every later step is bounded.
const (
	MaxSize   = 32 << 20
	MaxDepth  = 256
	MaxValues = 2_000_000
)

// Kind is what a node holds.
type Kind uint8

// The kinds of node.
const (
	Absent  Kind = iota // the zero Node
	Missing             // a value that is not typed yet: a zero-width node
	Invalid             // a token that is no JSON value, such as NaN
	Unknown             // an expression in source code that cannot be evaluated
	Null
	Bool
	Number
	String
	Array
	Object
)

// String names the kind as a message would: "a string".
func (k Kind) String() string {
	return [...]string{"absent", "missing", "not JSON", "unknown", "null", "a boolean", "a number", "a string", "an array", "an object"}[k]
}

type flags uint16

const (
	encodedValue flags = 1 << iota // has escapes or wrong quotes, so it cannot be sliced from the source
	encodedKey
	member
	hasError
	guessed
	mayRepeatKey
	inCode // has an entry in Tree.literals
	partial
	holdsUnknown
	holdsName
	shared
	unordered
)

// record is one value with its key. Records are stored in source order, parents first.
type record struct {
	start, end       int32
	keyStart, keyEnd int32
	parent           int32
	index            int32 // among siblings
	after            int32 // the record that follows the subtree
	kind             Kind
	flags            flags
}

// Tree is a parsed text. It never changes, and is safe for concurrent use.
type Tree struct {
	Source string
	// Errors is in source order, and empty exactly when Source is JSON, with or without a byte order mark.
	Errors  []Error
	records []record
	// isSequence marks a text with any number of top values. Record 0 then holds them, but is not their Parent.
	isSequence bool
	comments   []text.Span
	literals   []literal // by node ID, in source code only
	spellingAt func(Node) Spelling
	indexes    sync.Map // of Node.byName, by node ID
}

// Node is a value in a tree, with its key if it is a member of an object.
// The zero Node is absent, and every method works on it, so look-ups can be chained.
type Node struct {
	tree *Tree
	id   int32
}

// Root returns the top value, which is Missing in a text that has none.
func (t *Tree) Root() Node { return Node{t, 0} }

// Values yields the top values: the root of a JSON file, each of JSON Lines, or the literals of a source file.
func (t *Tree) Values() iter.Seq[Node] {
	if t.isSequence {
		return t.Root().Children()
	}
	return func(yield func(Node) bool) { yield(t.Root()) }
}

// IsSequence reports whether the text may have several Values. Its Root then only holds them.
func (t *Tree) IsSequence() bool { return t.isSequence }

// Node returns the node with an ID.
func (t *Tree) Node(id int) Node { return Node{t, int32(id)} }

// Len returns the number of nodes.
func (t *Tree) Len() int { return len(t.records) }

// Tree returns the tree that holds the node.
func (n Node) Tree() *Tree { return n.tree }

// ID numbers the nodes of a tree from zero, parents first. In JSON that is source order.
func (n Node) ID() int { return int(n.id) }

var absent record

func (n Node) record() *record {
	if n.tree == nil {
		return &absent
	}
	return &n.tree.records[n.id]
}

// Exists reports whether the node is in a tree.
func (n Node) Exists() bool { return n.tree != nil }

// Kind returns what the node holds.
func (n Node) Kind() Kind { return n.record().kind }

// Is reports whether the node has the kind.
func (n Node) Is(kind Kind) bool { return n.record().kind == kind }

// HasSyntaxError reports whether the node holds a syntax error other than a trailing comma. Edits there could lose text.
func (n Node) HasSyntaxError() bool { return n.record().flags&hasError != 0 }

// IsGuessed reports whether the parser had to guess the structure of the node or of something in it.
// In source code, a literal that later code changes counts as a guess too.
func (n Node) IsGuessed() bool { return n.record().flags&guessed != 0 }

// IsMember reports whether the node has a key.
func (n Node) IsMember() bool { return n.record().flags&member != 0 }

// Span returns the span of the value.
func (n Node) Span() text.Span {
	r := n.record()
	return text.Span{Start: int(r.start), End: int(r.end)}
}

// KeySpan returns the span of the key with its quotes. Without a key it is empty, at the start of the value.
func (n Node) KeySpan() text.Span {
	r := n.record()
	return text.Span{Start: int(r.keyStart), End: int(r.keyEnd)}
}

// FullSpan returns the span of the key and the value together.
func (n Node) FullSpan() text.Span {
	if n.inCode() {
		l := &n.tree.literals[n.id]
		return text.Span{Start: int(l.fullStart), End: int(l.fullEnd)}
	}
	r := n.record()
	return text.Span{Start: int(r.keyStart), End: int(r.end)}
}

// Inside returns the span between the brackets of an object or an array.
func (n Node) Inside() text.Span {
	if n.inCode() {
		l := &n.tree.literals[n.id]
		return text.Span{Start: int(l.insideStart), End: int(l.insideEnd)}
	}
	return text.Span{Start: n.Span().Start + 1, End: n.Span().End - 1}
}

// Parent returns the object or array that holds the node.
func (n Node) Parent() Node {
	parent := n.record().parent
	isTopValue := n.id == 0 || (parent == 0 && n.tree.isSequence)
	if isTopValue {
		return Node{}
	}
	return Node{n.tree, parent}
}

// First returns the first member or element.
func (n Node) First() Node {
	if n.record().after <= n.id+1 {
		return Node{}
	}
	return Node{n.tree, n.id + 1}
}

// Next returns the following sibling.
func (n Node) Next() Node {
	r := n.record()
	if n.id == 0 || r.after >= n.tree.records[r.parent].after {
		return Node{}
	}
	return Node{n.tree, r.after}
}

// Children yields the members of an object or the elements of an array.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for id, end := n.id+1, n.record().after; id < end; id = n.tree.records[id].after {
			if !yield(Node{n.tree, id}) {
				return
			}
		}
	}
}

// Members yields the members of an object, and nothing for any other kind.
func (n Node) Members() iter.Seq[Node] { return n.If(Object).Children() }

// Elements yields the elements of an array, and nothing for any other kind.
func (n Node) Elements() iter.Seq[Node] { return n.If(Array).Children() }

// HasChildren reports whether the node has a member or an element.
func (n Node) HasChildren() bool { return n.First().Exists() }

// AnyChild reports whether a member or an element matches.
func (n Node) AnyChild(matches func(Node) bool) bool {
	for child := range n.Children() {
		if matches(child) {
			return true
		}
	}
	return false
}

// AnyElement reports whether the node is an array with an element that matches.
func (n Node) AnyElement(matches func(Node) bool) bool { return n.If(Array).AnyChild(matches) }

// Keys yields the keys of an object.
func (n Node) Keys() iter.Seq[string] {
	return func(yield func(string) bool) {
		for child := range n.Members() {
			if !yield(child.Key()) {
				return
			}
		}
	}
}

// Subtree yields the node and everything in it, in source order.
func (n Node) Subtree() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for id, end := n.id, n.record().after; id < end; id++ {
			if !yield(Node{n.tree, id}) {
				return
			}
		}
	}
}

// If returns the node when it has the kind, and the absent node otherwise.
func (n Node) If(kind Kind) Node {
	if n.Is(kind) {
		return n
	}
	return Node{}
}

// Or returns the node when it exists, and other otherwise.
func (n Node) Or(other Node) Node {
	if n.Exists() {
		return n
	}
	return other
}

// Len counts the members or elements.
func (n Node) Len() int {
	count := 0
	for range n.Children() {
		count++
	}
	return count
}

// Contains reports whether other is the node or lies inside it.
func (n Node) Contains(other Node) bool {
	return n.tree == other.tree && n.id <= other.id && other.id < n.record().after
}

// NodeAt returns the innermost node whose key or value touches the offset, or the root.
func (t *Tree) NodeAt(offset int) Node {
	at, cursor := t.Root(), text.Span{Start: offset, End: offset}
	for child := at.First(); child.Exists() && child.FullSpan().Start <= offset; {
		if child.FullSpan().Touches(cursor) {
			at, child = child, child.First()
		} else {
			child = child.Next()
		}
	}
	return at
}
