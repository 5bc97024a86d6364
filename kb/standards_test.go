package kb_test

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/wanttest"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/project"
)

// The files in testdata/cases cover the cases of a rule that its two examples do not.
func TestFurtherCases(t *testing.T) { wanttest.Dir(t, "testdata/cases") }

func TestANamedStandardBringsThoseThatItExtends(t *testing.T) {
	input, err := project.Open("examples/erc721/to-zero.good.sol")
	require.NoError(t, err)
	result := wanttest.Scanner(t).Scan(t.Context(), input, scan.Options{Standards: []string{"erc4907", "erc721"}})
	require.Len(t, result.Contracts, 1)
	assert.Equal(t, []string{"erc721", "erc4907"}, result.Contracts[0].Standards)
}

func TestAContractThatIsNoTokenFollowsNoStandard(t *testing.T) {
	input, err := project.Open("testdata/no-tokens.sol")
	require.NoError(t, err)
	result := wanttest.Scanner(t).Scan(t.Context(), input, scan.Options{})
	require.Empty(t, result.Errors())
	assert.Empty(t, result.Contracts)
}

func TestStandardsPageNamesEveryRuleOfItsPacks(t *testing.T) {
	page, err := os.ReadFile("../docs/standards.md")
	require.NoError(t, err)
	packs, err := semantic.Shipped()
	require.NoError(t, err)
	var named, known []string
	for _, match := range regexp.MustCompile("`(erc[0-9]+/[a-z0-9-]+)`").FindAllStringSubmatch(string(page), -1) {
		named = append(named, match[1])
	}
	for _, pack := range packs {
		for _, rule := range pack.Rules {
			known = append(known, rule.ID)
			if !slices.Contains([]string{"erc20", "erc721", "erc1155"}, pack.ID) {
				assert.Contains(t, named, rule.ID)
			}
		}
	}
	assert.Subset(t, known, named)
}
