package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"tooldef/internal/jsontree"
	"tooldef/internal/testing/sample"
	"tooldef/internal/text"
)

const (
	manyFiles   = 1000
	pythonFiles = 2000
)

// inputs is all that a run measures on.
type inputs struct {
	small, large, many *input
	// python and typeScript hold the tools of large.
	python, typeScript *input
	// repository is nil unless a folder of Python files was given.
	repository *input
}

// writeInputs deals real tools, or else generated ones, into files of each size.
func writeInputs(work string, seed uint64, toolFolder, pythonFolder string) (*inputs, error) {
	sources := []string{sample.Large(seed)}
	if toolFolder != "" {
		var err error
		if sources, err = readFiles(toolFolder, ".json"); err != nil {
			return nil, err
		}
	}
	tools := toolsIn(sources)
	if len(tools) < sample.SmallTools {
		return nil, fmt.Errorf("%s holds fewer than %d tools in Anthropic's shape", toolFolder, sample.SmallTools)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	random.Shuffle(len(tools), func(i, j int) { tools[i], tools[j] = tools[j], tools[i] })

	var failure error
	write := func(name string, files ...sample.File) *input {
		written, err := writeInput(work, name, files)
		failure = errors.Join(failure, err)
		return written
	}
	large := deal(tools, 0, sample.LargeTools)
	many := make([]sample.File, manyFiles)
	for i := range many {
		path := fmt.Sprintf("service%02d/agent%04d.tools.json", i/25, i)
		many[i] = sample.File{Path: path, Text: deal(tools, i*sample.SmallTools, sample.SmallTools)}
	}
	in := &inputs{
		small:      write("12 tools", sample.File{Path: "agent.tools.json", Text: many[0].Text}),
		large:      write("700 tools", sample.File{Path: "agent.tools.json", Text: large}),
		many:       write("1,000 files of 12 tools", many...),
		python:     write("700 tools in Python", sample.File{Path: "agent.py", Text: "request = " + asPython(large)}),
		typeScript: write("700 tools in TypeScript", sample.File{Path: "agent.ts", Text: "export const request = " + large}),
	}
	if pythonFolder != "" {
		modules, err := pickModules(pythonFolder, random)
		if err != nil {
			return nil, err
		}
		in.repository = write("2,000 Python files", modules...)
	}
	return in, failure
}

// readFiles returns the text of each file under a folder that has the extension.
func readFiles(folder, extension string) (sources []string, err error) {
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || filepath.Ext(path) != extension {
			return err
		}
		data, err := os.ReadFile(path)
		sources = append(sources, string(data))
		return err
	})
	return sources, err
}

// toolsIn returns the tools that the peers can judge: those in Anthropic's shape that are valid JSON.
func toolsIn(sources []string) (tools []jsontree.Node) {
	for _, source := range sources {
		for node := range jsontree.Parse(source).Root().Subtree() {
			if node.Get("name").Is(jsontree.String) && node.Has("input_schema") && json.Valid([]byte(node.Raw())) {
				tools = append(tools, node)
			}
		}
	}
	return tools
}

// deal writes a file of consecutive tools, going round if there are too few. A name that is taken gets a number.
func deal(tools []jsontree.Node, first, count int) string {
	entries, taken := make([]string, count), map[string]bool{}
	for i := range entries {
		tool := tools[(first+i)%len(tools)]
		name := tool.Get("name")
		entries[i] = tool.Raw()
		if taken[name.Str()] {
			closingQuote := name.Span().End - 1 - tool.Span().Start
			entries[i] = fmt.Sprintf("%s_%d%s", entries[i][:closingQuote], i, entries[i][closingQuote:])
		}
		taken[name.Str()] = true
	}
	var file bytes.Buffer
	_ = json.Indent(&file, []byte(`{"tools": [`+strings.Join(entries, ",")+"]}\n"), "", "  ") // each entry is valid
	return file.String()
}

func asPython(source string) string {
	words := map[string]string{"true": "True", "false": "False", "null": "None"}
	var edits []text.Edit
	for node := range jsontree.Parse(source).Root().Subtree() {
		if node.Is(jsontree.Bool) || node.Is(jsontree.Null) {
			edits = append(edits, text.Edit{Span: node.Span(), NewText: words[node.Raw()]})
		}
	}
	return text.Apply(source, edits)
}

// pickModules draws Python files at random, and gives them names that no program skips.
func pickModules(folder string, random *rand.Rand) ([]sample.File, error) {
	sources, err := readFiles(folder, ".py")
	if err != nil {
		return nil, err
	}
	if len(sources) < pythonFiles {
		return nil, fmt.Errorf("%s holds fewer than %d Python files", folder, pythonFiles)
	}
	files := make([]sample.File, pythonFiles)
	for i, drawn := range random.Perm(len(sources))[:pythonFiles] {
		files[i] = sample.File{Path: fmt.Sprintf("package%03d/module%04d.py", i/10, i), Text: sources[drawn]}
	}
	return files, nil
}
