package config

import (
	_ "embed" // for the schema
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/wording"
)

//go:embed tooldef.schema.json
var schemaSource string

// Unreadable is the problem of a config file that exists and cannot be read.
func Unreadable(cause error) *diagnostics.Diagnostic {
	return rules.InvalidConfig.Notice(diagnostics.Finding{Problem: "The config cannot be read: " + wording.Printable(cause.Error())})
}

type problems struct {
	found []*diagnostics.Diagnostic
	// faulty holds each node that has a problem, and those around it.
	faulty map[jsontree.Node]bool
}

// check finds all that the syntax and the schema can tell.
func check(tree *jsontree.Tree) problems {
	p := problems{faulty: map[jsontree.Node]bool{}}
	for _, err := range tree.Errors {
		p.found = append(p.found, rules.InvalidConfig.Notice(diagnostics.Finding{
			At:      diagnostics.Within(err.Node, err.Span),
			Problem: err.Problem,
			Remedy:  err.Remedy,
		}))
	}
	for _, duplicate := range tree.Duplicates() {
		p.add(diagnostics.Finding{
			At:      diagnostics.Key(duplicate.Later),
			Problem: "The key " + wording.Quote(duplicate.Later.Key()) + " appears twice",
			Remedy:  "Keep one",
			Related: &diagnostics.Related{Span: duplicate.Earlier.KeySpan(), Message: "The earlier one is here"},
		})
	}
	schema := jsontree.Parse(schemaSource).Root()
	for _, violation := range new(validate.Validator).Check(schema, schema, tree.Root()) {
		p.add(explain(violation))
	}
	return p
}

func (p *problems) add(f diagnostics.Finding) {
	if !f.At.Node.IsGuessed() {
		p.found = append(p.found, rules.InvalidConfig.Notice(f))
	}
	for node := f.At.Node; node.Exists(); node = node.Parent() {
		p.faulty[node] = true
	}
}

func (p *problems) addOnValue(node jsontree.Node, problem, remedy string) {
	p.add(diagnostics.Finding{At: diagnostics.Value(node), Problem: subject(node) + " " + problem, Remedy: remedy})
}

func (p *problems) sorted() []*diagnostics.Diagnostic {
	slices.SortStableFunc(p.found, func(a, b *diagnostics.Diagnostic) int { return a.Span().Start - b.Span().Start })
	return p.found
}

func explain(v validate.Violation) diagnostics.Finding {
	node, meant := v.Node, v.NearMiss()
	f := diagnostics.Finding{At: diagnostics.Value(node), Problem: subject(node) + " " + v.Problem()}
	isAboutRuleName := v.Keyword == keyword.PropertyNames || v.Constraint.Parent().Pointer() == "/definitions/rule"
	switch {
	case v.Keyword == keyword.AdditionalProperties:
		f.Problem = "The key " + wording.Quote(node.Key()) + " is not known"
		f.Remedy = "Use " + wording.List(slices.Collect(v.Constraint.Parent().Get("properties").Keys()), "or")
	case isAboutRuleName:
		name, shown := node.Str(), validate.Show(node)
		if v.IsAboutKey() {
			name, shown = node.Key(), wording.Quote(node.Key())
		}
		f.Problem, f.Remedy = "No rule is named "+shown, `Run "tooldef rule" for the list`
		meant = NearMiss(name, rules.Names())
	case v.Keyword == keyword.Enum:
		meant = NearMiss(node.Str(), v.AllowedStrings())
	}
	change := func(plan *jsonedit.Plan) { plan.Replace(node, jsonedit.String(meant)) }
	if v.IsAboutKey() {
		f.At, change = diagnostics.Key(node), func(plan *jsonedit.Plan) { plan.Rename(node, meant) }
	}
	if meant != "" {
		f.Remedy = "Did you mean " + wording.Quote(meant) + "?"
		f.Fixes = func() []diagnostics.Fix {
			return []diagnostics.Fix{{Title: "Change to " + wording.Quote(meant), Safety: diagnostics.Manual, Change: change}}
		}
	}
	return f
}

// NearMiss returns the choice that a word is probably a typo or short for, as warn is for warning, or "".
func NearMiss(word string, choices []string) string {
	const shortestStem = 3
	if meant := wording.Nearest(word, slices.Values(choices)); meant != "" || len(word) < shortestStem {
		return meant
	}
	longer := slices.DeleteFunc(slices.Clone(choices), func(choice string) bool {
		return !strings.Contains(wording.Fold(choice), wording.Fold(word))
	})
	if len(longer) != 1 {
		return ""
	}
	return longer[0]
}

func subject(node jsontree.Node) string {
	switch {
	case node.IsMember():
		return wording.Quote(node.Key())
	case node.Parent().IsMember():
		return "An entry of " + wording.Quote(node.Parent().Key())
	}
	return "The config"
}

// IsKey reports whether a config file may have a key.
func IsKey(key string) bool { return jsontree.Parse(schemaSource).Root().Get("properties").Has(key) }
