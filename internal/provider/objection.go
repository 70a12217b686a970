package provider

import (
	"cmp"
	"slices"

	"tooldef/internal/wording"
)

// targetSet has a bit for each data file. A test holds their number to its size.
type targetSet uint64

func (t Target) bit() targetSet { return 1 << t.index() }

func (s targetSet) inOrder() []Target {
	var targets []Target
	for i, file := range dataFiles() {
		if s&(1<<i) != 0 {
			targets = append(targets, file.target)
		}
	}
	return InOrder(targets)
}

// Objection is each target's verdict on one construct. In the zero Objection, nobody objects.
// It is a value without pointers, since rules make one for nearly every member that they look at.
type Objection struct {
	accepted, doubtful, refused targetSet
	// The targets whose verdict holds only in one mode.
	inStrict, inOpenAPI targetSet
}

// Objects returns one target's verdict as an objection.
func (t Target) Objects(verdict Verdict) Objection {
	switch verdict {
	case Accepted:
		return Objection{accepted: t.bit()}
	case Doubtful:
		return Objection{doubtful: t.bit()}
	case Refused:
		return Objection{refused: t.bit()}
	default:
		return Objection{}
	}
}

// Of returns one target's verdict.
func (o Objection) Of(target Target) Verdict { return o.only(target.bit()).Worst() }

// Worst returns the most severe verdict.
func (o Objection) Worst() Verdict {
	switch {
	case o.refused != 0:
		return Refused
	case o.doubtful != 0:
		return Doubtful
	case o.accepted != 0:
		return Accepted
	}
	return Unknown
}

// Exists reports whether some target refuses the construct or may refuse it.
func (o Objection) Exists() bool { return o.objectors() != 0 }

func (o Objection) objectors() targetSet { return o.doubtful | o.refused }

// With keeps the more severe verdict of each target.
func (o Objection) With(other Objection) Objection {
	moreSevere := other.refused&^o.refused | other.doubtful&^o.objectors() | other.accepted&^(o.objectors()|o.accepted)
	return o.overriddenBy(other, moreSevere)
}

// Without drops one target's verdict.
func (o Objection) Without(target Target) Objection { return o.only(^target.bit()) }

// SoftenedFor turns one target's refusal into a doubt.
func (o Objection) SoftenedFor(target Target) Objection {
	return o.overriddenBy(o.Softened(), target.bit())
}

// Softened turns refusals into doubts, for a case that the evidence does not quite cover.
func (o Objection) Softened() Objection {
	o.doubtful, o.refused = o.objectors(), 0
	return o
}

func (o Objection) only(targets targetSet) Objection {
	return Objection{o.accepted & targets, o.doubtful & targets, o.refused & targets, o.inStrict & targets, o.inOpenAPI & targets}
}

// overriddenBy takes the verdicts of some targets from another objection.
func (o Objection) overriddenBy(other Objection, targets targetSet) Objection {
	a, b := o.only(^targets), other.only(targets)
	return Objection{a.accepted | b.accepted, a.doubtful | b.doubtful, a.refused | b.refused, a.inStrict | b.inStrict, a.inOpenAPI | b.inOpenAPI}
}

// Scope ends a clause with where the objection holds, such as " in a strict tool". It is "" if some target always objects.
func (o Objection) Scope() string {
	inStrict, inOpenAPI := o.objectors()&o.inStrict, o.objectors()&o.inOpenAPI
	switch {
	case !o.Exists(), inStrict|inOpenAPI != o.objectors():
		return ""
	case inOpenAPI == 0:
		return " in a strict tool"
	case inStrict == 0:
		return " in Gemini's parameters field"
	}
	return " in a strict tool or in Gemini's parameters field"
}

// String says who objects, as a clause: "Anthropic and OpenAI refuse the request, and Gemini may".
func (o Objection) String() string {
	refusers, doubters := o.refused.inOrder(), o.doubtful.inOrder()
	if len(refusers) == 0 {
		return listRefusers(doubters) + " may refuse it"
	}
	verb := " refuse "
	if len(refusers) == 1 {
		verb = " refuses "
	}
	clause := listRefusers(refusers) + verb + whatIsRefused(refusers)
	if len(doubters) > 0 {
		clause += ", and " + listRefusers(doubters) + " may"
	}
	return clause
}

func listRefusers(targets []Target) string {
	names := make([]string, len(targets))
	for i, target := range targets {
		names[i] = cmp.Or(target.file().header().refuser, target.Title())
	}
	return wording.List(names, "and")
}

// whatIsRefused says "the request" only if that is true of all the targets.
func whatIsRefused(targets []Target) string {
	if slices.ContainsFunc(targets, func(t Target) bool { return t.file().header().refusesOneTool }) {
		return "the tool"
	}
	return "the request"
}
