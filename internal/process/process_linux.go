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

// OwnResidentBytes returns the memory that one process holds.
func OwnResidentBytes(pid int) int64 {
	var size, pages int64
	if usage, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid)); err == nil {
		_, _ = fmt.Sscan(string(usage), &size, &pages)
	}
	return pages * int64(os.Getpagesize())
}

func childrenOf(pid int) []int {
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
