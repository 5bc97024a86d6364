package evmtest

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// ServeCompilers keeps solc-js loaded for all that this process compiles until stop, through forge
// too. After the first, a file then takes a fraction of the time.
func ServeCompilers() (stop func(), err error) {
	dir, err := os.MkdirTemp("", "solc-")
	if err != nil {
		return nil, err
	}
	socket := filepath.Join(dir, "socket")
	server := exec.Command(filepath.Join(toolsDir, "bin", "solc"), "--serve", socket) //nolint:gosec // Our own script.
	server.Stderr = os.Stderr
	stdin, err := server.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, err
	}
	stop = func() {
		_ = stdin.Close()
		_ = server.Wait()
		_ = os.RemoveAll(dir)
	}
	if _, err := bufio.NewReader(stdout).ReadString('\n'); err != nil {
		stop()
		return nil, fmt.Errorf("solc did not start; run scripts/setup.sh evm: %w", err)
	}
	return stop, os.Setenv("SYMEXPLAINER_SOLC_SERVER", socket)
}

// Main is the TestMain of a package that compiles many sources.
func Main(m *testing.M) {
	stop, err := ServeCompilers()
	if err != nil {
		log.Fatal(err)
	}
	defer stop()
	m.Run()
}
