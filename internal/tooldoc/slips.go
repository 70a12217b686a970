package tooldoc

import (
	"slices"

	"tooldef/internal/jsontree"
	"tooldef/internal/wording"
)

// StandIn returns the member that is probably a slip for a key which the object lacks.
func StandIn(object jsontree.Node, key string) jsontree.Node {
	if object.Has(key) {
		return jsontree.Node{}
	}
	for member := range object.Members() {
		if IsSlipFor(member.Key(), key) {
			return member
		}
	}
	return jsontree.Node{}
}

// IsSlipFor reports whether a written key is probably meant as one of a tool's keys.
func IsSlipFor(written, key string) bool {
	folded := wording.Fold(written)
	hasPrefix := folded == "tool"+key || folded == "function"+key
	isShortened := folded == "desc" && key == "description"
	return hasPrefix || isShortened || isNear(written, key)
}

// isNear allows as many typos as the longer word does: "nme" is too short to hold one, but "name" is not.
func isNear(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	return wording.Nearest(a, slices.Values([]string{b})) != ""
}

// schemaStandIn returns the member that holds the schema under a key that no provider has.
func schemaStandIn(object jsontree.Node) jsontree.Node {
	names := []string{"input_schema", "parameters", "schema", "params", "arguments", "args", "input", "json_schema"}
	for member := range object.Members() {
		key := member.Key()
		mayHoldInput := member.IsContainer() && key != "$schema" && wording.Fold(key) != "outputschema"
		if mayHoldInput && wording.Nearest(key, slices.Values(names)) != "" {
			return member
		}
	}
	return jsontree.Node{}
}
