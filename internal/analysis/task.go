// Package analysis keeps strangers' code out of the service's own process. A [Pool] hands tasks to
// long-lived children of the same binary, each of which runs [Serve], and replaces a child that
// crashes or takes too much memory or time.
package analysis

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"symexplainer/internal/chain"
	"symexplainer/pkg/report"
)

// Options are what a request may say about its scan.
type Options struct {
	Contract   string   `json:"contract,omitempty" query:"contract" doc:"The one contract to judge."`
	Standards  []string `json:"standards,omitempty" query:"standard" doc:"The packs to apply, whatever the contract offers."`
	CheckFixes bool     `json:"check_fixes,omitempty" query:"check_fixes" doc:"Scan the source again with each proposed fix, to see that it works."`
}

// Task is a piece of work for a child.
type Task struct {
	// The code is an upload with its name, or else Deployed.
	Name     string
	Source   []byte
	Deployed *chain.Contract
	Options  Options
}

// Handler does a task. Whatever goes wrong is in the report.
type Handler func(ctx context.Context, task Task) *report.Report

// Serve is a child's side: it answers tasks until in ends, as it does when the parent dies.
func Serve(ctx context.Context, in io.Reader, out io.Writer, handle Handler) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	tasks := make(chan Task, 1)
	go func() {
		for decoder := json.NewDecoder(in); ; {
			var task Task
			if err := decoder.Decode(&task); err != nil {
				stop(err)
				return
			}
			tasks <- task
		}
	}()
	for encoder := json.NewEncoder(out); ; {
		select {
		case task := <-tasks:
			if scanned := handle(ctx, task); ctx.Err() == nil {
				if err := encoder.Encode(scanned); err != nil {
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
