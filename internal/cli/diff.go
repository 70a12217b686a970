package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"tooldef/internal/config"
	"tooldef/internal/jsonschema/schemadiff"
	"tooldef/internal/report"
	"tooldef/internal/tooldiff"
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
			flags.Lookup("force-exclude").Hidden = true
			return o.run
		},
	}
}

func (o *diffOptions) run(c console, args []string) int {
	if err := o.usageError(args); err != nil {
		return c.fail("%v", err)
	}
	f, err := newFinder(o.inputOptions, config.Config{})
	if err != nil {
		return c.fail("%v", err)
	}
	var pairs []filePair
	if o.revision != "" {
		pairs = f.pairsAgainst(o.revision, args)
	} else {
		pairs = f.pairOf(c, args[0], args[1])
	}
	files := f.compareAll(pairs)
	code := o.write(c, files, f.hadTrouble)
	c.sayAll(f.notes)
	return code
}

func (o *diffOptions) usageError(args []string) error {
	readsStdin := slices.Contains(args, stdinArgument)
	switch {
	case o.forceExclude:
		return errors.New("diff does not take --force-exclude. With --against, name a folder to have it searched")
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
			f.unreadable(inputs[i].name, err)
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
