package workspace

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Git runs git in a folder and returns its output. stdin may be nil. The error holds what git complained of.
//
// The repository may be a stranger's, so its config gets no chance to start a program: no file monitor, no hook,
// and no transport through which a partial clone would fetch. Use only commands that apply no filter or diff driver.
func Git(ctx context.Context, dir string, stdin io.Reader, args ...string) (string, error) {
	safeguards := []string{"--no-pager", "--no-optional-locks", "-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull}
	command := exec.CommandContext(ctx, "git", append(safeguards, args...)...)
	command.Dir, command.Stdin = dir, stdin
	command.Env = append(slices.DeleteFunc(command.Environ(), namesRepository), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	return string(output), err
}

// namesRepository knows the variables that a git hook inherits, which would send git to another folder's repository.
func namesRepository(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
}
