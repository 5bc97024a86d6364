package project

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	foundryConfig  = "foundry.toml"
	remappingsFile = "remappings.txt"
)

// markers are the files that make a folder the root of a project.
var markers = []string{
	foundryConfig, remappingsFile, "truffle-config.js",
	"hardhat.config.ts", "hardhat.config.js", "hardhat.config.cjs", "hardhat.config.mjs", "hardhat.config.cts", "hardhat.config.mts",
}

func isMarker(name string) bool { return slices.Contains(markers, name) }

func hasMarker(files tree, dir string) bool {
	return slices.ContainsFunc(markers, func(marker string) bool { return files.isFile(path.Join(dir, marker)) })
}

// layout is what a project's configuration says about its files.
type layout struct {
	root      string
	isFoundry bool
	// sources are the folders of the user's own contracts, where the project names any.
	sources []string
	// libs are the folders that hold installed packages.
	libs       []string
	remappings remappings
	compiler   string
	// broken says why the configuration could not be read.
	broken error

	// packages maps the name of each installed package to its folder, and remapping lists those
	// that have remappings. Both are filled on first use.
	packages  map[string]string
	remapping []*layout
}

// readLayout reads the configuration in root. A folder without one has the usual places.
func readLayout(files tree, root string) *layout {
	l := &layout{root: root, libs: []string{path.Join(root, "lib"), path.Join(root, "dependencies")}}
	for _, marker := range markers {
		at := path.Join(root, marker)
		if !files.isFile(at) {
			continue
		}
		text, err := files.read(at)
		switch {
		case err != nil:
		case marker == foundryConfig:
			err = l.readFoundry(files, files.show(at), text)
		case marker == remappingsFile:
			err = l.addRemappings(files.show(at), strings.Split(text, "\n"))
		default:
			l.addSources(files, scriptedSources(text))
		}
		l.broken = cmp.Or(l.broken, err)
	}
	return l
}

func (l *layout) readFoundry(files tree, name, text string) error {
	var config struct {
		Profile struct {
			Default struct {
				Src         string   `toml:"src"`
				Libs        []string `toml:"libs"`
				Remappings  []string `toml:"remappings"`
				Solc        string   `toml:"solc"`
				SolcVersion string   `toml:"solc_version"`
			} `toml:"default"`
		} `toml:"profile"`
	}
	if err := DecodeSettings(name, text, &config); err != nil {
		return err
	}
	profile := config.Profile.Default
	l.isFoundry = true
	l.compiler = exactVersion(cmp.Or(profile.Solc, profile.SolcVersion))
	for _, lib := range profile.Libs {
		if dir := l.resolve(lib); !slices.Contains(l.libs, dir) && dir != l.root && path.Base(dir) != nodeModules {
			l.libs = append(l.libs, dir)
		}
	}
	if !l.addSources(files, cmp.Or(profile.Src, "src")) {
		l.addSources(files, "contracts")
	}
	return l.addRemappings(name, profile.Remappings)
}

var sourcesSetting = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:sources|contracts_directory)["']?\s*:\s*(?:["']([^"'\n]+)["']|\S)`)
})

// scriptedSources finds the source folder in a configuration that is a program, which is never
// run. It returns "" where the setting is more than a literal.
func scriptedSources(config string) string {
	if setting := sourcesSetting().FindStringSubmatch(config); setting != nil {
		return setting[1]
	}
	return "contracts"
}

func (l *layout) addSources(files tree, dir string) bool {
	exists := dir != "" && files.isDir(l.resolve(dir))
	if exists {
		l.sources = append(l.sources, l.resolve(dir))
	}
	return exists
}

func (l *layout) addRemappings(origin string, lines []string) error {
	parsed, err := parseRemappings(origin, lines)
	l.remappings = append(l.remappings, parsed.asFoundryReads()...)
	return err
}

func (l *layout) resolve(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(l.root, name)
}

// isSource reports whether a file lies where the project keeps its own contracts.
func (l *layout) isSource(at string) bool {
	return len(l.sources) == 0 || slices.ContainsFunc(l.sources, func(dir string) bool {
		_, ok := within(dir, at)
		return ok
	})
}

// installed returns the folder of a package in libs, or in theirs, as Foundry detects it. The
// least deeply nested copy wins.
func (l *layout) installed(files tree, name string) (dir string, ok bool) {
	const deepestNesting = 4
	if l.packages == nil {
		l.packages = map[string]string{}
		libs := l.libs
		for range deepestNesting {
			var nested []string
			for _, lib := range libs {
				entries, _ := files.entries(lib) // Most packages have no libraries of their own.
				for _, item := range entries {
					if _, taken := l.packages[item.name]; item.isDir && !taken {
						l.packages[item.name] = path.Join(lib, item.name)
						nested = append(nested, path.Join(lib, item.name, "lib"))
					}
				}
			}
			libs = nested
		}
	}
	dir, ok = l.packages[name]
	return dir, ok
}
