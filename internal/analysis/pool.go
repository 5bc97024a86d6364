package analysis

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"syscall"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zapio"

	"symexplainer/internal/llm"
	"symexplainer/internal/process"
	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/source"
)

// Limits are for one task, with the solvers that it uses.
type Limits struct {
	MemoryMiB int64
	Time      time.Duration
}

const (
	memoryCheckInterval = 50 * time.Millisecond
	// niceness lets requests and Postgres go first when every core is scanning.
	niceness = 10
)

var errDied = &source.Error{Code: source.Internal, Message: "the analysis crashed"}

// Pool runs tasks in child processes, one at a time in each, first come first served.
type Pool struct {
	command func() *exec.Cmd
	limits  Limits
	log     *zap.Logger
	// slots holds the idle children, and nil for each that is not running.
	slots chan *child
}

// NewPool returns a pool of size children, each of which starts when it is first needed.
func NewPool(size int, command func() *exec.Cmd, limits Limits, log *zap.Logger) *Pool {
	pool := &Pool{command: command, limits: limits, log: log, slots: make(chan *child, size)}
	for range size {
		pool.slots <- nil
	}
	return pool
}

// Warm starts every child of a new pool, so that no request waits for that.
func (p *Pool) Warm() error {
	for range cap(p.slots) {
		<-p.slots
		started, err := p.start()
		if p.slots <- started; err != nil {
			return err
		}
	}
	return nil
}

// Close waits for the tasks under way and ends the children.
func (p *Pool) Close() {
	for range cap(p.slots) {
		(<-p.slots).kill()
	}
}

// Run does a task. One that breaks a limit or crashes gets a report that says so; an error means
// that the task is not to blame. Only a consultation needs a cache.
func (p *Pool) Run(ctx context.Context, task Task, cache llm.Cache) (Answer, error) {
	var worker *child
	select {
	case worker = <-p.slots:
	case <-ctx.Done():
		return Answer{}, ctx.Err()
	}
	defer func() { p.slots <- worker }()

	// A child may have been killed from outside, so a crash counts only on one started for this task.
	for crashes := 0; ; crashes++ {
		var err error
		if worker == nil {
			if worker, err = p.start(); err != nil {
				return Answer{}, err
			}
		}
		answer, err := worker.do(ctx, task, cache, p.limits)
		// What a child holds on to would count against the next task.
		if err != nil || worker.residentMiB() > p.limits.MemoryMiB/2 {
			worker.kill()
			worker = nil
		}
		switch {
		case err == nil:
			return *answer, nil
		case ctx.Err() != nil:
			return Answer{}, ctx.Err()
		case !errors.Is(err, errDied) || crashes > 0:
			p.log.Warn("an analysis was stopped", zap.Error(err))
			return Answer{Report: report.Failed(task.Name, err)}, nil
		}
	}
}

type child struct {
	pid     int
	ended   <-chan error
	input   *json.Encoder
	replies *json.Decoder
}

func (p *Pool) start() (*child, error) {
	command := p.command()
	command.WaitDelay = time.Second
	command.Stderr = &zapio.Writer{Log: p.log.Named("analysis"), Level: zap.WarnLevel}
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	ended, err := process.Start(command, syscall.SIGKILL)
	if err != nil {
		return nil, fmt.Errorf("starting an analysis process: %w", err)
	}
	// This fails, harmlessly, where the service itself is nicer still.
	_ = syscall.Setpriority(syscall.PRIO_PGRP, command.Process.Pid, niceness)
	return &child{pid: command.Process.Pid, ended: ended, input: json.NewEncoder(input), replies: json.NewDecoder(output)}, nil
}

func (c *child) do(ctx context.Context, task Task, cache llm.Cache, limits Limits) (*Answer, error) {
	answered := make(chan *Answer, 1)
	go func() { answered <- c.converse(ctx, task, cache) }()
	deadline := time.After(limits.Time)
	for checks := time.Tick(memoryCheckInterval); ; {
		select {
		case answer := <-answered:
			if answer == nil {
				return nil, errDied
			}
			return answer, nil
		case <-checks:
			if c.residentMiB() > limits.MemoryMiB {
				return nil, source.Errorf(source.Limit, source.Span{}, "the analysis needs more than %d MiB of memory, the limit", limits.MemoryMiB)
			}
		case <-deadline:
			return nil, source.Errorf(source.Limit, source.Span{}, "the analysis takes longer than %s, the limit", limits.Time)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// converse returns nil if the child dies. A cache that fails counts as an empty one.
func (c *child) converse(ctx context.Context, task Task, cache llm.Cache) *Answer {
	for err := c.input.Encode(toChild{Task: &task}); err == nil; {
		var line toParent
		switch err = c.replies.Decode(&line); {
		case err != nil:
		case line.Get != "":
			value, _, _ := cache.Get(ctx, line.Get)
			err = c.input.Encode(toChild{Cached: value})
		case line.Put != "":
			_ = cache.Put(ctx, line.Put, line.Value)
		default:
			return line.Answer
		}
	}
	return nil
}

func (c *child) residentMiB() int64 { return process.ResidentBytes(c.pid) >> 20 }

// kill ends the child and its solvers.
func (c *child) kill() {
	if c == nil {
		return
	}
	select {
	case <-c.ended:
		// Its id may by now be another's.
	default:
		_ = syscall.Kill(-c.pid, syscall.SIGKILL)
		<-c.ended
	}
}
