package provider

import (
	"slices"
	"strings"
	"sync"

	"tooldef/internal/jsonschema/keyword"
)

// Mode is how a tool is sent, as far as that changes the facts.
type Mode struct {
	// Shape is the name of the shape.
	Shape  string
	Strict bool
	// OpenAPI is true where Gemini reads the schema as its own parameters message, not as JSON Schema.
	OpenAPI bool
	Model   string
	// Lookalike is true where another vendor's model is named, whose API only imitates the target. Nothing is certain there.
	Lookalike bool
}

func (m Mode) holds(condition string) bool {
	if positive, negated := strings.CutPrefix(condition, "!"); negated {
		return !m.holds(positive)
	}
	switch condition {
	case "strict":
		return m.Strict
	case "parameters":
		return m.OpenAPI
	case "known-model":
		return m.Model != ""
	default:
		return condition == m.Shape
	}
}

func (m Mode) admits(f *Fact) bool {
	for _, condition := range f.When {
		if !m.holds(condition) {
			return false
		}
	}
	return f.Models == nil || slices.ContainsFunc(f.Models, func(part string) bool { return strings.Contains(m.Model, part) })
}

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
	target targetSet
	// objection holds the verdict of this target alone.
	objection Objection
}

func (m Mode) hold(f *Fact, target Target) heldFact {
	held := heldFact{Fact: f, target: target.bit(), objection: target.Objects(f.Verdict)}
	if m.Lookalike {
		held.objection = held.objection.Softened()
	}
	if slices.Contains(f.When, "strict") {
		held.objection.inStrict = held.target
	} else if slices.Contains(f.When, "parameters") {
		held.objection.inOpenAPI = held.target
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
	key := profileKey{mode: mode}
	for _, target := range targets {
		key.targets |= target.bit()
	}
	recent.Lock()
	defer recent.Unlock()
	if recent.profiles[key] == nil {
		if len(recent.profiles)%kept == 0 {
			recent.profiles = map[profileKey]*Profile{}
		}
		key.mode.Model = strings.Clone(mode.Model) // it is a slice of a whole file
		recent.profiles[key] = gather(slices.Clone(targets), key.mode)
	}
	return recent.profiles[key]
}

func gather(targets []Target, mode Mode) *Profile {
	mode.Model = strings.ReplaceAll(strings.ToLower(mode.Model), ".", "-")
	p := &Profile{Targets: targets, Mode: mode, facts: make(map[Check][]heldFact, 56)}
	for _, target := range targets {
		facts := target.Facts()
		for i := range facts {
			if f := &facts[i]; f.Check != BuiltinTool && mode.admits(f) {
				p.facts[f.Check] = append(p.facts[f.Check], mode.hold(f, target))
			}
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
func (p *Profile) Where(check Check, matches func(*Fact) bool) (o Objection) {
	for _, held := range p.facts[check] {
		if matches(held.Fact) {
			o = o.overriddenBy(held.objection, held.target)
		}
	}
	return o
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
	o := p.Outside(OtherKeywords, name)
	k := keyword.Lookup(name)
	isExtension := strings.HasPrefix(name, "x-")
	isOutsideJSONSchema := k == keyword.Nullable || k == keyword.Unknown
	if isOutsideJSONSchema && !isExtension {
		o = o.With(p.On(UnknownKeywords))
	}
	for _, held := range p.facts[Keywords] {
		if held.Lists(name) {
			o = o.overriddenBy(held.objection, held.target)
		}
	}
	return o
}

// OnPropertyKey returns who objects to the name of a top-level parameter.
func (p *Profile) OnPropertyKey(name string) Objection {
	return p.Where(PropertyKey, func(f *Fact) bool {
		_, at := f.Outsider(name)
		return at >= 0 || name == "" || len(name) > f.Limit
	})
}
