package convert

import (
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
)

// choice returns the members that spell the tool choice, and whether calls may run in parallel.
func (c *converter) choice() (members []jsonedit.Value) {
	old := c.doc.Choice
	mode, named := old.Mode, jsontree.Node{}
	if old.Forces() && len(old.Names) == 1 {
		mode, named = shape.ChoiceNamed, old.Names[0]
		if t := c.doc.ToolNamed(named.Str()); t != nil && t.Kind != tooldoc.Function {
			mode = shape.ChoiceUnknown
		}
	}
	serial, isSerial := serialSetting(c.doc)
	if !isSerial {
		c.markHandled(serial) // every provider's default
	}
	saysSerialInChoice := isSerial && c.to.Choice.SerialKey != "" && mode != shape.ChoiceNone
	if saysSerialInChoice && !old.Node.Exists() {
		mode = shape.ChoiceAuto
	}
	if choice, ok := c.to.SpellChoice(mode, named.Str()); ok {
		c.markHandled(old.ModeNode, named)
		if saysSerialInChoice {
			c.markHandled(serial)
			choice = choice.With(jsonedit.Raw("true").Named(c.to.Choice.SerialKey))
		}
		members = append(members, c.to.ChoiceMember(choice))
	}
	if isSerial && c.to.Choice.ParallelKey != "" {
		c.markHandled(serial)
		members = append(members, jsonedit.Raw("false").Named(c.to.Choice.ParallelKey))
	}
	return members
}

// serialSetting returns the flag that says whether calls may run in parallel, and whether it asks for one at a time.
// Gateways mix the providers' keys, so that of any shape counts.
func serialSetting(doc *tooldoc.Document) (flag jsontree.Node, isSerial bool) {
	for _, s := range shape.All {
		if disables := doc.Choice.Node.Get(s.Choice.SerialKey); s.Choice.SerialKey != "" && disables.Exists() {
			return disables.If(jsontree.Bool), disables.IsTrue()
		}
		if allows := doc.Request.Get(s.Choice.ParallelKey); s.Choice.ParallelKey != "" && allows.Exists() {
			return allows.If(jsontree.Bool), allows.IsFalse()
		}
	}
	return jsontree.Node{}, false
}
