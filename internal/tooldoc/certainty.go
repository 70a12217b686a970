package tooldoc

import (
	"path/filepath"
	"slices"
	"strings"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
)

// Certainty is how sure we may be that the tools reach their targets as they are written.
type Certainty uint8

// The degrees of certainty, lowest first.
const (
	// AppFormat is a catalogue, a manifest or an app's own format: no tool has a provider's schema. Nothing is judged.
	AppFormat Certainty = iota
	// BareParameters is a list of {name, description, parameters}. What all who take that form refuse is a doubt.
	BareParameters
	// SisterAPI is a request for another API of a provider. Refusals of names and schemas are doubts, and the rest is not judged.
	SisterAPI
	// Lookalike is in a provider's shape, but for an unknown model or a gateway. Refusals are doubts, and extra keys pass.
	Lookalike
	// ProviderTools stand under a provider's own schema key or wrapper. An extra key is a doubt, since apps strip their own.
	ProviderTools
	// ProviderRequest is a provider's own request, or has its shape pinned.
	ProviderRequest
)

func (d *Document) certainty(e evidence) Certainty {
	isPinned := d.Options.Shape != nil
	switch {
	case !isPinned && d.isAppFormat(e):
		return AppFormat
	case d.sisterAPI != nil && !d.sisterAPI.HasFacts, d.isForCompatibleEndpoint(e), d.mayBeForNovaSonic():
		return SisterAPI
	case isPinned:
		return ProviderRequest
	case d.isBare(e):
		return BareParameters
	case d.namesStrangeModel(e), d.mayBeForAnyModel(), d.showsGateway(e), d.onlyResemblesShape():
		return Lookalike
	case d.isProviderRequest():
		return ProviderRequest
	}
	return ProviderTools
}

// IsAmbiguous reports whether the shape is only a guess. There are then no Targets.
func (d *Document) IsAmbiguous() bool { return d.Certainty <= BareParameters }

// IsNamedForTools reports whether the file's name says "tools for Claude, unless they show otherwise".
// So does standard input, or any other name without an extension.
func (d *Document) IsNamedForTools() bool {
	return filepath.Ext(d.Options.Filename) == "" || strings.HasSuffix(d.Options.Filename, ".tools.json")
}

// hasRequestKeys reports whether the object around the tools is the body of a request or a reply. A model alone does not
// show that, since an agent's config has one too.
func (d *Document) hasRequestKeys() bool {
	request := d.Request
	if d.Model != "" && slices.ContainsFunc([]string{"input", "max_tokens", "tool_choice"}, request.Has) {
		return true
	}
	return slices.ContainsFunc([]string{"messages", "contents", "anthropic_version"}, request.Has) ||
		d.List.Parent().Key() == shape.Bedrock.ListHolder || request.Key() == "result"
}

// isSentAsWritten reports whether the model says where the tools go with no app in between to reshape them.
func (d *Document) isSentAsWritten() bool {
	isRequestTemplate := d.Model != "" && d.IsNamedForTools()
	return d.hasRequestKeys() || isRequestTemplate
}

// isProviderRequest leaves out messages and tools with no model, which is also how data sets and chat templates are kept.
func (d *Document) isProviderRequest() bool {
	bodyNamesModel := d.Shape.Owner == provider.OpenAI || d.Shape.Owner == provider.Anthropic
	lacksModel := bodyNamesModel && d.Model == "" && !d.Request.Has("anthropic_version")
	return d.hasRequestKeys() && !lacksModel
}

func (d *Document) isAppFormat(e evidence) bool {
	isFunction := func(t *Tool) bool { return t.Kind == Function }
	showsProvider := e.commonest != nil || e.hasAssistantTool
	switch {
	case d.hasRequestKeys(), !d.hasTool(isFunction):
		return false
	case d.IsNamedForTools():
		return !showsProvider && !e.hasBare && d.hasTool(hasAppKey)
	case showsProvider:
		return !d.hasTool(func(t *Tool) bool { return !pointsElsewhere(t.SchemaMember) })
	}
	return !d.hasTool(func(t *Tool) bool { return isObjectSchema(t.SchemaMember) })
}

