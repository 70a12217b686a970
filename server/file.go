package server

import (
	"cmp"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/codeactions"
	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/tooldoc"
)

// file is one version of a tool file, analysed. It never changes.
type file struct {
	*engine.Analysis
	positions
	// uri is spelt as the editor spells it.
	uri uri.URI
	// path is "" for a document that is not a file.
	path     string
	version  int32
	revision int
}

// toolFile returns the current version of an open tool file, and nil for any other document.
func (s *server) toolFile(id uri.URI) *file {
	doc := s.documents[id]
	if doc == nil {
		return nil
	}
	if !doc.analysed {
		doc.analysed = true // first, so that a text which makes the engine panic is tried only once
		if analysis := s.analyze(doc); analysis != nil {
			doc.file = doc.with(analysis)
		}
	}
	return doc.file
}

// assistedFile is toolFile for the features that help to write tools. It is nil where those are left to another server.
func (s *server) assistedFile(id uri.URI) *file {
	if f := s.toolFile(id); f != nil && !codeactions.GetsOnlyQuickFixes(f.Analysis) {
		return f
	}
	return nil
}

// configFile returns an open tooldef.json, and nil for any other document. Of the analysis it has only the findings.
func (s *server) configFile(id uri.URI) *file {
	doc := s.documents[id]
	if doc == nil || !config.IsFile(doc.path) {
		return nil
	}
	_, problems := config.Parse(doc.text, filepath.Dir(doc.path))
	return doc.with(&engine.Analysis{Diagnostics: problems})
}

// toolOrConfigFile returns an open tool file or tooldef.json, and nil for any other document.
func (s *server) toolOrConfigFile(id uri.URI) *file { return cmp.Or(s.configFile(id), s.toolFile(id)) }

func (d *document) with(analysis *engine.Analysis) *file {
	return &file{analysis, d.positions(), d.uri, d.path, d.version, d.revision}
}

// analyze returns nil for a document that is not a tool file.
func (s *server) analyze(doc *document) *engine.Analysis {
	if doc.config == nil {
		doc.config = s.configOf(doc)
	}
	settings := doc.config.settings
	switch {
	case doc.config.isClaimed:
		return engine.Analyze(doc.text, settings)
	case doc.config.mayFind && engine.MayHoldTool(doc.text):
		settings.Found = true
		if analysis := engine.Analyze(doc.text, settings); analysis.HasTools() {
			return analysis
		}
	case doc.id.Scheme() == "untitled":
		if analysis := engine.Analyze(doc.text, settings); slices.ContainsFunc(analysis.Documents[0].Tools, isSurelyTool) {
			return analysis
		}
	}
	return nil
}

// isSurelyTool tells a tool from any other object that has a name.
func isSurelyTool(tool tooldoc.Tool) bool {
	return tool.SchemaMember.Exists() || tooldoc.IsDated(tool.BuiltinType)
}

// diagnostic spells a finding as it was published, by which an editor ties an action to it.
func (f *file) diagnostic(d *diagnostics.Diagnostic) protocol.Diagnostic {
	return protocol.Diagnostic{
		Range: f.rangeOf(d.Span()), Severity: severities[d.Severity], Source: protocol.NewOptional(name),
		Code: protocol.String(d.Rule.Name), Message: protocol.String(d.Message()),
	}
}
