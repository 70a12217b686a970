package diagnostics

import (
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

// Pass is what a rule sees and reports to.
type Pass struct {
	Doc *tooldoc.Document

	options *Options
	rules   []*Rule
	hooks   []*hooks
	rule    *Rule
	tool    *tooldoc.Tool
	schema  *tooldoc.Schema
	found   []*Diagnostic
	// unknownBelow caches hasUnknownBelow.
	unknownBelow map[*tooldoc.Schema]bool
}

// Report records a finding. Its subject is the tool and the schema that hold the anchor.
func (p *Pass) Report(f Finding) {
	d := &Diagnostic{Finding: f, Rule: p.rule, Tool: p.tool, Schema: p.schema}
	if d.Tool == nil && !p.rule.IsSyntaxError() {
		d.Tool = p.Doc.ToolAt(f.At.Node)
	}
	if d.Tool != nil && (d.Schema == nil || f.At.Node.Parent() != d.Schema.Node && f.At.Node != d.Schema.Node) {
		d.Schema = d.Tool.SchemaAround(f.At.Node)
	}
	if !p.rule.Syntax {
		scope := f.At.Node
		if d.Tool != nil {
			scope = d.Tool.Entry
		}
		if scope.IsGuessed() && scope != p.Doc.List || d.Tool != nil && d.Tool.IsDebris() {
			return // what the parser guessed is no ground for a finding
		}
		if scope.HasSyntaxError() || p.nearDuplicateKey(d) {
			d.Fixes = nil // an edit could lose a comment, or uncover an overridden member
		}
	}
	doubt := p.doubtAbout(d)
	if doubt == findingInDoubt {
		return
	}
	p.restrictFixes(d, doubt)
	d.Severity = p.rule.Severity
	switch f.Objection.Worst() {
	case provider.Refused:
		d.Severity = Error
	case provider.Doubtful:
		d.Severity = max(d.Severity, Warning)
	default:
	}
	p.found = append(p.found, d)
}

func (p *Pass) nearDuplicateKey(d *Diagnostic) bool {
	if d.Tool != nil {
		return d.Tool.HasDuplicateKey
	}
	return len(p.Doc.Duplicates) > 0
}
