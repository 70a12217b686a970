package server

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tooldef/diagnostics"
	"tooldef/internal/text"
)

// actionSource offers the code actions of one kind.
type actionSource struct {
	kind  protocol.CodeActionKind
	offer func(*file, text.Span) []action
}

// actionSources lists every source, in the order of the editor's menu.
func (s *server) actionSources() []actionSource {
	return []actionSource{
		{protocol.CodeActionKindQuickFix, quickFixes},
		{protocol.CodeActionKindRefactorInline, s.inlinings},
		{protocol.CodeActionKindRefactorRewrite, s.rewrites},
		{fixAllKind, fixAllActions},
	}
}

// action is a code action before its edit is worked out. It has edits or a command.
type action struct {
	title     string
	preferred bool
	// finding is what the action repairs, if that is one finding.
	finding *diagnostics.Diagnostic
	edits   func() ([]text.Edit, error)
	// cursor is the part of the new text to leave selected.
	cursor string
	// bulk marks edits that are costly. They wait until the user picks the action, if the editor can ask again.
	bulk    bool
	command *protocol.Command
}

// deferred is enough to find a bulk action again.
type deferred struct {
	URI      uri.URI                 `json:"uri"`
	Revision int                     `json:"revision"`
	Kind     protocol.CodeActionKind `json:"kind"`
	Start    int                     `json:"start"`
	End      int                     `json:"end"`
}

func (s *server) actionKinds() (kinds []protocol.CodeActionKind) {
	for _, source := range s.actionSources() {
		if !slices.Contains(kinds, source.kind) {
			kinds = append(kinds, source.kind)
		}
	}
	return kinds
}

func (source actionSource) isAmong(only []protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(kind protocol.CodeActionKind) bool {
		return kind == "" || strings.HasPrefix(string(source.kind)+".", string(kind)+".")
	})
}

func (s *server) CodeAction(_ context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	offered := []protocol.CommandOrCodeAction{}
	f, sources := s.file(params.TextDocument.URI), s.actionSources()
	if f == nil {
		f, sources = s.configFile(params.TextDocument.URI), []actionSource{{protocol.CodeActionKindQuickFix, ownFixes}}
	}
	if f == nil {
		return offered, nil
	}
	span := f.span(params.Range)
	resolves := s.editor.resolvesEdits()
	for _, source := range sources {
		// A refactoring fits nearly everywhere, so unasked it would keep the light bulb on.
		isUnasked := params.Context.TriggerKind == protocol.CodeActionTriggerKindAutomatic &&
			strings.HasPrefix(string(source.kind), string(protocol.CodeActionKindRefactor))
		if isUnasked || !source.isAmong(params.Context.Only) {
			continue
		}
		for _, a := range source.offer(f, span) {
			listed := a.listing(f, source.kind)
			switch {
			case a.command != nil:
				listed.Command = *a.command
			case a.bulk && resolves:
				listed.Data = encode(deferred{params.TextDocument.URI, f.revision, source.kind, span.Start, span.End})
			default:
				edits, err := a.edits()
				if err != nil || len(edits) == 0 {
					continue
				}
				listed.Edit = s.editWithCursor(f, edits, a.cursor)
			}
			offered = append(offered, listed)
		}
	}
	return offered, nil
}

func (a action) listing(f *file, kind protocol.CodeActionKind) *protocol.CodeAction {
	listed := &protocol.CodeAction{Title: a.title, Kind: &kind}
	if a.preferred {
		listed.IsPreferred = new(true)
	}
	if a.finding != nil {
		var published protocol.Diagnostic
		if protocol.Unmarshal(report{positions: f.positions, uri: f.uri}.appendFinding(nil, a.finding), &published) == nil {
			listed.Diagnostics = []protocol.Diagnostic{published}
		}
	}
	return listed
}

// CodeActionResolve adds the edit of a bulk action, unless the text has changed since it was offered.
func (s *server) CodeActionResolve(_ context.Context, listed *protocol.CodeAction) (*protocol.CodeAction, error) {
	if len(listed.Data) == 0 {
		return listed, nil
	}
	var data deferred
	if err := protocol.Unmarshal(listed.Data, &data); err != nil {
		return nil, err
	}
	f := s.file(data.URI)
	if f == nil || f.revision != data.Revision {
		return listed, nil
	}
	for _, source := range s.actionSources() {
		if source.kind != data.Kind {
			continue
		}
		for _, a := range source.offer(f, text.Span{Start: data.Start, End: data.End}) {
			if a.bulk && a.title == listed.Title {
				edits, err := a.edits()
				if err != nil {
					return nil, err
				}
				listed.Edit = s.editWithCursor(f, edits, a.cursor)
				return listed, nil
			}
		}
	}
	return listed, nil
}
