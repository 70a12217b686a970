package cli

import (
	"errors"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/config"
	"tooldef/internal/provider"
	"tooldef/internal/report"
	"tooldef/internal/shape"
)

const checkDetails = `A named file is checked whatever it is called. A folder, by default the current one, is searched for
*.tools.json and for JSON, Python, JavaScript and TypeScript files that hold tools, honouring .gitignore.
"-" is standard input; with --fix, the fixed text goes to standard output and the report to standard
error. Settings come from the nearest tooldef.json above each file.

Exit codes:
  0  nothing at or above --fail-on
  1  findings
  2  bad usage or config, a file that cannot be read or written, a server that gives no
     list, or no file to check

Examples:
  tooldef check
  tooldef check --fix claude-tools.json
  tooldef check --diff --unsafe-fixes --select portable
  tooldef check --target anthropic,openai,gemini mcp.tools.json
  tooldef check --mcp -- node server.js
  tooldef check --mcp-config .mcp.json`

type checkOptions struct {
	inputOptions
	fix, unsafeFixes, diff bool
	format                 report.Format
	failOn                 string
	color                  colorFlag
	layer                  config.Config
	ignore                 []string
	addIgnores             bool

	minSeverity     string
	all, statistics bool

	mcp       bool
	mcpConfig string
	live      liveOptions
}

func checkCommand() command {
	return command{
		name: "check", arguments: "[FLAG...] [PATH...|-]", summary: "Check tool files or live MCP servers, and fix files if asked", details: checkDetails,
		define: func(flags *pflag.FlagSet) func(console, []string) int {
			o := &checkOptions{format: report.Full, failOn: "warning"}
			o.define(flags)
			return o.run
		},
	}
}

func (o *checkOptions) define(flags *pflag.FlagSet) {
	names := rules.Names()
	flags.BoolVar(&o.fix, "fix", false, "apply the safe fixes, which keep what each tool accepts")
	flags.BoolVar(&o.unsafeFixes, "unsafe-fixes", false, "with --fix or --diff, take the unsafe fixes too")
	flags.BoolVar(&o.diff, "diff", false, "print the fixes as a diff, and change no file")
	flags.BoolVar(&o.addIgnores, "add-ignores", false, "list today's warnings under ignore in tooldef.json, so that only new ones fail")
	flags.Var(oneWordOf(&o.format, report.Formats...), "output-format", "the report's `FORMAT`: "+listed(report.Formats))
	flags.Var(oneWordOf(&o.layer.Shape, shape.Names()...), "shape", "the tools' `SHAPE`, if not detected: "+listed(shape.Names()))
	flags.Var(someWordsOf(&o.layer.Targets, provider.Targets()...), "target",
		"a `TARGET` that must accept the tools: "+listed(provider.Targets())+"; repeatable")
	flags.Var(someWordsOf(&o.layer.Select, names...), "select", "run only this `RULE` or group; repeatable")
	flags.Var(someWordsOf(&o.ignore, names...), "ignore", "turn off this `RULE` or group; repeatable")
	flags.Var(oneWordOf(&o.failOn, "error", "warning", "never"), "fail-on", "the lowest `LEVEL` that exits 1: error, warning or never")
	flags.Var(oneWordOf(&o.minSeverity, "error", "warning", "info", "hint"), "min-severity",
		"the lowest `LEVEL` to show: error, warning, info or hint; the exit code stays")
	flags.BoolVar(&o.all, "all", false, "show every finding in full, however many there are")
	flags.BoolVar(&o.statistics, "statistics", false, "show a count for each rule, in place of the findings")
	flags.BoolVar(&o.mcp, "mcp", false, "check a live MCP server, given as a URL or as -- COMMAND")
	flags.StringVar(&o.mcpConfig, "mcp-config", "", "start and check every server in an MCP client's config `FILE`")
	o.live.define(flags)
	o.inputOptions.define(flags)
	o.color.define(flags)
}

// conflict returns why the flags and paths do not go together.
func (o *checkOptions) conflict(paths []string) error {
	if o.isLive() {
		paths = nil // they are the server's command
	}
	rulesOutIgnores := o.fix || o.diff || o.isolated || o.isLive() || slices.Contains(paths, stdinArgument)
	rulesOutStatistics := o.diff || o.annotatesRepository()
	switch {
	case o.addIgnores && rulesOutIgnores:
		return errors.New("--add-ignores writes a config for files on disk, so it goes with none of --fix, --diff, --isolated, a server and standard input")
	case o.diff && o.format != report.Full && o.format != report.Concise:
		return errors.New("--diff prints a diff, so it cannot print " + string(o.format))
	case o.statistics && rulesOutStatistics:
		return errors.New("--statistics prints counts as text or json, so it goes with no other format and not with --diff")
	}
	return o.inputOptions.conflict(paths)
}

func (o *checkOptions) annotatesRepository() bool {
	return o.format == report.GitHub || o.format == report.SARIF
}

func (o *checkOptions) configLayer() config.Config {
	layer := o.layer
	layer.Rules = map[string]diagnostics.Severity{}
	for _, name := range o.ignore {
		layer.Rules[name] = diagnostics.Off
	}
	return layer
}

func (o *checkOptions) fails(worst diagnostics.Severity) bool {
	threshold, isSeverity := diagnostics.ParseSeverity(o.failOn)
	return isSeverity && worst >= threshold
}

func (o *checkOptions) leastShown() diagnostics.Severity {
	severity, _ := diagnostics.ParseSeverity(o.minSeverity)
	return severity
}

func (o *checkOptions) reportOptions(out io.Writer) report.Options {
	return report.Options{
		Format:      o.format,
		Palette:     o.color.palette(out),
		MinSeverity: o.leastShown(),
		Unfolded:    o.all,
		Statistics:  o.statistics,
	}
}
