package tooldoc

import (
	"cmp"
	"strings"

	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
)

// Choice is a request's tool choice, read in any provider's spelling, whether or not it suits the file's shape.
type Choice struct {
	// Node is tool_choice, function_call, toolChoice or functionCallingConfig.
	Node jsontree.Node
	Mode shape.ChoiceMode
	// ModeNode is the value that gives the mode.
	ModeNode jsontree.Node
	// Names holds the strings that name tools.
	Names []jsontree.Node
}

// Forces reports whether the model must call a tool.
func (c Choice) Forces() bool { return c.Mode == shape.ChoiceAny || c.Mode == shape.ChoiceNamed }

func readChoice(request jsontree.Node) Choice {
	node := findChoice(request)
	// The mode is the whole choice, a member's value or, for Bedrock, a member's key.
	c := Choice{Node: node}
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
		c.Mode = shape.ChoiceAuto
	case "any", "required":
		c.Mode = shape.ChoiceAny
	case "none":
		c.Mode = shape.ChoiceNone
	case "tool", "function", "custom", "":
		if len(c.Names) == 1 {
			c.Mode = shape.ChoiceNamed
		}
	}
	return c
}

// findChoice looks in each shape's place, and under the key of OpenAI's legacy functions.
func findChoice(request jsontree.Node) jsontree.Node {
	found := request.Get(shape.Default.Choice.Key).Or(request.Get("function_call"))
	for _, s := range shape.All {
		if holder := cmp.Or(s.Choice.Holder, s.ListHolder); holder != "" {
			found = found.Or(Field(Field(request, holder), s.Choice.Key))
		}
		if s.Choice.Holder == "" && s.Choice.Key != "" {
			found = found.Or(request.Get(s.Choice.Key))
		}
	}
	return found
}

func (c *Choice) addName(selector jsontree.Node) {
	holder := selector.Get("function").Or(selector.Get("tool")).Or(selector.Get("custom")).Or(selector)
	if name := holder.Get("name"); name.Is(jsontree.String) && selector.Get("type").Str() != "mcp" {
		c.Names = append(c.Names, name)
	}
}
