package project

import (
	"path"
	"slices"
	"strings"

	"symexplainer/pkg/solidity/source"
)

const nodeModules = "node_modules"

// isSupport tells tests, scripts and mocks by where and how the tools' conventions file them.
func isSupport(relative string) bool {
	dirs, file := path.Split(strings.ToLower(relative))
	for dir := range strings.SplitSeq(dirs, "/") {
		switch dir {
		case "test", "tests", "testing", "script", "scripts", "mock", "mocks", "echidna", "certora":
			return true
		}
	}
	rest, mockFirst := strings.CutPrefix(path.Base(relative), "Mock")
	mockFirst = mockFirst && rest != "" && (rest[0] < 'a' || rest[0] > 'z')
	return mockFirst || strings.HasSuffix(relative, "Mock.sol") ||
		strings.HasSuffix(file, ".t.sol") || strings.HasSuffix(file, ".s.sol")
}

// unitRole gives a role by a source unit's name alone.
func unitRole(name string) source.Role {
	parts := strings.Split(strings.TrimLeft(path.Clean(name), "/"), "/")
	installed := len(parts) > 2 && slices.Contains([]string{"lib", "dependencies", "npm", ".deps"}, parts[0])
	switch {
	case len(parts) == 1:
		return source.Own
	case installed, strings.HasPrefix(name, "@"), strings.Contains(name, "://"), slices.Contains(parts, nodeModules):
		return source.Dependency
	case isSupport(name):
		return source.Support
	}
	return source.Own
}

// promote makes the files of the foremost role the user's own. Someone who hands over nothing
// but mocks, or nothing but a library's files, means those.
func promote(files []*source.File) {
	foremost := source.Dependency
	for _, file := range files {
		foremost = min(foremost, file.Role)
	}
	for _, file := range files {
		if file.Role == foremost {
			file.Role = source.Own
		}
	}
}
