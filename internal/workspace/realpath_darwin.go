package workspace

import (
	"os"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// resolve asks the kernel for an open file's path, since filepath.EvalSymlinks leaves letter case as it is here.
func resolve(path string) (string, error) {
	file, err := os.OpenFile(path, unix.O_EVTONLY|unix.O_NONBLOCK, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	buffer := new([unix.PathMax]byte)
	var pinner runtime.Pinner
	pinner.Pin(buffer)
	defer pinner.Unpin()
	_, err = unix.FcntlInt(file.Fd(), unix.F_GETPATH, int(uintptr(unsafe.Pointer(buffer))))
	return unix.ByteSliceToString(buffer[:]), err
}
