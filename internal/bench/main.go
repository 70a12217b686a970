// Command bench times tooldef beside its peers and on its own, checks that every run did its work,
// and prints Markdown tables. docs/performance.md describes the method.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"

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
	seed := pflag.Uint64("seed", sample.Seed, "make the inputs from this seed")
	realDir := pflag.String("files", "", "take the small, the large and the many files from this `folder` of real ones")
	tables := pflag.String("tables", "all", "which to print: peers, wide (tooldef alone, needs no npm) or all")
	filter := pflag.String("only", "", "in the wide tables, measure only the keystroke and the rows whose names hold this `text`")
	pflag.Parse()
	if !slices.Contains([]string{"peers", "wide", "all"}, *tables) || pflag.NArg() > 0 {
		return fmt.Errorf("bad usage; the flags are:\n%s", pflag.CommandLine.FlagUsages())
	}
	machine := hardware()

	work, err := os.MkdirTemp("", "tooldef-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	in, err := writeSuite(work, *seed, *realDir, *tables != "peers")
	if err != nil {
		return err
	}
	t, err := buildTooldef(work)
	if err != nil {
		return err
	}
	// Collecting only when memory runs short keeps this process off the cores that it is measuring.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(1 << 30)

	fmt.Printf("%s. Seed %d.\n", machine, *seed)
	r := &report{}
	r.inputs(in.all)
	if *tables != "wide" {
		p, err := installPeers()
		if err != nil {
			return err
		}
		versus(r, t, p, in)
	}
	if *tables != "peers" {
		wide(r, t, in, *filter)
	}
	return r.finish()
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
