package server

import (
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"go.lsp.dev/protocol"
)

// A scan is long if it has manyFiles, or once it has taken progressInterval.
const (
	progressInterval = 250 * time.Millisecond
	manyFiles        = 1000
)

// showProgress shows a scan in the editor if it is long. The scan never waits for it.
func (c *client) showProgress(ended <-chan struct{}, done *atomic.Int64, total int64) error {
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	if total < manyFiles {
		select {
		case <-ticker.C:
		case <-ended:
			return nil
		}
	}
	token := protocol.String(fmt.Sprint("scan-", rand.Uint64()))
	if err := c.WorkDoneProgressCreate(c.ctx, &protocol.WorkDoneProgressCreateParams{Token: token}); err != nil {
		return err
	}
	send := func(value any) error {
		return c.Progress(c.ctx, &protocol.ProgressParams{Token: token, Value: encode(value)})
	}
	err := send(protocol.WorkDoneProgressBegin{Kind: "begin", Title: "Checking tool files", Percentage: new(uint32(0))})
	for err == nil {
		select {
		case <-ended:
			return send(protocol.WorkDoneProgressEnd{Kind: "end"})
		case <-ticker.C:
			count := done.Load()
			err = send(protocol.WorkDoneProgressReport{
				Kind: "report", Message: new(fmt.Sprint(count, " of ", total)), Percentage: new(uint32(100 * count / total)),
			})
		}
	}
	return err
}
