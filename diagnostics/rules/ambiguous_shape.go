package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "ambiguous-shape",
		Summary: "It is unclear which provider the tools are for",
		Why: "A bare name, description and parameters is valid for OpenAI's legacy functions and for Gemini, and is a " +
			"common slip for Anthropic. Until the shape is known, no provider's rules apply.",
		Severity: diagnostics.Warning,
		Document: checkAmbiguousShape,
	})
}

func checkAmbiguousShape(p *diagnostics.Pass) {
	if !p.Doc.Ambiguous {
		checkClaudeWithOpenAITools(p)
		return
	}
	var bare []jsontree.Node
	for i := range p.Doc.Tools {
		if member := p.Doc.Tools[i].SchemaMember; member.Key() == "parameters" {
			bare = append(bare, member)
		}
	}
	if len(bare) == 0 {
		return
	}
	p.Report(diagnostics.Finding{
		At:      diagnostics.Lacking(bare[0]),
		Problem: `a bare "parameters" suits OpenAI's legacy functions and Gemini, but Anthropic needs "input_schema"`,
		Effect:  "no provider's rules were applied to this file",
		Remedy:  `For Claude, rename the key. Otherwise set "shape" to "openai" or "gemini" in tooldef.json, or pass --shape`,
		Fixes: oneFix(`Rename "parameters" to "input_schema" in every tool (for Claude)`, diagnostics.Manual, func(plan *jsonedit.Plan) {
			for _, member := range bare {
				plan.Rename(member, "input_schema")
			}
		}),
	})
}

// checkClaudeWithOpenAITools leaves alone a model with a gateway's prefix, and any file whose shape or targets are set.
func checkClaudeWithOpenAITools(p *diagnostics.Pass) {
	doc := p.Doc
	if doc.Shape == shape.OpenAI && strings.HasPrefix(doc.Model, "claude") && doc.Options.Shape == nil &&
		len(doc.Options.Targets) == 0 {
		p.Report(diagnostics.Finding{
			At: diagnostics.Value(doc.Request.Get("model")), Problem: "The model is Claude, but the tools are in OpenAI's shape",
			Effect: "only an OpenAI-compatible endpoint takes them, not the Messages API",
			Remedy: `Convert them to Anthropic's shape, or set "shape" to "openai" in tooldef.json`,
		})
	}
}
