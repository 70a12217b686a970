package cli

import (
	"github.com/spf13/pflag"

	"tooldef/internal/mcpclient"
	"tooldef/internal/report"
)

const pullDetails = `It prints {"tools": [...]}, with the tools of every page as the server sent them. It calls no tool.

Examples:
  tooldef pull -- node server.js > server.tools.json
  tooldef pull --header "Authorization: Bearer $TOKEN" http://localhost:3000/mcp`

func pullCommand() command {
	return command{
		name: "pull", arguments: "[FLAG...] " + serverArguments, summary: "Print the tools of a live MCP server", details: pullDetails,
		define: func(flags *pflag.FlagSet) func(console, []string) int {
			options := &liveOptions{}
			options.define(flags)
			return func(c console, args []string) int { return runPull(c, options, args) }
		},
	}
}

func runPull(c console, options *liveOptions, args []string) int {
	server, err := options.namedServer(args)
	if err != nil {
		return c.fail("%v", err)
	}
	answers, err := options.askAll(c, []mcpclient.Server{server})
	if err != nil {
		return c.fail("%v", err)
	}
	c.sayAll(answers[0].notes(maxLogLines))
	if answers[0].err != nil {
		return exitTrouble
	}
	return c.print(report.PlainJSON(answers[0].listing.JSON))
}
