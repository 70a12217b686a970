package config

import (
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
)

// Parse reads the text of a config file, whose globs start at the absolute path dir.
// The problems are in source order, and the config holds all that they leave untouched.
func Parse(source, dir string) (Config, []*diagnostics.Diagnostic) {
	tree := jsontree.Parse(source)
	r := reader{dir: dir, problems: check(tree)}
	return r.config(tree.Root()), r.problems.sorted()
}

// ParseEditor reads editor settings: an object with a config file's keys, in which null and empty values are not set.
// Globs start at dir, or match at any depth if it is "". The problems have messages, but no place in source.
func ParseEditor(source, dir string) (Config, []*diagnostics.Diagnostic) {
	root := jsontree.Parse(source).Root()
	if isUnset(root) {
		return Config{}, nil
	}
	if !root.Is(jsontree.Object) {
		return Parse(source, dir)
	}
	var members []jsonedit.Value
	for member := range root.Members() {
		isForEditor := slices.Contains([]string{"fixOnSave", "path", "trace"}, member.Key())
		if !isUnset(member) && !isForEditor {
			members = append(members, jsonedit.Copy(member))
		}
	}
	return Parse(jsonedit.Format(jsonedit.Object(members...), jsonedit.Pretty), dir)
}

func isUnset(value jsontree.Node) bool {
	return value.Is(jsontree.Missing) || value.Is(jsontree.Null) || value.IsEmpty() || value.Raw() == `""`
}

type reader struct {
	dir      string
	problems problems
}

func (r *reader) config(root jsontree.Node) Config {
	c := Config{
		Include:         r.globs(root.Get("include").If(jsontree.Array)),
		Exclude:         r.globs(root.Get("exclude").If(jsontree.Array)),
		Shape:           r.ifValid(root.Get("shape")).Str(),
		Targets:         names[provider.Target](r, root.Get("targets")),
		Ignore:          r.ignores(root.Get("ignore")),
		ExtendSafeFixes: names[string](r, root.Get("extendSafeFixes")),
		ToolsPath:       r.toolsPath(root.Get("toolsPath")),
		Groups:          map[string]bool{},
		Rules:           map[string]diagnostics.Severity{},
	}
	if discover := root.Get("discover"); discover.Is(jsontree.Bool) {
		c.Discover = new(discover.IsTrue())
	}
	for _, group := range diagnostics.GroupNames() {
		if setting := root.Get(group); setting.Is(jsontree.Bool) {
			c.Groups[group] = setting.IsTrue()
		}
	}
	for member := range root.Get("rules").Members() {
		if severity, ok := diagnostics.ParseSeverity(r.ifValid(member).Str()); ok {
			c.Rules[member.Key()] = severity
		}
	}
	return c
}

// ifValid returns the node, unless it or something in it has a problem.
func (r *reader) ifValid(node jsontree.Node) jsontree.Node {
	if r.problems.faulty[node] || node.IsGuessed() {
		return jsontree.Node{}
	}
	return node
}

// names reads a list without its repeats. An empty list is set, so it is not nil.
func names[S ~string](r *reader, list jsontree.Node) []S {
	if !list.Is(jsontree.Array) {
		return nil
	}
	found := []S{}
	for element := range list.Elements() {
		if name := S(r.ifValid(element).Str()); name != "" && !slices.Contains(found, name) {
			found = append(found, name)
		}
	}
	return found
}

// globs reads one glob or a list of them.
func (r *reader) globs(value jsontree.Node) Globs {
	if !value.Exists() {
		return nil
	}
	globs := Globs{}
	for _, node := range Strings(value) {
		if !r.ifValid(node).Exists() {
			continue
		}
		if problem, remedy := globProblem(node.Str()); problem != "" {
			r.problems.addOnValue(node, problem, remedy)
		} else {
			globs = append(globs, newGlob(r.dir, node.Str()))
		}
	}
	return globs
}

func (r *reader) toolsPath(node jsontree.Node) string {
	if path := r.ifValid(node).Str(); path != "" {
		if _, err := tooldoc.SplitPath(path); err != nil {
			r.problems.addOnValue(node, err.Error(), "Write a plain path, such as agent.tools or agents.#.tools")
		}
	}
	return r.ifValid(node).Str()
}
