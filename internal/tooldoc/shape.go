package tooldoc

import (
	"slices"
	"strings"

	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
)

// outline reads what an entry says of itself, before the file's shape is known.
// Its Shape stays empty if it could be anyone's.
func outline(entry jsontree.Node) Tool {
	t := Tool{Entry: entry, Node: entry}
	if !entry.Is(jsontree.Object) {
		t.Kind = Malformed
		return t
	}
	t.readMembers()
	if t.declarations.Exists() {
		return t
	}
	if t.wrapped.Exists() && !t.SchemaMember.Exists() {
		t.Node, t.Shape = t.wrapped, provider.OpenAIShape
		if t.wrapped.Key() == "toolSpec" {
			t.Shape = provider.BedrockShape
		}
		entryType := t.Type
		t.NameNode, t.Description = jsontree.Node{}, jsontree.Node{}
		t.readMembers()
		t.Type = entryType
		return t
	}
	if !t.SchemaMember.Exists() || t.Type.Exists() {
		if t.Shape, t.BuiltinType = builtinOf(&t); t.BuiltinType != "" {
			t.Kind = Builtin
			return t
		}
	}
	switch key := t.SchemaMember.Key(); {
	case key == "input_schema":
		t.Shape = provider.AnthropicShape
	case key == "inputSchema":
		t.Shape = provider.MCPShape
	case t.Type.Str() == "function":
		t.Shape = provider.ResponsesShape
	case key != "" && key != "parameters", IsDeclarationList(entry.Parent()):
		t.Shape = provider.GeminiShape
	}
	return t
}

// IsDeclarationList reports whether a node is Gemini's list of functions.
func IsDeclarationList(node jsontree.Node) bool {
	return CamelCase(node.Key()) == "functionDeclarations"
}

func (t *Tool) readMembers() {
	for member := range t.Node.Members() {
		switch member.Key() {
		case "name":
			t.NameNode = member
		case "description":
			t.Description = member
		case "type":
			t.Type = member
		case "input_schema":
			t.SchemaMember = member
		case "inputSchema", "parameters", "parametersJsonSchema", "parameters_json_schema":
			if t.SchemaMember.Key() != "input_schema" && (!t.SchemaMember.Exists() || !member.Is(jsontree.Null)) {
				t.SchemaMember = member
			}
		case "function", "toolSpec":
			t.wrapped = member.If(jsontree.Object)
		case "functionDeclarations", "function_declarations":
			t.declarations = member.If(jsontree.Array)
		default:
			t.HasExtras = true
		}
	}
}

// builtinOf recognises a provider's own tool, and returns its shape and its type.
func builtinOf(t *Tool) (provider.Shape, string) {
	kind := t.Type.Str()
	switch {
	case kind == "function", kind == "object":
		return "", ""
	case kind == "custom":
		// Anthropic's custom tools have a schema; OpenAI's take free text.
		if t.Entry.Has("custom") {
			return provider.OpenAIShape, kind
		}
		if t.Entry.Has("format") {
			return provider.ResponsesShape, kind
		}
		return "", ""
	case kind == "":
		for key := range t.Entry.Keys() {
			for _, owner := range []provider.Target{provider.Gemini, provider.Bedrock} {
				if !t.NameNode.Exists() && !t.Description.Exists() && owner.Builtin(CamelCase(key)) != nil {
					return provider.Shape(owner), CamelCase(key)
				}
			}
		}
		return "", ""
	case IsDated(kind), provider.Anthropic.Builtin(kind) != nil:
		return provider.AnthropicShape, kind
	case t.SchemaMember.Exists() && kind != "tool_search":
		return "", ""
	case provider.OpenAI.Builtin(kind) != nil:
		return provider.ResponsesShape, kind
	}
	return "", ""
}

// IsDated reports whether a type ends in a date, as Anthropic's built-in tools do: web_search_20250305.
func IsDated(kind string) bool {
	stem := strings.TrimRight(kind, "0123456789")
	return len(kind)-len(stem) == len("20250305") && strings.HasSuffix(stem, "_")
}

func (d *Document) detectShape() {
	modelOwner := ownerOfModel(d.Model)
	if d.Request.Has("anthropic_version") {
		modelOwner = provider.Anthropic
	}
	if d.Shape = d.Options.Shape; d.Shape == "" {
		d.Shape = d.likeliestShape(modelOwner)
	}
	owner := d.Shape.Owner()
	switch {
	case len(d.Options.Targets) > 0:
		for _, target := range provider.Targets {
			if slices.Contains(d.Options.Targets, target) {
				d.Targets = append(d.Targets, target)
			}
		}
	case d.Ambiguous:
	case owner == provider.Bedrock && modelOwner == provider.Anthropic:
		d.Targets = []provider.Target{provider.Anthropic, owner}
	case owner == provider.OpenAI && modelOwner != "":
		// Anthropic and Gemini both have endpoints that take OpenAI's shapes.
		d.Targets = []provider.Target{modelOwner}
	default:
		d.Targets = []provider.Target{owner}
	}
}

func (d *Document) likeliestShape(modelOwner provider.Target) provider.Shape {
	votes := make([]int, len(provider.Shapes))
	hasBare := false
	for i := range d.Tools {
		if t := &d.Tools[i]; t.Shape != "" {
			votes[slices.Index(provider.Shapes, t.Shape)]++
		} else if t.SchemaMember.Exists() {
			hasBare = true
		}
	}
	most := slices.Max(votes)
	winner := provider.Shapes[slices.Index(votes, most)]
	switch {
	case d.Request.Has("anthropic_version"):
		return provider.AnthropicShape
	case d.List.Parent().Key() == "toolConfig":
		return provider.BedrockShape
	case modelOwner == provider.Anthropic && (winner == provider.MCPShape || votes[0] > 0):
		return provider.AnthropicShape
	case most > 0:
		return winner
	case d.List.Key() == "functions":
		return provider.OpenAIShape
	case d.Request.Has("contents"), IsDeclarationList(d.List):
		return provider.GeminiShape
	case d.Request.Has("input") && d.Model != "":
		return provider.ResponsesShape
	case modelOwner != "":
		return provider.Shape(modelOwner)
	case d.Request.Key() == "result":
		return provider.MCPShape
	case len(d.Options.Targets) == 1:
		return provider.Shape(d.Options.Targets[0])
	case !hasBare:
		return provider.AnthropicShape
	case slices.ContainsFunc(d.Tools, func(t Tool) bool { return t.SchemaMember.Get("type").Str() == "OBJECT" }):
		return provider.GeminiShape
	}
	d.Ambiguous = len(d.Options.Targets) == 0
	return provider.OpenAIShape
}

func ownerOfModel(model string) provider.Target {
	model = strings.ToLower(model)
	switch {
	case strings.Contains(model, "claude"):
		return provider.Anthropic
	case strings.Contains(model, "gemini"):
		return provider.Gemini
	case strings.HasPrefix(model, "gpt-"), strings.HasPrefix(model, "ft:"):
		return provider.OpenAI
	}
	return ""
}
