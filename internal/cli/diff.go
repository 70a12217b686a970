package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"tooldef/internal/assist"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/jsonschema/schemadiff"
	"tooldef/internal/parallel"
	"tooldef/internal/report"
	"tooldef/internal/syntax"
	"tooldef/internal/text"
	"tooldef/internal/tooldiff"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
	"tooldef/internal/workspace"
)

const diffDetails = `Each change is breaking, unsure, compatible or wording. The exit code is 1 if one is breaking or unsure,
and 2 if a file cannot be read or does not parse. Either of OLD and NEW may be - for standard input.

Examples:
  tooldef diff --against origin/main
  tooldef pull -- node server.js | tooldef diff server.tools.json -`

type diffOptions struct {
	inputOptions
	revision string
	format   report.Format
	color    colorFlag
}

func diffCommand() command {
	return command{
		name: "diff", arguments: "[FLAG...] (OLD NEW | --against REV [PATH...])", details: diffDetails,
		summary: "Say what a change to the tools does to their callers",
		define: func(flags *pflag.FlagSet) func(console, []string) int {
			o := &diffOptions{format: report.Full}
			flags.StringVar(&o.revision, "against", "", "compare each tool file with what it was at the git revision `REV`")
			flags.Var(oneWordOf(&o.format, report.ChangeFormats...), "output-format", "the report's `FORMAT`: "+listed(report.ChangeFormats))
			o.color.define(flags)
			o.define(flags)
			return o.run
		},
	}
}

// fileVersion is one side of a comparison.
type fileVersion struct {
	// label names it in an error.
	label    string
	source   string
	settings config.Settings
	exists   bool
}

// filePair is two versions of a file, and the input under which their changes are reported.
type filePair struct {
	input
	before, after fileVersion
}

// comparedPair is the outcome for one pair.
type comparedPair struct {
	report.ChangedFile
	// partlyRead counts the new version's tools with a schema that cannot be evaluated in full.
	partlyRead int
	failure    error
}

func (o *diffOptions) run(c console, args []string) int {
	if err := o.usageError(args); err != nil {
		return c.fail("%v", err)
	}
	f, err := newFinder(o.inputOptions, config.Config{})
	if err != nil {
		return c.fail("%v", err)
	}
	f.reportConfig = func(file *workspace.ConfigFile) { f.note("%s: %s", f.relative(file.Path), file.Problems[0].Message()) }
	var pairs []filePair
	if o.revision != "" {
		pairs = f.pairsAgainst(o.revision, args)
	} else {
		pairs = f.pairOf(c, args[0], args[1])
	}
	files := f.compareAll(pairs)
	code := o.write(c, files, f.hadTrouble)
	for _, note := range f.notes {
		c.say("%s", note)
	}
	return code
}

func (o *diffOptions) usageError(args []string) error {
	readsStdin := slices.Contains(args, stdinArgument)
	switch {
	case o.revision == "" && len(args) != 2:
		return errors.New("diff needs two files, OLD and NEW, or --against with a git revision")
	case o.revision != "" && readsStdin:
		return errors.New("--against compares files, not standard input")
	case readsStdin && args[0] == args[1]:
		return errors.New("only one of OLD and NEW can be standard input")
	case readsStdin:
		return o.conflict([]string{stdinArgument})
	}
	return o.conflict(args)
}

// write prints the report, and returns the exit code. After trouble there is no summary, which would speak for every file.
func (o *diffOptions) write(c console, files []report.ChangedFile, hadTrouble bool) int {
	code := c.print(report.Changes(files, o.format, o.color.palette(c.stdout)))
	switch {
	case hadTrouble:
		return exitTrouble
	case o.format == report.JSON:
		fmt.Fprint(c.stderr, report.ChangeSummary(files))
	default:
		code = max(code, c.print(report.ChangeSummary(files)))
	}
	for _, file := range files {
		if slices.ContainsFunc(file.Changes, mayBreak) {
			return max(code, exitFindings)
		}
	}
	return code
}

func mayBreak(change tooldiff.Change) bool {
	return change.Kind == schemadiff.Breaking || change.Kind == schemadiff.Unsure
}

