package rules

import (
	"slices"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// Questions that several rules ask.

func didYouMean(name string) string { return "Did you mean " + wording.Quote(name) + "?" }

// anyPeer reports whether the test holds for the schema or a peer: another for the same value, such as its branch,
// the schema around it if it is a branch, or what one of those refers to.
func anyPeer(s *tooldoc.Schema, test func(*tooldoc.Schema) bool) bool {
	if !keyword.InPlace.Has(s.Via) && !s.HasAny(keyword.InPlace) {
		return test(s.Resolved()) || test(s)
	}
	for at := s; ; at = at.Parent() {
		if test(at) || test(at.Resolved()) {
			return true
		}
		if !keyword.InPlace.Has(at.Via) {
			break
		}
	}
	return slices.ContainsFunc(s.InPlace(), func(peer *tooldoc.Schema) bool { return test(peer) || test(peer.Resolved()) })
}

// repeats returns each element of a list that equals an earlier one.
func repeats(list jsontree.Node) (repeated []jsontree.Node) {
	if !list.First().Next().Exists() {
		return nil
	}
	seen := map[string]bool{}
	for element := range list.Elements() {
		value := element.Canonical()
		if seen[value] {
			repeated = append(repeated, element)
		}
		seen[value] = true
	}
	return repeated
}

// invalidity returns who objects to a schema that is not valid JSON Schema.
func invalidity(s *tooldoc.Schema) provider.Objection {
	return s.Tool.Profile.On(provider.InvalidSchema)
}

const notASchema = "it is not valid JSON Schema"

// invalidityOf returns who objects to one invalid value. Anthropic's spec lets the root's properties and required be null.
func invalidityOf(s *tooldoc.Schema, member jsontree.Node) provider.Objection {
	objection := invalidity(s)
	// Protobuf takes one value for a list and quotes around a number, so only a wrong structure is certain.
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
		return objection.Without(provider.Anthropic)
	}
	return objection
}

// isPlainName reports whether a name is an identifier that every provider takes.
func isPlainName(name string) bool {
	for i, r := range name {
		switch {
		case 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z', r == '_':
		case '0' <= r && r <= '9' && i > 0:
		default:
			return false
		}
	}
	return name != "" && len(name) <= rewrite.PortableNameLength
}

// isSpeltWith reports whether a name has characters, all of them in a class, and starts with one of first, if that is set.
func isSpeltWith(name, first, class string) bool {
	_, at := provider.FirstOutside(name, first, class)
	return name != "" && at < 0
}
