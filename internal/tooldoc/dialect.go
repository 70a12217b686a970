package tooldoc

import (
	"strings"

	"tooldef/internal/jsonschema/keyword"
)

// Dialect is a version of JSON Schema.
type Dialect uint8

// The dialects, oldest first.
const (
	OtherDialect Dialect = iota
	Draft4
	Draft6
	Draft7
	Draft2019
	Draft2020
)

// Dialect returns the version that the tool declares. With no $schema it is 2020-12.
func (t *Tool) Dialect() Dialect {
	declared := t.Root().Get(keyword.Dialect)
	if !declared.Exists() {
		return Draft2020
	}
	for i, mark := range []string{"draft-04", "draft-06", "draft-07", "2019-09", "2020-12"} {
		if strings.Contains(declared.Str(), "json-schema.org/") && strings.Contains(declared.Str(), mark) {
			return Draft4 + Dialect(i)
		}
	}
	return OtherDialect
}
