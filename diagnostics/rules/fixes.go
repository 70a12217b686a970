package rules

import (
	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// Small fixes that many rules offer. Each returns what Finding.Fixes takes.

type fixes = func() []diagnostics.Fix

func oneFix(title string, safety diagnostics.Safety, change func(*jsonedit.Plan)) fixes {
	return func() []diagnostics.Fix { return []diagnostics.Fix{{Title: title, Safety: safety, Change: change}} }
}

func removal(title string, safety diagnostics.Safety, node jsontree.Node) fixes {
	return oneFix(title, safety, func(plan *jsonedit.Plan) { plan.Remove(node) })
}

func replacement(title string, safety diagnostics.Safety, node jsontree.Node, value jsonedit.Value) fixes {
	return oneFix(title, safety, func(plan *jsonedit.Plan) { plan.Replace(node, value) })
}

func removalOfKey(member jsontree.Node) fixes {
	return removal("Remove "+wording.Quote(member.Key()), diagnostics.Unsafe, member)
}

func respelling(member jsontree.Node, key string) fixes {
	return oneFix("Rename the key to "+wording.Quote(key), diagnostics.Unsafe, func(plan *jsonedit.Plan) { plan.Rename(member, key) })
}

func correction(value jsontree.Node, meant string) fixes {
	return replacement("Change to "+wording.Quote(meant), diagnostics.Unsafe, value, jsonedit.String(meant))
}

// move takes a member into another object, unless that has the key already.
func move(title string, member, into jsontree.Node) fixes {
	if into.Has(member.Key()) {
		return nil
	}
	return oneFix(title, diagnostics.Unsafe, func(plan *jsonedit.Plan) {
		plan.Remove(member)
		plan.Append(into, jsonedit.Copy(member))
	})
}

func keywordRemoval(s *tooldoc.Schema, member jsontree.Node) fixes {
	return func() []diagnostics.Fix { return rewrite.RemoveKeyword(s, member) }
}

// either offers the fixes of each in turn.
func either(alternatives ...fixes) fixes {
	return func() (all []diagnostics.Fix) {
		for _, alternative := range alternatives {
			if alternative != nil {
				all = append(all, alternative()...)
			}
		}
		return all
	}
}

// byHand keeps fixes out of every bulk run.
func byHand(offered fixes) fixes {
	return func() []diagnostics.Fix {
		all := offered()
		for i := range all {
			all[i].Safety = diagnostics.Manual
		}
		return all
	}
}

// unquoting offers the JSON that a string spells, such as 5 for "5", if the place takes it.
func unquoting(value jsontree.Node, safety diagnostics.Safety, fits func(jsontree.Node) bool) fixes {
	return func() []diagnostics.Fix {
		inner := jsontree.Parse(value.Str())
		if len(inner.Errors) > 0 || !fits(inner.Root()) {
			return nil
		}
		return replacement("Remove the quotes", safety, value, jsonedit.Reflowed(inner.Root()))()
	}
}

// setType gives a schema that has no type one. In Gemini's schemas the key may be there, with null.
func setType(plan *jsonedit.Plan, s *tooldoc.Schema, name string) {
	if value := rewrite.TypeName(s.Tool, name); s.Node.Has("type") {
		plan.Set(s.Node, "type", value)
	} else {
		plan.Prepend(s.Node, value.Named("type"))
	}
}
