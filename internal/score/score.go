// Package score measures a language model against answer keys.
//
// A key is read here and nowhere else: the model under test gets what scan and review would give it.
package score

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"symexplainer/internal/llm"
	"symexplainer/pkg/solidity/source"
)

// Bench is a model with a folder of files and their key.
type Bench struct {
	Job *llm.Job
	Dir string
	// Sample, if above 0, is how many of the key's files or projects to take.
	Sample int
	// Progress is told of each step, from several goroutines.
	Progress func(string)
}

// row is a line of a key, by the names of its columns.
type row map[string]string

// readKey reads a table of tab-separated values, which has no quoting.
func (b *Bench) readKey(name string, columns ...string) (rows []row, err error) {
	path := filepath.Join(b.Dir, name)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(strings.ReplaceAll(strings.TrimPrefix(string(text), source.ByteOrderMark), "\r", ""), "\n")
	header := strings.Split(lines[0], "\t")
	for i, line := range lines[1:] {
		if strings.TrimSpace(line) == "" {
			continue
		}
		cells, next := strings.Split(line, "\t"), row{}
		for _, column := range columns {
			at := slices.Index(header, column)
			if at < 0 || at >= len(cells) {
				return nil, fmt.Errorf("%s:%d: the column %s is missing", path, i+2, column)
			}
			next[column] = strings.TrimSpace(cells[at])
		}
		rows = append(rows, next)
	}
	if rows == nil {
		return nil, fmt.Errorf("%s has no rows", path)
	}
	return rows, nil
}

// choose returns the distinct values of a column, which are paths in the folder, or a sample of
// them. Their order is that of their hashes, so a larger sample holds each smaller one.
func (b *Bench) choose(rows []row, column string) (names []string, err error) {
	for _, r := range rows {
		if !filepath.IsLocal(r[column]) {
			return nil, fmt.Errorf("the key names %q, which is not in %s", r[column], b.Dir)
		}
		names = append(names, r[column])
	}
	slices.SortFunc(names, func(a, b string) int {
		x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
		return bytes.Compare(x[:], y[:])
	})
	if names = slices.Compact(names); b.Sample > 0 {
		names = names[:min(b.Sample, len(names))]
	}
	for _, name := range names {
		if _, err := os.Stat(filepath.Join(b.Dir, name)); err != nil {
			return nil, fmt.Errorf("the key names what cannot be read: %w", err)
		}
	}
	return names, nil
}

// each works on some names at once. It stops once the model cannot be asked, because figures
// from the rest would blame the model for its server.
func each[T any](ctx context.Context, b *Bench, what string, names []string, work func(ctx context.Context, name string) (T, error)) ([]T, error) {
	results := make([]T, len(names))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(b.Job.Parallel())
	for i, name := range names {
		group.Go(func() (err error) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			b.Progress(fmt.Sprintf("%s: %s (%d of %d)", what, name, i+1, len(names)))
			if results[i], err = work(ctx, name); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return b.Job.Halted()
		})
	}
	return results, group.Wait()
}

// table is a table in Markdown.
type table struct{ strings.Builder }

func newTable(title string, columns ...string) *table {
	t := &table{}
	fmt.Fprintf(t, "\n%s\n\n| %s |\n%s|\n", title, strings.Join(columns, " | "), strings.Repeat("| --- ", len(columns)))
	return t
}

func (t *table) add(cells ...any) {
	for _, cell := range cells {
		fmt.Fprintf(t, "| %s ", strings.ReplaceAll(fmt.Sprint(cell), "|", `\|`))
	}
	t.WriteString("|\n")
}
