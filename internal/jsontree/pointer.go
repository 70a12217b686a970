package jsontree

import (
	"slices"
	"strconv"
	"strings"
)

// Index returns the node's place among its siblings.
func (n Node) Index() int { return int(n.record().index) }

// Pointer returns the node's RFC 6901 pointer from the root.
func (n Node) Pointer() string { return n.PointerFrom(Node{n.tree, 0}) }

// PointerFrom returns the node's RFC 6901 pointer from one of its ancestors.
func (n Node) PointerFrom(ancestor Node) string {
	tokens := make([]string, 0, 16)
	for ; n != ancestor && n.Parent().Exists(); n = n.Parent() {
		if n.IsMember() {
			tokens = append(tokens, EscapeToken(n.Key()))
		} else {
			tokens = append(tokens, strconv.Itoa(n.Index()))
		}
	}
	tokens = append(tokens, "")
	slices.Reverse(tokens)
	return strings.Join(tokens, "/")
}

// EscapeToken spells a key as one step of a pointer.
func EscapeToken(key string) string {
	return strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
}

// UnescapeToken reads one step of a pointer as a key.
func UnescapeToken(token string) string {
	return strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
}

// Resolve follows an RFC 6901 pointer from the node.
func (n Node) Resolve(pointer string) Node {
	if pointer == "" {
		return n
	}
	if pointer[0] != '/' {
		return Node{}
	}
	for token := range strings.SplitSeq(pointer[1:], "/") {
		n = n.Step(UnescapeToken(token))
	}
	return n
}

// Step returns the member with the key or, in an array, the element whose index the key spells.
func (n Node) Step(key string) Node {
	for element := range n.Elements() {
		if strconv.Itoa(element.Index()) == key {
			return element
		}
	}
	return n.Get(key)
}
