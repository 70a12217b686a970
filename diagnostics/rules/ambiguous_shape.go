package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "ambiguous-shape",
		Summary: "It is unclear which provider the tools are for",
		Why: "Where no tool has a schema under a provider's key, the file is taken for a catalogue or an app's own format, " +
			"and is not checked. A bare name, description and parameters is valid for OpenAI's legacy functions and for " +
			"Gemini, so it is held only to what both refuse. In a *.tools.json file it is also a common slip for Anthropic.",
		OnlyIfClaimed: true,
		Severity:      diagnostics.Warning,
		OnAppFormat:   true,
		Document:      checkAmbiguousShape,
	})
}

func checkAmbiguousShape(p *diagnostics.Pass) {
	switch doc := p.Doc; {
	case doc.Certainty == tooldoc.AppFormat:
		reportAppFormat(p)
	case doc.Certainty == tooldoc.BareParameters && doc.IsNamedForTools():
		reportBareParameters(p)
	case doc.Certainty == tooldoc.SisterAPI:
		checkClaudeWithOpenAITools(p)
	}
}

func reportAppFormat(p *diagnostics.Pass) {
	if p.Doc.List.HasUnknown() {
		return // what could not be evaluated may show a provider's shape
	}
	f := diagnostics.Finding{
		At:      wholeList(p.Doc),
		Problem: "No tool holds a JSON Schema under a provider's key, such as " + wording.Quote(shape.Default.SchemaKey),
		Effect:  "this was taken for a catalogue or an app's own format, and the tools were not checked",
		Remedy:  `If they are sent as they stand, set "shape" in tooldef.json or pass --shape`,
	}
	if members := schemaMembers(p.Doc); len(members) > 0 && members[0].Has("type") {
		f.Fixes = renameForClaudeFix(members)
	}
	p.Report(f)
}

func reportBareParameters(p *diagnostics.Pass) {
	bare := schemaMembers(p.Doc)
	p.Report(diagnostics.Finding{
		At:      diagnostics.Lacking(bare[0]),
		Problem: `a bare "parameters" suits OpenAI's legacy functions and Gemini, but Anthropic needs "input_schema"`,
		Effect:  "this file was held only to what the first two both refuse",
		Remedy:  `For Claude, rename the key. Otherwise set "shape" to "openai" or "gemini" in tooldef.json, or pass --shape`,
		Fixes:   renameForClaudeFix(bare),
	})
}

func schemaMembers(doc *tooldoc.Document) (members []jsontree.Node) {
	for i := range doc.Tools {
		if t := &doc.Tools[i]; t.Kind == tooldoc.Function && t.SchemaMember.Exists() {
			members = append(members, t.SchemaMember)
		}
	}
	return members
}

func renameForClaudeFix(members []jsontree.Node) func() []diagnostics.Fix {
	key := shape.Anthropic.SchemaKey
	title := "Rename " + wording.Quote(members[0].Key()) + " to " + wording.Quote(key) + " in every tool (for Claude)"
	return oneFix(title, diagnostics.Manual, func(plan *jsonedit.Plan) {
		for _, member := range members {
			plan.Rename(member, key)
		}
	})
}

// checkClaudeWithOpenAITools leaves alone a model with a gateway's prefix, and any file whose shape or targets are set.
func checkClaudeWithOpenAITools(p *diagnostics.Pass) {
	doc := p.Doc
	isSet := doc.Options.Shape != nil || len(doc.Options.Targets) > 0
	owner, isDirect := provider.OfModel(doc.Model)
	if doc.Shape == shape.OpenAI && owner == provider.Anthropic && isDirect && !isSet {
		p.Report(diagnostics.Finding{
			At:      diagnostics.Value(doc.Request.Get("model")),
			Problem: "The model is Claude, but the tools are in OpenAI's shape",
			Effect:  "only an OpenAI-compatible endpoint takes them, not the Messages API",
			Remedy:  `Convert them to Anthropic's shape, or set "shape" to "openai" in tooldef.json`,
		})
	}
}
