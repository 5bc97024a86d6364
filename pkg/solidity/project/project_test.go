package project_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"symexplainer/pkg/solidity/project"
	"symexplainer/pkg/solidity/source"
)

type files = map[string]string

var importDirective = regexp.MustCompile(`import "([^"]+)"`)

// closure follows an input's imports, and gives each file's role, or each failed import's message.
func closure(input *source.Input) files {
	roles := [...]string{"own", "support", "dependency"}
	got := files{}
	seen := map[*source.File]bool{}
	var visit func(*source.File)
	visit = func(file *source.File) {
		if seen[file] {
			return
		}
		seen[file] = true
		got[file.Path] += roles[file.Role]
		for _, match := range importDirective.FindAllStringSubmatch(file.Text, -1) {
			if imported, err := input.Importer.Import(file, match[1]); err != nil {
				got[match[1]] = err.Error()
			} else {
				visit(imported)
			}
		}
	}
	for _, root := range input.Roots {
		visit(root)
	}
	return got
}

func enter(t *testing.T, tree files) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range tree {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
	}
}

func zipped(t *testing.T, prefix string, tree files) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, text := range tree {
		w, err := archive.Create(prefix + name)
		require.NoError(t, err)
		_, err = w.Write([]byte(text))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return out.Bytes()
}

func tarred(t *testing.T, prefix string, tree files) []byte {
	t.Helper()
	var out bytes.Buffer
	packed := gzip.NewWriter(&out)
	archive := tar.NewWriter(packed)
	for name, text := range tree {
		require.NoError(t, archive.WriteHeader(&tar.Header{Name: prefix + name, Size: int64(len(text))}))
		_, err := archive.Write([]byte(text))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	require.NoError(t, packed.Close())
	return out.Bytes()
}

func requireCode(t *testing.T, code source.Code, err error, message string) {
	t.Helper()
	var failure *source.Error
	require.ErrorAs(t, err, &failure)
	assert.Equal(t, code, failure.Code)
	assert.Contains(t, failure.Message, message)
}

var foundry = files{
	"foundry.toml":   "[profile.default]\nsolc = '0.8.24'\nremappings = ['kit/=lib/old/']\n",
	"remappings.txt": "\uFEFF# newer\r\nkit/=lib/kit/contracts\r\n",
	"src/Coin.sol": `import "kit/Base.sol" import "mate/Auth.sol" import "src/lib/Math.sol"
		import "@vendor/Own.sol" import "deep/Deep.sol"`,
	"src/lib/Math.sol":                `import "../Coin.sol"`,
	"src/mocks/Fake.sol":              "contract Fake {}",
	"src/MockCoin.sol":                "",
	"src/Mockingbird.sol":             "",
	"test/Coin.t.sol":                 `import "forge-std/Test.sol"`,
	"flat/Coin.sol":                   "",
	"out/Coin.sol/Coin.sol":           "",
	"lib/kit/contracts/Base.sol":      `import "./Part.sol"`,
	"lib/kit/contracts/Part.sol":      "",
	"lib/mate/foundry.toml":           "",
	"lib/mate/remappings.txt":         "@vendor/=src/vendor/",
	"lib/mate/src/Auth.sol":           `import "src/lib/Math.sol"`,
	"lib/mate/src/lib/Math.sol":       "",
	"lib/mate/src/vendor/Own.sol":     "",
	"lib/mate/lib/deep/src/Deep.sol":  "",
	"lib/mate/src/NeverImported.sol":  "",
	"lib/mate/test/NeverImported.sol": "",
}

func TestProjectsReadTheSameFromFoldersAndArchives(t *testing.T) {
	cases := map[string]struct{ tree, want files }{
		"foundry": {foundry, files{
			"src/Coin.sol": "own", "src/lib/Math.sol": "own", "src/Mockingbird.sol": "own",
			"lib/kit/contracts/Base.sol": "dependency", "lib/kit/contracts/Part.sol": "dependency",
			"lib/mate/src/Auth.sol": "dependency", "lib/mate/src/lib/Math.sol": "dependency",
			"lib/mate/src/vendor/Own.sol": "dependency", "lib/mate/lib/deep/src/Deep.sol": "dependency",
		}},
		"hardhat workspace": {files{
			"remappings.txt":                             "",
			"packages/a b/hardhat.config.ts":             `export default { paths: { sources: "./sölidity" } }`,
			"packages/a b/sölidity/Coin.sol":             `import "@kit/contracts/Base.sol"`,
			"packages/a b/contracts/Stale.sol":           "",
			"node_modules/@kit/contracts/Base.sol":       `import "math/M.sol"`,
			"node_modules/@kit/node_modules/math/M.sol":  "",
			"node_modules/math/M.sol":                    "",
			"node_modules/@kit/contracts/mocks/Fake.sol": "",
		}, files{
			"packages/a b/sölidity/Coin.sol":            "own",
			"node_modules/@kit/contracts/Base.sol":      "dependency",
			"node_modules/@kit/node_modules/math/M.sol": "dependency",
		}},
		"plain folder": {files{
			"Coin.sol": `import "kit/Base.sol" import "test/Helper.sol"`, "lib/Math.sol": "", "test/Helper.sol": "",
			"lib/kit/src/Base.sol": "", ".hidden/A.sol": "", "notes.txt": "",
		}, files{"Coin.sol": "own", "lib/Math.sol": "own", "lib/kit/src/Base.sol": "dependency", "test/Helper.sol": "support"}},
		"nothing but mocks": {files{"mocks/A.sol": ""}, files{"mocks/A.sol": "own"}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			enter(t, c.tree)
			input, err := project.Open(".")
			require.NoError(t, err)
			assert.True(t, input.Local)
			assert.Equal(t, c.want, closure(input))

			for _, archive := range [][]byte{zipped(t, "", c.tree), tarred(t, "./", c.tree)} {
				input, err = project.FromBytes("upload", archive)
				require.NoError(t, err)
				assert.False(t, input.Local)
				assert.Equal(t, c.want, closure(input))
			}
		})
	}
}

