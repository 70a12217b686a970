package tooldoc

import (
	"slices"
	"sync"

	"tooldef/internal/provider"
	"tooldef/internal/shape"
)

// sending is what may differ between the tools of one document.
type sending struct{ strict, openAPI bool }

// profiles holds a document's profiles, each made when it is first needed.
type profiles map[sending]func() *provider.Profile

func newProfiles(d *Document) profiles {
	targets, mode := d.Targets, d.mode()
	if d.Certainty == BareParameters {
		targets = []provider.Target{shape.OpenAI.Owner, shape.Gemini.Owner}
	}
	// An endpoint that imitates another provider's ignores strict.
	isImitated := len(d.Options.Targets) == 0 && !slices.Contains(targets, d.Shape.Owner)
	all := profiles{}
	for _, how := range []sending{{}, {strict: true}, {openAPI: true}, {strict: true, openAPI: true}} {
		all[how] = sync.OnceValue(func() *provider.Profile {
			sent := mode
			sent.Strict = how.strict && !isImitated
			sent.OpenAPI = how.openAPI || d.Certainty == BareParameters
			return provider.NewProfile(targets, sent)
		})
	}
	return all
}

// mode returns what holds for every tool of the document.
func (d *Document) mode() provider.Mode {
	mode := provider.Mode{
		Shape:        d.Shape.Name,
		Model:        d.Model,
		Uncertain:    d.Certainty <= Lookalike && len(d.Options.Targets) == 0,
		OneOfTargets: d.Certainty == BareParameters,
	}
	if d.sisterAPI != nil {
		mode.API = d.sisterAPI.Name
	}
	return mode
}

// plainProfile returns the targets' facts for a tool that is not strict and has its schema under the usual key.
func (p profiles) plainProfile(d *Document) *provider.Profile {
	return p[sending{openAPI: d.Shape.Protobuf}]()
}

// ownerProfile returns the facts of the shape's owner, or none where it does not judge the document.
func (p profiles) ownerProfile(d *Document) *provider.Profile {
	owner, mode := d.Shape.Owner, p.plainProfile(d).Mode
	isTarget := slices.ContainsFunc(d.Targets, func(target provider.Target) bool { return target.Base() == owner })
	if !isTarget || d.Certainty == SisterAPI {
		return provider.NewProfile(nil, mode)
	}
	return provider.NewProfile([]provider.Target{owner}, mode)
}
