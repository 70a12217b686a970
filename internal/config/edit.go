package config

import (
	"errors"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

var errAlreadyThere = errors.New("it says so already")

// TurnOff returns the edits that turn a rule off in the text of a config file, or why there are none.
// For a new file, pass "" and take text.Apply("", edits).
func TurnOff(source, rule string) ([]text.Edit, error) {
	off := jsonedit.String(diagnostics.Off.String())
	return extend(source, "rules", jsonedit.Object(off.Named(rule)), func(plan *jsonedit.Plan, rules jsontree.Node) error {
		switch {
		case !rules.Is(jsontree.Object):
			return errors.New(`its "rules" is not an object`)
		case rules.Get(rule).Str() == diagnostics.Off.String():
			return errAlreadyThere
		}
		plan.Set(rules, rule, off)
		return nil
	})
}

// IgnoreForTool returns the edits that drop a rule's findings on one tool of one file, whose path starts at the
// config's folder. It treats source as TurnOff does.
func IgnoreForTool(source, rule, tool, file string) ([]text.Edit, error) {
	entry := jsonedit.Object(jsonedit.String(rule).Named("rule"), jsonedit.String(tool).Named("tool"),
		jsonedit.Strings(globFor(file)).Named("files"))
	wanted := jsontree.Parse(jsonedit.Format(entry, jsonedit.Pretty)).Root()
	for existing := range jsontree.Parse(source).Root().Get("ignore").Elements() {
		if jsontree.Equal(existing, wanted) {
			return nil, errAlreadyThere
		}
	}
	return appendIgnores(source, entry)
}

func appendIgnores(source string, entries ...jsonedit.Value) ([]text.Edit, error) {
	return extend(source, "ignore", jsonedit.Array(entries...), func(plan *jsonedit.Plan, list jsontree.Node) error {
		if !list.Is(jsontree.Array) {
			return errors.New(`its "ignore" is not a list`)
		}
		for _, entry := range entries {
			plan.Append(list, entry)
		}
		return nil
	})
}

// extend changes the member under a key, or adds it with the fresh value.
func extend(source, key string, fresh jsonedit.Value, change func(*jsonedit.Plan, jsontree.Node) error) ([]text.Edit, error) {
	// A file with CRLF keeps its line endings by being edited, however empty it is.
	isBareObject := strings.TrimSpace(source) == "{}" && !strings.Contains(source, "\r")
	if strings.TrimSpace(source) == "" || isBareObject {
		whole := jsonedit.Format(jsonedit.Object(fresh.Named(key)), jsonedit.Pretty) + "\n"
		return []text.Edit{{Span: text.Span{End: len(source)}, NewText: whole}}, nil
	}
	var plan jsonedit.Plan
	switch tree := jsontree.Parse(source); {
	case len(tree.Errors) > 0:
		return nil, errors.New("it has a syntax error to mend first. " + tree.Errors[0].Problem)
	case !tree.Root().Is(jsontree.Object):
		return nil, errors.New("it is not an object")
	case !tree.Root().Has(key):
		plan.Append(tree.Root(), fresh.Named(key))
	default:
		if err := change(&plan, tree.Root().Get(key)); err != nil {
			return nil, err
		}
	}
	return plan.Edits(), nil
}
