package server

import (
	"context"
	"errors"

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
func (s *server) handle(request *jsonrpc2.Request, next jsonrpc2.Handler) (any, error) {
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
	}
	return s.dispatch(request, next)
}

// dispatch takes the messages that are read as the editor wrote them, and passes the rest on to the typed handlers.
func (s *server) dispatch(request *jsonrpc2.Request, next jsonrpc2.Handler) (any, error) {
	switch request.Method() {
	case protocol.MethodInitialized:
		s.startOnce.Do(s.start)
		return nil, nil
	case protocol.MethodTextDocumentDidOpen:
		return nil, s.didOpen(request.Params())
	case protocol.MethodTextDocumentDidChange:
		return nil, s.didChange(request.Params())
	case protocol.MethodWorkspaceDidChangeConfiguration:
		s.didChangeConfiguration(gjson.GetBytes(request.Params(), "settings"))
		return nil, nil
	case protocol.MethodCancelRequest: // always too late, since requests are answered in order
		return nil, nil
	}
	if request.IsCall() && request.Method() != protocol.MethodShutdown {
		s.publishPending()
	}
	return next(s.life, request) // the library recycles the request's own context
}

// initialize reads its params by path, so that one capability of an odd type costs only that capability.
func (s *server) initialize(params gjson.Result) *protocol.InitializeResult {
	s.phase = running
	s.editor = newEditor(params)
	s.checkSaveHook()
	s.settings.initial = ownSection(params.Get("initializationOptions"))
	s.setEditorSettings(gjson.Result{})
	for _, root := range initialRoots(params) {
		s.addRoot(root)
	}
	if id := params.Get("processId").Int(); id > 0 {
		afterProcess(s.life, int(id), func() { s.stop(errFinished) })
	}
	return &protocol.InitializeResult{
		Capabilities: capabilitiesFor(&s.editor),
		ServerInfo:   protocol.ServerInfo{Name: name, Version: protocol.NewOptional(version.String())},
	}
}

// start does what has to wait until the editor is initialized.
func (s *server) start() {
	s.pullEditorSettings()
	if s.editor.can("workspace.didChangeConfiguration.dynamicRegistration") {
		s.client.ask(func() error { return s.client.register(protocol.MethodWorkspaceDidChangeConfiguration, nil) })
	}
	s.watchThroughEditor()
	go func() {
		for s.life.Err() == nil {
			_ = survive(s.log, func() { s.scanner.Run(s.life, s.log) }) // a panic is logged, and costs one scan
		}
	}()
}

func (s *server) Shutdown(context.Context) error {
	s.phase = shutDown
	return nil
}

func capabilitiesFor(e *editor) protocol.ServerCapabilities {
	capabilities := protocol.ServerCapabilities{
		PositionEncoding: e.encodingName,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose:         new(true),
			Change:            new(protocol.TextDocumentSyncKindIncremental),
			Save:              protocol.Boolean(true),
			WillSaveWaitUntil: new(e.saveHook == willSaveHook),
		},
		CodeActionProvider:      protocol.Boolean(true),
		CompletionProvider:      &protocol.CompletionOptions{TriggerCharacters: []string{`"`}},
		HoverProvider:           protocol.Boolean(true),
		InlayHintProvider:       protocol.Boolean(true),
		DefinitionProvider:      protocol.Boolean(true),
		ReferencesProvider:      protocol.Boolean(true),
		DocumentSymbolProvider:  protocol.Boolean(true),
		WorkspaceSymbolProvider: protocol.Boolean(true),
		RenameProvider:          protocol.Boolean(true),
		ExecuteCommandProvider:  protocol.ExecuteCommandOptions{Commands: []string{ignoreCommand, showCommand, applyCommand}},
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)},
		},
	}
	if e.takesActions() {
		capabilities.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: actionKinds(), ResolveProvider: new(true)}
	}
	if e.can("textDocument.rename.prepareSupport") {
		capabilities.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	if e.saveHook == formattingHook {
		capabilities.DocumentFormattingProvider = protocol.Boolean(true)
	}
	return capabilities
}
