package tooldoc

import "tooldef/internal/jsonschema/keyword"

// Draft returns the version of JSON Schema that the tool declares. With no $schema it is 2020-12.
func (t *Tool) Draft() keyword.Draft { return keyword.DraftOf(t.Root().Node) }
