// Package provider holds what each provider accepts and refuses, as data with its sources.
// docs/architecture.md describes the data files.
package provider

import (
	_ "embed" // for the data files
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"tooldef/internal/jsontree"
)

// Target names a provider that must accept the tools.
type Target string

// The targets.
const (
	Anthropic Target = "anthropic"
	OpenAI    Target = "openai"
	Gemini    Target = "gemini"
	MCP       Target = "mcp"
	Bedrock   Target = "bedrock"
)

// Targets lists every target, in the order in which messages name them.
var Targets = []Target{Anthropic, OpenAI, Gemini, MCP, Bedrock}

var (
	//go:embed data/anthropic.json
	anthropicData string
	//go:embed data/openai.json
	openAIData string
	//go:embed data/gemini.json
	geminiData string
	//go:embed data/mcp.json
	mcpData string
	//go:embed data/bedrock.json
	bedrockData string
)

// providers is in the order of Targets. A file is read on first use, since most runs need one.
var providers = [...]struct {
	title, refuser string
	source         *string

	factsOnce, fieldsOnce sync.Once
	facts                 []Fact
	fields                jsontree.Lookup
}{
	{title: "Anthropic", refuser: "Anthropic", source: &anthropicData},
	{title: "OpenAI", refuser: "OpenAI", source: &openAIData},
	{title: "Gemini", refuser: "Gemini", source: &geminiData},
	{title: "MCP", refuser: "an MCP client", source: &mcpData},
	{title: "Bedrock", refuser: "Bedrock", source: &bedrockData},
}

func (t Target) index() int { return slices.Index(Targets, t) }

// Title names the provider in a message.
func (t Target) Title() string { return providers[t.index()].title }

// Facts returns all that is known of the provider, in the order of its file. Callers must not change it.
func (t Target) Facts() []Fact {
	p := &providers[t.index()]
	p.factsOnce.Do(func() { p.facts = readFacts(gjson.Get(*p.source, "facts")) })
	return p.facts
}

// Field returns the JSON Schema, with a description, of a key in the provider's tools or requests.
func (t Target) Field(key string) jsontree.Node {
	p := &providers[t.index()]
	p.fieldsOnce.Do(func() { p.fields = jsontree.Parse(gjson.Get(*p.source, "fields").Raw).Root().Lookup() })
	return p.fields.Get(key)
}

// Builtin returns the fact for one of the provider's own tools, by its type or key, or nil.
func (t Target) Builtin(kind string) *Fact {
	facts := t.Facts()
	for i := range facts {
		if facts[i].Check == BuiltinTool && facts[i].Lists(kind) {
			return &facts[i]
		}
	}
	return nil
}
