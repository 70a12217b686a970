package rules

import (
	"fmt"
	"unicode/utf8"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// Findings on a count or a length that passes a limit.

// reportCount reports a count that passes a limit. problem is a format for the two.
func reportCount(p *diagnostics.Pass, profile *provider.Profile, check provider.Check, count int, at diagnostics.Anchor, problem, remedy string) {
	if objection, limit := profile.Over(check, count); objection.Exists() {
		p.Report(diagnostics.Finding{At: at, Problem: fmt.Sprintf(problem, count, limit), Objection: objection, Remedy: remedy})
	}
}

// reportOverLimit is reportCount for a list of nodes, and points at the first past the limit. It says whether it reported.
func reportOverLimit(p *diagnostics.Pass, profile *provider.Profile, check provider.Check, nodes []jsontree.Node, problem, remedy string) bool {
	objection, limit := profile.Over(check, len(nodes))
	if objection.Exists() {
		reportCount(p, profile, check, len(nodes), diagnostics.Lacking(nodes[limit]), problem, remedy)
	}
	return objection.Exists()
}

// nameLimit returns the room that a client's prefix leaves for a name. A server whose name is not known takes none.
func nameLimit(fact *provider.Fact, doc *tooldoc.Document) int {
	return max(0, fact.Limit-utf8.RuneCountInString(fact.PrefixFor(doc.Options.ServerName)))
}

// nameLengthProblem says how long a tool's name is, what a fact allows, and what else counts toward that.
func nameLengthProblem(t *tooldoc.Tool, fact *provider.Fact) string {
	problem := fmt.Sprintf("the name has %d characters and the limit is %d", utf8.RuneCountInString(t.Name), nameLimit(fact, t.Document))
	switch server := t.Document.Options.ServerName; {
	case fact.Prefix == "":
		return problem
	case server == "":
		return problem + ", less the length of the server's name"
	default:
		return problem + " after " + wording.Quote(fact.PrefixFor(server))
	}
}
