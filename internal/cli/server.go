package cli

import (
	"context"

	"github.com/spf13/pflag"

	"tooldef/server"
)

func serverCommand() command {
	return command{
		name: "server", summary: "Run the language server, for an editor",
		details: "It speaks the Language Server Protocol on standard input and output, and logs to standard error.",
		define: func(flags *pflag.FlagSet) func(console, []string) int {
			flags.Bool("stdio", false, "use standard input and output, as it always does; some editors pass this")
			return runServer
		},
	}
}

func runServer(c console, _ []string) int {
	if err := server.Serve(context.Background(), c.stdin, c.stdout, c.stderr); err != nil {
		c.say("%v", err)
		return 1 // as the protocol asks of an exit without shutdown
	}
	return exitClean
}
