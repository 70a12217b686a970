package rewrite

import (
	"tooldef/internal/jsonedit"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

// SpellChoice writes a tool choice in a shape's own form. name is the tool of a named choice.
// It reports false where the shape cannot say it.
func SpellChoice(shape provider.Shape, mode tooldoc.ChoiceMode, name string) (jsonedit.Value, bool) {
	if mode == tooldoc.ChoiceUnknown {
		return jsonedit.Value{}, false
	}
	word := func(auto, anyTool, none, named string) string {
		return [...]string{tooldoc.ChoiceAuto: auto, tooldoc.ChoiceAny: anyTool, tooldoc.ChoiceNone: none, tooldoc.ChoiceNamed: named}[mode]
	}
	var naming []jsonedit.Value
	if mode == tooldoc.ChoiceNamed {
		naming = append(naming, jsonedit.String(name).Named("name"))
	}
	tagged := func(key, tag string, rest ...jsonedit.Value) jsonedit.Value {
		return jsonedit.Object(append([]jsonedit.Value{jsonedit.String(tag).Named(key)}, rest...)...)
	}
	switch shape {
	case provider.AnthropicShape:
		return tagged("type", word("auto", "any", "none", "tool"), naming...), true
	case provider.OpenAIShape, provider.ResponsesShape:
		if naming == nil {
			return jsonedit.String(word("auto", "required", "none", "")), true
		}
		if shape == provider.OpenAIShape {
			return tagged("type", "function", jsonedit.Object(naming...).Named("function")), true
		}
		return tagged("type", "function", naming...), true
	case provider.GeminiShape:
		if naming != nil {
			naming[0] = jsonedit.Strings(name).Named("allowedFunctionNames")
		}
		return tagged("mode", word("AUTO", "ANY", "NONE", "ANY"), naming...), true
	case provider.BedrockShape:
		return jsonedit.Object(jsonedit.Object(naming...).Named(word("auto", "any", "", "tool"))), mode != tooldoc.ChoiceNone
	default:
		return jsonedit.Value{}, false
	}
}
