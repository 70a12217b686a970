package convert

import (
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// builtin returns the new provider's tool for the same job, without the old one's settings.
func (c *converter) builtin(t *tooldoc.Tool) []jsonedit.Value {
	if t.BuiltinType == "namespace" && t.Entry.Get("tools").HasChildren() {
		c.markHandled(t.Type, t.NameNode)
		c.addLoss(t.Entry, Changed, "the tools of the namespace move into the list")
		return nil
	}
	job := t.Shape.JobOf(t.BuiltinType)
	for _, counterpart := range c.to.Builtins {
		if counterpart.Job != job || c.builtins[job] {
			continue
		}
		entry := jsontree.Parse(counterpart.Entry).Root()
		if namesake := c.doc.ToolNamed(entry.Get("name").Str()); namesake != nil && namesake != t {
			return nil
		}
		c.builtins[job] = true
		c.markPartlyHandled(tooldoc.Field(t.Entry, t.BuiltinType))
		c.markHandled(t.Type, t.NameNode)
		c.addLoss(t.Entry, Changed, wording.Quote(t.BuiltinType)+" becomes "+c.to.Owner.Title()+"'s own "+job+", which behaves differently")
		return []jsonedit.Value{jsonedit.Copy(entry)}
	}
	return nil
}
