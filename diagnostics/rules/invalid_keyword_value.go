package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "invalid-keyword-value",
		Summary: "A keyword has the wrong kind of value",
		Why: "The schema then fails the JSON Schema 2020-12 meta-schema. The provider's error gives only the tool's " +
			"index, with no keyword and no path.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.InvalidSchema, provider.InvalidID},
		Outputs:  true,
		Consults: keyword.SetOf(keyword.Type),
		Schema:   checkKeywordValues,
	})
}

func checkKeywordValues(p *diagnostics.Pass, s *tooldoc.Schema) {
	for k, member := range s.Members(keyword.Known &^ keyword.SetOf(keyword.Required)) {
		checkPythonSet(p, s, member)
		switch takes := k.Takes(); {
		case !k.Fits(member):
			checkWrongKind(p, s, k, member)
		case takes.IsCollection():
			for child := range member.Children() {
				checkChildValue(p, s, k, child)
			}
		case k == keyword.Type && !s.HasPlainType:
			for _, name := range repeats(member) {
				reportInvalidValue(p, s, name, "type lists "+validate.Show(name)+" twice", "Remove the repeat",
					removeFix("Remove the repeated entry", diagnostics.Safe, name))
			}
		case k == keyword.ID:
			checkID(p, s, member)
		case k == keyword.Anchor || k == keyword.DynamicAnchor:
			if !matchesClass(member.Str(), "a-zA-Z_", "a-zA-Z0-9_.-") {
				reportInvalidValue(p, s, member, k.String()+" is not a plain name", "Start with a letter, and use only letters, digits, _, - and .", nil)
			}
		}
	}
}

// reportInvalidValue skips a token that is no JSON value at all, which is a syntax error.
func reportInvalidValue(p *diagnostics.Pass, s *tooldoc.Schema, node jsontree.Node, problem, remedy string, fix fixes) {
	if !node.Is(jsontree.Invalid) {
		reportInvalidSchema(p, s, diagnostics.Value(node), problem, remedy, fix)
	}
}

func checkWrongKind(p *diagnostics.Pass, s *tooldoc.Schema, k keyword.Keyword, member jsontree.Node) {
	takes := k.Takes()
	takesNumber := takes == keyword.TakesCount || takes == keyword.TakesNumeral
	isQuotedCount := s.Tool.IsProtobuf() && takesNumber && k.Fits(jsontree.Parse(member.Str()).Root())
	isRootType := k == keyword.Type && s.IsRoot() && !s.Tool.IsOutput
	if isOldForm(k, member) || isQuotedCount || isRootType {
		return
	}
	var fix fixes
	remedy := "Correct the value"
	takesObject := takes == keyword.TakesSchemaMap || takes == keyword.TakesSchema
	isLoneSchema := takes == keyword.TakesSchemaList && member.Is(jsontree.Object)
	isLoneValue := takes == keyword.TakesList && !strings.HasPrefix(member.Str(), "[")
	switch {
	case member.IsEmpty() && member.Is(jsontree.Array) && takesObject: // as PHP writes an empty map
		remedy, fix = "Write {}", replaceFix("Change [] to {}", diagnostics.SafeIf(takes == keyword.TakesSchemaMap), member, jsonedit.Object())
	case member.IsNull(), member.IsEmpty():
		remedy, fix = "Give it a value, or remove it", removeKeyFix(member)
	case takes == keyword.TakesSchema && keyword.TypeMeant(member.Str()) != 0:
		remedy, fix = shorthandRemedy(s, member)
	case isLoneSchema, isLoneValue:
		remedy, fix = "Put it in an array", wrapInArrayFix("Put the value in an array", member)
	case member.Is(jsontree.String):
		fix = unquoteFix(member, diagnostics.SafeIf(takes.IsScalar()), k.Fits)
	}
	reportInvalidValue(p, s, member, k.String()+" must be "+k.Takes().String()+", not "+validate.Show(member), remedy, fix)
}

func checkChildValue(p *diagnostics.Pass, s *tooldoc.Schema, k keyword.Keyword, child jsontree.Node) {
	wanted, isValid := "a schema", keyword.IsSchema(child)
	switch k.Takes() {
	case keyword.TakesFlagMap:
		wanted, isValid = keyword.TakesFlag.String(), child.Is(jsontree.Bool)
	case keyword.TakesNameListMap:
		wanted, isValid = "a list of distinct names", isNameList(child)
	case keyword.TakesDependencyMap:
		isValid = isValid || isNameList(child)
	}
	if isValid {
		return
	}
	if k == keyword.Properties && isStrayKeyword(child) {
		return // it is not meant as a schema
	}
	name := "an entry of " + k.String()
	if child.IsMember() {
		name = wording.Quote(child.Key()) + " in " + k.String()
	}
	remedy, fix := shorthandRemedy(s, child)
	reportInvalidValue(p, s, child, name+" must be "+wanted+", not "+validate.Show(child), remedy, fix)
}

// isNameList reports whether a value is an array of distinct strings.
func isNameList(value jsontree.Node) bool {
	isOther := func(element jsontree.Node) bool { return !element.Is(jsontree.String) }
	return value.Is(jsontree.Array) && !value.AnyElement(isOther) && repeats(value) == nil
}

// shorthandRemedy reads a bare "string" as {"type": "string"}.
func shorthandRemedy(s *tooldoc.Schema, value jsontree.Node) (string, fixes) {
	names := keyword.TypeMeant(value.Str()).Names()
	if names == nil {
		return "Correct the value", nil
	}
	schema := `{"type": "` + names[0] + `"}`
	return "Write " + schema, replaceFix("Change to "+schema, diagnostics.Unsafe, value,
		jsonedit.Object(rewrite.TypeName(s.Tool, names[0]).Named("type")))
}

func checkID(p *diagnostics.Pass, s *tooldoc.Schema, id jsontree.Node) {
	if _, fragment, _ := strings.Cut(id.Str(), "#"); fragment != "" {
		objection := oldFormObjection(s, keyword.Draft7)
		if !objection.Exists() && s.Tool.Draft() <= keyword.Draft7 {
			return
		}
		p.Report(diagnostics.Finding{
			At:        diagnostics.Value(id),
			Problem:   "$id has a fragment, which draft 2020-12 forbids",
			Objection: objection,
			Effect:    notASchema,
			Remedy:    "Use $anchor, or remove it",
			Fixes:     removeKeywordFix(s, id),
		})
	} else if strings.ContainsAny(id.Str(), " \"<>\\^`{|}") {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Value(id),
			Problem:   "$id is not a URI reference",
			Objection: s.Tool.Profile.On(provider.InvalidID),
			Effect:    "a validator may refuse the schema",
			Remedy:    "Write a URI, or use title for a label",
			Fixes:     removeKeywordFix(s, id),
		})
	}
}
