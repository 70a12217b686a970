package report

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/wording"
)

// What fits on a screen.
const (
	maxUnfolded     = 10
	maxErrorsInFull = 5
	maxRuleLines    = 25
	// maxFoldedLines leaves room for the summary and the verdicts of the common targets, within 60 lines.
	maxFoldedLines = 46
)

// foldedLayout shows a few findings in full. Of many, it shows a line for each rule, and then some errors in full.
type foldedLayout struct {
	full  fullLayout
	tally tally
	count int
	// unfolded is the report as long as the findings are few.
	unfolded bytes.Buffer
	// errors holds the first errors of each rule, from which the end picks.
	errors []writtenError
}

type writtenError struct {
	of *ruleCount
	// nth counts among the errors of its rule, and order among all findings.
	nth, order     int
	text, location string
}

func (l *foldedLayout) add(_ *bytes.Buffer, file *indexedFile, d *diagnostics.Diagnostic) {
	offer := l.full.offer(file, d)
	counted := l.tally.add(d)
	if counted.count == 1 {
		counted.remark = file.locationWithPlace(d)
	}
	l.count++
	if l.count <= maxUnfolded {
		l.full.write(&l.unfolded, file, d, offer)
	}
	// One more than can be shown is kept, for the first place of those that are not.
	if d.Severity == diagnostics.Error && counted.count <= maxErrorsInFull+1 {
		var written bytes.Buffer
		l.full.write(&written, file, d, offer)
		l.errors = append(l.errors, writtenError{counted, counted.count, l.count, written.String(), file.locationWithPlace(d)})
	}
}

func (l *foldedLayout) end(out *bytes.Buffer) {
	if l.count <= maxUnfolded {
		out.Write(l.unfolded.Bytes())
		return
	}
	inFull := l.takeErrors()
	l.writeFolded(out, l.count-len(inFull))
	for _, e := range inFull {
		out.WriteString(e.text)
	}
}

// takeErrors picks the errors to show in full, each rule's first before any rule's second, and takes them off the tally.
func (l *foldedLayout) takeErrors() []writtenError {
	slices.SortStableFunc(l.errors, func(a, b writtenError) int { return cmp.Compare(a.nth, b.nth) })
	count := l.errorsThatFit()
	taken, left := l.errors[:count], l.errors[count:]
	for _, e := range taken {
		e.of.count--
	}
	for _, e := range slices.Backward(left) {
		e.of.remark = e.location
	}
	slices.SortFunc(taken, func(a, b writtenError) int { return cmp.Compare(a.order, b.order) })
	return taken
}

// errorsThatFit counts the first errors for which the table of rules leaves room.
func (l *foldedLayout) errorsThatFit() (count int) {
	const linesAroundTable = 3
	room := maxFoldedLines - linesAroundTable - min(len(l.tally), maxRuleLines)
	for _, e := range l.errors[:min(len(l.errors), maxErrorsInFull)] {
		room -= strings.Count(e.text, "\n")
		if room >= 0 {
			count++
		}
	}
	return count
}

// writeFolded puts the gravest rules last, next to the errors and the summary.
func (l *foldedLayout) writeFolded(out *bytes.Buffer, folded int) {
	counts := slices.DeleteFunc(l.tally.gravestFirst(), func(c *ruleCount) bool { return c.count == 0 })
	shown := counts[:min(len(counts), maxRuleLines)]
	slices.Reverse(shown)
	fmt.Fprintf(out, "%d findings by rule, with the first place of each. --all shows them in full.\n", folded)
	if more := len(counts) - len(shown); more > 0 {
		writeLine(out, "… ", wording.Count(more, "lesser rule"), ", which --statistics lists")
	}
	writeCounts(out, l.full.palette, shown)
	writeLine(out)
}
