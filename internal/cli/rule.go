package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/provider"
)

func ruleCommand() command {
	return command{
		name: "rule", arguments: "[NAME]", summary: "List the rules, or explain one",
		details: "A rule listed as \"warning/error\" gives an error where a target refuses what it found, and else a warning.\n" +
			"The name \"portable\" stands for a group of rules.",
		define: func(*pflag.FlagSet) func(console, []string) int { return runRule },
	}
}

func runRule(c console, args []string) int {
	if len(args) == 0 {
		return c.print(listRules(rules.All()))
	}
	if len(args) > 1 {
		return c.fail("rule takes one name")
	}
	named := slices.DeleteFunc(slices.Clone(rules.All()), func(rule *diagnostics.Rule) bool { return !rule.Is(args[0]) })
	switch len(named) {
	case 0:
		return c.fail("no rule is named %q. %s", args[0], suggest(args[0], rules.Names()))
	case 1:
		return c.print(explainRule(named[0]))
	}
	return c.print(listRules(named))
}

func listRules(list []*diagnostics.Rule) string {
	widest := 0
	for _, rule := range list {
		widest = max(widest, len(rule.Name))
	}
	var out strings.Builder
	for _, rule := range list {
		severity := rule.Severity.String()
		if canRiseToError(rule) {
			severity += "/error"
		}
		fmt.Fprintf(&out, "%-*s  %-13s  %s\n", widest, rule.Name, severity, rule.Summary)
	}
	return out.String()
}

// canRiseToError reports whether a rule of a lesser severity reads a fact by which some target refuses.
func canRiseToError(rule *diagnostics.Rule) bool {
	isRefusal := func(fact provider.Fact) bool { return fact.Verdict == provider.Refused && rule.Reads(fact.Check) }
	return rule.Severity < diagnostics.Error && slices.ContainsFunc(provider.Targets(), func(target provider.Target) bool {
		return slices.ContainsFunc(target.Facts(), isRefusal)
	})
}

func explainRule(rule *diagnostics.Rule) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n\n%s\nSeverity: %s", rule.Name, rule.Summary, wrap(rule.Why, ""), rule.Severity)
	if canRiseToError(rule) {
		out.WriteString(", or error where a target refuses the request")
	}
	out.WriteString("\n")
	if rule.Group != "" {
		fmt.Fprintf(&out, "Group: %s\n", rule.Group)
	}
	for _, target := range provider.InOrder(provider.Targets()) {
		var said []string
		for _, fact := range target.Facts() {
			if fact.Error != "" && slices.Contains(rule.Checks, fact.Check) && !slices.Contains(said, fact.Error) {
				said = append(said, fact.Error)
			}
		}
		if said != nil {
			fmt.Fprintf(&out, "\n%s answers:\n  %s\n", target.Title(), strings.Join(said, "\n  "))
		}
	}
	return out.String()
}
