package tooldoc

import (
	"slices"
	"strconv"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
)

// Mentions returns the other places that spell a parameter's name: entries of required lists, which are elements,
// and keys in input examples and dependencies, which are members.
func (s *Schema) Mentions() (mentions []jsontree.Node) {
	if !s.IsProperty() {
		return nil
	}
	name, object := s.Node.Key(), s.Parent()
	addEntries := func(list jsontree.Node) {
		for entry := range list.Elements() {
			if entry.Is(jsontree.String) && entry.Str() == name {
				mentions = append(mentions, entry)
			}
		}
	}
	for _, peer := range object.Host().InPlace() {
		if peer != object && peer.Get(keyword.Properties).Has(name) && keyword.Combinators.Has(object.Via) {
			continue // another branch declares its own parameter of this name
		}
		addEntries(peer.Get(keyword.Required))
		addEntries(Field(peer.Node, "propertyOrdering"))
		if twin := peer.Get(keyword.Properties).Get(name); twin.Exists() && twin != s.Node {
			mentions = append(mentions, twin)
		}
		for _, dependencies := range peer.Members(keyword.SetOf(keyword.DependentRequired, keyword.DependentSchemas, keyword.Dependencies)) {
			for dependency := range dependencies.Members() {
				addEntries(dependency)
				if dependency.Key() == name {
					mentions = append(mentions, dependency)
				}
			}
		}
	}
	for _, sample := range object.samples() {
		if member := sample.Get(name); member.Exists() {
			mentions = append(mentions, member)
		}
	}
	slices.SortFunc(mentions, func(a, b jsontree.Node) int { return a.ID() - b.ID() })
	return slices.Compact(mentions)
}

// InPlace returns the schema and all the schemas in it that describe the same value, such as its branches.
func (s *Schema) InPlace() []*Schema {
	peers := []*Schema{s}
	for i := 0; i < len(peers); i++ {
		if peers[i].HasAny(keyword.InPlace) {
			for child := range peers[i].AllChildren() {
				if keyword.InPlace.Has(child.Via) {
					peers = append(peers, child)
				}
			}
		}
	}
	return peers
}

// samples returns the values that the schema describes in input examples, defaults and examples.
func (s *Schema) samples() (found []jsontree.Node) {
	type pairing struct {
		schema *Schema
		value  jsontree.Node
	}
	visited := map[pairing]bool{}
	var visit func(*Schema, jsontree.Node)
	visit = func(at *Schema, value jsontree.Node) {
		if at == nil || !value.IsContainer() || visited[pairing{at, value}] {
			return
		}
		visited[pairing{at, value}] = true
		if at == s {
			found = append(found, value)
		}
		if ref := at.Ref(); ref != nil {
			visit(ref.To, value)
		}
		for child := range at.AllChildren() {
			if keyword.InPlace.Has(child.Via) {
				visit(child, value)
			}
		}
		for part := range value.Children() {
			if part.IsContainer() {
				visit(s.Tool.SchemaOf(at.nodeFor(part)), part)
			}
		}
	}
	for example := range s.Tool.Extra("input_examples").Elements() {
		visit(s.Tool.Root(), example)
	}
	for i := range s.Tool.Schemas {
		holder := &s.Tool.Schemas[i]
		visit(holder, holder.Get(keyword.Default))
		for example := range holder.Get(keyword.Examples).Elements() {
			visit(holder, example)
		}
	}
	return found
}

// nodeFor returns the subschema for one member or element of a value.
func (s *Schema) nodeFor(part jsontree.Node) jsontree.Node {
	if part.IsMember() {
		return s.Get(keyword.Properties).Get(part.Key()).Or(s.Get(keyword.AdditionalProperties))
	}
	return s.Get(keyword.PrefixItems).Step(strconv.Itoa(part.Index())).Or(s.Get(keyword.Items))
}
