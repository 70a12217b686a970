package schemadiff

import (
	"slices"
	"strconv"
	"strings"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/pattern"
	"tooldef/internal/jsonschema/reference"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
)

// Limits on multiplying out one schema's combinators. Past either, nothing is known of it.
const (
	maxBranches  = 512
	maxConjuncts = 64
)

// document is one version: a root schema, and all that has been worked out about the schemas in it.
type document struct {
	root      jsontree.Node
	budget    *budget
	resolver  reference.Resolver
	validator validate.Validator
	matcher   pattern.Matcher

	// branches holds each node multiplied out. The entry is nil while that is under way.
	branches map[jsontree.Node][]conjunction
	// unexpandable marks the nodes that could not be multiplied out.
	unexpandable map[jsontree.Node]bool
	// exclusive holds the answers of isExclusive.
	exclusive map[jsontree.Node]bool
	schemas   map[string]*schema
	variants  map[string]*variant
}

// conjunction is schema nodes that a value must all match, their $ref, allOf, anyOf and oneOf aside.
type conjunction []jsontree.Node

func newDocument(root jsontree.Node, work *budget) *document {
	return &document{
		root:         root,
		budget:       work,
		resolver:     reference.Resolver{Root: root},
		branches:     map[jsontree.Node][]conjunction{},
		unexpandable: map[jsontree.Node]bool{},
		exclusive:    map[jsontree.Node]bool{},
		schemas:      map[string]*schema{},
		variants:     map[string]*variant{},
	}
}

// key identifies the conjunction in a map.
func (nodes conjunction) key() string {
	var key strings.Builder
	for _, node := range nodes {
		key.WriteString(strconv.Itoa(node.ID()) + " ")
	}
	return key.String()
}

// all returns the members that the nodes have for a keyword.
func (nodes conjunction) all(k keyword.Keyword) (members []jsontree.Node) {
	for _, node := range nodes {
		if member := node.Get(k.String()); member.Exists() {
			members = append(members, member)
		}
	}
	return members
}

func (nodes conjunction) with(others conjunction) conjunction {
	joined := slices.Clone(nodes)
	for _, node := range others {
		if !slices.Contains(nodes, node) {
			joined = append(joined, node)
		}
	}
	return joined
}

// target returns the schema that a node's $ref names.
func (d *document) target(node jsontree.Node) jsontree.Node {
	target, _ := d.resolver.Resolve(node.Get("$ref").Str())
	return target
}

// expand multiplies a node out into branches, of which a value must match one. It reads oneOf as anyOf.
func (d *document) expand(node jsontree.Node) []conjunction {
	if node.IsFalse() {
		return nil
	}
	alone := []conjunction{{node}}
	branches, seen := d.branches[node]
	if branches != nil {
		return branches
	}
	if seen {
		d.unexpandable[node] = true // it refers to itself with no property or element between
		return alone
	}
	d.branches[node] = nil
	branches, ok := d.multiply(append([][]conjunction{alone}, d.factors(node)...))
	if !ok {
		d.unexpandable[node], branches = true, alone
	}
	d.branches[node] = branches
	return branches
}

// factors returns the branches of each combinator and reference in a node.
func (d *document) factors(node jsontree.Node) (factors [][]conjunction) {
	if node.Has("$ref") {
		factors = append(factors, d.expand(d.target(node)))
	}
	for part := range node.Get("allOf").Elements() {
		factors = append(factors, d.expand(part))
	}
	for _, union := range []jsontree.Node{node.Get("anyOf"), node.Get("oneOf")} {
		if !union.Exists() {
			continue
		}
		var branches []conjunction
		for branch := range union.Elements() {
			if len(branches) <= maxBranches {
				branches = append(branches, d.expand(branch)...)
			}
		}
		factors = append(factors, branches)
	}
	return factors
}

// multiply returns each way of taking one branch from every factor. The result is never nil if it is within the limits.
func (d *document) multiply(factors [][]conjunction) (product []conjunction, ok bool) {
	product = []conjunction{nil}
	for _, factor := range factors {
		if len(product)*len(factor) > maxBranches || d.budget.isSpent() {
			return nil, false
		}
		next := []conjunction{}
		for _, left := range product {
			for _, right := range factor {
				joined := left.with(right)
				if len(joined) > maxConjuncts {
					return nil, false
				}
				d.budget.spend(len(joined))
				next = append(next, joined)
			}
		}
		product = next
	}
	return product, true
}
