package workspace

import (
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
func Read(path string) (string, error) { return read(path, false) }

// ReadNamed is Read for a path that the user gave, which may also be a pipe, as a shell's <(command) is.
func ReadNamed(path string) (string, error) { return read(path, true) }

func read(path string, takesPipe bool) (string, error) {
	// Without O_NONBLOCK, opening a pipe waits for a writer.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return "", err
	case takesPipe && info.Mode()&fs.ModeNamedPipe != 0:
		return ReadStream(file)
	case !info.Mode().IsRegular():
		return "", ErrNotRegular
	case info.Size() > jsontree.MaxSize:
		return "", ErrTooLarge
	}
	return readAll(file, int(info.Size()))
}

// ReadStream returns all that a reader holds, and stops at the first byte past jsontree.MaxSize.
func ReadStream(reader io.Reader) (string, error) { return readAll(reader, 64<<10) }

func readAll(reader io.Reader, expected int) (string, error) {
	buffer := make([]byte, expected+1)
	for filled := 0; ; {
		count, err := reader.Read(buffer[filled:])
		filled += count
		switch {
		case filled > jsontree.MaxSize:
			return "", ErrTooLarge
		case err == io.EOF:
			// Nothing else holds the buffer, so it becomes the string without a copy.
			return unsafe.String(unsafe.SliceData(buffer), filled), nil
		case err != nil:
			return "", err
		case filled == len(buffer):
			buffer = append(buffer, make([]byte, min(filled, jsontree.MaxSize+1-filled))...)
		}
	}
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
