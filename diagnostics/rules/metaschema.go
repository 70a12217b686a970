package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

// Findings on a schema that fails the meta-schema of JSON Schema.

const notASchema = "it is not valid JSON Schema"

func reportInvalidSchema(p *diagnostics.Pass, s *tooldoc.Schema, at diagnostics.Anchor, problem, remedy string, fix fixes) {
	p.Report(diagnostics.Finding{
		At:        at,
		Problem:   problem,
		Objection: invalidValueObjection(s, at.Node),
		Effect:    notASchema,
		Remedy:    remedy,
		Fixes:     fix,
	})
}

// invalidValueObjection returns who objects to one invalid value.
func invalidValueObjection(s *tooldoc.Schema, member jsontree.Node) provider.Objection {
	objection := s.Tool.Profile.On(provider.InvalidSchema)
	// Gemini's protobuf takes one value for a list and quotes around a number, so only a wrong structure is certain.
	isInSchemaMap := member.IsMember() && member.Parent() != s.Node
	isSchemaPlace := isInSchemaMap || member.Key() == "items"
	isScalar := member.Is(jsontree.String) || member.Is(jsontree.Number)
	isPlainScalar := isScalar && !isSchemaPlace
	mayReadAsAbsent := member.IsEmpty() && member.Key() != "properties"
	if isPlainScalar || mayReadAsAbsent {
		objection = objection.SoftenedFor(provider.Gemini)
	}
	listsParameters := keyword.SetOf(keyword.Properties, keyword.Required).Has(s.KeywordOf(member))
	if s.IsRoot() && listsParameters && member.IsNull() {
		return objection.Without(provider.Anthropic) // whose spec lets these two be null
	}
	return objection
}

// changedKeywords took another kind of value in an older draft.
var changedKeywords = keyword.SetOf(keyword.Items, keyword.ExclusiveMinimum, keyword.ExclusiveMaximum, keyword.RecursiveAnchor)

func isOldForm(k keyword.Keyword, member jsontree.Node) bool {
	if k == keyword.Items {
		return member.Is(jsontree.Array)
	}
	return changedKeywords.Has(k) && member.Is(jsontree.Bool)
}

// oldFormObjection asks who objects to a form that was valid up to a draft.
func oldFormObjection(s *tooldoc.Schema, last keyword.Draft) provider.Objection {
	if s.Tool.Draft() <= last {
		return s.Tool.Profile.On(provider.DeclaredOldForm)
	}
	return s.Tool.Profile.On(provider.InvalidSchema)
}

// checkPythonSet reports a set literal where a list belongs.
func checkPythonSet(p *diagnostics.Pass, s *tooldoc.Schema, list jsontree.Node) {
	if !list.IsUnordered() || s.Tool.Shape.SDKTakesSets {
		return
	}
	p.Report(diagnostics.Finding{
		At:      diagnostics.Value(list),
		Problem: list.Key() + " is a set, not a list",
		Effect:  "it cannot be written as JSON",
		Remedy:  "Use square brackets",
		Fixes:   replaceFix("Change the set to a list", diagnostics.Safe, list, jsonedit.Array(jsonedit.CopyChildren(list)...)),
	})
}
