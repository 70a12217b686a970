package report

import (
	"fmt"
	"strings"
	"testing"

	"tooldef/diagnostics"
	"tooldef/internal/text"
)

// many is a file with a finding on each line, from runs such as {rule, severity, count}.
func many(runs ...ruleCount) File {
	file := File{Name: "f"}
	for _, run := range runs {
		for range run.count {
			at := diagnostics.Anchor{Span: text.Span{Start: len(file.Source), End: len(file.Source) + 1}}
			file.Source += "x\n"
			file.Diagnostics = append(file.Diagnostics, &diagnostics.Diagnostic{
				Rule: run.rule, Severity: run.severity, Finding: diagnostics.Finding{Problem: "Bad", At: at},
			})
		}
	}
	return file
}

func findings(count int, severity diagnostics.Severity, rule string) ruleCount {
	return ruleCount{ruleAndSeverity: ruleAndSeverity{&diagnostics.Rule{Name: rule}, severity}, count: count}
}

func TestFewFindingsAreNotFolded(t *testing.T) {
	file := many(findings(maxUnfolded, diagnostics.Hint, "a"))
	if got := render(t, Full, file); got != renderWith(t, Options{Format: Full, Unfolded: true}, file) {
		t.Errorf("got\n%s", got)
	}
}

func TestManyFindingsAreFolded(t *testing.T) {
	file := many(findings(100, diagnostics.Warning, "often"), findings(1, diagnostics.Error, "fatal"), findings(2, diagnostics.Hint, "rare"))
	const want = `102 findings by rule, with the first place of each. --all shows them in full.
  2  hint[rare]      f:102:1
100  warning[often]  f:1:1

error[fatal]: Bad.
   --> f:101:1
101 | x
    | ^

`
	if got := render(t, Full, file); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := renderWith(t, Options{Format: Full, Unfolded: true}, file); strings.Count(got, "-->") != 103 {
		t.Errorf("--all gives\n%s", got)
	}
}

func TestOneRulesErrorsDoNotCrowdOutAnothers(t *testing.T) {
	got := render(t, Full, many(findings(50, diagnostics.Error, "often"), findings(1, diagnostics.Error, "rare")))
	if !strings.Contains(got, "46  error[often]  f:5:1\n") || !strings.Contains(got, "error[rare]: Bad.") || strings.Count(got, "-->") != maxErrorsInFull {
		t.Errorf("got\n%s", got)
	}
}

func TestOneErrorAmongManyRulesFitsAScreen(t *testing.T) {
	runs := []ruleCount{findings(1, diagnostics.Error, "fatal")}
	for i := range 90 {
		runs = append(runs, findings(5, diagnostics.Info, fmt.Sprint("rule-", i)))
	}
	if got := render(t, Full, many(runs...)); strings.Count(got, "\n") > 40 || !strings.Contains(got, "65 lesser rules") {
		t.Errorf("got\n%s", got)
	}
}

func TestManyErrorsAmongManyRulesFitAScreen(t *testing.T) {
	var runs []ruleCount
	for i := range 30 {
		runs = append(runs, findings(5, diagnostics.Error, fmt.Sprint("rule-", i)))
	}
	if got := render(t, Full, many(runs...)); strings.Count(got, "\n") > 46 || !strings.Contains(got, "-->") {
		t.Errorf("got\n%s", got)
	}
}

func TestGitHubGetsTheGravestFirst(t *testing.T) {
	style := findings(1, diagnostics.Warning, "style")
	style.rule.Group = diagnostics.Portable
	file := many(findings(1, diagnostics.Hint, "hint"), findings(1, diagnostics.Info, "info"), style,
		findings(1, diagnostics.Warning, "mistake"), findings(1, diagnostics.Error, "fatal"))
	lines := strings.Split(render(t, GitHub, file), "\n")
	for i, rule := range []string{"fatal", "mistake", "style", "info", "hint"} {
		if !strings.Contains(lines[i], "("+rule+")") {
			t.Errorf("line %d is %s, want %s", i, lines[i], rule)
		}
	}
}
