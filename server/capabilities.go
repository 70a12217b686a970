package server

import (
	"github.com/tidwall/gjson"
	"go.lsp.dev/protocol"

	"tooldef/internal/text"
)

// capabilities is what the editor said of itself at the start. It does not change after that.
type capabilities struct {
	declared     gjson.Result
	encoding     text.Encoding
	encodingName protocol.PositionEncodingKind
	saveHook     string
	// linksRules says that the editor links each finding to its rule's explanation, as our VS Code extension does.
	linksRules bool
}

func readCapabilities(params gjson.Result) capabilities {
	c := capabilities{declared: params.Get("capabilities"), encodingName: protocol.PositionEncodingKindUTF16}
	c.saveHook = ownSection(params.Get("initializationOptions")).Get(saveHookKey).String()
	c.linksRules = c.can("experimental.tooldefLinksRules")
	encodings := map[protocol.PositionEncodingKind]text.Encoding{
		protocol.PositionEncodingKindUTF8:  text.UTF8,
		protocol.PositionEncodingKindUTF16: text.UTF16,
		protocol.PositionEncodingKindUTF32: text.UTF32,
	}
	for _, offer := range c.declared.Get("general.positionEncodings").Array() {
		kind := protocol.PositionEncodingKind(offer.String())
		if encoding, known := encodings[kind]; known {
			c.encoding, c.encodingName = encoding, kind
			break
		}
	}
	return c
}

// can reports whether a capability is true, such as workspace.applyEdit.
func (c *capabilities) can(path string) bool { return c.declared.Get(path).Bool() }

// has reports whether a capability is declared at all.
func (c *capabilities) has(path string) bool { return c.declared.Get(path).Exists() }

// lists reports whether a capability is a list that holds the item.
func (c *capabilities) lists(path, item string) bool {
	return c.has(path + `.#(=="` + item + `")`)
}

// resolves reports whether the editor asks for a part of a code action, such as its edit, once the user has chosen it.
func (c *capabilities) resolves(part string) bool {
	return c.can("textDocument.codeAction.dataSupport") && c.lists("textDocument.codeAction.resolveSupport.properties", part)
}

// takesOnlyCommands reports whether code actions must be sent as commands. A command edits through the editor's
// applyEdit, so an editor that lacks that too is sent actions, which are its only chance.
func (c *capabilities) takesOnlyCommands() bool {
	return !c.takesActions() && c.can("workspace.applyEdit")
}

func (c *capabilities) takesActions() bool {
	return c.has("textDocument.codeAction.codeActionLiteralSupport")
}

func serverCapabilities(c *capabilities) protocol.ServerCapabilities {
	offered := protocol.ServerCapabilities{
		PositionEncoding: c.encodingName,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose:         new(true),
			Change:            new(protocol.TextDocumentSyncKindIncremental),
			Save:              protocol.Boolean(true),
			WillSaveWaitUntil: new(c.saveHook == willSaveHook),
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
	if c.takesActions() {
		offered.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: actionKinds(), ResolveProvider: new(true)}
	}
	if c.can("textDocument.rename.prepareSupport") {
		offered.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	if c.saveHook == formattingHook {
		offered.DocumentFormattingProvider = protocol.Boolean(true)
	}
	return offered
}
