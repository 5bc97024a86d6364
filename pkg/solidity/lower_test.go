package solidity_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"symexplainer/pkg/solidity"
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/parser"
	"symexplainer/pkg/solidity/source"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func readAll(tb testing.TB, pattern string) map[string]string {
	tb.Helper()
	paths, err := filepath.Glob(pattern)
	require.NoError(tb, err)
	require.NotEmpty(tb, paths)
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(tb, err)
		texts[path] = string(text)
	}
	return texts
}

func lowerLast(t *testing.T, text string) *ir.Contract {
	t.Helper()
	p := load(text)
	require.Empty(t, p.Broken)
	c := p.Contracts[len(p.Contracts)-1].Lower()
	require.NoError(t, ir.Check(c))
	return c
}

func signatures(c *ir.Contract) []string {
	var signatures []string
	for _, entry := range c.Entries {
		signatures = append(signatures, entry.Signature())
	}
	return signatures
}

func unsupported(c *ir.Contract) []string {
	var reasons []string
	for _, fn := range c.Funcs() {
		ir.Walk(fn.Body, func(stmt ir.Stmt) {
			if u, ok := stmt.(*ir.Unsupported); ok {
				reasons = append(reasons, u.Reason)
			}
		})
	}
	return reasons
}

func TestGolden(t *testing.T) {
	for path, text := range readAll(t, "testdata/golden/*.sol") {
		got, golden := ir.Print(lowerLast(t, text)), strings.TrimSuffix(path, ".sol")+".ir"
		if *update {
			require.NoError(t, os.WriteFile(golden, []byte(got), 0o600))
		}
		assert.Equal(t, readAll(t, golden)[golden], got, path)
		assert.Equal(t, got, ir.Print(lowerLast(t, "\uFEFF// \xe9\r\n"+strings.ReplaceAll(text, "\n", "\r\n"))), path)
	}
}

func TestEveryConstructLowers(t *testing.T) {
	for path, text := range readAll(t, "testdata/programs/*.sol") {
		p := load(text)
		require.Empty(t, p.Broken)
		var group sync.WaitGroup
		for _, c := range p.Contracts {
			group.Go(func() {
				assert.NoError(t, ir.Check(c.Lower()), path)
				assert.Empty(t, unsupported(c.Lower()), path)
				assert.Equal(t, signatures(c.Lower()), signatures(c.Outline()), path)
			})
		}
		group.Wait()
	}
}

func TestStorageLayout(t *testing.T) {
	c := lowerLast(t, `pragma solidity ^0.8.29;
		type Small is uint24;
		contract Base { uint128 a; bool b; uint constant SKIPPED = 3; }
		contract Side { address c; }
		contract C is Base, Side layout at 10 {
			enum E { X } struct S { uint8 x; uint256 y; uint8 z; }
			E d; Small e; S f; uint8 g; uint40[7] h; bytes4 i; mapping(uint => uint) j; S[2][SKIPPED] k;
			function() external l; function() internal m; string n;
			uint8 transient o; bool transient p; uint8 immutable q = 1; uint8 immutable r = 2; uint8 s;
		}`)
	var got []string
	for _, v := range c.Variables {
		got = append(got, strings.TrimPrefix(fmt.Sprintf("%s %s=%s+%d", v.Space, v.Name, v.Slot, v.Offset), "storage "))
	}
	assert.Equal(t, "a=10+0, b=10+128, c=11+0, d=11+160, e=11+168, f=12+0, g=15+0, h=16+0, i=18+0, j=19+0, k=20+0, "+
		"l=38+0, m=38+192, n=39+0, transient o=0+0, transient p=0+8, immutable q=0+0, immutable r=1+0, s=40+0",
		strings.Join(got, ", "))
}

func TestSameNamedVariablesHaveTheirOwnSlots(t *testing.T) {
	c := lowerLast(t, `pragma solidity ^0.4.24;
		contract A { uint public n; function f() public { n = 1; } }
		contract B is A { uint public n; }`)
	assert.Equal(t, []string{"n()", "f()"}, signatures(c))
	assert.Contains(t, ir.Print(c), "v1 = load.storage[0:256] 1\n")
	assert.Contains(t, ir.Print(c), "store.storage[0:256] 0, 1\n")
}

func TestAFunctionTakesThePlaceOfItsNamesakeGetter(t *testing.T) {
	c := lowerLast(t, `pragma solidity ^0.4.18;
		contract C { mapping(address => bool) public listed; function listed(address a) external { listed[a] = true; } }`)
	require.Equal(t, []string{"listed(address)"}, signatures(c))
	assert.Equal(t, ir.NonPayable, c.Entries[0].Mutability)
	assert.Empty(t, unsupported(c))
}

func TestTypeOfAPowerByVersion(t *testing.T) {
	for version, want := range map[string][2]int{"0.5.17": {8, 16}, "0.6.12": {8, 8}, "0.7.0": {256, 8}} {
		c := lowerLast(t, "pragma solidity "+version+"; contract C { function f(uint8 a, uint16 b) public { 10 ** a; a ** b; } }")
		body := c.Entries[0].Func.Body
		assert.Equal(t, want, [2]int{body[0].(*ir.Arith).Bits, body[1].(*ir.Arith).Bits}, version)
	}
}

