package config

import "tooldef/internal/jsontree"

// IsKey reports whether a config file may have a key.
func IsKey(key string) bool { return jsontree.Parse(schemaSource).Root().Get("properties").Has(key) }
