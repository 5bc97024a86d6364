//go:build !linux

package process

import (
	"os"
	"syscall"
)

func signalWhenOrphaned(*syscall.SysProcAttr, syscall.Signal) {}

// FolderPath names an open folder.
func FolderPath(folder *os.File, _ uintptr) string { return folder.Name() }

// OwnResidentBytes is known on Linux only.
func OwnResidentBytes(int) int64 { return 0 }

func childrenOf(int) []int { return nil }
