package llmtest

import (
	_ "embed"
	"regexp"
	"strconv"
	"strings"
)

// CappedSpec is a small standard that builds on ERC-20. It has a SHOULD for wallets, a MUST about
// the cap and a MUST about transfers of 0.
//
//go:embed capped.md
var CappedSpec string

// The right cases for the two rules of CappedSpec.
const (
	ExceededCases = `on any
  never not reverts and totalSupply() > old totalSupply() and totalSupply() > cap()
  story "The supply reaches {totalSupply()}, above the cap of {cap()}."`
	ZeroCases = `on transfer(address to, uint256 value)
  never succeeds and value > 0 and not old again(value: 0)
  story "{caller} can send {value}, but not 0."`
)

// Translation is the answer of a model that turns a rule into some cases.
func Translation(cases string) Reply {
	return JSON(Object{"cases": cases, "remedy": "Check it first.", "impossible": ""})
}

// Sentence returns the number that a request gives to the sentence with some words, or -1.
func Sentence(request Request, words string) int {
	match := regexp.MustCompile(`\[(\d+)!?\] .*` + regexp.QuoteMeta(words)).FindStringSubmatch(request.Messages[1])
	if match == nil {
		return -1
	}
	number, _ := strconv.Atoi(match[1]) // The pattern allows only digits.
	return number
}

// Rule is a rule in words, as the first prompt of extraction asks for it.
func Rule(name string, sentence int) Object {
	return Object{"sentences": []int{sentence}, "name": name, "clause": "The clause of " + name + ".", "title": "it breaks " + name, "level": "must", "severity": "high"}
}

// Extractor returns, for ByName, models that extract CappedSpec. The rule about the cap is
// translated by exceeded.
func Extractor(exceeded Model) map[string]Model {
	return map[string]Model{
		"declarations": Script(JSON(Object{
			"extends": []string{"erc20"}, "required": []string{"function cap() external view returns (uint256);"}, "optional": []string{}, "hooks": []string{},
		})),
		"rules": func(request Request) Reply {
			return JSON(Object{
				"rules":  []Object{Rule("exceeded", Sentence(request, "raise the supply")), Rule("zero", Sentence(request, "transfer of 0"))},
				"others": []Object{{"sentence": Sentence(request, "Wallets"), "reason": "It binds wallets."}},
			})
		},
		"misuses": Script(JSON(Object{"misuses": []Object{{"rule": 0, "text": "A second mint skips the check.", "after": []string{"approve", "invented"}}}})),
		"traps":   Script(JSON(Object{"traps": []Object{{"rule": 0, "text": "The sum may wrap.", "watch": "overflow"}, {"rule": 7, "text": "No such rule.", "watch": "none"}}})),
		"translation": func(request Request) Reply {
			if strings.Contains(request.Messages[1], "The clause of zero") {
				return Translation(ZeroCases)
			}
			return exceeded(request)
		},
	}
}
