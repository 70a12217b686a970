package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/pflag"

	"tooldef/internal/convert"
	"tooldef/internal/engine"
	"tooldef/internal/report"
	"tooldef/internal/shape"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
	"tooldef/internal/workspace"
)

func convertCommand() command {
	return command{
		name: "convert", arguments: "--to SHAPE [FILE|-]", summary: "Write a file's tools in another provider's shape",
		details: "The result goes to standard output, and all that was dropped or changed is listed on standard error.\n" +
			"Without a file, standard input is read. The exit code is 1 if the new provider would refuse the result\n" +
			"for a reason that the conversion brought about and could not repair.",
		define: func(flags *pflag.FlagSet) func(console, []string) int {
			var to string
			flags.Var(oneWordOf(&to, shape.Names()...), "to", "the new `SHAPE`: "+listed(shape.Names()))
			return func(c console, args []string) int { return runConvert(c, shape.Named(to), args) }
		},
	}
}

func runConvert(c console, to *shape.Shape, args []string) int {
	switch {
	case to == nil:
		return c.fail("convert needs --to with a shape: %s", listed(shape.Names()))
	case len(args) > 1:
		return c.fail("convert takes one file")
	}
	in := input{name: "<stdin>", isStdin: true}
	if len(args) == 1 && args[0] != stdinArgument {
		in = input{name: args[0]}
	}
	source, options, err := readTools(c, in)
	if err != nil {
		return c.fail("%v", err)
	}
	index := text.NewFileIndex(source, text.UTF32)
	place := func(offset int) string {
		at := index.Position(offset)
		return fmt.Sprintf("%s:%d:%d", in.name, at.Line+1, at.Column+1)
	}
	result, err := engine.Convert(source, options, to)
	if syntax, ok := errors.AsType[*convert.SyntaxError](err); ok {
		return c.fail("%s: not converted: %v", place(syntax.First.Span.Start), err)
	} else if err != nil {
		return c.fail("%s: not converted: %v", in.name, err)
	}
	code := c.print(result.Text)
	for _, loss := range result.Losses {
		fmt.Fprintln(c.stderr, report.Plain(fmt.Sprintf("%s: %s: %s", place(loss.Node.FullSpan().Start), loss.Outcome, loss.Message)))
		if loss.Outcome == convert.Refused {
			code = max(code, exitFindings)
		}
	}
	if result.Inherited > 0 {
		c.say("%s of %s carried over: run tooldef check on the result", wording.Count(result.Inherited, "error"), in.name)
	}
	return code
}

// readTools reads an input under the nearest config, which may pin its shape or say where its tools are.
func readTools(c console, in input) (source string, options tooldoc.Options, err error) {
	if in.path, err = filepath.Abs(in.name); err != nil {
		return "", options, err
	}
	source, err = in.read(c.stdin)
	if err != nil {
		return "", options, fmt.Errorf("%s cannot be read: %w", in.name, workspace.Cause(err))
	}
	var configs workspace.Configs
	if file := configs.Nearest(filepath.Dir(in.path)); file != nil && len(file.Problems) > 0 {
		return "", options, fmt.Errorf("%s is not a valid config. %s", file.Path, file.Problems[0].Message())
	}
	return source, configs.Settings(in.path).Document, nil
}
