// Package cli is the command line: flags, files and exit codes.
package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"tooldef/internal/report"
)

// The exit codes.
const (
	exitClean    = 0
	exitFindings = 1
	exitTrouble  = 2
)

// command is one subcommand.
type command struct {
	name      string
	arguments string // as the usage line shows them
	summary   string // one line
	details   string // what --help adds after the flags
	// define declares the flags, and returns what to run once they are parsed. That returns the exit code.
	define func(flags *pflag.FlagSet) func(c console, args []string) int
}

func commands() []command {
	return []command{
		checkCommand(),
		listCommand(),
		diffCommand(),
		convertCommand(),
		pullCommand(),
		ruleCommand(),
		serverCommand(),
		versionCommand(),
	}
}

// console is the streams of one run.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
}

// say writes a line to standard error, in which nothing from a file or an argument can act as a command.
func (c console) say(format string, args ...any) {
	fmt.Fprintln(c.stderr, "tooldef:", report.Plain(fmt.Sprintf(format, args...)))
}

func (c console) sayAll(lines []string) {
	for _, line := range lines {
		c.say("%s", line)
	}
}

// fail is say for trouble that ends the run.
func (c console) fail(format string, args ...any) int {
	c.say(format, args...)
	return exitTrouble
}

// print writes a command's whole result to standard output.
func (c console) print(result string) int {
	if _, err := io.WriteString(c.stdout, result); err != nil {
		return c.fail("%v", err)
	}
	return exitClean
}

// Run carries out a command line, given without the program's name, and returns the exit code.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := console{stdin: stdin, stdout: stdout, stderr: stderr}
	if len(args) == 0 {
		fmt.Fprint(stderr, overview())
		return exitTrouble
	}
	name, args := args[0], args[1:]
	switch name {
	case "help", "--help", "-h":
		if len(args) == 0 {
			return c.print(overview())
		}
		name, args = args[0], []string{"--help"}
	case "--version", "-V":
		name = "version"
	}
	var names []string
	for _, cmd := range commands() {
		if cmd.name == name {
			return cmd.run(c, args)
		}
		names = append(names, cmd.name)
	}
	if strings.ContainsAny(name, `./\`) {
		return c.fail("unknown command %q. To check it, run: tooldef check %s", name, name)
	}
	return c.fail("unknown command %q. %s", name, suggest(name, names))
}

func (cmd command) run(c console, args []string) int {
	flags := pflag.NewFlagSet(cmd.name, pflag.ContinueOnError)
	flags.SortFlags = false
	run := cmd.define(flags)
	help := flags.BoolP("help", "h", false, "show this help")
	err := flags.Parse(args)
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return c.fail("--%s does not take %q. %v", invalid.GetFlag().Name, invalid.GetValue(), invalid.Unwrap())
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() != "" {
		err = fmt.Errorf("unknown flag: -%s", unknown.GetSpecifiedName()) // without the rest, which after curl's -H is a secret
	}
	switch {
	case err != nil:
		return c.fail("%v. %s", err, cmd.flagHint(flags, err))
	case *help:
		return c.print(cmd.help(flags))
	case cmd.arguments == "" && flags.NArg() > 0:
		return c.fail("%s takes no arguments", cmd.name)
	}
	return run(c, flags.Args())
}
