package parser_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/parser"
	"symexplainer/pkg/solidity/source"
)

func parse(text string) (*ast.File, *source.Error) {
	return parser.Parse(&source.File{Path: "a.sol", Text: text})
}

func inFunction(body string) string { return "contract C { function f() public {\n" + body + "\n} }" }

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for _, c := range []struct {
		text string
		code source.Code
		want string
	}{
		{"", source.Empty, "1:1: the file is empty"},
		{"\uFEFF \r\n", source.Empty, "1:1: the file is empty"},
		{"\x7fELF\x00\x01", source.Binary, "1:1: the file holds NUL bytes, so it is binary or UTF-16 and not Solidity text"},
		{"\xff\xfec\x00o\x00", source.Binary, "1:1: the file is saved as UTF-16; save it as UTF-8"},
		{"contract C {\n/* open", source.Syntax, "2:1: this comment is never closed"},
		{"contract C {\n", source.Syntax, "1:13: expected '}', found the end of the file"},
		{"contract {}", source.Syntax, "1:10: expected a name, found '{'"},
		{"}", source.Syntax, "1:1: expected a pragma, an import, a contract or another definition, found '}'"},
		{"contract C { uint x }", source.Syntax, "1:19: expected ';' after 'x', found '}'"},
		{"pragma solidity ^0.8.0\ncontract C { uint x; }", source.Syntax, "1:1: expected ';' at the end of this pragma"},
		{"import 'a.sol'\ncontract C {}", source.Syntax, `1:8: expected ';' after ''a.sol'', found 'contract'`},
		{inFunction(`s = "open;`), source.Syntax, "2:5: this string is not closed on its line"},
		{inFunction("x = “a”;"), source.Syntax, `2:5: unexpected character '\u201c'`},
		{inFunction("x = \xe9;"), source.Syntax, "2:5: unexpected byte 0xe9"},
		{inFunction("x = 1\ny = 2;"), source.Syntax, "2:5: expected ';' after '1', found 'y'"},
		{inFunction("g()\nh();"), source.Syntax, "2:3: expected ';' after ')', found 'h'"},
		{inFunction("x = 1 + ;"), source.Syntax, "2:9: expected an expression, found ';'"},
		{inFunction("g(1, 2;"), source.Syntax, "2:7: expected ')', found ';'"},
		{inFunction("x = (a b);"), source.Syntax, "2:8: expected ')', found 'b'"},
		{inFunction("emit E;"), source.Syntax, "2:6: expected a call"},
		{inFunction(`x = hex"abc";`), source.Syntax, "2:5: a hex literal needs an even number of digits"},
		{inFunction("assembly { f() := 1 }"), source.Syntax, "2:12: expected a variable before ':='"},
	} {
		_, err := parse(c.text)
		if assert.NotNil(t, err, c.text) {
			assert.Equal(t, c.code, err.Code, c.text)
			assert.Equal(t, "a.sol:"+c.want, err.Error())
		}
	}
}

func TestLaterKeywordsAreNamesElsewhere(t *testing.T) {
	for _, name := range strings.Fields("from error revert emit global layout at transient calldata unchecked " +
		"override virtual immutable fallback receive constructor leave gwei szabo") {
		_, err := parse("contract C { function " + name + "(uint " + name + ") { uint " + name + " = g(" + name + "); " + name + " = x." + name + "; } }")
		assert.Nil(t, err, name)
	}
}

func TestRareSyntax(t *testing.T) {
	for _, text := range []string{
		`pragma solidity >=0.4.22<0.6.0; pragma solidity 0.5.0; pragma experimental "v0.5.0"; error E();`,
		`import * as A from "a"; import {B as C, D} from 'b'; import "c" as E;`,
		"contract C { function (uint) external returns (uint)[] public fs; function () external g; function () payable {} }",
		"contract C is A.B(1), D layout at 2**8 { mapping(address owner => uint[2] held) m; modifier m1 virtual; }",
		inFunction("(, uint[] memory a, A.B storage b) = g{value: 1}({x: 1}); (a, ) = (.5e1, 1_000 gwei); new A.B[](1)[0];"),
		inFunction("try new A{salt: s}() returns (A a) {} catch Error(string memory) {} catch {} do x--; while (i-->0);"),
		inFunction(`assembly "evmasm" ("memory-safe") { let a, b := f(x.slot) return(0, byte(address(), "s")) loop: 1 =: a jump(loop) }`),
		inFunction("mapping(uint => uint) storage m = n; function() internal p = q; address payable[] memory r = s[1:];"),
	} {
		_, err := parse(text)
		assert.Nil(t, err, text)
	}
}

func firstExpression(t *testing.T, text string) ast.Expr {
	t.Helper()
	file, err := parse(inFunction(text + ";"))
	require.Nil(t, err)
	return file.Decls[0].(*ast.Contract).Members[0].(*ast.Function).Body.Stmts[0].(*ast.ExprStmt).X
}

