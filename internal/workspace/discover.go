package workspace

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"tooldef/internal/engine"
	"tooldef/internal/parallel"
	"tooldef/internal/syntax"
)

// maxFoundSize is the size of the largest file that a search looks into. A larger one is data or a bundle.
const maxFoundSize = 1 << 20

// Search returns what Walk yields, and the candidates that may hold a tool, in name order.
// It also counts the candidates that it looked into. One that cannot be read is passed over, since nothing claims it.
func (c *Configs) Search(ctx context.Context, root string) (files []File, candidates int) {
	var all []File
	c.root(root, true).walk(ctx, func(file File) bool {
		all = append(all, file)
		if file.Role == Candidate {
			candidates++
		}
		return true
	})
	parallel.InOrder(parallel.Batches(all), withoutHopeless, func(batch []File) { files = append(files, batch...) })
	return files, candidates
}

// withoutHopeless drops candidates by their words alone. It parses none, since the caller's analysis will.
func withoutHopeless(files []File) []File {
	var content bytes.Buffer
	return slices.DeleteFunc(files, func(file File) bool {
		if file.Role != Candidate {
			return false
		}
		content.Reset()
		return readFile(&content, file.Path, maxFoundSize) != nil || !isWorthParsing(file.Path, uncopied(&content))
	})
}

// HoldsTool reports whether a candidate on disk is found.
func (c *Configs) HoldsTool(path string) bool {
	var content bytes.Buffer
	return readFile(&content, path, maxFoundSize) == nil && c.holdsTool(path, uncopied(&content))
}

func isWorthParsing(path, source string) bool {
	return len(source) <= maxFoundSize && syntax.MayHoldTool(source) && !isMinifiedCode(path, source)
}

func (c *Configs) holdsTool(path, source string) bool {
	settings := c.Settings(path)
	settings.Found = true
	return isWorthParsing(path, source) && engine.HoldsTool(source, settings)
}

// isMinifiedCode spares JSON, which programs often write on one line.
func isMinifiedCode(path, source string) bool {
	const longestMeanLine = 500
	return syntax.Of(path).IsSource() && len(source) > longestMeanLine*(1+strings.Count(source, "\n"))
}

// isSideFolder knows the folders whose tools are not the ones that a project sends: they are broken on purpose,
// somebody else's, or a copy.
func isSideFolder(name string) bool {
	switch name = strings.ToLower(name); name {
	case "test", "tests", "__tests__", "e2e", "testdata", "fixture", "fixtures", "__fixtures__", "__mocks__", "__snapshots__",
		"snapshots", "cassettes":
		return true
	case "vendor", "vendored", "_vendor", "third_party", "third-party", "thirdparty", "bower_components":
		return true
	case "venv", "site-packages", "dist-packages", "__pypackages__":
		return true
	case "build", "_build", "dist", "out", "target", "coverage", "__pycache__":
		return true
	}
	return hasAnyPrefix(name, ".", "test_", "test-") || hasAnySuffix(name, "_test", "-test", "_tests", "-tests", "_fixtures", "-fixtures")
}

// isEnvironment knows a Python environment by what is in it, whatever it is called.
func isEnvironment(has func(name string) bool) bool { return has("pyvenv.cfg") || has("conda-meta") }

// isSideFile knows tests, fixtures and minified files by their names.
func isSideFile(name string) bool {
	extension := filepath.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	isSpec := strings.HasSuffix(stem, ".spec") && extension != ".json" // in JSON, a specification
	return isSpec || stem == "conftest" || stem == "test" || stem == "tests" ||
		hasAnyPrefix(stem, "test_", "test-") || hasAnySuffix(stem, "_test", ".test", "-test", ".test-d", ".vitest", ".fixture", ".min")
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

func hasAnySuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}
