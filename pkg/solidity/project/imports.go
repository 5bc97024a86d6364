package project

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"symexplainer/pkg/solidity/source"
)

// Import implements [source.Importer].
func (w *workspace) Import(from *source.File, imported string) (*source.File, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	importer := w.byName[from.Name]
	if importer == nil {
		return nil, failure(source.Internal, "%s is not a file of this input", from.Path)
	}
	if importer.owner.broken != nil && !isRelative(imported) {
		return nil, importer.owner.broken
	}
	search := importSearch{workspace: w, importer: importer, name: imported}
	at, found := search.run()
	if !found {
		return nil, search.failure()
	}
	role, owner := w.roleOf(at, importer), importer.owner
	if role != source.Dependency {
		owner = w.ownerOf(at)
	}
	return w.load(at, role, owner)
}

// importSearch looks for one imported file.
type importSearch struct {
	*workspace
	importer *unit
	name     string

	found string
	// looked lists the places tried, for the error.
	looked   []string
	remapped bool
}

// run tries each place in turn, and ends at the first that has the file.
func (s *importSearch) run() (at string, found bool) {
	dir := path.Dir(s.importer.at)
	switch {
	case isRelative(s.name):
		_ = s.try(path.Join(dir, s.name)) || s.try(path.Join(path.Dir(s.files.real(s.importer.at)), s.name))
	case s.tryRemappings(), s.remapped:
		// A remapping is final. Another copy of the package may be another version.
	case path.IsAbs(s.name):
		s.try(path.Clean(s.name))
	default:
		_ = s.tryRoots() || s.tryNodeModules(s.name) || s.tryLibs() || s.try(path.Join(dir, s.name))
	}
	return s.found, s.found != ""
}

func (s *importSearch) try(at string) bool {
	if s.files.isFile(at) {
		s.found = at
		return true
	}
	if shown := s.files.show(at); !slices.Contains(s.looked, shown) {
		s.looked = append(s.looked, shown)
	}
	return false
}

// projects returns the user's project, and then the packages that hold the importer, nearest first.
func (s *importSearch) projects() []*layout {
	projects := []*layout{s.importer.owner}
	for _, dir := range ancestors(path.Dir(s.importer.at)) {
		if _, below := within(s.importer.owner.root, dir); !below {
			break
		}
		if project := s.projectAt(dir); project != nil {
			projects = append(projects, project)
		}
	}
	return projects
}

func (s *importSearch) tryRemappings() bool {
	for _, project := range s.projects() {
		if s.tryRemapped(project) {
			return true
		}
	}
	return false
}

func (s *importSearch) tryRemapped(project *layout) bool {
	target, matched := project.remappings.apply(relativeTo(project.root, s.importer.at), s.name)
	if !matched {
		return false
	}
	s.remapped = s.remapped || project == s.importer.owner
	// A workspace's packages are hoisted to a node_modules further up.
	inPackage, isPackage := strings.CutPrefix(path.Clean(target), nodeModules+"/")
	return s.try(project.resolve(target)) || isPackage && s.tryNodeModules(inPackage)
}

// tryRoots puts a package's own root first: its "src/A.sol" is not the user's.
func (s *importSearch) tryRoots() bool {
	projects := s.projects()
	return slices.ContainsFunc(append(projects[1:], projects[0]), func(project *layout) bool {
		return s.try(project.resolve(s.name))
	})
}

// tryNodeModules searches as Node does, from the importer's real folder upwards.
func (s *importSearch) tryNodeModules(name string) bool {
	for _, start := range []string{path.Dir(s.files.real(s.importer.at)), s.importer.owner.root} {
		for _, dir := range ancestors(start) {
			if at := path.Join(dir, nodeModules, name); s.files.isFile(at) {
				// Keep the path that the user knows where it leads to the same file.
				if known := s.importer.owner.resolve(path.Join(nodeModules, name)); s.files.real(known) == s.files.real(at) {
					at = known
				}
				return s.try(at)
			}
		}
	}
	return s.try(s.importer.owner.resolve(path.Join(nodeModules, name)))
}

// tryLibs follows the remappings that Foundry detects: those that an installed package declares,
// and each package's name for its sources.
func (s *importSearch) tryLibs() bool {
	owner := s.importer.owner
	if slices.ContainsFunc(s.remappingPackages(owner), s.tryRemapped) {
		return true
	}
	name, rest, _ := strings.Cut(s.name, "/")
	dir, ok := owner.installed(s.files, name)
	if !ok {
		return false
	}
	return s.try(path.Join(dir, "src", rest)) || s.try(path.Join(dir, "contracts", rest)) || s.try(path.Join(dir, rest))
}

// remappingPackages returns a project's packages that have remappings, up to the limit on those.
func (w *workspace) remappingPackages(owner *layout) []*layout {
	if owner.remapping != nil {
		return owner.remapping
	}
	owner.remapping = []*layout{}
	room := MaxRemappings
	for _, lib := range owner.libs {
		entries, _ := w.files.entries(lib) // Not every project has libraries.
		for _, item := range entries {
			if project := w.projectAt(path.Join(lib, item.name)); project != nil && len(project.remappings) > 0 && room > 0 {
				room -= len(project.remappings)
				owner.remapping = append(owner.remapping, project)
			}
		}
	}
	return owner.remapping
}

func (s *importSearch) failure() error {
	const mostShown = 5
	looked := strings.Join(s.looked[:min(len(s.looked), mostShown)], ", ")
	message := fmt.Sprintf("cannot find %q: looked for %s", s.name, looked)
	if advice := s.advice(); advice != "" {
		message += "; " + advice
	}
	return failure(source.MissingImport, "%s", message)
}

func (s *importSearch) advice() string {
	owner, name := s.importer.owner, packageOf(s.name)
	_, onDisk := s.files.(diskTree)
	_, inLibs := owner.installed(s.files, name)
	const packageAlphabet = "abcdefghijklmnopqrstuvwxyz0123456789@/._-"
	switch {
	case strings.Contains(s.name, "://"):
		return "imports are not fetched, so install the package and import it by name"
	case name == "" || s.files.isDir(owner.resolve(name)):
		return ""
	case s.files.isDir(owner.resolve(path.Join(nodeModules, name))) && !s.remapped:
		return fmt.Sprintf("the installed %s has no such file, so check its version", name)
	case !onDisk:
		return "add the project's dependencies (lib or node_modules) to the archive"
	case owner.isFoundry && !strings.Contains(s.looked[0], nodeModules) && (s.remapped || inLibs):
		return fmt.Sprintf("run `forge install` to fetch %s, or check its remapping and version", name)
	case owner.isFoundry && !s.remapped:
		return fmt.Sprintf("install %s with `forge install`, and map it in %s", name, remappingsFile)
	case strings.Trim(name, packageAlphabet) != "" || name[0] == '-':
		// The advice is a command that people paste, and the name may be a stranger's.
		return ""
	}
	return fmt.Sprintf("run `npm install %s`", name)
}
