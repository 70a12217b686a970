package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "invalid-enum",
		Summary: "An enum is empty, repeats a value, or is at odds with its type",
		Why: "No value satisfies an empty enum, and a value of another type can never be passed. On an array, the enum " +
			"belongs in items.",
		Severity: diagnostics.Warning,
		On:       keyword.SetOf(keyword.Enum, keyword.Const),
		Schema:   checkEnum,
	})
}

func checkEnum(p *diagnostics.Pass, s *tooldoc.Schema) {
	if constant := s.Get(keyword.Const); constant.IsWellFormed() && s.Types != 0 && !s.Types.Accepts(constant) {
		p.Report(diagnostics.Finding{
			At:      diagnostics.Value(constant),
			Problem: "const is not of type " + wording.List(s.Types.Names(), "or"),
			Effect:  "no value is valid",
			Remedy:  "Correct the value or the type",
			Fixes:   unquoteFix(constant, diagnostics.Unsafe, s.Types.Accepts),
		})
	}
	list := s.Get(keyword.Enum).If(jsontree.Array)
	if list.IsEmpty() {
		p.Report(diagnostics.Finding{
			At:      diagnostics.Value(list),
			Problem: "the enum is empty",
			Effect:  "no value is valid",
			Remedy:  "List the values, or remove it",
			Fixes:   removeKeyFix(list),
		})
	}
	checkEnumRepeats(p, s, list)
	if s.Types != 0 {
		checkEnumTypes(p, s, list)
	}
}

func checkEnumRepeats(p *diagnostics.Pass, s *tooldoc.Schema, list jsontree.Node) {
	title, safety := "Remove the repeated entry", diagnostics.Safe
	if labels := labelsFor(s, list); labels.Exists() {
		title, safety = title+" ("+wording.Quote(labels.Key())+" then no longer lines up)", diagnostics.Manual
	}
	for _, value := range repeats(list) {
		p.Report(diagnostics.Finding{
			At:      diagnostics.Value(value),
			Problem: "the enum lists " + validate.Show(value) + " twice",
			Effect:  "another value may be missing",
			Remedy:  "Remove the repeat",
			Fixes:   removeFix(title, safety, value),
		})
	}
}

// labelsFor returns a list such as enumDescriptions, whose entries belong to the enum's by their places.
func labelsFor(s *tooldoc.Schema, list jsontree.Node) jsontree.Node {
	for _, member := range s.Members(keyword.SetOf(keyword.Unknown)) {
		isAboutEnum := strings.Contains(strings.ToLower(member.Key()), "enum")
		mayBeLabels := isAboutEnum || member.Len() == list.Len()
		if member.Is(jsontree.Array) && mayBeLabels {
			return member
		}
	}
	return jsontree.Node{}
}

func checkEnumTypes(p *diagnostics.Pass, s *tooldoc.Schema, list jsontree.Node) {
	var mismatches []jsontree.Node
	var found keyword.Types
	for value := range list.Children() {
		isQuotedForGemini := s.Tool.IsProtobuf() && value.Is(jsontree.String) && s.Types&keyword.Numeric != 0
		isAllowedNull := value.IsNull() && s.Get(keyword.Nullable).IsTrue()
		if !s.Types.Accepts(value) && !isQuotedForGemini && !isAllowedNull && value.IsWellFormed() {
			mismatches, found = append(mismatches, value), found|keyword.TypeOf(value)
		}
	}
	if mismatches == nil {
		return
	}
	isLoneValue := len(mismatches) == 1 && s.Types != keyword.Array
	if len(mismatches) < list.Len() || isLoneValue {
		reportEnumValues(p, s, mismatches)
	} else {
		reportWholeEnum(p, s, list, found)
	}
}

func reportEnumValues(p *diagnostics.Pass, s *tooldoc.Schema, mismatches []jsontree.Node) {
	hasSeveralValues := s.Get(keyword.Enum).Len() > 1
	for _, value := range mismatches {
		f := diagnostics.Finding{
			At:      diagnostics.Value(value),
			Problem: "the enum value " + validate.Show(value) + " is not of type " + wording.List(s.Types.Names(), "or"),
			Effect:  "it can never be passed",
			Remedy:  "Correct the value or the type",
			Fixes:   unquoteFix(value, diagnostics.Unsafe, s.Types.Accepts),
		}
		if hasSeveralValues {
			f.Fixes = joinFixes(f.Fixes, removeFix("Remove the value", diagnostics.Manual, value))
		}
		p.Report(f)
	}
}

// reportWholeEnum reports an enum in which no value fits. found holds the types of its values.
func reportWholeEnum(p *diagnostics.Pass, s *tooldoc.Schema, list jsontree.Node, found keyword.Types) {
	f := diagnostics.Finding{
		At:      diagnostics.Key(list),
		Problem: "no value of the enum is of type " + wording.List(s.Types.Names(), "or"),
		Effect:  "no value is valid",
		Remedy:  "Correct the values or the type",
	}
	if found&keyword.Number != 0 {
		found &^= keyword.Integer
	}
	if s.Types == keyword.Array {
		f.Remedy, f.Fixes = "Move the enum into items", moveIntoItemsFix(s, list)
	} else if names := found.Names(); len(names) == 1 && !s.IsRoot() {
		f.Fixes = changeTypeFix(s, names[0])
	}
	p.Report(f)
}
