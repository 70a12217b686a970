package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "dropped-constraint",
		Summary: "A client or runtime drops a constraint",
		Why: "Ollama does not show the model bounds, patterns or defaults, and llama.cpp's grammar skips some keywords. " +
			"The tool works, but a call may break the constraint.",
		Severity:    diagnostics.Info,
		Checks:      []provider.Check{provider.KeptKeywords, provider.DroppedKeywords, provider.DroppedAtRoot},
		OnlyIfKnown: true,
		On:          constraintKeywords,
		Schema:      checkDroppedConstraints,
	})
}

var constraintKeywords = keyword.SetOf(
	keyword.Default, keyword.Format, keyword.Pattern, keyword.MinLength, keyword.MaxLength,
	keyword.Minimum, keyword.Maximum, keyword.ExclusiveMinimum, keyword.ExclusiveMaximum, keyword.MultipleOf,
	keyword.MinItems, keyword.MaxItems, keyword.UniqueItems, keyword.Contains, keyword.PrefixItems,
	keyword.PatternProperties, keyword.Not, keyword.If,
)

func checkDroppedConstraints(p *diagnostics.Pass, s *tooldoc.Schema) {
	reportDropped(p, s, constraintKeywords, "a call may ignore it", "State it in the description too, and check it in your code")
}
