package scan_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/pkg/report"
)

func onlyFinding(t *testing.T, members string) report.Finding {
	t.Helper()
	findings := extended(t, members).Findings
	require.Len(t, findings, 1)
	return findings[0]
}

func TestStoryCountsInSingularAndPlural(t *testing.T) {
	for amount, want := range map[string]string{"1": " 1 token more", "2": " 2 tokens more"} {
		finding := onlyFinding(t, "function claim() external { _mint(msg.sender, "+amount+"); totalSupply -= "+amount+"; }")
		assert.Contains(t, finding.Why, want)
	}
}

// silentApprove is a token whose approve lacks its event, after some statements.
func silentApprove(t *testing.T, first string) report.Finding {
	t.Helper()
	findings := judgedText(t, strings.Replace(read(t, "Plain"), "emit Approval(holder, spender, value);", first, 1)).Findings
	require.Len(t, findings, 1)
	return findings[0]
}

func TestProofHasDistinctPartiesAndAnAmount(t *testing.T) {
	assert.Equal(t, "alice approves 100 for bob, and no `Approval(alice, bob, 100)` is emitted.", silentApprove(t, "").Why)
}

func TestStoryQuotesAccountsAsCode(t *testing.T) {
	assert.Equal(t, "The deployer approves 100 for the zero address, and no `Approval(deployer, address(0), 100)` is emitted.",
		silentApprove(t, "require(holder == owner && spender == address(0));").Why)
}

func TestOnlyAccountsThatTheSourceSpellsOutHaveNoName(t *testing.T) {
	assert.Contains(t, silentApprove(t, "require(uint160(holder) % 1000003 == 77);").Why, "alice approves")
	assert.Contains(t, silentApprove(t, "require(holder == address(0xABC123));").Why, "abc123 approves")
}

func TestProofHasNoGoBetween(t *testing.T) {
	for _, finding := range judged(t, "blame/wrong-key").Findings {
		assert.NotContains(t, calls(finding.Proof), "transfer", finding.Rule)
	}
}

func TestImpliedInvariantsAreNotListed(t *testing.T) {
	listed := strings.Join(judged(t, "code/erc7201").Invariants, "\n") + "\n"
	assert.Contains(t, listed, "the balances add up to the supply\n")
	assert.Equal(t, 1, strings.Count(listed, "add up to"), listed)
}

func TestStorageWithoutAVariableIsNamedByItsSlot(t *testing.T) {
	text := read(t, "code/erc7201") + `contract Coin is Spaced {
		function gift(address to) external {
			uint256 held = _book().balances[msg.sender];
			_book().balances[to] += 1;
			_book().balances[msg.sender] = held - 1;
			emit Transfer(msg.sender, to, 1);
		}
	}`
	notes := judgedText(t, text).Findings[0].Proof.Notes
	require.NotEmpty(t, notes)
	assert.Regexp(t, "the collection at slot 0x[0-9a-f]{6}…[0-9a-f]{4} ", notes[0].Text)
}
