//go:build unix && !linux

package mcpclient

import "syscall"

// dieWithUs has no means here. If we are killed outright, the server sees the end of its input.
func dieWithUs(*syscall.SysProcAttr) {}
