package provider

import (
	"cmp"
	"slices"

	"tooldef/internal/wording"
)

// targetSet has a bit for each data file. A test holds their number to its size.
type targetSet uint64

func (t Target) bit() targetSet { return 1 << t.index() }

func setOf(targets []Target) (set targetSet) {
	for _, target := range targets {
		set |= target.bit()
	}
	return set
}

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

// Of returns one target's verdict. A client also refuses what the protocol that it includes does.
func (o Objection) Of(target Target) Verdict {
	return o.only(target.bit() | setOf(target.file().header().includes)).Worst()
}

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

// IsRefusal reports whether some target is known to refuse the construct.
func (o Objection) IsRefusal() bool { return o.refused != 0 }

func (o Objection) objectors() targetSet { return o.doubtful | o.refused }

// With keeps the more severe verdict of each target.
func (o Objection) With(other Objection) Objection {
	nowRefuse := other.refused &^ o.refused
	nowDoubt := other.doubtful &^ o.objectors()
	nowAccept := other.accepted &^ (o.objectors() | o.accepted)
	return o.overriddenBy(other, nowRefuse|nowDoubt|nowAccept)
}

// Without drops the objections of a provider and of its modes.
func (o Objection) Without(base Target) Objection { return o.only(^o.objectorsBasedOn(base)) }

// SoftenedFor turns the refusals of a provider and of its modes into doubts.
func (o Objection) SoftenedFor(base Target) Objection {
	return o.overriddenBy(o.Softened(), o.objectorsBasedOn(base))
}

func (o Objection) objectorsBasedOn(base Target) targetSet {
	return setOf(slices.DeleteFunc(o.objectors().inOrder(), func(t Target) bool { return t.Base() != base }))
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

// The fields in which Gemini takes a subset of OpenAPI. Scope names the first, and the same facts hold for both.
const (
	ParametersField = "Gemini's parameters field"
	ResponseField   = "Gemini's response field"
)

// Scope ends a clause with where the objection holds, such as " in a strict tool". It is "" if some target always objects.
func (o Objection) Scope() string {
	inStrict, inOpenAPI := o.objectors()&o.inStrict, o.objectors()&o.inOpenAPI
	switch {
	case !o.Exists(), inStrict|inOpenAPI != o.objectors():
		return ""
	case inOpenAPI == 0:
		return " in a strict tool"
	case inStrict == 0:
		return " in " + ParametersField
	}
	return " in a strict tool or in " + ParametersField
}

// String says who objects, as a clause: "Anthropic and OpenAI refuse the request, and Gemini may".
func (o Objection) String() string {
	refusers := namesOf(o.refused)
	doubters := slices.DeleteFunc(namesOf(o.doubtful), func(name string) bool { return slices.Contains(refusers, name) })
	if len(refusers) == 0 {
		return wording.List(doubters, "and") + " may refuse it"
	}
	verb := " refuse "
	if len(refusers) == 1 {
		verb = " refuses "
	}
	clause := wording.List(refusers, "and") + verb + whatIsRefused(o.refused.inOrder())
	if len(doubters) > 0 {
		clause += ", and " + wording.List(doubters, "and") + " may"
	}
	return clause
}

// namesOf names a provider once for all its modes, since Scope says in which it objects.
func namesOf(targets targetSet) (names []string) {
	for _, target := range targets.inOrder() {
		base := target.Base()
		names = append(names, cmp.Or(base.file().header().refuser, base.Title()))
	}
	return slices.Compact(names)
}

// whatIsRefused says "the request" only if that is true of all the targets.
func whatIsRefused(targets []Target) string {
	if slices.ContainsFunc(targets, func(t Target) bool { return t.file().header().refusesOneTool }) {
		return "the tool"
	}
	return "the request"
}
