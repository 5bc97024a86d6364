package project

import (
	"maps"
	"path"
	"slices"
	"strings"

	"symexplainer/pkg/solidity/source"
)

// FromSources takes source units by name, with solc's remappings. The names are never used as
// paths on the disk. Every unit is a root, with the role that its name suggests.
func FromSources(name string, sources map[string]string, remappings []string) (*source.Input, error) {
	return fromUnits(name, sources, remappings, unitRole)
}

func fromUnits(name string, sources map[string]string, remappingLines []string, roleOf func(string) source.Role) (*source.Input, error) {
	if len(sources) == 0 {
		return nil, failure(source.Empty, "%s holds no source", name)
	}
	parsed, err := parseRemappings(name, remappingLines)
	if err != nil {
		return nil, err
	}
	set := &unitSet{remappings: parsed, byName: map[string]*source.File{}, byBase: map[string][]*source.File{}}
	input := &source.Input{Name: name, Importer: set}
	var spent budget
	for _, unit := range slices.Sorted(maps.Keys(sources)) {
		if err := spent.spend(unit, len(sources[unit])); err != nil {
			return nil, err
		}
		file := &source.File{Name: unit, Path: unit, Text: sources[unit], Role: roleOf(unit)}
		set.byName[unit] = file
		set.byBase[baseName(unit)] = append(set.byBase[baseName(unit)], file)
		input.Roots = append(input.Roots, file)
	}
	promote(input.Roots)
	return input, nil
}

// unitSet resolves imports among a fixed set of named sources.
type unitSet struct {
	remappings remappings
	byName     map[string]*source.File
	byBase     map[string][]*source.File
}

// Import implements [source.Importer].
func (s *unitSet) Import(from *source.File, imported string) (*source.File, error) {
	name := imported
	if isRelative(imported) {
		name = resolveRelative(from.Name, imported)
	}
	name, _ = s.remappings.apply(from.Name, name)
	for _, candidate := range []string{name, path.Clean(name), nodeModules + "/" + name} {
		if file := s.byName[candidate]; file != nil {
			return file, nil
		}
	}
	if file := s.shortened(name); file != nil && file.Name != from.Name {
		return file, nil
	}
	if len(s.byName) == 1 {
		return nil, failure(source.MissingImport,
			"cannot find %q: only one source was given; flatten it, or give the whole project", imported)
	}
	return nil, failure(source.MissingImport,
		"cannot find %q: none of the %d sources is named %q; add it, or a remapping to it", imported, len(s.byName), name)
}

// shortened finds the one unit that is name without its leading folders, or the other way round.
// Block explorers drop the folders of files that were verified one by one.
func (s *unitSet) shortened(name string) *source.File {
	const mostNamesakes = 64
	namesakes := s.byBase[baseName(name)]
	if len(namesakes) > mostNamesakes {
		return nil
	}
	var found *source.File
	name = "/" + strings.TrimSuffix(name, ".sol")
	for _, file := range namesakes {
		unit := "/" + strings.TrimSuffix(strings.TrimPrefix(file.Name, "./"), ".sol")
		if strings.HasSuffix(name, unit) || strings.HasSuffix(unit, name) {
			if found != nil {
				return nil
			}
			found = file
		}
	}
	return found
}

func baseName(unit string) string { return strings.TrimSuffix(path.Base(unit), ".sol") }

// resolveRelative follows solc, which normalises the import but leaves the importer's name, a URL
// perhaps, as it is.
func resolveRelative(importer, imported string) string {
	parts := strings.Split(importer, "/")
	parts = parts[:len(parts)-1]
	for part := range strings.SplitSeq(imported, "/") {
		switch part {
		case "", ".":
		case "..":
			parts = parts[:max(0, len(parts)-1)]
		default:
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "/")
}
