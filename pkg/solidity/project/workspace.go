package project

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"symexplainer/pkg/solidity/source"
)

// workspace is a scanned folder, or a scanned file's folder, with the projects in and around it.
type workspace struct {
	files tree
	dir   string

	mutex sync.Mutex
	// top is the root of the project that holds dir, which units are named from.
	top *layout
	// layouts has, for each folder seen, the project that it is the root of, or nil.
	layouts map[string]*layout
	byReal  map[string]*unit
	byName  map[string]*unit
	spent   budget
	// skipped are the tests, scripts and mocks that the walk passed over.
	skipped []string
}

// unit is a file that was read.
type unit struct {
	*source.File
	at string
	// owner is the user's project that the file belongs to, or is installed for.
	owner *layout
}

func newWorkspace(files tree, dir string) *workspace {
	w := &workspace{files: files, dir: dir,
		layouts: map[string]*layout{}, byReal: map[string]*unit{}, byName: map[string]*unit{}}
	if w.top = w.nearestProject(dir); w.top == nil {
		w.top = readLayout(files, dir)
	}
	return w
}

// file makes an input of one file, whatever it is called and wherever it lies.
func (w *workspace) file(name, at, text string) (*source.Input, error) {
	root, err := w.add(at, text, source.Own, w.top)
	if err != nil {
		return nil, err
	}
	input := &source.Input{Name: name, Roots: []*source.File{root}, Importer: w}
	if w.top.isSource(at) && len(w.top.sources) > 0 {
		input.CompilerVersion = w.top.compiler
	}
	return input, nil
}

// folder makes an input of the user's own contracts in the scanned folder.
func (w *workspace) folder(name string) (*source.Input, error) {
	if w.top.broken != nil {
		return nil, w.top.broken
	}
	walk := walker{workspace: w, name: name, seen: map[string]bool{}}
	if err := walk.visit(w.dir); err != nil {
		return nil, err
	}
	own := walk.own
	if len(own) == 0 {
		own, w.skipped = w.skipped, nil
	}
	// Their number is known before any is read.
	if err := (&budget{files: len(own)}).check(); err != nil {
		return nil, err
	}
	input := &source.Input{Name: name, Importer: w, CompilerVersion: w.top.compiler, Unread: walk.unread}
	for _, at := range own {
		if w.byReal[w.files.real(at)] != nil {
			continue
		}
		owner := w.ownerOf(at)
		if owner.compiler != input.CompilerVersion {
			input.CompilerVersion = ""
		}
		file, err := w.load(at, source.Own, owner)
		if err == nil {
			input.Roots = append(input.Roots, file)
		} else if overall := w.spent.check(); overall != nil {
			return nil, overall
		} else {
			input.Unread = append(input.Unread, w.blame(at, err))
		}
	}
	switch {
	case len(input.Roots) > 0:
		return input, nil
	case len(input.Unread) > 0:
		return nil, input.Unread[0]
	}
	return nil, failure(source.Empty, "%s has no Solidity files of its own", name)
}

// blame places an error at the start of a file that could not be read.
func (w *workspace) blame(at string, err error) *source.Error {
	code := source.Unreadable
	if known, ok := errors.AsType[*source.Error](err); ok {
		code = known.Code
	}
	return source.Errorf(code, source.Span{File: &source.File{Path: w.files.show(at)}}, "%v", err)
}

type walker struct {
	*workspace
	name    string
	seen    map[string]bool
	entries int
	own     []string
	unread  []*source.Error
}

func (w *walker) visit(dir string) error {
	resolved := w.files.real(dir)
	if w.seen[resolved] {
		return nil
	}
	w.seen[resolved] = true
	entries, err := w.files.entries(dir)
	if err != nil {
		w.unread = append(w.unread, w.blame(dir, err))
	}
	if w.entries += len(entries); w.entries > MaxEntries {
		return tooManyEntries(w.name)
	}
	for _, item := range entries {
		at := path.Join(dir, item.name)
		switch {
		case strings.HasPrefix(item.name, "."):
		case item.isDir:
			if !w.isInstalled(at) && !w.isBuildOutput(at) {
				if err := w.visit(at); err != nil {
					return err
				}
			}
		case !isSolidity(at):
		case w.isSupport(at):
			w.skipped = append(w.skipped, at)
		default:
			w.own = append(w.own, at)
		}
	}
	return nil
}

