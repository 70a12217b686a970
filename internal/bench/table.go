package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"tooldef/internal/wording"
)

// A report prints Markdown, and keeps the reasons why figures are missing.
type report struct{ failures []string }

func (*report) table(title string, columns ...string) {
	fmt.Printf("\n### %s\n\n| %s |\n|%s\n", title, strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

func (*report) row(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

func (r *report) note(what string, figure result) {
	if figure.err != nil && !errors.Is(figure.err, errNoWork) {
		r.failures = append(r.failures, fmt.Sprintf("%s: %v", what, figure.err))
	}
}

func (r *report) finish() error {
	if len(r.failures) == 0 {
		return nil
	}
	fmt.Printf("\n### Failures\n\n- %s\n", strings.Join(r.failures, "\n- "))
	return fmt.Errorf("%s failed", wording.Count(len(r.failures), "measurement"))
}

func (r *report) inputs(inputs []*input) {
	r.table("Inputs", "Input", "Files", "Tools", "Size", "Findings")
	for _, in := range inputs {
		r.row(in.name, fmt.Sprint(len(in.files)), fmt.Sprint(in.count((*file).tools)),
			fmt.Sprintf("%.0f KB", float64(in.count((*file).bytes))/1000), fmt.Sprint(in.count((*file).findings)))
	}
}

// A quotient is one figure divided by another. If either is missing, so is the quotient.
type quotient struct {
	value float64
	err   error
}

func divide(a, b result) quotient { return quotient{a.value / b.value, cmp.Or(a.err, b.err)} }

func (q quotient) max(other quotient) quotient {
	return quotient{max(q.value, other.value), cmp.Or(q.err, other.err)}
}

func (q quotient) String() string {
	if q.err != nil {
		return "-"
	}
	return fmt.Sprintf("%.3gx", q.value)
}

func (q quotient) verdict(met bool) string {
	switch {
	case q.err != nil:
		return "**not measured**"
	case met:
		return "met"
	}
	return "**missed**"
}
