package cli

import (
	"github.com/spf13/pflag"

	"tooldef/internal/version"
)

func versionCommand() command {
	return command{name: "version", summary: "Print the version", define: func(*pflag.FlagSet) func(console, []string) int {
		return func(c console, _ []string) int { return c.print("tooldef " + version.String() + "\n") }
	}}
}
