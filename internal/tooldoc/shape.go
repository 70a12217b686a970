package tooldoc

import (
	"slices"
	"strings"

	"tooldef/internal/provider"
	"tooldef/internal/shape"
)

func (d *Document) detectShape() {
	modelOwner := ownerOfModel(d.Model)
	if d.Request.Has("anthropic_version") {
		modelOwner = provider.Anthropic
	}
	d.Shape = d.Options.Shape
	if d.Shape == nil {
		d.Shape = d.likeliestShape(modelOwner)
	}
	owner := d.Shape.Owner
	switch {
	case len(d.Options.Targets) > 0:
		d.Targets = provider.InOrder(d.Options.Targets)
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

func (d *Document) likeliestShape(modelOwner provider.Target) *shape.Shape {
	votes := make([]int, len(shape.All))
	hasBare, hasAssistantTool := false, false
	for i := range d.Tools {
		if t := &d.Tools[i]; isAssistantTool(t) && !d.Request.Has("input") {
			hasAssistantTool = true
		} else if t.Shape != nil {
			votes[slices.Index(shape.All, t.Shape)]++
		} else if t.SchemaMember.Exists() {
			hasBare = true
		}
	}
	most := slices.Max(votes)
	winner := shape.All[slices.Index(votes, most)]
	if proven := d.shapeOfRequest(modelOwner, winner); proven != nil && (most > 0 || proven != shape.OpenAI) {
		return proven
	}
	switch {
	case modelOwner == provider.Anthropic && votes[0] > 0:
		return shape.Anthropic
	case most > 0:
		return winner
	case hasAssistantTool && d.Request.Has("instructions"):
		return shape.OpenAI
	case hasAssistantTool:
		return shape.Responses
	case d.List.Key() == "functions":
		return shape.OpenAI
	case IsDeclarationList(d.List):
		return shape.Gemini
	case d.Request.Has("input") && d.Model != "":
		return shape.Responses
	case modelOwner != "":
		return shape.Of(modelOwner)
	case d.Request.Key() == "result":
		return shape.MCP
	case len(d.Options.Targets) == 1:
		return shape.Of(d.Options.Targets[0])
	case !hasBare:
		return shape.Anthropic
	case slices.ContainsFunc(d.Tools, func(t Tool) bool { return t.SchemaMember.Get("type").Str() == "OBJECT" }):
		return shape.Gemini
	}
	d.Ambiguous = len(d.Options.Targets) == 0
	return shape.OpenAI
}

// shapeOfRequest returns the shape that the request's other keys prove, whatever its tools look like, or nil.
func (d *Document) shapeOfRequest(modelOwner provider.Target, ofTools *shape.Shape) *shape.Shape {
	request := d.Request
	hasMessages, hasInput := request.Has("messages"), request.Has("input")
	choiceType := request.Get("tool_choice").Get("type").Str()
	looksAnthropic := request.Has("system") || request.Has("stop_sequences") || slices.Contains([]string{"auto", "any", "tool"}, choiceType)
	switch {
	case request.Has("anthropic_version"):
		return shape.Anthropic
	case d.List.Parent().Key() == "toolConfig":
		return shape.Bedrock
	case request.Has("contents"):
		return shape.Gemini
	case modelOwner == provider.Anthropic && ofTools != shape.Bedrock && !hasInput &&
		(looksAnthropic || ofTools == shape.MCP || ofTools == shape.Responses):
		return shape.Anthropic
	case modelOwner != provider.OpenAI, hasMessages == hasInput:
		return nil
	case hasInput:
		return shape.Responses
	case ofTools == shape.Anthropic && (looksAnthropic || request.Has("max_tokens")):
		return nil // a gateway that translates
	}
	return shape.OpenAI
}

// isAssistantTool knows the built-in tools that OpenAI's Assistants put beside Chat-style functions.
func isAssistantTool(t *Tool) bool {
	return t.BuiltinType == "code_interpreter" && !t.Entry.Has("container") ||
		t.BuiltinType == "file_search" && !t.Entry.Has("vector_store_ids")
}

func isOtherVendors(model string) bool {
	model = strings.ToLower(model)
	families := []string{"mistral", "mixtral", "codestral", "grok", "glm", "llama", "qwen", "deepseek", "kimi", "command-",
		"gemma", "minimax", "sonar", "gpt-oss"}
	return slices.ContainsFunc(families, func(family string) bool { return strings.Contains(model, family) })
}

func ownerOfModel(model string) provider.Target {
	model = strings.ToLower(model)
	switch {
	case strings.Contains(model, "claude"):
		return provider.Anthropic
	case strings.Contains(model, "gemini"):
		return provider.Gemini
	case strings.HasPrefix(model, "gpt-"), strings.HasPrefix(model, "ft:"), len(model) > 1 && model[0] == 'o' && model[1]-'0' <= 9:
		return provider.OpenAI
	}
	return ""
}
