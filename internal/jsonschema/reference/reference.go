// Package reference resolves $ref inside one schema. It never looks outside the file.
package reference

import (
	"net/url"
	"strings"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
)

// Status says what a reference points at.
type Status uint8

// The outcomes of resolving a reference.
const (
	Resolved  Status = iota
	Dangling         // a place in this schema that does not exist
	External         // another document
	Uncertain        // it depends on a nested $id, which we do not follow
)

// Resolver resolves references from one root schema. It is not safe for concurrent use.
type Resolver struct {
	Root jsontree.Node

	scanned     bool
	idKey       string // draft 4 has id for $id
	hasNestedID bool
	anchors     map[string]jsontree.Node
}

// Resolve returns the node that the text of a $ref names.
func (r *Resolver) Resolve(ref string) (jsontree.Node, Status) {
	r.scan()
	if r.hasNestedID {
		return jsontree.Node{}, Uncertain
	}
	document, fragment, _ := strings.Cut(ref, "#")
	if document != "" && document != strings.TrimSuffix(r.Root.Get(r.idKey).Str(), "#") {
		return jsontree.Node{}, External
	}
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	target := r.Root
	if pointer, isPointer := strings.CutPrefix(fragment, "/"); isPointer {
		for token := range strings.SplitSeq(pointer, "/") {
			target = target.Step(jsontree.UnescapeToken(token))
		}
	} else if fragment != "" {
		target = r.anchors[fragment]
	}
	if !target.Exists() {
		return target, Dangling
	}
	return target, Resolved
}

func (r *Resolver) scan() {
	if r.scanned {
		return
	}
	r.scanned, r.anchors = true, map[string]jsontree.Node{}
	r.idKey = "$id"
	if keyword.DraftOf(r.Root) == keyword.Draft4 && !r.Root.Has("$id") {
		r.idKey = "id"
	}
	r.scanSchema(r.Root)
}

// scanSchema notes the identifiers in a schema or a list of schemas. One inside a sample value is only data.
func (r *Resolver) scanSchema(schema jsontree.Node) {
	for child := range schema.Children() {
		k := keyword.Lookup(child.Key())
		switch {
		case k == keyword.Const, k == keyword.Enum, k == keyword.Default, k == keyword.Examples:
		case k.Takes() == keyword.TakesSchemaMap, k.Takes() == keyword.TakesDependencyMap:
			for named := range child.Children() {
				r.scanSchema(named)
			}
		case !child.Is(jsontree.String):
			r.scanSchema(child)
		case k == keyword.Anchor, k == keyword.DynamicAnchor:
			r.anchors[child.Str()] = schema
		case k == keyword.ID, child.Key() == r.idKey:
			r.hasNestedID = r.hasNestedID || schema != r.Root
		}
	}
}

// To spells a reference to the place that an RFC 6901 pointer names. Letters of any script stay readable.
func To(pointer string) string {
	var ref strings.Builder
	ref.WriteByte('#')
	for _, r := range pointer {
		if r <= ' ' || strings.ContainsRune("\"#%<>[\\]^`{|}", r) {
			ref.WriteString(url.PathEscape(string(r)))
		} else {
			ref.WriteRune(r)
		}
	}
	return ref.String()
}
