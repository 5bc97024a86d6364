package render_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"io"
	"math/big"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"symexplainer/pkg/report"
	"symexplainer/pkg/report/render"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func rendered(t require.TestingT, format render.Format, options render.Options, reports ...*report.Report) string {
	var out strings.Builder
	w, err := render.New(format, &out, options)
	require.NoError(t, err)
	for _, r := range reports {
		require.NoError(t, w.Write(r))
	}
	require.NoError(t, w.Close())
	return out.String()
}

func batch() []*report.Report {
	return []*report.Report{sample(), {Input: "Vault.sol"}, report.Failed("Gone.sol", io.ErrUnexpectedEOF)}
}

func TestGoldenFiles(t *testing.T) {
	for _, format := range []render.Format{render.Text, render.Markdown, render.SARIF, render.HTML} {
		name := "testdata/batch." + string(format)
		got := strings.Replace(rendered(t, format, render.Options{Version: "v1"}, batch()...), render.Stylesheet, "", 1)
		if *update {
			require.NoError(t, os.WriteFile(name, []byte(got), 0o644))
		}
		want, err := os.ReadFile(name)
		require.NoError(t, err)
		assert.Equal(t, string(want), got, "to accept a change, run go test -update")
	}
}

func TestColorChangesNothingElse(t *testing.T) {
	colored := rendered(t, render.Text, render.Options{Color: true}, batch()...)
	assert.Contains(t, colored, "\x1b[1;31mhigh[")
	assert.Equal(t, rendered(t, render.Text, render.Options{}, batch()...), regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(colored, ""))
}

func TestTextSaysEachThingOnce(t *testing.T) {
	first, second := sample(), sample()
	c := &second.Contracts[0]
	c.Assumptions = append(c.Assumptions, "Gas does not run out.")
	proved := slices.IndexFunc(c.Findings, func(f report.Finding) bool { return f.Proof != nil })
	c.Findings[proved].Proof.Steps[1].Timestamp = "13"
	c.Findings[proved].Proof.Steps[1].Caller = "0x0000000000000000000000000000000000010000"
	base := &report.Location{File: "lib/Base.sol", Line: 7}
	c.Checks = []report.Check{
		{Rule: "a/one", Function: "f", Verdict: report.Bounded, Reason: "two turns (line 7)", Location: base},
		{Rule: "a/two", Function: "f", Verdict: report.Bounded, Reason: "other"},
		{Rule: "a/six", Function: "f", Verdict: report.Bounded, Reason: "two turns (line 7)", Location: base},
	}
	got := rendered(t, render.Text, render.Options{}, first, second, second)
	assert.Contains(t, got, "a/one  f\n  bounded    a/six  f\n             ^ two turns (lib/Base.sol:7)\n")
	assert.Contains(t, got, "assumed as above, and:\n  - Gas does not run out.\n")
	assert.Contains(t, got, "assumed: as above\n")
	assert.Contains(t, got, "address(0x10000): buy()")
	assert.Equal(t, 1, strings.Count(got, " later\n"))
}

func TestJSONIsAnObjectForOneReportAndAnArrayOtherwise(t *testing.T) {
	for _, value := range []any{sample(), batch(), []*report.Report{}} {
		reports, ok := value.([]*report.Report)
		if !ok {
			reports = []*report.Report{sample()}
		}
		want, err := json.Marshal(value)
		require.NoError(t, err)
		assert.JSONEq(t, string(want), rendered(t, render.JSON, render.Options{}, reports...))
		assert.Equal(t, len(reports), strings.Count(rendered(t, render.JSONLines, render.Options{}, reports...), "\n"))
	}
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("../../../.tools/sarif-schema.json")
	require.NoError(t, err, "run scripts/setup.sh sarif-schema")
	outside := sample()
	outside.Contracts[0].Location.File = "/elsewhere/a:b.sol"
	outside.Contracts[0].Findings[1].Location.File = "/repo/a:b.sol"
	for _, reports := range [][]*report.Report{nil, batch(), {outside, sample()}} {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(rendered(t, render.SARIF, render.Options{BaseDir: "/repo"}, reports...)))
		require.NoError(t, err)
		require.NoError(t, schema.Validate(document))
	}
	got := rendered(t, render.SARIF, render.Options{BaseDir: "/repo"}, outside)
	assert.Contains(t, got, `"uri": "./a:b.sol"`)
	assert.Contains(t, got, `"uri": "file:///elsewhere/a:b.sol"`)
}

