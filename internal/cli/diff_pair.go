package cli

import (
	"cmp"
	"fmt"

	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/parallel"
	"tooldef/internal/report"
	"tooldef/internal/syntax"
	"tooldef/internal/text"
	"tooldef/internal/tooldiff"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// fileVersion is one side of a comparison.
type fileVersion struct {
	// label names it in an error.
	label    string
	source   string
	settings config.Settings
	exists   bool
}

// filePair is two versions of a file, and the input under which their changes are reported.
type filePair struct {
	input
	before, after fileVersion
}

// comparedPair is the outcome for one pair.
type comparedPair struct {
	report.ChangedFile
	// partlyRead counts the new version's tools with a schema that cannot be evaluated in full.
	partlyRead int
	failure    error
}

func (f *finder) compareAll(pairs []filePair) (files []report.ChangedFile) {
	repository, partlyRead := findRepository(f.workingDir), 0
	compare := func(pair filePair) comparedPair {
		compared := pair.compare()
		compared.RepositoryPath = repository.path(pair.path)
		return compared
	}
	parallel.InOrder(pairs, compare, func(compared comparedPair) {
		if compared.failure != nil {
			f.trouble("%v", compared.failure)
			return
		}
		files = append(files, compared.ChangedFile)
		partlyRead += compared.partlyRead
	})
	if partlyRead > 0 {
		f.note("the schemas of %s hold code that cannot be evaluated. Only its text was compared, not what it refers to",
			wording.Count(partlyRead, "tool"))
	}
	return files
}

func (p filePair) compare() (compared comparedPair) {
	defer func() {
		if err := crash(recover()); err != nil {
			compared.failure = fmt.Errorf("%s %w", p.name, err)
		}
	}()
	before, oldErr := p.before.lists()
	after, err := p.after.lists()
	isUntouchedFind := p.isFound && p.before.source == p.after.source // whose syntax is none of our business
	if failure := cmp.Or(oldErr, err); failure != nil && !isUntouchedFind {
		return comparedPair{failure: failure}
	}
	compared.Name, compared.Changes = p.name, tooldiff.Compare(before, after)
	if p.name == p.after.label {
		compared.Source = p.after.source
	}
	compared.TokensBefore, _ = measure(before)
	compared.TokensAfter, compared.partlyRead = measure(after)
	return compared
}

// lists returns the version's lists of tools. It fails where tools may be missing from them, lest they count as gone.
func (v fileVersion) lists() ([]*tooldoc.Document, error) {
	if !v.exists {
		return nil, nil
	}
	language := syntax.Of(v.settings.Document.Filename)
	if tree := language.Parse(v.source); len(tree.Errors) > 0 {
		return nil, v.syntaxError(tree.Errors[0].Span.Start, tree.Errors[0].Problem)
	}
	if offset, isBroken := language.FirstBroken(v.source); isBroken {
		return nil, v.syntaxError(offset, "From here on, a bracket or a quotation mark lacks its partner")
	}
	analysis := engine.Analyze(v.source, v.settings)
	first := analysis.Documents[0]
	mayHaveNoList := v.settings.Found || language.IsSource() || first.Unrelated
	switch {
	case first.Overflows:
		return nil, fmt.Errorf("%s: not compared. It has over %d tools", v.label, tooldoc.MaxTools)
	case !analysis.HasTools() && !first.List.IsContainer() && !mayHaveNoList:
		return nil, fmt.Errorf("%s: not compared. It holds neither a tool nor a list of tools", v.label)
	}
	return analysis.Documents, nil
}

func (v fileVersion) syntaxError(offset int, problem string) error {
	at := text.NewFileIndex(v.source, text.UTF32).Position(offset)
	return fmt.Errorf("%s:%d:%d: not compared. %s", v.label, at.Line+1, at.Column+1, problem)
}

func measure(lists []*tooldoc.Document) (tokens, partlyRead int) {
	for _, list := range lists {
		for i := range list.Tools {
			tool := &list.Tools[i]
			if tool.Kind != tooldoc.Malformed {
				tokens += tooldoc.EstimateTokens(tool.Node)
			}
			if tool.SchemaMember.HasUnknown() {
				partlyRead++
			}
		}
	}
	return tokens, partlyRead
}
