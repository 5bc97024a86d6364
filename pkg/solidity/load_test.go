package solidity_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/pkg/solidity"
	"symexplainer/pkg/solidity/source"
)

// project is an importer whose files are named by their import paths.
type project map[string]*source.File

func (p project) Import(_ *source.File, path string) (*source.File, error) {
	if p[path] == nil {
		return nil, fmt.Errorf("cannot find %s", path)
	}
	return p[path], nil
}

func input(texts map[string]string, roots ...string) *source.Input {
	files := project{}
	for name, text := range texts {
		files[name] = &source.File{Name: name, Path: name, Text: text, Role: source.Dependency}
	}
	in := &source.Input{Importer: files}
	for _, root := range roots {
		files[root].Role = source.Own
		in.Roots = append(in.Roots, files[root])
	}
	return in
}

func load(text string) *solidity.Program {
	return solidity.Load(input(map[string]string{"a.sol": text}, "a.sol"))
}

func names(p *solidity.Program) []string {
	var names []string
	for _, c := range p.Contracts {
		names = append(names, c.Name)
	}
	return names
}

func TestVersion(t *testing.T) {
	const plain, old = "contract C { function f() public {} }", "contract C { uint t = now; }"
	for text, want := range map[string]string{
		"pragma solidity ^0.8.4;" + plain:                                                                              "0.8.4",
		"pragma solidity ^0.8.0; pragma solidity >=0.8.7;" + plain:                                                     "0.8.7",
		"pragma solidity ^ 0.4.24 ;" + plain:                                                                           "0.4.24",
		"pragma solidity >0.4.99<0.6.0;" + plain:                                                                       "0.5.0",
		"pragma solidity 0.6.x || 0.7.1 - 0.7.3;" + plain:                                                              "0.6.0",
		"pragma solidity >=0.4.22 <0.9.0;" + plain:                                                                     "0.8.39",
		"pragma solidity >=0.4.22 <=0.8.6;" + plain:                                                                    "0.8.6",
		"pragma solidity >=0.4.22 <0.9.0;" + old:                                                                       "0.4.22",
		"pragma solidity >=0.5.0;" + plain + "contract D is C { function f() public {} }":                              "0.5.0",
		"pragma solidity >=0.5.0 <0.8.0; abstract contract A {}":                                                       "0.7.6",
		"pragma solidity >=0.6.0 <0.8.0; contract C { constructor() {} }":                                              "0.7.6",
		"pragma solidity >=0.6.0; contract C { function f() public returns (address payable) { return msg.sender; } }": "0.6.0",
		"pragma solidity ^0.8.0; error E();":                                                                           "0.8.39",
		plain:                                                                                                          "0.8.39 assumed",
		old:                                                                                                            "0.6.12 assumed",
		"contract C { function C() {} }":                                                                               "0.4.26 assumed",
		"contract C { uint m = uint(-1); }":                                                                            "0.7.6 assumed",
	} {
		p := load(text)
		if p.VersionAssumed {
			p.Version += " assumed"
		}
		assert.Equal(t, want, p.Version, text)
	}

	in := input(map[string]string{"a": plain}, "a")
	in.CompilerVersion = "0.5.17"
	p := solidity.Load(in)
	assert.Equal(t, "0.5.17", p.Version)
	assert.False(t, p.VersionAssumed)
}

func TestEachRootHasTheVersionOfItsImports(t *testing.T) {
	p := solidity.Load(input(map[string]string{
		"old": "pragma solidity ^0.4.24; contract Old {}",
		"new": `import "lib"; contract New {}`,
		"lib": "pragma solidity ^0.7.2; library L {}",
	}, "old", "new"))
	assert.Equal(t, "0.4.24", p.Contracts[0].Version)
	assert.Equal(t, "0.7.2", p.Contracts[1].Version)
	assert.False(t, p.Contracts[1].VersionAssumed)
}

func TestDeployableBefore06(t *testing.T) {
	p := load(`pragma solidity ^0.4.24;
		interface I { function supply() external view returns (uint); }
		library L {}
		contract Lacking is I {}
		contract ByVariable is I { uint public supply; }
		contract Hidden { constructor() internal {} }
		contract Needy { constructor(uint n) public {} }
		contract Unfed is Needy {}
		contract Fed is Unfed, Hidden { constructor() Needy(1) public {} }`)
	assert.Equal(t, []string{"ByVariable", "Needy", "Fed"}, names(p))
}

