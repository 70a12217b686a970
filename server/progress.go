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

// progress shows a long scan in the editor. The scan never waits for it.
type progress struct {
	total int64
	done  atomic.Int64
	ended chan struct{}
}

func (s *server) startProgress(files int) *progress {
	p := &progress{total: int64(files), ended: make(chan struct{})}
	if files > 0 && s.editor.can("window.workDoneProgress") {
		s.client.ask(func() error { return s.client.showProgress(p) })
	}
	return p
}

func (p *progress) step() { p.done.Add(1) }

func (p *progress) end() { close(p.ended) }

func (c *client) showProgress(p *progress) error {
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	if p.total < manyFiles {
		select {
		case <-ticker.C:
		case <-p.ended:
			return nil
		}
	}
	token := protocol.String(fmt.Sprint("scan-", rand.Uint64()))
	if err := c.WorkDoneProgressCreate(c.life, &protocol.WorkDoneProgressCreateParams{Token: token}); err != nil {
		return err
	}
	send := func(value any) error {
		return c.Progress(c.life, &protocol.ProgressParams{Token: token, Value: encode(value)})
	}
	err := send(protocol.WorkDoneProgressBegin{Kind: "begin", Title: "Checking tool files", Percentage: new(uint32(0))})
	for err == nil {
		select {
		case <-p.ended:
			return send(protocol.WorkDoneProgressEnd{Kind: "end"})
		case <-ticker.C:
			done := p.done.Load()
			err = send(protocol.WorkDoneProgressReport{
				Kind: "report", Message: new(fmt.Sprint(done, " of ", p.total)), Percentage: new(uint32(100 * done / p.total)),
			})
		}
	}
	return err
}
