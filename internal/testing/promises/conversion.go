package promises

import (
	"fmt"
	"slices"

	"tooldef/internal/config"
	"tooldef/internal/convert"
	"tooldef/internal/engine"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// Conversion checks that converting keeps every description and parameter and, unless it lists a change, every valid call.
func Conversion(source string, options tooldoc.Options, to *shape.Shape) error {
	result, err := engine.Convert(source, options, to)
	if wasConverted := err == nil; !wasConverted {
		return nil // nothing is written, so nothing is lost
	}
	before := engine.Analyze(source, config.Settings{Document: options}).Documents[0]
	after := engine.Analyze(result.Text, config.Settings{Document: tooldoc.Options{Shape: to}}).Documents[0]
	listsChange := slices.ContainsFunc(result.Losses, func(loss convert.Loss) bool { return loss.Outcome == convert.Changed })
	isJSONSchema := !slices.ContainsFunc(before.Tools, func(t tooldoc.Tool) bool { return t.IsProtobuf() })
	err = NothingLost(before, after)
	if err == nil && isJSONSchema && !listsChange {
		err = callsStayValid(before, after)
	}
	if err != nil {
		return fmt.Errorf("converting to %s: %w\nafter: %s", to.Name, err, wording.Shorten(result.Text, 4000))
	}
	return nil
}
