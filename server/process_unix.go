//go:build unix

package server

import (
	"context"
	"errors"
	"syscall"
	"time"
)

const processPoll = 2 * time.Second

// afterProcess calls ended once a process ends. One that is out of sight from the start,
// as an editor outside our container is, never does.
func afterProcess(ctx context.Context, id int, ended func()) {
	isGone := func() bool { return errors.Is(syscall.Kill(id, 0), syscall.ESRCH) }
	if isGone() {
		return
	}
	go func() {
		for !isGone() {
			select {
			case <-ctx.Done():
				return
			case <-time.After(processPoll):
			}
		}
		ended()
	}()
}
