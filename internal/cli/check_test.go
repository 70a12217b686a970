package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("boom") }

func TestPanicIsTheTroubleOfOneInput(t *testing.T) {
	var stdout, stderr strings.Builder
	code := Run([]string{"check", "-", "--output-format", "json"}, panickingReader{}, &stdout, &stderr)
	if code != exitTrouble || stdout.String() != "[]\n" || !strings.Contains(stderr.String(), "<stdin> met a fault in tooldef: boom") {
		t.Errorf("exit %d\n%s%s", code, &stdout, &stderr)
	}
}

type fullWriter struct{}

func (fullWriter) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestLostOutputIsTrouble(t *testing.T) {
	for _, args := range [][]string{{"check", "-", "--fix"}, {"check", "-", "--output-format", "sarif"}, {"rule"}} {
		if code := Run(args, strings.NewReader("[]"), fullWriter{}, io.Discard); code != exitTrouble {
			t.Errorf("%v exits %d", args, code)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such file names")
	}
	const raw = "\u009b2J\u202e##[error]x ##vso[task.x]"
	const escaped = `\u001b]0;x\u0007\n::error::x\r::error::y %0A`
	t.Chdir(t.TempDir())
	tool := fmt.Sprintf(`{"name": "%[1]s", "description": "%[1]s", "%[1]s": 1, "input_schema": {"type": "Object",
		"properties": {"%[1]s": {"type": "%[1]s", "default": "%[1]s", "pattern": "(%[1]s"}}, "required": ["%[1]s!"]}}`, raw+escaped)
	write(t, "::error::\x1b[2J\n::error::,"+raw+".tools.json", "["+tool+",\n"+tool+"]")
	write(t, " ::error::.tools.json", "[\x1b[2J\n::error::x\n##[error]\r"+tool)
	write(t, filepath.Join("\x1b\n::error::", "tooldef.json"), `{"`+raw+escaped+`": 1}`)
	for _, flag := range []string{"full", "concise", "json", "github", "sarif", "--diff", "--fix", "--\x1b" + raw} {
		if flag[0] != '-' {
			flag = "--output-format=" + flag
		}
		var out strings.Builder
		Run([]string{"check", ".", "missing\x1b\n::error::", "--unsafe-fixes", flag}, nil, &out, &out)
		if !strings.Contains(out.String(), `\u0023#[error]`) {
			t.Errorf("%s: the text is not shown:\n%s", flag, &out)
		}
		for line := range strings.Lines(out.String()) {
			isOurs := strings.HasSuffix(flag, "github") && strings.Contains(line, ",title=tooldef (") && !strings.HasPrefix(line, "::error::")
			if strings.ContainsAny(line, "\x1b\a\r\u009b\u202e") || strings.Contains(line, "##[") || strings.Contains(line, "##vso[") ||
				strings.HasPrefix(strings.TrimSpace(line), "::") && !isOurs {
				t.Errorf("%s: %q", flag, line)
			}
		}
	}
}

func TestServerExitCode(t *testing.T) {
	frame := func(fields string) string {
		body := `{"jsonrpc": "2.0", ` + fields + "}"
		return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	initialize := frame(`"id": 1, "method": "initialize", "params": {"capabilities": {}}`)
	for want, transcript := range []string{initialize + frame(`"id": 2, "method": "shutdown"`), initialize} {
		var out strings.Builder
		code := Run([]string{"server", "--stdio"}, strings.NewReader(transcript+frame(`"method": "exit"`)), &out, io.Discard)
		if code != want || !strings.Contains(out.String(), `"capabilities"`) {
			t.Errorf("exit %d, want %d: %s", code, want, &out)
		}
	}
}
