package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// writeArchive packs one folder, which holds the program, the README, the docs and the editors' config files.
func (r release) writeArchive(p platform) (string, error) {
	stage := filepath.Join(r.scratch, p.vscode)
	top := filepath.Join(stage, r.name(p))
	for _, dir := range []string{"docs", "editors/neovim", "editors/helix"} {
		if err := os.CopyFS(filepath.Join(top, dir), os.DirFS(dir)); err != nil {
			return "", err
		}
	}
	if err := errors.Join(copyFile("README.md", filepath.Join(top, "README.md")), r.compile(p, top)); err != nil {
		return "", err
	}
	extension, pack := ".tar.gz", packTar
	if p.os == "windows" {
		extension, pack = ".zip", packZip
	}
	var archive bytes.Buffer
	if err := pack(&archive, os.DirFS(stage)); err != nil {
		return "", err
	}
	file := filepath.Join(r.out, r.name(p)+extension)
	return file, os.WriteFile(file, archive.Bytes(), 0o644)
}

func packTar(w io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
