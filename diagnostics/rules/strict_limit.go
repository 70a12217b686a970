package rules

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "strict-limit",
		Summary: "The strict tools of a request pass one of Anthropic's limits",
		Why: "A request may hold 20 strict tools, with 24 optional parameters and 16 unions among them. One tool that " +
			"alone reaches either count has been refused as too complex, a limit that is not published. A file gives " +
			"only a lower bound if more tools are sent with it.",
		Severity: diagnostics.Warning,
		Checks: []provider.Check{provider.StrictTools, provider.OptionalInAll, provider.UnionsInAll, provider.OptionalInOne,
			provider.UnionsInOne},
		Document: checkStrictLimits,
	})
}

func checkStrictLimits(p *diagnostics.Pass) {
	var strict []*tooldoc.Tool
	var flags []jsontree.Node
	for t := range p.Doc.Sent() {
		if t.Strict {
			strict, flags = append(strict, t), append(flags, t.Extra("strict"))
		}
	}
	if strict == nil {
		return
	}
	profile := strict[0].Profile
	reportOverLimit(p, profile, provider.StrictTools, flags, "the request has %d strict tools and the limit is %d",
		"Keep strict for the tools that need it most")
	if p.Doc.ResponseFormat != nil {
		strict = slices.Insert(strict, 0, p.Doc.ResponseFormat)
	}
	checkStrictCount(p, strict, strictCount{
		inAll:  provider.OptionalInAll,
		inOne:  provider.OptionalInOne,
		find:   optionalNodes,
		noun:   "optional parameters",
		remedy: "Make some required, or make fewer tools strict",
	})
	checkStrictCount(p, strict, strictCount{
		inAll:  provider.UnionsInAll,
		inOne:  provider.UnionsInOne,
		find:   unionNodes,
		noun:   "parameters with a union type",
		remedy: "Give some one type, or make fewer tools strict",
	})
}

// strictCount is something that is limited in all strict tools together, and in each one.
type strictCount struct {
	inAll, inOne provider.Check
	find         func(*tooldoc.Tool) []jsontree.Node
	noun, remedy string
}

func checkStrictCount(p *diagnostics.Pass, strict []*tooldoc.Tool, count strictCount) {
	profile := strict[0].Profile
	if !profile.Knows(count.inAll) {
		return
	}
	byTool := make([][]jsontree.Node, len(strict))
	for i, t := range strict {
		byTool[i] = count.find(t)
	}
	problem := "the strict tools have %d " + count.noun + " in all and the limit is %d"
	if reportOverLimit(p, profile, count.inAll, slices.Concat(byTool...), problem, count.remedy) {
		return
	}
	problem = "this one strict tool has %d " + count.noun + ", and more than %d have proved too complex to compile"
	for _, nodes := range byTool {
		reportOverLimit(p, profile, count.inOne, nodes, problem, count.remedy)
	}
}

// usedSchemas has each definition that is in use once. That is a lower bound, since how a shared one counts is not known.
func usedSchemas(t *tooldoc.Tool) (used []*tooldoc.Schema) {
	for i := range t.Schemas {
		if definition := t.Schemas[i].Definition(); definition == nil || t.HasRefInto(definition.Node) {
			used = append(used, &t.Schemas[i])
		}
	}
	return used
}

func optionalNodes(t *tooldoc.Tool) (nodes []jsontree.Node) {
	for _, s := range usedSchemas(t) {
		for _, property := range optionalProperties(s) {
			nodes = append(nodes, property.Node)
		}
	}
	return nodes
}

func unionNodes(t *tooldoc.Tool) (nodes []jsontree.Node) {
	for _, s := range usedSchemas(t) {
		isUnion := s.Has(keyword.AnyOf) || s.Get(keyword.Type).If(jsontree.Array).Len() > 1
		if s.IsProperty() && isUnion {
			nodes = append(nodes, s.Node)
		}
	}
	return nodes
}
