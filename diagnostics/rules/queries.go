package rules

import (
	"iter"
	"slices"
	"strconv"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/validate"
)

// Questions that several rules ask.

func didYouMean(name string) string { return "Did you mean " + text.Quote(name) + "?" }

// mode qualifies a finding whose objection holds only for strict tools, or only for Gemini's parameters field.
func mode(t *tooldoc.Tool) string {
	switch {
	case t.Strict:
		return " in a strict tool"
	case t.Profile.Mode.OpenAPI:
		return " in Gemini's parameters field"
	}
	return ""
}

// outsideSubset is the effect of a portable finding where no provider is known to object.
const outsideSubset = "a gateway or client may mishandle it"

// misspells reports whether the schema has a slip for a keyword, which unknown-keyword reports in its place.
func misspells(s *tooldoc.Schema, k keyword.Keyword) bool {
	if s.Has(keyword.Unknown) {
		for _, member := range s.Members(keyword.SetOf(keyword.Unknown)) {
			if keywordMeant(s, member) == k {
				return true
			}
		}
	}
	return false
}

// anyPeer reports whether a schema for the same value, such as a branch or its host, satisfies the test.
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

// repeats yields each element of a list that equals an earlier one.
func repeats(list jsontree.Node) iter.Seq[jsontree.Node] {
	return func(yield func(jsontree.Node) bool) {
		if !list.First().Next().Exists() {
			return
		}
		seen := make(map[string]struct{})
		for element := range list.Elements() {
			before := len(seen)
			if seen[element.Canonical()] = struct{}{}; len(seen) == before && !yield(element) {
				return
			}
		}
	}
}

// invalidity returns who objects to a schema that is not valid JSON Schema.
func invalidity(s *tooldoc.Schema) provider.Objection {
	return s.Tool.Profile.On(provider.InvalidSchema)
}

const notASchema = "it is not valid JSON Schema"

// toolField returns the schema for one of a tool's own keys.
func toolField(t *tooldoc.Tool, key string) jsontree.Node {
	if t.Shape == provider.GeminiShape {
		key = tooldoc.CamelCase(key)
	}
	return t.Shape.Owner().Field(key)
}

// reportViolations reports each way in which a value breaks a schema of the provider data.
func reportViolations(p *diagnostics.Pass, schema, value jsontree.Node, objection provider.Objection) {
	validator := validate.Validator{}
	if p.Doc.Shape == provider.GeminiShape {
		validator.Respell = tooldoc.CamelCase
	}
	for _, violation := range validator.Check(schema, schema, value) {
		f := violationFinding(violation, value.Key()+pathFrom(value, violation.Node))
		f.Objection = objection
		p.Report(f)
	}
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
	f := diagnostics.Finding{At: diagnostics.Value(v.Node), Problem: text.Printable(text.Shorten(subject, 80)) + " " + v.Problem(), Remedy: "Correct it"}
	switch meant := v.NearMiss(); {
	case v.IsAboutKey() && meant != "":
		f.At, f.Remedy, f.Fixes = diagnostics.Key(v.Node), didYouMean(meant), respelling(v.Node, meant)
	case v.IsAboutKey():
		f.At, f.Remedy, f.Fixes = diagnostics.Key(v.Node), "Remove it", removalOfKey(v.Node)
	case meant != "":
		f.Remedy, f.Fixes = didYouMean(meant), correction(v.Node, meant)
	case v.Keyword == keyword.Required:
		f.At, f.Remedy = diagnostics.Lacking(v.Node), "Add it"
	case v.Keyword == keyword.Type && v.Node.Is(jsontree.String):
		f.Fixes = unquoting(v.Node, diagnostics.Unsafe, func(inner jsontree.Node) bool { return v.Types().Accepts(inner) && !inner.Is(jsontree.Null) })
	}
	return f
}
