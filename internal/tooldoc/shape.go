package tooldoc

import (
	"slices"
	"strings"

	"tooldef/internal/provider"
)

func (d *Document) detectShape() {
	modelOwner := ownerOfModel(d.Model)
	if d.Request.Has("anthropic_version") {
		modelOwner = provider.Anthropic
	}
	d.Shape = d.Options.Shape
	if d.Shape == "" {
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
	hasBare, hasAssistantTool := false, false
	for i := range d.Tools {
		if t := &d.Tools[i]; isAssistantTool(t) && !d.Request.Has("input") {
			hasAssistantTool = true
		} else if t.Shape != "" {
			votes[slices.Index(provider.Shapes, t.Shape)]++
		} else if t.SchemaMember.Exists() {
			hasBare = true
		}
	}
	most := slices.Max(votes)
	winner := provider.Shapes[slices.Index(votes, most)]
	if shape := d.shapeOfRequest(modelOwner, winner); shape != "" && (most > 0 || shape != provider.OpenAIShape) {
		return shape
	}
	switch {
	case modelOwner == provider.Anthropic && votes[0] > 0:
		return provider.AnthropicShape
	case most > 0:
		return winner
	case hasAssistantTool && d.Request.Has("instructions"):
		return provider.OpenAIShape
	case hasAssistantTool:
		return provider.ResponsesShape
	case d.List.Key() == "functions":
		return provider.OpenAIShape
	case IsDeclarationList(d.List):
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

// shapeOfRequest returns the shape that the request's other keys prove, whatever its tools look like, or "".
func (d *Document) shapeOfRequest(modelOwner provider.Target, ofTools provider.Shape) provider.Shape {
	request := d.Request
	hasMessages, hasInput := request.Has("messages"), request.Has("input")
	choiceType := request.Get("tool_choice").Get("type").Str()
	looksAnthropic := request.Has("system") || request.Has("stop_sequences") || slices.Contains([]string{"auto", "any", "tool"}, choiceType)
	switch {
	case request.Has("anthropic_version"):
		return provider.AnthropicShape
	case d.List.Parent().Key() == "toolConfig":
		return provider.BedrockShape
	case request.Has("contents"):
		return provider.GeminiShape
	case modelOwner == provider.Anthropic && ofTools != provider.BedrockShape && !hasInput &&
		(looksAnthropic || ofTools == provider.MCPShape || ofTools == provider.ResponsesShape):
		return provider.AnthropicShape
	case modelOwner != provider.OpenAI, hasMessages == hasInput:
		return ""
	case hasInput:
		return provider.ResponsesShape
	case ofTools == provider.AnthropicShape && (looksAnthropic || request.Has("max_tokens")):
		return "" // a gateway that translates
	}
	return provider.OpenAIShape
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
