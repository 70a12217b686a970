//go:build unix

package mcpclient

import (
	"os"
	"os/exec"
	"syscall"
)

// startContained starts a server in a session of its own. One signal then reaches all its children,
// and it cannot wait on our terminal for a password.
func startContained(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	dieWithUs(command.SysProcAttr)
	return command.Start()
}

func terminate(server *os.Process) { _ = syscall.Kill(-server.Pid, syscall.SIGTERM) }

func kill(server *os.Process) { _ = syscall.Kill(-server.Pid, syscall.SIGKILL) }
