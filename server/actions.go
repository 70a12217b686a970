package server

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/codeactions"
	"tooldef/internal/text"
)

// actionData is enough to find a costly action again, once the user has chosen it.
type actionData struct {
	URI      uri.URI          `json:"uri"`
	Revision int              `json:"revision"`
	Kind     codeactions.Kind `json:"kind"`
	Start    int              `json:"start"`
	End      int              `json:"end"`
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

func (s *server) CodeAction(_ context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	id, isWanted := params.TextDocument.URI, wantedKinds(params.Context)
	if f := s.file(id); f != nil {
		span := f.span(params.Range)
		return s.listActions(f, span, codeactions.Menu(f.Analysis, span, isWanted)), nil
	}
	if f := s.configFile(id); f != nil && isWanted(codeactions.QuickFix) {
		span := f.span(params.Range)
		return s.listActions(f, span, codeactions.Fixes(f.Diagnostics, span)), nil
	}
	return []protocol.CommandOrCodeAction{}, nil
}

func (s *server) listActions(f *file, span text.Span, menu []codeactions.Action) []protocol.CommandOrCodeAction {
	list := []protocol.CommandOrCodeAction{}
	for _, action := range menu {
		listed := &protocol.CodeAction{Title: action.Title, Kind: new(protocol.CodeActionKind(action.Kind))}
		if action.Preferred {
			listed.IsPreferred = new(true)
		}
		if action.Finding != nil {
			listed.Diagnostics = []protocol.Diagnostic{f.diagnostic(action.Finding)}
		}
		switch {
		case action.Ignore != nil && f.path == "": // no config governs it
			continue
		case action.Ignore != nil:
			listed.Command = command(action.Title, ignoreCommand, ignoreArgument{f.uri, action.Ignore.Rule, action.Ignore.Tool})
		case action.Costly && s.editor.resolves("edit"):
			listed.Data = encode(actionData{f.uri, f.revision, action.Kind, span.Start, span.End})
		default:
			change, err := action.Apply()
			if err != nil || len(change.Edits) == 0 || change.Report != "" {
				continue
			}
			listed.Edit = s.editWithCursor(f, change.Edits, change.Cursor)
		}
		list = append(list, listed)
	}
	return list
}

// CodeActionResolve adds the edit of a costly action, unless the text has changed since it was offered.
func (s *server) CodeActionResolve(_ context.Context, listed *protocol.CodeAction) (*protocol.CodeAction, error) {
	if len(listed.Data) == 0 {
		return listed, nil
	}
	var data actionData
	if err := protocol.Unmarshal(listed.Data, &data); err != nil {
		return nil, err
	}
	f := s.file(data.URI)
	if f == nil || f.revision != data.Revision {
		return listed, nil
	}
	menu := codeactions.Menu(f.Analysis, text.Span{Start: data.Start, End: data.End}, func(kind codeactions.Kind) bool { return kind == data.Kind })
	i := slices.IndexFunc(menu, func(action codeactions.Action) bool { return action.Costly && action.Title == listed.Title })
	if i < 0 {
		return listed, nil
	}
	change, err := menu[i].Apply()
	if err != nil {
		s.tell(protocol.MessageTypeError, listed.Title+": nothing was changed, since "+err.Error())
		return listed, nil
	}
	listed.Edit = s.editWithCursor(f, change.Edits, change.Cursor)
	if change.Report != "" {
		s.tell(protocol.MessageTypeWarning, change.Report)
	}
	return listed, nil
}