func TestAnArchivesOuterFolderIsDropped(t *testing.T) {
	input, err := project.FromBytes("upload", zipped(t, "coin-main/", foundry))
	require.NoError(t, err)
	assert.Equal(t, "src/Coin.sol", input.Roots[0].Path)
	assert.Equal(t, "0.8.24", input.CompilerVersion)
}

func TestAFileUsesTheProjectAroundIt(t *testing.T) {
	enter(t, foundry)
	t.Chdir("src/lib")
	input, err := project.Open("../Coin.sol")
	require.NoError(t, err)
	require.Len(t, input.Roots, 1)
	assert.Equal(t, "src/Coin.sol", input.Roots[0].Name)
	got := closure(input)
	assert.Equal(t, "own", got["Math.sol"])
	assert.Equal(t, "dependency", got["../../lib/kit/contracts/Base.sol"])
}

func TestWhatTheUserNamesIsTheirOwn(t *testing.T) {
	enter(t, foundry)
	for name, want := range (files{"src/mocks": "src/mocks/Fake.sol", "flat": "flat/Coin.sol",
		"src/MockCoin.sol": "src/MockCoin.sol", "lib/kit": "lib/kit/contracts/Part.sol"}) {
		input, err := project.Open(name)
		require.NoError(t, err)
		assert.Equal(t, "own", closure(input)[want], name)
	}

	input, err := project.Open(".")
	require.NoError(t, err)
	project.Include(input, "Fake")
	assert.Equal(t, "support", closure(input)["src/mocks/Fake.sol"])
}

func TestLinks(t *testing.T) {
	enter(t, files{
		"Coin.sol": `import "kit/Base.sol" import "./.env" import "./Leak.sol"`, ".env": "KEY=1",
		"node_modules/.pnpm/kit@1/node_modules/kit/Base.sol": `import "math/M.sol" import "kit/Base.sol"`,
		"node_modules/.pnpm/kit@1/node_modules/math/M.sol":   "",
	})
	require.NoError(t, os.Symlink(".pnpm/kit@1/node_modules/kit", "node_modules/kit"))
	require.NoError(t, os.Symlink(".", "loop"))
	require.NoError(t, os.Symlink(".env", "Leak.sol"))
	input, err := project.Open(".")
	require.NoError(t, err)
	assert.Equal(t, files{
		"Coin.sol": "own", "node_modules/kit/Base.sol": "dependency",
		"node_modules/.pnpm/kit@1/node_modules/math/M.sol": "dependency",
		"./.env":     ".env is not a regular .sol file, or a link to one",
		"./Leak.sol": "Leak.sol is not a regular .sol file, or a link to one",
	}, closure(input))
	assert.Len(t, input.Unread, 1)
}

