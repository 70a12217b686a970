package tooldoc

import (
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"tooldef/internal/jsontree"
)

// nodesAtPath follows a gjson path on our tree, so that broken text and duplicate keys are read as everywhere else.
// gjson itself only judges one key or one element at a time.
func nodesAtPath(root jsontree.Node, path string) []jsontree.Node {
	steps, err := SplitPath(path)
	if err != nil {
		return nil
	}
	return follow(root, steps)
}

func follow(from jsontree.Node, steps []string) (found []jsontree.Node) {
	if len(steps) == 0 {
		return []jsontree.Node{from}
	}
	step, rest := steps[0], steps[1:]
	if from.Is(jsontree.Array) {
		for _, element := range elementsAt(from, step) {
			found = append(found, follow(element, rest)...)
		}
		return found
	}
	// A wildcard takes the first key under which the rest of the path exists.
	for key := range from.Keys() {
		if gjson.Get("{"+jsontree.Quote(key)+": true}", step).Exists() {
			if found = follow(from.Get(key), rest); found != nil {
				return found
			}
		}
	}
	return nil
}

// elementsAt returns what one step takes from an array: all elements, those that a query finds, or one by its index.
func elementsAt(array jsontree.Node, step string) (elements []jsontree.Node) {
	switch {
	case step == "#":
		return slices.Collect(array.Elements())
	case strings.HasPrefix(step, "#("):
		query, takesAll := strings.CutSuffix(step, "#")
		for element := range array.Elements() {
			if gjson.Get("["+element.Canonical()+"]", query).Exists() {
				elements = append(elements, element)
				if !takesAll {
					break
				}
			}
		}
	case array.Step(step).Exists():
		elements = append(elements, array.Step(step))
	}
	return elements
}

// SplitPath returns the steps of a gjson path. It refuses the syntax that builds a new value, which has no place
// in the file. The error ends a sentence about the path.
func SplitPath(path string) (steps []string, err error) {
	if strings.HasPrefix(path, "/") || strings.HasPrefix(path, "$.") {
		return nil, errNotGJSON
	}
	for {
		end, err := endOfStep(path)
		if err != nil {
			return nil, err
		}
		steps = append(steps, path[:end])
		if end == len(path) {
			return steps, nil
		}
		path = path[end+len("."):]
	}
}

var errNotGJSON = errors.New("is not a gjson path")

func endOfStep(path string) (end int, err error) {
	switch {
	case path == "" || path[0] == '.':
		return 0, errors.New("has an empty step")
	case strings.ContainsAny(path[:1], "@[{!"):
		return 0, errors.New("has a modifier or builds a value, which has no place in the file")
	case strings.HasPrefix(path, "#("):
		if end, err = endOfQuery(path); err != nil {
			return 0, err
		}
	}
	for ; end < len(path); end++ {
		switch path[end] {
		case '\\':
			end++
		case '.':
			return end, nil
		case '|':
			return 0, errors.New("has a pipe, whose result has no place in the file")
		case '[':
			return 0, errNotGJSON
		}
	}
	return len(path), nil
}

func endOfQuery(path string) (int, error) {
	depth, isQuoted := 0, false
	for i := 0; i < len(path); i++ {
		switch c := path[i]; {
		case c == '\\':
			i++
		case c == '"':
			isQuoted = !isQuoted
		case c == '(' && !isQuoted:
			depth++
		case c == ')' && !isQuoted:
			if depth--; depth == 0 {
				return i + 1, nil
			}
		}
	}
	return 0, errors.New("has a query that is not closed")
}
