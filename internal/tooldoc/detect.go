package tooldoc

import (
	"slices"
	"strings"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
)

// Detection names shapes and providers, because what tells them apart is particular to each pair.

// evidence is what a document shows of where it goes.
type evidence struct {
	// modelOwner made the request's model. isDirect says that no gateway stands in between.
	modelOwner provider.Target
	isDirect   bool
	// votes counts the entries that can be of only one shape, and commonest is the shape with the most, or nil.
	votes     map[*shape.Shape]int
	commonest *shape.Shape
	// hasBare says that a tool has "parameters" and no wrapper or type.
	hasBare          bool
	hasAssistantTool bool
	builtins         []jsontree.Node
}

// detect sets the shape, the targets and how sure they are.
func (d *Document) detect() {
	e := d.gatherEvidence()
	d.Targets = provider.Expand(d.Options.Targets)
	d.hasStrictTarget = slices.ContainsFunc(d.Targets, provider.Target.IsStrict)
	d.Shape = d.Options.Shape
	if d.Shape == nil {
		d.Shape = d.likeliestShape(e)
	}
	d.sisterAPI = d.Shape.Owner.SisterAPIOf(provider.Request{Body: d.Request, Model: d.Model, Builtins: e.builtins})
	d.Certainty = d.certainty(e)
	switch {
	case d.IsAmbiguous():
		d.Targets = nil
	case len(d.Targets) == 0:
		d.Targets = d.defaultTargets(e)
	}
}

func (d *Document) gatherEvidence() evidence {
	e := evidence{votes: map[*shape.Shape]int{}}
	e.modelOwner, e.isDirect = provider.OfModel(d.Model)
	if d.Request.Has("anthropic_version") {
		e.modelOwner, e.isDirect = provider.Anthropic, true
	}
	hasMessages, hasInput := d.Request.Has("messages"), d.Request.Has("input")
	for i := range d.Tools {
		t := &d.Tools[i]
		if t.Kind == Builtin {
			e.builtins = append(e.builtins, t.Entry)
		}
		switch {
		case isAssistantTool(t) && !hasInput:
			e.hasAssistantTool = true
		case t.Kind == Builtin && t.Shape == shape.Responses && hasMessages:
			// Other vendors give their own Chat tools the same types.
		case t.Shape != nil:
			e.votes[t.Shape]++
		case t.Kind == Function && t.SchemaMember.Exists():
			e.hasBare = true
		}
	}
	for _, s := range shape.All {
		if e.votes[s] > e.votes[e.commonest] {
			e.commonest = s
		}
	}
	return e
}

func (d *Document) defaultTargets(e evidence) []provider.Target {
	switch owner := d.Shape.Owner; {
	case owner == provider.Bedrock && e.modelOwner == provider.Anthropic:
		return []provider.Target{provider.Anthropic, owner}
	case d.isForCompatibleEndpoint(e):
		return []provider.Target{e.modelOwner}
	default:
		return []provider.Target{owner}
	}
}

// isForCompatibleEndpoint reports whether OpenAI's shapes go to another provider's model, as most providers allow.
func (d *Document) isForCompatibleEndpoint(e evidence) bool {
	return d.Shape.Owner == provider.OpenAI && e.modelOwner != "" && e.modelOwner != provider.OpenAI
}

// likeliestShape asks the request first, then the tools, then whatever else gives a hint.
func (d *Document) likeliestShape(e evidence) *shape.Shape {
	switch proven := d.shapeOfRequest(e); {
	case proven != nil:
		return proven
	case e.modelOwner == provider.Anthropic && e.votes[shape.Anthropic] > 0:
		return shape.Anthropic
	case e.commonest != nil:
		return e.commonest
	case e.hasAssistantTool && slices.ContainsFunc([]string{"instructions", "messages"}, d.Request.Has):
		return shape.OpenAI
	case e.hasAssistantTool:
		return shape.Responses
	case d.List.Key() == shape.OpenAI.LegacyList:
		return shape.OpenAI
	case IsDeclarationList(d.List):
		return shape.Gemini
	case d.Request.Has("input") && d.Model != "":
		return shape.Responses
	case shape.Of(e.modelOwner) != nil && e.isDirect:
		return shape.Of(e.modelOwner)
	case d.Request.Key() == "result":
		return shape.MCP
	case d.isWrittenForTargets(e):
		return d.shapeOfTargets()
	case d.Model != "" && d.Request.Has("messages"):
		return shape.OpenAI // which nearly every other vendor and gateway imitates
	case !e.hasBare:
		return shape.Default
	case d.hasUpperCaseTypes():
		return shape.Gemini
	}
	return shape.OpenAI
}

