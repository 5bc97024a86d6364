package opinion

import (
	"maps"
	"slices"
	"strings"

	"symexplainer/internal/llm/listing"
	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/ast"
)

// maxCodeBytes bounds the code in one prompt.
const maxCodeBytes = 48 << 10

// selection is the lines that a model is shown. They have no comments, in which a contract's
// author could address the model.
type selection struct {
	sources *listing.Sources
	lines   map[*listing.Unit]map[int]string
	bytes   int
	cut     bool
}

func newSelection(sources *listing.Sources) *selection {
	return &selection{sources: sources, lines: map[*listing.Unit]map[int]string{}}
}

func (s *selection) shows(unit *listing.Unit, line int) bool { return s.lines[unit][line] != "" }

func (s *selection) addLines(unit *listing.Unit, first, last int) {
	if s.lines[unit] == nil {
		s.lines[unit] = map[int]string{}
	}
	for line := first; line <= last && !s.cut; line++ {
		if text := listing.Numbered(unit.Code, line); text != "" && !s.shows(unit, line) {
			s.lines[unit][line] = text
			s.bytes += len(text)
			s.cut = s.bytes > maxCodeBytes
		}
	}
}

func (s *selection) addNode(unit *listing.Unit, node ast.Node) {
	first, last := listing.Lines(node)
	s.addLines(unit, first, last)
}

// add shows the declarations around some places, then their contracts' state variables, and then,
// with whole, the rest of those contracts.
func (s *selection) add(places []report.Location, whole bool) {
	type owned struct {
		unit     *listing.Unit
		contract *ast.Contract
	}
	var contracts []owned
	for _, at := range places {
		unit := s.sources.At(at)
		if unit == nil || at.Line < 1 || at.Line > unit.LineCount() {
			continue
		}
		s.addLines(unit, at.Line, at.Line)
		contract, member := unit.Enclosing(at.Line)
		if member != nil {
			s.addNode(unit, member)
		}
		if contract != nil && !slices.Contains(contracts, owned{unit, contract}) {
			contracts = append(contracts, owned{unit, contract})
			s.addNode(unit, contract.Name)
		}
	}
	for _, c := range contracts {
		for _, pragma := range c.unit.Tree.Pragmas {
			s.addNode(c.unit, pragma)
		}
		for _, member := range c.contract.Members {
			if _, isFunction := member.(*ast.Function); !isFunction {
				s.addNode(c.unit, member)
			}
		}
	}
	for _, c := range contracts {
		if whole {
			s.addNode(c.unit, c.contract)
		}
	}
}

// lineage returns the place of a contract and of every contract that has the name of one of its
// bases, however far up.
func lineage(sources *listing.Sources, name string) (places []report.Location) {
	for names, next := []string{name}, 0; next < len(names); next++ {
		for _, unit := range sources.Units {
			for _, decl := range unit.Tree.Decls {
				contract, ok := decl.(*ast.Contract)
				if !ok || contract.Name.Name != names[next] || contract.Kind == ast.KindInterface {
					continue
				}
				places = append(places, report.Locate(contract.Name.Span))
				for _, base := range contract.Bases {
					path := base.Name.Place().Text()
					if last := path[strings.LastIndex(path, ".")+1:]; !slices.Contains(names, last) {
						names = append(names, last)
					}
				}
			}
		}
	}
	return places
}

func (s *selection) String() string {
	var text strings.Builder
	for _, unit := range s.sources.Units {
		if len(s.lines[unit]) > 0 {
			text.WriteString("File " + unit.Name + "\n")
		}
		for _, line := range slices.Sorted(maps.Keys(s.lines[unit])) {
			text.WriteString(s.lines[unit][line])
		}
	}
	if s.cut {
		text.WriteString("[more code is left out]\n")
	}
	return text.String()
}
