package promises

import (
	"fmt"
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/engine"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

// InCode analyses a JSON text's value as a speller writes it, with the same settings.
func InCode(a *engine.Analysis, speller *Speller) *engine.Analysis {
	settings := a.Settings
	settings.Document.Filename = speller.Filename()
	return engine.Analyze(speller.File(a.Tree.Root()), settings)
}

func identity(d *diagnostics.Diagnostic) string {
	return fmt.Sprintf("%s %s at %s: %s", d.Severity, d.Rule.Name, d.Pointer(), d.Problem)
}

func identities(a *engine.Analysis) (all []string) {
	for _, d := range a.Diagnostics {
		all = append(all, identity(d))
	}
	slices.Sort(all)
	return all
}

// SameFindings checks that two spellings of a value get the same findings.
func SameFindings(json, code *engine.Analysis) error {
	if want, got := identities(json), identities(code); !slices.Equal(got, want) {
		return fmt.Errorf("the findings are\n%s\nnot\n%s\nin\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"), code.Source())
	}
	return nil
}

// FixedPair is the outcome of one fix in source code and in the same value as JSON.
type FixedPair struct{ Title, Code, JSON string }

// FixedPairs applies, one at a time, each fix that the code is offered. It checks that no comment is lost or moved.
func FixedPairs(json, code *engine.Analysis) (pairs []FixedPair, err error) {
	inJSON := map[string]diagnostics.Fix{}
	for _, d := range json.Diagnostics {
		for _, fix := range d.AllFixes() {
			inJSON[identity(d)+fix.Title] = fix
		}
	}
	for _, d := range code.Diagnostics {
		for _, fix := range d.AllFixes() {
			inJSONFix, found := inJSON[identity(d)+fix.Title]
			if !found {
				return nil, fmt.Errorf("%s: JSON is not offered %q\n%s", identity(d), fix.Title, code.Source())
			}
			fixed := text.Apply(code.Source(), fix.Edits())
			if !slices.Equal(commentMarks(fixed), commentMarks(code.Source())) {
				return nil, fmt.Errorf("%q changes the comments of\n%s\nto\n%s", fix.Title, code.Source(), fixed)
			}
			pairs = append(pairs, FixedPair{fix.Title, fixed, text.Apply(json.Source(), inJSONFix.Edits())})
		}
	}
	return pairs, nil
}

// NothingRestsOnUnknown writes a JSON text as code once for each of its values, with that value unknown or behind
// a spread. Knowing less must never give a finding that knowing all does not.
func NothingRestsOnUnknown(a *engine.Analysis) error {
	tree := a.Tree
	whole := InCode(a, &Speller{})
	if len(tree.Errors) > 0 || len(tree.Duplicates()) > 0 || !whole.HasTools() {
		return nil
	}
	for node := range tree.Root().Subtree() {
		isMisplacedRequired := node.Key() == "required" && node.Parent().Key() == "properties" // unknown, it is a parameter
		if choosesTargets(node) || isMisplacedRequired {
			continue
		}
		for _, speller := range []*Speller{{Unknown: node}, {Hidden: node}} {
			obscured := InCode(a, speller)
			for _, d := range obscured.Diagnostics {
				holdsAnyway := d.Rule.Group != "" // a house style objects to a keyword wherever it stands
				if !holdsAnyway && isJudgedAlike(d, a) && !isReported(d, whole) {
					return fmt.Errorf("%s rests on what is unknown (see diagnostics/unknown.go) in\n%s", identity(d), obscured.Source())
				}
			}
		}
	}
	return nil
}

// isReported reports whether a finding's rule, run alone so that nothing hides it, objects to the same parameter.
func isReported(d *diagnostics.Diagnostic, in *engine.Analysis) bool {
	found, _ := diagnostics.Run(in.Documents, []*diagnostics.Rule{d.Rule}, in.Settings.Rules)
	return slices.ContainsFunc(found, func(other *diagnostics.Diagnostic) bool { return other.Parameter() == d.Parameter() })
}

// choosesTargets reports whether a node says whose rules apply. Without it, a list is judged like one that lacks it.
func choosesTargets(node jsontree.Node) bool { return !node.Parent().Exists() || node.Key() == "model" }

func isJudgedAlike(d *diagnostics.Diagnostic, a *engine.Analysis) bool {
	if d.Tool == nil {
		return true
	}
	return d.Tool.Document.Shape == a.Documents[0].Shape && slices.Equal(d.Tool.Document.Targets, a.Documents[0].Targets)
}
