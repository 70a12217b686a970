package fakeeditor

import (
	"fmt"
	"slices"

	"github.com/tidwall/gjson"
)

func (e *Editor) published(name string) gjson.Result {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.findings[e.URI(name)]
}

// Findings waits for the diagnostics of a buffer's current version.
func (e *Editor) Findings(name string) []gjson.Result {
	e.t.Helper()
	e.Await("the findings of "+name, func() bool {
		version := e.published(name).Get("version")
		return version.Exists() && int(version.Int()) == e.buffer(name).version
	})
	return e.published(name).Get("diagnostics").Array()
}

// Rules returns the rule of each finding that the editor shows for a file right now, open or not.
func (e *Editor) Rules(name string) (rules []string) {
	for _, code := range e.published(name).Get("diagnostics.#.code").Array() {
		rules = append(rules, code.Str)
	}
	return rules
}

// AwaitRules waits until Rules returns exactly these.
func (e *Editor) AwaitRules(name string, rules ...string) {
	e.t.Helper()
	defer func() {
		if e.t.Failed() {
			e.t.Logf("%s shows %v", name, e.Rules(name))
		}
	}()
	e.Await(fmt.Sprint(name, " to show ", rules), func() bool { return slices.Equal(e.Rules(name), rules) })
}

// Actions asks for the code actions with the cursor at the first occurrence of a text.
func (e *Editor) Actions(name, at string, only ...string) []gjson.Result {
	e.t.Helper()
	offset := e.Find(name, at)
	return e.ActionsIn(name, offset, offset, only...)
}

// ActionsIn asks for the code actions between two offsets.
func (e *Editor) ActionsIn(name string, start, end int, only ...string) []gjson.Result {
	e.t.Helper()
	params := e.Document(name)
	params["range"], params["context"] = e.Range(name, start, end), Object{"diagnostics": []any{}, "only": only}
	return e.Request("textDocument/codeAction", params).Array()
}

// Titles lists the titles of actions.
func Titles(actions []gjson.Result) (titles []string) {
	for _, action := range actions {
		titles = append(titles, action.Get("title").Str)
	}
	return titles
}

// Pick returns the action with a title.
func (e *Editor) Pick(actions []gjson.Result, title string) gjson.Result {
	e.t.Helper()
	i := slices.Index(Titles(actions), title)
	if i < 0 {
		e.t.Fatalf("no action is called %q, among %q", title, Titles(actions))
	}
	return actions[i]
}

// Run carries out an action: it resolves it if it has no edit, applies the edit and runs the command.
func (e *Editor) Run(action gjson.Result) {
	e.t.Helper()
	if action.Get("command").Type == gjson.String { // a bare command
		e.Request("workspace/executeCommand", action.Value())
		return
	}
	if !action.Get("edit").Exists() {
		action = e.Request("codeAction/resolve", action.Value())
	}
	e.ApplyEdit(action.Get("edit"))
	if command := action.Get("command"); command.Exists() {
		e.Request("workspace/executeCommand", command.Value())
	}
}

// Do runs the action with a title, with the cursor at the first occurrence of a text.
func (e *Editor) Do(name, at, title string) {
	e.t.Helper()
	e.Run(e.Pick(e.Actions(name, at), title))
}
