package fakeeditor

// Capabilities for Options.
const (
	// Bare declares nothing.
	Bare = `{}`
	// Full declares all that the server can use, and counts in UTF-16. Like Helix, it does not promise to watch files.
	Full = `{
		"window": {"workDoneProgress": true},
		"workspace": {
			"applyEdit": true, "configuration": true, "workspaceFolders": true,
			"didChangeWatchedFiles": {"dynamicRegistration": true},
			"workspaceEdit": {"documentChanges": true, "snippetEditSupport": true}
		},
		"textDocument": {
			"codeAction": {
				"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}},
				"dataSupport": true, "resolveSupport": {"properties": ["edit", "command"]}
			},
			"completion": {"completionItem": {"snippetSupport": true, "documentationFormat": ["markdown"]}},
			"diagnostic": {},
			"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
			"hover": {"contentFormat": ["markdown"]},
			"rename": {"prepareSupport": true}
		}
	}`
)

// Encoding declares one position encoding and nothing else.
func Encoding(name string) string { return `{"general": {"positionEncodings": ["` + name + `"]}}` }
