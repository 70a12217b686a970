package rules

import (
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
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

// removalOfKey deletes a member. A bulk run may do so if it says nothing, or if it is a refused setting.
func removalOfKey(member jsontree.Node) fixes {
	title := "Remove " + wording.Quote(member.Key())
	switch {
	case member.IsNull(), member.IsEmpty():
		return removal(title, diagnostics.Unsafe, member)
	case member.IsContainer():
		return removal(title+" and all that it holds", diagnostics.Manual, member)
	case tooldoc.IsSlipFor(member.Key(), "description"):
		return removal(title+" and its text", diagnostics.Manual, member)
	}
	return removal(title, diagnostics.IfRefused, member)
}

// respelling corrects a misspelt key.
func respelling(member jsontree.Node, key string) fixes {
	return oneFix("Rename the key to "+wording.Quote(key), diagnostics.Unsafe, func(plan *jsonedit.Plan) { plan.Rename(member, key) })
}

// correction corrects a misspelt string.
func correction(value jsontree.Node, meant string) fixes {
	return replacement("Change to "+wording.Quote(meant), diagnostics.Unsafe, value, jsonedit.String(meant))
}

// move takes a member into another object, where it starts to count, unless that has the key already.
func move(title string, member, into jsontree.Node) fixes {
	if into.Has(member.Key()) {
		return nil
	}
	safety := diagnostics.IfRefused
	if keyword.Annotations.Has(keyword.Lookup(member.Key())) {
		safety = diagnostics.Unsafe
	}
	return oneFix(title, safety, func(plan *jsonedit.Plan) {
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
func byHand(offered fixes) fixes { return atBest(diagnostics.Manual, offered) }

// atBest lowers the grade of the fixes that are more automatic.
func atBest(safety diagnostics.Safety, offered fixes) fixes {
	return func() []diagnostics.Fix {
		all := either(offered)()
		for i := range all {
			all[i].Safety = max(all[i].Safety, safety)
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

// intoArray makes a list of one value. That is a guess if the value is a map, or a text that may list several.
func intoArray(title string, value jsontree.Node) fixes {
	safety := diagnostics.Unsafe
	isName := func(member jsontree.Node) bool { return keyword.Lookup(member.Key()) == keyword.Unknown }
	isBranch := keyword.Combinators.Has(keyword.Lookup(value.Key())) && !value.AnyChild(isName)
	isMap := value.Is(jsontree.Object) && !isBranch
	if isMap || strings.ContainsAny(value.Str(), ",|; ") {
		safety = diagnostics.Manual
	}
	return replacement(title, safety, value, jsonedit.Array(jsonedit.Copy(value)))
}

// setType gives a schema that has no type one. In Gemini's schemas the key may be there, with null.
func setType(plan *jsonedit.Plan, s *tooldoc.Schema, name string) {
	if value := rewrite.TypeName(s.Tool, name); s.Node.Has("type") {
		plan.Set(s.Node, "type", value)
	} else {
		plan.Prepend(s.Node, value.Named("type"))
	}
}
