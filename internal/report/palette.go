package report

import "tooldef/diagnostics"

// Palette paints text for a terminal. The zero Palette leaves it plain.
type Palette struct{ Enabled bool }

type color string

const (
	bold   color = "\x1b[1m"
	red    color = "\x1b[31m"
	green  color = "\x1b[32m"
	yellow color = "\x1b[33m"
	blue   color = "\x1b[34m"
	cyan   color = "\x1b[36m"
	reset        = "\x1b[0m"
)

func colorOf(severity diagnostics.Severity) color {
	switch severity {
	case diagnostics.Error:
		return bold + red
	case diagnostics.Warning:
		return bold + yellow
	default:
		return bold + cyan
	}
}

func (p Palette) paint(dst []byte, c color, parts ...string) []byte {
	if p.Enabled {
		dst = append(dst, c...)
	}
	for _, part := range parts {
		dst = append(dst, part...)
	}
	if p.Enabled {
		dst = append(dst, reset...)
	}
	return dst
}
