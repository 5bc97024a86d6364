package evmtest

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"symexplainer/pkg/solidity/source"
)

// Input reads a file that may import the libraries. If edit is set, each library file's text goes
// through it.
func Input(t testing.TB, file string, edit func(name, text string) string) *source.Input {
	t.Helper()
	text, err := os.ReadFile(file) //nolint:gosec // A test's own file.
	require.NoError(t, err)
	root := &source.File{Name: filepath.Base(file), Path: file, Text: string(text), Role: source.Own}
	return &source.Input{Name: file, Roots: []*source.File{root}, Importer: &libraries{NodeModules(t), edit, map[string]*source.File{}}}
}

type libraries struct {
	dir   string
	edit  func(name, text string) string
	files map[string]*source.File
}

func (l *libraries) Import(from *source.File, name string) (*source.File, error) {
	if strings.HasPrefix(name, ".") {
		name = path.Join(path.Dir(from.Name), name)
	}
	if l.files[name] == nil {
		text, err := os.ReadFile(filepath.Join(l.dir, name)) //nolint:gosec // A test's own import.
		if err != nil {
			return nil, err
		}
		l.files[name] = &source.File{Name: name, Path: name, Text: string(text), Role: source.Dependency}
		if l.edit != nil {
			l.files[name].Text = l.edit(name, string(text))
		}
	}
	return l.files[name], nil
}
