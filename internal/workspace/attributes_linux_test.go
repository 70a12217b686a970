package workspace

import (
	"bytes"
	"encoding/binary"
	"errors"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"tooldef/internal/testing/must"
)

// aclForUser is user::rw-, user:1234:rw-, group::---, mask::rw- and other::--- in the kernel's encoding.
func aclForUser(t *testing.T) []byte {
	t.Helper()
	type entry struct {
		Tag, Permissions uint16
		ID               int32
	}
	const owner, user, group, mask, other = 0x1, 0x2, 0x4, 0x10, 0x20
	entries := []entry{{owner, 6, -1}, {user, 6, 1234}, {group, 0, -1}, {mask, 6, -1}, {other, 0, -1}}
	acl, err := binary.Append([]byte{2, 0, 0, 0}, binary.LittleEndian, entries)
	must.Succeed(t, err)
	return acl
}

func setAttribute(t *testing.T, path, name string, value []byte) {
	t.Helper()
	err := unix.Setxattr(path, name, value, 0)
	if errors.Is(err, errors.ErrUnsupported) {
		t.Skip("the file system lacks " + name)
	}
	must.Succeed(t, err)
}

func attribute(path, name string) []byte {
	value, _ := readSized(func(buffer []byte) (int, error) { return unix.Getxattr(path, name, buffer) })
	return value
}

func TestReplaceKeepsACLAndAttributes(t *testing.T) {
	path := filepath.Join(tree(t, map[string]string{"a": "old"}), "a")
	want := map[string][]byte{posixACL: aclForUser(t), "user.origin": []byte("generated")}
	for name, value := range want {
		setAttribute(t, path, name, value)
	}
	must.Succeed(t, Replace(path, "old", "new"))
	for name, value := range want {
		if got := attribute(path, name); !bytes.Equal(got, value) {
			t.Errorf("%s is %q, want %q", name, got, value)
		}
	}
}

func TestReplaceDoesNotTakeTheFoldersACL(t *testing.T) {
	root := tree(t, map[string]string{"a": "old"})
	path := filepath.Join(root, "a")
	setAttribute(t, root, "system.posix_acl_default", aclForUser(t))
	must.Succeed(t, Replace(path, "old", "new"))
	if acl := attribute(path, posixACL); acl != nil {
		t.Errorf("the file has the ACL %q", acl)
	}
}
