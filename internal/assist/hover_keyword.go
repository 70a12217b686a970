package assist

import (
	"slices"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
)

// describeKeyword says what a keyword means, and what each provider and each of the file's targets does with it.
func (m Markup) describeKeyword(s *tooldoc.Schema, k keyword.Keyword) string {
	if k == keyword.Unknown {
		return ""
	}
	rows := [][]string{{"Taken by", "Plain", "Strict"}}
	for _, target := range provider.InOrder(provider.Targets()) {
		isTarget := judgesTool(target, s.Tool)
		isOtherField := target.Kind() == provider.ModeKind && !target.IsStrict() // strict is a column
		if isTarget || isOtherField || target.Kind() == provider.ProviderKind {
			rows = append(rows, supportRow(s, k, target, isTarget))
		}
	}
	return m.codeSpan(k.String()) + ": " + k.Meaning() + "\n\n" + m.table(rows)
}

// judgesTool reports whether a row of the table is about one of the tool's targets.
func judgesTool(row provider.Target, t *tooldoc.Tool) bool {
	return slices.ContainsFunc(t.Document.Targets, func(target provider.Target) bool {
		switch {
		case target.IsStrict():
			return row == target.Base()
		case target == provider.Gemini && t.IsProtobuf():
			return row == provider.GeminiOpenAPI
		}
		return row == target
	})
}

func supportRow(s *tooldoc.Schema, k keyword.Keyword, target provider.Target, isTarget bool) []string {
	title, plain := target.Title(), provider.Mode{Shape: string(target.Base())}
	own := shape.Of(target)
	if own != nil && own.Protobuf {
		title += " JSON Schema" // its other field is a mode, with a row of its own
	}
	if isTarget {
		title += " (target)"
		plain.Model, plain.API = s.Tool.Profile.Mode.Model, s.Tool.Profile.Mode.API
	}
	row := []string{title, support(s, k, target, plain), "–"}
	if own != nil && own.HasStrict {
		strict := plain
		strict.Strict = true
		row[2] = support(s, k, target, strict)
	}
	return row
}

var verdictWords = map[provider.Verdict]string{
	provider.Unknown:  "not known",
	provider.Accepted: "yes",
	provider.Doubtful: "disputed",
	provider.Refused:  "no",
}

// support says in a word what a target does with a keyword in the place of a schema.
func support(s *tooldoc.Schema, k keyword.Keyword, target provider.Target, mode provider.Mode) string {
	profile := provider.NewProfile([]provider.Target{target}, mode)
	verdict := profile.OnKeyword(k.String()).Worst()
	switch {
	case s.IsRoot() && profile.Listing(provider.RootKeyword, k.String()).Exists():
		return "not at the root"
	case slices.Contains(s.DroppedBy(k), target):
		return "dropped"
	case verdict == provider.Unknown && profile.Knows(provider.KeptKeywords):
		return verdictWords[provider.Accepted]
	case verdict != provider.Accepted:
		return verdictWords[verdict]
	case k == keyword.AdditionalProperties && profile.Knows(provider.OpenObject):
		return "must be false"
	case limitsValues(profile, k):
		return "some values"
	}
	return verdictWords[verdict]
}

func limitsValues(profile *provider.Profile, k keyword.Keyword) bool {
	switch k {
	case keyword.Format:
		return profile.Knows(provider.Formats)
	case keyword.MinItems:
		return profile.Knows(provider.MinItems)
	case keyword.Pattern:
		return profile.Mode.Strict && profile.Knows(provider.PatternFeature)
	}
	return false
}
