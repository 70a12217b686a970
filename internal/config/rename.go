package config

import (
	"slices"
	"strings"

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
	for entry := range tree.Root().Get("ignore").Elements() {
		files := r.globs(entry.Get("files"))
		coversFile := func(path string) bool { return files == nil || files.MatchUnder(path) }
		member, name := rename.mentionIn(entry)
		if !member.Exists() || !coversFile(rename.Path) {
			continue
		}
		isShared := rename.OldNameStays || !entry.Has("tool") || slices.ContainsFunc(rename.Namesakes, coversFile)
		if isShared {
			plan.InsertAfter(entry, rename.copyOf(entry, member, name))
		} else {
			plan.Replace(member, jsonedit.String(name))
		}
	}
	return plan.Edits()
}

// mentionIn returns the member of an ignore entry that holds the old name, and its new value.
func (r Rename) mentionIn(entry jsontree.Node) (member jsontree.Node, value string) {
	tool, parameter := entry.Get("tool"), entry.Get("parameter")
	if tool.Exists() && tool.Str() != r.Tool {
		return jsontree.Node{}, ""
	}
	if r.Parameter == "" {
		return tool, r.To
	}
	rest, hasPrefix := strings.CutPrefix(parameter.Str(), r.Parameter)
	endsAtStep := rest == "" || rest[0] == '.' || rest[0] == '['
	if !hasPrefix || !endsAtStep {
		return jsontree.Node{}, ""
	}
	return parameter, r.To + rest
}

// copyOf returns an entry with a new value for one member, held to the renamed tool.
func (r Rename) copyOf(entry, changed jsontree.Node, value string) jsonedit.Value {
	var members []jsonedit.Value
	for member := range entry.Members() {
		if member != changed {
			members = append(members, jsonedit.Copy(member))
			continue
		}
		if !entry.Has("tool") {
			members = append(members, jsonedit.String(r.Tool).Named("tool"))
		}
		members = append(members, jsonedit.String(value).Named(member.Key()))
	}
	return jsonedit.Object(members...)
}