// declaring returns the skipped files that seem to declare a contract.
func (w *workspace) declaring(contract string) []*source.File {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	declaration, err := regexp.Compile(`\bcontract\s+` + regexp.QuoteMeta(contract) + `\b`)
	if err != nil {
		return nil
	}
	var files []*source.File
	for _, at := range w.skipped {
		if text, err := w.text(at); err == nil && declaration.MatchString(text) {
			if file, err := w.load(at, source.Support, w.ownerOf(at)); err == nil {
				files = append(files, file)
			}
		}
	}
	return files
}

func (w *workspace) load(at string, role source.Role, owner *layout) (*source.File, error) {
	if known := w.byReal[w.files.real(at)]; known != nil {
		return known.File, nil
	}
	text, err := w.text(at)
	if err != nil {
		return nil, err
	}
	return w.add(at, text, role, owner)
}

// text reads only Solidity files. Errors quote their source, so an import or a link in a pull
// request could otherwise print a secret.
func (w *workspace) text(at string) (string, error) {
	if !w.files.isFile(at) || !isSolidity(w.files.real(at)) {
		return "", failure(source.Unreadable, "%s is not a regular .sol file, or a link to one", w.files.show(at))
	}
	return w.files.read(at)
}

func (w *workspace) add(at, text string, role source.Role, owner *layout) (*source.File, error) {
	file := &source.File{Name: relativeTo(w.top.root, at), Path: w.files.show(at), Text: text, Role: role}
	if err := w.spent.spend(file.Path, len(text)); err != nil {
		return nil, err
	}
	added := &unit{File: file, at: at, owner: owner}
	w.byReal[w.files.real(at)], w.byName[file.Name] = added, added
	return file, nil
}

// projectAt returns the project whose root is dir, or nil.
func (w *workspace) projectAt(dir string) *layout {
	project, known := w.layouts[dir]
	if !known {
		if hasMarker(w.files, dir) {
			project = readLayout(w.files, dir)
		}
		w.layouts[dir] = project
	}
	return project
}

func (w *workspace) nearestProject(dir string) *layout {
	for _, above := range ancestors(dir) {
		if project := w.projectAt(above); project != nil {
			return project
		}
	}
	return nil
}

func (w *workspace) ownerOf(at string) *layout {
	if project := w.nearestProject(path.Dir(at)); project != nil {
		return project
	}
	return w.top
}

// isInstalled reports whether a folder holds other people's packages, or is one.
func (w *workspace) isInstalled(dir string) bool {
	name, parent := path.Base(dir), path.Dir(dir)
	if name == nodeModules || strings.HasPrefix(name, "@") {
		return true
	}
	if owner := w.ownerOf(dir); owner.isFoundry {
		return slices.Contains(owner.libs, dir)
	}
	// Elsewhere, lib may as well hold the user's own libraries.
	if base := path.Base(parent); base != "lib" && base != "dependencies" {
		return false
	}
	return hasMarker(w.files, dir) || w.files.isDir(path.Join(dir, "src")) || w.files.isDir(path.Join(dir, "contracts"))
}

func (w *workspace) isBuildOutput(dir string) bool {
	switch path.Base(dir) {
	case "out", "cache", "cache_forge", "artifacts", "broadcast", "build", "coverage", "typechain-types":
		return w.projectAt(path.Dir(dir)) != nil
	}
	return false
}

// isSupport judges a file by its place below the scanned folder: someone who scans a folder of
// mocks means them.
func (w *workspace) isSupport(at string) bool {
	owner := w.ownerOf(at)
	relative, inside := within(w.dir, at)
	if !inside {
		return isSupport(relativeTo(owner.root, at))
	}
	_, wholeProject := within(w.dir, owner.root+"/")
	return isSupport(relative) || wholeProject && !owner.isSource(at)
}

// roleOf gives the role of a file that from imports.
func (w *workspace) roleOf(at string, from *unit) source.Role {
	for _, dir := range ancestors(path.Dir(at)) {
		if _, holdsScanned := within(dir, w.dir+"/"); holdsScanned {
			break
		}
		if w.isInstalled(dir) {
			return source.Dependency
		}
	}
	if _, inside := within(w.top.root, at); !inside && from.Role == source.Dependency {
		return source.Dependency
	}
	if w.isSupport(at) {
		return source.Support
	}
	return source.Own
}