// pointsElsewhere reports whether a schema's place holds only a name, a path or a $ref, for an app to look up.
func pointsElsewhere(node jsontree.Node) bool {
	if node.Is(jsontree.String) {
		return !strings.HasPrefix(node.Str(), "{")
	}
	return node.Len() == 1 && node.Has("$ref")
}

// hasAppKey reports whether a function has a key that is neither the default shape's nor a slip in writing that shape.
func hasAppKey(t *Tool) bool {
	for key := range t.Node.Keys() {
		isSlip := func(known string) bool { return key == known || IsSlipFor(key, known) }
		belongsInSchema := keyword.Lookup(key).AppliesTo() == keyword.Object
		if t.Kind == Function && !belongsInSchema && !slices.ContainsFunc(shape.Default.ToolKeys(), isSlip) {
			return true
		}
	}
	return false
}

// isObjectSchema tells a JSON Schema from an app's own list or map of parameters.
func isObjectSchema(node jsontree.Node) bool {
	return node.Get("type").Is(jsontree.String) || node.Get("properties").Is(jsontree.Object)
}

// isBare reports whether nothing but "parameters" says whose the tools are.
func (d *Document) isBare(e evidence) bool {
	switch {
	case !e.hasBare, e.commonest != nil, e.hasAssistantTool, len(d.Targets) > 0:
		return false
	case d.isSentAsWritten():
		return d.Model == "" && d.Shape == shape.OpenAI && d.List.Key() != shape.OpenAI.LegacyList
	}
	return d.List.Key() != shape.OpenAI.LegacyList && !d.hasUpperCaseTypes()
}

// namesStrangeModel reports whether the model is not one that the shape's owner serves itself.
// Only a gateway is told who the provider is.
func (d *Document) namesStrangeModel(e evidence) bool {
	takesAnyModel := d.Shape == shape.Bedrock || d.Shape == shape.MCP
	isOwn := e.isDirect && e.modelOwner == d.Shape.Owner && !d.Request.Has("provider")
	return d.Model != "" && !takesAnyModel && !isOwn
}

// mayBeForAnyModel reports whether neither the model nor the client can be seen, in the shapes that most vendors imitate.
func (d *Document) mayBeForAnyModel() bool {
	return d.Shape.Owner == provider.OpenAI && d.Request.Get("model").Is(jsontree.Unknown) && !d.hasOpenAIClient()
}

// showsGateway reports whether something other than the model shows a gateway: its routing keys, a tool of its own,
// or code that gives the provider's client another address.
func (d *Document) showsGateway(e evidence) bool {
	if d.Shape.Owner != provider.OpenAI && d.Shape.Owner != provider.Anthropic {
		return false
	}
	isGatewayTool := func(tool jsontree.Node) bool { return strings.Contains(tool.Get("type").Str(), ":") }
	isRouted := d.hasRequestKeys() && (d.Request.Has("provider") || d.Request.Has("models"))
	return isRouted || slices.ContainsFunc(e.builtins, isGatewayTool) || (d.hasRedirectedClient && d.Model == "")
}

// mayBeForNovaSonic reports whether tools outside a Converse request all have their schema in a string, as Sonic wants it.
func (d *Document) mayBeForNovaSonic() bool {
	if d.Shape != shape.Bedrock || d.hasRequestKeys() || d.Model != "" || d.Options.Shape != nil {
		return false
	}
	return len(d.Tools) > 0 && !d.hasTool(func(t *Tool) bool { return !t.SchemaMember.Get("json").Is(jsontree.String) })
}

// onlyResemblesShape reports whether the shape rests on words that any app might use: a list named functions,
// or a type such as mcp or web_search.
func (d *Document) onlyResemblesShape() bool {
	if d.Shape.Owner != provider.OpenAI || d.hasRequestKeys() || d.IsNamedForTools() || len(d.Targets) > 0 {
		return false
	}
	return !d.hasTool(func(t *Tool) bool { return t.Kind == Function && t.Shape != nil })
}
