// Command tooldef checks and fixes LLM tool definitions, on the command line and as a language server.
package main

import (
	"os"

	"tooldef/internal/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
