package server_test

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"symexplainer/internal/chain/chaintest"
	"symexplainer/internal/llm/llmtest"
)

func modelFlags(model *llmtest.Server, more ...string) []string {
	return append([]string{"--llm-model", "scripted", "--llm-base-url", model.URL, "--llm-price", "2,10"}, more...)
}

func (c client) optIn() client {
	c.expect(200, "PATCH", "/v1/organisation", `{"model_opt_in": true}`)
	return c
}

// reviewer reads Coin.sol, and then finds fault with its approve.
func reviewer(cause string) llmtest.Model {
	return llmtest.ByName(map[string]llmtest.Model{
		"audit": func(request llmtest.Request) llmtest.Reply {
			turn := object{"notes": "", "calls": []object{}, "findings": []object{}, "dismissed": []object{}}
			if len(request.Messages) == 2 {
				turn["calls"] = []object{{"tool": "read", "path": "Coin.sol", "pattern": "", "first_line": 0, "last_line": 0}}
			} else {
				turn["findings"] = []object{{"file": "Coin.sol", "function": "approve", "first_line": 19, "last_line": 19, "severity": "medium",
					"root_cause": cause, "scenario": "Bob spends 5 before `approve(bob, 3)` lands, and 3 after.", "loss": "Alice loses 8."}}
			}
			return llmtest.JSON(turn)
		},
		"classification": llmtest.Script(llmtest.JSON(object{"reason": cause, "vulnerable": true, "swc": "SWC-114", "line": 19})),
	})
}

func TestTheModelAdvisesThoseWhoOptIn(t *testing.T) {
	t.Parallel()
	model := llmtest.New(t, llmtest.Agreeable)
	s := serve(t, modelFlags(model, "--llm-votes", "2")...)
	ours, theirs := s.client("ours", "admin"), s.client("theirs", "admin")

	plain := ours.scan("", coin)
	require.Contains(t, plain.text("report.notes"), "has not opted in")
	require.Equal(t, "no-opt-in", ours.expect(409, "POST", "/v1/reviews", coin).text("code"))
	require.Empty(t, model.Requests())

	advised := ours.optIn().scan("", coin)
	asked := len(model.Requests())
	require.Equal(t, 3*len(coinRules), asked, "two votes and an explanation each")
	require.Equal(t, []string{"true", "true"}, advised.texts("report.contracts.0.findings.#.opinion.upheld"))
	require.Equal(t, []string{llmtest.Story, llmtest.Story}, advised.texts("report.contracts.0.findings.#.narrative.story"))
	require.Equal(t, "scripted", advised.text("model"))
	require.InDelta(t, float64(asked)*llmtest.CostUSD, advised.json().Get("cost_usd").Float(), 1e-9)

	require.NoError(t, s.signal(syscall.SIGTERM))
	s.startAgain()
	require.Equal(t, advised.body, ours.scan("", coin).body)
	require.Equal(t, llmtest.Story, ours.get("/v1/findings/%s", ours.get("/v1/findings").text("items.0.id")).text("detail.narrative.story"))
	again := ours.scan("fresh=true", coin)
	require.Equal(t, advised.text("report.contracts"), again.text("report.contracts"))
	require.Len(t, model.Requests(), asked, "the replies are cached")

	theirs.optIn().scan("", coin)
	require.Len(t, model.Requests(), 2*asked, "but only for the organisation that had them")
	ours.expect(204, "DELETE", "/v1/scans/"+advised.text("id"), "")
	ours.scan("fresh=true", coin)
	require.Len(t, model.Requests(), 3*asked, "and only for as long as their scan")
}

