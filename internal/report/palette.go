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

func (p Palette) paint(c color, s string) string {
	if !p.Enabled {
		return s
	}
	return string(c) + s + reset
}

// label returns severity[rule].
func (p Palette) label(severity diagnostics.Severity, rule *diagnostics.Rule) string {
	return p.paint(colorOf(severity), severity.String()+"["+rule.Name+"]")
}
