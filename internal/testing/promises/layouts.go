package promises

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tooldef/internal/engine"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

// Layouts writes valid JSON again in the ways that people save it, by name.
func Layouts(source string) map[string]string {
	source = strings.TrimPrefix(source, text.BOM)
	var minified, spaces, tabs bytes.Buffer
	if json.Compact(&minified, []byte(source)) != nil {
		return nil
	}
	_ = json.Indent(&spaces, minified.Bytes(), "", "  ") // valid, as Compact has shown
	_ = json.Indent(&tabs, minified.Bytes(), "", "\t")
	root := jsontree.Parse(source).Root()
	return map[string]string{
		"minified":           minified.String(),
		"indented":           spaces.String() + "\n",
		"BOM, CRLF and tabs": text.BOM + strings.ReplaceAll(tabs.String(), "\n", "\r\n"),
		"escaped keys":       reformat(root, escapeFirstLetter, func([]string) {}),
		"reversed keys":      reformat(root, jsontree.Node.RawKey, slices.Reverse),
	}
}

func escapeFirstLetter(member jsontree.Node) string {
	raw := member.RawKey()
	if c := raw[1]; 'a' <= c && c <= 'z' {
		return fmt.Sprintf(`"\u%04x%s`, c, raw[2:])
	}
	return raw
}

func reformat(node jsontree.Node, key func(jsontree.Node) string, reorder func([]string)) string {
	var parts []string
	for child := range node.Children() {
		if part := reformat(child, key, reorder); child.IsMember() {
			parts = append(parts, key(child)+": "+part)
		} else {
			parts = append(parts, part)
		}
	}
	switch node.Kind() {
	case jsontree.Object:
		reorder(parts)
		return "{" + strings.Join(parts, ", ") + "}"
	case jsontree.Array:
		return "[" + strings.Join(parts, ", ") + "]"
	default:
		return node.Raw()
	}
}

// SameInEveryLayout checks that each layout of a text gives the same findings.
func SameInEveryLayout(a *engine.Analysis) error {
	layouts := Layouts(a.Source())
	for _, name := range slices.Sorted(maps.Keys(layouts)) {
		// Which member is the one too many, or closes a cycle, depends on the order.
		withPlaces := name != "reversed keys"
		want, got := summarise(a, withPlaces), summarise(engine.Analyze(layouts[name], a.Settings), withPlaces)
		if !slices.Equal(got, want) {
			return fmt.Errorf("with %s the findings are\n%s\nnot\n%s", name, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
	return nil
}

func summarise(a *engine.Analysis, withPlaces bool) (lines []string) {
	for _, d := range a.Diagnostics {
		line := d.Severity.String() + " " + d.Rule.Name
		if withPlaces {
			line += " " + d.Pointer()
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	if !withPlaces {
		return slices.Compact(lines)
	}
	return lines
}
