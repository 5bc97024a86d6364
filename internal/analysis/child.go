package analysis

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"symexplainer/internal/llm"
)

// toChild is a line of a child's input: a task, or else the reply to its Get.
type toChild struct {
	Task   *Task
	Cached []byte
}

// toParent is a line of a child's output. The parent keeps the model's replies, so that a child
// needs no database.
type toParent struct {
	Answer   *Answer
	Get, Put string
	Value    []byte
}

// Handler does a task.
type Handler func(ctx context.Context, task Task, cache llm.Cache) Answer

// Serve is a child's side: it answers tasks until in ends, as it does when the parent dies.
func Serve(ctx context.Context, in io.Reader, out io.Writer, handle Handler) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	tasks := make(chan Task, 1)
	parent := &parent{out: json.NewEncoder(out), cached: make(chan []byte, 1), gone: ctx.Done()}
	go func() {
		for decoder := json.NewDecoder(in); ; {
			var line toChild
			if err := decoder.Decode(&line); err != nil {
				stop(err)
				return
			}
			if line.Task != nil {
				tasks <- *line.Task
			} else {
				parent.cached <- line.Cached
			}
		}
	}()
	for {
		select {
		case task := <-tasks:
			if answer := handle(ctx, task, parent); ctx.Err() == nil {
				if err := parent.out.Encode(toParent{Answer: &answer}); err != nil {
					return err
				}
			}
		case <-ctx.Done():
			if err := context.Cause(ctx); !errors.Is(err, io.EOF) {
				return err
			}
			return nil
		}
	}
}

// parent is the cache of the task under way.
type parent struct {
	mutex  sync.Mutex
	out    *json.Encoder
	cached chan []byte
	gone   <-chan struct{}
}

// Get waits for its reply whatever the caller's context says, or the next Get would receive it.
func (p *parent) Get(_ context.Context, key string) ([]byte, bool, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if err := p.out.Encode(toParent{Get: key}); err != nil {
		return nil, false, err
	}
	select {
	case value := <-p.cached:
		return value, value != nil, nil
	case <-p.gone:
		return nil, false, io.ErrClosedPipe
	}
}

func (p *parent) Put(_ context.Context, key string, value []byte) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.out.Encode(toParent{Put: key, Value: value})
}
