package convert

import (
	"strings"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// counterparts lists the providers' own tools that do the same job. A type belongs to the row whose stem it starts with.
var counterparts = [...]struct {
	job   string
	shape provider.Shape
	stem  string
	entry string
}{
	{"web search", provider.AnthropicShape, "web_search_", `{"type": "web_search_20250305", "name": "web_search"}`},
	{"web search", provider.ResponsesShape, "web_search", `{"type": "web_search"}`},
	{"web search", provider.GeminiShape, "googleSearch", `{"googleSearch": {}}`},
	{"code execution", provider.AnthropicShape, "code_execution_", `{"type": "code_execution_20250825", "name": "code_execution"}`},
	{"code execution", provider.ResponsesShape, "code_interpreter", `{"type": "code_interpreter", "container": {"type": "auto"}}`},
	{"code execution", provider.GeminiShape, "codeExecution", `{"codeExecution": {}}`},
	{"web fetch", provider.AnthropicShape, "web_fetch_", `{"type": "web_fetch_20250910", "name": "web_fetch"}`},
	{"web fetch", provider.GeminiShape, "urlContext", `{"urlContext": {}}`},
	{"tool search", provider.AnthropicShape, "tool_search_tool_", `{"type": "tool_search_tool_bm25_20251119", "name": "tool_search_tool_bm25"}`},
	{"tool search", provider.ResponsesShape, "tool_search", `{"type": "tool_search"}`},
}

// builtin returns the new provider's tool for the same job, without the old one's settings.
func (c *converter) builtin(t *tooldoc.Tool) []jsonedit.Value {
	if t.BuiltinType == "namespace" && t.Entry.Get("tools").First().Exists() {
		c.settle(t.Type, t.NameNode)
		c.note(t.Entry, Changed, "the tools of the namespace move into the list")
		return nil
	}
	job := ""
	for _, row := range counterparts {
		if row.shape == t.Shape && strings.HasPrefix(t.BuiltinType, row.stem) {
			job = row.job
		}
	}
	for _, row := range counterparts {
		if row.job != job || row.shape != c.to || c.builtins[job] {
			continue
		}
		entry := jsontree.Parse(row.entry).Root()
		if namesake := c.doc.ToolNamed(entry.Get("name").Str()); namesake != nil && namesake != t {
			return nil
		}
		c.builtins[job] = true
		c.open(tooldoc.Field(t.Entry, t.BuiltinType))
		c.settle(t.Type, t.NameNode)
		c.note(t.Entry, Changed, wording.Quote(t.BuiltinType)+" becomes "+c.to.Owner().Title()+"'s own "+job+", which behaves differently")
		return []jsonedit.Value{jsonedit.Copy(entry)}
	}
	return nil
}
