package score

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/llm"
	"symexplainer/internal/llm/llmtest"
	"symexplainer/pkg/report"
)

type object = llmtest.Object

func folder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

// bench keeps its cache in the folder, so that a second one resumes the first.
func bench(server *llmtest.Server, dir string) *Bench {
	job := server.Client(func(c *llm.Config) { c.Parallel = 1 }).NewJob(llm.DirCache(filepath.Join(dir, "cache")))
	job.KeepRejections()
	return &Bench{Job: job, Dir: dir, Progress: func(string) {}}
}

func assertFigures(t *testing.T, want, got Figures) {
	t.Helper()
	assert.InDeltaSlice(t, []float64{want.Precision, want.Recall, want.F1}, []float64{got.Precision, got.Recall, got.F1}, 1e-9)
}

// classified has each file's classes in the key and the model's answer, where ? is broken JSON.
var classified = [][2]string{
	{"SWC-101", "SWC-101"}, {"SWC-101", "SWC-101"}, {"SWC-101", "SWC-107"}, {"SWC-101;SWC-107", "SWC-107"},
	{"SWC-107", "SWC-115"}, {"SWC-107", ""}, {"SWC-107", "?"},
	{"-", "SWC-101"}, {"-", ""}, {"-", ""},
}

func classifyFolder(t *testing.T) string {
	files := map[string]string{"labels.tsv": "\ufefffile\torigin\thas_error\tswc_ids\r\n"}
	for i, file := range classified {
		name := fmt.Sprintf("files/telling%d.sol", i)
		files[name] = fmt.Sprintf("contract C%d {} // telling", i)
		files["labels.tsv"] += fmt.Sprintf("%s\ttelling\t%d\t%s\r\n", name, min(1, len(file[0])-1), file[0])
	}
	return folder(t, files)
}

func classifier(request llmtest.Request) llmtest.Reply {
	class := classified[regexp.MustCompile(`contract C(\d)`).FindStringSubmatch(request.Text())[1][0]-'0'][1]
	if class == "?" {
		return llmtest.Reply{Content: `{"reason":`}
	}
	return llmtest.JSON(object{"reason": "So it seems.", "vulnerable": class != "", "swc": class, "line": 1})
}

func TestClassifyOnAWorkedExample(t *testing.T) {
	server := llmtest.New(t, classifier)
	result, err := bench(server, classifyFolder(t)).Classify(t.Context(), llm.Strategies())
	require.NoError(t, err)
	require.Len(t, result.Strategies, 3)
	got := result.Strategies[1]
	assert.Equal(t, []int{10, 7, 1}, []int{result.Files, result.Vulnerable, got.Unanswered})
	assert.Equal(t, Counts{True: 5, Missed: 2, False: 1}, got.Flagged)
	assertFigures(t, Figures{5. / 6, 5. / 7, 10. / 13}, got.Detection)
	assert.Equal(t, Confusion{"SWC-101": {"SWC-101": 2, "SWC-107": 1}, "SWC-107": {"SWC-107": 1, "SWC-115": 1, NoClass: 2}}, got.Confusion)
	// SWC-101, 3 files: 1, 2/3, 4/5. SWC-107, 4 files: 1/2, 1/4, 1/3. SWC-115, no file: 0, 0, 0.
	assertFigures(t, Figures{3. / 5, 3. / 7, 1. / 2}, got.Micro)
	assertFigures(t, Figures{1. / 2, 11. / 36, 17. / 45}, got.Macro)
	assertFigures(t, Figures{5. / 7, 3. / 7, 8. / 15}, got.Weighted)
	assert.InDelta(t, 12*llmtest.CostUSD, got.Cost.CostUSD, 1e-9)
	assert.Contains(t, result.Markdown(), "| cot | 1 | 5 | 2 | 1 | 83.3 | 71.4 | 76.9 | 12000 tokens in, 1200 out, $0.0360 |\n")
	assert.Contains(t, result.Markdown(), "| true class | SWC-101 | SWC-107 | SWC-115 | none |\n| --- | --- | --- | --- | --- |\n| SWC-101 | 2 | 1 | 0 | 0 |\n")
	for _, request := range server.Requests() {
		assert.NotContains(t, request.Body, "telling")
	}
}

