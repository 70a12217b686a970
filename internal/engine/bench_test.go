package engine_test

import (
	"testing"

	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/jsontree"
	"tooldef/internal/testing/sample"
)

func BenchmarkAnalyze(b *testing.B) {
	sample.Each(b, func(b *testing.B, source string) {
		for b.Loop() {
			engine.Analyze(source, config.Settings{})
		}
	})
}

func BenchmarkFixSafe(b *testing.B) { benchmarkFix(b, fix.Selection{}) }

func BenchmarkFixUnsafe(b *testing.B) { benchmarkFix(b, fix.Selection{Unsafe: true}) }

func benchmarkFix(b *testing.B, selection fix.Selection) {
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
