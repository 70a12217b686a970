package shape

import (
	"fmt"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
)

// ChoiceMode is what a request's tool choice asks for.
type ChoiceMode uint8

// The modes, which every shape spells in its own way.
const (
	ChoiceUnknown ChoiceMode = iota
	ChoiceAuto
	ChoiceAny
	ChoiceNone
	ChoiceNamed
)

// ChoiceForm is how a shape writes the tool choice.
type ChoiceForm struct {
	// Key holds the choice. It stands beside the list of tools or, if there is a Holder, in that member.
	Key, Holder string
	// Auto, Any, None and Named are the JSON of each mode. In Named, %s stands for the tool's name.
	Auto, Any, None, Named string
	// To ask for one call at a time, SerialKey is true in the choice, or ParallelKey is false in the request.
	SerialKey, ParallelKey string
	// TakesBuiltins says that a choice can also be the type of a built-in tool, as in {"type": "file_search"}.
	TakesBuiltins bool
}

// SpellChoice writes a tool choice. name is the tool of a named choice. It reports false where the shape cannot say it.
func (s *Shape) SpellChoice(mode ChoiceMode, name string) (jsonedit.Value, bool) {
	spellings := [...]string{ChoiceAuto: s.Choice.Auto, ChoiceAny: s.Choice.Any, ChoiceNone: s.Choice.None, ChoiceNamed: s.Choice.Named}
	spelling := spellings[mode]
	if spelling == "" {
		return jsonedit.Value{}, false
	}
	if mode == ChoiceNamed {
		spelling = fmt.Sprintf(spelling, jsontree.Quote(name))
	}
	return jsonedit.Reflowed(jsontree.Parse(spelling).Root()), true
}

// ChoiceMember is the member beside the list of tools that holds a choice.
func (s *Shape) ChoiceMember(choice jsonedit.Value) jsonedit.Value {
	member := choice.Named(s.Choice.Key)
	if s.Choice.Holder != "" {
		return jsonedit.Object(member).Named(s.Choice.Holder)
	}
	return member
}

// ChoiceField returns the JSON Schema of the tool choice, if the shape has one.
func (s *Shape) ChoiceField() jsontree.Node {
	facts := s.Facts(provider.ChoiceForm)
	if len(facts) == 0 {
		return jsontree.Node{}
	}
	return s.Owner.Field(facts[0].Name)
}
