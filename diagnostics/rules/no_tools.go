package rules

import (
	"github.com/tidwall/gjson"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "no-tools",
		Summary: "The file holds no tool",
		Why: "Nothing was checked, and a silent pass would hide that. Tools are found as one object, an array, tools " +
			"or functions in a wrapper or a request, a JSON-RPC result, or a map keyed by name. Elsewhere, only a name with " +
			"an object schema counts, unless toolsPath leads there. An empty list and the files of TypeScript and Prompt flow stay silent.",
		Severity: diagnostics.Warning,
		Document: checkNoTools,
	})
}

func checkNoTools(p *diagnostics.Pass) {
	doc := p.Doc
	if len(doc.Tools) > 0 || doc.List.Exists() || doc.Tree.Root().HasSyntaxError() {
		return
	}
	remedy := "List tools with a name, a description and an input_schema, or exclude the file in tooldef.json"
	if nested := doc.NestedList(); nested.Exists() {
		remedy = `Set "toolsPath": ` + wording.Quote(toolsPath(nested)) + " in tooldef.json"
	}
	p.Report(diagnostics.Finding{
		At:      diagnostics.Lacking(doc.Tree.Root()),
		Problem: "No tool definition was found",
		Effect:  "nothing was checked",
		Remedy:  remedy,
	})
}

// toolsPath spells the gjson path to a node, through every element of an array on the way.
func toolsPath(node jsontree.Node) string {
	step := "#"
	if node.IsMember() {
		step = gjson.Escape(node.Key())
	}
	if !node.Parent().Parent().Exists() {
		return step
	}
	return toolsPath(node.Parent()) + "." + step
}
