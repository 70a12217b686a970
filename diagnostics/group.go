package diagnostics

import (
	"slices"

	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
)

// Portable names the group of rules for the keywords that some gateway, client or provider mishandles.
const Portable = "portable"

// group is a house style: rules that ask more than any target does. Its name works wherever a rule's name does.
type group struct {
	name    string
	scopeOf func(*tooldoc.Tool) scope
}

// scope says when a group's rules run on a tool.
type scope uint8

const (
	never      scope = iota
	ifTurnedOn       // only the config's own switch does it
	onRequest
	byDefault
)

var groups = [...]group{
	{name: Portable, scopeOf: portableScope},
}

func portableScope(t *tooldoc.Tool) scope {
	switch {
	case t.Strict: // strict mode demands some of the forbidden keywords
		return never
	case t.Document.IsFound:
		return ifTurnedOn
	case t.Shape == shape.Default:
		return byDefault
	}
	return onRequest
}

// GroupNames returns the name of each group.
func GroupNames() (names []string) {
	for _, g := range groups {
		names = append(names, g.name)
	}
	return names
}

// groupScopes holds the scope of each group for one tool.
type groupScopes [len(groups)]scope

func scopesOf(t *tooldoc.Tool) (scopes groupScopes) {
	for i, g := range groups {
		scopes[i] = g.scopeOf(t)
	}
	return scopes
}

func (s groupScopes) of(name string) scope {
	return s[slices.IndexFunc(groups[:], func(g group) bool { return g.name == name })]
}
