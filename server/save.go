package server

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/internal/fix"
	"tooldef/internal/wording"
)

// The initialization option that turns fix-on-save on, and its values. Editors rewrite files as soon as
// a hook is advertised, so none is unless the user asks.
const (
	saveHookKey    = "fixOnSave"
	willSaveHook   = "willSaveWaitUntil"
	formattingHook = "formatting"
)

func (s *server) checkSaveHook() {
	if hook := s.editor.saveHook; !slices.Contains([]string{"", "false", willSaveHook, formattingHook}, hook) {
		s.tell(protocol.MessageTypeError, fmt.Sprintf("%s is %s, so nothing is fixed on save. Use %q or %q.", saveHookKey, wording.Quote(hook), willSaveHook, formattingHook))
	}
}

func (s *server) WillSaveWaitUntil(_ context.Context, params *protocol.WillSaveTextDocumentParams) ([]protocol.TextEdit, error) {
	if params.Reason != protocol.TextDocumentSaveReasonManual {
		return nil, nil
	}
	return s.fixOnSave(willSaveHook, params.TextDocument.URI), nil
}

func (s *server) Formatting(_ context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	return s.fixOnSave(formattingHook, params.TextDocument.URI), nil
}

// fixOnSave never fails, since that could hold up the save.
func (s *server) fixOnSave(hook string, id uri.URI) []protocol.TextEdit {
	f := s.file(id)
	if f == nil || s.editor.saveHook != hook {
		return nil
	}
	fixed, err := f.Fix(f.OnSave())
	if err != nil && !errors.Is(err, fix.ErrSyntax) {
		s.log.Printf("left %q unfixed: %v", f.uri, err)
	}
	return f.textEdits(fixed.Edits)
}
