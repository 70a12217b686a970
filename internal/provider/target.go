// Package provider holds what each target accepts and refuses, as data with its sources.
// A target is one file in data/. docs/contributing.md describes the format.
package provider

import (
	"cmp"
	"embed"
	"io/fs"
	"iter"
	"slices"
	"strings"
	"sync"

	"tooldef/internal/jsontree"
)

// Target names someone who must accept the tools. It is the name of a data file.
type Target string

// The targets that own a shape.
const (
	Anthropic Target = "anthropic"
	OpenAI    Target = "openai"
	Gemini    Target = "gemini"
	MCP       Target = "mcp"
	Bedrock   Target = "bedrock"
)

// Common stands for the providers and clients that an MCP server usually meets.
const Common Target = "common"

// GeminiOpenAPI is the mode of Gemini in which a schema goes into its parameters field.
const GeminiOpenAPI Target = "gemini-openapi"

// Kind is what a target is.
type Kind string

// The kinds of target.
const (
	ProviderKind Kind = "provider"
	ModeKind     Kind = "mode"    // a provider, as if every tool were sent in one way
	ClientKind   Kind = "client"  // a program that passes an MCP server's tools on
	RuntimeKind  Kind = "runtime" // a program that runs a model locally
	GroupKind    Kind = "group"   // only a name for the targets that it includes
)

//go:embed data/*.json
var data embed.FS

// dataFile is one target's file. Each part is read on first use, since most runs need one file.
type dataFile struct {
	target Target
	header func() *header
	// modelFacts hold only for some models, and builtins describe the provider's own tools.
	facts, modelFacts, builtins func() []Fact
	fields                      func() map[string]func() jsontree.Node
}

// header is what a data file says before its facts.
type header struct {
	title, summary string
	kind           Kind
	// order places the target in lists and messages, lowest first.
	order int
	// refuser is the subject of "refuses", where the title will not do.
	refuser string
	// refusesOneTool says that a refusal need not fail a whole request.
	refusesOneTool bool
	// models and modelPaths are globs for the names of its own models, and for what may stand before them and a slash.
	models, modelPaths []string
	sisterAPIs         []SisterAPI
	// includes lists the targets that must accept the tools too.
	includes []Target
	// A mode has the facts of its base, as they are where the condition holds.
	base      Target
	condition string
}

// dataFiles is sorted by name. A target's place in it is its bit in a targetSet.
var dataFiles = sync.OnceValue(func() []dataFile {
	entries, _ := fs.ReadDir(data, "data") // the build embeds it
	files := make([]dataFile, len(entries))
	for i, entry := range entries {
		files[i] = newDataFile(entry.Name())
	}
	slices.SortFunc(files, func(a, b dataFile) int { return cmp.Compare(a.target, b.target) })
	return files
})

func newDataFile(name string) dataFile {
	source := sync.OnceValue(func() string {
		content, _ := data.ReadFile("data/" + name)
		return string(content)
	})
	list := func(key string) func() []Fact {
		return sync.OnceValue(func() []Fact { return readFacts(section(source(), key)) })
	}
	return dataFile{
		target:     Target(strings.TrimSuffix(name, ".json")),
		header:     sync.OnceValue(func() *header { return readHeader("data/" + name) }),
		facts:      list("facts"),
		modelFacts: list("modelFacts"),
		builtins:   list("builtins"),
		fields:     sync.OnceValue(func() map[string]func() jsontree.Node { return readFields(section(source(), "fields")) }),
	}
}

// Targets lists every target, by name. It reads no file.
func Targets() []Target {
	targets := make([]Target, len(dataFiles()))
	for i, file := range dataFiles() {
		targets[i] = file.target
	}
	return targets
}

// InOrder returns the targets in the order in which lists and messages name them, each once.
func InOrder(targets []Target) []Target {
	sorted := slices.Clone(targets)
	slices.SortFunc(sorted, func(a, b Target) int {
		return cmp.Or(a.file().header().order-b.file().header().order, cmp.Compare(a, b))
	})
	return slices.Compact(sorted)
}

// Expand returns the targets and all that they include, in order and without the groups.
func Expand(targets []Target) []Target {
	var all []Target
	for _, target := range targets {
		if target.Kind() != GroupKind {
			all = append(all, target)
		}
		all = append(all, Expand(target.file().header().includes)...)
	}
	return InOrder(all)
}

func (t Target) index() int {
	return slices.IndexFunc(dataFiles(), func(file dataFile) bool { return file.target == t })
}

func (t Target) file() *dataFile { return &dataFiles()[t.index()] }

// Title names the target in a message.
func (t Target) Title() string { return t.file().header().title }

// Summary says in a line who the target is.
func (t Target) Summary() string { return t.file().header().summary }

// Kind returns what the target is.
func (t Target) Kind() Kind { return t.file().header().kind }

// Base returns the provider of which the target is a mode, or else the target itself.
func (t Target) Base() Target { return cmp.Or(t.file().header().base, t) }

// IsStrict reports whether the target holds every tool to its provider's rules for strict tools.
func (t Target) IsStrict() bool { return t.file().header().condition == strictCondition }

// Facts returns all that is known of the target, in the order of its file. A mode has none of its own.
func (t Target) Facts() []Fact {
	file := t.file()
	return slices.Concat(file.facts(), file.modelFacts(), file.builtins())
}

// factsIn yields the facts that hold in a mode, but for those on built-in tools.
func (t Target) factsIn(mode Mode) iter.Seq[*Fact] {
	if mode.Model == "" {
		return mode.admitted(t.file().facts())
	}
	return mode.admitted(t.file().facts(), t.file().modelFacts())
}

// FactsOn returns the target's facts on a check that hold in a mode.
func (t Target) FactsOn(check Check, mode Mode) (found []*Fact) {
	if check == BuiltinTool {
		return slices.Collect(mode.admitted(t.file().builtins()))
	}
	for fact := range t.factsIn(mode) {
		if fact.Check == check {
			found = append(found, fact)
		}
	}
	return found
}

// Field returns the JSON Schema, with a description, of a key in the target's tools or requests.
func (t Target) Field(key string) jsontree.Node {
	if read := t.file().fields()[key]; read != nil {
		return read()
	}
	return jsontree.Node{}
}

// Builtin returns the fact for one of the provider's own tools in any shape, by its type or key, or nil.
func (t Target) Builtin(kind string) *Fact {
	facts := t.file().builtins()
	for i := range facts {
		if facts[i].Lists(kind) {
			return &facts[i]
		}
	}
	return nil
}
