package rules

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// Guesses at what a misspelt or misplaced key or name was meant to be.

func didYouMean(name string) string { return "Did you mean " + wording.Quote(name) + "?" }

// blameMisspelling completes a finding about a keyword that the schema lacks. If one of its keys is that keyword
// misspelt, the key is the cause, and correcting it the remedy.
func blameMisspelling(f diagnostics.Finding, s *tooldoc.Schema, k keyword.Keyword) diagnostics.Finding {
	if !s.Has(keyword.Unknown) {
		return f
	}
	for _, member := range s.Members(keyword.SetOf(keyword.Unknown)) {
		if keywordMeant(s, member) == k {
			f.Cause, f.Fixes = member, correctKeywordFix(member, k)
			f.Remedy = "Change " + wording.Quote(member.Key()) + " to " + wording.Quote(k.String())
			break
		}
	}
	return f
}

// correctKeywordFix renames a key to the keyword that it is a typo for. For another word, that is a guess.
func correctKeywordFix(member jsontree.Node, meant keyword.Keyword) fixes {
	if key := member.Key(); key == "choices" || key == "options" {
		return manualOnly(renameKeyFix(member, meant.String()))
	}
	return renameKeyFix(member, meant.String())
}

// keywordMeant returns the keyword that an unknown member is a typo for, or Unknown.
func keywordMeant(s *tooldoc.Schema, member jsontree.Node) keyword.Keyword {
	var meant keyword.Keyword
	switch key := member.Key(); key {
	case "example", "comment", "id", "schema", "ref", "defs", "note", "when":
		return keyword.Unknown // other vocabularies have these
	case "desc":
		meant = keyword.Description
	case "typ":
		meant = keyword.Type
	case "props":
		meant = keyword.Properties
	case "choices", "options":
		meant = keyword.Enum
	case "min", "max":
		meant = boundFor(s.Types, key)
	default:
		meant = keyword.Lookup(wording.Nearest(key, keyword.Names()))
	}
	takesSchemas := meant.Takes() == keyword.TakesSchema || meant.Takes() == keyword.TakesSchemaMap
	isParameter := !takesSchemas && isStrayParameter(s, member)
	if s.Has(meant) || !meant.Fits(member) || isParameter {
		return keyword.Unknown
	}
	return meant
}

// boundFor returns the keyword that bounds a type at the end that a key starts with, "min" or "max", or else Unknown.
func boundFor(types keyword.Types, key string) keyword.Keyword {
	pair := bounds{keyword.Minimum, keyword.Maximum}
	if types&keyword.String != 0 {
		pair = bounds{keyword.MinLength, keyword.MaxLength}
	} else if types&keyword.Array != 0 {
		pair = bounds{keyword.MinItems, keyword.MaxItems}
	}
	switch {
	case strings.HasPrefix(key, "min"):
		return pair.lower
	case strings.HasPrefix(key, "max"):
		return pair.upper
	}
	return keyword.Unknown
}

func isStrayParameter(s *tooldoc.Schema, member jsontree.Node) bool {
	isUntypedElement := s.Via == keyword.Items && !s.Has(keyword.Type)
	holdsParameters := s.IsObject() || isUntypedElement
	looksLikeSchema := keyword.TypeMeant(member.Get("type").Str()) != 0 && !strings.HasPrefix(member.Key(), "x-")
	return holdsParameters && looksLikeSchema && !s.Get(keyword.Properties).Has(member.Key())
}

// isStrayKeyword reports whether a member of properties is a keyword of the object, not a parameter of that name.
func isStrayKeyword(member jsontree.Node) bool {
	switch keyword.Lookup(member.Key()) {
	case keyword.Required:
		return member.Is(jsontree.Array)
	case keyword.AdditionalProperties:
		return member.Is(jsontree.Bool)
	case keyword.Type:
		return member.Str() == "object"
	case keyword.Description, keyword.Title:
		return member.Is(jsontree.String) && keyword.TypeMeant(member.Str()) == 0
	default:
		return false
	}
}

// maxSuggestions bounds the search for near misses, which compares each unknown name with every known one.
const maxSuggestions = 20

// nearMissSafety grades the correction of one of several unknown names to the nearest known one. It is a guess if
// another is near too or if their numbers differ, as in line1 and line2. So many unknown names are no typos at all.
func nearMissSafety(written, meant string, known iter.Seq[string], unknownCount int) diagnostics.Safety {
	others := slices.DeleteFunc(slices.Collect(known), func(name string) bool { return name == meant })
	isOnlyReading := wording.Fold(written) == wording.Fold(meant) || wording.Nearest(written, slices.Values(others)) == ""
	if isOnlyReading && digitsOf(written) == digitsOf(meant) && unknownCount <= maxSuggestions {
		return diagnostics.Unsafe
	}
	return diagnostics.Manual
}

func digitsOf(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

// isFlattened reports whether the schema's keywords are written on the tool itself.
func isFlattened(t *tooldoc.Tool) bool {
	return !t.SchemaMember.Exists() && t.Extra("properties").Is(jsontree.Object)
}

func belongsInSchema(member jsontree.Node) bool {
	k := keyword.Lookup(member.Key())
	if k == keyword.Type {
		return member.Str() == "object"
	}
	return k != keyword.Unknown && !keyword.Annotations.Has(k)
}
