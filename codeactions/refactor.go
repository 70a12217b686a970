package codeactions

import (
	"errors"

	"tooldef/diagnostics"
	"tooldef/internal/assist"
	"tooldef/internal/engine"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/text"
	"tooldef/internal/wording"
)

// refactoring refuses to edit a node with a syntax error, since what the parser skipped could be lost.
func refactoring(title string, edited jsontree.Node, change func(*jsonedit.Plan)) Action {
	return Action{Title: title, Costly: true, Apply: func() (Change, error) {
		if edited.HasSyntaxError() {
			return Change{}, errors.New("the text to change has a syntax error")
		}
		return Change{Edits: diagnostics.Fix{Change: change}.Edits()}, nil
	}}
}

func inlineReference(a *engine.Analysis, span text.Span) (actions []Action) {
	s := assist.SchemaAt(a.DocumentAt(span.Start), span.Start)
	if s == nil || s.Ref() == nil {
		return nil
	}
	for _, fix := range rewrite.NewInliner(s.Tool).One(s.Ref()) {
		actions = append(actions, refactoring(fix.Title, s.Tool.Root().Node, fix.Change))
	}
	return actions
}

// toggleRequired offers to switch a parameter between required and optional.
func toggleRequired(a *engine.Analysis, span text.Span) []Action {
	s := assist.ParameterAt(a.DocumentAt(span.Start), span.Start)
	if s == nil {
		return nil
	}
	name, object := s.Node.Key(), s.Parent()
	list, subject := object.Get(keyword.Required), "Make "+wording.Quote(name)
	isOptionalByNull := s.Tool.Profile.Knows(provider.OptionalProperty)
	switch {
	case isOptionalByNull && isNullable(s):
		return []Action{refactoring(subject+" required (no longer allows null)", object.Node, func(plan *jsonedit.Plan) {
			forbidNull(plan, s)
			rewrite.MakeRequired(plan, object, name)
		})}
	case !s.RequiredBy().Exists():
		// A new list goes after the properties, so it must be certain where they end.
		return []Action{refactoring(subject+" required", list.Or(object.Get(keyword.Properties)), func(plan *jsonedit.Plan) {
			rewrite.MakeRequired(plan, object, name)
		})}
	case !isOptionalByNull:
		return []Action{refactoring(subject+" optional", list, func(plan *jsonedit.Plan) { rewrite.MakeOptional(plan, s) })}
	case s.Node.Is(jsontree.Object):
		title := subject + " optional (a strict tool allows null instead)"
		return []Action{refactoring(title, s.Node, func(plan *jsonedit.Plan) { rewrite.AllowNull(plan, s) })}
	}
	return nil
}
