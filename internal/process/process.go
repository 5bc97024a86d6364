// Package process starts child processes that never outlive this one.
package process

import (
	"os/exec"
	"runtime"
	"syscall"
)

// Start runs command in a process group of its own, out of the reach of a terminal's Ctrl-C. On
// Linux it gets the signal orphaned if this process dies. The channel yields the result of Wait
// and is then closed.
func Start(command *exec.Cmd, orphaned syscall.Signal) (<-chan error, error) {
	if command.SysProcAttr == nil {
		command.SysProcAttr = &syscall.SysProcAttr{}
	}
	command.SysProcAttr.Setpgid = true
	signalWhenOrphaned(command.SysProcAttr, orphaned)

	started, ended := make(chan error), make(chan error, 1)
	go func() {
		// The kernel takes the starting thread for the parent, so that thread must stay.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := command.Start()
		started <- err
		if err == nil {
			ended <- command.Wait()
			close(ended)
		}
	}()
	return ended, <-started
}

// ResidentBytes returns the memory that a process and its descendants hold.
func ResidentBytes(pid int) int64 {
	total := OwnResidentBytes(pid)
	for _, child := range childrenOf(pid) {
		total += ResidentBytes(child)
	}
	return total
}