func bracketed(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Binary:
		return "(" + bracketed(e.X) + " " + e.Op + " " + bracketed(e.Y) + ")"
	case *ast.Assign:
		return "(" + bracketed(e.Target) + " " + e.Op + "= " + bracketed(e.Value) + ")"
	case *ast.Conditional:
		return "(" + bracketed(e.Cond) + " ? " + bracketed(e.Then) + " : " + bracketed(e.Else) + ")"
	}
	return e.Place().Text()
}

func TestPrecedence(t *testing.T) {
	for text, want := range map[string]string{
		"a - b - c * d":           "((a - b) - (c * d))",
		"-a ** b ** c * d":        "((-a ** (b ** c)) * d)",
		"a & b == c | d << 1 + e": "((a & b) == (c | (d << (1 + e))))",
		"a || !b.c[1] && d < e":   "(a || (!b.c[1] && (d < e)))",
		"a = b += c ? d : e = f":  "(a = (b += (c ? d : (e = f))))",
	} {
		assert.Equal(t, want, bracketed(firstExpression(t, text)))
	}
}

func TestStringsKeepTheirBytes(t *testing.T) {
	text := firstExpression(t, `"a\x80\u00e9\"\'" 'b\`+"\r\n"+`c' hex"00_ff" unicode"é`+"\xe9\"")
	assert.Equal(t, "a\x80é\"'bc\x00\xffé\xe9", text.(*ast.String).Value)
}

func TestSpansAreByteOffsetsOfTheSavedFile(t *testing.T) {
	file := &source.File{Text: "\uFEFF// caf\xe9 ☕\r\ncontract C { /* \x00 **/ string s = \"// no\"; }"}
	tree, err := parser.Parse(file)
	require.Nil(t, err)
	name := tree.Decls[0].(*ast.Contract).Name
	assert.Equal(t, "C", name.Span.Text())
	assert.Equal(t, 2, name.Span.Line())

	var comments []string
	for _, span := range parser.Comments(file) {
		comments = append(comments, span.Text())
	}
	assert.Equal(t, []string{"// caf\xe9 ☕", "/* \x00 **/"}, comments)
}

func TestLimits(t *testing.T) {
	repeat := func(text string) string { return strings.Repeat(text, parser.MaxNesting+1) }
	for name, text := range map[string]string{
		"size":        strings.Repeat(" ", parser.MaxSourceSize) + "contract C {}",
		"tokens":      inFunction(strings.Repeat("a;", parser.MaxTokens/2)),
		"parentheses": inFunction(repeat("(")),
		"blocks":      inFunction(repeat("{")),
		"sum":         inFunction(repeat("a + ") + "a;"),
		"negations":   inFunction(repeat("!") + "a;"),
		"members":     inFunction("a" + repeat(".b") + ";"),
		"calls":       inFunction("a" + repeat("(1, 2)") + ";"),
		"options":     inFunction("a" + repeat("{gas: 1}") + ";"),
		"else":        inFunction(repeat("if (a) b; else ") + "c;"),
		"do":          inFunction(repeat("do ")),
		"assembly":    inFunction("assembly { " + repeat("not(")),
		"cases":       inFunction("assembly { switch a " + repeat("case 1 { f(1) } ") + "}"),
	} {
		_, err := parse(text)
		if assert.NotNil(t, err, name) {
			assert.Equal(t, source.Limit, err.Code, name)
		}
	}
}

func TestLongIsNotDeep(t *testing.T) {
	repeat := func(text string) string { return strings.Repeat(text, 2*parser.MaxNesting) }
	_, err := parse(inFunction(repeat("if (a) { b = c + 1; } ") + "x = [" + repeat("-1, ") + "1]; assembly { " + repeat("a := f(b) ") + "}"))
	assert.Nil(t, err)
}

func programs(tb testing.TB) []string {
	tb.Helper()
	paths, err := filepath.Glob("../testdata/*/*.sol")
	require.NoError(tb, err)
	var texts []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(tb, err)
		texts = append(texts, string(text))
	}
	return texts
}

func FuzzParse(f *testing.F) {
	for _, text := range programs(f) {
		for part := range strings.SplitSeq(text, "\n\n") {
			f.Add(part)
			f.Add("contract C {" + part + "}")
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := parse(text)
		if err != nil {
			require.NotEqual(t, source.Internal, err.Code, err.Error())
			return
		}
		ast.Inspect(tree, func(node ast.Node) bool {
			if node.Place().Text() == "" {
				t.Fatalf("a %T has no span", node)
			}
			return true
		})
	})
}

func BenchmarkParse(b *testing.B) {
	text := strings.Join(programs(b), "\n")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		_, err := parse(text)
		require.Nil(b, err)
	}
}
