package diagnostics

import (
	"strings"

	"tooldef/internal/jsontree"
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
	d := &Diagnostic{Finding: f, Rule: p.rule, Severity: p.rule.severityUnder(f.Objection)}
	d.Tool, d.Schema = p.subjectAt(f.At.Node)
	if !p.rule.Syntax {
		if p.restsOnGuess(d) {
			return
		}
		isListInBrokenText := f.At.Node == p.Doc.List && f.At.Node.Parent().IsGuessed()
		if d.extent().HasSyntaxError() || isListInBrokenText || p.nearDuplicateKey(d) {
			d.Fixes = nil // an edit could lose a comment, pair brackets anew or uncover an overridden member
		}
	}
	doubt := p.doubtAbout(d)
	if doubt == findingInDoubt {
		return
	}
	if d.Tool != nil && d.Tool.IsOutput {
		d.Problem = strings.Replace(d.Problem, provider.ParametersField, provider.ResponseField, 1)
	}
	p.restrictFixes(d, doubt)
	p.found = append(p.found, d)
}

func (r *Rule) severityUnder(objection provider.Objection) Severity {
	switch objection.Worst() {
	case provider.Refused:
		return Error
	case provider.Doubtful:
		return max(r.Severity, Warning)
	default:
		return r.Severity
	}
}

// subjectAt returns the tool and the schema that hold a node. Mostly they are the ones being visited.
func (p *Pass) subjectAt(node jsontree.Node) (*tooldoc.Tool, *tooldoc.Schema) {
	if p.schema != nil && (node == p.schema.Node || node.Parent() == p.schema.Node) {
		return p.tool, p.schema
	}
	tool := p.tool
	if tool == nil && !p.rule.IsSyntaxError() {
		tool = p.Doc.ToolAt(node)
	}
	if tool == nil {
		return nil, nil
	}
	return tool, tool.SchemaAround(node)
}

// extent returns the part of the file that a finding is judged by: its tool, or else its own node.
func (d *Diagnostic) extent() jsontree.Node {
	if d.Tool != nil {
		return d.Tool.Entry
	}
	return d.At.Node
}

// restsOnGuess reports whether the parser had to guess at what a finding is about, which is then no ground for it.
func (p *Pass) restsOnGuess(d *Diagnostic) bool {
	if d.Tool != nil && d.Tool.IsFragment() {
		return true
	}
	return d.extent().IsGuessed() && d.extent() != p.Doc.List
}

func (p *Pass) nearDuplicateKey(d *Diagnostic) bool {
	if d.Tool != nil {
		return d.Tool.HasDuplicateKey
	}
	return len(p.Doc.Duplicates) > 0
}
