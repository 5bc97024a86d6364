package review

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"symexplainer/internal/llm/listing"
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/source"
)

const (
	maxToolBytes    = 16 << 10
	maxPatternBytes = 200
)

type toolCall struct {
	Tool      string `json:"tool" enum:"list_files,read,grep,structure"`
	Path      string `json:"path"`
	Pattern   string `json:"pattern"`
	FirstLine int    `json:"first_line"`
	LastLine  int    `json:"last_line"`
}

// output is a tool's answer, up to a limit.
type output struct{ strings.Builder }

// add reports whether there was room.
func (o *output) add(text string) bool {
	if o.Len() > maxToolBytes {
		return false
	}
	o.WriteString(text)
	if o.Len() > maxToolBytes {
		o.WriteString("[cut here: ask for the rest in another call]\n")
	}
	return true
}

// runTool works on the files that were loaded before the model was asked, and never on the disk.
func runTool(sources *listing.Sources, call toolCall) (string, error) {
	var out output
	var err error
	switch call.Tool {
	case "list_files":
		for _, unit := range under(sources, call.Path) {
			out.add(describeFile(unit))
		}
	case "grep":
		err = grep(&out, under(sources, call.Path), call.Pattern)
	default:
		unit, missing := sources.Named(call.Path)
		switch {
		case missing != nil:
			err = missing
		case call.Tool == "read":
			read(&out, unit, call.FirstLine, call.LastLine)
		case unit.Err != nil:
			err = fmt.Errorf("line %d: %s", unit.Err.Span.Line(), unit.Err.Message)
		default:
			outline(&out, unit.Tree.Decls, unit, "")
		}
	}
	if err == nil && out.Len() == 0 {
		err = errors.New("nothing in the project matches")
	}
	return out.String(), err
}

func under(sources *listing.Sources, prefix string) (units []*listing.Unit) {
	prefix = path.Clean(prefix)
	for _, unit := range sources.Units {
		if prefix == "." || strings.HasPrefix(unit.Name, prefix) {
			units = append(units, unit)
		}
	}
	return units
}

func describeFile(unit *listing.Unit) string {
	role := map[source.Role]string{source.Support: ", test or script", source.Dependency: ", dependency"}[unit.Role]
	return fmt.Sprintf("%s (%d lines%s)\n", unit.Name, unit.LineCount(), role)
}

func read(out *output, unit *listing.Unit, first, last int) {
	if last < 1 || last > unit.LineCount() {
		last = unit.LineCount()
	}
	for line := max(1, first); line <= last; line++ {
		if !out.add(listing.Numbered(unit.File, line)) {
			return
		}
	}
}

func grep(out *output, units []*listing.Unit, pattern string) error {
	if pattern == "" || len(pattern) > maxPatternBytes {
		return fmt.Errorf("the pattern must have 1 to %d characters", maxPatternBytes)
	}
	matcher, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	for _, unit := range units {
		for line := 1; line <= unit.LineCount(); line++ {
			if text := unit.Line(line); strings.TrimSpace(text) != "" && matcher.MatchString(text) && !out.add(unit.Name+":"+listing.Numbered(unit.File, line)) {
				return nil
			}
		}
	}
	return nil
}

// outline lists declarations with their lines and without their bodies.
func outline(out *output, decls []ast.Decl, unit *listing.Unit, indent string) {
	for _, decl := range decls {
		span, members := decl.Place(), []ast.Decl(nil)
		switch d := decl.(type) {
		case *ast.Contract:
			span.End, members = d.Name.Span.End, d.Members
			if len(d.Bases) > 0 {
				span.End = d.Bases[len(d.Bases)-1].Span.End
			}
		case *ast.Function:
			if d.Body != nil {
				span.End = d.Body.Span.Start
			}
		}
		first, last := listing.Lines(decl)
		out.add(fmt.Sprintf("%s%d-%d| %.300s\n", indent, first, last, strings.Join(strings.Fields(unit.Code.Text[span.Start:span.End]), " ")))
		outline(out, members, unit, indent+"  ")
	}
}
