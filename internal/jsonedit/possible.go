package jsonedit

import (
	"slices"

	"tooldef/internal/jsontree"
)

// IsPossible reports whether the plan can be written without losing or moving a comment, a name or an unknown part,
// and without changing a constant that others use too. In plain JSON every plan is.
func (p *Plan) IsPossible() bool {
	for i := range p.steps {
		if !p.steps[i].isPossible() {
			return false
		}
	}
	return true
}

// OnlyRemoves reports whether the plan removes the node, and does nothing else.
func (p *Plan) OnlyRemoves(node jsontree.Node) bool {
	return len(p.steps) == 1 && p.steps[0].action == remove && p.steps[0].node == node
}

func (s *step) isPossible() bool {
	parent := s.node.Parent()
	switch s.action {
	case remove:
		isTopLiteral := !parent.Exists() && s.node.Tree().IsCode()
		return s.node.IsPlain() && !parent.IsShared() && !isTopLiteral
	case replace:
		return s.node.IsPlain() && !parent.IsShared() && !isCall(s.node) && s.value.isPlain()
	case rename:
		isShorthand := s.node.KeySpan() == s.node.Span()
		return !isShorthand && canTakeChild(parent, s.key)
	case insert:
		return canTakeChild(s.node, s.key) && s.value.isPlain()
	default:
		return true
	}
}

// canTakeChild reports whether a container can get a new child. A partial one may have that child already.
func canTakeChild(container jsontree.Node, key string) bool {
	if !container.Tree().IsCode() {
		return true
	}
	if !container.IsContainer() || container.IsPartial() || container.IsShared() {
		return false
	}
	return !isCall(container) || container.Spelling().IsKeywordOf(container, key)
}

func (v Value) isPlain() bool {
	if v.copied.Exists() {
		return v.copied.IsPlain()
	}
	return !slices.ContainsFunc(v.children, func(child Value) bool { return !child.isPlain() })
}

// isCall reports whether an object is written as Python's keyword arguments.
func isCall(node jsontree.Node) bool { return node.Is(jsontree.Object) && hasParentheses(node) }

func isTuple(node jsontree.Node) bool { return node.Is(jsontree.Array) && hasParentheses(node) }

func hasParentheses(container jsontree.Node) bool {
	tree := container.Tree()
	return tree.IsCode() && tree.Source[container.Inside().Start-1] == '('
}
