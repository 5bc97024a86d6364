//go:build !linux

package process

import (
	"os"
	"syscall"
)

func signalWhenOrphaned(*syscall.SysProcAttr, syscall.Signal) {}

// FolderPath names an open folder.
func FolderPath(folder *os.File, _ uintptr) string { return folder.Name() }

// ResidentBytes is known on Linux only.
func ResidentBytes(int) int64 { return 0 }

// Children is known on Linux only.
func Children(int) []int { return nil }
