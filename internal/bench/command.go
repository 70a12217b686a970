package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"tooldef/internal/wording"
)

// patience bounds every wait, so that a hang is a failure and not the end of the run.
const patience = 15 * time.Second

// A command is a program that is run once on an input.
type command struct {
	name string
	// argv is the command line for the input's argument.
	argv   func(argument string) []string
	verify func(in *input, output string) error
}

func argv(first ...string) func(string) []string {
	return func(argument string) []string { return append(slices.Clone(first), argument) }
}

func (c command) on(in *input) trial {
	var verified *string
	return func() (time.Duration, error) {
		output, took, err := execute(in.dir, c.argv(in.argument()))
		if err != nil || verified != nil && output == *verified {
			return took, err
		}
		if err := c.verify(in, output); err != nil {
			return 0, fmt.Errorf("%w; it printed %s", err, wording.Quote(output))
		}
		verified = &output
		return took, nil
	}
}

// execute times a process from its start to its exit. It writes to a file, so that nothing here competes with it.
func execute(dir string, argv []string) (output string, took time.Duration, err error) {
	sink, err := os.CreateTemp("", "tooldef-bench-output")
	if err != nil {
		return "", 0, err
	}
	defer os.Remove(sink.Name())
	defer sink.Close()

	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, sink, sink
	start := time.Now()
	err = cmd.Run()
	took = time.Since(start)
	// Findings make a linter exit with a status. Whether it did the work is judged from its output.
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || !exit.Exited()) {
		return "", 0, err
	}
	data, err := os.ReadFile(sink.Name())
	return string(data), took, err
}

func mustHold(output string, parts ...string) error {
	for _, part := range parts {
		if !strings.Contains(output, part) {
			return fmt.Errorf("the output lacks %s", wording.Quote(part))
		}
	}
	return nil
}
