package mcpclient

import (
	"os"
	"os/exec"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// joinJob puts us, and so all that we start, in a job that Windows kills when we exit and its handle closes.
var joinJob = sync.OnceValue(func() error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	return windows.AssignProcessToJobObject(job, windows.CurrentProcess())
})

func startContained(command *exec.Cmd) error {
	if err := joinJob(); err != nil {
		return err
	}
	return command.Start()
}

// terminate does nothing: on Windows, closing its input is the only way to ask a server to exit.
func terminate(*os.Process) {}

func kill(server *os.Process) { _ = server.Kill() }
