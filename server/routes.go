package server

import (
	"cmp"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// handler takes the params of a message as JSON.
type handler func(params []byte) (result any, err error)

// routes has a handler for each method, other than those that change the phase.
func (s *server) routes() map[string]handler {
	docs, start := s.documents, sync.OnceFunc(s.start)
	null, emptyList := jsonrpc2.RawMessage("null"), jsonrpc2.RawMessage("[]")
	return map[string]handler{
		protocol.MethodInitialized: func([]byte) (any, error) { start(); return nil, nil },

		protocol.MethodTextDocumentDidOpen:   notification(s.didOpen),
		protocol.MethodTextDocumentDidChange: notification(docs.didChange),
		protocol.MethodTextDocumentDidSave:   notification(docs.didSave),
		protocol.MethodTextDocumentDidClose:  notification(s.didClose),

		protocol.MethodWorkspaceDidChangeConfiguration:    s.didChangeConfiguration,
		protocol.MethodWorkspaceDidChangeWorkspaceFolders: notification(docs.didChangeWorkspaceFolders),
		protocol.MethodWorkspaceDidChangeWatchedFiles:     notification(docs.didChangeWatchedFiles),
		protocol.MethodWorkspaceSymbol:                    request(s.workspaceSymbols),

		protocol.MethodTextDocumentCodeAction:  request(s.codeActions),
		protocol.MethodCodeActionResolve:       request(s.resolveCodeAction),
		protocol.MethodWorkspaceExecuteCommand: request(s.executeCommand),

		protocol.MethodTextDocumentCompletion:        fileRequest(docs, completion, emptyList),
		protocol.MethodTextDocumentHover:             fileRequest(docs, hover, null),
		protocol.MethodTextDocumentInlayHint:         fileRequest(docs, inlayHints, emptyList),
		protocol.MethodTextDocumentDefinition:        fileRequest(docs, definition, emptyList),
		protocol.MethodTextDocumentReferences:        fileRequest(docs, references, emptyList),
		protocol.MethodTextDocumentDocumentSymbol:    fileRequest(docs, documentSymbols, emptyList),
		protocol.MethodTextDocumentPrepareRename:     fileRequest(docs, prepareRename, null),
		protocol.MethodTextDocumentRename:            fileRequest(docs, s.rename, null),
		protocol.MethodTextDocumentWillSaveWaitUntil: fileRequest(docs, willSaveWaitUntil, emptyList),
		protocol.MethodTextDocumentFormatting:        fileRequest(docs, formatting, emptyList),
	}
}

func request[P, R any](handle func(P) (R, error)) handler {
	return func(raw []byte) (any, error) {
		var params P
		if err := decode(raw, &params); err != nil {
			return nil, err
		}
		return handle(params)
	}
}

func notification[P any](handle func(P) error) handler {
	return request(func(params P) (any, error) { return nil, handle(params) })
}

// fileRequest is a request about an open tool file. For any other document, the result is empty.
func fileRequest[P, R any](docs *documents, handle func(*client, *file, P) (R, error), empty jsonrpc2.RawMessage) handler {
	return func(raw []byte) (any, error) {
		var params P
		var target struct {
			TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
		}
		if err := cmp.Or(decode(raw, &params), decode(raw, &target)); err != nil {
			return nil, err
		}
		if f := docs.assistedFile(target.TextDocument.URI); f != nil {
			return handle(docs.client, f, params)
		}
		return empty, nil
	}
}

// decode takes absent params for empty ones.
func decode(raw []byte, params any) error {
	if err := protocol.Unmarshal(raw, params); err != nil && len(raw) > 0 {
		return jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	return nil
}
