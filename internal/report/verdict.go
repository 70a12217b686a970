package report

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// A verdict names tools until it has maxExamples, or they take examplesWidth bytes.
const (
	maxExamples   = 3
	examplesWidth = 50
	maxRulesNamed = 2
)

// verdicts gathers what each target objects to. It never says that a target takes the tools, since we may lack a fact.
type verdicts struct {
	byTarget map[provider.Target]*verdict
	files    int
	// gap names the first input in which some tools may have gone unchecked.
	gap string
}

type verdict struct {
	// judges is the target and those that it includes: a client refuses what MCP does.
	judges           []provider.Target
	refused, doubted subjects
	// hidden is the target's worst objection among the findings that the settings hide.
	hidden provider.Verdict
}

// subjects counts the tools, or whole lists, that a target objects to. It keeps the first in each file as an example.
type subjects struct {
	count    int
	examples []subject
	rules    []string
}

type subject struct{ file, name string }

func (v *verdicts) add(file File) {
	v.files++
	var targets []provider.Target
	for _, doc := range file.Documents {
		if len(doc.Tools) > 0 {
			targets = append(targets, doc.Targets...)
		}
	}
	if slices.ContainsFunc(file.Documents, hasGap) || slices.ContainsFunc(file.Diagnostics, leavesGap) {
		v.gap = cmp.Or(v.gap, "all of "+file.Name)
	}
	slices.Sort(targets)
	for _, target := range slices.Compact(targets) {
		v.of(target).add(file)
	}
}

// hasGap reports whether a text may hold tools that no target judged.
func hasGap(doc *tooldoc.Document) bool {
	hasNoList := len(doc.Tools) == 0 && !doc.List.Exists()
	isForNoTarget := len(doc.Tools) > 0 && doc.IsAmbiguous()
	isUnjudged := isForNoTarget && !doc.IsFound // nobody said that a found file's tools go to a target
	return !doc.Unrelated && (hasNoList || isUnjudged || doc.Overflows || doc.Tree.Root().HasSyntaxError())
}

// leavesGap reports whether a finding kept other targets from judging a tool: a rule failed, or there is no schema to read.
func leavesGap(d *diagnostics.Diagnostic) bool {
	if d.Rule == diagnostics.InternalError {
		return true
	}
	return d.IsRefusal() && d.Tool != nil && d.Tool.Kind != tooldoc.Builtin && d.Tool.Root() == nil
}

func (v *verdicts) of(target provider.Target) *verdict {
	if v.byTarget == nil {
		v.byTarget = map[provider.Target]*verdict{}
	}
	if v.byTarget[target] == nil {
		v.byTarget[target] = &verdict{judges: provider.Expand([]provider.Target{target})}
	}
	return v.byTarget[target]
}

func (v *verdict) on(d *diagnostics.Diagnostic) (worst provider.Verdict) {
	if !d.Objection.Exists() {
		return provider.Unknown
	}
	for _, judge := range v.judges {
		worst = max(worst, d.Objection.Of(judge))
	}
	return worst
}

func (v *verdict) add(file File) {
	var refusals, doubts []*diagnostics.Diagnostic
	for _, d := range file.Diagnostics {
		switch v.on(d) {
		case provider.Refused:
			refusals = append(refusals, d)
		case provider.Doubtful:
			doubts = append(doubts, d)
		default:
		}
	}
	v.refused.add(file, refusals)
	v.doubted.add(file, doubts)
	for _, d := range file.Hidden {
		v.hidden = max(v.hidden, v.on(d))
	}
}

func (s *subjects) add(file File, findings []*diagnostics.Diagnostic) {
	if len(findings) > 0 && len(s.examples) < maxExamples {
		s.examples = append(s.examples, subjectOf(file, findings[0]))
	}
	entries := map[jsontree.Node]bool{} // an output schema is a tool of its own, in the same entry
	for _, d := range findings {
		var entry jsontree.Node
		if d.Tool != nil {
			entry = d.Tool.Entry
		}
		entries[entry] = true
		if !slices.Contains(s.rules, d.Rule.Name) {
			s.rules = append(s.rules, d.Rule.Name)
		}
	}
	s.count += len(entries)
}

func subjectOf(file File, d *diagnostics.Diagnostic) subject {
	switch {
	case d.Tool == nil:
		return subject{file.Name, "the list as a whole"}
	case d.Tool.NameExpression() != "":
		return subject{file.Name, withPlace("the tool named by "+wording.Quote(d.Tool.NameExpression()), placeInList(d.Tool))}
	case d.Tool.Name == "":
		return subject{file.Name, d.Tool.Place()}
	}
	return subject{file.Name, withPlace(wording.Quote(d.Tool.Name), placeInList(d.Tool))}
}

func (v *verdicts) describe(palette Palette) string {
	targets := provider.InOrder(slices.Collect(maps.Keys(v.byTarget)))
	widest := 0
	for _, target := range targets {
		widest = max(widest, len(target.Title()))
	}
	var out strings.Builder
	for _, target := range targets {
		color, sentence := v.sentenceOn(v.byTarget[target])
		padding := strings.Repeat(" ", widest-len(target.Title()))
		out.WriteString(target.Title() + ": " + padding + palette.paint(color, Plain(sentence)) + "\n")
	}
	return out.String()
}

func (v *verdicts) sentenceOn(target *verdict) (color, string) {
	namesFiles := v.files > 1
	switch {
	case target.refused.count > 0:
		return red, "refuses " + target.refused.list(namesFiles) + "."
	case target.doubted.count > 0 && target.hidden < provider.Refused:
		return yellow, "may refuse " + target.doubted.list(namesFiles) + "."
	case target.hidden >= provider.Doubtful:
		return yellow, "no verdict, since the settings hide a finding that it objects to."
	case v.gap != "":
		return yellow, "no verdict, since not " + v.gap + " could be checked."
	}
	return green, "no known refusal."
}

func (s subjects) list(namesFiles bool) string {
	var items []string
	for _, example := range s.examples {
		item := example.name
		if namesFiles {
			item += " in " + example.file
		}
		items = append(items, item)
		if len(strings.Join(items, ", ")) >= examplesWidth {
			break
		}
	}
	rules := s.rules[:min(len(s.rules), maxRulesNamed)]
	return listOf(items, s.count) + ", by " + listOf(rules, len(s.rules))
}

// listOf lists the first items of a count: "a, b and 7 more".
func listOf(first []string, count int) string {
	if more := count - len(first); more > 0 {
		first = slices.Concat(first, []string{strconv.Itoa(more) + " more"})
	}
	return wording.List(first, "and")
}
