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

// Small fixes that many rules offer.

// fixes is what Finding.Fixes takes: it builds the fixes only when they are asked for.
type fixes = func() []diagnostics.Fix

func oneFix(title string, safety diagnostics.Safety, change func(*jsonedit.Plan)) fixes {
	return func() []diagnostics.Fix { return []diagnostics.Fix{{Title: title, Safety: safety, Change: change}} }
}

func removeFix(title string, safety diagnostics.Safety, node jsontree.Node) fixes {
	return oneFix(title, safety, func(plan *jsonedit.Plan) { plan.Remove(node) })
}

func removeAllFix(title string, safety diagnostics.Safety, nodes []jsontree.Node) fixes {
	fix := diagnostics.Fix{Title: title, Safety: safety, Change: func(plan *jsonedit.Plan) {
		for _, node := range nodes {
			plan.Remove(node)
		}
	}}.Share()
	return func() []diagnostics.Fix { return []diagnostics.Fix{fix} }
}

func replaceFix(title string, safety diagnostics.Safety, node jsontree.Node, value jsonedit.Value) fixes {
	return oneFix(title, safety, func(plan *jsonedit.Plan) { plan.Replace(node, value) })
}

// removeKeyFix deletes a member. A bulk run may do so if it says nothing, or if it is a refused setting.
func removeKeyFix(member jsontree.Node) fixes {
	title := "Remove " + wording.Quote(member.Key())
	switch {
	case member.IsNull(), member.IsEmpty():
		return removeFix(title, diagnostics.Unsafe, member)
	case member.IsContainer():
		return removeFix(title+" and all that it holds", diagnostics.Manual, member)
	case tooldoc.IsSlipFor(member.Key(), "description"):
		return removeFix(title+" and its text", diagnostics.Manual, member)
	}
	return removeFix(title, diagnostics.IfRefused, member)
}

// renameKeyFix corrects a misspelt key.
func renameKeyFix(member jsontree.Node, key string) fixes {
	return oneFix("Rename the key to "+wording.Quote(key), diagnostics.Unsafe, func(plan *jsonedit.Plan) { plan.Rename(member, key) })
}

// correctStringFix corrects a misspelt string.
func correctStringFix(value jsontree.Node, meant string) fixes {
	return replaceFix("Change to "+wording.Quote(meant), diagnostics.Unsafe, value, jsonedit.String(meant))
}

// moveFix takes a member into another object, where it starts to count, unless that has the key already.
func moveFix(title string, member, into jsontree.Node) fixes {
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

func removeKeywordFix(s *tooldoc.Schema, member jsontree.Node) fixes {
	return func() []diagnostics.Fix { return rewrite.RemoveKeyword(s, member) }
}

// joinFixes offers the fixes of each in turn, and skips any that is nil.
func joinFixes(alternatives ...fixes) fixes {
	return func() (all []diagnostics.Fix) {
		for _, alternative := range alternatives {
			if alternative != nil {
				all = append(all, alternative()...)
			}
		}
		return all
	}
}

// manualOnly keeps fixes out of every bulk run.
func manualOnly(offered fixes) fixes { return noSaferThan(diagnostics.Manual, offered) }

// noSaferThan lowers each fix that is safer than a grade to that grade.
func noSaferThan(safety diagnostics.Safety, offered fixes) fixes {
	return func() []diagnostics.Fix {
		all := joinFixes(offered)()
		for i := range all {
			all[i].Safety = max(all[i].Safety, safety)
		}
		return all
	}
}

// unquoteFix offers the JSON that a string spells, such as 5 for "5", if the place takes it.
func unquoteFix(value jsontree.Node, safety diagnostics.Safety, fits func(jsontree.Node) bool) fixes {
	return func() []diagnostics.Fix {
		inner := jsontree.Parse(value.Str())
		if len(inner.Errors) > 0 || !fits(inner.Root()) {
			return nil
		}
		return replaceFix("Remove the quotes", safety, value, jsonedit.Reflowed(inner.Root()))()
	}
}

// wrapInArrayFix makes a list of one value. That is a guess if the value is a map, or a text that may list several.
func wrapInArrayFix(title string, value jsontree.Node) fixes {
	safety := diagnostics.Unsafe
	isName := func(member jsontree.Node) bool { return keyword.Lookup(member.Key()) == keyword.Unknown }
	isBranch := keyword.Combinators.Has(keyword.Lookup(value.Key())) && !value.AnyChild(isName)
	isMap := value.Is(jsontree.Object) && !isBranch
	if isMap || strings.ContainsAny(value.Str(), ",|; ") {
		safety = diagnostics.Manual
	}
	return replaceFix(title, safety, value, jsonedit.Array(jsonedit.Copy(value)))
}

// setType gives a schema that has no type one. In Gemini's schemas the key may be there, with null.
func setType(plan *jsonedit.Plan, s *tooldoc.Schema, name string) {
	if value := rewrite.TypeName(s.Tool, name); s.Node.Has("type") {
		plan.Set(s.Node, "type", value)
	} else {
		plan.Prepend(s.Node, value.Named("type"))
	}
}

func moveIntoItemsFix(s *tooldoc.Schema, member jsontree.Node) fixes {
	if items := s.Get(keyword.Items); items.Is(jsontree.Object) {
		return moveFix("Move "+member.Key()+" into items", member, items)
	}
	return nil
}

// changeVersionFix gives a built-in tool another type, and the name that goes with it.
func changeVersionFix(t *tooldoc.Tool, kind string) fixes {
	name := t.Shape.Builtin(kind).Name
	if name == "" {
		return nil // a toolset or a keyed tool has other settings too
	}
	return oneFix("Change to "+kind+" (its commands may differ)", diagnostics.Manual, func(plan *jsonedit.Plan) {
		plan.Replace(t.Type, jsonedit.String(kind))
		if t.Name != name {
			plan.Set(t.Node, "name", jsonedit.String(name))
		}
	})
}

func changeTypeFix(s *tooldoc.Schema, name string) fixes {
	return replaceFix("Change the type to "+name, diagnostics.Manual, s.Get(keyword.Type), rewrite.TypeName(s.Tool, name))
}

// renameToolFix gives a tool the valid and free name that is nearest to a wanted one.
func renameToolFix(t *tooldoc.Tool, wanted string) fixes {
	return func() []diagnostics.Fix { return rewrite.RenameToValid(t, wanted) }
}