// pairOf reads the two files of a command line. It returns no pair if it cannot.
func (f *finder) pairOf(c console, oldName, newName string) []filePair {
	var inputs [2]input
	var versions [2]fileVersion
	for i, name := range []string{oldName, newName} {
		inputs[i] = input{name: name, path: f.absolute(name)}
		if name == stdinArgument {
			inputs[i] = f.stdinInput()
		}
		source, err := inputs[i].read(c.stdin)
		if err != nil {
			f.trouble("%s cannot be read: %v", inputs[i].name, workspace.Cause(err))
		}
		versions[i] = fileVersion{label: inputs[i].name, source: source, settings: f.settings(inputs[i]), exists: true}
	}
	f.withValidConfigs(inputs[:])
	if f.hadTrouble {
		return nil
	}
	pair := filePair{input: inputs[1], before: versions[0], after: versions[1]}
	if pair.isStdin && f.options.stdinName == "" {
		pair.name, pair.path = inputs[0].name, inputs[0].path
	}
	return []filePair{pair}
}

func (f *finder) compareAll(pairs []filePair) (files []report.ChangedFile) {
	repository, partlyRead := findRepository(f.workingDir), 0
	compare := func(pair filePair) comparedPair {
		compared := pair.compare()
		compared.RepositoryPath = repository.path(pair.path)
		return compared
	}
	parallel.InOrder(pairs, compare, func(compared comparedPair) {
		if compared.failure != nil {
			f.trouble("%v", compared.failure)
			return
		}
		files = append(files, compared.ChangedFile)
		partlyRead += compared.partlyRead
	})
	if partlyRead > 0 {
		f.note("the schemas of %s hold code that cannot be evaluated. Only its text was compared, not what it refers to",
			wording.Count(partlyRead, "tool"))
	}
	return files
}

func (p filePair) compare() (compared comparedPair) {
	defer func() {
		if err := crash(recover()); err != nil {
			compared.failure = fmt.Errorf("%s %w", p.name, err)
		}
	}()
	before, oldErr := p.before.lists()
	after, err := p.after.lists()
	isUntouchedFind := p.isFound && p.before.source == p.after.source // whose syntax is none of our business
	if compared.failure = cmp.Or(oldErr, err); isUntouchedFind {
		compared.failure = nil
	}
	if compared.failure != nil {
		return compared
	}
	compared.Name, compared.Changes = p.name, tooldiff.Compare(before, after)
	if p.name == p.after.label {
		compared.Source = p.after.source
	}
	compared.TokensBefore, _ = measure(before)
	compared.TokensAfter, compared.partlyRead = measure(after)
	return compared
}

// lists returns the version's lists of tools. It fails where tools may be missing from them, lest they count as gone.
func (v fileVersion) lists() ([]*tooldoc.Document, error) {
	if !v.exists {
		return nil, nil
	}
	language := syntax.Of(v.settings.Document.Filename)
	if tree := language.Parse(v.source); len(tree.Errors) > 0 {
		return nil, v.syntaxError(tree.Errors[0].Span.Start, tree.Errors[0].Problem)
	}
	if offset, isBroken := language.FirstBroken(v.source); isBroken {
		return nil, v.syntaxError(offset, "From here on, a bracket or a quotation mark lacks its partner")
	}
	analysis := engine.Analyze(v.source, v.settings)
	mayHaveNoList := v.settings.Found || language.IsSource() || analysis.Document.Unrelated
	switch {
	case analysis.Document.Overflows:
		return nil, fmt.Errorf("%s: not compared. It has over %d tools", v.label, tooldoc.MaxTools)
	case !analysis.HasTools() && !analysis.Document.List.IsContainer() && !mayHaveNoList:
		return nil, fmt.Errorf("%s: not compared. It holds neither a tool nor a list of tools", v.label)
	}
	return analysis.Documents, nil
}

func (v fileVersion) syntaxError(offset int, problem string) error {
	at := text.NewFileIndex(v.source, text.UTF32).Position(offset)
	return fmt.Errorf("%s:%d:%d: not compared. %s", v.label, at.Line+1, at.Column+1, problem)
}

func measure(lists []*tooldoc.Document) (tokens, partlyRead int) {
	for _, list := range lists {
		for i := range list.Tools {
			tool := &list.Tools[i]
			if tool.Kind != tooldoc.Malformed {
				tokens += assist.EstimateTokens(tool)
			}
			if tool.SchemaMember.HasUnknown() {
				partlyRead++
			}
		}
	}
	return tokens, partlyRead
}
