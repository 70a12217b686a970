package jsontree

import (
	"slices"
	"sort"

	"tooldef/internal/text"
)

// Literal describes a value that a reader has found in source code.
type Literal struct {
	Kind Kind
	// Text is a string's decoded text, or another scalar as JSON spells it.
	Text string
	// Key is the decoded key of a member. An element has an empty KeySpan.
	Key     string
	KeySpan text.Span
	// Span is the value where it is used. FullSpan adds the key, parentheses and casts.
	Span, FullSpan text.Span
	// Inside is what lies between a container's brackets. For a constant, that is at its definition.
	Inside text.Span
	// Index is the place among its siblings, which counts those that could not be read.
	Index int

	// UsesName marks a value that comes from a constant, and Shared one whose constant is also used elsewhere.
	UsesName, Shared bool
	// Guessed marks a value that is half typed, or that later code changes.
	Guessed bool
	// Partial marks a container that other code adds to.
	Partial bool
	// Unordered marks an array that is written as a set.
	Unordered bool
}

// literal is what a record lacks to describe a value that is not written in JSON.
type literal struct {
	key, text              string
	fullStart, fullEnd     int32
	insideStart, insideEnd int32
}

// Spelling writes values in a programming language, in the style of one place in a file.
type Spelling interface {
	// Scalar spells what JSON spells as json. key is that of its member, or "".
	Scalar(json, key string) string
	// Key spells a key of an object literal.
	Key(key string) string
	// IsKeywordOf reports whether a call can take the key as a keyword argument.
	IsKeywordOf(call Node, key string) bool
	// Extend adds text to a string as it is written, if that takes no other change.
	Extend(written, addition string) (string, bool)
}

// Builder makes a tree of the literals in source code. Its top values need not be in source order.
type Builder struct {
	tree *Tree
	open int32
}

// NewBuilder starts a tree with room for about as many values as expected.
func NewBuilder(source string, expected int) *Builder {
	tree := &Tree{Source: source, isSequence: true}
	tree.records = append(make([]record, 0, expected+1), record{kind: Array, end: int32(len(source))})
	tree.literals = append(make([]literal, 0, expected+1), literal{})
	return &Builder{tree: tree}
}

// Open adds a value to the one that is open. Until Close, further values are its children.
func (b *Builder) Open(l *Literal) {
	id := len(b.tree.records)
	b.tree.records, b.tree.literals = append(b.tree.records, record{}), append(b.tree.literals, literal{})
	r, stored := &b.tree.records[id], &b.tree.literals[id]
	r.parent, r.index, r.kind, r.flags = b.open, int32(l.Index), l.Kind, l.flags()
	r.start, r.end = int32(l.Span.Start), int32(l.Span.End)
	r.keyStart, r.keyEnd = r.start, r.start
	if l.KeySpan.Len() > 0 {
		r.keyStart, r.keyEnd = int32(l.KeySpan.Start), int32(l.KeySpan.End)
	}
	stored.key, stored.text = l.Key, l.Text
	stored.fullStart, stored.fullEnd = int32(l.FullSpan.Start), int32(l.FullSpan.End)
	stored.insideStart, stored.insideEnd = int32(l.Inside.Start), int32(l.Inside.End)
	b.open = int32(id)
}

func (l *Literal) flags() flags {
	all := inCode
	if l.KeySpan.Len() > 0 {
		all |= member
	}
	if l.Kind == Unknown {
		all |= holdsUnknown
	}
	if l.Partial {
		all |= partial | holdsUnknown
	}
	if l.UsesName {
		all |= holdsName
	}
	if l.Shared {
		all |= shared
	}
	if l.Guessed {
		all |= guessed
	}
	if l.Unordered {
		all |= unordered
	}
	return all
}

// IsFull reports whether the tree has reached MaxValues.
func (b *Builder) IsFull() bool { return len(b.tree.records) >= MaxValues }

// MarkPartial notes that the open container has children that cannot be read.
func (b *Builder) MarkPartial() { b.tree.records[b.open].flags |= partial | holdsUnknown }

// Close ends the value that is open.
func (b *Builder) Close() {
	r := &b.tree.records[b.open]
	r.after = int32(len(b.tree.records))
	if r.kind == Object {
		b.noteKeys(r)
	}
	b.open = r.parent
	if b.open != 0 { // what is wrong with one literal says nothing about the file
		b.tree.records[b.open].flags |= r.flags & (guessed | holdsUnknown | holdsName)
	}
}

func (b *Builder) noteKeys(object *record) {
	var keys keyFilter
	for id := b.open + 1; id < object.after; id = b.tree.records[id].after {
		if keys.add(b.tree.literals[id].key) {
			object.flags |= mayRepeatKey
		}
	}
}

// Finish returns the tree. The comments are in source order.
func (b *Builder) Finish(comments []text.Span, spellingAt func(Node) Spelling) *Tree {
	b.tree.records[0].after = int32(len(b.tree.records))
	b.tree.comments, b.tree.spellingAt = comments, spellingAt
	return b.tree
}

// Empty returns a tree with no values, for a text that is not worth reading.
func Empty(source string) *Tree { return NewBuilder(source, 0).Finish(nil, nil) }

// IsCode reports whether the tree holds the literals of a source file.
func (t *Tree) IsCode() bool { return t != nil && t.literals != nil }

// Spelling returns how to write values beside the node. It is nil in JSON.
func (n Node) Spelling() Spelling {
	if !n.inCode() {
		return nil
	}
	return n.tree.spellingAt(n)
}

func (n Node) inCode() bool { return n.record().flags&inCode != 0 }

// IsPartial reports whether an object or array may have more children than the tree shows, as with a spread.
func (n Node) IsPartial() bool { return n.record().flags&partial != 0 }

// IsUnordered reports whether an array is written as a set, which most JSON encoders refuse.
func (n Node) IsUnordered() bool { return n.record().flags&unordered != 0 }

// HasUnknown reports whether the node, or anything in it, is Unknown or partial.
func (n Node) HasUnknown() bool { return n.record().flags&holdsUnknown != 0 }

// IsPlain reports whether the node's text says nothing but its value: it holds no comment, name or unknown part.
// Only then can it be removed or written anew without loss.
func (n Node) IsPlain() bool {
	return n.record().flags&(holdsUnknown|holdsName) == 0 && !n.tree.HasComment(n.FullSpan())
}

// IsShared reports whether the node lies inside a constant that is used in several places.
func (n Node) IsShared() bool {
	for ; n.inCode(); n = n.Parent() {
		if n.record().flags&shared != 0 {
			return true
		}
	}
	return false
}

// HasComment reports whether a comment that the syntax allows starts in the span.
func (t *Tree) HasComment(span text.Span) bool {
	next := sort.Search(len(t.comments), func(i int) bool { return t.comments[i].Start >= span.Start })
	return next < len(t.comments) && t.comments[next].Start < span.End
}

// CommentAt returns the comment that starts at an offset, if the syntax allows one.
func (t *Tree) CommentAt(offset int) (text.Span, bool) {
	at, found := slices.BinarySearchFunc(t.comments, offset, func(comment text.Span, offset int) int { return comment.Start - offset })
	if !found {
		return text.Span{}, false
	}
	return t.comments[at], true
}
