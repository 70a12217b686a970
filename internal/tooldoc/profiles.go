package tooldoc

import (
	"slices"
	"sync"

	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
)

// profiles makes a document's profiles when they are first needed. The second of each pair is for Gemini's parameters field.
type profiles struct {
	doc           *Document
	plain, strict [2]func() *provider.Profile
}

func newProfiles(d *Document) *profiles {
	// Bedrock hosts other vendors' models itself.
	lookalike := d.Model != "" && d.Shape != shape.Bedrock && len(d.Options.Targets) == 0 && isOtherVendors(d.Model)
	lazily := func(strict, openAPI bool) func() *provider.Profile {
		return sync.OnceValue(func() *provider.Profile {
			return provider.NewProfile(d.Targets, provider.Mode{
				Shape:     d.Shape.Name,
				Strict:    strict,
				OpenAPI:   openAPI,
				Model:     d.Model,
				Uncertain: lookalike,
			})
		})
	}
	p := &profiles{doc: d}
	for i, openAPI := range []bool{false, true} {
		p.plain[i], p.strict[i] = lazily(false, openAPI), lazily(true, openAPI)
	}
	return p
}

// of returns the profile for a tool.
func (p *profiles) of(strict bool, written *shape.Shape, schemaMember jsontree.Node) *provider.Profile {
	pair := &p.plain
	if strict {
		pair = &p.strict
	}
	if p.readsOpenAPI(written, schemaMember) {
		return pair[1]()
	}
	return pair[0]()
}

// readsOpenAPI reports whether Gemini gets the schema in its parameters field.
// Clients that pass on another shape's schemas mostly use that field, so it is assumed for them.
func (p *profiles) readsOpenAPI(written *shape.Shape, schemaMember jsontree.Node) bool {
	if written.Protobuf {
		return !written.IsJSONSchemaKey(schemaMember.Key())
	}
	return written != shape.Responses && p.doc.Model == "" && slices.Contains(p.doc.Targets, provider.Gemini)
}

func (p *profiles) ofOwner() *provider.Profile {
	d := p.doc
	everyone := p.of(false, d.Shape, jsontree.Node{})
	switch owner := d.Shape.Owner; {
	case !slices.Contains(d.Targets, owner):
		return provider.NewProfile(nil, everyone.Mode)
	case len(d.Targets) == 1:
		return everyone
	default:
		return provider.NewProfile([]provider.Target{owner}, everyone.Mode)
	}
}
