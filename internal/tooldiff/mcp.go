package tooldiff

import (
	"cmp"
	"slices"

	"tooldef/internal/jsonschema/schemadiff"
	"tooldef/internal/jsontree"
)

// hintRule says what it means to set or unset one of MCP's hints. A hint is set if it has the value, which is not its default.
type hintRule struct {
	hint                     string
	value                    bool
	setMessage, unsetMessage string
	// unsetKind is the kind of change that it is to unset the hint.
	unsetKind schemadiff.Kind
	// isAboutWrites marks a hint that means nothing on a read-only tool.
	isAboutWrites bool
}

var hintRules = []hintRule{
	{
		hint: "readOnlyHint", value: true, unsetKind: schemadiff.Breaking,
		setMessage: "The tool is now marked read-only.", unsetMessage: "The tool is no longer read-only.",
	},
	{
		hint: "destructiveHint", value: false, unsetKind: schemadiff.Unsure, isAboutWrites: true,
		setMessage: "The tool is now marked as not destructive.", unsetMessage: "The tool may now be destructive.",
	},
	{
		hint: "idempotentHint", value: true, unsetKind: schemadiff.Unsure, isAboutWrites: true,
		setMessage: "The tool is now marked idempotent.", unsetMessage: "The tool is no longer idempotent.",
	},
	{
		hint: "openWorldHint", value: false, unsetKind: schemadiff.Unsure,
		setMessage: "The tool is now marked as keeping to a closed world.", unsetMessage: "The tool may now reach an open world.",
	},
}

func (rule hintRule) isSetIn(annotations jsontree.Node) bool {
	hint := annotations.Get(rule.hint)
	return hint.Is(jsontree.Bool) && hint.IsTrue() == rule.value
}

// compareHints compares two versions of a tool's annotations.
func compareHints(before, after jsontree.Node) (changes []schemadiff.Change) {
	eitherIsReadOnly := before.Get("readOnlyHint").IsTrue() || after.Get("readOnlyHint").IsTrue()
	for _, rule := range hintRules {
		was, is := rule.isSetIn(before), rule.isSetIn(after)
		switch {
		case was == is, rule.isAboutWrites && eitherIsReadOnly:
		case is:
			changes = append(changes, schemadiff.Change{Kind: schemadiff.Compatible, Message: rule.setMessage})
		default:
			changes = append(changes, schemadiff.Change{Kind: rule.unsetKind, Message: rule.unsetMessage})
		}
	}
	for _, key := range changedKeys(before, after) {
		if !slices.ContainsFunc(hintRules, func(rule hintRule) bool { return rule.hint == key }) {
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
	keys := slices.AppendSeq(slices.Collect(before.Keys()), after.Keys())
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return jsontree.Equal(before.Get(key), after.Get(key)) })
}
