package server

import (
	"context"
	"errors"
	"fmt"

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
	if hook := s.editor.saveHook; !isOff(hook) && hook != willSaveHook && hook != formattingHook {
		s.client.tell(protocol.MessageTypeError, fmt.Sprintf("%s is %s, so nothing is fixed on save. Use %q or %q.", saveHookKey, wording.Quote(hook), willSaveHook, formattingHook))
	}
}

// checkLateSaveHook tells the user that a new value in the settings comes too late, since hooks are advertised at the start.
func (s *server) checkLateSaveHook(before, hook string) {
	staysOff := isOff(hook) && isOff(s.editor.saveHook)
	if hook != before && hook != s.editor.saveHook && !staysOff {
		s.client.tell(protocol.MessageTypeWarning, saveHookKey+" has no effect in the settings. Put it in the server's initialization options.")
	}
}

func isOff(hook string) bool { return hook == "" || hook == "false" }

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
	f := s.assistedFile(id)
	if f == nil || s.editor.saveHook != hook {
		return nil
	}
	fixed, err := f.Fix(f.OnSave())
	if err != nil && !errors.Is(err, fix.ErrSyntax) {
		s.log.Printf("left %q unfixed: %v", f.uri, err)
	}
	if left := fixed.Left.String(); left != "" && len(fixed.Edits) > 0 {
		s.client.tell(protocol.MessageTypeInfo, left)
	}
	return f.textEdits(fixed.Edits)
}
