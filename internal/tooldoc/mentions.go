package tooldoc

import (
	"slices"
	"strconv"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
)

// Mentions returns the other places that spell a parameter's name: entries of required lists, which are elements,
// and keys in input examples and dependencies, which are members.
func (s *Schema) Mentions() []jsontree.Node {
	if !s.IsProperty() {
		return nil
	}
	index, name, object := s.Tool.mentionIndex(), s.Node.Key(), s.Parent()
	mentions := slices.Clone(index.inSamples[nameIn{object, name}])
	for _, m := range index.inSchemas[nameIn{object.Host(), name}] {
		// Another branch may declare its own parameter of this name.
		isAnothers := m.schema != object && keyword.Combinators.Has(object.Via) && m.schema.Get(keyword.Properties).Has(name)
		if !isAnothers && m.node != s.Node {
			mentions = append(mentions, m.node)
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

// mentionIndex holds every name that a tool spells. A bulk fix asks about each parameter, so the tool is read only once.
type mentionIndex struct {
	// inSchemas is keyed by the host of the schemas that describe one value.
	inSchemas map[nameIn][]mention
	// inSamples holds the keys of input examples, defaults and examples, by the schema that describes their object.
	inSamples map[nameIn][]jsontree.Node

	// visited serves only to build it.
	visited map[mention]bool
}

type nameIn struct {
	schema *Schema
	name   string
}

type mention struct {
	schema *Schema
	node   jsontree.Node
}

func (t *Tool) mentionIndex() *mentionIndex {
	if built, ok := t.Document.mentions.Load(t); ok {
		return built.(*mentionIndex)
	}
	index := &mentionIndex{
		inSchemas: map[nameIn][]mention{}, inSamples: map[nameIn][]jsontree.Node{},
		visited: map[mention]bool{},
	}
	for example := range t.Extra("input_examples").Elements() {
		index.addSample(t.Root(), example)
	}
	for i := range t.Schemas {
		s := &t.Schemas[i]
		index.addSchema(s)
		index.addSample(s, s.Get(keyword.Default))
		for example := range s.Get(keyword.Examples).Elements() {
			index.addSample(s, example)
		}
	}
	t.Document.mentions.Store(t, index)
	return index
}

func (x *mentionIndex) addSchema(s *Schema) {
	host := s.Host()
	add := func(name string, node jsontree.Node) {
		x.inSchemas[nameIn{host, name}] = append(x.inSchemas[nameIn{host, name}], mention{s, node})
	}
	addEntries := func(list jsontree.Node) {
		for entry := range list.Elements() {
			if entry.Is(jsontree.String) {
				add(entry.Str(), entry)
			}
		}
	}
	addEntries(s.Get(keyword.Required))
	addEntries(Field(s.Node, "propertyOrdering"))
	for property := range s.Get(keyword.Properties).Members() {
		add(property.Key(), property)
	}
	for _, dependencies := range s.Members(keyword.SetOf(keyword.DependentRequired, keyword.DependentSchemas, keyword.Dependencies)) {
		for dependency := range dependencies.Members() {
			add(dependency.Key(), dependency)
			addEntries(dependency)
		}
	}
}

// addSample follows a value down the schemas that describe it.
func (x *mentionIndex) addSample(s *Schema, value jsontree.Node) {
	if s == nil || !value.IsContainer() || x.visited[mention{s, value}] {
		return
	}
	x.visited[mention{s, value}] = true
	if ref := s.Ref(); ref != nil {
		x.addSample(ref.To, value)
	}
	for _, peer := range s.InPlace()[1:] {
		x.addSample(peer, value)
	}
	properties, position := s.Get(keyword.Properties), 0
	for member := range value.Members() {
		if properties.Has(member.Key()) {
			x.inSamples[nameIn{s, member.Key()}] = append(x.inSamples[nameIn{s, member.Key()}], member)
		}
		x.addSample(s.Tool.SchemaOf(properties.Get(member.Key()).Or(s.Get(keyword.AdditionalProperties))), member)
	}
	for element := range value.Elements() {
		x.addSample(s.Tool.SchemaOf(s.Get(keyword.PrefixItems).Step(strconv.Itoa(position)).Or(s.Get(keyword.Items))), element)
		position++
	}
}
