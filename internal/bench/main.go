// Command bench times tooldef beside its peers, checks that every run did its work, and prints a Markdown table.
// docs/performance.md describes the method.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"

	"github.com/spf13/pflag"

	"tooldef/internal/testing/sample"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	seed := pflag.Uint64("seed", sample.Seed, "generate the tools from this seed")
	toolFolder := pflag.String("files", "", "take the tools from the JSON files in this `folder`, and generate none")
	pythonFolder := pflag.String("python", "", "also race ruff on 2,000 of the Python files in this `folder`")
	pflag.Parse()
	if pflag.NArg() > 0 {
		return fmt.Errorf("bad usage; the flags are:\n%s", pflag.CommandLine.FlagUsages())
	}
	machine := hardware()

	work, err := os.MkdirTemp("", "tooldef-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	inputs, err := writeInputs(work, *seed, *toolFolder, *pythonFolder)
	if err != nil {
		return err
	}
	ours, err := buildTooldef(work)
	if err != nil {
		return err
	}
	theirs, err := installPeers()
	if err != nil {
		return err
	}
	// Collecting only when memory runs short keeps this process off the cores that it is measuring.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(1 << 30)

	fmt.Printf("%s.\n\n", machine)
	return printTable(os.Stdout, medianOfRuns(func() []row { return measure(ours, theirs, inputs) }))
}

// prepare runs a step of the set-up, and shows its output only if it fails.
func prepare(env []string, name string, args ...string) error {
	cmd := exec.Command(name, args...)
	cmd.Env = append(os.Environ(), env...)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s %s: %w\n%s", name, args[0], err, output)
	}
	return nil
}
