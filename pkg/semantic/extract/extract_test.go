package extract_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/llm"
	"symexplainer/internal/llm/llmtest"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/semantic/extract"
)

type object = llmtest.Object

var right = llmtest.Translation(llmtest.ExceededCases)

func capped(t *testing.T) extract.Options {
	known, err := semantic.Shipped()
	require.NoError(t, err)
	return extract.Options{Name: "capped.md", Spec: llmtest.CappedSpec, Known: known}
}

func run(t *testing.T, options extract.Options, models map[string]llmtest.Model) (*extract.Result, *llmtest.Server) {
	server := llmtest.New(t, llmtest.ByName(models))
	result, err := extract.Run(t.Context(), server.Job(), options)
	require.NoError(t, err)
	return result, server
}

func ruleIDs(pack *semantic.Pack) (ids []string) {
	for _, rule := range pack.Rules {
		ids = append(ids, rule.ID)
	}
	return ids
}

// complaints returns what was sent back to the model.
func complaints(server *llmtest.Server) (text string) {
	for _, request := range server.Requests() {
		if len(request.Messages) > 2 {
			text += request.Last() + "\n"
		}
	}
	return text
}

func TestThreeStages(t *testing.T) {
	result, server := run(t, capped(t), llmtest.Extractor(llmtest.Script(right)))
	require.Equal(t, []string{"capped/interface", "capped/exceeded", "capped/zero"}, ruleIDs(result.Pack))
	rule := result.Pack.Rules[1]
	assert.Equal(t, "A call MUST NOT raise the supply above the cap.", rule.Quote)
	assert.Equal(t, []semantic.Trap{{Text: "The sum may wrap.", Watch: "overflow"}}, rule.Traps)
	require.Len(t, rule.Misuses[0].After, 1)
	assert.Equal(t, []extract.Coverage{
		{Line: 9, Level: "SHOULD", Sentence: "Wallets SHOULD show the cap (e.g. `cap()` beside the supply).", Reason: "It binds wallets."},
		{Line: 13, Level: "MUST", Sentence: rule.Quote, Rules: []string{"capped/exceeded"}},
		{Line: 19, Level: "MUST", Sentence: "A transfer of 0 MUST be treated like any other.", Rules: []string{"capped/zero"}},
	}, result.Coverage)
	assert.Contains(t, result.Pack.Text, "# | 13 | MUST | A call MUST NOT")
	assert.Regexp(t, fmt.Sprintf(`model scripted in 3 of 3 stages, with the prompts of SHA-256 \w{64}, .* %x`, sha256.Sum256([]byte(llmtest.CappedSpec))), result.Pack.Made)
	assert.Empty(t, result.Notes)
	assert.Empty(t, complaints(server))
	assert.Contains(t, server.Requests("translation")[0].Last(), "Background:\n- ")
}

func TestASingleStage(t *testing.T) {
	options := capped(t)
	options.Stages = 1
	result, server := run(t, options, llmtest.Extractor(llmtest.Script(right)))
	assert.Empty(t, server.Requests("misuses", "traps"))
	assert.Len(t, result.Pack.Rules, 3)
	assert.Empty(t, result.Pack.Rules[1].Traps)
}

func TestAWrongRuleGoesBack(t *testing.T) {
	never := func(condition string) string { return "on any\n never " + condition + "\n story \"Broken.\"" }
	for cases, want := range map[string]string{
		"on any\n never totalSupply() >> 1":                                     "line 2 of the cases",
		never("maximum() > 0"):                                                  "maximum",
		never("totalSupply() and succeeds"):                                     "line 2 of the cases",
		never("totalSupply() > cap() and cap() >= totalSupply()"):               "is vacuous",
		never("succeeds and reverts"):                                           "is vacuous",
		never("cap() < 0"):                                                      "is vacuous",
		never("any(Transfer e: e.value > 0) and all(Transfer f: f.value <= 0)"): "is vacuous",
		never("cap() >= 0"):                                                     "always true",
		never("not reverts"):                                                    "every call that succeeds",
		"on any\n never totalSupply() > cap()":                                  "story",
		"declares cap":                                                          "only cases",
		llmtest.ExceededCases + "\nquote \"Invented.\"":                         "quote",
		llmtest.ExceededCases + "\nlink \"https://example.test\"":               "only cases",
	} {
		result, server := run(t, capped(t), llmtest.Extractor(llmtest.Script(llmtest.Translation(cases), right)))
		assert.Contains(t, complaints(server), want, cases)
		assert.Contains(t, ruleIDs(result.Pack), "capped/exceeded", cases)
	}
}

