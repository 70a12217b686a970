package engine_test

import (
	"testing"

	"tooldef/codeactions"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/jsontree"
	"tooldef/internal/sample"
)

func BenchmarkAnalyze(b *testing.B) {
	sample.Each(b, func(b *testing.B, source string) {
		for b.Loop() {
			engine.Analyze(source, config.Settings{})
		}
	})
}

func BenchmarkFixSafe(b *testing.B) { benchmarkFix(b, codeactions.Selection{}) }

func BenchmarkFixUnsafe(b *testing.B) { benchmarkFix(b, codeactions.Selection{Unsafe: true}) }

func benchmarkFix(b *testing.B, selection codeactions.Selection) {
	sample.Each(b, func(b *testing.B, source string) {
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
	sample.Each(b, func(b *testing.B, source string) {
		for b.Loop() {
			jsontree.Parse(source)
		}
	})
}
