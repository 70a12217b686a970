package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
)

// runs is how often the whole table is measured.
const runs = 5

// A row is one measure, of tooldef and of a peer.
type row struct {
	measure, peer string
	ours, theirs  result
}

func (r row) ratio() float64 { return r.theirs.value / r.ours.value }

func (r row) err() error { return cmp.Or(r.ours.err, r.theirs.err) }

// medianOfRuns measures the table several times, and keeps for each row the run with the median ratio.
// A row that failed in any run has failed.
func medianOfRuns(measure func() []row) []row {
	tables := make([][]row, runs)
	for i := range tables {
		tables[i] = measure()
	}
	medians := make([]row, len(tables[0]))
	for i := range medians {
		var samples []row
		for _, table := range tables {
			samples = append(samples, table[i])
		}
		slices.SortFunc(samples, func(a, b row) int { return cmp.Compare(a.ratio(), b.ratio()) })
		medians[i] = samples[runs/2]
		if failed := slices.IndexFunc(samples, func(r row) bool { return r.err() != nil }); failed >= 0 {
			medians[i] = samples[failed]
		}
	}
	return medians
}

// printTable prints the rows that were measured, and returns why the others were not.
func printTable(out io.Writer, rows []row) error {
	var failures []error
	fmt.Fprint(out, "| Measure | tooldef | Peer | Peer's figure | Ratio |\n|---|---|---|---|---|\n")
	for _, r := range rows {
		if err := r.err(); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", r.measure, err))
			continue
		}
		fmt.Fprintf(out, "| %s | %s | %s | %s | %.1fx |\n", r.measure, r.ours, r.peer, r.theirs, r.ratio())
	}
	return errors.Join(failures...)
}
