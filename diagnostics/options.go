package diagnostics

import (
	"strings"

	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
)

// Options chooses the rules and their severities. The zero Options is the default.
type Options struct {
	// Portable turns the portable group on for every shape, or off. nil leaves it on for Anthropic's shape alone.
	Portable *bool
	// Select, if not empty, names the only rules or groups to run. Syntax rules always run.
	Select []string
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

func (o *Options) override(rule *Rule) (Severity, bool) {
	if severity, ok := o.Severities[rule.Name]; ok || rule.Group == "" {
		return severity, ok
	}
	severity, ok := o.Severities[rule.Group]
	return severity, ok
}

func (o *Options) runs(rule *Rule) bool {
	if severity, ok := o.override(rule); ok && severity == Off {
		return false
	}
	if rule.Group == Portable && o.Portable != nil && !*o.Portable {
		return false
	}
	return len(o.Select) == 0 || rule.IsSyntaxError() || rule.IsAny(o.Select)
}

func (i Ignore) matches(d *Diagnostic) bool {
	if !d.Rule.Is(i.Rule) || i.Tool != "" && (d.Tool == nil || d.Tool.Name != i.Tool) {
		return false
	}
	if i.Parameter == "" {
		return true
	}
	rest, found := strings.CutPrefix(d.Parameter(), i.Parameter)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// Applies reports whether a rule runs on a tool.
func (o *Options) Applies(rule *Rule, t *tooldoc.Tool) bool {
	return o.runs(rule) && (rule.Group != Portable || o.isPortable(t))
}

// isPortable reports whether the portable group applies to a tool.
func (o *Options) isPortable(t *tooldoc.Tool) bool {
	return !t.Strict && (o.Portable != nil || t.Shape == shape.Default)
}
