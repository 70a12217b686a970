package server

import (
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/codeactions"
	"tooldef/diagnostics"
	"tooldef/internal/text"
)

// actionData is enough to find an action again, once the user has chosen it.
type actionData struct {
	URI      uri.URI          `json:"uri"`
	Revision int              `json:"revision"`
	Kind     codeactions.Kind `json:"kind"`
	Title    string           `json:"title"`
	// FindingStart tells apart two fixes with one title.
	FindingStart int       `json:"findingStart"`
	Span         text.Span `json:"span"`
}

func findingStart(action codeactions.Action) int {
	if action.Finding == nil {
		return 0
	}
	return action.Finding.Span().Start
}

func actionKinds() (kinds []protocol.CodeActionKind) {
	for _, kind := range codeactions.Kinds() {
		kinds = append(kinds, protocol.CodeActionKind(kind))
	}
	return kinds
}

// wantedKinds returns the test for the kinds that a request asks for.
func wantedKinds(request protocol.CodeActionContext) func(codeactions.Kind) bool {
	return func(kind codeactions.Kind) bool {
		// A refactoring fits nearly everywhere, so unasked it would keep the light bulb on.
		if request.TriggerKind == protocol.CodeActionTriggerKindAutomatic && kind.Is(codeactions.Refactor) {
			return false
		}
		return len(request.Only) == 0 || slices.ContainsFunc(request.Only, func(only protocol.CodeActionKind) bool {
			return kind.Is(codeactions.Kind(only))
		})
	}
}

func (s *server) codeActions(params protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	list := []protocol.CommandOrCodeAction{}
	f := s.documents.file(params.TextDocument.URI)
	if f == nil {
		return list, nil
	}
	span := f.span(params.Range)
	for _, action := range f.menu(span, wantedKinds(params.Context)) {
		listed := s.listAction(f, action, span)
		switch {
		case listed == nil:
		case s.client.takesOnlyCommands():
			list = append(list, &listed.Command)
		default:
			list = append(list, listed)
		}
	}
	return list, nil
}

func (f *file) menu(span text.Span, isWanted func(codeactions.Kind) bool) []codeactions.Action {
	switch {
	case f.analysis != nil:
		return codeactions.Menu(f.analysis, span, isWanted)
	case isWanted(codeactions.QuickFix):
		return codeactions.Fixes(f.findings, span)
	}
	return nil
}

// listAction returns nil for an action that turns out to be of no use.
func (s *server) listAction(f *file, action codeactions.Action, span text.Span) *protocol.CodeAction {
	listed := &protocol.CodeAction{Title: action.Title, Kind: new(protocol.CodeActionKind(action.Kind))}
	if action.Preferred {
		listed.IsPreferred = new(true)
	}
	if action.Finding != nil {
		listed.Diagnostics = []protocol.Diagnostic{f.diagnostic(action.Finding)}
	}
	data := actionData{f.uri, f.revision, action.Kind, action.Title, findingStart(action), span}
	switch {
	case action.Explains && s.client.linksRules:
		return nil
	case action.Ignore != nil && f.path == "": // no config governs it
		return nil
	case action.Ignore != nil:
		listed.Command = command(action.Title, ignoreCommand, ignoreArgument{f.uri, action.Ignore.Rule, action.Ignore.Tool})
	case s.client.takesOnlyCommands():
		listed.Command = command(action.Title, applyCommand, data)
	case action.Costly && s.client.resolves("edit"):
		listed.Data = encode(data)
	default:
		change, err := action.Apply()
		if err != nil {
			return nil
		}
		listed.Edit = s.editFor(f, change)
		if change.Report != "" {
			listed.Command = command(action.Title, showCommand, change.Report)
		} else if listed.Edit == nil {
			return nil
		}
	}
	return listed
}

// resolveCodeAction adds the edit of a costly action.
func (s *server) resolveCodeAction(listed protocol.CodeAction) (*protocol.CodeAction, error) {
	if len(listed.Data) == 0 {
		return &listed, nil
	}
	var data actionData
	if err := protocol.Unmarshal(listed.Data, &data); err != nil {
		return nil, err
	}
	edit, report, err := s.resolve(data)
	if err != nil {
		return nil, err
	}
	listed.Edit = edit
	if report != "" && s.client.resolves("command") {
		listed.Command = command(listed.Title, showCommand, report)
	} else if report != "" {
		s.client.tell(protocol.MessageTypeInfo, report)
	}
	return &listed, nil
}

var errStale = jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesContentModified), "the text has changed since the action was offered")

// resolve works out an action that the user has chosen. If it cannot be done, the user is told why, and there is no edit.
func (s *server) resolve(data actionData) (edit *protocol.WorkspaceEdit, report string, err error) {
	f := s.documents.file(data.URI)
	if f == nil || f.revision != data.Revision {
		return nil, "", errStale
	}
	isOfKind := func(kind codeactions.Kind) bool { return kind == data.Kind }
	menu := f.menu(data.Span, isOfKind)
	i := slices.IndexFunc(menu, func(action codeactions.Action) bool {
		return action.Apply != nil && action.Title == data.Title && findingStart(action) == data.FindingStart
	})
	if i < 0 { // the settings have changed
		return nil, "", errStale
	}
	change, failure := menu[i].Apply()
	if failure != nil {
		s.client.tellFailed(data.Title, failure)
	}
	return s.editFor(f, change), change.Report, nil
}

// diagnostic spells a finding as it was published, by which an editor ties an action to it.
func (f *file) diagnostic(d *diagnostics.Diagnostic) protocol.Diagnostic {
	return protocol.Diagnostic{
		Range: f.rangeOf(d.Span()), Severity: severities[d.Severity], Source: protocol.NewOptional(name),
		Code: protocol.String(d.Rule.Name), Message: protocol.String(d.Message()),
	}
}
