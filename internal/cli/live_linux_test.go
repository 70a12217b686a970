package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"tooldef/internal/testing/fakeserver"
	"tooldef/internal/testing/must"
)

// eventually waits for a condition, and reports whether it came to hold.
func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

func hasEnded(pid string) bool {
	status, err := os.ReadFile("/proc/" + pid + "/status")
	return err != nil || strings.Contains(string(status), "(zombie)")
}

func TestNoServerOutlivesUs(t *testing.T) {
	for _, c := range []struct {
		name, behaviour string
		signal          os.Signal
		exitCode        int
	}{
		{"after a listing", "stubborn", nil, exitClean},
		{"on Ctrl-C", "stubborn-and-silent", os.Interrupt, exitTrouble},
		{"on SIGTERM", "stubborn-and-silent", syscall.SIGTERM, exitTrouble},
		{"when the terminal closes", "stubborn-and-silent", syscall.SIGHUP, exitTrouble},
	} {
		t.Run(c.name, func(t *testing.T) {
			pidFile := filepath.Join(t.TempDir(), "pids")
			t.Setenv("PIDS", pidFile)
			command := exec.Command("tooldef", "pull", "--", fakeserver.Name, c.behaviour)
			must.Succeed(t, command.Start())
			var pids []string
			if !eventually(func() bool {
				written, _ := os.ReadFile(pidFile)
				pids = strings.Fields(string(written))
				return len(pids) == 2
			}) {
				t.Fatal("the server did not start")
			}
			if c.signal != nil {
				must.Succeed(t, command.Process.Signal(c.signal))
			}
			if err := command.Wait(); command.ProcessState.ExitCode() != c.exitCode {
				t.Errorf("got %v, want exit %d", err, c.exitCode)
			}
			if !eventually(func() bool { return hasEnded(pids[0]) && hasEnded(pids[1]) }) {
				t.Errorf("one of the processes %v is still running", pids)
			}
		})
	}
}
