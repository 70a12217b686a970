package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"
)

// file is one member of a package. Its name has slashes on every system.
type file struct {
	name         string
	content      []byte
	isExecutable bool
}

func (f file) mode() fs.FileMode {
	if f.isExecutable {
		return 0o755
	}
	return 0o644
}

// inFolder returns the files with a folder before their names.
func inFolder(folder string, files ...file) (moved []file) {
	for _, f := range files {
		f.name = path.Join(folder, f.name)
		moved = append(moved, f)
	}
	return moved
}

// readFiles reads the named files, and those under the named folders.
func readFiles(from fs.FS, names ...string) (files []file, err error) {
	read := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(from, name)
		files = append(files, file{name: name, content: content})
		return err
	}
	for _, name := range names {
		if err := fs.WalkDir(from, name, read); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// writeFiles puts the files in a folder on disk.
func writeFiles(dir string, files ...file) error {
	for _, f := range files {
		target := filepath.Join(dir, f.name)
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, f.content, f.mode()); err != nil {
			return err
		}
	}
	return nil
}

// writePackage packs the files into the release's folder, and prints the package's path.
func (r release) writePackage(name string, pack func(io.Writer, []file) error, files []file) error {
	var packed bytes.Buffer
	if err := pack(&packed, files); err != nil {
		return err
	}
	if err := writeFiles(r.out, file{name: name, content: packed.Bytes()}); err != nil {
		return err
	}
	fmt.Println(filepath.Join(r.out, name))
	return nil
}

// packedAt is the date of every member, so that the same source gives the same bytes.
var packedAt = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func packTarGz(w io.Writer, files []file) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		header := tar.Header{Name: f.name, Size: int64(len(f.content)), Mode: int64(f.mode()), ModTime: packedAt}
		if err := archive.WriteHeader(&header); err != nil {
			return err
		}
		if _, err := archive.Write(f.content); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func packZip(w io.Writer, files []file) error {
	archive := zip.NewWriter(w)
	for _, f := range files {
		header := zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: packedAt}
		header.SetMode(f.mode())
		member, err := archive.CreateHeader(&header)
		if err != nil {
			return err
		}
		if _, err := member.Write(f.content); err != nil {
			return err
		}
	}
	return archive.Close()
}
