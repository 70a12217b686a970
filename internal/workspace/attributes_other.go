//go:build !linux && !darwin && !windows

package workspace

// copyAttributes keeps none on the systems for which tooldef is not released.
func copyAttributes(_, _ string) error { return nil }
