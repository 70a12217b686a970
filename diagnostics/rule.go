package diagnostics

import (
	"slices"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

// Rule is one kind of mistake. It sets one or more of the three hooks, unless it is a notice.
type Rule struct {
	Name    string // stable, in kebab-case
	Summary string // one line
	Why     string // a paragraph
	// Severity applies where no target objects. A doubt raises it to Warning, and a refusal to Error.
	Severity Severity
	// Group is one of GroupNames, or "". The rules of a group set no Document hook.
	Group string
	// Checks lists the provider facts that the rule reads, so that the docs can give their error texts.
	Checks []provider.Check
	// Syntax marks a rule about the text itself. It reports and fixes in tools where the others hold back.
	Syntax bool
	// OnAppFormat marks a rule that also runs on tools in an app's own format, as syntax rules do.
	OnAppFormat bool
	// OnlyIfClaimed keeps a rule out of found files, whose apps may well mean what it objects to.
	OnlyIfClaimed bool

	Document func(*Pass)
	Tool     func(*Pass, *tooldoc.Tool)
	Schema   func(*Pass, *tooldoc.Schema)
	// On limits Schema to schemas with one of these keywords.
	On keyword.Set
	// OnTypes limits Schema to schemas with one of these types.
	OnTypes keyword.Types
	// OnlyIfKnown limits Tool and Schema to tools for which some target has a fact on one of Checks.
	OnlyIfKnown bool
	// Outputs extends Tool and Schema to output schemas.
	Outputs bool
	// Consults, if set, names the only keywords whose values matter to the rule and its fixes, beside the one that it reports on.
	// In source code, its findings then stand though other values of the schema are unknown.
	Consults keyword.Set
}

// IsSyntaxError reports whether the rule finds text that is not JSON.
func (r *Rule) IsSyntaxError() bool { return r.Syntax && r.Severity == Error }

// IsNotice reports whether the rule is about the run, not the tools. Whoever meets the problem reports it,
// and it cannot be turned off.
func (r *Rule) IsNotice() bool { return r.Document == nil && r.Tool == nil && r.Schema == nil }

// Notice returns a finding of the rule that no Pass made.
func (r *Rule) Notice(f Finding) *Diagnostic {
	return &Diagnostic{Finding: f, Rule: r, Severity: r.Severity}
}

// Is reports whether a name is the rule's or its group's.
func (r *Rule) Is(name string) bool { return name == r.Name || (name != "" && name == r.Group) }

// IsAny reports whether one of the names is the rule's or its group's.
func (r *Rule) IsAny(names []string) bool { return slices.ContainsFunc(names, r.Is) }

// InternalError stands in for a rule that panicked. The other rules still run.
var InternalError = &Rule{
	Name:     "internal-error",
	Summary:  "A rule failed on this file",
	Why:      "This is a fault in tooldef, not in the file. The other rules still ran.",
	Severity: Warning,
}

// Reads reports whether the rule rests on a kind of provider fact.
func (r *Rule) Reads(check provider.Check) bool { return slices.Contains(r.Checks, check) }
