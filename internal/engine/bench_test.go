package engine_test

import (
	"testing"

	"tooldef/codeactions"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/jsontree"
	"tooldef/internal/sample"
)

func eachSample(b *testing.B, run func(b *testing.B, source string)) {
	for _, input := range []struct {
		name string
		make func(seed uint64) string
	}{
		{"small", sample.Small},
		{"large", sample.Large},
		{"minified", sample.Minified},
		{"non-ascii", sample.NonASCII},
		{"huge", sample.Huge},
		{"parameters-1000", func(seed uint64) string { return sample.ManyParameters(seed, 1000) }},
		{"parameters-10000", func(seed uint64) string { return sample.ManyParameters(seed, 10_000) }},
		{"similar-700", func(seed uint64) string { return sample.SimilarNames(seed, 700) }},
		{"similar-7000", func(seed uint64) string { return sample.SimilarNames(seed, 7000) }},
	} {
		b.Run(input.name, func(b *testing.B) {
			source := input.make(sample.Seed)
			b.SetBytes(int64(len(source)))
			b.ReportAllocs()
			run(b, source)
		})
	}
}

func BenchmarkAnalyze(b *testing.B) {
	eachSample(b, func(b *testing.B, source string) {
		for b.Loop() {
			engine.Analyze(source, config.Settings{})
		}
	})
}

func BenchmarkFixSafe(b *testing.B) { benchmarkFix(b, codeactions.Selection{}) }

func BenchmarkFixUnsafe(b *testing.B) { benchmarkFix(b, codeactions.Selection{Unsafe: true}) }

func benchmarkFix(b *testing.B, selection codeactions.Selection) {
	eachSample(b, func(b *testing.B, source string) {
		analysis := engine.Analyze(source, config.Settings{})
		for b.Loop() {
			fixed, err := analysis.Fix(selection)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(fixed.Count), "fixes")
		}
	})
}

func BenchmarkParse(b *testing.B) {
	eachSample(b, func(b *testing.B, source string) {
		for b.Loop() {
			jsontree.Parse(source)
		}
	})
}