func TestARuleThatStaysWrongIsLeftOutAndTheTableSaysWhy(t *testing.T) {
	for want, c := range map[string]struct {
		reply    llmtest.Reply
		requests int
	}{
		"is vacuous":        {llmtest.Translation("on any never false story \"x\""), 3},
		"needs a | history": {llmtest.JSON(object{"cases": "", "remedy": "", "impossible": "It needs a |\nhistory."}), 1},
	} {
		result, server := run(t, capped(t), llmtest.Extractor(llmtest.Script(c.reply)))
		assert.Equal(t, []string{"capped/interface", "capped/zero"}, ruleIDs(result.Pack))
		assert.Contains(t, result.Coverage[1].Reason, want)
		assert.Len(t, server.Requests("translation"), c.requests+1)
	}
}

func TestOnlyWhatIsInTheSpecIsAccepted(t *testing.T) {
	models := llmtest.Extractor(llmtest.Script(right))
	for name, wrong := range map[string]object{
		"declarations": {"extends": []string{}, "required": []string{"function ceiling() view returns (uint256)"}, "optional": []string{}, "hooks": []string{}},
		"rules":        {"rules": []object{llmtest.Rule("invented", 99)}, "others": []object{}},
	} {
		mended := models[name]
		models[name] = func(request llmtest.Request) llmtest.Reply {
			if len(request.Messages) == 2 {
				return llmtest.JSON(wrong)
			}
			return mended(request)
		}
	}
	result, server := run(t, capped(t), models)
	assert.Contains(t, complaints(server), "the standard has no such name")
	assert.Contains(t, complaints(server), "must point to sentences of this text")
	assert.Len(t, result.Pack.Rules, 3)
}

func TestABareNameTakesTheSpecsDeclaration(t *testing.T) {
	options, models := capped(t), llmtest.Extractor(llmtest.Script(right))
	options.Spec += "```\nfunction raise(uint8 by)\nfunction raise(uint8 by, bytes data)\nevent Raised(\n  uint8 indexed step\n);\n```"
	declared := func(names ...string) llmtest.Reply {
		return llmtest.JSON(object{"extends": []string{"erc20"}, "required": names, "optional": []string{}, "hooks": []string{}})
	}
	models["declarations"] = llmtest.Script(declared("raise"), declared("cap()", "Raised"))
	result, server := run(t, options, models)
	assert.Contains(t, complaints(server), `"raise": write it in full`)
	assert.Contains(t, result.Pack.Text, "\nfunction cap() view returns (uint256)\nevent Raised(uint8 indexed step)\n")
}

func TestALongSpecIsReadInSectionsAndAnInterruptedRunResumes(t *testing.T) {
	options, models := capped(t), llmtest.Extractor(llmtest.Script(right))
	const parts = 4
	for part := range parts {
		options.Spec += fmt.Sprintf("\n## Part %d\n\n%s\n\nHolders MUST mind part %[1]d.\n", part, strings.Repeat("This fills the page. ", 250))
	}
	down := true
	models["rules"] = func(request llmtest.Request) llmtest.Reply {
		if down && llmtest.Sentence(request, "mind part 3") >= 0 {
			return llmtest.Throttled()
		}
		return llmtest.JSON(object{"rules": []object{}, "others": []object{{"sentence": llmtest.Sentence(request, "Holders MUST"), "reason": "It binds holders."}}})
	}
	server, cache := llmtest.New(t, llmtest.ByName(models)), llm.DirCache(t.TempDir())
	_, err := extract.Run(t.Context(), server.Client().NewJob(cache), options)
	require.ErrorIs(t, err, llm.ErrUnavailable)

	before := len(server.Requests())
	down = false
	result, err := extract.Run(t.Context(), server.Client().NewJob(cache), options)
	require.NoError(t, err)
	assert.Len(t, server.Requests(), before+1, "only the last section is asked again")
	require.Len(t, result.Coverage, 3+parts)
	assert.Equal(t, "the model gave no rule and no reason", result.Coverage[1].Reason)
	assert.Equal(t, "It binds holders.", result.Coverage[2+parts].Reason)
}

