package report

import (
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
	examplesWidth = 70
)

// verdicts gathers what each target objects to. It never says that a target takes the tools, since we may lack a fact.
type verdicts struct {
	byTarget map[provider.Target]*verdict
	files    int
	// hasGap is set if some tools may have gone unchecked.
	hasGap bool
}

type verdict struct {
	refused, doubted subjects
	// hidden is the target's worst objection among the findings that the settings hide.
	hidden provider.Verdict
}

// subjects counts the tools, or whole lists, that a target objects to. It keeps the first in each file as an example.
type subjects struct {
	count    int
	examples []subject
}

type subject struct{ file, name string }

func (v *verdicts) add(file File) {
	v.files++
	var targets []provider.Target
	for _, doc := range file.Documents {
		v.hasGap = v.hasGap || hasGap(doc)
		if len(doc.Tools) > 0 {
			targets = append(targets, doc.Targets...)
		}
	}
	if slices.ContainsFunc(file.Diagnostics, func(d *diagnostics.Diagnostic) bool { return d.Rule == diagnostics.InternalError }) {
		v.hasGap = true
	}
	slices.Sort(targets)
	for _, target := range slices.Compact(targets) {
		v.of(target).add(file, target)
	}
}

// hasGap reports whether a text may hold tools that no target judged.
func hasGap(doc *tooldoc.Document) bool {
	hasNoList := len(doc.Tools) == 0 && !doc.List.Exists()
	isUnjudged := len(doc.Tools) > 0 && (doc.Ambiguous || doc.Certainty == tooldoc.AppFormat)
	return !doc.Unrelated && (hasNoList || isUnjudged || doc.Overflows || doc.Tree.Root().Flawed())
}

func (v *verdicts) of(target provider.Target) *verdict {
	if v.byTarget == nil {
		v.byTarget = map[provider.Target]*verdict{}
	}
	if v.byTarget[target] == nil {
		v.byTarget[target] = &verdict{}
	}
	return v.byTarget[target]
}

func (v *verdict) add(file File, target provider.Target) {
	v.refused.add(file, target, provider.Refused)
	v.doubted.add(file, target, provider.Doubtful)
	for _, d := range file.Hidden {
		v.hidden = max(v.hidden, d.Objection.Of(target))
	}
}

func (s *subjects) add(file File, target provider.Target, objection provider.Verdict) {
	entries := map[jsontree.Node]bool{} // an output schema is a tool of its own, in the same entry
	for _, d := range file.Diagnostics {
		if !d.Objection.Exists() || d.Objection.Of(target) != objection {
			continue
		}
		if len(entries) == 0 && len(s.examples) < maxExamples {
			s.examples = append(s.examples, subjectOf(file, d))
		}
		var entry jsontree.Node
		if d.Tool != nil {
			entry = d.Tool.Entry
		}
		entries[entry] = true
	}
	s.count += len(entries)
}

func subjectOf(file File, d *diagnostics.Diagnostic) subject {
	switch {
	case d.Tool == nil:
		return subject{file.Name, "the list as a whole"}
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
	case v.hasGap:
		return yellow, "no verdict, since not everything could be checked."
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
	if more := s.count - len(items); more > 0 {
		items = append(items, strconv.Itoa(more)+" more")
	}
	return wording.List(items, "and")
}
