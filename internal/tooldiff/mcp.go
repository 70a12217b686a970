package tooldiff

import (
	"cmp"
	"slices"

	"tooldef/internal/jsonschema/schemadiff"
	"tooldef/internal/jsontree"
)

// promise is what one of MCP's hints assures a client of, when it has the value that is not its default.
type promise struct {
	hint       string
	value      bool
	made, gone string
	// whenGone is the kind of change that it is to withdraw the promise.
	whenGone schemadiff.Kind
	// isAboutWrites marks a hint that means nothing on a read-only tool.
	isAboutWrites bool
}

var promises = []promise{
	{
		hint: "readOnlyHint", value: true, whenGone: schemadiff.Breaking,
		made: "The tool is now marked read-only.", gone: "The tool is no longer read-only.",
	},
	{
		hint: "destructiveHint", value: false, whenGone: schemadiff.Unsure, isAboutWrites: true,
		made: "The tool is now marked as not destructive.", gone: "The tool may now be destructive.",
	},
	{
		hint: "idempotentHint", value: true, whenGone: schemadiff.Unsure, isAboutWrites: true,
		made: "The tool is now marked idempotent.", gone: "The tool is no longer idempotent.",
	},
	{
		hint: "openWorldHint", value: false, whenGone: schemadiff.Unsure,
		made: "The tool is now marked as keeping to a closed world.", gone: "The tool may now reach an open world.",
	},
}

func (p promise) isMadeBy(annotations jsontree.Node) bool {
	hint := annotations.Get(p.hint)
	return hint.Is(jsontree.Bool) && hint.IsTrue() == p.value
}

// compareHints compares two versions of a tool's annotations.
func compareHints(before, after jsontree.Node) (changes []schemadiff.Change) {
	isEverReadOnly := before.Get("readOnlyHint").IsTrue() || after.Get("readOnlyHint").IsTrue()
	for _, p := range promises {
		was, is := p.isMadeBy(before), p.isMadeBy(after)
		switch {
		case was == is, p.isAboutWrites && isEverReadOnly:
		case is:
			changes = append(changes, schemadiff.Change{Kind: schemadiff.Compatible, Message: p.made})
		default:
			changes = append(changes, schemadiff.Change{Kind: p.whenGone, Message: p.gone})
		}
	}
	for _, key := range changedKeys(before, after) {
		if !slices.ContainsFunc(promises, func(p promise) bool { return p.hint == key }) {
			message := "In annotations, " + schemadiff.DescribeMemberChange(before.Get(key), after.Get(key))
			changes = append(changes, schemadiff.Change{Kind: schemadiff.Wording, Message: message})
		}
	}
	return changes
}

// compareExecution compares whether a call may or must be made as a task.
func compareExecution(before, after jsontree.Node) (changes []schemadiff.Change) {
	const key = "taskSupport"
	was, is := cmp.Or(before.Get(key).Str(), "forbidden"), cmp.Or(after.Get(key).Str(), "forbidden")
	if was != is {
		kind := schemadiff.Breaking
		if is == "optional" {
			kind = schemadiff.Compatible
		}
		changes = append(changes, schemadiff.Change{Kind: kind, Message: "To call the tool as a task was " + was + ", and is now " + is + "."})
	}
	for _, other := range changedKeys(before, after) {
		if other != key {
			changes = append(changes, unsure("In execution, "+schemadiff.DescribeMemberChange(before.Get(other), after.Get(other))))
		}
	}
	return changes
}

// changedKeys returns the keys for which two objects differ.
func changedKeys(before, after jsontree.Node) []string {
	old, current := before.Lookup(), after.Lookup()
	keys := slices.AppendSeq(slices.Collect(before.Keys()), after.Keys())
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return jsontree.Equal(old.Get(key), current.Get(key)) })
}
