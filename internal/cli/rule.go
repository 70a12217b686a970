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
		details: "The list shows each rule's lowest severity. A finding is an error wherever a target refuses the\n" +
			"request. The name \"portable\" stands for a group of rules.",
		define: func(*pflag.FlagSet) func(console, []string) int { return runRule },
	}
}

func runRule(c console, args []string) int {
	switch len(args) {
	case 0:
		return c.print(listRules(rules.All()))
	case 1:
	default:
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
		fmt.Fprintf(&out, "%-*s  %-7s  %s\n", widest, rule.Name, rule.Severity, rule.Summary)
	}
	return out.String()
}

func explainRule(rule *diagnostics.Rule) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n\n%s\nSeverity: %s", rule.Name, rule.Summary, wrap(rule.Why, ""), rule.Severity)
	if len(rule.Checks) > 0 && rule.Severity < diagnostics.Error {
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
