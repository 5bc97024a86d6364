package solidity

import (
	"errors"

	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/parser"
	"symexplainer/pkg/solidity/sema"
	"symexplainer/pkg/solidity/source"
)

// loadedFile is a file on its way into a Program.
type loadedFile struct {
	*source.File
	unit      *sema.Unit
	importers []*loadedFile
	// err is the file's own fault, or that of a file which it imports.
	err *source.Error
}

type loader struct {
	input  *source.Input
	world  *sema.World
	files  []*loadedFile
	byFile map[*source.File]*loadedFile
}

// Load parses the roots and all that they import. Broken lists the errors of roots that could not
// be read, each once; the other roots are still in the Program.
func Load(input *source.Input) *Program {
	p := &Program{contracts: map[*sema.Contract]*Contract{}}
	l := &loader{input: input, world: sema.NewWorld(), byFile: map[*source.File]*loadedFile{}}
	if !l.read() {
		p.Broken = append(p.Broken, source.Errorf(source.Limit, source.Span{}, "the input has more than the limit of %d files", MaxFiles))
		return p
	}
	exact, ok := sema.ParseVersion(input.CompilerVersion)
	if !ok {
		exact = 0
	}
	l.world.ChooseVersions(exact)
	l.spreadErrors()
	for _, f := range l.files {
		p.Files = append(p.Files, f.File)
		if f.err == nil {
			p.addContracts(f.unit)
		}
	}
	l.markInherited(p)
	l.reportRoots(p)
	return p
}

// read reports whether the files are within the limit.
func (l *loader) read() bool {
	if len(l.input.Roots) > MaxFiles {
		return false
	}
	for _, root := range l.input.Roots {
		l.add(root)
	}
	for i := 0; i < len(l.files) && len(l.files) <= MaxFiles; i++ {
		if f := l.files[i]; f.unit != nil {
			for _, directive := range f.unit.Tree.Imports {
				f.unit.Imports = append(f.unit.Imports, l.follow(f, directive))
			}
		}
	}
	return len(l.files) <= MaxFiles
}

func (l *loader) add(file *source.File) *loadedFile {
	if l.byFile[file] == nil {
		f := &loadedFile{File: file}
		var tree *ast.File
		if tree, f.err = parser.Parse(file); f.err == nil {
			f.unit = l.world.Add(tree)
		}
		l.byFile[file], l.files = f, append(l.files, f)
	}
	return l.byFile[file]
}

// follow returns nil for an import that cannot be read.
func (l *loader) follow(f *loadedFile, directive *ast.Import) *sema.Unit {
	if f.err != nil || len(l.files) > MaxFiles {
		return nil
	}
	if l.input.Importer == nil {
		f.err = source.Errorf(source.MissingImport, directive.Span, "cannot import %q: the input has no other files", directive.Path)
		return nil
	}
	file, err := l.input.Importer.Import(f.File, directive.Path)
	if err != nil {
		f.err = source.Errorf(source.MissingImport, directive.Span, "%s", err)
		if known, ok := errors.AsType[*source.Error](err); ok {
			f.err.Code, f.err.Message = known.Code, known.Message
		}
		return nil
	}
	imported := l.add(file)
	// The compiler takes an empty file for one that declares nothing.
	if imported.err == nil || imported.err.Code != source.Empty {
		imported.importers = append(imported.importers, f)
	}
	return imported.unit
}

// spreadErrors finds the faults that take names and versions to see, and then gives every fault
// to the files that import it.
func (l *loader) spreadErrors() {
	spread := func() {
		var broken []*loadedFile
		for _, f := range l.files {
			if f.err != nil {
				broken = append(broken, f)
			}
		}
		for i := 0; i < len(broken); i++ {
			for _, importer := range broken[i].importers {
				if importer.err == nil {
					importer.err, broken = broken[i].err, append(broken, importer)
				}
			}
		}
	}
	spread()
	for _, f := range l.files {
		if f.err == nil {
			f.err = check(f.unit)
		}
	}
	spread()
}

func check(unit *sema.Unit) *source.Error {
	for _, c := range sema.Only[*sema.Contract](unit.Symbols) {
		if err := sema.Try(c, func() { c.Linearization() }); err != nil {
			return err
		}
	}
	return unit.CheckConstants()
}

func (p *Program) addContracts(unit *sema.Unit) {
	for _, c := range sema.Only[*sema.Contract](unit.Symbols) {
		p.declared = append(p.declared, c)
		// Where a type is unknown, so is the answer. Lowering will say where.
		deployable := true
		_ = sema.Try(c, func() { deployable = c.IsDeployable() })
		if deployable {
			p.Contracts = append(p.Contracts, p.contract(c))
		}
	}
}

func (l *loader) markInherited(p *Program) {
	for _, f := range l.files {
		if f.err != nil || f.Role != source.Own {
			continue
		}
		for _, heir := range sema.Only[*sema.Contract](f.unit.Symbols) {
			for _, base := range heir.Linearization()[1:] {
				if c := p.contracts[base]; c != nil {
					c.Inherited = true
				}
			}
		}
	}
}

func (l *loader) reportRoots(p *Program) {
	reported := map[*source.Error]bool{}
	var newest sema.Version
	for _, root := range l.input.Roots {
		switch f := l.byFile[root]; {
		case f.err == nil && f.unit.Version > newest:
			newest = f.unit.Version
			p.Version, p.VersionAssumed = newest.String(), f.unit.VersionAssumed
		case f.err != nil && !reported[f.err]:
			reported[f.err] = true
			p.Broken = append(p.Broken, f.err)
		}
	}
}
