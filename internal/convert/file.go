package convert

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
)

// File is Text for callers below the engine. All others use engine.Convert.
func File(doc *tooldoc.Document, to *shape.Shape, rules []*diagnostics.Rule) (Result, error) {
	return Text(doc.Tree.Source, doc.Options, to, func(source string, options tooldoc.Options) (*tooldoc.Document, []*diagnostics.Diagnostic) {
		doc := tooldoc.Read(jsontree.Parse(source), options)
		found, _ := diagnostics.Run(doc, rules, diagnostics.Options{})
		return doc, found
	})
}
