package provider

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"tooldef/internal/jsonschema/keyword"
)

// Profile is the facts that hold for some targets in one mode. It never changes.
type Profile struct {
	Targets []Target
	Mode    Mode
	// Contested holds the keywords that some target refuses or may refuse.
	Contested keyword.Set
	facts     map[Check][]heldFact
}

// heldFact is a fact as it applies in one profile.
type heldFact struct {
	*Fact
	target Target
	bit    targetSet
	// objection holds the verdict of this target alone.
	objection Objection
}

func hold(f *Fact, target Target) heldFact {
	held := heldFact{Fact: f, target: target, bit: target.bit(), objection: target.Objects(f.Verdict)}
	if slices.Contains(f.When, strictCondition) {
		held.objection.inStrict = held.bit
	} else if slices.Contains(f.When, openAPICondition) {
		held.objection.inOpenAPI = held.bit
	}
	return held
}

type profileKey struct {
	targets targetSet
	mode    Mode
}

// recent holds profiles for the next file or keystroke: making one costs a twentieth of checking a small file.
var recent struct {
	sync.Mutex
	profiles map[profileKey]*Profile
}

// NewProfile gathers the facts of the targets that hold in the mode.
func NewProfile(targets []Target, mode Mode) *Profile {
	const kept = 64
	key := profileKey{setOf(targets), mode}
	recent.Lock()
	defer recent.Unlock()
	if recent.profiles[key] == nil {
		if recent.profiles == nil || len(recent.profiles) == kept {
			recent.profiles = map[profileKey]*Profile{}
		}
		key.mode.Model = strings.Clone(mode.Model) // it is a slice of a whole file
		recent.profiles[key] = gather(slices.Clone(targets), key.mode)
	}
	return recent.profiles[key]
}

func gather(targets []Target, mode Mode) *Profile {
	p := &Profile{Targets: targets, Mode: mode, facts: make(map[Check][]heldFact, 56)}
	for _, target := range targets {
		for f := range target.Base().factsIn(mode.forTarget(target)) {
			p.facts[f.Check] = append(p.facts[f.Check], hold(f, target))
		}
	}
	for k := range keyword.Known.All() {
		if p.OnKeyword(k.String()).Exists() {
			p.Contested |= keyword.SetOf(k)
		}
	}
	return p
}

// Knows reports whether any target has a fact on the check.
func (p *Profile) Knows(check Check) bool { return len(p.facts[check]) > 0 }

// Fact returns the last fact on the check, or nil. It suits checks that one provider alone has.
func (p *Profile) Fact(check Check) *Fact {
	if held := p.facts[check]; len(held) > 0 {
		return held[len(held)-1].Fact
	}
	return nil
}

// On returns who objects to a construct.
func (p *Profile) On(check Check) Objection { return p.Where(check, func(*Fact) bool { return true }) }

// Where returns who objects, by the facts that match. Of a provider's facts, the last that matches decides.
func (p *Profile) Where(check Check, matches func(*Fact) bool) Objection {
	return p.weigh(p.decide(Objection{}, check, matches))
}

// Deciding is Where, and also returns the last fact that matches, or nil.
func (p *Profile) Deciding(check Check, matches func(*Fact) bool) (last *Fact, o Objection) {
	for _, held := range p.facts[check] {
		if matches(held.Fact) {
			last = held.Fact
		}
	}
	return last, p.Where(check, matches)
}

// decide lets the facts that match override the verdicts so far.
func (p *Profile) decide(o Objection, check Check, matches func(*Fact) bool) Objection {
	for _, held := range p.facts[check] {
		if matches(held.Fact) {
			o = o.overriddenBy(held.objection, held.bit)
		}
	}
	return o
}

// weigh lowers the verdicts to what the mode lets us claim.
func (p *Profile) weigh(o Objection) Objection {
	switch {
	case p.Mode.OneOfTargets && o.refused != setOf(p.Targets):
		return Objection{}
	case p.Mode.OneOfTargets, p.Mode.Uncertain:
		return o.Softened()
	}
	return o
}

// Each yields the facts on a check with their targets, for a finding that is about what one target does.
func (p *Profile) Each(check Check) iter.Seq2[Target, *Fact] {
	return func(yield func(Target, *Fact) bool) {
		for _, held := range p.facts[check] {
			if !yield(held.target, held.Fact) {
				return
			}
		}
	}
}

// Listing returns who objects, by the facts that list the value.
func (p *Profile) Listing(check Check, value string) Objection {
	return p.Where(check, func(f *Fact) bool { return f.Lists(value) })
}

// Outside returns who objects, by the facts that do not list the value.
func (p *Profile) Outside(check Check, value string) Objection {
	return p.Where(check, func(f *Fact) bool { return !f.Lists(value) })
}

// Over returns who objects to a count, and the lowest limit that it passes.
func (p *Profile) Over(check Check, count int) (o Objection, limit int) {
	limit = count
	o = p.Where(check, func(f *Fact) bool {
		limit = min(limit, f.Limit)
		return count > f.Limit
	})
	return o, limit
}

// OnKeyword returns the verdicts on a key in a schema, which need not be a known keyword.
func (p *Profile) OnKeyword(name string) Objection {
	lists := func(f *Fact) bool { return f.Lists(name) }
	o := p.decide(Objection{}, OtherKeywords, func(f *Fact) bool { return !lists(f) })
	k := keyword.Lookup(name)
	isExtension := strings.HasPrefix(name, "x-")
	isOutsideJSONSchema := k == keyword.Nullable || k == keyword.Unknown
	if isOutsideJSONSchema && !isExtension {
		o = o.With(p.On(UnknownKeywords))
	}
	return p.weigh(p.decide(o, Keywords, lists))
}

// OnPropertyKey returns who objects to the name of a top-level parameter.
func (p *Profile) OnPropertyKey(name string) Objection {
	return p.Where(PropertyKey, func(f *Fact) bool {
		_, at := f.FirstRefused(name)
		return at >= 0 || name == "" || len(name) > f.Limit
	})
}
