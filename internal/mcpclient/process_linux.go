package mcpclient

import "syscall"

// dieWithUs covers the case in which we are killed outright.
func dieWithUs(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
