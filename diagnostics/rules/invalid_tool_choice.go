package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "invalid-tool-choice",
		Summary: "The tool choice is malformed",
		Why: "Each provider spells it differently, and the spellings get mixed up: Anthropic takes an object with the " +
			"type auto, any, tool or none, and no bare string.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.ChoiceForm},
		Document: checkChoiceForm,
	})
}

func checkChoiceForm(p *diagnostics.Pass) {
	doc := p.Doc
	choice, fact := doc.Choice, doc.Owner.Fact(provider.ChoiceForm)
	node := choice.Node
	if fact == nil || node.HasSyntaxError() || !fact.Lists(node.Key()) {
		return
	}
	schema, objection := doc.Shape.Owner.Field(fact.Name), doc.Owner.On(provider.ChoiceForm)
	if node.IsNull() {
		objection = objection.Softened()
	}
	validator := validate.Validator{Respell: shape.CamelCase}
	violations := validator.Check(schema, schema, node)
	if len(violations) == 0 {
		return
	}
	first := violations[0]
	f := violationFinding(first, node.Key()+pathFrom(node, first.Node))
	f.Objection = objection
	isOneExtraKey := len(violations) == 1 && first.IsAboutKey() && first.Node != choice.ModeNode
	wanted, name := choice.Mode, ""
	if len(choice.Names) > 0 {
		name = choice.Names[0].Str()
	} else if doc.ToolNamed(node.Str()) != nil {
		wanted, name = shape.ChoiceNamed, node.Str()
	}
	if right, ok := doc.Shape.SpellChoice(wanted, name); ok && !isOneExtraKey {
		spelling := wording.Printable(wording.Shorten(jsonedit.Format(right, jsonedit.Style{Colon: ": "}), 120))
		f.Remedy, f.Fixes = "Write "+spelling, replaceFix("Change to "+spelling, diagnostics.Unsafe, node, right)
	}
	if wanted == shape.ChoiceUnknown && node.Len() == 1 && first.IsAboutKey() && first.NearMiss() == "" {
		f.Fixes = nil // removing the only key says nothing either
	}
	p.Report(f)
}