func TestAModelThatHangsCostsNoFindingAndHoldsUpNobody(t *testing.T) {
	t.Parallel()
	model := llmtest.New(t, llmtest.Script(llmtest.Reply{Hang: true}))
	s := serve(t, modelFlags(model, "--jobs", "1")...)
	ours := s.client("ours", "admin").optIn()
	waiting := ours.expect(202, "POST", "/v1/scans?wait=0", coin).text("id")
	eventually(t, "a question", func() bool { return len(model.Requests()) > 0 })
	s.admin.scan("", coin)
	require.Equal(t, "running", ours.get("/v1/scans/%s", waiting).text("status"))

	_ = s.signal(syscall.SIGKILL)
	s.arguments = append(s.arguments, "--llm-max-time", "100ms", "--lease", "1s")
	s.startAgain()
	scan := ours.get("/v1/scans/%s?wait=3m", waiting)
	require.ElementsMatch(t, coinRules, scan.texts(reportedRules))
	require.NotEmpty(t, scan.texts("report.model.skipped"))
	require.NotEqual(t, waiting, ours.scan("", coin).text("id"), "an incomplete report answers no later request")
}

func TestReviews(t *testing.T) {
	t.Parallel()
	model := llmtest.New(t, reviewer("An allowance can be front-run."))
	s := serve(t, modelFlags(model)...)
	ours := s.client("ours", "admin").optIn()

	audit := ours.expect(201, "POST", "/v1/reviews?wait=3m&name=Coin.sol", coin)
	require.Equal(t, []string{"review", "1", "scripted"}, audit.texts("[kind,findings,model]"))
	require.Contains(t, model.Requests("audit")[0].Text(), "transferFrom", "the model is told what is proved")
	ours.expect(201, "POST", "/v1/reviews?wait=3m&mode=classify", coin)
	require.Equal(t, "empty", ours.expect(422, "POST", "/v1/reviews?wait=3m", "").text("code"))
	require.Equal(t, "not-reviewed", ours.expect(422, "POST", "/v1/reviews?wait=3m&mode=classify", "contract Short {}").text("code"))
	ours.expect(400, "POST", "/v1/reviews?runs=11", coin)

	require.NoError(t, s.signal(syscall.SIGTERM))
	s.arguments = s.arguments[:len(s.arguments)-len(modelFlags(model))]
	s.startAgain()
	require.Equal(t, "no-model", ours.expect(409, "POST", "/v1/reviews", coin).text("code"))
	require.Empty(t, ours.get("/v1/findings").texts("items"), "opinions are never mixed with proofs")
	require.Empty(t, s.admin.get("/v1/findings?source=review").texts("items"))
	found := ours.get("/v1/findings?source=review&evidence=model-opinion")
	require.Equal(t, []string{"review/SWC-114", "review/audit"}, found.texts("items.#.rule"))
	finding := "/v1/findings/" + found.text("items.1.id")
	require.Equal(t, "Alice loses 8.", ours.expect(200, "POST", finding+"/triage", `{"state": "accepted"}`).text("detail.loss"))
	ours.expect(404, "GET", finding+"/test", "")
	require.Contains(t, ours.get("/v1/scans/%s/report?format=text", audit.text("id")).body, "none of it is proved")
	ours.expect(400, "GET", "/v1/scans/"+audit.text("id")+"/report?format=sarif", "")
}

func TestARunKeepsToItsSpendingCap(t *testing.T) {
	t.Parallel()
	const tokens, runCap = 6, 0.05
	explorer, model := chaintest.NewExplorer(t), llmtest.New(t, llmtest.Agreeable)
	for i := range tokens {
		name := fmt.Sprint("Coin", i)
		explorer.Verify(chaintest.Verified{Address: fmt.Sprintf("0x%040x", 100+i), Name: name,
			Sources: map[string]string{"Coin.sol": strings.ReplaceAll(coin, "Coin", name)}})
	}
	s := serve(t, append(chainFlags(t, explorer.Config()),
		modelFlags(model, "--llm-run-cost", fmt.Sprint(runCap), "--llm-reply-tokens", "200", "--llm-parallel", "1")...)...)

	run := s.admin.awaitRun(1)
	spent := run.json().Get("summary.cost_usd").Float()
	require.InDelta(t, float64(len(model.Requests()))*llmtest.CostUSD, spent, 1e-9)
	require.Less(t, runCap/2, spent)
	require.LessOrEqual(t, spent, runCap)
	require.Len(t, s.admin.get("/v1/findings").texts("items"), tokens*len(coinRules))
	require.Contains(t, s.admin.get("/v1/scans/%s", s.admin.get("/v1/scans").text("items.0.id")).text("report.model.skipped"), "spending cap")
}
