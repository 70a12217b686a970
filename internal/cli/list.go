package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/jsontree"
	"tooldef/internal/parallel"
	"tooldef/internal/report"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
	"tooldef/internal/workspace"
)

const listDetails = `It reads the files that check would. INDEX is the tool's place in its list, as an API's errors count it.
TOKENS is an estimate for the definition as minified JSON. The exit code is 2 if a file cannot be
read or has syntax errors, or if there is no tool file.`

type listOptions struct {
	inputOptions
	format report.Format
}

func listCommand() command {
	return command{
		name: "list", arguments: "[FLAG...] [PATH...|-]", summary: "List the tools, with their signatures and sizes", details: listDetails,
		define: func(flags *pflag.FlagSet) func(console, []string) int {
			o := &listOptions{format: report.Full}
			flags.Var(oneWordOf(&o.format, report.Full, report.JSON), "output-format", "the list's `FORMAT`: full or json")
			o.define(flags)
			return o.run
		},
	}
}

// listedTool is one row of the list.
type listedTool struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Index     int    `json:"index"`
	Name      string `json:"name"`
	Signature string `json:"signature"`
	Shape     string `json:"shape"`
	Tokens    int    `json:"tokens"`
}

type listedFile struct {
	name        string
	tools       []listedTool
	failure     error
	isFalseLead bool
}

func (o *listOptions) run(c console, paths []string) int {
	if len(paths) == 0 {
		paths = o.defaultPaths()
	}
	if err := o.conflict(paths); err != nil {
		return c.fail("%v", err)
	}
	f, err := newFinder(o.inputOptions, config.Config{})
	if err != nil {
		return c.fail("%v", err)
	}
	restoreCollector := collectLessOften()
	defer restoreCollector()
	inputs := slices.DeleteFunc(f.inputs(paths), func(in input) bool { return in.isHeldBack })
	tools, files := []listedTool{}, 0
	parallel.InOrder(inputs, func(in input) listedFile { return listFile(in, f.settings(in), c.stdin) }, func(file listedFile) {
		if file.isFalseLead {
			return
		}
		tools, files = append(tools, file.tools...), files+1
		if file.failure != nil {
			f.trouble("%s %v", file.name, file.failure)
		}
	})
	code := exitClean
	if o.format == report.JSON {
		code = c.print(report.EncodeJSON(tools))
	} else if files > 0 {
		code = c.print(toolTable(tools) + listSummary(tools, files))
	}
	c.sayAll(f.notes)
	if f.hadTrouble {
		return exitTrouble
	}
	return code
}

func listFile(in input, settings config.Settings, stdin io.Reader) (file listedFile) {
	file.name = in.name
	defer func() { file.failure = cmp.Or(crash(recover()), file.failure) }()
	source, err := in.read(stdin)
	if err != nil {
		file.failure = fmt.Errorf("cannot be read: %w", workspace.Cause(err))
		return file
	}
	settings.Rules.Select = []string{"syntax-error"} // no other finding matters here
	analysis := engine.Analyze(source, settings)
	file.isFalseLead = in.isFalseLead(analysis)
	if slices.ContainsFunc(analysis.Diagnostics, func(d *diagnostics.Diagnostic) bool { return d.Rule.IsSyntaxError() }) {
		file.failure = errors.New("has syntax errors, so tools may be missing from the list")
	}
	lines := text.NewFileIndex(source, text.UTF32)
	for tool := range analysis.Tools() {
		if tool.Kind == tooldoc.Malformed {
			continue
		}
		file.tools = append(file.tools, listedTool{
			File:      report.ShowPath(in.name),
			Line:      lines.Position(tool.NameNode.Or(tool.Entry).Span().Start).Line + 1,
			Index:     indexOf(tool),
			Name:      tool.Name,
			Signature: signatureOf(tool),
			Shape:     tool.Shape.Name,
			Tokens:    tooldoc.EstimateTokens(tool.Node),
		})
	}
	return file
}

// indexOf is 0 for a tool that stands in no list.
func indexOf(tool *tooldoc.Tool) int {
	holder := tool.Entry.Parent()
	isInMap := holder.Exists() && holder == tool.Document.List
	if isInMap || holder.Is(jsontree.Array) {
		return tool.Entry.Index()
	}
	return 0
}

func signatureOf(tool *tooldoc.Tool) string {
	name := cmp.Or(tool.Name, "?")
	if expression := tool.NameExpression(); expression != "" {
		name = "‹" + expression + "›"
	}
	switch {
	case tool.Kind == tooldoc.Builtin:
		return cmp.Or(tool.Name, tool.Type.Str(), tool.Entry.First().Key())
	case tool.Root() != nil:
		return name + "(" + strings.Join(tool.Root().Parameters(), ", ") + ")"
	case tool.SchemaMember.Exists(), tool.Node.IsPartial():
		return name + "(…)"
	}
	return name + "()"
}

func toolTable(tools []listedTool) string {
	const longestSignature = 100
	if len(tools) == 0 {
		return ""
	}
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "PLACE\tINDEX\tTOKENS\tTOOL")
	for _, tool := range tools {
		signature := report.Plain(wording.Shorten(tool.Signature, longestSignature))
		fmt.Fprintf(table, "%s:%d\t%5d\t%6d\t%s\n", report.Plain(tool.File), tool.Line, tool.Index, tool.Tokens, signature)
	}
	table.Flush()
	return out.String()
}

func listSummary(tools []listedTool, files int) string {
	tokens := 0
	for _, tool := range tools {
		tokens += tool.Tokens
	}
	return fmt.Sprintf("%s in %s, about %s.\n", wording.Count(len(tools), "tool"), wording.Count(files, "file"), wording.Count(tokens, "token"))
}
