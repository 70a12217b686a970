package diagnostics

import (
	"strings"

	"tooldef/internal/tooldoc"
)

// Options chooses the rules and their severities. The zero Options is the default.
type Options struct {
	// Groups turns a group on for every shape, or off. One without an entry runs where it does by default.
	Groups map[string]bool
	// Select, if not empty, names the only rules or groups to run. Syntax rules always run.
	Select []string
	// Requested names more rules or groups that the user asked for. Like selected ones, they run in every shape.
	Requested []string
	// Severities overrides rules or groups by name. A rule's own entry beats its group's.
	Severities map[string]Severity
	Ignores    []Ignore
}

// Ignore drops the findings of a rule or group. An empty Tool or Parameter matches all.
type Ignore struct {
	Rule string
	Tool string
	// Parameter is a path such as filter.tags, and covers all that lies under it.
	Parameter string
}

// Matches reports whether the entry drops a finding.
func (i Ignore) Matches(d *Diagnostic) bool {
	matchesTool := i.Tool == "" || i.Tool == d.ToolName()
	if !matchesTool || !d.Rule.Is(i.Rule) {
		return false
	}
	return i.Parameter == "" || IsUnder(d.Parameter(), i.Parameter)
}

// IsUnder reports whether a parameter's path is another's, or lies under it.
func IsUnder(path, outer string) bool {
	rest, found := strings.CutPrefix(path, outer)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// severityOf returns the severity that the user gave a rule, if any.
func (o *Options) severityOf(rule *Rule) (Severity, bool) {
	if severity, ok := o.Severities[rule.Name]; ok || rule.Group == "" {
		return severity, ok
	}
	severity, ok := o.Severities[rule.Group]
	return severity, ok
}

// Enables reports whether a rule is selected and not turned off.
func (o *Options) Enables(rule *Rule) bool {
	if severity, ok := o.severityOf(rule); ok && severity == Off {
		return false
	}
	return len(o.Select) == 0 || rule.IsSyntaxError() || rule.IsAny(o.Select)
}

// Applies reports whether a rule runs on a tool.
func (o *Options) Applies(rule *Rule, t *tooldoc.Tool) bool {
	return o.Enables(rule) && o.isInScope(rule, portableScope(t))
}

func (o *Options) isInScope(rule *Rule, portable scope) bool {
	if rule.Group == "" {
		return true
	}
	setting, isSet := o.Groups[rule.Group]
	isTurnedOn, isTurnedOff := isSet && setting, isSet && !setting
	isSelected := rule.IsAny(o.Select)
	switch portable {
	case unlessTurnedOff:
		return !isTurnedOff || isSelected // a flag beats the config
	case ifAskedFor:
		isAskedFor := isTurnedOn || isSelected || rule.IsAny(o.Requested)
		return isAskedFor && !isTurnedOff
	case ifTurnedOn:
		return isTurnedOn
	default:
		return false
	}
}
