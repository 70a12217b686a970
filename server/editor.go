package server

import (
	"github.com/tidwall/gjson"
	"go.lsp.dev/protocol"

	"tooldef/internal/text"
)

// editor is what the client said of itself at the start. It does not change after that.
type editor struct {
	capabilities gjson.Result
	encoding     text.Encoding
	encodingName protocol.PositionEncodingKind
	saveHook     string
	// linksRules says that the editor links each finding to its rule's explanation, as our VS Code extension does.
	linksRules bool
}

func newEditor(params gjson.Result) editor {
	e := editor{capabilities: params.Get("capabilities"), encodingName: protocol.PositionEncodingKindUTF16}
	e.saveHook = ownSection(params.Get("initializationOptions")).Get(saveHookKey).String()
	e.linksRules = e.can("experimental.tooldefLinksRules")
	encodings := map[protocol.PositionEncodingKind]text.Encoding{
		protocol.PositionEncodingKindUTF8:  text.UTF8,
		protocol.PositionEncodingKindUTF16: text.UTF16,
		protocol.PositionEncodingKindUTF32: text.UTF32,
	}
	for _, offer := range e.capabilities.Get("general.positionEncodings").Array() {
		kind := protocol.PositionEncodingKind(offer.String())
		if encoding, known := encodings[kind]; known {
			e.encoding, e.encodingName = encoding, kind
			break
		}
	}
	return e
}

// can reports whether a capability is true, such as workspace.applyEdit.
func (e *editor) can(path string) bool { return e.capabilities.Get(path).Bool() }

// lists reports whether a capability is a list that holds the item.
func (e *editor) lists(path, item string) bool {
	return e.capabilities.Get(path + `.#(=="` + item + `")`).Exists()
}

// resolves reports whether the editor asks for a part of a code action, such as its edit, once the user has chosen it.
func (e *editor) resolves(part string) bool {
	return e.can("textDocument.codeAction.dataSupport") && e.lists("textDocument.codeAction.resolveSupport.properties", part)
}

// takesOnlyCommands reports whether code actions must be sent as commands. A command edits through the editor's
// applyEdit, so an editor that lacks that too is sent actions, which are its only chance.
func (e *editor) takesOnlyCommands() bool {
	return !e.takesActions() && e.can("workspace.applyEdit")
}

func (e *editor) takesActions() bool {
	return e.capabilities.Get("textDocument.codeAction.codeActionLiteralSupport").Exists()
}
