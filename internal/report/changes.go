package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"tooldef/internal/jsonschema/schemadiff"
	"tooldef/internal/text"
	"tooldef/internal/tooldiff"
	"tooldef/internal/wording"
)

// ChangeFormats lists the formats in which changes can be written.
var ChangeFormats = []Format{Full, JSON, GitHub}

// ChangedFile is the outcome of comparing two versions of a file.
type ChangedFile struct {
	// Name and RepositoryPath are as in File. Source is the new version, or "" if that is not the named file.
	Name, RepositoryPath, Source string
	Changes                      []tooldiff.Change
	TokensBefore, TokensAfter    int
}

// changeRecord is a change with its place, and an element of the JSON format.
type changeRecord struct {
	File      string          `json:"file"`
	Line      int             `json:"line,omitempty"`
	Tool      string          `json:"tool"`
	Part      tooldiff.Part   `json:"part"`
	Parameter string          `json:"parameter"`
	Kind      schemadiff.Kind `json:"kind"`
	Message   string          `json:"message"`
	Example   json.RawMessage `json:"example,omitempty"`

	repositoryPath string
}

// Changes writes the changes of some files in one of ChangeFormats.
func Changes(files []ChangedFile, format Format, palette Palette) string {
	records := []changeRecord{}
	for _, file := range files {
		records = append(records, file.records()...)
	}
	if format == JSON {
		return EncodeJSON(records)
	}
	var out strings.Builder
	for _, record := range records {
		if format == GitHub {
			out.WriteString(record.annotation().String() + "\n")
		} else {
			out.WriteString(record.lines(palette))
		}
	}
	return out.String()
}

func (f ChangedFile) records() (records []changeRecord) {
	index := text.NewFileIndex(f.Source, text.UTF32)
	for _, change := range f.Changes {
		record := changeRecord{
			File: filepath.ToSlash(f.Name), repositoryPath: cmp.Or(f.RepositoryPath, f.Name),
			Tool: change.Tool, Part: change.Part, Parameter: change.Path,
			Kind: change.Kind, Message: change.Message, Example: json.RawMessage(change.Example),
		}
		if change.Node.Exists() && f.Source != "" {
			record.Line = index.Position(change.Node.KeySpan().Start).Line + 1
		}
		records = append(records, record)
	}
	return records
}

func (r changeRecord) location() string {
	if r.Line == 0 {
		return ShowPath(r.File)
	}
	return ShowPath(r.File) + ":" + strconv.Itoa(r.Line)
}

// sentence returns the message with the tool and the parameter that it is about.
func (r changeRecord) sentence() string {
	subject := "Tool " + wording.Quote(r.Tool)
	switch {
	case r.Tool == "" && r.Part == tooldiff.WholeTool:
		return Plain(r.Message)
	case r.Part == tooldiff.Output && r.Parameter == "":
		subject += ", result"
	case r.Part == tooldiff.Output:
		subject += ", result field " + strconv.Quote(r.Parameter)
	case r.Parameter != "":
		subject += ", parameter " + strconv.Quote(r.Parameter)
	}
	return Plain(subject + ": " + r.Message)
}

// proof returns the example with what it shows, or "".
func (r changeRecord) proof() string {
	const longestShown = 400
	switch {
	case len(r.Example) == 0, len(r.Example) > longestShown:
		return ""
	case r.Part == tooldiff.Output:
		return "newly possible result: " + Plain(string(r.Example))
	}
	return "call that breaks: " + Plain(string(r.Example))
}

func (r changeRecord) lines(palette Palette) string {
	colors := map[schemadiff.Kind]color{
		schemadiff.Breaking: red, schemadiff.Unsure: yellow, schemadiff.Compatible: green, schemadiff.Wording: cyan,
	}
	lines := r.location() + ": " + palette.paint(bold+colors[r.Kind], string(r.Kind)) + ": " + r.sentence() + "\n"
	if proof := r.proof(); proof != "" {
		lines += "  = " + proof + "\n"
	}
	return lines
}

func (r changeRecord) annotation() Annotation {
	levels := map[schemadiff.Kind]string{schemadiff.Breaking: "error", schemadiff.Unsure: "warning"}
	return Annotation{
		Level: cmp.Or(levels[r.Kind], "notice"),
		File:  r.repositoryPath, Line: r.Line, EndLine: r.Line,
		Title:   "tooldef diff (" + string(r.Kind) + ")",
		Message: strings.TrimSpace(r.location() + ": " + r.sentence() + "\n" + r.proof()),
	}
}

// ChangeSummary gives the count of each kind of change, and the change in tokens.
func ChangeSummary(files []ChangedFile) string {
	counts := map[schemadiff.Kind]int{}
	total, before, after := 0, 0, 0
	for _, file := range files {
		total, before, after = total+len(file.Changes), before+file.TokensBefore, after+file.TokensAfter
		for _, change := range file.Changes {
			counts[change.Kind]++
		}
	}
	tokens := fmt.Sprintf("About %s, from %d (%+d).\n", wording.Count(after, "token"), before, after-before)
	if total == 0 {
		return "No changes. " + tokens
	}
	var parts []string
	for _, kind := range []schemadiff.Kind{schemadiff.Breaking, schemadiff.Unsure, schemadiff.Compatible, schemadiff.Wording} {
		if counts[kind] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[kind], kind))
		}
	}
	return wording.Count(total, "change") + ": " + strings.Join(parts, ", ") + ". " + tokens
}
