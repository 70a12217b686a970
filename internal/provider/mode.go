package provider

import (
	"iter"
	"strings"
)

// The conditions of facts, beside the names of shapes and of sister APIs.
const (
	strictCondition     = "strict"
	openAPICondition    = "parameters"
	knownModelCondition = "known-model"
)

// Mode is how a tool is sent, as far as that changes the facts.
type Mode struct {
	// Shape is the name of the shape, and API that of a sister API.
	Shape, API string
	Strict     bool
	// OpenAPI is true where Gemini reads the schema as its own parameters message, not as JSON Schema.
	OpenAPI bool
	Model   string
	// Uncertain is true where the tools may not go to the targets at all. Every refusal is then a doubt.
	Uncertain bool
	// OneOfTargets is true where the tools go to just one of the targets. Only what they all refuse is then a doubt.
	OneOfTargets bool
}

// forTarget returns the mode as one target sees it: a target that is a mode makes its own condition hold.
func (m Mode) forTarget(target Target) Mode {
	condition := target.file().header().condition
	m.Strict = m.Strict || condition == strictCondition
	m.OpenAPI = m.OpenAPI || condition == openAPICondition
	return m
}

func (m Mode) holds(condition string) bool {
	if positive, negated := strings.CutPrefix(condition, "!"); negated {
		return !m.holds(positive)
	}
	switch condition {
	case strictCondition:
		return m.Strict
	case openAPICondition:
		return m.OpenAPI
	case knownModelCondition:
		return m.Model != ""
	default:
		return condition == m.Shape || condition == m.API
	}
}

func (m Mode) admits(f *Fact) bool {
	for _, condition := range f.When {
		if !m.holds(condition) {
			return false
		}
	}
	return f.Models == nil || IsAmong(m.Model, f.Models)
}

// admitted yields the facts of the lists that hold in the mode.
func (m Mode) admitted(lists ...[]Fact) iter.Seq[*Fact] {
	return func(yield func(*Fact) bool) {
		for _, facts := range lists {
			for i := range facts {
				if m.admits(&facts[i]) && !yield(&facts[i]) {
					return
				}
			}
		}
	}
}
