package assist

import (
	"cmp"
	"strconv"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
)

// Hover explains the key or value at an offset. It returns "" if there is nothing to say.
func (m Markup) Hover(doc *tooldoc.Document, offset int) (explanation string, span text.Span) {
	if found, ok := symbolAt(doc, offset); ok && found.schema != nil {
		return m.describeSchema(found.schema), found.mention
	} else if ok {
		return m.describeTool(found.tool), found.mention
	}
	node, isKey := tokenAt(doc, offset)
	if tool := doc.ToolAt(node); !isKey && tool != nil && tool.Kind == tooldoc.Builtin && node == tool.Type {
		return m.describeTool(tool), node.Span()
	}
	if !isKey {
		return "", text.Span{}
	}
	if owner := schemaOwner(doc, node.Parent()); owner != nil {
		if s := owner.SchemaOf(node.Parent()); s != nil {
			return m.describeKeyword(s, keywordOf(s, node)), node.KeySpan()
		}
		return "", text.Span{}
	}
	if field := fieldOf(doc, node); field.Tree() != doc.Tree {
		return field.Get("description").Str(), node.KeySpan()
	}
	return "", text.Span{}
}

// Rule explains a rule.
func (m Markup) Rule(rule *diagnostics.Rule) string {
	return m.codeSpan(rule.Name) + ": " + m.prose(rule.Summary) + "\n\n" + m.prose(rule.Why)
}

// A signature longer than this gets a line for each parameter.
const signatureWidth = 72

func (m Markup) describeTool(t *tooldoc.Tool) string {
	place := m.codeSpan(t.Place())
	if t.Kind == tooldoc.Builtin {
		return m.codeBlock(cmp.Or(t.Name, t.BuiltinType)) + "\n\n" + place + " · " + builtinDetail(t.Shape)
	}
	var parameters []string
	if root := t.Root(); root != nil {
		parameters = root.Parameters()
	}
	lines := []string{t.Name + "(" + strings.Join(parameters, ", ") + ")"}
	if len(lines[0]) > signatureWidth && len(parameters) > 1 {
		lines = []string{t.Name + "("}
		for _, parameter := range parameters {
			lines = append(lines, "  "+parameter+",")
		}
		lines = append(lines, ")")
	}
	if t.Output != nil && t.Output.Root() != nil {
		lines[len(lines)-1] += ": " + t.Output.Root().Signature()
	}
	return m.codeBlock(lines...) + "\n\n" + place + " · about " + strconv.Itoa(tooldoc.EstimateTokens(t.Node)) + " tokens (an estimate)"
}

func (m Markup) describeSchema(s *tooldoc.Schema) string {
	switch name := s.Node.Key(); {
	case s.IsDefinition():
		return m.codeBlock("type " + name + " = " + s.Signature())
	case !s.IsProperty():
		return m.codeBlock(s.Signature())
	case s.RequiredBy().Exists():
		return m.codeBlock(name + ": " + s.Signature())
	default:
		return m.codeBlock(name + "?: " + s.Signature())
	}
}
