package codeactions

import (
	"path/filepath"

	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/text"
	"tooldef/internal/wording"
)

// Ignore asks to drop a rule's findings on one tool of a file. Without a tool, the rule is turned off.
type Ignore struct {
	Rule string
	Tool string
}

func ignores(a *engine.Analysis, span text.Span) (actions []Action) {
	findings := FirstOfEachRule(a.Diagnostics, span)
	for _, d := range findings {
		if d.Rule.IsSyntaxError() || d.Rule.IsNotice() {
			continue
		}
		which := ""
		if len(findings) > 1 {
			which = " (" + d.Rule.Name + ")"
		}
		if d.Tool != nil && d.Tool.Name != "" {
			actions = append(actions, Action{Title: "Ignore this rule for this tool" + which, Finding: d, Ignore: &Ignore{d.Rule.Name, d.Tool.Name}})
		}
		actions = append(actions, Action{Title: "Turn off this rule" + which, Finding: d, Ignore: &Ignore{Rule: d.Rule.Name}})
	}
	return actions
}

// Edits returns the change to the text of the config at configPath, on behalf of the tool file at toolPath.
func (i Ignore) Edits(configText, configPath, toolPath string) ([]text.Edit, error) {
	if i.Tool == "" {
		return config.TurnOff(configText, i.Rule)
	}
	file, err := filepath.Rel(filepath.Dir(configPath), toolPath)
	if err != nil {
		return nil, err
	}
	return config.IgnoreForTool(configText, i.Rule, i.Tool, file)
}

// Outcome says what the edits have done.
func (i Ignore) Outcome(configPath string) string {
	if i.Tool == "" {
		return i.Rule + " is now off in " + wording.Printable(configPath)
	}
	return i.Rule + " is now ignored for " + wording.Quote(i.Tool) + " of this file, in " + wording.Printable(configPath)
}
