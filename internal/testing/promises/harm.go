package promises

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// noHarm checks that a bulk run keeps every description and parameter, and that each valid call stays valid.
// The calls are judged on a second run, without the fixes that are excused from that.
func noHarm(a *engine.Analysis, selection fix.Selection) error {
	fixed, _ := a.Fix(selection)
	err := NothingLost(a.Documents[0], fixed.After.Documents[0])
	if err == nil && len(fixed.Edits) > 0 {
		wasRefused := slices.ContainsFunc(a.Diagnostics, (*diagnostics.Diagnostic).IsRefusal)
		selection.Where = func(d *diagnostics.Diagnostic) bool { return !mayRefuseCalls(d, wasRefused) }
		fixed, _ = a.Fix(selection)
		err = callsStayValid(a.Documents[0], fixed.After.Documents[0])
	}
	if err != nil {
		return fmt.Errorf("the bulk run %+v: %w\nafter: %s", selection, err, wording.Shorten(fixed.After.Source(), 4000))
	}
	return nil
}

// mayRefuseCalls reports whether a finding's fix corrects a misspelt name, or is one that a refusal may call for.
func mayRefuseCalls(d *diagnostics.Diagnostic, wasRefused bool) bool {
	fixes := d.AllFixes()
	if len(fixes) == 0 {
		return false
	}
	correctsSpelling := strings.HasPrefix(fixes[0].Title, "Rename the key to") || strings.HasPrefix(d.Remedy, "Did you mean")
	isForStrictMode := strings.Contains(fixes[0].Title, "as strict mode demands")
	answersRefusal := wasRefused && fixes[0].Safety == diagnostics.IfRefused
	return correctsSpelling || isForStrictMode || answersRefusal
}

// changedTool is a function before and after a change.
type changedTool struct{ before, after *tooldoc.Tool }

// changedTools returns each function of a document that changed, if the two lists still line up.
func changedTools(before, after *tooldoc.Document) (changed []changedTool) {
	isOther := func(t tooldoc.Tool) bool { return t.Kind != tooldoc.Function }
	old, current := slices.DeleteFunc(slices.Clone(before.Tools), isOther), slices.DeleteFunc(slices.Clone(after.Tools), isOther)
	if len(old) != len(current) {
		return nil // an exact copy was removed
	}
	for i := range old {
		if old[i].Entry.Raw() != current[i].Entry.Raw() && !old[i].HasDuplicateKey {
			changed = append(changed, changedTool{&old[i], &current[i]})
		}
	}
	return changed
}

// NothingLost checks that each tool still has its description, and every parameter and description of its schema.
func NothingLost(before, after *tooldoc.Document) error {
	for _, tool := range changedTools(before, after) {
		old, changed := contentsOf(tool.before.SchemaNode()), contentsOf(tool.after.SchemaNode())
		for path := range old.parameters {
			if !changed.parameters[path] {
				return fmt.Errorf("tool %q loses the parameter %s", tool.before.Name, path)
			}
		}
		var texts strings.Builder
		for node := range tool.after.Node.Subtree() {
			texts.WriteString(withoutEscapes(node.Str()) + "\n")
		}
		for _, description := range append(old.descriptions, tool.before.Description.Str()) {
			if !strings.Contains(texts.String(), withoutEscapes(strings.TrimSuffix(description, "."))) {
				return fmt.Errorf("tool %q loses the description %q", tool.before.Name, description)
			}
		}
	}
	return nil
}

// withoutEscapes lets a text match itself where it stands as JSON inside another.
func withoutEscapes(s string) string {
	return strings.NewReplacer(`\u00e9`, "é", `\n`, "", `\t`, "", `\r`, "", `\`, "", "\n", "", "\t", "", "\r", "").Replace(s)
}

// callsStayValid checks that each generated call that a tool took is still valid, perhaps without its meaningless nulls.
func callsStayValid(before, after *tooldoc.Document) error {
	random := rand.New(rand.NewPCG(3, 4))
	for _, tool := range changedTools(before, after) {
		old := tool.before.SchemaNode()
		was, is, err := compileBoth(old, tool.after.SchemaNode())
		if err != nil {
			return err
		}
		if was == nil {
			continue
		}
		droppable := contentsOf(old).mayDropNull
		for range callsPerTool {
			call := Instance(random, old)
			isArguments := call[0] == '{'
			if isArguments && was.Accepts(call) && !slices.ContainsFunc(withFewerNulls(call, droppable), is.Accepts) {
				return fmt.Errorf("tool %q no longer takes the call %s", tool.before.Name, call)
			}
		}
	}
	return nil
}

// withFewerNulls returns the call, and the call without the nulls under the given names: all of them, or any few.
func withFewerNulls(call string, droppable map[string]bool) (calls []string) {
	root := jsontree.Parse(call).Root()
	nulls := slices.DeleteFunc(slices.Collect(root.Subtree()), func(node jsontree.Node) bool {
		return !node.Is(jsontree.Null) || !node.IsMember() || !droppable[node.Key()]
	})
	const mostToCombine = 10
	for subset := range 1 << min(len(nulls), mostToCombine) {
		var plan jsonedit.Plan
		for i, null := range nulls {
			if isKept := i < mostToCombine && subset&(1<<i) != 0; !isKept {
				plan.Remove(null)
			}
		}
		calls = append(calls, text.Apply(call, plan.Edits()))
	}
	return append(calls, call)
}
