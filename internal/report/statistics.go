package report

import (
	"bytes"

	"tooldef/diagnostics"
)

// statisticsLayout writes a count for each rule, in place of the findings.
type statisticsLayout struct {
	palette Palette
	asJSON  bool
	tally   tally
}

func (l *statisticsLayout) add(_ *bytes.Buffer, _ *indexedFile, d *diagnostics.Diagnostic) {
	l.tally.add(d).remark = d.Rule.Summary
}

func (l *statisticsLayout) end(out *bytes.Buffer) {
	if !l.asJSON {
		writeCounts(out, l.palette, l.tally.gravestFirst())
		return
	}
	type entry struct {
		Rule     string `json:"rule"`
		Severity string `json:"severity"`
		Count    int    `json:"count"`
	}
	entries := []entry{}
	for _, c := range l.tally.gravestFirst() {
		entries = append(entries, entry{c.rule.Name, c.severity.String(), c.count})
	}
	out.WriteString(EncodeJSON(entries))
}