func TestAResumedRunEqualsAnUnbrokenOne(t *testing.T) {
	strategies, dir := []llm.Strategy{llm.ZeroShot, llm.TreeOfThought}, classifyFolder(t)
	want, err := bench(llmtest.New(t, classifier), classifyFolder(t)).Classify(t.Context(), strategies)
	require.NoError(t, err)

	answers, limit := 0, 15
	server := llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
		if answers == limit {
			return llmtest.Throttled()
		}
		answers++
		return classifier(request)
	})
	_, err = bench(server, dir).Classify(t.Context(), strategies)
	require.ErrorIs(t, err, llm.ErrUnavailable)

	limit = -1
	got, err := bench(server, dir).Classify(t.Context(), strategies)
	require.NoError(t, err)
	assert.Equal(t, want.Markdown(), got.Markdown())
	assert.Equal(t, 24, answers, "nothing is asked twice, not even what was rejected")
}

func TestALargerSampleHoldsASmallerOne(t *testing.T) {
	b := &Bench{Dir: classifyFolder(t)}
	rows, err := b.readKey("labels.tsv", "file")
	require.NoError(t, err)
	all, err := b.choose(rows, "file")
	require.NoError(t, err)
	for b.Sample = 1; b.Sample < 12; b.Sample++ {
		some, err := b.choose(append(rows[3:], rows...), "file")
		require.NoError(t, err)
		assert.Equal(t, all[:min(10, b.Sample)], some)
	}
}

func TestABadKeyCostsNothing(t *testing.T) {
	const header = "file\thas_error\tswc_ids\n"
	for want, key := range map[string]string{
		"has no rows":                        header,
		":2: the column swc_ids is missing":  header + "a.sol\t1\n",
		"has_error must be 0 or 1":           header + "a.sol\tyes\t-\n",
		`"../a.sol", which is not in`:        header + "../a.sol\t0\t-\n",
		"the key names what cannot be read:": header + "a.sol\t0\t-\nb.sol\t0\t-\n",
	} {
		server := llmtest.New(t, llmtest.Agreeable)
		_, err := bench(server, folder(t, map[string]string{"labels.tsv": key, "a.sol": "contract A {}"})).Classify(t.Context(), llm.Strategies())
		assert.ErrorContains(t, err, want)
		assert.Empty(t, server.Requests())
	}
}

func TestWeightedRecallIsMicroRecall(t *testing.T) {
	random, classes := rand.New(rand.NewPCG(3, 4)), []string{"a", "b", "c", "d", NoClass}
	for range 200 {
		confusion := Confusion{}
		for range random.IntN(20) {
			confusion.add(classes[random.IntN(3)], classes[random.IntN(5)])
		}
		micro, macro, weighted := confusion.Averages()
		assert.InDelta(t, micro.Recall, weighted.Recall, 1e-9)
		assert.LessOrEqual(t, macro.F1, (macro.Precision+macro.Recall)/2+1e-9)
	}
}

