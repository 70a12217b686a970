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

	"tooldef/internal/workspace/watch"
)

// name is the server's name, the source of its findings and its section of the editor's settings.
const name = "tooldef"

// errFinished is the cause of an orderly end.
var errFinished = errors.New("finished")

type server struct {
	protocol.UnimplementedServer

	// life ends when the server does. Everything that waits, or writes to the editor, uses it.
	life    context.Context
	stop    context.CancelCauseFunc
	conn    jsonrpc2.Conn
	client  *client
	log     *log.Logger
	scanner *watch.Scanner

	// mu guards all that follows. Handlers run with it held.
	mu        sync.Mutex
	phase     phase
	startOnce sync.Once
	editor    editor
	// documents holds every open text, served or not.
	documents documents
	revisions int
	// pending holds the documents whose findings are out of date.
	pending   []*document
	publisher *publisher
	settings  settings
	roots     roots
	// editorWatches says that the editor reports the changes in the roots.
	editorWatches bool
	// saved holds every tool file and config in the roots, open or not, by path.
	saved map[string]savedFile
}

// Serve runs the server until the editor sends exit, closes stdin or ends, or until ctx is done.
// It fails if exit comes without shutdown, or if the connection breaks.
func Serve(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer) error {
	return newServer().serve(ctx, stdin, stdout, stderr)
}

func newServer() *server {
	s := &server{documents: documents{}, settings: newSettings(), saved: map[string]savedFile{}}
	s.scanner = watch.NewScanner(scanListener{s})
	s.publisher = newPublisher(func(params jsonrpc2.RawMessage) {
		_ = s.conn.Notify(s.life, protocol.MethodTextDocumentPublishDiagnostics, params) // a failed write stops the server
	})
	return s
}

func (s *server) serve(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer) error {
	life, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	s.life, s.stop, s.log = life, stop, log.New(stderr, name+": ", 0)
	idle := func() { s.locked(s.publishPending) }
	s.conn = jsonrpc2.NewConn(newStream(stdin, stdout, idle, stop), jsonrpc2.WithCodec(codec{}))
	s.client = &client{protocol.ClientDispatcher(s.conn), life, s.log}
	s.conn.Go(life, s.guard(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	<-life.Done()
	if cause := context.Cause(life); !errors.Is(cause, errFinished) && ctx.Err() == nil {
		return cause
	}
	return nil
}

// guard keeps the connection alive: the library ends it on a panic, and on any error from a notification.
func (s *server) guard(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(_ context.Context, request *jsonrpc2.Request) (result any, err error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if failure := survive(s.log, func() { result, err = s.handle(request, next) }); failure != nil {
			result, err = nil, failure
		}
		if request.IsCall() {
			return result, withCode(err)
		}
		if err != nil {
			s.log.Printf("ignored %q: %v", request.Method(), err)
		}
		return nil, nil
	}
}

// withCode gives an error the code that the protocol has for it.
func withCode(err error) error {
	var coded *jsonrpc2.Error
	switch {
	case err == nil:
		return nil
	case errors.Is(err, jsonrpc2.ErrParse): // the message itself was parsed
		return jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	case errors.As(err, &coded):
		return err
	}
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
}

// survive turns a panic into a line in the log and an error.
func survive(log *log.Logger, work func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("internal error: %v\n%s", cause, debug.Stack())
			err = jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprint("internal error: ", cause))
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
		_ = survive(s.log, work) // logged, and nobody waits for an answer
	}
}