func TestASpecAsWindowsSavesItGivesTheSameRules(t *testing.T) {
	options := capped(t)
	clean, _ := run(t, options, llmtest.Extractor(llmtest.Script(right)))
	options.Spec = "\ufeff" + strings.ReplaceAll(options.Spec+"\nBy Ren\xe9.\n", "\n", "\r\n")
	saved, _ := run(t, options, llmtest.Extractor(llmtest.Script(right)))
	assert.Equal(t, clean.Coverage, saved.Coverage)
	assert.Equal(t, clean.Pack.Title, saved.Pack.Title)
}

func TestKeywordsInLowerCaseCountWhereThereAreNoOthers(t *testing.T) {
	options := capped(t)
	options.Spec = strings.NewReplacer("MUST NOT", "must not", "MUST be", "must be", "SHOULD show", "should show").Replace(options.Spec)
	result, _ := run(t, options, llmtest.Extractor(llmtest.Script(right)))
	require.Len(t, result.Coverage, 3)
	assert.Equal(t, "SHOULD", result.Coverage[0].Level)
}

func TestAModelsWordsStayTextInThePack(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(1, 2)), []string{`"`, `\`, "\n", "\r", "#", "{", "}", "|", " rule a/b low must ", "\x1b", "é"}
	for range 20 {
		text := "x"
		for range 8 {
			text += pieces[random.IntN(len(pieces))]
		}
		models := llmtest.Extractor(llmtest.Script(llmtest.JSON(object{"cases": llmtest.ExceededCases, "remedy": text, "impossible": ""})))
		models["traps"] = llmtest.Script(llmtest.JSON(object{"traps": []object{{"rule": 0, "text": text, "watch": "none"}}}))
		models["rules"] = func(request llmtest.Request) llmtest.Reply {
			rule := llmtest.Rule(text, llmtest.Sentence(request, "raise the supply"))
			return llmtest.JSON(object{"rules": []object{rule, rule}, "others": []object{
				{"sentence": llmtest.Sentence(request, "Wallets"), "reason": text}, {"sentence": llmtest.Sentence(request, "transfer of 0"), "reason": text},
			}})
		}
		result, _ := run(t, capped(t), models)
		assert.Len(t, result.Pack.Rules, 3, "%q %v", text, result.Notes)
	}
}

func TestAStandardsOwnPackIsNotShownToTheModel(t *testing.T) {
	options := capped(t)
	heir, _ := run(t, options, llmtest.Extractor(llmtest.Script(right)))
	options.Spec, options.Known = "eip: 20\n"+options.Spec, append(options.Known, heir.Pack)
	server := llmtest.New(t, llmtest.ByName(llmtest.Extractor(nil)))
	_, err := extract.Run(t.Context(), server.Job(), options)
	require.ErrorContains(t, err, `"erc20" is not a known standard`)
	assert.NotRegexp(t, `erc20\b|capped`, strings.Split(server.Requests()[0].Last(), "\n")[0])
	assert.Equal(t, "erc20_extracted", extract.DefaultID("any.md", options.Spec))
}

func TestBadInputCostsNothing(t *testing.T) {
	for want, options := range map[string]extract.Options{
		"is larger than":        {Spec: strings.Repeat("x", extract.MaxSpecBytes+1)},
		"is not text":           {Spec: "MUST\x00"},
		"has no MUST":           {Spec: "Only prose."},
		"cannot be a pack's id": {Spec: llmtest.CappedSpec, ID: "../up"},
		"1, 2 or 3":             {Spec: llmtest.CappedSpec, Stages: 4},
	} {
		server := llmtest.New(t, llmtest.Agreeable)
		_, err := extract.Run(t.Context(), server.Job(), options)
		assert.ErrorContains(t, err, want)
		assert.Empty(t, server.Requests())
	}
}
