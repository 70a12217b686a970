// Package sample makes realistic files of Anthropic tools for benchmarks. The same seed gives the same bytes.
//
// Most tools are hand-written and clean. The rest look like the output of Zod or Pydantic, or hold one slip.
package sample

import (
	"fmt"
	"math/rand/v2"
)

// Seed is the seed that benchmarks use by default.
const Seed = 1

// The number of tools in each size of file.
const (
	SmallTools = 12
	LargeTools = 700
)

// Small is a file as one application has: 12 tools, about 14 KB and 20 findings.
func Small(seed uint64) string {
	g := newGenerator(seed, english)
	// People say more about each tool when they have few.
	g.sentences += 5
	return g.file(SmallTools)
}

// Large is a whole catalogue: 700 tools, about 670 KB and 1,100 findings.
func Large(seed uint64) string { return newGenerator(seed, english).file(LargeTools) }

// Huge is ten times Large.
func Huge(seed uint64) string { return newGenerator(seed, english).file(10 * LargeTools) }

// Minified is Large on one line.
func Minified(seed uint64) string {
	return compact(object{{"tools", newGenerator(seed, english).tools(LargeTools)}})
}

// NonASCII is like Large, with descriptions in several scripts and with characters outside the BMP.
func NonASCII(seed uint64) string { return newGenerator(seed, multilingual).file(LargeTools) }

// ManyParameters is one tool with the given number of parameters, of which some have findings.
func ManyParameters(seed uint64, count int) string {
	g := newGenerator(seed, english)
	d := g.draft(g.toolName(), count)
	for i, p := range d.parameters {
		if i%100 == 0 {
			retype(p, member{"type", "int"})
		} else if i%4 == 0 {
			parameterHabits[g.IntN(len(parameterHabits))](p)
		}
	}
	return indented(object{{"tools", []any{d.tool()}}})
}

// SimilarNames is the given number of tools whose names differ only in a few last letters.
func SimilarNames(seed uint64, count int) string {
	g := newGenerator(seed, english)
	g.toolName = func() string { return unused(g.names, "get_customer_record_"+g.letters(4)) }
	return g.file(count)
}

// File is a text and where it belongs.
type File struct {
	// Path is relative, with forward slashes.
	Path string
	Text string
}

// Folder is the given number of different small files, 25 to a subfolder.
func Folder(seed uint64, count int) []File {
	seeds := rand.New(rand.NewPCG(seed, 0))
	files := make([]File, count)
	for i := range files {
		files[i] = File{Path: fmt.Sprintf("service%02d/agent%04d.tools.json", i/25, i), Text: Small(seeds.Uint64())}
	}
	return files
}
