package convert

import (
	"fmt"
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/fix"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// errorKey identifies a rule's finding on a function of the source or, without one, on the file.
type errorKey struct {
	rule *diagnostics.Rule
	tool *tooldoc.Tool
}

// repairer runs the fix loop over the refusals that the conversion brought about, with repairs of its own choice.
type repairer struct {
	*converter
	analyze Analyzer
	// inherited holds the errors of the source. They stay the author's to mend.
	inherited map[errorKey]bool

	// Of the latest round:
	origins map[*tooldoc.Tool]*tooldoc.Tool // each function's place in the source
	errors  []*diagnostics.Diagnostic
	repairs map[*diagnostics.Diagnostic][]func(*jsonedit.Plan)
}

// repair returns the moved text without the new provider's refusals. before holds the findings on the source.
// Each error that is left is counted as inherited or listed as refused.
func (c *converter) repair(moved string, analyze Analyzer, before []*diagnostics.Diagnostic) (string, error) {
	r := repairer{converter: c, analyze: analyze, inherited: map[errorKey]bool{}}
	for _, d := range errorsIn(before) {
		if d.Tool != nil && d.Tool.Kind == tooldoc.Function {
			r.inherited[errorKey{d.Rule, d.Tool}] = !d.IsAboutStrict() || c.isNative(d.Tool)
		} else {
			r.inherited[errorKey{rule: d.Rule}] = true
		}
	}
	edits, _, err := fix.All(r.nextRound(moved), r.nextRound, fix.Selection{Choose: r.repairFor})
	if err != nil {
		return "", fmt.Errorf("the converted tools cannot be repaired: %w", err)
	}
	for _, d := range r.errors {
		if r.isInherited(d) {
			c.inheritedErrors++
		} else {
			c.losses = append(c.losses, Loss{r.sourceOf(d.Tool), Refused, d.Message()})
		}
	}
	return text.Apply(moved, edits), nil
}

func (r *repairer) isInherited(d *diagnostics.Diagnostic) bool {
	return r.inherited[errorKey{d.Rule, r.origins[d.Tool]}]
}

func (r *repairer) repairFor(d *diagnostics.Diagnostic) (diagnostics.Fix, bool) {
	return diagnostics.Fix{Change: func(plan *jsonedit.Plan) {
		for _, change := range r.repairs[d] {
			change(plan)
		}
	}}, len(r.repairs[d]) > 0
}

// nextRound checks the converted text, and chooses the repairs for it.
func (r *repairer) nextRound(source string) fix.Round {
	lists, found := r.analyze(source, tooldoc.Options{Shape: r.to})
	doc := lists[0]
	r.origins, r.errors = map[*tooldoc.Tool]*tooldoc.Tool{}, errorsIn(found)
	for i := range doc.Tools {
		if t := &doc.Tools[i]; t.Kind == tooldoc.Function && len(r.origins) < len(r.functions) {
			r.origins[t] = r.functions[len(r.origins)]
		}
	}
	r.repairs = map[*diagnostics.Diagnostic][]func(*jsonedit.Plan){}
	onConverted := slices.DeleteFunc(slices.Clone(found), func(d *diagnostics.Diagnostic) bool {
		origin := r.origins[d.Tool]
		return origin != nil && r.isNative(origin)
	})
	// A change of mode may cure a tool's other findings, so those wait for the next round.
	switched := r.switchModes(onConverted)
	for _, d := range onConverted {
		if d.IsRefusal() && !r.isInherited(d) && !switched[d.Tool] {
			r.repairs[d] = append(r.repairs[d], r.repairOf(d))
		}
	}
	return fix.Round{Tree: doc.Tree, Diagnostics: found}
}

func errorsIn(found []*diagnostics.Diagnostic) []*diagnostics.Diagnostic {
	return slices.DeleteFunc(slices.Clone(found), func(d *diagnostics.Diagnostic) bool { return d.Severity != diagnostics.Error })
}

// repairOf prefers a repair that keeps the meaning to the rule's own fix.
func (r *repairer) repairOf(d *diagnostics.Diagnostic) func(*jsonedit.Plan) {
	return func(plan *jsonedit.Plan) {
		var title string
		switch fix, ok := (fix.Selection{Unsafe: true}).FixFor(d); {
		case d.Rule.Reads(provider.ArrayItems):
			title = "Add empty items, which allow any element"
			plan.Set(d.Schema.Node, "items", jsonedit.Object())
		case d.Rule.Reads(provider.EmptyDescription):
			title = "Remove the description"
			plan.Remove(d.Tool.Description)
		case ok:
			title = fix.Title
			fix.Change(plan)
		default:
			return
		}
		sentence := d.Problem + ", which " + r.to.Owner.Title() + " refuses. Applied: " + strings.TrimSuffix(title, ".")
		if path := d.Parameter(); path != "" {
			sentence = "in " + wording.Quote(path) + ", " + sentence
		}
		r.addLoss(r.sourceOf(d.Tool), Changed, sentence)
	}
}

// sourceOf returns the place in the source of a tool of the latest round.
func (r *repairer) sourceOf(t *tooldoc.Tool) jsontree.Node {
	if origin := r.origins[t]; origin != nil {
		return origin.NameNode.Or(origin.Entry)
	}
	return r.doc.List.Or(r.doc.Tree.Root())
}
