package cli

import (
	"errors"
	"slices"

	"github.com/spf13/pflag"
)

// stdinArgument stands for standard input where a path is expected.
const stdinArgument = "-"

// inputOptions are the flags that say which files are read, and under which config.
type inputOptions struct {
	configPath, stdinName  string
	isolated, forceExclude bool
}

func (o *inputOptions) define(flags *pflag.FlagSet) {
	flags.StringVar(&o.configPath, "config", "", "use this `FILE` in place of the nearest tooldef.json")
	flags.BoolVar(&o.isolated, "isolated", false, "read no config file")
	flags.BoolVar(&o.forceExclude, "force-exclude", false, "treat named files as a search of the current folder would")
	flags.StringVar(&o.stdinName, "stdin-filename", "", "the `NAME` under which standard input is reported and finds its config")
}

func (o *inputOptions) defaultPaths() []string {
	if o.stdinName != "" {
		return []string{stdinArgument}
	}
	return []string{"."}
}

// conflict returns why the flags and paths do not go together.
func (o *inputOptions) conflict(paths []string) error {
	readsStdin := slices.Contains(paths, stdinArgument)
	switch {
	case o.isolated && o.configPath != "":
		return errors.New("use --config or --isolated, not both")
	case readsStdin && len(paths) > 1:
		return errors.New(`give either standard input ("-") or paths, not both`)
	case o.stdinName != "" && !readsStdin:
		return errors.New(`--stdin-filename names standard input, so the path must be "-"`)
	}
	return nil
}
