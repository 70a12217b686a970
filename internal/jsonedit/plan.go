// Package jsonedit turns changes to a JSON tree into byte edits that own the commas and the indentation,
// and leave every other byte alone.
package jsonedit

import (
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

// Plan collects changes to one tree. The zero Plan is empty and ready. A change to an absent node does nothing.
type Plan struct {
	steps []step
}

type action uint8

const (
	remove action = iota
	replace
	rename
	insert
	splice
	hold
	reserve
)

// A bulk run may hold a step for each node of the file, so what only some steps need is behind a pointer.
type step struct {
	action action
	node   jsontree.Node // for insert, the container
	after  jsontree.Node // for insert, the child to follow; absent for the front, and the container for the end
	value  *Value        // for replace and insert
	key    string        // the key that rename or insert brings into an object
	edit   *text.Edit    // for splice
}

func (p *Plan) add(s step) {
	if s.node.Exists() {
		p.steps = append(p.steps, s)
	}
}

// Remove deletes a member or an element, with its comma.
func (p *Plan) Remove(node jsontree.Node) { p.add(step{action: remove, node: node}) }

// Replace gives a node another value, and keeps its key.
func (p *Plan) Replace(node jsontree.Node, value Value) {
	p.add(step{action: replace, node: node, value: &value})
}

// Rename gives a member another key.
func (p *Plan) Rename(member jsontree.Node, key string) {
	p.add(step{action: rename, node: member, key: key})
}

// Prepend adds a first child to a container. For an object, the value is Named or a Copy of a member.
func (p *Plan) Prepend(container jsontree.Node, value Value) {
	p.insert(container, jsontree.Node{}, value)
}

// Append adds a last child to a container.
func (p *Plan) Append(container jsontree.Node, value Value) { p.insert(container, container, value) }

// InsertAfter adds a child behind a sibling, which may itself be removed.
func (p *Plan) InsertAfter(sibling jsontree.Node, value Value) {
	p.insert(sibling.Parent(), sibling, value)
}

func (p *Plan) insert(container, after jsontree.Node, value Value) {
	s := step{action: insert, node: container, after: after, value: &value}
	if container.Is(jsontree.Object) {
		s.key = value.Key()
	}
	p.add(s)
}

// Set replaces the value under a key, or appends the member if the object lacks it.
func (p *Plan) Set(object jsontree.Node, key string, value Value) {
	if existing := object.Get(key); existing.Exists() {
		p.Replace(existing, value)
	} else {
		p.Append(object, value.Named(key))
	}
}

// Splice makes a byte edit inside a node, for text that is not JSON yet or is part of a string.
func (p *Plan) Splice(within jsontree.Node, edit text.Edit) {
	p.add(step{action: splice, node: within, edit: &edit})
}

// Hold changes nothing, but keeps the other plans of a batch out of a node that this one copies.
func (p *Plan) Hold(node jsontree.Node) { p.add(step{action: hold, node: node}) }

// Reserve changes nothing, but keeps the other plans of a batch from taking the same name in a container.
func (p *Plan) Reserve(container jsontree.Node, name string) {
	p.add(step{action: reserve, node: container, key: name})
}

// IsEmpty reports whether the plan changes nothing.
func (p *Plan) IsEmpty() bool { return len(p.steps) == 0 }
