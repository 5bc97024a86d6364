package sema

import (
	"slices"

	"symexplainer/pkg/solidity/ast"
)

// World holds the files that may refer to each other.
type World struct {
	units []*Unit
	// declared has every file-level symbol by its name; aliased has the names that imports make.
	declared map[string][]Symbol
	aliased  map[string]bool
	lastID   int
	// depth counts the definitions that are being worked out.
	depth int
}

// NewWorld returns a world with no files.
func NewWorld() *World {
	return &World{declared: map[string][]Symbol{}, aliased: map[string]bool{}}
}

func (w *World) nextID() int {
	w.lastID++
	return w.lastID
}

// Unit is a file.
type Unit struct {
	members
	Tree *ast.File
	// Imports has one unit for each of the tree's imports. The loader fills it.
	Imports []*Unit
	// Version is what the file and its imports are compiled with, once the world has chosen.
	Version Version
	// VersionAssumed is set if nothing but the syntax spoke for the version.
	VersionAssumed bool

	world    *World
	visible  map[string][]Symbol
	evidence evidence
}

// Add declares a file's names.
func (w *World) Add(tree *ast.File) *Unit {
	u := &Unit{Tree: tree, world: w, visible: map[string][]Symbol{}}
	u.declare(Scope{Unit: u}, tree.Decls)
	for name, symbols := range u.byName {
		w.declared[name] = append(w.declared[name], symbols...)
	}
	for _, directive := range tree.Imports {
		if directive.Alias != nil {
			w.aliased[directive.Alias.Name] = true
		}
		for _, symbol := range directive.Symbols {
			if symbol.Alias.Name != symbol.Name.Name {
				w.aliased[symbol.Alias.Name] = true
			}
		}
	}
	w.units = append(w.units, u)
	return u
}

// Lookup returns what a name means at file level. A name that the whole world declares once can
// mean nothing else in code that compiles, which saves the search of the imports.
func (u *Unit) Lookup(name string) []Symbol {
	if symbols := u.world.declared[name]; len(symbols) == 1 && !u.world.aliased[name] {
		return symbols
	}
	return u.Visible(name)
}

// Visible returns the symbols of a name that the file declares or imports.
func (u *Unit) Visible(name string) []Symbol {
	if len(u.world.declared[name]) == 0 && !u.world.aliased[name] {
		return nil
	}
	symbols, known := u.visible[name]
	if !known {
		search := importSearch{seen: map[importedName]bool{}}
		search.visit(u, name)
		symbols = search.found
		u.visible[name] = symbols
	}
	return symbols
}

type importedName struct {
	unit *Unit
	name string
}

type importSearch struct {
	seen  map[importedName]bool
	found []Symbol
}

// visit reports whether it found a symbol that cannot be overloaded, which ends the search.
func (s *importSearch) visit(u *Unit, name string) bool {
	if u == nil || s.seen[importedName{u, name}] {
		return false
	}
	s.seen[importedName{u, name}] = true
	if symbols, known := u.visible[name]; known {
		return s.add(symbols...)
	}
	if s.add(u.byName[name]...) {
		return true
	}
	for i, imported := range u.Imports {
		if s.visitImport(u.Tree.Imports[i], imported, name) {
			return true
		}
	}
	return false
}

func (s *importSearch) visitImport(directive *ast.Import, imported *Unit, name string) bool {
	if directive.Alias != nil {
		return directive.Alias.Name == name && s.add(imported)
	}
	for _, symbol := range directive.Symbols {
		if symbol.Alias.Name == name && s.visit(imported, symbol.Name.Name) {
			return true
		}
	}
	return directive.Symbols == nil && s.visit(imported, name)
}

func (s *importSearch) add(symbols ...Symbol) (final bool) {
	for _, symbol := range symbols {
		if !slices.Contains(s.found, symbol) {
			s.found = append(s.found, symbol)
		}
		switch symbol.(type) {
		case *Function, *Event:
		default:
			final = true
		}
	}
	return final
}

// Lookup returns what a name means in the scope, the most derived declaration first.
func (s Scope) Lookup(name string) []Symbol {
	if symbols := s.inherited(name); symbols != nil {
		return symbols
	}
	return s.Unit.Lookup(name)
}

// Shadows reports whether the scope hides a built-in name.
func (s Scope) Shadows(name string) bool {
	return s.inherited(name) != nil || s.Unit.Visible(name) != nil
}

func (s Scope) inherited(name string) []Symbol {
	if s.Contract == nil {
		return nil
	}
	return s.Contract.Lookup(name)
}

// Resolve returns what a name or a dotted path means, or nil if e is neither.
func (s Scope) Resolve(e ast.Expr) []Symbol {
	switch e := e.(type) {
	case *ast.Ident:
		return s.Lookup(e.Name)
	case *ast.Member:
		switch container := s.resolveType(e.X).(type) {
		case *Unit:
			return container.Lookup(e.Name.Name)
		case *Contract:
			return container.Lookup(e.Name.Name)
		}
	}
	return nil
}

// resolveType returns the *Unit, *Contract or *Definition that a path names, or nil.
func (s Scope) resolveType(e ast.Expr) Symbol {
	for _, symbol := range s.Resolve(e) {
		switch symbol.(type) {
		case *Unit, *Contract, *Definition:
			return symbol
		}
	}
	if _, isName := e.(*ast.Ident); isName && s.Contract != nil {
		return Scope{Unit: s.Unit}.resolveType(e)
	}
	return nil
}

// ResolveContract returns the contract that a path names, or nil.
func (s Scope) ResolveContract(e ast.Expr) *Contract {
	contract, _ := s.resolveType(e).(*Contract)
	return contract
}

// Attached returns the functions of a name that using-for gives to a type.
func (s Scope) Attached(t *Type, name string, version Version) []*Function {
	var found []*Function
	s.eachUsing(t, version, func(scope Scope, using *ast.Using) {
		var symbols []Symbol
		if library := scope.ResolveContract(using.Library); library != nil {
			symbols = library.Lookup(name)
		}
		for _, function := range using.Functions {
			if function.Operator == name || function.Operator == "" && lastName(function.Name) == name {
				symbols = append(symbols, scope.Resolve(function.Name)...)
			}
		}
		for _, f := range Only[*Function](symbols) {
			if f.Kind == ast.KindFunction && len(f.Params) > 0 && !slices.Contains(found, f) &&
				t.ConvertsTo(f.Type().Params[0], version) {
				found = append(found, f)
			}
		}
	})
	return found
}

func (s Scope) eachUsing(t *Type, version Version, visit func(Scope, *ast.Using)) {
	offer := func(scope Scope, usings []*ast.Using, globalOnly bool) {
		for _, using := range usings {
			if (using.Global || !globalOnly) && (using.Type == nil || scope.ResolveType(using.Type).Same(t)) {
				visit(scope, using)
			}
		}
	}
	if s.Contract != nil {
		for _, c := range s.Contract.Linearization() {
			if c == s.Contract || version < V07 {
				offer(c.Scope(), c.usings, false)
			}
		}
	}
	offer(Scope{Unit: s.Unit}, s.Unit.usings, false)
	switch {
	case t.Def != nil:
		offer(Scope{Unit: t.Def.Unit}, t.Def.Unit.usings, true)
	case t.Contract != nil:
		offer(Scope{Unit: t.Contract.Unit}, t.Contract.Unit.usings, true)
	}
}

func lastName(path ast.Expr) string {
	if member, ok := path.(*ast.Member); ok {
		return member.Name.Name
	}
	return path.(*ast.Ident).Name
}
