package server

import (
	"context"
	"os"
)

// afterProcess calls ended once a process ends. One that is out of sight from the start never does.
func afterProcess(_ context.Context, id int, ended func()) {
	process, err := os.FindProcess(id)
	if err != nil {
		return
	}
	go func() {
		if _, err := process.Wait(); err == nil {
			ended()
		}
	}()
}
