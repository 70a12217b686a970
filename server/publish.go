package server

import (
	"hash/maphash"
	"slices"

	"go.lsp.dev/uri"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/wording"
)

// maxFindings is how many findings of one file the editor is sent.
const maxFindings = 5000

// report is the findings of one text.
type report struct {
	positions
	uri      uri.URI
	version  *int32 // nil for a file on disk
	findings []*diagnostics.Diagnostic
}

// publisher sends findings, and remembers which files have some in the editor.
type publisher struct {
	client *client
	// shown holds the last message for each file with findings, by its canonical URI.
	shown map[uri.URI]published
	seed  maphash.Seed
	// buffer is kept between messages, since typing sends much the same one again and again.
	buffer []byte
}

type published struct {
	uri uri.URI
	// digest is 0 for an open document.
	digest uint64
}

func newPublisher(c *client) *publisher {
	return &publisher{client: c, shown: map[uri.URI]published{}, seed: maphash.MakeSeed()}
}

// publish sends a report, unless it is of a file on disk and says nothing new.
func (p *publisher) publish(id uri.URI, r report) {
	if p.shown[id].uri != r.uri {
		p.clear(id) // the editor has them under another spelling
	}
	p.buffer = r.appendParams(p.buffer[:0])
	next := published{uri: r.uri}
	if r.version == nil {
		next.digest = maphash.Bytes(p.seed, p.buffer)
		last, isShown := p.shown[id]
		staysClean := !isShown && len(r.findings) == 0
		if staysClean || next == last {
			return
		}
	}
	p.shown[id] = next
	if len(r.findings) == 0 {
		delete(p.shown, id)
	}
	p.client.publishDiagnostics(p.buffer)
}

// clear takes a file's findings out of the editor, if it has any.
func (p *publisher) clear(id uri.URI) {
	if last, isShown := p.shown[id]; isShown {
		delete(p.shown, id)
		p.client.publishDiagnostics(report{uri: last.uri}.appendParams(nil))
	}
}

// capped keeps the gravest findings, and puts one that counts the rest where the first of those stood.
func capped(findings []*diagnostics.Diagnostic) []*diagnostics.Diagnostic {
	if len(findings) <= maxFindings {
		return findings
	}
	findings = slices.Clone(findings)
	slices.SortStableFunc(findings, func(a, b *diagnostics.Diagnostic) int { return int(b.Severity) - int(a.Severity) })
	const kept = maxFindings - 1
	return append(findings[:kept], rules.TooManyFindings.Notice(diagnostics.Finding{
		At:      findings[kept].At,
		Problem: wording.Count(len(findings)-kept, "more finding") + " are not shown",
		Remedy:  "Run tooldef check to see them all",
	}))
}
