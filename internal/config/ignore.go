package config

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsontree"
)

// Ignore is one entry of the ignore list. It drops findings in the files that match, or in all files if Files is nil.
type Ignore struct {
	Node  jsontree.Node
	Rule  string
	Files Globs
	// Cases has one element for each of the entry's tools with each of its parameters.
	Cases []IgnoreCase
}

// IgnoreCase is what an entry says of one tool and one parameter. A node is absent where the entry names none.
type IgnoreCase struct {
	diagnostics.Ignore
	ToolNode, ParameterNode jsontree.Node
}

// AppliesTo reports whether the entry is for the file at an absolute path.
func (i Ignore) AppliesTo(path string) bool { return i.Files == nil || i.Files.MatchUnder(path) }

// Strings returns the strings of a key that takes one string or a list of them.
func Strings(value jsontree.Node) []jsontree.Node {
	if value.Is(jsontree.String) {
		return []jsontree.Node{value}
	}
	return slices.DeleteFunc(slices.Collect(value.Elements()), func(node jsontree.Node) bool { return !node.Is(jsontree.String) })
}

func (r *reader) ignores(list jsontree.Node) (ignores []Ignore) {
	cases := 0
	for entry := range list.Elements() {
		ignore := Ignore{Node: entry, Rule: entry.Get("rule").Str(), Files: r.globs(entry.Get("files"))}
		tools, parameters := r.subjects(entry.Get("tool")), r.subjects(entry.Get("parameter"))
		cases += len(tools) * len(parameters)
		if cases > maxIgnoreCases {
			r.problems.addOnValue(entry, "takes the list past 500,000 pairs of a tool and a parameter", "Use wider entries")
			break
		}
		// Without its faulty key, an entry would drop more than its author meant.
		if !r.ifValid(entry).Exists() {
			continue
		}
		for _, tool := range tools {
			for _, parameter := range parameters {
				ignore.Cases = append(ignore.Cases, IgnoreCase{
					Ignore:   diagnostics.Ignore{Rule: ignore.Rule, Tool: tool.Str(), Parameter: parameter.Str()},
					ToolNode: tool, ParameterNode: parameter,
				})
			}
		}
		ignores = append(ignores, ignore)
	}
	return ignores
}

// maxIgnoreCases keeps long lists of tools and parameters from filling the memory with their pairs.
const maxIgnoreCases = 500_000

// subjects reads an entry's tools or parameters. Without the key, one absent node stands for all.
func (r *reader) subjects(value jsontree.Node) []jsontree.Node {
	if !value.Exists() {
		return []jsontree.Node{{}}
	}
	for _, node := range append(slices.Collect(value.Elements()), value) {
		if node.IsEmpty() || node.Raw() == `""` {
			r.problems.addOnValue(node, "is empty", "Name one, or remove the key to match all")
		}
	}
	return Strings(value)
}
