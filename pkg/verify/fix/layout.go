package fix

import (
	"strings"

	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/sema"
	"symexplainer/pkg/solidity/source"
)

// This file makes changes that follow the indentation and the line endings around them.

const blanks = " \t"

// line is the text around a node on its first and its last line.
type line struct {
	before, after, ending string
}

func lineOf(span source.Span) line {
	all := span.File.Text
	around := line{before: all[strings.LastIndexAny(all[:span.Start], "\r\n")+1 : span.Start], after: all[span.End:], ending: "\n"}
	if end := strings.IndexAny(around.after, "\r\n"); end >= 0 {
		around.after, around.ending = around.after[:end], around.after[end:end+1]
		if strings.HasPrefix(all[int(span.End)+end:], "\r\n") {
			around.ending = "\r\n"
		}
	} else if strings.Contains(all, "\r\n") {
		around.ending = "\r\n"
	}
	return around
}

func (l line) indent() string {
	return l.before[:len(l.before)-len(strings.TrimLeft(l.before, blanks))]
}

func (l line) opens() bool { return l.before == l.indent() }

func (l line) closes() bool {
	rest := strings.TrimLeft(l.after, blanks)
	return rest == "" || strings.HasPrefix(rest, "//")
}

func size(text string) int32 { return int32(len(text)) } //nolint:gosec // A file has at most 4 MB.

func (s *site) replace(node ast.Node, text string) {
	s.changes = append(s.changes, Change{node.Place(), text})
}

func (s *site) insert(file *source.File, offset int32, text string) {
	s.changes = append(s.changes, Change{source.Span{File: file, Start: offset, End: offset}, text})
}

func (s *site) wrap(node ast.Node, open, closing string) {
	s.insert(node.Place().File, node.Place().Start, open)
	s.insert(node.Place().File, node.Place().End, closing)
}

// after adds a statement or a declaration after another.
func (s *site) after(node ast.Node, added string) {
	span := node.Place()
	if around := lineOf(span); around.closes() {
		s.insert(span.File, span.End+size(around.after), around.ending+around.indent()+added)
	} else {
		s.insert(span.File, span.End, " "+added)
	}
}

func (s *site) before(node ast.Node, added string) {
	span := node.Place()
	if around := lineOf(span); around.opens() {
		s.insert(span.File, span.Start-size(around.before), around.before+added+around.ending)
	} else {
		s.insert(span.File, span.Start, added+" ")
	}
}

// around adds statements, either of which may be empty, before and after one of a function's.
func (s *site) around(function *sema.Function, statement ast.Stmt, before, after string) {
	if blockOf(function, statement) == nil {
		s.wrap(statement, strings.TrimSpace("{ "+before)+" ", " "+strings.TrimSpace(after+" }"))
		return
	}
	if before != "" {
		s.before(statement, before)
	}
	if after != "" {
		s.after(statement, after)
	}
}

// atEnd adds a statement as the last of a block, after any that other fixes put after its last.
func (s *site) atEnd(block *ast.Block, added string) {
	brace := source.Span{File: block.Span.File, Start: block.Span.End - 1, End: block.Span.End}
	around := lineOf(brace)
	if !around.opens() {
		s.insert(brace.File, brace.Start, added+" ")
		return
	}
	indent := around.before + "    "
	if last := lastOf(block); last != nil && lineOf(last.Place()).opens() {
		indent = lineOf(last.Place()).before
	}
	s.insert(brace.File, brace.Start-size(around.before), indent+added+around.ending)
}

func (s *site) atStart(block *ast.Block, added string) {
	if len(block.Stmts) == 0 {
		s.atEnd(block, added)
	} else {
		s.before(block.Stmts[0], added)
	}
}

// remove deletes a statement, with its lines if it has them to itself.
func (s *site) remove(function *sema.Function, statement ast.Stmt) {
	span := statement.Place()
	if blockOf(function, statement) == nil {
		s.replace(statement, "{}")
		return
	}
	if around := lineOf(span); around.opens() && around.closes() {
		span.Start, span.End = span.Start-size(around.before), span.End+size(around.after+around.ending)
	}
	s.replace(ast.At{Span: span}, "")
}

func (s *site) emit(event string, args ...string) string {
	call := event + "(" + strings.Join(args, ", ") + ");"
	if s.version() < sinceEmit {
		return call
	}
	return "emit " + call
}

func (s *site) revert(reason string) string {
	switch {
	case s.version() < sinceRequire:
		return "throw;"
	case s.version() < sinceReasons:
		return "revert();"
	}
	return `revert("` + reason + `");`
}

func (s *site) require(condition, reason string) string {
	switch {
	case s.version() < sinceRequire:
		return "if (!(" + condition + ")) throw;"
	case s.version() < sinceReasons:
		return "require(" + condition + ");"
	}
	return "require(" + condition + `, "` + reason + `");`
}
