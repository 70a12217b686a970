// Package syntax reads JSON, its relatives and the literals in source code into one kind of tree,
// and knows how each of them spells a value.
package syntax

import (
	"path/filepath"
	"strings"
)

// Syntax is a way of writing JSON values.
type Syntax uint8

// The syntaxes.
const (
	JSON Syntax = iota
	JSONC
	JSONLines
	Python
	JavaScript // with JSX, and so also TSX
	TypeScript // without JSX, where <T>value is a cast
)

// Of returns the syntax of a file. A name that says nothing is JSON.
func Of(filename string) Syntax {
	switch strings.ToLower(filepath.Ext(filename)) {
	case ".jsonc":
		return JSONC
	case ".jsonl", ".ndjson":
		return JSONLines
	case ".py":
		return Python
	case ".js", ".mjs", ".cjs", ".jsx", ".tsx":
		return JavaScript
	case ".ts", ".mts", ".cts":
		return TypeScript
	}
	return JSON
}

// IsSource reports whether the syntax is a programming language, whose own tools look after all but the tools in it.
func (s Syntax) IsSource() bool { return s == Python || s == JavaScript || s == TypeScript }

// IsSearched reports whether a file of this name is searched for tools when nobody has claimed it.
func IsSearched(filename string) bool {
	extension := filepath.Ext(filename)
	onlyDeclaresTypes := Of(filename) == TypeScript && strings.HasSuffix(filename, ".d"+extension)
	hasCode := Of(filename).IsSource() && !onlyDeclaresTypes
	return hasCode || strings.EqualFold(extension, ".json")
}
