package cli

import (
	"os"
	"os/signal"
	"sync"
	"syscall"

	"tooldef/internal/workspace"
)

// fileWriter replaces files, and keeps a signal from ending the program in the middle of one.
type fileWriter struct {
	// writing is held for reading by each replacement, and for writing by the goroutine that ends the program.
	writing sync.RWMutex
}

// watchSignals also lets the run go on when the reader of the report goes away, as head does.
func (w *fileWriter) watchSignals() (stop func()) {
	signal.Ignore(syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	for _, each := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(each) { // as under nohup
			signal.Notify(signals, each)
		}
	}
	go func() {
		if received, ok := <-signals; ok {
			w.writing.Lock()
			exitBy(received)
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}

// exitBy ends the program as the signal would have, so that a shell's loop stops too.
func exitBy(received os.Signal) {
	signal.Reset(received)
	if self, err := os.FindProcess(os.Getpid()); err != nil || self.Signal(received) != nil {
		os.Exit(exitTrouble) // Windows cannot send one
	}
}

func (w *fileWriter) replace(path, before, after string) error {
	w.writing.RLock()
	defer w.writing.RUnlock()
	return workspace.Replace(path, before, after)
}
