package server

import (
	"errors"
	"strings"

	"github.com/tidwall/gjson"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"tooldef/internal/version"
)

type phase uint8

const (
	starting phase = iota
	running
	shutDown
)

// handle enforces the order of the lifecycle.
func (s *server) handle(request *jsonrpc2.Request) (any, error) {
	switch method := request.Method(); {
	case method == protocol.MethodExit && s.phase == shutDown:
		s.stop(errFinished)
		return nil, nil
	case method == protocol.MethodExit:
		s.stop(errors.New("the editor sent exit without shutdown"))
		return nil, nil
	case method == protocol.MethodInitialize && s.phase == starting:
		return s.initialize(gjson.ParseBytes(request.Params())), nil
	case s.phase == starting:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
	case s.phase == shutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shut down")
	case method == protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case method == protocol.MethodShutdown:
		s.phase = shutDown
		return nil, nil
	case strings.HasPrefix(method, "$/") && !request.IsCall():
		return nil, nil // these are optional, and a cancellation is always too late, since requests are answered in order
	}
	if request.IsCall() {
		s.documents.publishPending()
	}
	if handle := s.handlers[request.Method()]; handle != nil {
		return handle(request.Params())
	}
	return nil, jsonrpc2.NewError(jsonrpc2.MethodNotFound, "not implemented")
}

// initialize reads its params by path, so that one capability of an odd type costs only that capability.
func (s *server) initialize(params gjson.Result) *protocol.InitializeResult {
	s.phase = running
	s.client.capabilities = readCapabilities(params)
	checkSaveHook(s.client)
	s.settings.initial = ownSection(params.Get("initializationOptions"))
	s.setEditorSettings(gjson.Result{})
	for _, root := range initialRoots(params) {
		s.documents.addRoot(root)
	}
	if id := params.Get("processId").Int(); id > 0 {
		afterProcess(s.client.ctx, int(id), func() { s.stop(errFinished) })
	}
	return &protocol.InitializeResult{
		Capabilities: serverCapabilities(&s.client.capabilities),
		ServerInfo:   protocol.ServerInfo{Name: name, Version: protocol.NewOptional(version.String())},
	}
}

// start does what has to wait until the editor is initialized.
func (s *server) start() {
	s.pullEditorSettings()
	if s.client.can("workspace.didChangeConfiguration.dynamicRegistration") {
		s.client.ask(func() error { return s.client.register(protocol.MethodWorkspaceDidChangeConfiguration, nil) })
	}
	s.saved.watchThroughEditor()
	go func() {
		for s.client.ctx.Err() == nil {
			catchPanic(s.client.log, func() { s.documents.scanner.Run(s.client.ctx, s.client.log) }) // a panic costs one scan
		}
	}()
}
