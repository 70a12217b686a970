package engine

import (
	"errors"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/convert"
	"tooldef/internal/shape"
	"tooldef/internal/syntax"
	"tooldef/internal/tooldoc"
)

// Convert writes a text's tools in another shape. The result is for a provider, so the user's choice of rules has
// no say in it.
func Convert(source string, options tooldoc.Options, to *shape.Shape) (convert.Result, error) {
	if syntax.Of(options.Filename) != syntax.JSON {
		return convert.Result{}, errors.New("only plain JSON can be converted: not source code, JSONC or JSON Lines")
	}
	return convert.Text(source, options, to, func(source string, options tooldoc.Options) ([]*tooldoc.Document, []*diagnostics.Diagnostic) {
		options.NoSearch = true // converting a whole file would drop what stands around deeper tools
		a := Analyze(source, config.Settings{Document: options})
		return a.Documents, a.Diagnostics
	})
}
