package tooldoc

import (
	"slices"

	"tooldef/internal/provider"
	"tooldef/internal/shape"
)

// sending is what may differ between the tools of one document.
type sending struct{ strict, openAPI bool }

// plainSending is for a tool that is not strict and has its schema under the usual key.
func (d *Document) plainSending() sending { return sending{openAPI: d.Shape.Protobuf} }

// profileFor returns the targets' facts for a tool that is sent in one way.
func (d *Document) profileFor(how sending) *provider.Profile {
	if how == d.plainSending() && d.Profile != nil {
		return d.Profile
	}
	targets, mode := d.Targets, d.mode()
	if d.Certainty == BareParameters {
		targets = []provider.Target{shape.OpenAI.Owner, shape.Gemini.Owner}
	}
	// An endpoint that imitates another provider's ignores strict.
	isImitated := len(d.Options.Targets) == 0 && !slices.Contains(targets, d.Shape.Owner)
	mode.Strict = how.strict && !isImitated
	mode.OpenAPI = how.openAPI || d.Certainty == BareParameters
	return provider.NewProfile(targets, mode)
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

// ownerProfile returns the facts of the shape's owner, or none where it does not judge the document.
func (d *Document) ownerProfile() *provider.Profile {
	owner, mode := d.Shape.Owner, d.Profile.Mode
	isTarget := slices.ContainsFunc(d.Targets, func(target provider.Target) bool { return target.Base() == owner })
	if !isTarget || d.Certainty == SisterAPI {
		return provider.NewProfile(nil, mode)
	}
	return provider.NewProfile([]provider.Target{owner}, mode)
}
