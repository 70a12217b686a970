// Command drift compares tooldef with a provider's published OpenAPI document. It builds tools and tool choices
// from the document, mutates them, and lists those on which the document and tooldef disagree.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"
)

const usage = `Usage, from the root of the repository:

  go run ./internal/drift [--anthropic FILE] [--openai FILE]

Each FILE is that provider's OpenAPI document, as JSON.

Flags:
`

func main() {
	anthropic := pflag.String("anthropic", "", "Anthropic's OpenAPI document")
	openAI := pflag.String("openai", "", "OpenAI's OpenAPI document")
	pflag.Usage = func() { fmt.Fprint(os.Stderr, usage, pflag.CommandLine.FlagUsages()) }
	pflag.Parse()
	if *anthropic == "" && *openAI == "" {
		pflag.Usage()
		os.Exit(2)
	}
	err := errors.Join(run("Anthropic", *anthropic, anthropicSubjects), run("OpenAI", *openAI, openAISubjects))
	if err != nil {
		fmt.Fprintln(os.Stderr, "drift:", err)
		os.Exit(1)
	}
}

func run(provider, path string, subjects []subject) error {
	if path == "" {
		return nil
	}
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	result, err := compare(source, subjects)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	result.print(os.Stdout, provider)
	if !result.passes() {
		return fmt.Errorf("%s: under %d%% are caught, or a valid one gets an error", provider, minPercentCaught)
	}
	return nil
}
