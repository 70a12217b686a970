package config

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

// TurnOff returns the edits that turn a rule off in the text of a config file. For a new file, pass ""
// and take text.Apply("", edits). There are no edits if the text is too broken to change, or says so already.
func TurnOff(source, rule string) []text.Edit {
	off := jsonedit.String(diagnostics.Off.String())
	return extend(source, "rules", jsonedit.Object(off.Named(rule)), func(plan *jsonedit.Plan, rules jsontree.Node) {
		plan.Set(rules.If(jsontree.Object), rule, off)
	})
}

// IgnoreForTool returns the edits that drop a rule's findings on one tool. It treats source as TurnOff does.
func IgnoreForTool(source, rule, tool string) []text.Edit {
	entry := jsonedit.Object(jsonedit.String(rule).Named("rule"), jsonedit.String(tool).Named("tool"))
	return extend(source, "ignore", jsonedit.Array(entry), func(plan *jsonedit.Plan, list jsontree.Node) {
		for existing := range list.Elements() {
			if existing.Len() == 2 && existing.Get("rule").Str() == rule && existing.Get("tool").Str() == tool {
				return
			}
		}
		plan.Append(list.If(jsontree.Array), entry)
	})
}

// extend changes the member under a key, or adds it with the fresh value.
func extend(source, key string, fresh jsonedit.Value, change func(*jsonedit.Plan, jsontree.Node)) []text.Edit {
	tree := jsontree.Parse(source)
	if strings.TrimSpace(source) == "" || strings.TrimSpace(source) == "{}" && !strings.Contains(source, "\r") {
		whole := jsonedit.Format(jsonedit.Object(fresh.Named(key)), jsonedit.Pretty) + "\n"
		return []text.Edit{{Span: text.Span{End: len(source)}, NewText: whole}}
	}
	if len(tree.Errors) > 0 {
		return nil
	}
	var plan jsonedit.Plan
	if member := tree.Root().Get(key); member.Exists() {
		change(&plan, member)
	} else {
		plan.Append(tree.Root().If(jsontree.Object), fresh.Named(key))
	}
	return plan.Edits()
}
