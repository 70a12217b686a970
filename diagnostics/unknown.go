package diagnostics

import (
	"slices"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

// Rules see only what could be read. This file decides, for all of them, whether what could not might make
// a finding false. It goes by how far a rule of each kind can look, and in doubt says yes.

// doubt is how much a finding depends on unknown parts.
type doubt uint8

const (
	noDoubt doubt = iota
	// fixInDoubt: the finding holds, but a fix that does more than remove its member may be wrong.
	fixInDoubt
	findingInDoubt
)

func (p *Pass) doubtAbout(d *Diagnostic) doubt {
	switch {
	case p.Doc.IsFound && d.Tool != nil && d.Tool.IsForeign():
		return findingInDoubt // the app must sort such a list by provider
	case !p.Doc.Tree.IsCode() && !p.Doc.HasUnknownTools:
		return noDoubt
	case isAboutUnknownValue(d):
		return findingInDoubt
	case d.Rule.Syntax:
		return noDoubt
	case dependsOnUnknownStrictness(d, p.Doc):
		return findingInDoubt
	case d.Schema != nil:
		return p.doubtInSchema(d)
	case isInDoubtOutsideSchemas(d, p.Doc):
		return findingInDoubt
	}
	return noDoubt
}

func isAboutUnknownValue(d *Diagnostic) bool {
	hasUnknownType := d.Tool != nil && d.Tool.Type.Is(jsontree.Unknown)
	return hasUnknownType || d.At.Node.Is(jsontree.Unknown) || d.Cause.Is(jsontree.Unknown)
}

// dependsOnUnknownStrictness knows that strict mode overrules some advice, and that strict tools share their limits.
func dependsOnUnknownStrictness(d *Diagnostic, doc *tooldoc.Document) bool {
	t := d.Tool
	if t == nil {
		return false
	}
	hasUnknownFlag := t.Node.IsPartial() || t.Extra("strict").Is(jsontree.Unknown)
	mayBeOverruled := isAdvice(d.Rule) && t.Shape.HasStrict && hasUnknownFlag
	countsUnknownTools := d.Rule.Document != nil && t.Strict && doc.List.HasUnknown()
	return mayBeOverruled || countsUnknownTools
}

func (p *Pass) doubtInSchema(d *Diagnostic) doubt {
	if !d.Tool.Entry.HasUnknown() {
		return noDoubt
	}
	consulted := consultedBy(d)
	isInDoubt := hasUnknownNearby(d, consulted)
	if !isInDoubt && consulted&keyword.Peers != 0 {
		isInDoubt = p.hasUnknownInReach(d)
	}
	switch {
	case !isInDoubt:
		return noDoubt
	case d.Rule.Group != "" && !d.At.lacking: // a group objects to a keyword wherever it stands
		return fixInDoubt
	}
	return findingInDoubt
}

func isAdvice(rule *Rule) bool { return rule.Group != "" || rule.Severity < Warning }

func isInDoubtOutsideSchemas(d *Diagnostic, doc *tooldoc.Document) bool {
	node, t := d.At.Node, d.Tool
	switch {
	case node == doc.List:
		return false // a count can only grow
	case t == nil:
		return doc.HasUnknownTools || node.HasUnknown() || doc.Choice.Node.HasUnknown() || doc.Request.Get("thinking").HasUnknown()
	case t.Extra("input_examples").Contains(node):
		return node.HasUnknown() || node.Parent().HasUnknown() || t.SchemaMember.HasUnknown()
	case d.Rule.Document != nil: // it compares tools, or reads the request
		readsUnknownRequest := t.Kind == tooldoc.Builtin && doc.Request.HasUnknown()
		return doc.HasUnknownTools || doc.List.Or(t.Entry).HasUnknown() || readsUnknownRequest
	case t.Kind == tooldoc.Builtin:
		return doc.HasUnknownTools || t.Entry.HasUnknown()
	case node == t.NameNode, node == t.Description:
		return false
	case t.Node.IsPartial(), t.Entry.IsPartial():
		return true
	case node == t.Node, node == t.Entry:
		return false
	}
	return node.HasUnknown() || node.Parent().IsPartial()
}

// consultedBy returns the keywords whose values may matter to a finding or its fixes.
func consultedBy(d *Diagnostic) keyword.Set {
	if d.Rule.Consults == 0 || d.Tool.HasHiddenRef { // such a reference may point at what a fix changes
		return anyButProse
	}
	return d.Rule.Consults
}

// hasUnknownNearby looks at the finding's own schema, as in {"enum": COLOURS, "default": "red"},
// and at the few keywords elsewhere that say how to read it.
func hasUnknownNearby(d *Diagnostic, consulted keyword.Set) bool {
	s, node, root := d.Schema, d.At.Node, d.Tool.Root()
	switch {
	case root.Node.IsPartial(), root.Get(keyword.Dialect).Is(jsontree.Unknown):
		return true
	case node.IsPartial(), hasUnknownKeyword(s, consulted):
		return true
	case node == s.Node:
		mayBeRequired := s == s.Host() && s.IsProperty() && hasUnknownRequired(s.Parent())
		return mayBeRequired && consulted.Has(keyword.Required)
	}
	hasUnknownSiblings := node.IsMember() && node.Parent().IsPartial()
	isPartlyUnknown := consulted != anyButProse && node.HasUnknown()
	return hasUnknownSiblings || isPartlyUnknown
}

// hasUnknownInReach looks where references, branches and samples lead a rule, as in {"allOf": [BASE], "required": ["id"]},
// and where advice weighs all that a schema holds.
func (p *Pass) hasUnknownInReach(d *Diagnostic) bool {
	s, node, host := d.Schema, d.At.Node, d.Schema.Host()
	var reach *tooldoc.Schema
	switch {
	case d.Tool.Uses.Has(keyword.Ref), d.Tool.Uses&keyword.Containers != 0:
		reach = d.Tool.Root()
	case isInSample(s, node), host.HasAny(keyword.InPlace), isAdvice(d.Rule) && d.At.lacking:
		reach = host
	default:
		return false
	}
	isLacking := d.At.lacking || node == s.Get(keyword.Description)
	mayBeSupplied := isLacking && reach.Node.HasUnknown() // even by prose
	isUnknownSample := node.HasUnknown() && isInSample(s, node)
	return mayBeSupplied || isUnknownSample || p.hasUnknownBelow(reach)
}

// isInSample reports whether a node lies in a value that is checked against the whole schema, such as its default.
func isInSample(s *tooldoc.Schema, node jsontree.Node) bool {
	for _, sample := range s.Members(keyword.SetOf(keyword.Default, keyword.Examples, keyword.Enum, keyword.Const)) {
		if sample.Contains(node) {
			return true
		}
	}
	return false
}

func hasUnknownRequired(s *tooldoc.Schema) bool {
	return s.Node.IsPartial() || s.Get(keyword.Required).HasUnknown()
}

const anyButProse = ^keyword.Annotations

// hasUnknownKeyword reports whether some keywords of a schema may say more about its own value than could be read.
// The schema of a property does not count.
func hasUnknownKeyword(s *tooldoc.Schema, among keyword.Set) bool {
	if s.Node.IsPartial() {
		return true
	}
	for member := range s.Node.Members() {
		k := s.KeywordOf(member)
		holdsSchemas := k == keyword.Properties || k == keyword.Items || keyword.Containers.Has(k)
		switch {
		case !among.Has(k):
		case member.Is(jsontree.Unknown), member.IsPartial(), !holdsSchemas && member.HasUnknown():
			return true
		}
	}
	return false
}

// hasUnknownBelow is hasUnknownKeyword for a schema and all in it, and counts a wholly unknown property too.
func (p *Pass) hasUnknownBelow(s *tooldoc.Schema) bool {
	if p.unknownBelow == nil {
		p.unknownBelow = map[*tooldoc.Schema]bool{}
	}
	has, isCached := p.unknownBelow[s]
	if !isCached {
		has = s.Node.HasUnknown() && slices.ContainsFunc(s.Subtree(), func(inner tooldoc.Schema) bool {
			return hasUnknownKeyword(&inner, anyButProse) || hasUnknownSubschema(&inner)
		})
		p.unknownBelow[s] = has
	}
	return has
}

func hasUnknownSubschema(s *tooldoc.Schema) bool {
	isUnknown := func(schema jsontree.Node) bool { return schema.Is(jsontree.Unknown) }
	for _, schemas := range s.Members(keyword.Containers | keyword.SetOf(keyword.Properties)) {
		if schemas.If(jsontree.Object).AnyChild(isUnknown) {
			return true
		}
	}
	return false
}
