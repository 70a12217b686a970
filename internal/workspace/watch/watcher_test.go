package watch

import (
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"tooldef/internal/testing/must"
)

func TestAFolderWithTooManyEntriesIsPassedOver(t *testing.T) {
	large, small := t.TempDir(), t.TempDir()
	for i := range maxEntries + 1 {
		must.Succeed(t, os.WriteFile(filepath.Join(large, fmt.Sprint(i)), nil, 0o644))
	}
	must.Succeed(t, os.WriteFile(filepath.Join(small, "a"), nil, 0o644))
	for countsEntries, want := range map[bool]map[string]int{true: {small: 1}, false: {large: 0, small: 0}} {
		w := newWatcher(NewScanner(nil), log.New(io.Discard, "", 0))
		w.countsEntries = countsEntries
		if got := w.withinLimits([]string{large, small}, pathSet{}); !maps.Equal(got, want) {
			t.Errorf("watches %v, want %v", got, want)
		}
	}
}
