package tooldiff

import (
	"cmp"
	"strings"

	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

// version is the tools of one file.
type version struct {
	tools map[toolID]*tooldoc.Tool
	order []toolID
	// counts says how many tools have each name.
	counts map[string]int
	// unknownEntries is the source of whatever in the lists cannot be evaluated.
	unknownEntries []string
	// hasUnknownTools is true if there is such a part, or a tool whose name cannot be evaluated.
	hasUnknownTools bool
	// quoted holds the strings of a source file, among which is the name of a tool that a call builds.
	quoted map[string]bool
}

// toolID tells the tools of a version apart. repeat counts the earlier ones with the name.
type toolID struct {
	name   string
	repeat int
}

func readVersion(lists []*tooldoc.Document) version {
	v := version{tools: map[toolID]*tooldoc.Tool{}, counts: map[string]int{}}
	if len(lists) > 0 && lists[0].Tree.IsCode() {
		v.quoted = betweenQuotes(lists[0].Tree.Source)
	}
	for _, list := range lists {
		if list.List.IsPartial() {
			v.unknownEntries = append(v.unknownEntries, unreadSource(list.List))
		}
		v.hasUnknownTools = v.hasUnknownTools || list.List.IsPartial() || list.List.IsGuessed()
		for i := range list.Tools {
			v.add(&list.Tools[i])
		}
	}
	return v
}

func (v *version) add(tool *tooldoc.Tool) {
	if tool.Entry.Is(jsontree.Unknown) {
		v.unknownEntries = append(v.unknownEntries, unreadSource(tool.Entry))
	}
	if tool.Entry.Is(jsontree.Unknown) || tool.NameNode.Is(jsontree.Unknown) {
		v.hasUnknownTools = true
	}
	if tool.Kind == tooldoc.Malformed || isCacheMarker(tool) {
		return
	}
	name := nameOf(tool)
	id := toolID{name: name, repeat: v.counts[name]}
	v.counts[name]++
	v.tools[id] = tool
	v.order = append(v.order, id)
}

// nameOf returns the name by which a tool is called, with its namespace, or else a built-in tool's type.
func nameOf(tool *tooldoc.Tool) string {
	if tool.NameNode.Is(jsontree.Unknown) {
		return showUnknown(tool.NameNode)
	}
	name := cmp.Or(tool.Name, tool.Node.Get("server_label").Str(), tool.BuiltinType)
	if holder := tool.Entry.Parent().Parent(); tool.Scope.Exists() && holder.Get("type").Str() == "namespace" {
		return holder.Get("name").Str() + "." + name
	}
	return name
}

func isCacheMarker(tool *tooldoc.Tool) bool {
	return tool.Shape.Cache.IsEntry && tool.BuiltinType == tool.Shape.Cache.Key
}

// betweenQuotes returns each text that stands between two quotation marks, which takes in every simple string.
func betweenQuotes(code string) map[string]bool {
	texts := map[string]bool{}
	for text := range strings.FieldsFuncSeq(code, func(r rune) bool { return strings.ContainsRune("\"'`", r) }) {
		texts[text] = true
	}
	return texts
}
