package diagnostics

import (
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
)

// Portable names the group of rules for the keywords that some gateway, client or provider mishandles.
// A group is a house style, which asks more than any target does. Its name works wherever a rule's name does.
const Portable = "portable"

// scope says when the portable group's rules run on a tool.
type scope uint8

const (
	never           scope = iota
	ifTurnedOn            // by the config's own switch
	ifAskedFor            // also by --select or extendSafeFixes
	unlessTurnedOff       // by that switch
)

func portableScope(t *tooldoc.Tool) scope {
	switch {
	case t.Strict: // strict mode demands some of the forbidden keywords
		return never
	case t.Document.IsFound:
		return ifTurnedOn
	case t.Shape == shape.Default:
		return unlessTurnedOff
	}
	return ifAskedFor
}

// GroupNames returns the name of each group.
func GroupNames() []string { return []string{Portable} }
