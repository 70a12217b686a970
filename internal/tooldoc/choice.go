package tooldoc

import (
	"strings"

	"tooldef/internal/jsontree"
)

// ChoiceMode is what a request's tool choice asks for.
type ChoiceMode uint8

// The modes, which every provider spells in its own way.
const (
	ChoiceUnknown ChoiceMode = iota
	ChoiceAuto
	ChoiceAny
	ChoiceNone
	ChoiceNamed
)

// Choice is a request's tool choice, read in any provider's spelling, whether or not it suits the file's shape.
type Choice struct {
	// Node is tool_choice, function_call, toolChoice or functionCallingConfig.
	Node jsontree.Node
	Mode ChoiceMode
	// ModeNode is the value that gives the mode.
	ModeNode jsontree.Node
	// Names holds the strings that name tools.
	Names []jsontree.Node
}

// Forces reports whether the model must call a tool.
func (c Choice) Forces() bool { return c.Mode == ChoiceAny || c.Mode == ChoiceNamed }

func readChoice(request jsontree.Node) Choice {
	config := Field(request, "toolConfig")
	c := Choice{Node: request.Get("tool_choice").Or(request.Get("function_call")).
		Or(config.Get("toolChoice").Or(request.Get("toolChoice"))).Or(Field(config, "functionCallingConfig"))}
	node := c.Node
	c.ModeNode = node.If(jsontree.String).Or(node.Get("mode")).Or(node.Get("type")).Or(node.Get("auto")).Or(node.Get("any"))
	mode := c.ModeNode.Str()
	if c.ModeNode.Is(jsontree.Object) {
		mode = c.ModeNode.Key()
	}
	c.addName(node)
	for entry := range node.Get("tools").Or(node.Get("allowed_tools").Get("tools")).Elements() {
		c.addName(entry)
	}
	for name := range Field(node, "allowedFunctionNames").Elements() {
		if name.Is(jsontree.String) {
			c.Names = append(c.Names, name)
		}
	}
	switch strings.ToLower(mode) {
	case "auto":
		c.Mode = ChoiceAuto
	case "any", "required":
		c.Mode = ChoiceAny
	case "none":
		c.Mode = ChoiceNone
	case "tool", "function", "custom", "":
		if len(c.Names) == 1 {
			c.Mode = ChoiceNamed
		}
	}
	return c
}

func (c *Choice) addName(selector jsontree.Node) {
	holder := selector.Get("function").Or(selector.Get("tool")).Or(selector.Get("custom")).Or(selector)
	if name := holder.Get("name"); name.Is(jsontree.String) && selector.Get("type").Str() != "mcp" {
		c.Names = append(c.Names, name)
	}
}
