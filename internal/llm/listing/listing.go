// Package listing shows Solidity source to a model, and checks the places that a model cites.
package listing

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/parser"
	"symexplainer/pkg/solidity/source"
)

// maxLineBytes keeps a line of data, such as an embedded image, from filling a prompt.
const maxLineBytes = 1000

// Unit is a file with its syntax tree.
type Unit struct {
	*source.File
	// Tree is empty where the file has a syntax error, which Err then holds.
	Tree *ast.File
	Err  *source.Error
	// Code is the file with its comments blanked. Lines keep their numbers.
	Code *source.File
}

// Sources are an input's files and all that they import. A name from a model is only ever looked
// up among them, so it cannot reach anything else.
type Sources struct {
	Units []*Unit
	// Missing says which files were left out, and why.
	Missing []string
}

// Load reads an input's files, less those that allow refuses. allow may be nil.
func Load(input *source.Input, allow func(*source.File) bool) *Sources {
	sources, seen := &Sources{}, map[*source.File]bool{}
	for queue := slices.Clone(input.Roots); len(queue) > 0; queue = queue[1:] {
		file := queue[0]
		if seen[file] {
			continue
		}
		seen[file] = true
		if allow != nil && !allow(file) {
			sources.Missing = append(sources.Missing, file.Name+" lies outside the project")
			continue
		}
		unit := NewUnit(file)
		sources.Units = append(sources.Units, unit)
		if input.Importer == nil {
			continue
		}
		for _, directive := range unit.Tree.Imports {
			if imported, err := input.Importer.Import(file, directive.Path); err == nil {
				queue = append(queue, imported)
			} else if note := fmt.Sprintf("the import %q was not found", directive.Path); !slices.Contains(sources.Missing, note) {
				sources.Missing = append(sources.Missing, note)
			}
		}
	}
	return sources
}

// NewUnit parses a file.
func NewUnit(file *source.File) *Unit {
	unit := &Unit{File: file}
	if unit.Tree, unit.Err = parser.Parse(file); unit.Err != nil {
		unit.Tree = &ast.File{}
	}
	code := []byte(file.Text)
	for _, comment := range parser.Comments(file) {
		for i := comment.Start; i < comment.End; i++ {
			if code[i] != '\n' && code[i] != '\r' {
				code[i] = ' '
			}
		}
	}
	unit.Code = &source.File{Name: file.Name, Path: file.Path, Text: string(code), Role: file.Role}
	return unit
}

// Named returns the file with a unit name.
func (s *Sources) Named(name string) (*Unit, error) {
	for _, unit := range s.Units {
		if path.Clean(unit.Name) == path.Clean(name) {
			return unit, nil
		}
	}
	return nil, fmt.Errorf("%.200q is not a file of the project", name)
}

// At returns the file of a report's location, or nil.
func (s *Sources) At(at report.Location) *Unit {
	if i := slices.IndexFunc(s.Units, func(u *Unit) bool { return u.Path == at.File }); i >= 0 {
		return s.Units[i]
	}
	return nil
}

// Lines returns the first and the last line of a node.
func Lines(node ast.Node) (first, last int) {
	at := report.Locate(node.Place())
	return at.Line, at.EndLine
}

func covers(node ast.Node, line int) bool {
	first, last := Lines(node)
	return first <= line && line <= last
}

// Enclosing returns the contract and the declaration that hold a line. Either may be nil.
func (u *Unit) Enclosing(line int) (*ast.Contract, ast.Decl) {
	for _, decl := range u.Tree.Decls {
		if !covers(decl, line) {
			continue
		}
		contract, isContract := decl.(*ast.Contract)
		if !isContract {
			return nil, decl
		}
		if i := slices.IndexFunc(contract.Members, func(member ast.Decl) bool { return covers(member, line) }); i >= 0 {
			return contract, contract.Members[i]
		}
		return contract, nil
	}
	return nil, nil
}

// Numbered returns a line after its number, or "" if it is blank.
func Numbered(file *source.File, line int) string {
	text := strings.TrimSpace(file.Line(line))
	if text == "" {
		return ""
	}
	if len(text) > maxLineBytes {
		text = text[:maxLineBytes] + " [the rest of the line is left out]"
	}
	return fmt.Sprintf("%d| %s\n", line, strings.ToValidUTF8(text, "\uFFFD"))
}

// Span returns whole lines, without the space around them.
func (u *Unit) Span(first, last int) (source.Span, error) {
	if first < 1 || last < first || last > u.LineCount() {
		return source.Span{}, fmt.Errorf("%s has no lines %d to %d", u.Name, first, last)
	}
	start, end := u.LineStart(first), u.LineStart(last)+len(u.Line(last))
	text := u.Text[start:end]
	start += len(text) - len(strings.TrimLeft(text, " \t"))
	return source.Span{File: u.File, Start: int32(start), End: int32(start + len(strings.TrimRight(u.Text[start:end], " \t")))}, nil
}

// Cite checks that a line of a file is the code that a model quotes, and not a comment.
func (s *Sources) Cite(name string, line int, quoted string) (report.Location, error) {
	unit, err := s.Named(name)
	if err != nil {
		return report.Location{}, err
	}
	span, err := unit.Span(line, line)
	if err != nil {
		return report.Location{}, err
	}
	squash := func(text string) string { return strings.Trim(strings.Join(strings.Fields(text), ""), "{}();") }
	code, quoted := squash(unit.Code.Line(line)), squash(strings.TrimPrefix(quoted, fmt.Sprint(line, "|")))
	if code == "" {
		return report.Location{}, fmt.Errorf("line %d of %s holds no code", line, unit.Name)
	}
	if !strings.HasPrefix(quoted, code) && (len(quoted) < len(code)/3+1 || !strings.Contains(code, quoted)) {
		return report.Location{}, fmt.Errorf("line %d of %s is not the code that was quoted", line, unit.Name)
	}
	return report.Locate(span), nil
}
