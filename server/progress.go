package server

import (
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"go.lsp.dev/protocol"
)

// A scan is long once it has taken progressInterval, or has found manyFiles.
const (
	progressInterval = 250 * time.Millisecond
	manyFiles        = 1000
)

// progress shows a long scan in the editor. The scan never waits for it.
type progress struct {
	done, total atomic.Int64
	long, ended chan struct{}
}

func (s *server) startProgress() *progress {
	p := &progress{long: make(chan struct{}), ended: make(chan struct{})}
	if s.editor.can("window.workDoneProgress") {
		s.ask(func() error { return s.showProgress(p) })
	}
	return p
}

func (p *progress) expect(files int) {
	p.total.Store(int64(files))
	if files >= manyFiles {
		close(p.long)
	}
}

func (p *progress) step() { p.done.Add(1) }

func (p *progress) end() { close(p.ended) }

func (s *server) showProgress(p *progress) error {
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	select {
	case <-p.long:
	case <-ticker.C:
	case <-p.ended:
		if p.total.Load() < manyFiles {
			return nil
		}
	}
	token := protocol.String(fmt.Sprint("scan-", rand.Uint64()))
	if err := s.client.WorkDoneProgressCreate(s.life, &protocol.WorkDoneProgressCreateParams{Token: token}); err != nil {
		return err
	}
	send := func(value any) error {
		return s.client.Progress(s.life, &protocol.ProgressParams{Token: token, Value: encode(value)})
	}
	err := send(protocol.WorkDoneProgressBegin{Kind: "begin", Title: "Checking tool files", Percentage: new(uint32(0))})
	for err == nil {
		select {
		case <-p.ended:
			return send(protocol.WorkDoneProgressEnd{Kind: "end"})
		case <-ticker.C:
			if done, total := p.done.Load(), p.total.Load(); total > 0 {
				err = send(protocol.WorkDoneProgressReport{
					Kind:       "report",
					Message:    new(fmt.Sprint(done, " of ", total)),
					Percentage: new(uint32(100 * done / total)),
				})
			}
		}
	}
	return err
}
