package rules

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "undeclared-tool-reference",
		Summary: "A message refers to a tool that is not declared",
		Why: "Anthropic looks up each tool_reference in the request's tools, so a tool that an earlier search found " +
			"must stay in the list.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.ToolReference},
		Document: checkReferencesInMessages,
	})
}

func checkReferencesInMessages(p *diagnostics.Pass) {
	doc := p.Doc
	objection := doc.Owner.On(provider.ToolReference)
	// An MCP server or a thread has tools that the request does not show.
	hasOtherTools := slices.ContainsFunc([]string{"mcp_servers", "thread"}, doc.Request.Has)
	if !objection.Exists() || hasOtherTools || !isWholeRequest(doc) || !isFullyKnown(doc.List) {
		return
	}
	inToolset, reported := toolsetNames(doc), map[string]bool{}
	for message := range doc.Request.Get("messages").Elements() {
		for _, name := range referencedNames(message) {
			if reported[name.Str()] || doc.ToolNamed(name.Str()) != nil || inToolset[name.Str()] {
				continue
			}
			reported[name.Str()] = true
			p.Report(diagnostics.Finding{
				At:        diagnostics.Value(name),
				Problem:   "A message refers to " + wording.Quote(name.Str()) + ", which is not among the tools",
				Objection: objection,
				Remedy:    "Declare it, or remove the reference",
			})
		}
	}
}

// referencedNames returns the names of tools in a message's tool results, search results, additions and removals.
func referencedNames(message jsontree.Node) (names []jsontree.Node) {
	var references []jsontree.Node
	for block := range message.Get("content").Elements() {
		content := block.Get("content")
		references = slices.AppendSeq(references, content.Get("tool_references").Or(content).Elements())
		references = append(references, block.Get("tool"))
	}
	for _, reference := range references {
		name := reference.Get("tool_name").Or(reference.Get("name"))
		if reference.Get("type").Str() == "tool_reference" && name.Is(jsontree.String) {
			names = append(names, name)
		}
	}
	return names
}
