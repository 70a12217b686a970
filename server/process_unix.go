//go:build unix

package server

import (
	"context"
	"errors"
	"syscall"
	"time"
)

const processPoll = 2 * time.Second

// awaitProcess reports whether the process ended before ctx did. One that is out of sight from the start,
// as an editor outside our container is, never ends.
func awaitProcess(ctx context.Context, id int) bool {
	isGone := func() bool { return errors.Is(syscall.Kill(id, 0), syscall.ESRCH) }
	if isGone() {
		return false
	}
	for !isGone() {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(processPoll):
		}
	}
	return true
}
