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

// handle enforces the order of the lifecycle, and passes the rest on to the typed handlers.
// They get the server's own context: the library recycles that of a request.
func (s *server) handle(request *jsonrpc2.Request, next jsonrpc2.Handler) (any, error) {
	method := request.Method()
	switch {
	case method == protocol.MethodExit && s.phase == shutDown:
		s.stop(errFinished)
		return nil, nil
	case method == protocol.MethodExit:
		s.stop(errors.New("the editor sent exit without shutdown"))
		return nil, nil
	case method == protocol.MethodInitialize && s.phase == starting:
		return s.initialize(), nil
	case s.phase == starting:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
	case s.phase == shutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shut down")
	case method == protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case method == protocol.MethodInitialized:
		s.initialized()
		return nil, nil
	case method == protocol.MethodCancelRequest: // always too late, since requests are answered in order
		return nil, nil
	case request.IsCall() && method != protocol.MethodShutdown:
		s.publishPending()
	}
	return next(s.life, request)
}

// initialize reads its params by path, so that one capability of an odd type costs only that capability.
func (s *server) initialize() *protocol.InitializeResult {
	s.phase = running
	s.editor = newEditor(s.param("@this"))
	s.checkSaveHook()
	s.settings.initial = ownSection(s.param("initializationOptions"))
	s.setEditorSettings(gjson.Result{})
	s.setRoots()
	if id := s.param("processId").Int(); id > 0 {
		afterProcess(s.life, int(id), func() { s.stop(errFinished) })
	}
	return &protocol.InitializeResult{
		Capabilities: s.capabilities(),
		ServerInfo:   protocol.ServerInfo{Name: name, Version: protocol.NewOptional(version.String())},
	}
}

func (s *server) capabilities() protocol.ServerCapabilities {
	capabilities := protocol.ServerCapabilities{
		PositionEncoding: s.editor.encodingName,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose:         new(true),
			Change:            new(protocol.TextDocumentSyncKindIncremental),
			Save:              protocol.Boolean(true),
			WillSaveWaitUntil: new(s.editor.saveHook == willSaveHook),
		},
		CodeActionProvider:      &protocol.CodeActionOptions{CodeActionKinds: s.actionKinds(), ResolveProvider: new(true)},
		CompletionProvider:      &protocol.CompletionOptions{TriggerCharacters: []string{`"`}},
		HoverProvider:           protocol.Boolean(true),
		InlayHintProvider:       protocol.Boolean(true),
		DefinitionProvider:      protocol.Boolean(true),
		ReferencesProvider:      protocol.Boolean(true),
		DocumentSymbolProvider:  protocol.Boolean(true),
		WorkspaceSymbolProvider: protocol.Boolean(true),
		RenameProvider:          &protocol.RenameOptions{PrepareProvider: new(true)},
		ExecuteCommandProvider:  protocol.ExecuteCommandOptions{Commands: []string{silenceCommand}},
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)},
		},
	}
	if s.editor.saveHook == formattingHook {
		capabilities.DocumentFormattingProvider = protocol.Boolean(true)
	}
	return capabilities
}

func (s *server) initialized() {
	s.pullEditorSettings()
	s.startWatching()
}

func (s *server) Shutdown(context.Context) error {
	s.phase = shutDown
	return nil
}
