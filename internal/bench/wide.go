package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

const (
	keystrokeRow = "Keystroke to diagnostics"
	memoryRow    = "Peak memory of the server"
	// growthBudget is the most that ten times the input may cost.
	growthBudget = 12
)

// A survey holds tooldef's figure for each operation on each input.
type survey struct {
	*report
	filter  string
	rows    []string
	figures map[cell]result
}

type cell struct {
	row string
	in  *input
}

// wide measures tooldef alone: every operation whose name holds the filter, on every input.
func wide(r *report, t tooldef, in *suite, filter string) {
	s := &survey{report: r, filter: strings.ToLower(filter), figures: map[cell]result{}}
	large := []*input{in.large, in.minified, in.nonASCII}
	s.measure(t, schedule{5, 51}, in.small)
	s.measure(t, schedule{1, 15}, large...)
	s.measure(t, schedule{0, 5}, in.folder)
	for _, pair := range in.tenfold {
		s.measure(t, schedule{0, 5}, pair[:]...)
	}
	s.printTimes([]*input{in.small, in.large, in.minified, in.nonASCII, in.huge, in.folder}, large)
	s.printGrowth(in.tenfold)
}

// measure takes inputs whose figures will be compared, and lets them take turns.
func (s *survey) measure(t tooldef, plan schedule, group ...*input) {
	fmt.Fprintln(os.Stderr, "Measuring:", group[0].name)
	run := func(row string, plan schedule, on func(*input) trial) {
		if row != keystrokeRow && !strings.Contains(strings.ToLower(row), s.filter) {
			return
		}
		var trials []trial
		for _, in := range group {
			trials = append(trials, on(in))
		}
		for i, figure := range race(plan, trials...) {
			s.record(row, group[i], figure)
		}
	}

	commands := []command{t.check("concise"), t.check("full"), t.check("json"), t.check("github"), t.check("sarif"), t.diff()}
	if len(group[0].files) == 1 {
		commands = append(commands, t.convert())
		editings := map[*input]*editing{}
		for _, in := range group {
			editings[in] = t.server().open(in)
		}
		// An even number of keystrokes leaves the text as it was.
		run(keystrokeRow, schedule{plan.rounds, plan.rounds}, func(in *input) trial { return editings[in].keystroke })
		for _, request := range requests {
			run(request.name, plan, func(in *input) trial { return request.on(editings[in]) })
		}
		for _, in := range group {
			s.record(memoryRow, in, editings[in].memory())
			editings[in].close()
		}
	}
	for _, c := range commands {
		run(c.name, plan, c.on)
	}
	run("Workspace scan", plan, t.scan)
}

func (s *survey) record(row string, in *input, figure result) {
	if !slices.Contains(s.rows, row) {
		s.rows = append(s.rows, row)
	}
	s.figures[cell{row, in}] = figure
	s.note(row+", "+in.name, figure)
}

func (s *survey) figure(row string, in *input) result {
	if figure, ok := s.figures[cell{row, in}]; ok {
		return figure
	}
	return result{err: errNoWork}
}

// printTimes judges each request by the input on which it costs the most keystrokes.
func (s *survey) printTimes(shown, judged []*input) {
	columns := []string{"Operation"}
	for _, in := range shown {
		columns = append(columns, in.name)
	}
	s.table("Every operation", append(columns, "In keystrokes", "Budget", "Result")...)
	for _, row := range s.rows {
		cells := []string{row}
		for _, in := range shown {
			cells = append(cells, s.figure(row, in).String())
		}
		i := slices.IndexFunc(requests, func(r request) bool { return r.name == row })
		if i < 0 {
			s.row(append(cells, "", "", "")...)
			continue
		}
		var worst quotient
		for _, in := range judged {
			worst = worst.max(divide(s.figure(row, in), s.figure(keystrokeRow, in)))
		}
		s.row(append(cells, worst.String(), fmt.Sprintf("%gx", requests[i].budget), worst.verdict(worst.value <= requests[i].budget))...)
	}
}

func (s *survey) printGrowth(pairs [][2]*input) {
	columns := []string{"Operation"}
	for _, pair := range pairs {
		columns = append(columns, pair[0].name+" to "+pair[1].name)
	}
	s.table("Ten times the input", append(columns, fmt.Sprintf("At most %dx", growthBudget))...)
	for _, row := range s.rows {
		cells := []string{row}
		var worst quotient
		for _, pair := range pairs {
			before, after := s.figure(row, pair[0]), s.figure(row, pair[1])
			growth := divide(after, before)
			cells = append(cells, fmt.Sprintf("%s (%s)", growth, after))
			worst = worst.max(growth)
		}
		s.row(append(cells, worst.verdict(worst.value <= growthBudget))...)
	}
}