func TestMissingImportsSayWhereTheyLookedAndWhatToInstall(t *testing.T) {
	cases := []struct {
		imported string
		tree     files
		want     string
	}{
		{"./Gone.sol", files{}, "looked for Gone.sol"},
		{"@kit/contracts/A.sol", files{"hardhat.config.js": ""},
			"looked for @kit/contracts/A.sol, node_modules/@kit/contracts/A.sol; run `npm install @kit/contracts`"},
		{"kit/A.sol", files{"node_modules/kit/B.sol": ""},
			"looked for kit/A.sol, node_modules/kit/A.sol; the installed kit has no such file, so check its version"},
		{"kit/A.sol", files{"foundry.toml": "", "remappings.txt": "kit/=lib/kit/src/", "node_modules/kit/A.sol": ""},
			"looked for lib/kit/src/A.sol; run `forge install` to fetch kit, or check its remapping and version"},
		{"a;b/A.sol", files{}, "looked for a;b/A.sol, node_modules/a;b/A.sol"},
	}
	for _, c := range cases {
		c.tree["Coin.sol"] = `import "` + c.imported + `"`
		enter(t, c.tree)
		input, err := project.Open("Coin.sol")
		require.NoError(t, err)
		assert.Equal(t, fmt.Sprintf("cannot find %q: %s", c.imported, c.want), closure(input)[c.imported])
	}
}

func TestUploadsNeverReadTheDisk(t *testing.T) {
	enter(t, files{"Secret.sol": ""})
	absolute, err := filepath.Abs("Secret.sol")
	require.NoError(t, err)
	for _, imported := range []string{absolute, "./Secret.sol", "Secret.sol", "../../../.." + absolute} {
		text := `import "` + imported + `"`
		for _, upload := range [][]byte{[]byte(text), zipped(t, "", files{"A.sol": text, "remappings.txt": "Secret.sol=" + absolute})} {
			input, err := project.FromBytes("A.sol", upload)
			require.NoError(t, err)
			_, err = input.Importer.Import(input.Roots[0], imported)
			requireCode(t, source.MissingImport, err, "cannot find")
		}
	}
}

func TestJSONForms(t *testing.T) {
	const sources = `{"src/Coin.sol": {"content": "import \"kit/Base.sol\""}, "lib/kit/src/Base.sol": {"content": ""}, "test/A.sol": {"content": ""}}`
	const standard = `{"language": "Solidity", "sources": ` + sources + `, "settings": {"remappings": ["kit/=lib/none/", "src/:kit/=lib/kit/src/"]}}`
	quoted, err := json.Marshal("{" + standard + "}")
	require.NoError(t, err)
	foundryFiles := files{"src/Coin.sol": "own", "lib/kit/src/Base.sol": "dependency", "test/A.sol": "support"}

	cases := map[string]struct {
		text, version, contract string
		want                    files
	}{
		"standard":       {text: "\uFEFF\r\n" + standard, want: foundryFiles},
		"doubled braces": {text: "{" + standard + "}", want: foundryFiles},
		"build-info":     {text: `{"input": ` + standard + `, "output": {}, "solcLongVersion": "0.8.24+commit.e11b9ed9"}`, version: "0.8.24", want: foundryFiles},
		"explorer answer": {text: `{"status": "1", "result": [{"SourceCode": ` + string(quoted) + `, "ContractName": "Coin", "CompilerVersion": "v0.8.4+commit.c7e474f2"}]}`,
			version: "0.8.4", contract: "Coin", want: foundryFiles},
		"files without folders": {text: `{"Coin.sol": {"content": "import \"@kit/token/Base.sol\""}, "Base.sol": {"content": ""}}`,
			want: files{"Coin.sol": "own", "Base.sol": "own"}},
		"hardhat 2": {text: `{"_format": "hh-sol-build-info-1", "solcVersion": "0.8.20", "input": {"sources": {"contracts/A.sol": {"content": ""}, "mate/src/B.sol": {"content": ""}}}}`,
			version: "0.8.20", want: files{"contracts/A.sol": "own", "mate/src/B.sol": "dependency"}},
		"hardhat 3": {text: `{"_format": "hh3-sol-build-info-1", "input": {"sources": {"project/contracts/A.sol": {"content": "import \"kit/B.sol\""}, "npm/kit@1.0.0/B.sol": {"content": ""}}, "settings": {"remappings": ["project/:kit/=npm/kit@1.0.0/"]}}}`,
			want: files{"contracts/A.sol": "own", "npm/kit@1.0.0/B.sol": "dependency"}},
		"URLs": {text: `{"sources": {"A.sol": "import \"https://host/a/B.sol\"", "https://host/a/B.sol": "import \"../C.sol\"", "https://host/C.sol": ""}}`,
			want: files{"A.sol": "own", "https://host/a/B.sol": "dependency", "https://host/C.sol": "dependency"}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			input, err := project.FromBytes("in.json", []byte(c.text))
			require.NoError(t, err)
			assert.Equal(t, c.want, closure(input))
			assert.Equal(t, c.version, input.CompilerVersion)
			assert.Equal(t, c.contract, input.Contract)
		})
	}
}

