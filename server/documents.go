package server

import (
	"runtime"
	"runtime/debug"
	"slices"

	"go.lsp.dev/uri"

	"tooldef/internal/config"
	"tooldef/internal/workspace"
	"tooldef/internal/workspace/watch"
)

// document is a text that is open in the editor. It need not be a tool file, though a change of config can make it one.
type document struct {
	// id is the canonical URI, and uri the editor's own spelling, which is the only one that it is sure to know again.
	id, uri uri.URI
	// path is the real path, or "" for a document that is not a file.
	path    string
	version int32
	// revision tells texts apart even across closing and opening, which starts the versions anew.
	revision int
	buffer

	// config is nil until it is needed, and again when it may have changed.
	config *documentConfig
	// analysed is whether file is up to date. That stays nil for a document that is not served.
	analysed bool
	file     *file
}

// documents holds every open text, served or not, and keeps its findings in the editor up to date.
type documents struct {
	client    *client
	settings  *settings
	scanner   *watch.Scanner
	publisher *publisher

	// open holds the documents by their canonical URIs.
	open      map[uri.URI]*document
	revisions int
	// pending holds the documents whose findings are out of date.
	pending []*document
}

// at returns a document of the file at a path, however the editor spells it, or nil.
func (d *documents) at(path string) *document {
	for _, doc := range d.open {
		if doc.path == path {
			return doc
		}
	}
	return nil
}

// revise notes that a document has a new text.
func (d *documents) revise(doc *document, version int32) {
	d.revisions++
	doc.version, doc.revision = version, d.revisions
	d.invalidate(doc)
	if config.IsFile(doc.path) {
		d.settings.trackUnsaved(doc.path, doc.text)
		d.recheck(doc.path)
	}
}

// invalidate drops what is known of a document, after a change to its text or its settings.
func (d *documents) invalidate(doc *document) {
	doc.analysed, doc.file = false, nil
	if !slices.Contains(d.pending, doc) {
		d.pending = append(d.pending, doc)
	}
}

func (d *documents) publishPending() {
	pending := d.pending
	d.pending = nil
	for _, doc := range pending {
		if d.open[doc.id] == doc {
			catchPanic(d.client.log, func() { d.publish(doc) }) // the other documents still get their turn
		}
	}
}

func (d *documents) publish(doc *document) {
	if f := d.file(doc.id); f != nil {
		d.publisher.publish(doc.id, report{f.positions, f.uri, &f.version, f.findings})
		collectAfter(doc.text)
	} else {
		d.publisher.clear(doc.id)
	}
}

// collectAfter has a large text's garbage collected in the pause between two keystrokes, and leaves room for all that
// the next one allocates. Otherwise each would start a collection of its own, and take a third longer.
func collectAfter(text string) {
	const large = 256 << 10
	if len(text) > large {
		debug.SetGCPercent(200)
		go runtime.GC()
	}
}

func (d *documents) reconfigure(doc *document) {
	doc.config = nil
	d.invalidate(doc)
}

func (d *documents) reconfigureAll() {
	for _, doc := range d.open {
		d.reconfigure(doc)
	}
	for _, root := range d.settings.roots {
		d.scanner.Invalidate(root.path)
	}
}

// recheck has all that depends on a file or folder checked again, open or not.
func (d *documents) recheck(path string) {
	if path == "" {
		return
	}
	for _, affected := range d.scanner.Invalidate(path) {
		for _, doc := range d.open {
			if doc.path != affected && workspace.IsWithin(doc.path, affected) {
				d.reconfigure(doc)
			}
		}
	}
}
