package sample

import "testing"

// Each runs a benchmark on each size and layout of file, and on two sizes of each kind that would show quadratic work.
func Each(b *testing.B, run func(b *testing.B, source string)) {
	for _, input := range []struct {
		name string
		make func(seed uint64) string
	}{
		{"small", Small},
		{"large", Large},
		{"minified", Minified},
		{"non-ascii", NonASCII},
		{"huge", Huge},
		{"parameters-1000", func(seed uint64) string { return ManyParameters(seed, 1000) }},
		{"parameters-10000", func(seed uint64) string { return ManyParameters(seed, 10_000) }},
		{"similar-700", func(seed uint64) string { return SimilarNames(seed, 700) }},
		{"similar-7000", func(seed uint64) string { return SimilarNames(seed, 7000) }},
	} {
		b.Run(input.name, func(b *testing.B) {
			source := input.make(Seed)
			b.SetBytes(int64(len(source)))
			b.ReportAllocs()
			run(b, source)
		})
	}
}
