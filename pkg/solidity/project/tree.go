package project

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"symexplainer/pkg/solidity/source"
)

// tree is a hierarchy of files, on the disk or in memory. Its paths are absolute, with slashes.
type tree interface {
	isFile(at string) bool
	isDir(at string) bool
	read(at string) (string, error)
	// entries lists a folder by name, with links followed.
	entries(dir string) ([]entry, error)
	// real resolves links, so that one file has one path.
	real(at string) string
	// show returns a path as the user would write it.
	show(at string) string
}

type entry struct {
	name  string
	isDir bool
}

func isSolidity(name string) bool { return strings.EqualFold(path.Ext(name), ".sol") }

// ancestors returns dir and the folders above it, nearest first.
func ancestors(dir string) []string {
	dirs := []string{dir}
	for parent := path.Dir(dir); parent != dir && parent != "."; dir, parent = parent, path.Dir(parent) {
		dirs = append(dirs, parent)
	}
	return dirs
}

type diskTree struct {
	// workDir is what paths are shown relative to, or empty where the user gave an absolute one.
	workDir string
}

// newDiskTree returns the disk as seen by a user who typed name, and name's path in it.
func newDiskTree(name string) (disk diskTree, at string, err error) {
	if !filepath.IsAbs(name) {
		if disk.workDir, err = os.Getwd(); err != nil {
			return disk, "", err
		}
		// ".." must mean what it means to the system, even where the shell came through a link.
		disk.workDir = disk.real(disk.workDir)
	}
	return disk, filepath.ToSlash(filepath.Join(disk.workDir, name)), nil
}

func (diskTree) isFile(at string) bool {
	info, err := os.Stat(at)
	return err == nil && info.Mode().IsRegular()
}

func (diskTree) isDir(at string) bool {
	info, err := os.Stat(at)
	return err == nil && info.IsDir()
}

func (d diskTree) read(at string) (string, error) {
	data, err := readFile(d.show(at), at, MaxSourceBytes)
	return string(data), err
}

func (d diskTree) entries(dir string) ([]entry, error) {
	listed, err := os.ReadDir(dir)
	if err != nil {
		return nil, unreadable(d.show(dir), err)
	}
	entries := make([]entry, len(listed))
	for i, item := range listed {
		isLink := item.Type()&fs.ModeSymlink != 0
		entries[i] = entry{item.Name(), item.IsDir() || isLink && d.isDir(path.Join(dir, item.Name()))}
	}
	return entries, nil
}

func (diskTree) real(at string) string {
	if resolved, err := filepath.EvalSymlinks(at); err == nil {
		return filepath.ToSlash(resolved)
	}
	return at
}

func (d diskTree) show(at string) string {
	if d.workDir == "" {
		return at
	}
	return relativeTo(d.workDir, at)
}

type memoryTree struct {
	files map[string]string
	dirs  map[string][]entry
	// top is what paths are shown relative to.
	top string
}

func newMemoryTree() *memoryTree {
	return &memoryTree{files: map[string]string{}, dirs: map[string][]entry{"/": nil}, top: "/"}
}

func (m *memoryTree) add(at, text string) {
	known := m.isFile(at)
	m.files[at] = text
	for isDir := false; !known; isDir = true {
		dir := path.Dir(at)
		known = m.isDir(dir)
		m.dirs[dir] = append(m.dirs[dir], entry{path.Base(at), isDir})
		at = dir
	}
}

func (m *memoryTree) size() int { return len(m.files) + len(m.dirs) }

func (m *memoryTree) isFile(at string) bool {
	_, ok := m.files[at]
	return ok
}

func (m *memoryTree) isDir(at string) bool {
	_, ok := m.dirs[at]
	return ok
}

func (m *memoryTree) read(at string) (string, error) {
	text, ok := m.files[at]
	if !ok {
		return "", failure(source.Unreadable, "%s is not in the archive", m.show(at))
	}
	return text, nil
}

func (m *memoryTree) list(dir string) []entry {
	return slices.SortedFunc(slices.Values(m.dirs[dir]), func(a, b entry) int { return cmp.Compare(a.name, b.name) })
}

func (m *memoryTree) entries(dir string) ([]entry, error) { return m.list(dir), nil }

func (*memoryTree) real(at string) string { return at }

func (m *memoryTree) show(at string) string { return relativeTo(m.top, at) }