// taint appends text to every plain string in a value. Named string types are our own words.
func taint(v reflect.Value, text string, seen map[any]bool) {
	switch v.Kind() {
	case reflect.String:
		if v.Type() == reflect.TypeFor[string]() && v.Len() > 0 {
			v.SetString(v.String() + text)
		}
	case reflect.Pointer:
		if !v.IsNil() && !seen[v.Interface()] {
			seen[v.Interface()] = true
			taint(v.Elem(), text, seen)
		}
	case reflect.Slice:
		for i := range v.Len() {
			taint(v.Index(i), text, seen)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.Name != "Span" {
				taint(value, text, seen)
			}
		}
	}
}

// elements lists a page's elements with their attributes' names, but for those that only style text.
func elements(t require.TestingT, page string) []string {
	root, err := html.Parse(strings.NewReader(page))
	require.NoError(t, err)
	var found []string
	for node := range root.Descendants() {
		isOurLink := node.Data == "a" && (strings.HasPrefix(node.Attr[0].Val, "https://eips.ethereum.org/") || strings.HasPrefix(node.Attr[0].Val, "#"))
		if node.Type == html.ElementNode && !isOurLink && !slices.Contains([]string{"code", "span", "mark"}, node.Data) {
			found = append(found, node.Data)
			for _, attribute := range node.Attr {
				found = append(found, attribute.Key+"=")
			}
		}
	}
	return found
}

func TestStrangersTextStaysText(t *testing.T) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()))
	pages := func(t require.TestingT, text string) (fromHTML, fromMarkdown []string) {
		r := sample()
		taint(reflect.ValueOf(r), text, map[any]bool{})
		for _, format := range render.Formats {
			out := rendered(t, format, render.Options{}, r)
			assert.False(t, strings.ContainsAny(out, "\x1b\r\u202e\u009b\x7f\U000e0041"), format)
			if strings.HasPrefix(format.MediaType(), "application/") {
				assert.True(t, json.Valid([]byte(out)), format)
			}
		}
		var converted bytes.Buffer
		require.NoError(t, markdown.Convert([]byte(rendered(t, render.Markdown, render.Options{}, r)), &converted))
		return elements(t, rendered(t, render.HTML, render.Options{}, r)), elements(t, converted.String())
	}
	wantHTML, wantMarkdown := pages(t, "x")
	piece := rapid.SampledFrom([]string{"<script>", `"><img src=x>`, "`", "```", "|", `\`, " ", "\n", "\n\n# h", "[a](http://b.c)", "www.b.c", "a@b.cd",
		"*a*", "</details>", "\x1b[2J", "\r", "\u202e", "\u009b", "\x7f", "\U000e0041", "\xff"})
	check := func(t require.TestingT, text string) {
		gotHTML, gotMarkdown := pages(t, text+"x")
		assert.Equal(t, wantHTML, gotHTML)
		assert.Equal(t, wantMarkdown, gotMarkdown)
	}
	check(t, "`a@b.cd")
	rapid.Check(t, func(t *rapid.T) { check(t, strings.Join(rapid.SliceOfN(piece, 1, 4).Draw(t, "text"), "")) })
}

func TestNumber(t *testing.T) {
	for decimal, want := range map[string]string{
		"0": "0", "99999": "99999", "1234567": "1_234_567", largest: "2**256 - 1", "4294967296": "2**32", "-1000000": "-1_000_000",
		"1000000000000000000000000": "1_000_000e18", "999999999999999999": "1e18 - 1", "21000000000": "21e9",
		"50659039041325835497812305941300959685805618291772343904862543365517290242051": "0x7000000000000000000000000000000000000006ffffffffffffff0000000003", "1" + strings.Repeat("0", 60): "1e60",
	} {
		assert.Equal(t, want, render.Number(decimal))
	}
}

func TestNumberKeepsTheValue(t *testing.T) {
	evaluate := func(term string) *big.Int {
		term = strings.ReplaceAll(term, "_", "")
		if bits, ok := strings.CutPrefix(term, "2**"); ok {
			term = "0x1p" + bits
		}
		value, _ := new(big.Rat).SetString(term)
		return value.Num()
	}
	rapid.Check(t, func(t *rapid.T) {
		n := big.NewInt(rapid.SampledFrom([]int64{2, 10}).Draw(t, "base"))
		n.Exp(n, big.NewInt(rapid.Int64Range(0, 256).Draw(t, "exponent")), nil)
		n.Mul(n, big.NewInt(rapid.Int64Range(1, 2000).Draw(t, "factor")))
		n.Abs(n.Add(n, big.NewInt(rapid.Int64Range(-200_000, 200_000).Draw(t, "offset"))))
		terms := strings.Fields(render.Number(n.String()))
		got := evaluate(terms[0])
		if len(terms) == 3 {
			got.Add(got, evaluate(terms[1]+terms[2]))
		}
		assert.Equal(t, n.String(), got.String())
	})
}
