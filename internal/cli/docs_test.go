//go:build unix

package cli

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"tooldef/internal/config"
)

var updateDocs = flag.Bool("update", false, "rewrite the output of the examples in the docs")

func shell(dir, line string) *exec.Cmd {
	command := exec.Command("sh", "-c", line)
	command.Dir = dir
	return command
}

// TestDocs follows each page from top to bottom, in a folder that holds only docs/examples.
func TestDocs(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```[^\n]+\n.*?```")
	for _, name := range []string{"../README.md", "cli.md", "configuration.md", "ci.md", "convert.md", "diff.md"} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			dir, path := t.TempDir(), filepath.Join(examples, "..", name)
			if err := os.CopyFS(filepath.Join(dir, "docs", "examples"), os.DirFS(examples)); err != nil {
				t.Fatal(err)
			}
			page, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			updated := blocks.ReplaceAllStringFunc(string(page), func(block string) string {
				kind, body, _ := strings.Cut(strings.Trim(block, "`"), "\n")
				got := follow(t, dir, kind, body)
				if got != body && !*updateDocs {
					t.Errorf("run go test ./internal/cli -run Docs -update. The page has\n%s\nbut it gives\n%s", body, got)
				}
				return "```" + kind + "\n" + got + "```"
			})
			if *updateDocs {
				write(t, path, updated)
			}
		})
	}
}

// follow does what a block says, and returns the block as it should read.
func follow(t *testing.T, dir, kind, body string) string {
	switch kind {
	case "python agent.py":
		write(t, filepath.Join(dir, "agent.py"), body)
	case "json " + config.FileName:
		write(t, filepath.Join(dir, config.FileName), body)
		if _, problems := config.Parse(body, dir); len(problems) > 0 && !strings.Contains(body, "name-stile") {
			t.Errorf("%s: %s", body, problems[0].Message())
		}
	case "yaml":
		for _, step := range regexp.MustCompile(`(?:run|entry): (tooldef .*)`).FindAllStringSubmatch(body, -1) {
			if strings.Contains(step[1], "--against") {
				continue // it needs a repository, which TestBreakingChangesRecipe makes
			}
			command := shell(dir, step[1])
			if out, _ := command.CombinedOutput(); command.ProcessState.ExitCode() > exitFindings {
				t.Errorf("%s: %s", step[1], out)
			}
		}
	case "console":
		var transcript strings.Builder
		for line := range strings.Lines(body) {
			if typed, isCommand := strings.CutPrefix(line, "$ "); isCommand {
				out, _ := shell(dir, typed).CombinedOutput()
				transcript.WriteString(line + string(out))
			}
		}
		return transcript.String()
	}
	return body
}

func TestDocsNameEveryFlagOfCheck(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(examples, "..", "cli.md"))
	if err != nil {
		t.Fatal(err)
	}
	flags := pflag.NewFlagSet("check", pflag.ContinueOnError)
	checkCommand().define(flags)
	flags.VisitAll(func(flag *pflag.Flag) {
		if !strings.Contains(string(page), "| `--"+flag.Name) {
			t.Errorf("--%s is not in the table", flag.Name)
		}
	})
}