func TestOnlyOwnFilesHaveHeirs(t *testing.T) {
	p := solidity.Load(input(map[string]string{
		"own": `import "dep"; contract Token is Base {}`,
		"dep": `import "own"; contract Base {} contract Mock is Token {}`,
	}, "own"))
	require.Equal(t, []string{"Token", "Base", "Mock"}, names(p))
	assert.False(t, p.Contracts[0].Inherited)
	assert.True(t, p.Contracts[1].Inherited)
}

func TestImportsNameWhatTheyAskFor(t *testing.T) {
	p := solidity.Load(input(map[string]string{
		"main": `import {Base as First} from "a"; import "hub" as Hub; import "empty";
			contract Token is First, Hub.Base { function f() external pure returns (uint) { return Hub.N; } }`,
		"a":     "contract Base { uint public first; }",
		"hub":   `import "b"; import "main";`,
		"b":     "uint constant N = 2; contract Base { uint public second; }",
		"empty": "",
	}, "main"))
	require.Empty(t, p.Broken)
	assert.Equal(t, []string{"f()", "second()", "first()"}, signatures(p.Contracts[0].Outline()))
	assert.Empty(t, unsupported(p.Contracts[0].Lower()))
}

func TestOneBrokenFileSparesTheRest(t *testing.T) {
	p := solidity.Load(input(map[string]string{
		"a": `import "bad"; contract A {}`, "b": `import "a"; contract B {}`, "bad": "contract {",
		"c": "contract C {}", "d": "\nimport 'gone';",
	}, "a", "b", "c", "d"))
	assert.Equal(t, []string{"C"}, names(p))
	require.Len(t, p.Broken, 2)
	assert.Equal(t, "bad:1:10: expected a name, found '{'", p.Broken[0].Error())
	assert.Equal(t, "d:2:1: cannot find gone", p.Broken[1].Error())
	assert.Equal(t, source.MissingImport, p.Broken[1].Code)
}

func lines(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"\n", i, i+1)
	}
	return text.String()
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]source.Code{
		"contract A is B {} contract B is A {}":                       source.Invalid,
		"contract A is Missing {}":                                    source.Invalid,
		"contract A {} contract B is A {} contract C is B, A {}":      source.Invalid,
		"contract C { uint x = 2**2**255; }":                          source.Limit,
		"contract C { uint x = 1 << 1e30; }":                          source.Limit,
		"contract C { uint x = 1e999999999999; }":                     source.Limit,
		"contract C0 {}" + lines(300, "contract C%[2]d is C%[1]d {}"): source.Limit,
		lines(300, "contract C%d is C%d {}") + "contract C300 {}":     source.Limit,
	} {
		p := load(text)
		if assert.Len(t, p.Broken, 1, text) {
			assert.Equal(t, want, p.Broken[0].Code, text)
		}
		assert.Empty(t, p.Contracts)
	}
}

// endless has a file for every name, and each imports one more.
type endless struct{}

func (endless) Import(_ *source.File, path string) (*source.File, error) {
	return &source.File{Name: path, Text: `import "next";`}, nil
}

func TestFileLimit(t *testing.T) {
	p := solidity.Load(&source.Input{Roots: []*source.File{{Text: `import "next";`}}, Importer: endless{}})
	require.Len(t, p.Broken, 1)
	assert.Equal(t, source.Limit, p.Broken[0].Code)
}

// BenchmarkGrowth should cost about ten times as much at each step.
func BenchmarkGrowth(b *testing.B) {
	for _, count := range []int{50, 500, 5000} {
		functions := map[string]string{"0": "pragma solidity ^0.8.0; contract C {" +
			lines(count, "uint v%[1]d; function f%[1]d(uint a) public { v%[1]d += a; f%[2]d(a); }") + "}"}
		files := map[string]string{fmt.Sprint(count): "function g() {}"}
		for i := range count {
			files[fmt.Sprint(i)] = fmt.Sprintf(`import "%[2]d"; contract C%[1]d { function f() public { g(); } }`, i, i+1)
		}
		for name, texts := range map[string]map[string]string{"functions": functions, "files": files} {
			b.Run(fmt.Sprintf("%s/%d", name, count), func(b *testing.B) {
				for b.Loop() {
					for _, c := range solidity.Load(input(texts, "0")).Contracts {
						c.Lower()
					}
				}
			})
		}
	}
}
