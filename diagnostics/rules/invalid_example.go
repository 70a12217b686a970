package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
)

func init() {
	register(&diagnostics.Rule{
		Name:     "invalid-example",
		Summary:  "An input example is not valid for the tool's schema",
		Why:      "Anthropic checks each entry of input_examples against input_schema.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.InputExamples},
		Document: checkExamples,
	})
}

func checkExamples(p *diagnostics.Pass) {
	var validator validate.Validator // one budget for the file
	for i := range p.Doc.Tools {
		t := &p.Doc.Tools[i]
		root := t.Root()
		if root == nil || root.Types != keyword.Object {
			continue
		}
		for example := range t.Extra("input_examples").Elements() {
			if !example.Is(jsontree.Object) {
				continue // only an object is a call
			}
			for _, violation := range validator.Check(root.Node, root.Node, example) {
				f := violationFinding(violation, "input_examples"+pathFrom(example.Parent(), violation.Node))
				f.Objection, f.Effect = p.Doc.Owner.On(provider.InputExamples), "the model learns an invalid call"
				p.Report(f)
			}
		}
	}
}
