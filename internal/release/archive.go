package main

import (
	"os"
	"slices"
)

// writeArchives packs one folder for each platform, with the program, the docs and the editors' config files.
func (r release) writeArchives(platforms []platform) error {
	docs, err := readFiles(os.DirFS("."), "README.md", "docs", "editors/neovim", "editors/helix")
	if err != nil {
		return err
	}
	for _, p := range platforms {
		program, notices, err := r.build(p)
		if err != nil {
			return err
		}
		extension, pack := ".tar.gz", packTarGz
		if p.os == "windows" {
			extension, pack = ".zip", packZip
		}
		files := inFolder(r.baseName(p), slices.Concat([]file{program, notices}, docs)...)
		if err := r.writePackage(r.baseName(p)+extension, pack, files); err != nil {
			return err
		}
	}
	return nil
}
