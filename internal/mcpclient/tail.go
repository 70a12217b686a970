package mcpclient

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tooldef/internal/wording"
)

const (
	tailBytes = 32 << 10
	tailWidth = 300
)

// tail keeps the end of what is written to it.
type tail struct {
	abort context.CancelCauseFunc

	mutex sync.Mutex
	kept  []byte
	total int
}

func (t *tail) Write(written []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.kept = append(t.kept, written...)
	t.kept = t.kept[max(len(t.kept)-tailBytes, 0):]
	t.total += len(written)
	if t.total > maxOutput {
		t.abort(errFlood)
	}
	return len(written), nil
}

// String returns whole lines only, since a secret that was cut would not be recognised.
func (t *tail) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.total == len(t.kept) {
		return string(t.kept)
	}
	_, whole, _ := strings.Cut(string(t.kept), "\n")
	return whole
}

// tidyLines returns the lines of a log, without colours, blank lines and repeats.
func tidyLines(log string) []string {
	colours := regexp.MustCompile(`\x1b\[[0-9;]*m`)
	var lines []string
	for line := range strings.Lines(colours.ReplaceAllString(log, "")) {
		if line = strings.TrimRight(line, " \t\r\n"); line != "" {
			lines = append(lines, wording.Shorten(strings.ReplaceAll(line, "\t", "    "), tailWidth))
		}
	}
	return slices.Compact(lines)
}
