package server

import (
	"errors"
	"fmt"

	"go.lsp.dev/protocol"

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

func checkSaveHook(c *client) {
	if hook := c.saveHook; !isOff(hook) && hook != willSaveHook && hook != formattingHook {
		c.tell(protocol.MessageTypeError, fmt.Sprintf("%s is %s, so nothing is fixed on save. Use %q or %q.", saveHookKey, wording.Quote(hook), willSaveHook, formattingHook))
	}
}

// checkLateSaveHook tells the user that a new value in the settings comes too late, since hooks are advertised at the start.
func checkLateSaveHook(c *client, before, hook string) {
	staysOff := isOff(hook) && isOff(c.saveHook)
	if hook != before && hook != c.saveHook && !staysOff {
		c.tell(protocol.MessageTypeWarning, saveHookKey+" has no effect in the settings. Put it in the server's initialization options.")
	}
}

func isOff(hook string) bool { return hook == "" || hook == "false" }

func willSaveWaitUntil(c *client, f *file, params protocol.WillSaveTextDocumentParams) ([]protocol.TextEdit, error) {
	if c.saveHook != willSaveHook || params.Reason != protocol.TextDocumentSaveReasonManual {
		return nil, nil
	}
	return fixOnSave(c, f), nil
}

func formatting(c *client, f *file, _ protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	if c.saveHook != formattingHook {
		return nil, nil
	}
	return fixOnSave(c, f), nil
}

// fixOnSave never fails, since that could hold up the save.
func fixOnSave(c *client, f *file) []protocol.TextEdit {
	fixed, err := f.analysis.Fix(f.analysis.OnSave())
	if err != nil && !errors.Is(err, fix.ErrSyntax) {
		c.log.Printf("left %q unfixed: %v", f.uri, err)
	}
	if left := fixed.Left.String(); left != "" && len(fixed.Edits) > 0 {
		c.tell(protocol.MessageTypeInfo, left)
	}
	return f.textEdits(fixed.Edits)
}
