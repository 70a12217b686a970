package workspace

import (
	"errors"

	"golang.org/x/sys/windows"
)

// copyAttributes gives a new file the ACL of the original.
func copyAttributes(path, original string) error {
	descriptor, err := windows.GetNamedSecurityInfo(original, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if errors.Is(err, errors.ErrUnsupported) {
		return nil
	} else if err != nil || descriptor == nil {
		return err
	}
	control, _, err := descriptor.Control()
	if err != nil || control&windows.SE_DACL_PRESENT == 0 {
		return err
	}
	acl, _, err := descriptor.DACL()
	if err != nil || acl == nil {
		return err
	}
	var inheritance windows.SECURITY_INFORMATION = windows.UNPROTECTED_DACL_SECURITY_INFORMATION
	if control&windows.SE_DACL_PROTECTED != 0 {
		inheritance = windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	return windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION|inheritance, nil, nil, acl, nil)
}