func TestAuditOnAWorkedExample(t *testing.T) {
	dir := folder(t, map[string]string{
		"bank/src/Bank.sol": "contract Bank {\nfunction a() public {}\nfunction b() public {}\nfunction c() public {}\n}",
		"findings.tsv": "contest\tfunction\troot_cause\tgroup\n" +
			"bank\ta\tsecret one\tfirst\nbank\ta\tsecret two\tfirst\nbank\tb\tsecret three\tsecond\nbank\tc\tsecret four\tthird\n",
	})
	turn := func(calls []object, lines ...int) llmtest.Reply {
		findings := []object{}
		for _, line := range lines {
			findings = append(findings, object{"file": "src/Bank.sol", "function": string(rune('a' + line - 2)), "first_line": line, "last_line": line,
				"root_cause": "A fault.", "scenario": "It fails.", "loss": "All lose.", "severity": "high"})
		}
		return llmtest.JSON(object{"notes": "", "calls": append([]object{}, calls...), "findings": findings, "dismissed": []object{}})
	}
	look := turn([]object{{"tool": "grep", "path": "", "pattern": ".", "first_line": 0, "last_line": 0}, {"tool": "read", "path": "../findings.tsv", "pattern": "", "first_line": 0, "last_line": 0}})
	// The merged findings are 0: a, from runs 1 and 2; 1: b, from run 1; 2: c, from run 3.
	votes := map[string][Judges][]int{"one": {{0}, {0}, {0}}, "two": {{0}, {0}, {}}, "three": {{1}, {9}, {1}}, "four": {{2, 2}, {}, {}}}
	server := llmtest.New(t, llmtest.ByName(map[string]llmtest.Model{
		"audit": llmtest.Script(look, turn(nil, 2, 3), look, turn(nil, 2), look, turn(nil, 4), look, turn(nil), look, turn(nil), look, turn(nil)),
		"merge": llmtest.Script(llmtest.JSON(object{"groups": [][]int{{0, 2}, {1}, {3}}})),
		"judge": func(request llmtest.Request) llmtest.Reply {
			match := regexp.MustCompile(`"judge(\d)".*secret (\w+)`).FindStringSubmatch(request.Body)
			return llmtest.JSON(object{"reason": "Alike.", "matches": votes[match[2]][match[1][0]-'0']})
		},
	}))
	result, err := bench(server, dir).Audit(t.Context(), AuditOptions{
		Prompts: []Prompt{{Name: "contract"}, {Name: "mine.md", Instructions: "Be brief."}}, Runs: 3, Judges: [Judges]string{"judge0", "judge1", "judge2"},
	})
	require.NoError(t, err)
	assert.Equal(t, 3, result.Bugs)
	assert.Contains(t, result.Markdown(), "| contract | 2 | 1 | 1.0 | [2 1 0] | 3 | 1 | 0 | 1 | 7000 tokens in, 700 out, $0.0210 | 14000 tokens in, 1400 out, price unknown |\n")
	assert.Contains(t, result.Markdown(), "| mine.md | 0 | 0 | 0.0 | [0 0 0] | 0 | 0 | 0 | 0 |")
	for _, request := range server.Requests("audit", "merge") {
		assert.NotContains(t, request.Body, "secret")
	}
	for _, request := range server.Requests("judge") {
		assert.NotRegexp(t, "scripted|contract|run ", request.Body)
	}
}

func TestTheVerifiersVariantsOnAWorkedExample(t *testing.T) {
	b := &Bench{Dir: folder(t, map[string]string{
		"a.sol": "", "b.sol": "",
		"contracts.tsv": "file\tcontract\tstandard\na.sol\tA\terc20\nb.sol\tB\terc20\n",
		"labels.tsv": strings.ReplaceAll(`file contract rule function verdict
a.sol A erc20/x transfer violation
a.sol A erc20/y transfer violation
a.sol * erc20/y|erc20/z burn violation
a.sol A erc20/x mint violation
a.sol A erc20/x approve disputed
`, " ", "\t"),
	})}
	key, err := b.readScanKey()
	require.NoError(t, err)
	upheld, dismissed := &report.Opinion{Upheld: true}, &report.Opinion{}
	var scanned outcome
	scanned.add("a.sol", &report.Report{Contracts: []report.Contract{{
		Name: "A",
		Findings: []report.Finding{
			{Rule: "erc20/x", Functions: []string{"transfer", "approve"}, Opinion: dismissed},
			{Rule: "erc2612/x", Functions: []string{"permit"}, Opinion: upheld},
		},
		Suspicions: []report.Suspicion{{Rule: "erc20/z", Function: "burn", Opinion: upheld}, {Rule: "erc20/x", Function: "mint"}},
	}}})
	scanned.add("b.sol", &report.Report{Contracts: []report.Contract{{Name: "B", Suspicions: []report.Suspicion{
		{Rule: "erc20/x", Function: "transfer", Opinion: dismissed}, {Rule: "erc20/y", Function: "transfer", Opinion: upheld},
	}}}})

	full := scanned.score("", key, verified)
	assert.Equal(t, Counts{True: 2, Missed: 2, False: 1}, full.Counts)
	assertFigures(t, Figures{2. / 3, 1. / 2, 4. / 7}, full.Figures)
	assert.Equal(t, 1, full.Unanswered)
	assert.Equal(t, Counts{True: 3, Missed: 1, False: 2}, scanned.score("", key, claimed).Counts)
	assert.Equal(t, Counts{True: 1, Missed: 3}, scanned.score("", key, proved).Counts)
	assert.Equal(t, Counts{True: 1, Missed: 3, False: 1}, scanned.score("", key, notVetoed).Counts)

	key.anyRule = true
	assert.Equal(t, Counts{True: 3, False: 1}, scanned.score("", key, claimed).Counts)
	key.complete = false
	assert.Equal(t, Counts{True: 3}, scanned.score("", key, claimed).Counts)
}
