package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// An entry is one program's figure in a comparison.
type entry struct {
	name string
	result
}

// versus measures tooldef beside its peers.
func versus(r *report, t tooldef, p *peers, in *suite) {
	small, large, folder := in.small, in.large, in.folder
	r.table("Against the peers", "Measure", "tooldef", "Best peer", "Peer / tooldef", "Target", "Result", "Other peers")
	inEditor := func(measure string, target float64, figures []result) {
		r.compare(measure, target, figures[0], entry{p.jsonServer.name, figures[1]})
	}
	inEditor("Process start to first diagnostics, small", 25,
		race(schedule{2, 21}, t.server().firstDiagnostics(small), p.jsonServer.firstDiagnostics(small)))

	// The warm-up is for Node's compiler, which needs many keystrokes to reach its best.
	for _, c := range []struct {
		in *input
		schedule
		target float64
	}{{small, schedule{1000, 1001}, 3}, {large, schedule{50, 101}, 8}} {
		ours, theirs := t.server().open(c.in), p.jsonServer.open(c.in)
		inEditor("Keystroke to diagnostics, "+c.in.name, c.target, race(c.schedule, ours.keystroke, theirs.keystroke))
		inEditor("Peak memory of the server, "+c.in.name, 4, []result{ours.memory(), theirs.memory()})
		ours.close()
		theirs.close()
	}

	check := t.check("concise")
	onFiles := func(in *input, s schedule, rivals ...command) (result, []entry) {
		trials := []trial{check.on(in)}
		for _, rival := range rivals {
			trials = append(trials, rival.on(in))
		}
		figures := race(s, trials...)
		entries := make([]entry, len(rivals))
		for i, rival := range rivals {
			entries[i] = entry{rival.name, figures[i+1]}
		}
		return figures[0], entries
	}
	for _, in := range []*input{small, large} {
		ours, theirs := onFiles(in, schedule{2, 21}, p.sourcemeta, p.biome, p.ajv)
		r.compare("`check`, one "+in.name+" file", 2, ours, theirs...)
	}
	ours, theirs := onFiles(folder, schedule{1, 7}, p.sourcemetaFast, p.sourcemeta, p.biome, p.ajv)
	r.compare("`check`, "+folder.name, 3, ours, theirs[1:]...)
	r.compare("The same, against pass or fail only", 1, ours, theirs[0])
}

// compare prints one row. The target is met if the best peer takes that many times as much as tooldef.
func (r *report) compare(measure string, target float64, ours result, peers ...entry) {
	r.note(measure+", tooldef", ours)
	for _, peer := range peers {
		r.note(measure+", "+peer.name, peer.result)
	}
	// A peer that failed has no value and so comes first, which leaves the row without a verdict.
	slices.SortFunc(peers, func(a, b entry) int { return cmp.Compare(a.value, b.value) })
	var others []string
	for _, peer := range peers[1:] {
		others = append(others, peer.String())
	}
	lead := divide(peers[0].result, ours)
	r.row(measure, ours.String(), peers[0].String(), lead.String(), fmt.Sprintf("%gx", target),
		lead.verdict(lead.value >= target), strings.Join(others, ", "))
}

func (e entry) String() string { return fmt.Sprintf("%s (%s)", e.result, e.name) }
