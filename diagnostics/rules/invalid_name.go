package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "invalid-name",
		Summary: "A tool's name is not a string, or has a character that a provider refuses",
		Why: "Anthropic, OpenAI and Bedrock take only letters, digits, _ and -. Gemini and MCP also take dots, and " +
			"Gemini wants a letter or _ first. The fix renames the tool in tool_choice too, but not in your code.",
		Severity: diagnostics.Warning,
		Checks:   []provider.Check{provider.NameCharacters},
		Tool:     checkInvalidName,
	})
}

// widestNameClass holds the characters that at least one provider takes.
const widestNameClass = "a-zA-Z0-9_.:-"

func checkInvalidName(p *diagnostics.Pass, t *tooldoc.Tool) {
	if t.Kind != tooldoc.Function || !t.NameNode.Exists() || isPlainName(t.Name) {
		return
	}
	f := diagnostics.Finding{At: diagnostics.Value(t.NameNode), Effect: "no provider takes it", Remedy: "Use only a-z, A-Z, 0-9, _ and -"}
	switch {
	case t.Name != "":
		checkNameCharacters(p, t, f)
		return
	case t.NameNode.Is(jsontree.String):
		f.Problem, f.Objection = "the name is empty", t.Profile.On(provider.NameCharacters)
	default:
		f.Problem, f.Objection = "the name is "+t.NameNode.Kind().String()+", not a string", t.Profile.On(provider.MissingName)
		f.Remedy = "Write it as a string"
	}
	p.Report(f)
}

func checkNameCharacters(p *diagnostics.Pass, t *tooldoc.Tool, f diagnostics.Finding) {
	f.Objection = t.Profile.Where(provider.NameCharacters, func(fact *provider.Fact) bool {
		_, at := fact.FirstRefused(t.Name)
		return at >= 0
	})
	if !f.Objection.Exists() && matchesClass(t.Name, "", widestNameClass) {
		return
	}
	refused, at := firstRefusedInName(t)
	f.Problem = "the name holds " + describeRune(refused)
	if at == 0 && provider.InClass("0-9-", refused) {
		f.Problem, f.Remedy = "the name starts with "+describeRune(refused), "Start it with a letter or _"
	}
	f.Fixes = renameToolFix(t, t.Name)
	if at > 0 && refused == '-' {
		f.Remedy = "Use _ in its place"
		f.Fixes = renameToolFix(t, strings.ReplaceAll(t.Name, "-", "_"))
	}
	p.Report(f)
}

// firstRefusedInName returns the earliest character that a target refuses, or that no provider takes, and its offset.
func firstRefusedInName(t *tooldoc.Tool) (refused rune, at int) {
	refused, at = provider.FirstOutside(t.Name, "", widestNameClass)
	for _, fact := range t.Profile.Each(provider.NameCharacters) {
		r, i := fact.FirstRefused(t.Name)
		isEarliest := at < 0 || i < at
		if i >= 0 && isEarliest {
			refused, at = r, i
		}
	}
	return refused, at
}
