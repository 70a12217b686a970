package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
)

const minPercentCaught = 90

// beyondSchema matches the names of values that a schema allows and its provider's prose forbids.
var beyondSchema = regexp.MustCompile(strings.Join([]string{
	`\.name = (""|300 letters)$`,
	`\.input_examples\[0\] with an unknown key$`, // an example must fit the tool's own schema
	`\.(allowed|blocked)_domains = \[\]$`,
	`\(mcp\) without server_url$|"(connector|tunnel)_id":|\.(connector|tunnel)_id = `, // exactly one address
	`^Tool\(function\)\.allowed_callers = \[\]$`,                                      // FunctionToolParam, the form for requests, has minItems
	`_toolset_.*defer_loading = true$|defer_loading":true.*_toolset_`,                 // members are deferred together
}, "|"))

// result is how tooldef and one document compare. Each list has a line for each value.
type result struct {
	breaking, valid int
	// missed break the schema and get no warning or error.
	missed []string
	// falseErrors are valid and get an error, unless they are beyondSchema, and so documented.
	falseErrors, documented []string
}

// compare judges the samples of each subject, and their mutants, by the document and by tooldef.
func compare(document []byte, subjects []subject) (*result, error) {
	parsed, err := jsonschema.UnmarshalJSON(bytes.NewReader(document))
	if err != nil {
		return nil, err
	}
	const location = "mem:///openapi.json"
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // no files and no network
	if err := compiler.AddResource(location, withoutRecursiveKeywords(parsed)); err != nil {
		return nil, err
	}
	r := &result{}
	for _, subject := range subjects {
		schema, err := compiler.Compile(location + "#/components/schemas/" + subject.schema)
		if err != nil {
			return nil, err
		}
		r.add(subject, schema)
	}
	return r, nil
}

// withoutRecursiveKeywords drops the two keywords of draft 2019-09 that OpenAI's document mixes into 2020-12.
func withoutRecursiveKeywords(value any) any {
	switch value := value.(type) {
	case object:
		if value["$recursiveRef"] != nil {
			return false // no sample nests that deep
		}
		delete(value, "$recursiveAnchor")
		for key, member := range value {
			value[key] = withoutRecursiveKeywords(member)
		}
	case []any:
		for i, element := range value {
			value[i] = withoutRecursiveKeywords(element)
		}
	}
	return value
}

func (r *result) add(subject subject, schema *jsonschema.Schema) {
	tried := map[string]bool{}
	for _, sample := range samples(schema, 0) {
		if schema.Validate(sample) != nil {
			continue // such as a string that must match a pattern
		}
		before := findings(subject.request(sample))
		r.addValid(subject.schema+" "+encode(sample), before)
		for _, mutant := range mutants(sample) {
			if tried[mutant.change] {
				continue
			}
			tried[mutant.change] = true
			name, after := subject.schema+mutant.change, findings(subject.request(mutant.value))
			if schema.Validate(mutant.value) == nil {
				r.addValid(name, after)
			} else {
				r.addBreaking(name, before, after)
			}
		}
	}
}

func (r *result) addValid(name string, found []*diagnostics.Diagnostic) {
	r.valid++
	for _, d := range found {
		switch {
		case d.Severity != diagnostics.Error:
		case beyondSchema.MatchString(name):
			r.documented = append(r.documented, name+": "+d.Message())
		default:
			r.falseErrors = append(r.falseErrors, name+": "+d.Message()+" ["+d.Rule.Name+"]")
		}
	}
}

// addBreaking counts a mutant as caught only for a finding that its sample did not have.
func (r *result) addBreaking(name string, before, after []*diagnostics.Diagnostic) {
	r.breaking++
	isNew := func(d *diagnostics.Diagnostic) bool {
		return !slices.ContainsFunc(before, func(old *diagnostics.Diagnostic) bool {
			return old.Rule == d.Rule && old.Pointer() == d.Pointer()
		})
	}
	if !slices.ContainsFunc(after, isNew) {
		r.missed = append(r.missed, name)
	}
}

// findings returns a request's warnings and errors, without those of the house style.
func findings(request object) []*diagnostics.Diagnostic {
	return slices.DeleteFunc(engine.Analyze(encode(request), config.Settings{}).Diagnostics, func(d *diagnostics.Diagnostic) bool {
		return d.Severity < diagnostics.Warning || d.Rule.Group == diagnostics.Portable
	})
}

func encode(value any) string {
	text, _ := json.Marshal(value) // it holds only what JSON has
	return string(text)
}

func (r *result) caught() int { return r.breaking - len(r.missed) }

func (r *result) passes() bool {
	return r.breaking > 0 && 100*r.caught() >= minPercentCaught*r.breaking && len(r.falseErrors) == 0
}

func (r *result) print(out io.Writer, provider string) {
	list := func(label string, lines []string) {
		for _, line := range lines {
			fmt.Fprintf(out, "%s: %s\n", label, line)
		}
	}
	list("missed", r.missed)
	list("documented", r.documented)
	list("false error", r.falseErrors)
	fmt.Fprintf(out, "%s: %d of %d breaking mutants get a finding. %d valid values get %d false errors, and %d for a documented limit.\n",
		provider, r.caught(), r.breaking, r.valid, len(r.falseErrors), len(r.documented))
}
