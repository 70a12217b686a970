package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Reasons why a file is not replaced.
var (
	ErrReadOnly = errors.New("it is read-only")
	ErrChanged  = errors.New("it changed after it was read")
)

// Replace changes a file's text from before to after in one step, so that a failure or a kill leaves the old text.
// It keeps the mode, the ACL, the extended attributes and, where it may, the owner.
// A symlink stays, and its target changes. If before is "", a missing file is created.
func Replace(path, before, after string) error {
	_, err := os.Lstat(path)
	hasEntry := !errors.Is(err, fs.ErrNotExist)
	if !hasEntry && before == "" {
		return create(path, after)
	}
	path, err = filepath.EvalSymlinks(path)
	if hasEntry && errors.Is(err, fs.ErrNotExist) {
		return errors.New("it is a link to a file that does not exist")
	}
	if err != nil {
		return err
	}
	info, err := statWritable(path)
	if err != nil {
		return err
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), ".tooldef-*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	if err := fill(temporary, after, path, info); err != nil {
		return err
	}
	// Writing and syncing take longest, so the comparison comes after them.
	switch current, err := Read(path); {
	case err != nil:
		return err
	case current == after: // fixed a moment ago, through another link
		return nil
	case current != before:
		return ErrChanged
	}
	return os.Rename(temporary.Name(), path)
}

// create never overwrites a file, and leaves none behind if it fails.
func create(path, content string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	if err = cmp.Or(err, file.Close()); err != nil {
		os.Remove(path)
	}
	return err
}

// statWritable asks what renaming does not: whether the file itself may be written.
func statWritable(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, ErrNotRegular
	case info.Mode()&0o222 == 0: // root could open it all the same
		return nil, ErrReadOnly
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return info, file.Close()
}

// fill writes a new file, and gives it the access rights of the original.
func fill(file *os.File, content, original string, info fs.FileInfo) error {
	defer file.Close()
	if _, err := file.WriteString(content); err != nil {
		return err
	}
	copyOwner(file, info)
	if err := copyAttributes(file.Name(), original); err != nil {
		return fmt.Errorf("its ACL or extended attributes cannot be kept: %w", err)
	}
	if err := file.Chmod(info.Mode()); err != nil {
		return err
	}
	return file.Sync()
}
