package server

import (
	"context"
	"os"
)

// awaitProcess reports whether the process ended. One that is out of sight from the start never ends.
func awaitProcess(_ context.Context, id int) bool {
	process, err := os.FindProcess(id)
	if err == nil {
		_, err = process.Wait()
	}
	return err == nil
}
