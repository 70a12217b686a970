package diagnostics

import (
	"slices"

	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

// Reads reports whether the rule rests on a kind of provider fact.
func (r *Rule) Reads(check provider.Check) bool { return slices.Contains(r.Checks, check) }

// IsRefusal reports whether a target refuses what the finding is about, whatever severity the user gave the rule.
func (d *Diagnostic) IsRefusal() bool { return d.Objection.Worst() == provider.Refused }

// IsAboutStrict reports whether a target objects to a strict tool by one of its rules for strict mode.
func (d *Diagnostic) IsAboutStrict() bool {
	if d.Tool == nil || !d.Tool.Strict {
		return false
	}
	for _, target := range d.Tool.Profile.Targets {
		if d.Objection.Of(target) >= provider.Doubtful && slices.ContainsFunc(target.Facts(), func(f provider.Fact) bool {
			return d.Rule.Reads(f.Check) && slices.Contains(f.When, "strict")
		}) {
			return true
		}
	}
	return false
}

// Applies reports whether a rule runs on a tool.
func (o *Options) Applies(rule *Rule, t *tooldoc.Tool) bool {
	return o.runs(rule) && (rule.Group != Portable || (&Pass{options: o}).isPortable(t))
}
