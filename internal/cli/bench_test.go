package cli

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"tooldef/internal/report"
	"tooldef/internal/testing/sample"
)

func BenchmarkFormats(b *testing.B) {
	path := filepath.Join(b.TempDir(), "large.tools.json")
	write(b, path, sample.Large(sample.Seed))
	for _, format := range report.Formats {
		b.Run(string(format), func(b *testing.B) { benchmark(b, "check", path, "--output-format", string(format)) })
	}
	b.Run("diff", func(b *testing.B) { benchmark(b, "check", path, "--diff", "--unsafe-fixes") })
}

func BenchmarkFolder(b *testing.B) {
	dir := b.TempDir()
	for _, file := range sample.Folder(sample.Seed, 1000) {
		write(b, filepath.Join(dir, file.Path), file.Text)
	}
	benchmark(b, "check", dir, "--output-format", "concise")
}

func benchmark(b *testing.B, args ...string) {
	b.ReportAllocs()
	for b.Loop() {
		if code := Run(args, nil, io.Discard, io.Discard); code != exitFindings {
			b.Fatalf("exit %d", code)
		}
	}
}

func write(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}
