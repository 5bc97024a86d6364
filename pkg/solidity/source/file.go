// Package source holds Solidity text, places in it, and the errors that point at them.
package source

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// ByteOrderMark may open a file. It takes no column.
const ByteOrderMark = "\uFEFF"

// File is one source unit.
type File struct {
	// Name is the unit's name, which imports resolve to.
	Name string
	// Path is how reports show the file.
	Path string
	// Text holds the bytes as they were saved, so that offsets serve for edits too.
	Text string
	// Role says whether the file's contracts are the user's own.
	Role Role

	indexOnce  sync.Once
	lineStarts []int
}

// Role is the part that a file plays in a project.
type Role uint8

// The roles. Only contracts of Own files are judged unasked, and only they count as heirs.
const (
	Own Role = iota
	Support
	Dependency
)

// Span is a range of bytes in a file. The zero Span is no place.
type Span struct {
	File       *File
	Start, End int32
}

// Text returns the source that the span covers.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// Line returns the line on which the span starts, or 0 for no place.
func (s Span) Line() int {
	if s.File == nil {
		return 0
	}
	line, _ := s.File.Position(int(s.Start))
	return line
}

// Position returns the line and the column, in characters, of a byte offset. Both count from 1.
func (f *File) Position(offset int) (line, column int) {
	starts := f.starts()
	line = max(1, sort.SearchInts(starts, offset+1))
	start := starts[line-1]
	return line, utf8.RuneCountInString(f.Text[start:max(start, offset)]) + 1
}

// LineCount returns the number of lines.
func (f *File) LineCount() int { return len(f.starts()) }

// LineStart returns the offset at which a line starts.
func (f *File) LineStart(line int) int { return f.starts()[line-1] }

// Line returns a line's text without its ending.
func (f *File) Line(line int) string {
	starts := f.starts()
	end := len(f.Text)
	if line < len(starts) {
		end = starts[line]
	}
	return strings.TrimRight(f.Text[starts[line-1]:end], "\r\n")
}

func (f *File) starts() []int {
	f.indexOnce.Do(func() {
		f.lineStarts = []int{len(f.Text) - len(strings.TrimPrefix(f.Text, ByteOrderMark))}
		for i := range len(f.Text) {
			loneReturn := f.Text[i] == '\r' && !strings.HasPrefix(f.Text[i+1:], "\n")
			if f.Text[i] == '\n' || loneReturn {
				f.lineStarts = append(f.lineStarts, i+1)
			}
		}
	})
	return f.lineStarts
}
