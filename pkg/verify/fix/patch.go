// Package fix proposes, checks and applies changes to the source that remove findings.
//
// [Propose] is cheap and runs in every scan. A [Checker] scans the patched source, and takes any
// fix, such as one that [New] made from a model's patch.
package fix

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff"

	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/source"
)

// Change replaces a span, which may be empty, with text.
type Change struct {
	Span source.Span
	Text string
}

// New returns an unchecked fix with its diff. It refuses changes that overlap or touch a dependency.
func New(summary string, changes ...Change) (*report.Fix, error) {
	if len(changes) == 0 {
		return nil, errors.New("it changes nothing")
	}
	fix := &report.Fix{Summary: summary}
	var files []*source.File
	for _, change := range changes {
		file := change.Span.File
		if file.Role == source.Dependency {
			return nil, fmt.Errorf("%s is a dependency", file.Path)
		}
		if !slices.Contains(files, file) {
			files = append(files, file)
		}
		fix.Edits = join(fix.Edits, report.Edit{File: file.Path, Start: int(change.Span.Start), End: int(change.Span.End), Text: change.Text})
	}
	for _, file := range files {
		name := strings.TrimPrefix(filepath.ToSlash(file.Path), "/")
		patched, err := udiff.Apply(file.Text, editsOf(file, fix.Edits))
		if err != nil {
			return nil, err
		}
		fix.Diff += strings.ToValidUTF8(udiff.Unified("a/"+name, "b/"+name, file.Text, patched), "\uFFFD")
	}
	return fix, nil
}

// join adds edits to others, in the order of the source. An edit that is there already counts once:
// two fixes may both declare an event.
func join(edits []report.Edit, more ...report.Edit) []report.Edit {
	all := slices.Clone(edits)
	for _, edit := range more {
		if !slices.Contains(all, edit) {
			all = append(all, edit)
		}
	}
	slices.SortStableFunc(all, func(a, b report.Edit) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	return all
}

func editsOf(file *source.File, edits []report.Edit) []udiff.Edit {
	var own []udiff.Edit
	for _, edit := range edits {
		if edit.File == file.Path {
			own = append(own, udiff.Edit{Start: edit.Start, End: edit.End, New: edit.Text})
		}
	}
	return own
}

// overlay is an input with edits made. The input's own files stay as they are.
type overlay struct {
	base  source.Importer
	edits []report.Edit

	mutex sync.Mutex
	// patched and original lead from one version of an edited file to the other.
	patched, original map[*source.File]*source.File
	err               error
}

func newOverlay(input *source.Input, edits []report.Edit) (*overlay, *source.Input) {
	o := &overlay{base: input.Importer, edits: edits, patched: map[*source.File]*source.File{}, original: map[*source.File]*source.File{}}
	view := *input
	view.Importer, view.Roots = o, nil
	for _, root := range input.Roots {
		view.Roots = append(view.Roots, o.patch(root))
	}
	return o, &view
}

// Import implements [source.Importer].
func (o *overlay) Import(from *source.File, path string) (*source.File, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	file, err := o.base.Import(cmp.Or(o.original[from], from), path)
	if err != nil {
		return nil, err
	}
	return o.patch(file), nil
}

func (o *overlay) patch(file *source.File) *source.File {
	edits := editsOf(file, o.edits)
	if len(edits) == 0 || o.patched[file] != nil {
		return cmp.Or(o.patched[file], file)
	}
	text, err := udiff.Apply(file.Text, edits)
	if file.Role == source.Dependency {
		err = errors.New("it is a dependency")
	}
	if err != nil {
		o.err = fmt.Errorf("%s cannot be patched: %w", file.Path, err)
		return file
	}
	patched := &source.File{Name: file.Name, Path: file.Path, Text: text, Role: file.Role}
	o.patched[file], o.original[patched] = patched, file
	return patched
}

// failure says, after a scan, why not all of the edits were made.
func (o *overlay) failure() error {
	met := map[string]bool{}
	for file := range o.patched {
		met[file.Path] = true
	}
	for _, edit := range o.edits {
		if o.err == nil && !met[edit.File] {
			return fmt.Errorf("%s is not a file of the input", edit.File)
		}
	}
	return o.err
}
