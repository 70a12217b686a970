package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "invalid-default",
		Summary: "A default is not valid for its own schema",
		Why: "The model may copy it into a call, which your validator then refuses. A null default needs a type that " +
			"allows null.",
		Severity: diagnostics.Warning,
		Document: checkDefaults,
	})
}

func checkDefaults(p *diagnostics.Pass) {
	var validator validate.Validator // one budget for the file
	for s := range p.Doc.SchemasWith(keyword.SetOf(keyword.Default)) {
		value := s.Get(keyword.Default)
		if isAbsent := value.IsNull() && s.Tool.IsProtobuf(); isAbsent {
			continue
		}
		if violations := validator.Check(s.Tool.Root().Node, s.Node, value); len(violations) > 0 {
			f := violationFinding(violations[0], "the default"+pathFrom(value, violations[0].Node))
			f.At, f.Effect = diagnostics.Value(value), "the model may copy an invalid value"
			if !value.IsNull() || f.Fixes == nil {
				f.Fixes = joinFixes(f.Fixes, removeKeyFix(value))
			}
			p.Report(f)
		}
	}
}
