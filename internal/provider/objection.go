package provider

import "tooldef/internal/wording"

// Objection is each target's verdict on one construct. In the zero Objection, nobody objects.
type Objection struct {
	verdicts [len(providers)]Verdict
	scopes   [len(providers)]scope
}

// scope is the mode to which a verdict is limited.
type scope uint8

const (
	always scope = iota
	inStrict
	inParameters
)

// Scope ends a clause with where the objection holds, such as " in a strict tool". It is "" if some target always objects.
func (o Objection) Scope() string {
	var seen [inParameters + 1]bool
	for i, verdict := range o.verdicts {
		seen[o.scopes[i]] = seen[o.scopes[i]] || verdict >= Doubtful
	}
	switch {
	case seen[always]:
		return ""
	case seen[inStrict] && seen[inParameters]:
		return " in a strict tool or in Gemini's parameters field"
	case seen[inStrict]:
		return " in a strict tool"
	case seen[inParameters]:
		return " in Gemini's parameters field"
	}
	return ""
}

// Objects returns one target's verdict as an objection.
func (t Target) Objects(verdict Verdict) (o Objection) {
	o.verdicts[t.index()] = verdict
	return o
}

// Of returns one target's verdict.
func (o Objection) Of(target Target) Verdict { return o.verdicts[target.index()] }

// Worst returns the most severe verdict.
func (o Objection) Worst() (worst Verdict) {
	for _, verdict := range o.verdicts {
		worst = max(worst, verdict)
	}
	return worst
}

// Exists reports whether some target refuses the construct or may refuse it.
func (o Objection) Exists() bool { return o.Worst() >= Doubtful }

// With keeps the more severe verdict of each target.
func (o Objection) With(other Objection) Objection {
	for i, verdict := range other.verdicts {
		if verdict > o.verdicts[i] {
			o.verdicts[i], o.scopes[i] = verdict, other.scopes[i]
		}
	}
	return o
}

// Without drops one target's verdict.
func (o Objection) Without(target Target) Objection {
	o.verdicts[target.index()] = Unknown
	return o
}

// SoftenedFor turns one target's refusal into a doubt.
func (o Objection) SoftenedFor(target Target) Objection {
	o.verdicts[target.index()] = min(o.Of(target), Doubtful)
	return o
}

// Softened turns refusals into doubts, for a case that the evidence does not quite cover.
func (o Objection) Softened() Objection {
	for i, verdict := range o.verdicts {
		o.verdicts[i] = min(verdict, Doubtful)
	}
	return o
}

// String says who objects, as a clause: "Anthropic and OpenAI refuse the request, and Gemini may".
func (o Objection) String() string {
	refusers, doubters := o.holding(Refused), o.holding(Doubtful)
	if len(refusers) == 0 {
		return wording.List(doubters, "and") + " may refuse it"
	}
	clause := wording.List(refusers, "and") + " refuse"
	if len(refusers) == 1 {
		clause += "s"
	}
	if o.Of(MCP) == Refused {
		clause += " the tool"
	} else {
		clause += " the request"
	}
	if len(doubters) > 0 {
		clause += ", and " + wording.List(doubters, "and") + " may"
	}
	return clause
}

func (o Objection) holding(verdict Verdict) (names []string) {
	for i, held := range o.verdicts {
		if held == verdict {
			names = append(names, providers[i].refuser)
		}
	}
	return names
}
