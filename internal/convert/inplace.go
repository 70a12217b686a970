package convert

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

var errNotAList = errors.New("toolsPath must lead to whole arrays of tools, for each to be converted where it stands")

func withoutPath(options tooldoc.Options) tooldoc.Options {
	options.ToolsPath = ""
	return options
}

// convertInPlace converts each list that toolsPath leads to on its own, and keeps every byte around the lists.
func convertInPlace(lists []*tooldoc.Document, to *shape.Shape, analyze Analyzer) (result Result, err error) {
	var plan jsonedit.Plan
	doc := lists[0]
	style := jsonedit.StyleOf(doc.Tree)
	for rest := toolsOf(lists); len(rest) > 0; {
		list := listOf(&rest[0])
		if !list.Exists() {
			return Result{}, errNotAList
		}
		count := slices.IndexFunc(rest, func(t tooldoc.Tool) bool { return !list.Contains(t.Entry) })
		if count < 0 {
			count = len(rest)
		}
		parts, found := analyze(jsonedit.Format(jsonedit.Copy(list), style), withoutPath(doc.Options))
		alone := parts[0]
		rest = rest[count:]
		if len(alone.Tools) != count {
			return Result{}, errNotAList
		}
		part, err := convertWhole(alone, found, to, analyze)
		if err != nil {
			return Result{}, fmt.Errorf("in the list at %s, %w", wording.Quote(list.Pointer()), err)
		}
		result.Inherited += part.Inherited
		if part.Text == alone.Tree.Source {
			continue
		}
		plan.Replace(list, jsonedit.Copy(jsontree.Parse(part.Text).Root()))
		nodes := slices.Collect(list.Subtree())
		for _, loss := range part.Losses {
			// The list was parsed again on its own, where its nodes have the same order.
			loss.Node = nodes[loss.Node.ID()-alone.Tree.Root().ID()]
			result.Losses = append(result.Losses, loss)
		}
		result.Losses = append(result.Losses, choicesBeside(list)...)
	}
	slices.SortStableFunc(result.Losses, inSourceOrder)
	result.Text = text.Apply(doc.Tree.Source, plan.Edits())
	return result, nil
}

// listOf returns the array that holds a tool, if one does. Gemini's is the one around its declarations,
// unless the path leads past that: it may then be a list of anything.
func listOf(t *tooldoc.Tool) jsontree.Node {
	list := t.Entry.Parent()
	if t.IsDeclared() {
		list = list.Parent().Parent()
		isForTools := list.Key() == "tools" || strings.HasSuffix(t.Document.Options.ToolsPath, list.Key())
		if !list.IsMember() || !isForTools {
			return jsontree.Node{}
		}
	}
	return list.If(jsontree.Array)
}

// choicesBeside lists what still speaks to the old provider about a list's tools.
func choicesBeside(list jsontree.Node) (losses []Loss) {
	for member := range list.Parent().Members() {
		if member != list && isAboutTools(member) && member.Key() != "tools" {
			losses = append(losses, Loss{member, Refused, wording.Quote(member.Key()) + " lies outside the list, so it is left in the old shape."})
		}
	}
	return losses
}