func TestSpansShowTheStatement(t *testing.T) {
	c := lowerLast(t, `contract C { uint n; function f(uint a) public returns (uint) { require(a > 1, "low"); n += a; return a; } }`)
	spans := map[string]string{}
	ir.Walk(c.Entries[0].Func.Body, func(stmt ir.Stmt) { spans[fmt.Sprintf("%T", stmt)] = stmt.Place().Text() })
	assert.Equal(t, map[string]string{
		"*ir.Builtin": "a > 1", "*ir.If": "a > 1", "*ir.Revert": `require(a > 1, "low")`, "*ir.Load": "n",
		"*ir.Arith": "n += a", "*ir.Store": "n += a", "*ir.Move": "return a;", "*ir.Leave": "return a;",
	}, spans)
}

func TestDefinitionsThatNeverEnd(t *testing.T) {
	const use = "contract C { S0 s; function f() public { s = s; } }"
	for text, want := range map[string]string{
		"contract C { function() external g; function f() public { g.unknown; } }": "has no member",
		"struct S0 { S0 s; }" + use: "depends on itself",
		lines(1000, "struct S%d { S%d s; }") + "struct S1000 { uint n; }" + use:                                                      "chain of more than",
		lines(1000, "uint constant K%d = K%d;") + "uint constant K1000 = 1; contract C { uint n = K0; }":                             "chain of more than",
		lines(40, "struct S%[1]d { S%[2]d a; S%[2]d b; }") + "struct S40 { uint n; } contract C { function f(S0 memory) public {} }": "parts to encode",
	} {
		assert.Contains(t, strings.Join(unsupported(lowerLast(t, text)), "\n"), want)
	}
}

func TestLiteralsFoldExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := rapid.Int64Range(0, 1e6).Draw(t, "a"), rapid.Int64Range(1, 1e6).Draw(t, "b")
		p := load(fmt.Sprintf("contract C { uint n = (%[1]d / %[2]d + 2**300) * %[2]d - (%[2]d << 300) + %[1]d %% %[2]d * 0.5e1; }", a, b))
		store := p.Contracts[0].Lower().Constructor.Func.Body[0].(*ir.Store)
		require.Equal(t, a+a%b*5, store.Src.Const.Int64())
	})
}

func TestCheckFindsAnUnassignedLocal(t *testing.T) {
	c := lowerLast(t, "contract C { function f(bool c) public returns (uint) { return c ? 1 : 2; } }")
	c.Entries[0].Func.Body[0].(*ir.If).Else = nil
	assert.ErrorContains(t, ir.Check(c), "reads a local that may have no value")
}

func FuzzLower(f *testing.F) {
	for _, text := range readAll(f, "testdata/*/*.sol") {
		f.Add(text)
		// Small seeds mutate into valid code far more often: one function with the declarations.
		var declarations, functions []string
		for line := range strings.Lines(text) {
			switch line = strings.TrimSpace(line); {
			case strings.HasPrefix(line, "function ") && strings.HasSuffix(line, "}"):
				functions = append(functions, line)
			case strings.HasPrefix(line, "struct "), strings.Contains(line, " public ") && strings.HasSuffix(line, ";"):
				declarations = append(declarations, line)
			}
		}
		for _, function := range functions {
			f.Add("contract C {" + function + "}")
			f.Add("contract C {" + strings.Join(declarations, "") + function + "}")
		}
	}
	f.Fuzz(func(t *testing.T, text string) { requireSoundIR(t, text) })
}

func requireSoundIR(t require.TestingT, text string) {
	p := solidity.Load(&source.Input{Roots: []*source.File{{Text: text}}})
	for _, err := range p.Broken {
		require.NotEqual(t, source.Internal, err.Code, err.Error())
	}
	for _, c := range p.Contracts {
		require.NoError(t, ir.Check(c.Lower()))
		require.NotContains(t, strings.Join(unsupported(c.Lower()), "\n"), "internal error")
	}
}

// Changed bytes rarely parse. One node in the place of another does, and is mostly ill-typed.
func TestIllTypedCodeGivesSoundIR(t *testing.T) {
	for path, text := range readAll(t, "testdata/programs/*.sol") {
		tree, err := parser.Parse(&source.File{Text: text})
		require.Nil(t, err)
		var expressions []source.Span
		ast.Inspect(tree, func(node ast.Node) bool {
			if !strings.ContainsAny(node.Place().Text(), ";{") {
				expressions = append(expressions, node.Place())
			}
			return true
		})
		t.Run(path, rapid.MakeCheck(func(t *rapid.T) {
			random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
			hole, filler := expressions[random.IntN(len(expressions))], expressions[random.IntN(len(expressions))]
			t.Logf("line %d: %s in place of %s", hole.Line(), filler.Text(), hole.Text())
			requireSoundIR(t, text[:hole.Start]+filler.Text()+text[hole.End:])
		}))
	}
}
