package codeactions

import (
	"errors"
	"fmt"

	"tooldef/diagnostics"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/jsonedit"
	"tooldef/internal/provider"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func makeStrict(a *engine.Analysis, span text.Span) []Action {
	doc := a.DocumentAt(span.Start)
	tool := doc.ToolAt(doc.Tree.NodeAt(span.Start))
	if tool == nil || tool.Kind != tooldoc.Function || tool.AsksForStrict() || tool.IsForeign() || !tool.Shape.HasStrict {
		return nil
	}
	title := "Make " + wording.Quote(tool.Name) + " strict"
	return []Action{{Title: title, Costly: true, Apply: func() (Change, error) { return strictChange(a, tool) }}}
}

// strictChange sets strict, and lets the rules for strict mode fix the tool. It changes nothing unless they all can.
func strictChange(a *engine.Analysis, tool *tooldoc.Tool) (Change, error) {
	switch {
	case a.HasSyntaxError():
		return Change{}, fix.ErrSyntax
	case tool.HasDuplicateKey:
		return Change{}, errors.New("the tool has a duplicate key")
	case tool.Root() == nil || tool.BareMap || !tool.HasSchemaKey():
		return Change{}, whyNoSchema(tool, a.Diagnostics)
	}
	var plan jsonedit.Plan
	plan.Set(tool.Node, "strict", jsonedit.Raw("true"))
	setStrict := plan.Edits()

	// All edits lie inside the tool, so it starts at the same offset in every round.
	start := tool.Entry.Span().Start
	isStrictFinding := func(d *diagnostics.Diagnostic) bool {
		return d.Tool != nil && d.Tool.Entry.Span().Start == start && d.IsAboutStrict()
	}
	changes := &section{heading: "Changed"}
	selection := fix.Selection{Choose: func(d *diagnostics.Diagnostic) (diagnostics.Fix, bool) {
		chosen, ok := fix.Selection{Unsafe: true, Where: isStrictFinding}.FixFor(d)
		if ok {
			changes.add(chosen.Title, placeOf(d))
		}
		return chosen, ok
	}}
	fixed, err := engine.Analyze(text.Apply(a.Source(), setStrict), a.Settings).Fix(selection)
	if err != nil {
		return Change{}, err
	}
	for _, d := range fixed.After.Diagnostics {
		followsFromStrict := isStrictFinding(d) || d.Rule.Reads(provider.StrictTools)
		if d.IsRefusal() && followsFromStrict {
			return Change{}, fmt.Errorf("an error would remain. %s", d.Message())
		}
	}
	summary := "Made " + wording.Quote(tool.Name) + " strict, with " + wording.Count(changes.count(), "change") + " to its schema."
	return Change{Edits: text.Compose(setStrict, fixed.Edits, fixed.After.Source()), Report: report(summary, changes)}, nil
}

func placeOf(d *diagnostics.Diagnostic) string {
	if path := d.Parameter(); path != "" {
		return wording.Quote(path)
	}
	return "the root of the schema"
}

// whyNoSchema names the most severe finding on a schema that strict mode could not be applied to.
func whyNoSchema(tool *tooldoc.Tool, found []*diagnostics.Diagnostic) error {
	const reason = "the tool has no usable schema"
	var worst *diagnostics.Diagnostic
	for _, d := range found {
		isOnSchema := d.Rule.Reads(provider.MissingSchema) || tool.SchemaMember.Contains(d.At.Node)
		isWorse := worst == nil || d.Severity > worst.Severity
		if d.Tool == tool && isOnSchema && isWorse {
			worst = d
		}
	}
	if worst == nil {
		return errors.New(reason + ". Add one, even if it takes no parameters")
	}
	return errors.New(reason + ". " + worst.Message())
}
