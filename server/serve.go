// Package server speaks the Language Server Protocol. It is the only package that knows it.
//
// Messages are handled one at a time and in order, under one lock. An edit only changes the text:
// findings are published when no more input is waiting, or before the next request is answered.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/internal/workspace/watch"
)

// name is the server's name, the source of its findings and its section of the editor's settings.
const name = "tooldef"

// errFinished is the cause of an orderly end.
var errFinished = errors.New("finished")

// server holds the lifecycle and the lock, and passes each message to the part that owns its state.
type server struct {
	client   *client
	stop     context.CancelCauseFunc
	handlers map[string]handler

	// mu guards all that follows. Handlers run with it held.
	mu        sync.Mutex
	phase     phase
	settings  *settings
	documents *documents
	saved     *savedFiles
}

// Serve runs the server until the editor sends exit, closes stdin or ends, or until ctx is done.
// It fails if exit comes without shutdown, or if the connection breaks.
func Serve(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer) error {
	return new(server).serve(ctx, stdin, stdout, stderr)
}

func (s *server) serve(parent context.Context, stdin io.Reader, stdout, stderr io.Writer) error {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	idle := func() { s.locked(s.documents.publishPending) }
	conn := jsonrpc2.NewConn(newStream(stdin, stdout, idle, stop), jsonrpc2.WithCodec(codec{}))

	s.stop = stop
	s.client = &client{Client: protocol.ClientDispatcher(conn), conn: conn, ctx: ctx, log: log.New(stderr, name+": ", 0)}
	s.settings = newSettings(s.client)
	s.documents = &documents{client: s.client, settings: s.settings, publisher: newPublisher(s.client), open: map[uri.URI]*document{}}
	s.saved = &savedFiles{client: s.client, settings: s.settings, documents: s.documents, locked: s.locked, byPath: map[string]summary{}}
	s.documents.scanner = watch.NewScanner(s.saved)
	s.handlers = s.routes()

	conn.Go(ctx, s.receive)
	<-ctx.Done()
	if cause := context.Cause(ctx); !errors.Is(cause, errFinished) && parent.Err() == nil {
		return cause
	}
	return nil
}

// receive keeps the connection alive: the library ends it on a panic, and on any error from a notification.
func (s *server) receive(_ context.Context, request *jsonrpc2.Request) (result any, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cause := catchPanic(s.client.log, func() { result, err = s.handle(request) }); cause != nil {
		err = jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprint("internal error: ", cause))
	}
	if request.IsCall() {
		return result, withCode(err)
	}
	if err != nil {
		s.client.log.Printf("ignored %q: %v", request.Method(), err)
	}
	return nil, nil
}

// withCode gives an error a code of the protocol, unless it has one.
func withCode(err error) error {
	if _, hasCode := errors.AsType[*jsonrpc2.Error](err); err == nil || hasCode {
		return err
	}
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
}

// catchPanic logs a panic of the work, and returns its cause.
func catchPanic(log *log.Logger, work func()) (cause any) {
	defer func() {
		if cause = recover(); cause != nil {
			log.Printf("internal error: %v\n%s", cause, debug.Stack())
		}
	}()
	work()
	return nil
}

// locked runs work that does not come from a handler.
func (s *server) locked(work func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.phase == running {
		catchPanic(s.client.log, work)
	}
}
