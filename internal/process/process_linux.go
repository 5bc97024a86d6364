package process

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

func signalWhenOrphaned(attributes *syscall.SysProcAttr, signal syscall.Signal) {
	attributes.Pdeathsig = signal
}

// FolderPath names an open folder, which its user holds as the given descriptor, by a short path
// that needs no right to the folder's parents.
func FolderPath(_ *os.File, descriptor uintptr) string {
	return fmt.Sprintf("/proc/self/fd/%d", descriptor)
}

// ResidentBytes returns the memory that a process and its descendants hold.
func ResidentBytes(pid int) int64 {
	var size, pages int64
	if usage, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid)); err == nil {
		_, _ = fmt.Sscan(string(usage), &size, &pages)
	}
	total := pages * int64(os.Getpagesize())
	for _, child := range Children(pid) {
		total += ResidentBytes(child)
	}
	return total
}

// Children returns the processes that a process has started.
func Children(pid int) []int {
	var children []int
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		// A thread may have ended since it was listed.
		text, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(text)) {
			if child, err := strconv.Atoi(field); err == nil {
				children = append(children, child)
			}
		}
	}
	return children
}
