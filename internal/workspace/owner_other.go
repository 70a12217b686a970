//go:build !unix

package workspace

import (
	"io/fs"
	"os"
)

// copyOwner has nothing to do on a system without Unix owners.
func copyOwner(*os.File, fs.FileInfo) {}
