package report

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tooldef/diagnostics"
)

// tally counts findings by rule and severity.
type tally map[ruleAndSeverity]*ruleCount

type ruleAndSeverity struct {
	rule     *diagnostics.Rule
	severity diagnostics.Severity
}

type ruleCount struct {
	ruleAndSeverity
	count int
	// remark ends the rule's line.
	remark string
}

// add counts a finding, and returns its rule's count.
func (t tally) add(d *diagnostics.Diagnostic) *ruleCount {
	key := ruleAndSeverity{d.Rule, d.Severity}
	if t[key] == nil {
		t[key] = &ruleCount{ruleAndSeverity: key}
	}
	t[key].count++
	return t[key]
}

// gravestFirst returns the counts by severity, and then by size.
func (t tally) gravestFirst() []*ruleCount {
	return slices.SortedFunc(maps.Values(t), func(a, b *ruleCount) int {
		return cmp.Or(cmp.Compare(b.severity, a.severity), cmp.Compare(b.count, a.count), cmp.Compare(a.rule.Name, b.rule.Name))
	})
}

// writeCounts writes a table with a line for each rule.
func writeCounts(out *bytes.Buffer, palette Palette, counts []*ruleCount) {
	labelWidth := func(c *ruleCount) int { return len(Palette{}.label(c.severity, c.rule)) }
	widestCount, widestLabel := 0, 0
	for _, c := range counts {
		widestCount = max(widestCount, len(strconv.Itoa(c.count)))
		widestLabel = max(widestLabel, labelWidth(c))
	}
	for _, c := range counts {
		padding := strings.Repeat(" ", widestLabel-labelWidth(c))
		fmt.Fprintf(out, "%*d  %s%s  %s\n", widestCount, c.count, palette.label(c.severity, c.rule), padding, c.remark)
	}
}
