//go:build !unix

package workspace

import (
	"io/fs"
	"os"
)

// copyOwner has nothing to do where a new file inherits its access rights from the folder.
func copyOwner(*os.File, fs.FileInfo) {}
