package rules

import (
	"strconv"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/wording"
)

// Findings made from what the validator reports.

func violationFindings(p *diagnostics.Pass, schema, value jsontree.Node) (findings []diagnostics.Finding) {
	validator := validate.Validator{Respell: p.Doc.Shape.Key}
	for _, violation := range validator.Check(schema, schema, value) {
		findings = append(findings, violationFinding(violation, value.Key()+pathFrom(value, violation.Node)))
	}
	return findings
}

// pathFrom spells the way from a value to a node in it: .filter.tags[0].
func pathFrom(value, node jsontree.Node) string {
	switch {
	case node == value:
		return ""
	case node.IsMember():
		return pathFrom(value, node.Parent()) + "." + node.Key()
	}
	return pathFrom(value, node.Parent()) + "[" + strconv.Itoa(node.Index()) + "]"
}

// violationFinding words a violation, and offers the near miss, the removal or the unquoted value.
func violationFinding(v validate.Violation, subject string) diagnostics.Finding {
	f := diagnostics.Finding{
		At:      diagnostics.Value(v.Node),
		Problem: wording.Printable(wording.Shorten(subject, 80)) + " " + v.Problem(),
		Remedy:  "Correct it",
	}
	isNullMember := v.Keyword == keyword.Type && v.Node.IsNull() && v.Node.IsMember()
	switch meant := v.NearMiss(); {
	case v.IsAboutKey() && meant != "":
		f.At, f.Remedy, f.Fixes = diagnostics.Key(v.Node), didYouMean(meant), renameKeyFix(v.Node, meant)
	case v.IsAboutKey(), isNullMember:
		f.At, f.Remedy, f.Fixes = diagnostics.Key(v.Node), "Remove it", removeKeyFix(v.Node)
	case meant != "":
		f.Remedy, f.Fixes = didYouMean(meant), correctStringFix(v.Node, meant)
	case v.Keyword == keyword.Required:
		f.At, f.Remedy = diagnostics.Lacking(v.Node), "Add it"
	case v.Keyword == keyword.Type && v.Node.Is(jsontree.String):
		f.Fixes = unquoteFix(v.Node, diagnostics.Unsafe, func(inner jsontree.Node) bool {
			return v.Types().Accepts(inner) && !inner.IsNull()
		})
	}
	return f
}
