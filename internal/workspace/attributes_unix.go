//go:build linux || darwin

package workspace

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// posixACL is the extended attribute in which Linux keeps a file's ACL.
const posixACL = "system.posix_acl_access"

// copyAttributes gives a new file the extended attributes of the original.
func copyAttributes(path, original string) error {
	names, err := attributeNames(original)
	if errors.Is(err, errors.ErrUnsupported) {
		return nil
	} else if err != nil {
		return err
	}
	// The folder's default ACL may grant what the original does not.
	if inherited, _ := attributeNames(path); slices.Contains(inherited, posixACL) {
		if err := unix.Removexattr(path, posixACL); err != nil {
			return err
		}
	}
	for _, name := range names {
		err := copyAttribute(path, original, name)
		// The system keeps some labels for itself to set, and has given the new file its own.
		isSystemLabel := errors.Is(err, fs.ErrPermission) || strings.HasPrefix(name, "security.")
		if err != nil && (name == posixACL || !isSystemLabel) {
			return err
		}
	}
	return nil
}

func copyAttribute(path, original, name string) error {
	value, err := readSized(func(buffer []byte) (int, error) { return unix.Getxattr(original, name, buffer) })
	if err != nil {
		return err
	}
	return unix.Setxattr(path, name, value, 0)
}

func attributeNames(path string) ([]string, error) {
	list, err := readSized(func(buffer []byte) (int, error) { return unix.Listxattr(path, buffer) })
	return strings.FieldsFunc(string(list), func(r rune) bool { return r == 0 }), err
}

// readSized makes a system call twice: for the size of its result, and then for the result.
func readSized(call func(buffer []byte) (int, error)) ([]byte, error) {
	size, err := call(nil)
	if err != nil || size == 0 {
		return nil, err
	}
	buffer := make([]byte, size)
	if size, err = call(buffer); err != nil {
		return nil, err
	}
	return buffer[:size], nil
}