func TestBadInput(t *testing.T) {
	many := files{}
	for i := range project.MaxFiles + 1 {
		many[fmt.Sprintf("%d.sol", i)] = ""
	}
	manyAsJSON, err := json.Marshal(many)
	require.NoError(t, err)
	var bomb bytes.Buffer
	require.NoError(t, tar.NewWriter(&bomb).WriteHeader(&tar.Header{Name: "video.mp4", Size: project.MaxUnpackedBytes}))
	huge := strings.Repeat(" ", project.MaxSourceBytes+1)

	cases := []struct {
		data    string
		code    source.Code
		message string
	}{
		{"{\n\"sources\": ]", source.Syntax, "line 2"},
		{`{"name": "coin", "version": "1.0.0"}`, source.Invalid, "JSON without Solidity sources"},
		{`{"sources": {}}`, source.Empty, "holds no source"},
		{`{"sources": {"A.sol": {"urls": ["/etc/passwd"]}}}`, source.Invalid, `A.sol has no "content"`},
		{`{"language": "Vyper", "sources": {"a.vy": ""}}`, source.Invalid, "only Solidity"},
		{`{"sources": {"A.sol": ""}, "settings": {"remappings": ["kit"]}}`, source.Invalid, "not a remapping"},
		{`{"source_id_to_path": {"0": "A.sol"}}`, source.Invalid, "--build-info"},
		{`{"status": "0", "result": "Invalid API Key"}`, source.Invalid, "without verified source"},
		{"PK\x03\x04cut", source.Unreadable, "not a valid zip"},
		{string(tarred(t, "", foundry)[:100]), source.Unreadable, "unexpected EOF"},
		{string(zipped(t, "", files{"README.md": ""})), source.Empty, "no Solidity files"},
		{string(zipped(t, "", files{"A.sol": "", "foundry.toml": "[profile"})), source.Invalid, "foundry.toml: line 1"},
		{string(zipped(t, "", files{"A.sol": "", "foundry.toml": "a=" + strings.Repeat("{a=", 20_000)})), source.Invalid, "foundry.toml: line 1"},
		{huge, source.Limit, "larger than 4 MiB"},
		{string(zipped(t, "", files{"A.sol": huge})), source.Limit, "A.sol is larger than 4 MiB"},
		{string(manyAsJSON), source.Limit, "more than 20000 Solidity files"},
		{bomb.String(), source.Limit, "unpacks to more than 256 MiB"},
	}
	for _, c := range cases {
		_, err := project.FromBytes("in", []byte(c.data))
		requireCode(t, c.code, err, c.message)
	}

	_, err = project.Open(filepath.Join(t.TempDir(), "Gone.sol"))
	requireCode(t, source.Unreadable, err, "no such file")
}

func TestRelativeImportsReachEveryFile(t *testing.T) {
	folder := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b c", "é"}), 0, 3)
	rapid.Check(t, func(t *rapid.T) {
		from := filepath.Join(append(folder.Draw(t, "from"), "A.sol")...)
		to := filepath.Join(append(folder.Draw(t, "to"), "B.sol")...)
		relative, err := filepath.Rel(filepath.Dir(from), to)
		require.NoError(t, err)
		input, err := project.FromSources("in", files{from: `import "./` + relative + `"`, to: "", "x/B.sol": ""}, nil)
		require.NoError(t, err)
		assert.Equal(t, files{from: "own", to: "own", "x/B.sol": "own"}, closure(input))
	})
}

func FuzzFromBytes(f *testing.F) {
	f.Add([]byte(`{{"sources": {"A.sol": {"content": "import \"../B.sol\""}}, "settings": {"remappings": ["a:b=c"]}}}`))
	f.Add([]byte(`{"result": [{"SourceCode": "{\"A.sol\": \"\"}"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		input, err := project.FromBytes("in", data)
		if err != nil {
			var failure *source.Error
			require.ErrorAs(t, err, &failure)
			return
		}
		assert.NotEmpty(t, closure(input))
	})
}
