package tooldoc

import (
	"slices"
	"sync"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/syntax"
)

// Read returns a Document for each list of tools in a claimed file, in source order. There is at least one.
func Read(tree *jsontree.Tree, options Options) []*Document {
	f := &file{tree: tree, options: options}
	for value := range tree.Values() {
		f.locate(value)
	}
	return f.documents()
}

// Find is Read for a file that nobody claimed. It takes only what is surely a tool, wherever that stands.
func Find(tree *jsontree.Tree, options Options) []*Document {
	f := &file{tree: tree, options: options, isFound: true}
	f.search(tree.Root(), f.newList())
	return f.documents()
}

// file gathers the lists of one text.
type file struct {
	tree      *jsontree.Tree
	options   Options
	isFound   bool
	lists     []*Document
	toolCount int
}

func (f *file) newList() *Document {
	return &Document{Tree: f.tree, Options: f.options, IsFound: f.isFound}
}

// keep adds a list, unless nothing was located for it.
func (f *file) keep(d *Document) {
	isLocated := len(d.Tools) > 0 || d.List.Exists()
	if isLocated && f.toolCount <= MaxTools {
		slices.SortFunc(d.Tools, func(a, b Tool) int { return a.Entry.ID() - b.Entry.ID() })
		f.lists = append(f.lists, d)
		f.toolCount += len(d.Tools)
	}
}

// locate looks for tools where a claimed file would have them, and then wherever a search would.
func (f *file) locate(value jsontree.Node) {
	before := len(f.lists)
	if f.options.ToolsPath != "" && !f.tree.IsCode() {
		for _, node := range nodesAtPath(value, f.options.ToolsPath) {
			d := f.newList()
			if node.Is(jsontree.Array) {
				d.Request = node.Parent().If(jsontree.Object)
			}
			d.locateIn(node)
			f.keep(d)
		}
	}
	// One config serves many files, so a file without the path is read like any other.
	if len(f.lists) > before || f.toolCount > MaxTools {
		return
	}
	top := f.newList()
	if !f.tree.IsCode() {
		top.locateIn(value)
		f.keep(top)
	}
	isOthersFile := !f.tree.IsSequence() && isUnrelated(value, f.options.Filename)
	if !f.options.NoSearch && !top.Overflows && !isOthersFile {
		f.search(value, top)
	}
}

func (f *file) documents() []*Document {
	overflows := f.toolCount > MaxTools || slices.ContainsFunc(f.lists, func(d *Document) bool { return d.Overflows })
	if len(f.lists) == 0 || overflows {
		f.lists = []*Document{f.withoutTools(overflows)}
	}
	slices.SortStableFunc(f.lists, func(a, b *Document) int { return a.start() - b.start() })
	if !f.isFound {
		f.lists[0].Errors = f.tree.Errors
	}
	keywords := make([]keyword.Keyword, f.tree.Len())
	hasRedirectedClient := f.toolCount > 0 && f.tree.IsCode() && syntax.RedirectsClient(f.tree.Source)
	hasOpenAIClient := sync.OnceValue(func() bool { return syntax.MakesOpenAIClient(f.tree.Source) })
	for _, d := range f.lists {
		d.keywords, d.hasRedirectedClient, d.hasOpenAIClient = keywords, hasRedirectedClient, hasOpenAIClient
		d.read()
	}
	f.assignDuplicates()
	return f.lists
}

// withoutTools returns the one Document of a file in which no tool is checked.
func (f *file) withoutTools(overflows bool) *Document {
	d := f.newList()
	switch {
	case overflows:
		d.Overflows, d.List = true, f.lists[0].List
	case f.isFound, f.tree.IsCode():
		d.Unrelated = true
	default:
		d.Unrelated = isUnrelated(f.tree.Root(), f.options.Filename)
	}
	return d
}

// start is the offset of the list's first tool, or of the list.
func (d *Document) start() int {
	if len(d.Tools) > 0 {
		return d.Tools[0].Entry.Inside().Start
	}
	return d.List.Span().Start
}

// assignDuplicates gives each repeated key to the list of its tool. Outside tools, only a claimed JSON file has any.
func (f *file) assignDuplicates() {
	duplicates := f.tree.Duplicates()
	if len(duplicates) == 0 {
		return
	}
	byEntry := map[jsontree.Node]*Tool{}
	for _, d := range f.lists {
		for i := range d.Tools {
			byEntry[d.Tools[i].Entry] = &d.Tools[i]
		}
	}
	for _, duplicate := range duplicates {
		node := duplicate.Later
		for node.Exists() && byEntry[node] == nil {
			node = node.Parent()
		}
		if tool := byEntry[node]; tool != nil {
			tool.HasDuplicateKey = true
			tool.Document.Duplicates = append(tool.Document.Duplicates, duplicate)
		} else if !f.isFound && !f.tree.IsCode() {
			f.lists[0].Duplicates = append(f.lists[0].Duplicates, duplicate)
		}
	}
}
