package tooldoc

import "tooldef/internal/jsonschema/keyword"

// Dialect is a version of JSON Schema.
type Dialect = keyword.Draft

// The dialects, oldest first.
const (
	OtherDialect = keyword.OtherDraft
	Draft4       = keyword.Draft4
	Draft6       = keyword.Draft6
	Draft7       = keyword.Draft7
	Draft2019    = keyword.Draft2019
	Draft2020    = keyword.Draft2020
)

// Dialect returns the version that the tool declares. With no $schema it is 2020-12.
func (t *Tool) Dialect() Dialect { return max(keyword.DraftOf(t.Root().Node), OtherDialect) }
