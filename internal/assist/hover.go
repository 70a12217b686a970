package assist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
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
	return m.codeBlock(lines...) + "\n\n" + place + " · about " + strconv.Itoa(EstimateTokens(t)) + " tokens (an estimate)"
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

func (m Markup) describeKeyword(s *tooldoc.Schema, k keyword.Keyword) string {
	if k == keyword.Unknown {
		return ""
	}
	rows := [][]string{{"Taken by", "Plain", "Strict"}}
	addRow := func(title string, target provider.Target, isOpenAPI bool) {
		mode := provider.Mode{Shape: string(target), OpenAPI: isOpenAPI}
		if slices.Contains(s.Tool.Document.Targets, target) {
			mode.Model = s.Tool.Document.Model
			if target != provider.Gemini || isOpenAPI == s.Tool.Profile.Mode.OpenAPI {
				title += " (target)"
			}
		}
		row := []string{title, support(s, k, target, mode), "–"}
		mode.Strict = true
		if shape.Of(target).HasStrict {
			row[2] = support(s, k, target, mode)
		}
		rows = append(rows, row)
	}
	for _, target := range provider.InOrder(provider.Targets()) {
		if target == provider.Gemini {
			addRow("Gemini parameters", target, true)
			addRow("Gemini JSON Schema", target, false)
		} else {
			addRow(target.Title(), target, false)
		}
	}
	return m.codeSpan(k.String()) + ": " + k.Meaning() + "\n\n" + m.table(rows)
}

// support says in a word what a target does with a keyword in the place of a schema.
func support(s *tooldoc.Schema, k keyword.Keyword, target provider.Target, mode provider.Mode) string {
	profile := provider.NewProfile([]provider.Target{target}, mode)
	if s.IsRoot() && profile.Listing(provider.RootKeyword, k.String()).Exists() {
		return "not at the root"
	}
	switch verdict := profile.OnKeyword(k.String()).Of(target); {
	case verdict == provider.Accepted && k == keyword.AdditionalProperties && profile.Knows(provider.OpenObject):
		return "must be false"
	case verdict == provider.Accepted && (k == keyword.Format && profile.Knows(provider.Formats) ||
		k == keyword.MinItems && profile.Knows(provider.MinItems) ||
		k == keyword.Pattern && mode.Strict && profile.Knows(provider.PatternFeature)):
		return "some values"
	default:
		return [...]string{provider.Unknown: "not known", provider.Accepted: "yes", provider.Doubtful: "disputed",
			provider.Refused: "no"}[verdict]
	}
}

// Hint is a label that the editor shows at an offset.
type Hint struct {
	Offset int
	Label  string
}

// Hints gives the place and the size of each tool whose name lies in a span.
func Hints(doc *tooldoc.Document, within text.Span) (hints []Hint) {
	for i := range doc.Tools {
		t := &doc.Tools[i]
		name := symbol{tool: t}.declaration()
		if t.Kind == tooldoc.Malformed || name.End < within.Start || name.End > within.End {
			continue
		}
		label := wording.Printable(t.Place())
		if t.Kind == tooldoc.Function {
			label += " · ~" + strconv.Itoa(EstimateTokens(t)) + " tokens"
		}
		hints = append(hints, Hint{name.End, label})
	}
	return hints
}
