package server_test

import (
	"strings"
	"testing"

	"tooldef/internal/testing/sample"
)

// BenchmarkAuthoring times each request with its round trip, at the last tool of a file.
func BenchmarkAuthoring(b *testing.B) {
	for name, generate := range map[string]func(uint64) string{
		"large": sample.Large, "minified": sample.Minified, "huge": sample.Huge,
		"parameters": func(seed uint64) string { return sample.ManyParameters(seed, 10_000) },
	} {
		b.Run(name, func(b *testing.B) {
			source := generate(sample.Seed)
			e := start(b, options{})
			e.Open(toolFile, source)
			e.Sync()
			keyword := strings.LastIndex(source, `"required"`) + 1
			listed := keyword + strings.IndexByte(source[keyword:], '[')
			listed += strings.IndexByte(source[listed:], '"') + 1
			for _, c := range []struct {
				method string
				offset int
			}{{"completion", keyword}, {"completion", listed}, {"hover", keyword}, {"references", listed}, {"rename",
				listed}, {"codeAction", listed}, {"documentSymbol", 0}, {"inlayHint", 0}} {
				params := e.At(toolFile, c.offset)
				params["newName"], params["context"] = "fresh", object{"diagnostics": []any{}, "only": []string{"refactor"}}
				params["range"] = e.Range(toolFile, c.offset, c.offset)
				if c.method == "inlayHint" {
					params["range"] = e.Range(toolFile, 0, len(source))
				}
				b.Run(c.method, func(b *testing.B) {
					for b.Loop() {
						e.Request("textDocument/"+c.method, params)
					}
				})
			}
		})
	}
}
