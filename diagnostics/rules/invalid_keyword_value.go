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
		Schema:   checkKeywordValues,
	})
}

func checkKeywordValues(p *diagnostics.Pass, s *tooldoc.Schema) {
	for k, member := range s.Members(keyword.Known &^ keyword.SetOf(keyword.Required)) {
		checkIsNoSet(p, s, member)
		switch takes := k.Takes(); {
		case !k.Fits(member):
			checkMisfit(p, s, k, member)
		case takes.IsCollection():
			for child := range member.Children() {
				checkChildValue(p, s, k, child)
			}
		case k == keyword.Type && !s.HasPlainType:
			for _, name := range repeats(member) {
				reportInvalid(p, s, name, "type lists "+validate.Show(name)+" twice", "Remove the repeat",
					removal("Remove the repeated entry", diagnostics.Safe, name))
			}
		case k == keyword.ID:
			checkID(p, s, member)
		case k == keyword.Anchor || k == keyword.DynamicAnchor:
			if !isSpeltWith(member.Str(), "a-zA-Z_", "a-zA-Z0-9_.-") {
				reportInvalid(p, s, member, k.String()+" is not a plain name", "Start with a letter, and use only letters, digits, _, - and .", nil)
			}
		}
	}
}

func checkIsNoSet(p *diagnostics.Pass, s *tooldoc.Schema, list jsontree.Node) {
	sdkMakesList := s.Tool.Shape.Owner == provider.Gemini || s.Tool.Shape.Owner == provider.MCP
	if !list.IsUnordered() || sdkMakesList {
		return
	}
	var elements []jsonedit.Value
	for element := range list.Elements() {
		elements = append(elements, jsonedit.Copy(element))
	}
	p.Report(diagnostics.Finding{
		At:      diagnostics.Value(list),
		Problem: list.Key() + " is a set, not a list",
		Effect:  "it cannot be written as JSON",
		Remedy:  "Use square brackets",
		Fixes:   replacement("Change the set to a list", diagnostics.Safe, list, jsonedit.Array(elements...)),
	})
}

// reportInvalid leaves a token that is no JSON value to syntax-error.
func reportInvalid(p *diagnostics.Pass, s *tooldoc.Schema, node jsontree.Node, problem, remedy string, fix fixes) {
	if !node.Is(jsontree.Invalid) {
		reportNotASchema(p, s, diagnostics.Value(node), problem, remedy, fix)
	}
}

func reportNotASchema(p *diagnostics.Pass, s *tooldoc.Schema, at diagnostics.Anchor, problem, remedy string, fix fixes) {
	p.Report(diagnostics.Finding{
		At:        at,
		Problem:   problem,
		Objection: invalidityOf(s, at.Node),
		Effect:    notASchema,
		Remedy:    remedy,
		Fixes:     fix,
	})
}

func checkMisfit(p *diagnostics.Pass, s *tooldoc.Schema, k keyword.Keyword, member jsontree.Node) {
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
		remedy, fix = "Write {}", replacement("Change [] to {}", diagnostics.SafeIf(takes == keyword.TakesSchemaMap), member, jsonedit.Object())
	case member.IsNull(), member.IsEmpty():
		remedy, fix = "Give it a value, or remove it", removalOfKey(member)
	case takes == keyword.TakesSchema && keyword.TypeMeant(member.Str()) != 0:
		remedy, fix = shorthandRemedy(s, member)
	case isLoneSchema, isLoneValue:
		remedy, fix = "Put it in an array", intoArray("Put the value in an array", member)
	case member.Is(jsontree.String):
		fix = unquoting(member, diagnostics.SafeIf(takes.IsScalar()), k.Fits)
	}
	reportInvalid(p, s, member, k.String()+" must be "+k.Takes().String()+", not "+validate.Show(member), remedy, fix)
}

func checkChildValue(p *diagnostics.Pass, s *tooldoc.Schema, k keyword.Keyword, child jsontree.Node) {
	wanted := "a schema"
	switch takes := k.Takes(); {
	case takes == keyword.TakesFlagMap:
		wanted = keyword.TakesFlag.String()
		if child.Is(jsontree.Bool) {
			return
		}
	case takes == keyword.TakesNameListMap:
		wanted = "a list of distinct names"
		if isNameList(child) {
			return
		}
	case keyword.IsSchema(child), takes == keyword.TakesDependencyMap && isNameList(child), k == keyword.Properties && isStrayKeyword(child):
		return
	}
	name := "an entry of " + k.String()
	if child.IsMember() {
		name = wording.Quote(child.Key()) + " in " + k.String()
	}
	remedy, fix := shorthandRemedy(s, child)
	reportInvalid(p, s, child, name+" must be "+wanted+", not "+validate.Show(child), remedy, fix)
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
	return "Write " + schema, replacement("Change to "+schema, diagnostics.Unsafe, value,
		jsonedit.Object(rewrite.TypeName(s.Tool, names[0]).Named("type")))
}

func checkID(p *diagnostics.Pass, s *tooldoc.Schema, id jsontree.Node) {
	if _, fragment, _ := strings.Cut(id.Str(), "#"); fragment != "" {
		if !oldFormObjection(s, keyword.Draft7).Exists() && s.Tool.Draft() <= keyword.Draft7 {
			return
		}
		p.Report(diagnostics.Finding{
			At:        diagnostics.Value(id),
			Problem:   "$id has a fragment, which draft 2020-12 forbids",
			Objection: oldFormObjection(s, keyword.Draft7),
			Effect:    notASchema,
			Remedy:    "Use $anchor, or remove it",
			Fixes:     keywordRemoval(s, id),
		})
	} else if strings.ContainsAny(id.Str(), " \"<>\\^`{|}") {
		p.Report(diagnostics.Finding{
			At:        diagnostics.Value(id),
			Problem:   "$id is not a URI reference",
			Objection: s.Tool.Profile.On(provider.InvalidID),
			Effect:    "a validator may refuse the schema",
			Remedy:    "Write a URI, or use title for a label",
			Fixes:     keywordRemoval(s, id),
		})
	}
}
