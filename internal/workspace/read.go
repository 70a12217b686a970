package workspace

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
	"unsafe"

	"tooldef/internal/jsontree"
)

// Reasons why a file is not read.
var (
	ErrTooLarge   = errors.New("it is over the limit of 32 MB")
	ErrNotRegular = errors.New("it is not a regular file")
)

// Read returns the text of a regular file of at most jsontree.MaxSize bytes. It never waits on a pipe or a device.
func Read(path string) (string, error) {
	var content bytes.Buffer
	if err := readFile(&content, path, jsontree.MaxSize); err != nil {
		return "", err
	}
	return uncopied(&content), nil
}

// ReadNamed is Read for a path that the user gave. That may also be a pipe, whose writer it waits for.
func ReadNamed(path string) (string, error) {
	if info, err := os.Stat(path); err != nil || info.Mode()&fs.ModeNamedPipe == 0 {
		return Read(path)
	}
	pipe, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer pipe.Close()
	return ReadStream(pipe)
}

// ReadStream returns all that a reader holds, and stops at the first byte past jsontree.MaxSize.
func ReadStream(reader io.Reader) (string, error) {
	var content bytes.Buffer
	if err := readAtMost(&content, reader, jsontree.MaxSize); err != nil {
		return "", err
	}
	return uncopied(&content), nil
}

func readFile(into *bytes.Buffer, path string, limit int64) error {
	// Without O_NONBLOCK, opening a pipe waits for a writer.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return ErrNotRegular
	case info.Size() > limit:
		return ErrTooLarge
	}
	into.Grow(int(info.Size()) + bytes.MinRead)
	return readAtMost(into, file, limit)
}

func readAtMost(into *bytes.Buffer, reader io.Reader, limit int64) error {
	size, err := into.ReadFrom(io.LimitReader(reader, limit+1))
	if size > limit {
		return ErrTooLarge
	}
	return err
}

// uncopied returns a buffer's text, which must not be used once the buffer changes.
// A copy adds 5% to checking a large file, and 30% to searching files that hold no tool.
func uncopied(content *bytes.Buffer) string {
	return unsafe.String(unsafe.SliceData(content.Bytes()), content.Len())
}

// Cause drops the operation and the path from an error, for a message that names the file itself.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}