// shapeOfRequest returns the shape that the request's other keys prove, whatever its tools look like, or nil.
func (d *Document) shapeOfRequest(e evidence) *shape.Shape {
	request := d.Request
	mayBeMessages := d.hasAnthropicKeys() || request.Has("max_tokens")
	switch {
	case request.Has("anthropic_version"):
		return shape.Anthropic
	case d.List.Parent().Key() == shape.Bedrock.ListHolder:
		return shape.Bedrock
	case request.Has("contents"):
		return shape.Gemini
	case !e.isDirect:
		return nil
	case e.modelOwner == provider.Anthropic && d.isMessagesRequest(e):
		return shape.Anthropic
	case e.modelOwner != provider.OpenAI, request.Has("messages") == request.Has("input"):
		return nil
	case request.Has("input"):
		return shape.Responses
	case e.commonest == shape.Anthropic && mayBeMessages:
		return nil // a gateway that translates
	}
	return shape.OpenAI
}

// isMessagesRequest reports whether a request for Claude can only be meant for the Messages API.
func (d *Document) isMessagesRequest(e evidence) bool {
	if !d.isSentAsWritten() || e.commonest == shape.Bedrock || d.Request.Has("input") {
		return false
	}
	noEndpointTakesTools := e.commonest == shape.MCP || e.commonest == shape.Responses
	return d.hasAnthropicKeys() || noEndpointTakesTools
}

// hasAnthropicKeys reports whether the request has something that Messages has and Chat lacks.
func (d *Document) hasAnthropicKeys() bool {
	choiceType := d.Request.Get("tool_choice").Get("type").Str()
	return d.Request.Has("system") || d.Request.Has("stop_sequences") || slices.Contains([]string{"auto", "any", "tool"}, choiceType)
}

// shapeOfTargets returns the shape of the one provider among the targets that were asked for, or nil.
func (d *Document) shapeOfTargets() (only *shape.Shape) {
	for _, target := range d.Targets {
		switch s := shape.Of(target.Base()); {
		case s == nil, s == only:
		case only != nil:
			return nil
		default:
			only = s
		}
	}
	return only
}

// isWrittenForTargets reports whether the one provider that was asked for settles the shape. In code or a found file,
// bare "parameters" is an app's or another provider's key, and no slip for input_schema.
func (d *Document) isWrittenForTargets(e evidence) bool {
	s := d.shapeOfTargets()
	if s == nil {
		return false
	}
	mayBeReshaped := e.hasBare && (d.IsFound || d.Tree.IsCode())
	return !mayBeReshaped || s.SchemaKey == shape.OpenAI.SchemaKey
}

// hasUpperCaseTypes lets the first parameter decide where the root's type is wrong or missing.
func (d *Document) hasUpperCaseTypes() bool {
	return d.hasTool(func(t *Tool) bool {
		if root := t.SchemaMember.Get("type").Str(); root == "OBJECT" || root == "object" {
			return root == "OBJECT"
		}
		first := t.SchemaMember.Get("properties").First().Get("type").Str()
		return first == strings.ToUpper(first) && keyword.TypeNamed(strings.ToLower(first)) != 0
	})
}

func (d *Document) hasTool(matches func(*Tool) bool) bool {
	for i := range d.Tools {
		if matches(&d.Tools[i]) {
			return true
		}
	}
	return false
}

// isAssistantTool knows the built-in tools that OpenAI's Assistants put beside Chat-style functions.
func isAssistantTool(t *Tool) bool {
	switch t.BuiltinType {
	case "code_interpreter":
		return !t.Entry.Has("container")
	case "file_search":
		return !t.Entry.Has("vector_store_ids")
	}
	return false
}
