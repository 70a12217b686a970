//go:build unix

package workspace

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner keeps a run as root, say in a container, from taking files over. Other users can keep only the group.
func copyOwner(file *os.File, like fs.FileInfo) {
	stat := like.Sys().(*syscall.Stat_t)
	_ = file.Chown(-1, int(stat.Gid))
	_ = file.Chown(int(stat.Uid), -1)
}
