package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"tooldef/internal/jsontree"
	"tooldef/internal/testing/sample"
	"tooldef/internal/wording"
)

// A suite is all that a run measures on.
type suite struct {
	small, large, folder     *input
	minified, nonASCII, huge *input
	// tenfold pairs an input with one that is ten times as large.
	tenfold [][2]*input
	all     []*input
}

// writeSuite makes the inputs from a seed. Real files, if a folder is given, replace the small, the large and the many.
func writeSuite(work string, seed uint64, realDir string, wide bool) (*suite, error) {
	in := &suite{}
	var failure error
	many := func(name string, files ...sample.File) *input {
		written, err := writeInput(work, name, files)
		in.all, failure = append(in.all, written), errors.Join(failure, err)
		return written
	}
	one := func(name, source string) *input {
		return many(name, sample.File{Path: "agent.tools.json", Text: source})
	}

	if realDir == "" {
		in.small, in.large = one("small", sample.Small(seed)), one("large", sample.Large(seed))
		in.folder = many("1,000 small files", sample.Folder(seed, 1000)...)
	} else {
		files, err := realFiles(realDir)
		if err != nil {
			return nil, err
		}
		smallSize := len(sample.Small(seed))
		distance := func(f sample.File) int { return max(len(f.Text)-smallSize, smallSize-len(f.Text)) }
		in.small = one("small", slices.MinFunc(files, func(a, b sample.File) int { return cmp.Compare(distance(a), distance(b)) }).Text)
		in.large = one("large", slices.MaxFunc(files, func(a, b sample.File) int { return cmp.Compare(len(a.Text), len(b.Text)) }).Text)
		in.folder = many("all real files", files...)
	}
	if wide {
		in.minified, in.nonASCII = one("minified", sample.Minified(seed)), one("non-ASCII", sample.NonASCII(seed))
		in.huge = one("7,000 tools", sample.Huge(seed))
		in.tenfold = [][2]*input{
			{one("700 tools", sample.Large(seed)), in.huge},
			{one("1,000 parameters", sample.ManyParameters(seed, 1000)), one("10,000 parameters", sample.ManyParameters(seed, 10_000))},
			{one("700 similar names", sample.SimilarNames(seed, 700)), one("7,000 similar names", sample.SimilarNames(seed, 7000))},
		}
	}
	return in, failure
}

// realFiles reads the JSON files under a folder that list tools.
// Each list is put under "tools", which is where the peers' schema looks.
func realFiles(dir string) (files []sample.File, err error) {
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(path) != ".json" {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		f := newFile(path, string(data))
		if list := f.Document.List; json.Valid(data) && list.Is(jsontree.Array) && f.tools() > 0 {
			files = append(files, sample.File{Path: fmt.Sprintf("real%04d.tools.json", len(files)), Text: `{"tools": ` + list.Raw() + "}\n"})
		} else {
			fmt.Fprintln(os.Stderr, "Skipped, as it is not valid JSON with an array of tools:", wording.Printable(path))
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no valid .json file with a list of tools", dir)
	}
	return files, err
}
