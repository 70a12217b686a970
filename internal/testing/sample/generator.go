package sample

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

type generator struct {
	*rand.Rand
	language language
	// sentences is the most that a tool's description has after its first.
	sentences int
	names     map[string]bool
	toolName  func() string
}

func newGenerator(seed uint64, language language) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), language: language, sentences: 2, names: map[string]bool{}}
	g.toolName = func() string { return unused(g.names, g.word(services)+"_"+g.word(verbs)+"_"+g.word(nouns)) }
	return g
}

func (g *generator) file(tools int) string { return indented(object{{"tools", g.tools(tools)}}) }

// tools cycles through fixed lists of styles and sizes, so that even a small file is much the same size for every seed.
func (g *generator) tools(count int) []any {
	tools := make([]any, count)
	for i := range tools {
		d := g.draft(g.toolName(), parameterCounts[i%len(parameterCounts)])
		if style := styles[i%len(styles)]; style != nil {
			style(d)
		}
		tools[i] = d.tool()
	}
	g.Shuffle(count, func(i, j int) { tools[i], tools[j] = tools[j], tools[i] })
	return tools
}

var parameterCounts = []int{3, 2, 4, 2, 1, 3, 2, 6, 2, 4, 1, 4, 3}

// draft is a tool that a style may still change.
type draft struct {
	*generator
	name, description string
	parameters        []*parameter
	required          []string
	// extra holds the root schema's keywords after type, properties and required.
	extra object
}

type parameter struct {
	name string
	// example is a value that the schema accepts.
	example any
	schema  object
}

func (g *generator) draft(name string, parameters int) *draft {
	d := &draft{generator: g, name: name, description: g.sentence(g.language.summaries)}
	for range g.IntN(g.sentences + 1) {
		d.description += " " + g.sentence(g.language.details)
	}
	d.parameters = g.parameters(parameters, true)
	for _, p := range d.parameters[:(parameters+1)/2] {
		d.required = append(d.required, p.name)
	}
	return d
}

func (d *draft) tool() object {
	tool := object{{"name", d.name}}
	if d.description != "" {
		tool = append(tool, member{"description", d.description})
	}
	return append(tool, member{"input_schema", append(objectSchema(d.parameters, d.required), d.extra...)})
}

func objectSchema(parameters []*parameter, required []string) object {
	var properties object
	for _, p := range parameters {
		properties = append(properties, member{p.name, p.schema})
	}
	return object{{"type", "object"}, {"properties", properties}, {"required", required}}
}

func (g *generator) parameters(count int, mayNest bool) []*parameter {
	names := map[string]bool{}
	parameters := make([]*parameter, count)
	for i := range parameters {
		p := g.parameter(mayNest)
		p.name = unused(names, p.name)
		p.schema = append(p.schema, member{"description", g.sentence(g.language.parameters)})
		parameters[i] = p
	}
	return parameters
}

func (g *generator) parameter(mayNest bool) *parameter {
	noun := g.word(nouns)
	switch percentile := g.IntN(100); {
	case percentile < 20:
		return &parameter{noun + "_count", 10, object{{"type", "integer"}}}
	case percentile < 26:
		return &parameter{noun + "_score", 0.5, object{{"type", "number"}, {"minimum", 0}, {"maximum", 1}}}
	case percentile < 33:
		return &parameter{"include_" + noun, false, object{{"type", "boolean"}}}
	case percentile < 42:
		return &parameter{noun + "_ids", []string{}, object{{"type", "array"}, {"items", object{{"type", "string"}}}}}
	case percentile < 49:
		values := choices[g.IntN(len(choices))]
		return &parameter{noun + "_mode", values[0], object{{"type", "string"}, {"enum", values}}}
	case percentile < 51 && mayNest:
		fields := g.parameters(2, false)
		return &parameter{noun + "_filter", object{{fields[0].name, fields[0].example}}, objectSchema(fields, []string{fields[0].name})}
	default:
		return &parameter{noun + "_" + g.word(attributes), noun, object{{"type", "string"}}}
	}
}

func (g *generator) word(words []string) string { return words[g.IntN(len(words))] }

func (g *generator) sentence(templates []string) string {
	return strings.NewReplacer("{verb}", g.word(verbs), "{noun}", g.word(nouns), "{other}", g.word(nouns)).Replace(g.word(templates))
}

func (g *generator) letters(count int) string {
	letters := make([]byte, count)
	for i := range letters {
		letters[i] = byte('a' + g.IntN(26))
	}
	return string(letters)
}

// unused returns the name, with a number if it is taken, and marks the result as taken.
func unused(taken map[string]bool, name string) string {
	free := name
	for n := 2; taken[free]; n++ {
		free = fmt.Sprintf("%s_v%d", name, n)
	}
	taken[free] = true
	return free
}
