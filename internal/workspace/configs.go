// Package workspace is the file system as tooldef sees it: which config governs a file, which files hold tools,
// and how they are read and replaced. Its paths are absolute, and spelt as RealPath spells them.
package workspace

import (
	"errors"
	"io/fs"
	"path/filepath"
	"sync"
	"syscall"

	"tooldef/diagnostics"
	"tooldef/internal/config"
)

// ConfigFile is a tooldef.json as it was read.
type ConfigFile struct {
	Path, Source string
	Config       config.Config
	Problems     []*diagnostics.Diagnostic
}

// ReadConfig reads a config file. It returns nil if there is none, and one with a problem if it cannot be read.
func ReadConfig(path string) *ConfigFile {
	source, err := Read(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	file := &ConfigFile{Path: path, Source: source}
	if err != nil {
		file.Problems = append(file.Problems, config.Unreadable(Cause(err)))
	} else {
		file.Config, file.Problems = config.Parse(source, filepath.Dir(path))
	}
	return file
}

// Configs finds the settings for files. The zero Configs is ready. It is safe for concurrent use.
// It reads each config file and asks git only once, and its fields must not change: after any change, make a new one.
type Configs struct {
	// Flags beat the config file, which beats Editor.
	Flags, Editor config.Config
	// Fixed, if set, governs every file, and no other config file is read.
	Fixed *ConfigFile
	// Unsaved holds config files as an editor has them, by path. They beat the disk.
	Unsaved map[string]*ConfigFile

	mutex        sync.Mutex
	nearest      map[string]*ConfigFile // by folder
	repositories sync.Map               // of *repository, by root
}

// Nearest returns the config file in a folder or the nearest above it, or nil.
func (c *Configs) Nearest(dir string) *ConfigFile {
	if c.Fixed != nil || !filepath.IsAbs(dir) {
		return c.Fixed
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.nearest == nil {
		c.nearest = map[string]*ConfigFile{}
	}
	return c.search(dir)
}

func (c *Configs) search(dir string) *ConfigFile {
	file, known := c.nearest[dir]
	if known {
		return file
	}
	path := filepath.Join(dir, config.FileName)
	file = c.Unsaved[path]
	if file == nil {
		file = ReadConfig(path)
	}
	if parent := filepath.Dir(dir); file == nil && parent != dir {
		file = c.search(parent)
	}
	c.nearest[dir] = file
	return file
}

func (c *Configs) layered(dir string) config.Config {
	below := c.Editor
	if file := c.Nearest(dir); file != nil {
		below = file.Config.Over(below)
	}
	return c.Flags.Over(below)
}

// Settings returns the settings for a file. A text without a path passes "", and gets no nearest config.
func (c *Configs) Settings(path string) config.Settings {
	return c.layered(filepath.Dir(path)).SettingsFor(path)
}

// Discovers reports whether tools are looked for by content in a folder.
func (c *Configs) Discovers(dir string) bool { return c.layered(dir).Discovers() }

// MayFind reports whether a file that nothing claims counts as a tool file once it holds a tool.
func (c *Configs) MayFind(path string) bool { return c.layered(filepath.Dir(path)).MayFind(path) }

// IsToolFile reports whether a file's name, or include, makes it a tool file, and exclude does not drop it.
func (c *Configs) IsToolFile(path string) bool { return c.layered(filepath.Dir(path)).Covers(path) }
