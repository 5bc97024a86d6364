package foundry

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity"
	"symexplainer/pkg/solidity/parser"
	"symexplainer/pkg/solidity/sema"
	"symexplainer/pkg/solidity/source"
)

// marker is the last line of each file that a Project writes. Only such files are overwritten.
const marker = "Written by SymExplainer, which overwrites this file."

// oldestCompiler is the first that Foundry can drive.
const oldestCompiler = sema.V04 + 11

const baseConfig = `[profile.default]
match_path = "test/*.t.sol"
evm_version = "cancun"
ignored_warnings_from = ["src", "test"]
`

// Project is a Foundry project with a test for each of a report's proofs.
type Project struct {
	sources map[string]string
	names   map[*source.File]string
	cases   []testCase
	// compilers has the versions that suit each token's file.
	compilers map[string]string
	// pipeline indexes pipelines.
	pipeline int
}

type testCase struct {
	Test
	file    string
	finding *report.Finding
	// err says why there is no test.
	err error
}

// pipelines are the compiler's settings, fastest first. The later ones cope with deeper stacks.
var pipelines = [...]string{"optimizer = false", "optimizer = true", "optimizer = true\nvia_ir = true"}

// NewProject makes the project for a report that has just been made from input.
func NewProject(result *report.Report, input *source.Input) (*Project, error) {
	p := &Project{sources: map[string]string{}, names: map[*source.File]string{}, compilers: map[string]string{}}
	for c := range result.Contracts {
		contract := &result.Contracts[c]
		for f := range contract.Findings {
			finding := &contract.Findings[f]
			if finding.Proof == nil {
				continue
			}
			file, err := p.addSource(contract.Location.Span.File, input.Importer)
			if err != nil {
				return nil, err
			}
			test, err := newTest(file, contract.Name, finding)
			p.cases = append(p.cases, testCase{test, file, finding, err})
		}
	}
	if len(p.cases) > 0 {
		p.chooseCompilers(input)
	}
	return p, nil
}

// chooseCompilers keeps forge, which takes the newest compiler that a pragma allows, to the
// language that the scan read the token in.
func (p *Project) chooseCompilers(input *source.Input) {
	for _, contract := range solidity.Load(input).Contracts {
		version, _ := sema.ParseVersion(contract.Version)
		allowed := "^" + max(version-version%100, oldestCompiler).String()
		if input.CompilerVersion != "" {
			allowed = "=" + max(version, oldestCompiler).String()
		}
		if name := p.names[contract.Span.File]; slices.ContainsFunc(p.cases, func(test testCase) bool { return test.file == name }) {
			p.compilers[name] = allowed
		}
	}
}

// Len is the number of findings with a proof.
func (p *Project) Len() int { return len(p.cases) }

// addSource copies a file and all that it imports into one folder, so that no name from the input
// becomes a path and no remapping is needed. Lines keep their numbers.
func (p *Project) addSource(file *source.File, importer source.Importer) (string, error) {
	if name, added := p.names[file]; added {
		return name, nil
	}
	name := SourceName(file.Path)
	for n := 2; p.holdsSource(name); n++ {
		name = fmt.Sprintf("%s_%d.sol", strings.TrimSuffix(SourceName(file.Path), ".sol"), n)
	}
	p.names[file], p.sources[name] = name, ""

	tree, syntaxErr := parser.Parse(file)
	if syntaxErr != nil {
		return "", syntaxErr
	}
	var text strings.Builder
	done := 0
	for _, directive := range tree.Imports {
		imported, err := importer.Import(file, directive.Path)
		if err != nil {
			return "", err
		}
		target, err := p.addSource(imported, importer)
		if err != nil {
			return "", err
		}
		if at := strings.LastIndex(directive.Span.Text(), directive.Path); at >= 0 {
			start := int(directive.Span.Start) + at
			text.WriteString(file.Text[done:start] + "./" + target)
			done = start + len(directive.Path)
		}
	}
	text.WriteString(file.Text[done:])
	// solc and forge take neither a byte order mark nor foreign bytes.
	p.sources[name] = strings.ToValidUTF8(strings.TrimPrefix(text.String(), source.ByteOrderMark), "?")
	return name, nil
}

func (p *Project) holdsSource(name string) bool {
	for taken := range p.sources {
		if strings.EqualFold(taken, name) {
			return true
		}
	}
	return false
}

func (p *Project) files() map[string]string {
	config := baseConfig + pipelines[p.pipeline] + "\n"
	for _, name := range slices.Sorted(maps.Keys(p.compilers)) {
		config += fmt.Sprintf("\n[[profile.default.compilation_restrictions]]\npaths = %q\nversion = %q\n", "src/"+name, p.compilers[name])
	}
	files := map[string]string{"foundry.toml": config + "\n# " + marker + "\n"}
	const ending = "\n// " + marker + "\n"
	for name, text := range p.sources {
		files[filepath.Join("src", name)] = strings.TrimSuffix(text, ending) + ending
	}
	for _, test := range p.cases {
		if test.err == nil {
			files[filepath.Join("test", test.FileName)] = test.Source + ending
		}
	}
	return files
}

// Write saves the project in a folder. If a file that it did not write is in the way, it writes
// nothing.
func (p *Project) Write(dir string) error {
	files := p.files()
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		path := filepath.Join(dir, name)
		old, err := os.ReadFile(path) //nolint:gosec // The user names the folder.
		if err == nil && !bytes.HasSuffix(bytes.TrimSpace(old), []byte(marker)) {
			return fmt.Errorf("%s is in the way; choose a folder of its own for the Foundry tests", path)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(files[name]), 0o600); err != nil {
			return err
		}
	}
	return nil
}
