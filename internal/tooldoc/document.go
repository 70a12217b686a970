// Package tooldoc finds the tools in a JSON tree, in any shape and envelope, and walks their schemas by position.
package tooldoc

import (
	"iter"
	"sort"
	"sync"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
)

// MaxTools bounds the memory that a list of tiny entries can take.
const MaxTools = 100_000

// Options overrides what Read would detect. The zero Options detects everything.
type Options struct {
	Filename  string // only its last element matters
	Shape     *shape.Shape
	Targets   []provider.Target
	ToolsPath string // a gjson path to the tools
	// NoSearch leaves out the tools of a JSON file that are neither at its top nor at the ToolsPath.
	NoSearch bool
	// ServerName is the MCP server that has the tools, which clients put before each name.
	ServerName string
	// OtherTools counts the tools that a client has from other servers.
	OtherTools int
}

// Document is one list of tools, with the request around it. It never changes, and is safe for concurrent use.
type Document struct {
	Tree    *jsontree.Tree
	Options Options
	// IsFound marks a file that nobody claimed.
	IsFound bool
	// IsSearched marks a list that is neither at the top of a JSON file nor at the ToolsPath.
	IsSearched bool
	// Errors holds the tree's errors in the first list of a claimed file, so that each is reported once.
	Errors []jsontree.Error

	// Shape is never nil, even where the document IsAmbiguous.
	Shape     *shape.Shape
	Certainty Certainty
	Targets   []provider.Target
	// Unrelated marks a file of another program that merely shares the suffix, such as tsconfig.tools.json,
	// and a found or source file without a tool.
	Unrelated bool
	// Overflows marks a file with more than MaxTools entries. It then has no Tools.
	Overflows bool

	// Request is the object that holds the tools, if there is one; Model is the model that it names.
	Request jsontree.Node
	Model   string
	Choice  Choice
	// List is what holds the entries: an array, a map keyed by name or, where it is malformed, any value.
	// It is absent in a file that is one tool.
	List  jsontree.Node
	Tools []Tool
	// HasUnknownTools marks a list that may send more tools, or other names, than Tools shows.
	HasUnknownTools bool
	// ResponseFormat is the request's structured-output schema, which shares the limits on strict tools.
	ResponseFormat *Tool
	Duplicates     []jsontree.Duplicate

	// Profile holds the targets' facts for plain tools.
	Profile *provider.Profile
	// Owner holds the facts of the shape's owner alone, who judges all that lies around the names and schemas.
	// It is empty when the owner is not a target.
	Owner *provider.Profile

	sisterAPI           *provider.SisterAPI
	hasStrictTarget     bool
	hasRedirectedClient bool
	hasOpenAIClient     func() bool
	keywords            []keyword.Keyword // by node ID
	byName              map[string]*Tool
	mentions            sync.Map // of *mentionIndex, by *Tool
}

// Sent yields the tools of the request's own list: not those in a namespace or in an earlier search result.
func (d *Document) Sent() iter.Seq[*Tool] {
	return func(yield func(*Tool) bool) {
		for i := range d.Tools {
			if tool := &d.Tools[i]; !tool.Scope.Exists() && tool.Kind != Malformed && !yield(tool) {
				return
			}
		}
	}
}

// SchemasWith yields every schema of every tool that has one of the keywords.
func (d *Document) SchemasWith(keywords keyword.Set) iter.Seq[*Schema] {
	return func(yield func(*Schema) bool) {
		for i := range d.Tools {
			t := &d.Tools[i]
			if t.Uses&keywords == 0 {
				continue
			}
			for j := range t.Schemas {
				if s := &t.Schemas[j]; s.HasAny(keywords) && !yield(s) {
					return
				}
			}
		}
	}
}

// ToolAt returns the innermost tool whose entry holds the node, or nil.
func (d *Document) ToolAt(node jsontree.Node) *Tool {
	for ; node.Exists(); node = node.Parent() {
		i := sort.Search(len(d.Tools), func(i int) bool { return d.Tools[i].Entry.ID() >= node.ID() })
		if i < len(d.Tools) && d.Tools[i].Entry == node {
			return &d.Tools[i]
		}
	}
	return nil
}

// ToolNamed returns the first tool with the name, or nil.
func (d *Document) ToolNamed(name string) *Tool {
	return d.byName[name]
}

// Names yields the names of the tools.
func (d *Document) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range d.Tools {
			if name := d.Tools[i].Name; name != "" && !yield(name) {
				return
			}
		}
	}
}

// IsRequest reports whether the file is a request body, not just a list or a wrapper.
func (d *Document) IsRequest() bool {
	return d.Model != "" || d.Request.Has("messages") || d.Request.Has("contents")
}
