package jsonedit

import (
	"slices"

	"tooldef/internal/jsontree"
)

// Batch joins plans that do not get in each other's way. It judges by node, not by byte,
// so neighbours that share a comma can go in one round.
type Batch struct {
	Plan
	claims  []claim
	newKeys map[newKey]bool
}

type claim uint8

const (
	rewritten claim = 1 << iota // the node is removed, replaced or held
	edited                      // the node, or something in it, changes
	renamed
)

type newKey struct {
	object int
	key    string
}

// NewBatch returns an empty batch for a tree.
func NewBatch(tree *jsontree.Tree) *Batch {
	return &Batch{claims: make([]claim, tree.Len()), newKeys: map[newKey]bool{}}
}

// Rewrites reports whether the batch already removes or replaces the node, or something around it.
func (b *Batch) Rewrites(node jsontree.Node) bool {
	for ; node.Exists(); node = node.Parent() {
		if b.claims[node.ID()]&rewritten != 0 {
			return true
		}
	}
	return false
}

// Add takes the whole plan, or none of it if it conflicts with an earlier one.
func (b *Batch) Add(plan *Plan) bool {
	if slices.ContainsFunc(plan.steps, b.conflicts) {
		return false
	}
	for _, s := range plan.steps {
		b.claim(s)
	}
	b.steps = append(b.steps, plan.steps...)
	return true
}

func (s step) newKey() (newKey, bool) {
	switch s.action {
	case rename:
		return newKey{s.node.Parent().ID(), s.key}, true
	case insert:
		return newKey{s.node.ID(), s.key}, s.node.Is(jsontree.Object)
	default:
		return newKey{s.node.ID(), s.key}, s.action == reserve
	}
}

func (b *Batch) conflicts(s step) bool {
	key, bringsKey := s.newKey()
	isKeyTaken := bringsKey && b.newKeys[key]
	if isKeyTaken || b.Rewrites(s.node) {
		return true
	}
	switch held := b.claims[s.node.ID()]; s.action {
	case remove, replace, hold:
		return held != 0
	case rename:
		return held&renamed != 0
	default:
		return false
	}
}

func (b *Batch) claim(s step) {
	if key, ok := s.newKey(); ok {
		b.newKeys[key] = true
	}
	switch s.action {
	case remove, replace, hold:
		b.claims[s.node.ID()] |= rewritten
	case rename:
		b.claims[s.node.ID()] |= renamed
	default:
	}
	for node := s.node; node.Exists() && b.claims[node.ID()]&edited == 0; node = node.Parent() {
		b.claims[node.ID()] |= edited
	}
}
