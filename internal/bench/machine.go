package main

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"

	"tooldef/internal/wording"
)

// hardware leaves blank what only Linux tells.
func hardware() string {
	cpu, _ := procField("/proc/cpuinfo", "model name")
	memory, _ := procKilobytes("/proc/meminfo", "MemTotal")
	loads, _ := os.ReadFile("/proc/loadavg")
	load, _, _ := strings.Cut(string(loads), " ")
	return fmt.Sprintf("%s, %s, %.0f GB, %s/%s, %s; load average %s at the start",
		cpu, wording.Count(runtime.NumCPU(), "core"), memory/(1<<20), runtime.GOOS, runtime.GOARCH, runtime.Version(), load)
}

func procField(path, name string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(string(data)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value), nil
		}
	}
	return "", fmt.Errorf("%s has no %s", path, name)
}

func procKilobytes(path, name string) (float64, error) {
	value, err := procField(path, name)
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(strings.TrimSuffix(value, " kB"), 64)
}
