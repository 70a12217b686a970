package validate

import (
	"slices"
	"strings"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/wording"
)

// IsAboutKey reports whether the member itself is unwelcome, whatever its value.
func (v Violation) IsAboutKey() bool {
	return v.Node.IsMember() && keyword.SetOf(keyword.Unknown, keyword.AdditionalProperties, keyword.PropertyNames).Has(v.Keyword)
}

// Problem says what is wrong, as the end of a sentence about the value: "must be a string, not a number".
func (v Violation) Problem() string {
	bound := Show(v.Constraint)
	switch v.Keyword {
	case keyword.Unknown, keyword.AdditionalProperties, keyword.PropertyNames:
		return "is not allowed here"
	case keyword.Type:
		return "must be " + describeTypes(v.Types()) + ", not " + v.Node.Kind().String()
	case keyword.Required:
		return "lacks " + wording.Quote(v.Missing)
	case keyword.Const:
		return "must be " + bound
	case keyword.Enum:
		return "must be " + showChoices(v.Constraint) + ", not " + Show(v.Node)
	case keyword.Pattern:
		return "does not match the pattern " + bound
	case keyword.Minimum:
		return "must be at least " + bound
	case keyword.Maximum:
		return "must be at most " + bound
	case keyword.MaxItems, keyword.MaxProperties:
		return "may hold at most " + bound + " entries"
	case keyword.MinItems, keyword.MinProperties:
		return "needs " + bound + " or more entries"
	case keyword.MaxLength:
		return "may have at most " + bound + " characters"
	case keyword.MinLength:
		return "needs " + bound + " or more characters"
	case keyword.AnyOf:
		return "matches no branch of anyOf"
	case keyword.OneOf:
		return "must match exactly one branch of oneOf"
	default:
		return "breaks " + v.Keyword.String() + ": " + bound
	}
}

// NearMiss returns the allowed key or value that the fault is probably a typo for, or "".
func (v Violation) NearMiss() string {
	switch v.Keyword {
	case keyword.AdditionalProperties:
		if meant := wording.Nearest(v.Node.Key(), v.Constraint.Parent().Get("properties").Keys()); !v.Node.Parent().Has(meant) {
			return meant
		}
	case keyword.Enum:
		if v.Node.Str() != "" {
			return wording.Nearest(v.Node.Str(), slices.Values(v.AllowedStrings()))
		}
	default:
	}
	return ""
}

// AllowedStrings returns the values of a violated enum, with "" for each that is not a string.
func (v Violation) AllowedStrings() (allowed []string) {
	for value := range v.Constraint.Elements() {
		allowed = append(allowed, value.Str())
	}
	return allowed
}

// Show writes a value in a message: short, on one line and printable.
func Show(value jsontree.Node) string {
	const limit = 40
	if value.Is(jsontree.String) {
		return wording.Quote(wording.Shorten(value.Str(), limit))
	}
	if value.Span().Len() > 100*limit {
		return value.Kind().String()
	}
	return wording.Printable(wording.Shorten(jsonedit.Compact(value), limit))
}

// showChoices writes the first few values of a list as alternatives.
func showChoices(list jsontree.Node) string {
	const limit = 6
	var shown []string
	for value := range list.Elements() {
		if len(shown) == limit {
			return strings.Join(shown, ", ") + " or another listed value"
		}
		shown = append(shown, Show(value))
	}
	if shown == nil {
		return "a listed value"
	}
	return wording.List(shown, "or")
}

// Types returns the types that a violated type keyword asks for.
func (v Violation) Types() keyword.Types { return DeclaredTypes(v.Constraint) }

func describeTypes(types keyword.Types) string {
	names := types.Names()
	for i, name := range names {
		if strings.ContainsAny(name[:1], "aio") {
			names[i] = "an " + name
		} else if name != "null" {
			names[i] = "a " + name
		}
	}
	return wording.List(names, "or")
}
