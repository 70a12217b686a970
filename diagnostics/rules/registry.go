// Package rules holds the checks. Each is in the file of its name and registers itself, so there is no list to keep.
// A file that registers nothing holds what several rules share, and says at its top what that is.
package rules

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
)

var registered = make([]*diagnostics.Rule, 0, 128)

func register(rule *diagnostics.Rule) {
	at, taken := search(rule.Name)
	if taken {
		panic("two rules are named " + rule.Name)
	}
	registered = slices.Insert(registered, at, rule)
}

func search(name string) (int, bool) {
	return slices.BinarySearchFunc(registered, name, func(rule *diagnostics.Rule, name string) int {
		return strings.Compare(rule.Name, name)
	})
}

// All returns every rule, sorted by name. Callers must not change it.
func All() []*diagnostics.Rule { return registered }

// Named returns the rule with the name, or nil.
func Named(name string) *diagnostics.Rule {
	if at, found := search(name); found {
		return registered[at]
	}
	return nil
}

// Names returns every name that settings may use: the groups, and the rules that are not notices.
func Names() []string {
	names := diagnostics.GroupNames()
	for _, rule := range registered {
		if !rule.IsNotice() {
			names = append(names, rule.Name)
		}
	}
	return names
}
