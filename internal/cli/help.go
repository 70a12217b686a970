package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"tooldef/internal/config"
	"tooldef/internal/version"
	"tooldef/internal/wording"
)

const helpWidth = 100

func overview() string {
	var out strings.Builder
	out.WriteString("tooldef checks and fixes LLM tool definitions.\n\nUsage: tooldef COMMAND [ARGUMENT...]\n\nCommands:\n")
	for _, cmd := range commands() {
		fmt.Fprintf(&out, "  %-9s %s\n", cmd.name, cmd.summary)
	}
	out.WriteString("\nRun \"tooldef COMMAND --help\" for a command's flags.\n")
	return out.String()
}

func (cmd command) help(flags *pflag.FlagSet) string {
	usage := strings.TrimSpace("tooldef " + cmd.name + " " + cmd.arguments)
	help := cmd.summary + ".\n\nUsage: " + usage + "\n\nFlags:\n" + flagTable(flags)
	if cmd.details != "" {
		help += "\n" + cmd.details + "\n"
	}
	return help
}

// flagTable stands in for pflag's own, which writes [=true|false] after every switch.
func flagTable(flags *pflag.FlagSet) string {
	const column = 26
	var out strings.Builder
	flags.VisitAll(func(flag *pflag.Flag) {
		argument, usage := pflag.UnquoteUsage(flag)
		if isSwitch := flag.NoOptDefVal != ""; isSwitch {
			argument = ""
		} else if flag.DefValue != "" {
			usage += " (default: " + flag.DefValue + ")"
		}
		description := strings.TrimLeft(wrap(usage, strings.Repeat(" ", column)), " ")
		fmt.Fprintf(&out, "%-*s%s", column, "  --"+flag.Name+" "+argument, description)
	})
	return out.String()
}

func (cmd command) flagHint(flags *pflag.FlagSet, err error) string {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		flags.VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if meant := config.NearMiss(unknown.GetSpecifiedName(), names); meant != "" {
			return "Did you mean --" + meant + "?"
		}
	}
	return `Run "tooldef ` + cmd.name + ` --help" for the flags.`
}

// suggest names the choice that a word is probably a slip for, or else all of them.
func suggest(word string, choices []string) string {
	const mostListed = 30
	if meant := config.NearMiss(word, choices); meant != "" {
		return "Did you mean " + wording.Quote(meant) + "?"
	}
	if len(choices) > mostListed { // only the rules are that many
		return `Run "tooldef rule" for the list.`
	}
	return "Use " + wording.List(choices, "or") + "."
}

// wrap breaks a paragraph into indented lines.
func wrap(paragraph, indent string) string {
	var out strings.Builder
	line := indent
	for word := range strings.FieldsSeq(paragraph) {
		if line != indent && len(line)+len(word) > helpWidth {
			out.WriteString(strings.TrimRight(line, " ") + "\n")
			line = indent
		}
		line += word + " "
	}
	return out.String() + strings.TrimRight(line, " ") + "\n"
}

func versionCommand() command {
	return command{name: "version", summary: "Print the version", define: func(*pflag.FlagSet) func(console, []string) int {
		return func(c console, _ []string) int { return c.print("tooldef " + version.String() + "\n") }
	}}
}
