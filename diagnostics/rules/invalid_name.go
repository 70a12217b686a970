package rules

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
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
	if t.Name == "" {
		f.Problem, f.Objection = "the name is empty", t.Profile.On(provider.NameCharacters)
		if !t.NameNode.Is(jsontree.String) {
			f.Problem = "the name is " + t.NameNode.Kind().String() + ", not a string"
			f.Objection = t.Profile.On(provider.MissingName)
			f.Remedy = "Write it as a string"
		}
		p.Report(f)
		return
	}
	f.Objection = t.Profile.Where(provider.NameCharacters, func(fact *provider.Fact) bool {
		_, at := fact.FirstRefused(t.Name)
		return at >= 0
	})
	if !f.Objection.Exists() && isSpeltWith(t.Name, "", widestNameClass) {
		return
	}
	refused, at := firstRefusedInName(t)
	f.Problem = "the name holds " + describeRune(refused)
	if at == 0 && provider.InClass("0-9-", refused) {
		f.Problem, f.Remedy = "the name starts with "+describeRune(refused), "Start it with a letter or _"
	}
	f.Fixes = func() []diagnostics.Fix { return rewrite.RenameToValid(t, t.Name) }
	if at > 0 && refused == '-' {
		f.Remedy = "Use _ in its place"
		f.Fixes = func() []diagnostics.Fix { return rewrite.RenameToValid(t, strings.ReplaceAll(t.Name, "-", "_")) }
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

func describeRune(r rune) string {
	names := map[rune]string{'\t': "tab", '\n': "line feed", '\r': "carriage return", 0xA0: "no-break space", 0xAD: "soft hyphen",
		0x200B: "zero-width space", 0x200C: "zero-width non-joiner", 0x200D: "zero-width joiner", 0x2060: "word joiner", 0xFEFF: "byte order mark"}
	switch {
	case r == ' ':
		return "a space"
	case names[r] != "":
		return fmt.Sprintf("the invisible character %U (%s)", r, names[r])
	case !strconv.IsPrint(r):
		return fmt.Sprintf("the invisible character %U", r)
	case r >= utf8.RuneSelf:
		return fmt.Sprintf("%s (%U)", wording.Quote(string(r)), r)
	}
	return wording.Quote(string(r))
}
