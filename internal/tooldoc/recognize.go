package tooldoc

import (
	"path/filepath"
	"slices"
	"strings"

	"tooldef/internal/jsontree"
)

// isTool reports whether a node can be nothing but a tool.
func isTool(node jsontree.Node) bool {
	t := classify(node)
	switch {
	case t.Kind != Function:
		return t.Kind == Builtin
	case t.declarations.Exists(), t.SchemaMember.Key() == "input_schema", t.SchemaMember.Key() == "inputSchema":
		return true
	case !t.NameNode.Is(jsontree.String) && !t.Description.Is(jsontree.String):
		return false
	}
	return t.IsWrapped() || t.SchemaMember.Exists() || schemaStandIn(t.Node).Exists()
}

// resemblesTool also takes an unfinished tool, where the place says that a tool is expected.
func resemblesTool(node jsontree.Node) bool {
	if isTool(node) {
		return true
	}
	isAgent := node.Has("tools") || node.Has("model")
	if isAgent || !node.Get("name").Is(jsontree.String) {
		return false
	}
	isDescribed := node.Get("description").Is(jsontree.String) && !node.Has("version") // a package has a version
	hasOnlyName := node.Len() == 1
	hasToolKey := node.Has("properties") || node.Has("strict") || node.Get("type").Str() == "function"
	return isDescribed || hasOnlyName || hasToolKey
}

func isBuiltin(node jsontree.Node) bool { return node.Has("type") && classify(node).Kind == Builtin }

func isObject(node jsontree.Node) bool { return node.Is(jsontree.Object) }

// isUnrelated knows the other programs whose files end in .tools.json: TypeScript and Prompt flow.
func isUnrelated(root jsontree.Node, filename string) bool {
	name := filepath.Base(filename)
	isTSConfig := strings.HasPrefix(name, "tsconfig.") || root.Has("compilerOptions")
	hasNothingElse := root.Len() == 1 || slices.ContainsFunc([]string{"include", "files", "exclude"}, root.Has)
	extendsTSConfig := root.Has("extends") && hasNothingElse
	hasPromptFlowKeys := isObject(root.Get("package")) && isObject(root.Get("code"))
	return isTSConfig || extendsTSConfig || name == "flow.tools.json" || hasPromptFlowKeys
}
