package server

import (
	"path/filepath"
	"slices"

	"go.lsp.dev/uri"

	"tooldef/codeactions"
	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
	"tooldef/internal/workspace"
)

// file is an open tool file or tooldef.json, with what is known of its present text.
type file struct {
	*document
	positions
	// analysis is nil for a tooldef.json.
	analysis *engine.Analysis
	findings []*diagnostics.Diagnostic
}

// file returns nil for a document that is not open, or not served.
func (d *documents) file(id uri.URI) *file {
	doc := d.open[id]
	if doc == nil {
		return nil
	}
	if !doc.analysed {
		doc.analysed = true // first, so that a text which makes the engine panic is tried only once
		doc.file = d.check(doc)
	}
	return doc.file
}

func (d *documents) check(doc *document) *file {
	if doc.config == nil {
		doc.config = d.configOf(doc)
	}
	if config.IsFile(doc.path) {
		_, problems := config.Parse(doc.text, filepath.Dir(doc.path))
		return &file{document: doc, positions: positions{doc.indexed()}, findings: problems}
	}
	if analysis := doc.analyze(); analysis != nil {
		return &file{document: doc, positions: positions{doc.indexed()}, analysis: analysis, findings: analysis.Diagnostics}
	}
	return nil
}

// assistedFile is file for the features that help to write tools. It is nil where those are left to another server.
func (d *documents) assistedFile(id uri.URI) *file {
	if f := d.file(id); f != nil && f.analysis != nil && !codeactions.GetsOnlyQuickFixes(f.analysis) {
		return f
	}
	return nil
}

// analyze returns nil for a document that is no tool file.
func (doc *document) analyze() *engine.Analysis {
	settings := doc.config.settings
	switch {
	case doc.config.isClaimed:
		return engine.Analyze(doc.text, settings)
	case doc.config.mayFind:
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

// documentConfig is what the config files and the editor's settings say of one document.
type documentConfig struct {
	// A claimed file is checked whatever it holds. One that may be found is checked once it holds a tool.
	isClaimed, mayFind bool
	settings           config.Settings
	// folders holds those to watch on its behalf: its own, and its config's.
	folders []string
}

func (d *documents) configOf(doc *document) *documentConfig {
	configs := d.settings.configsIn(d.settings.roots.around(doc.path).path)
	if doc.path == "" {
		return &documentConfig{isClaimed: configs.Editor.Covers(doc.id.Path()), settings: configs.Editor.SettingsFor(doc.id.Path())}
	}
	c := &documentConfig{isClaimed: configs.IsToolFile(doc.path), mayFind: configs.MayFind(doc.path), settings: configs.Settings(doc.path)}
	nearest := configs.Nearest(filepath.Dir(doc.path))
	if nearest != nil {
		c.folders = append(c.folders, filepath.Dir(nearest.Path))
	}
	if c.isClaimed {
		c.folders = append(c.folders, filepath.Dir(doc.path))
		d.showConfigProblems(nearest)
	}
	d.scanner.Wake()
	return c
}

// showConfigProblems leaves out a config inside the workspace or in a buffer, where the problems are findings.
func (d *documents) showConfigProblems(file *workspace.ConfigFile) {
	if file != nil && d.settings.roots.around(file.Path).path == "" && d.at(file.Path) == nil {
		d.settings.showProblems(wording.Printable(file.Path), file.Problems)
	}
}
