package smt

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
)

// ErrNoZ3 says how to get Z3.
var ErrNoZ3 = errors.New("z3 is not on PATH: install it with `apt-get install z3`, `brew install z3` or `pip install z3-solver`")

// solverMemoryMB is the most that one Z3 process may take before it gives up.
const solverMemoryMB = 250

// Pool keeps idle Z3 processes. It is safe for concurrent use.
type Pool struct {
	path string

	mutex  sync.Mutex
	idle   []*process
	closed bool
}

// NewPool finds Z3 and starts one process, which warms up while the caller parses.
func NewPool() (*Pool, error) {
	path, err := exec.LookPath("z3")
	if err != nil {
		return nil, ErrNoZ3
	}
	pool := &Pool{path: path}
	first, err := pool.take()
	if err != nil {
		return nil, err
	}
	pool.idle = append(pool.idle, first)
	return pool, nil
}

// Close ends the idle processes, and the others as they come back.
func (p *Pool) Close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, idle := range p.idle {
		idle.stop()
	}
	p.idle, p.closed = nil, true
}

func (p *Pool) take() (*process, error) {
	p.mutex.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		taken := p.idle[last]
		p.idle = p.idle[:last]
		p.mutex.Unlock()
		return taken, nil
	}
	p.mutex.Unlock()
	return start(p.path)
}

// release resets a process, so that no unit of work depends on those before it.
func (p *Pool) release(used *process) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.closed || used.send("(reset)"+preamble) != nil {
		used.stop()
		return
	}
	p.idle = append(p.idle, used)
}

const preamble = "(set-option :smt.arith.solver 2)(set-option :smt.relevancy 0)(set-option :model.compact false)(set-logic QF_UFLIA)(push)\n"

type process struct {
	command *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Reader
}

func start(path string) (*process, error) {
	command := exec.Command(path, "-in", fmt.Sprintf("-memory:%d", solverMemoryMB))
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, fmt.Errorf("starting z3: %w", err)
	}
	started := &process{command, input, bufio.NewReader(output)}
	return started, started.send(preamble)
}

func (p *process) send(text string) error {
	_, err := io.WriteString(p.input, text)
	return err
}

const endOfAnswer = "end-of-answer"

// ask sends commands and returns all that they print.
func (p *process) ask(commands string) (string, error) {
	if err := p.send(commands + `(echo "` + endOfAnswer + `")` + "\n"); err != nil {
		return "", err
	}
	var answer strings.Builder
	for {
		line, err := p.output.ReadString('\n')
		if err != nil {
			return "", err
		}
		if strings.Contains(line, endOfAnswer) {
			return strings.TrimSpace(answer.String()), nil
		}
		answer.WriteString(line)
	}
}

// kill may be called while another goroutine waits in ask.
func (p *process) kill() { _ = p.command.Process.Kill() }

func (p *process) stop() {
	p.kill()
	_ = p.command.Wait()
}
