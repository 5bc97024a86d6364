package review

import (
	"path/filepath"
	"strings"

	"symexplainer/pkg/solidity/source"
)

// Confine returns an Options.Allow for an input on the disk. It refuses the files that an import
// or a link reaches outside the project's root, other than the packages that npm hoists above it.
func Confine(input *source.Input) func(*source.File) bool {
	// A unit's name is its path from the project's root.
	first := input.Roots[0]
	root := filepath.Join(first.Path, strings.Repeat("../", strings.Count(first.Name, "/")+1))
	root = resolved(root)
	return func(file *source.File) bool {
		if file.Path == input.Name {
			return true
		}
		path := resolved(file.Path)
		above, _, installed := strings.Cut(path, "/node_modules/")
		return within(root, path) || installed && within(above, root)
	}
}

// resolved returns an absolute path with no link in it, or "".
func resolved(path string) string {
	// The working directory may have been reached through a link, so ".." is resolved first.
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return ""
	}
	if !filepath.IsAbs(path) {
		here, _ := filepath.Abs(".")
		path = filepath.Join(resolved(here+"/"), path)
	}
	return filepath.ToSlash(path)
}

func within(dir, path string) bool {
	return dir != "" && strings.HasPrefix(path+"/", strings.TrimSuffix(dir, "/")+"/")
}
