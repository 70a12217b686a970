package config

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/text"
)

// Rename is a new name for a tool, or a new path for one of its parameters.
type Rename struct {
	Tool string
	// Parameter is "" if the tool itself is renamed.
	Parameter string
	To        string
	// OldNameStays says that something else in the file still goes by the old name.
	OldNameStays bool
	// Path is the file that holds the tool. Namesakes are the other files with a tool of that name.
	Path      string
	Namesakes []string
}

// CarryIgnores returns the edits that make the ignore entries of a config, in the folder dir, follow a rename.
// An entry that also covers something else is kept, and gets a copy with the new name.
func CarryIgnores(source, dir string, rename Rename) []text.Edit {
	tree := jsontree.Parse(source)
	if len(tree.Errors) > 0 {
		return nil
	}
	r := reader{dir: dir, problems: check(tree)}
	var plan jsonedit.Plan
	for _, entry := range r.ignores(tree.Root().Get("ignore")) {
		mentions := rename.mentionsIn(entry.Node)
		if len(mentions) == 0 || !entry.AppliesTo(rename.Path) {
			continue
		}
		coversOtherTools := rename.Parameter != "" && len(Strings(entry.Node.Get("tool"))) != 1
		if rename.OldNameStays || coversOtherTools || slices.ContainsFunc(rename.Namesakes, entry.AppliesTo) {
			plan.InsertAfter(entry.Node, rename.copyOf(entry.Node, mentions))
			continue
		}
		for _, mention := range mentions {
			plan.Replace(mention, jsonedit.String(rename.apply(mention)))
		}
	}
	return plan.Edits()
}

// mentionsIn returns the strings of an ignore entry that hold the old name.
func (r Rename) mentionsIn(entry jsontree.Node) []jsontree.Node {
	tools := slices.DeleteFunc(Strings(entry.Get("tool")), func(tool jsontree.Node) bool { return tool.Str() != r.Tool })
	isForOtherTools := entry.Has("tool") && len(tools) == 0
	if isForOtherTools || r.Parameter == "" {
		return tools
	}
	return slices.DeleteFunc(Strings(entry.Get("parameter")), func(parameter jsontree.Node) bool {
		return !diagnostics.IsUnder(parameter.Str(), r.Parameter)
	})
}

// apply returns the new value of a mention.
func (r Rename) apply(mention jsontree.Node) string {
	if r.Parameter == "" {
		return r.To
	}
	return r.To + strings.TrimPrefix(mention.Str(), r.Parameter)
}

// copyOf returns an entry like the given one, for the new name alone.
func (r Rename) copyOf(entry jsontree.Node, mentions []jsontree.Node) jsonedit.Value {
	var names []string
	for _, mention := range mentions {
		names = append(names, r.apply(mention))
	}
	var members []jsonedit.Value
	for member := range entry.Members() {
		switch {
		case member.Key() == "tool" && r.Parameter == "":
			members = append(members, jsonedit.String(r.To).Named("tool"))
		case member.Key() == "tool": // written with the parameter
		case member.Key() == "parameter" && r.Parameter != "":
			members = append(members, jsonedit.String(r.Tool).Named("tool"), oneOrList(names).Named("parameter"))
		default:
			members = append(members, jsonedit.Copy(member))
		}
	}
	return jsonedit.Object(members...)
}
