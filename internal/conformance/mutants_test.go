package conformance_test

import (
	"flag"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/evmtest"
)

var allMutants = flag.Bool("mutants.all", false, "run every mutant, and not one in eight")

// mutant replaces the first match of pattern after the text within, in one of OpenZeppelin's tokens.
type mutant struct {
	name, within, pattern, replacement string
	// breaks has "rule function" for each violation that must be found, and may for each rule that
	// the change can break besides. Any other finding is a false one.
	breaks, may string
}

const (
	aRequire = `require\([^;]*;`
	aRevert  = `revert \w+\([^;]*;`
	anEmit   = `emit [^;]*;`
)

var mutants = map[string][]mutant{
	"v4 erc20": {
		{"no balance check", "function _transfer(", `require\(fromBalance[^;]*;`, "", "balance-check transfer, balance-check transferFrom", "unbacked-tokens supply-drift transfer-event"},
		{"flipped balance check", "function _transfer(", `fromBalance >= amount`, "fromBalance <= amount", "balance-check transfer", "unbacked-tokens supply-drift transfer-event zero-transfer"},
		{"no burn check", "function _burn(", `require\(accountBalance[^;]*;`, "", "transfer-event burn", "unbacked-tokens supply-drift"},
		{"no allowance check", "function _spendAllowance(", aRequire, "", "authorization transferFrom", ""},
		{"flipped allowance check", "function _spendAllowance(", `currentAllowance >= amount`, "currentAllowance <= amount", "authorization transferFrom", "zero-transfer"},
		{"allowance kept", "function _spendAllowance(", `_approve\([^;]*;`, "", "allowance-spent transferFrom", ""},
		{"zero refused", "function _transfer(", `to != address\(0\)`, "amount != 0", "zero-transfer transfer, zero-transfer transferFrom", ""},
		{"no Transfer", "function _transfer(", anEmit, "", "transfer-event transfer, transfer-event transferFrom", ""},
		{"flipped Transfer", "function _transfer(", anEmit, "emit Transfer(to, from, amount);", "transfer-event transfer, transfer-event transferFrom", ""},
		{"no Transfer on mint", "function _mint(", anEmit, "", "transfer-event constructor, transfer-event mint", ""},
		{"no Transfer on burn", "function _burn(", anEmit, "", "transfer-event burn", ""},
		{"no Approval", "function _approve(", anEmit, "", "approval-event approve", ""},
		{"flipped Approval", "function _approve(", anEmit, "emit Approval(spender, owner, amount);", "approval-event approve", ""},
		{"approve adds", "function _approve(", `\] = amount`, "] += amount", "approve-sets approve, allowance-spent transferFrom", "approve-overwrite zero-transfer"},
		{"false returned", "function transfer(", `return true`, "return false", "return-value transfer", ""},
		{"supply not raised", "function _mint(", `_totalSupply \+= amount;`, "", "unbacked-tokens constructor, unbacked-tokens mint", "transfer-event supply-drift"},
		{"supply not lowered", "function _burn(", `_totalSupply -= amount;`, "", "supply-drift burn", ""},
	},
	"v5 erc20": {
		{"no balance check", "function _update(", aRevert, "", "balance-check transfer, balance-check transferFrom", "unbacked-tokens supply-drift transfer-event"},
		{"no allowance check", "function _spendAllowance(", aRevert, "", "authorization transferFrom", ""},
		{"no Transfer", "function _update(", anEmit, "", "transfer-event transfer, transfer-event constructor, transfer-event burn", ""},
		{"flipped choice of Approval", "function _approve(", `if \(emitEvent\)`, "if (!emitEvent)", "approval-event approve", ""},
	},
	"v4 erc721": {
		{"no zero-owner check", "function balanceOf(", aRequire, "", "zero-owner-query balanceOf", ""},
		{"no check in ownerOf", "function ownerOf(", aRequire, "", "invalid-token ownerOf", ""},
		{"no check in getApproved", "function getApproved(", `_requireMinted[^;]*;`, "", "invalid-token getApproved", ""},
		{"no check in tokenURI", "function tokenURI(", `_requireMinted[^;]*;`, "", "invalid-token tokenURI", ""},
		{"no check in transferFrom", "function transferFrom(", aRequire, "", "authorization transferFrom", ""},
		{"no check in safeTransferFrom", "bytes memory data) public", aRequire, "", "authorization safeTransferFrom", ""},
		{"flipped owner test", "function _isApprovedOrOwner(", `spender == owner`, "spender != owner", "authorization transferFrom, authorization safeTransferFrom", ""},
		{"no check in approve", "function approve(", `require\(\s*_msgSender[^;]*;`, "", "approve-authorization approve", ""},
		{"no recipient check", "function _transfer(", `require\(to[^;]*;`, "", "to-zero transferFrom, to-zero safeTransferFrom", ""},
		{"approval kept", "function _transfer(", `delete [^;]*;`, "", "approval-reset transferFrom, approval-reset safeTransferFrom", ""},
		{"balance kept", "function _transfer(", `_balances\[to\] \+= 1;`, "", "transfer-effect transferFrom, transfer-effect safeTransferFrom", ""},
		{"no hook", "function _safeTransfer(", aRequire, "", "receiver-hook safeTransferFrom", ""},
		{"flipped hook answer", "function _checkOnERC721Received(", `retval ==`, "retval !=", "receiver-hook safeTransferFrom", ""},
		{"no Transfer", "function _transfer(", anEmit, "", "transfer-event transferFrom, transfer-event safeTransferFrom", ""},
		{"no Transfer on mint", "function _mint(", anEmit, "", "transfer-event mint", ""},
		{"no Transfer on burn", "function _burn(", anEmit, "", "transfer-event burn", ""},
		{"no Approval", "function _approve(", anEmit, "", "approval-event approve", ""},
		{"no ApprovalForAll", "function _setApprovalForAll(", anEmit, "", "approval-event setApprovalForAll", ""},
		{"operator never revoked", "function _setApprovalForAll(", `= approved;`, "= true;", "approve-sets setApprovalForAll", "approval-event"},
		{"no interface id", "function supportsInterface(", `interfaceId == type\(IERC721\).interfaceId`, "false", "erc165 supportsInterface", ""},
	},
	"v5 erc721": {
		{"no owner check", "function transferFrom(", `revert ERC721IncorrectOwner[^;]*;`, "", "from-is-owner transferFrom, from-is-owner safeTransferFrom", "transfer-event"},
		{"no recipient check", "function transferFrom(", aRevert, "", "to-zero transferFrom, to-zero safeTransferFrom", ""},
		{"no authorization", "function _update(", `_checkAuthorized\([^;]*;`, "", "authorization transferFrom, invalid-token transferFrom", ""},
		{"approval kept", "function _update(", `_approve\([^;]*;`, "", "approval-reset transferFrom", "approval-event invalid-token"},
	},
	"v4 erc1155": {
		{"no authorization", "function safeTransferFrom(", aRequire, "", "authorization safeTransferFrom", ""},
		{"flipped authorization of a batch", "function safeBatchTransferFrom(", `from == _msgSender`, "from != _msgSender", "authorization safeBatchTransferFrom", ""},
		{"no recipient check", "function _safeTransferFrom(", aRequire, "", "to-zero safeTransferFrom", ""},
		{"no recipient check in a batch", "function _safeBatchTransferFrom(", `require\(to[^;]*;`, "", "to-zero safeBatchTransferFrom", ""},
		{"no length check", "function _safeBatchTransferFrom(", aRequire, "", "length-mismatch safeBatchTransferFrom", ""},
		{"no balance check", "function _safeTransferFrom(", `require\(fromBalance[^;]*;`, "", "balance-check safeTransferFrom", "transfer-event"},
		{"no balance check in a batch", "function _safeBatchTransferFrom(", `require\(fromBalance[^;]*;`, "", "balance-check safeBatchTransferFrom", "transfer-event"},
		{"no credit", "function _safeTransferFrom(", `_balances\[id\]\[to\] \+= amount;`, "", "transfer-effect safeTransferFrom", "transfer-event"},
		{"no hook", "function _safeTransferFrom(", `_doSafe[^;]*;`, "", "receiver-hook safeTransferFrom", ""},
		{"no hook in a batch", "function _safeBatchTransferFrom(", `_doSafe[^;]*;`, "", "receiver-hook safeBatchTransferFrom", ""},
		{"no hook on mint", "function _mint(", `_doSafe[^;]*;`, "", "mint-hook mint", ""},
		{"flipped hook answer", "function _doSafeTransferAcceptanceCheck(", `response !=`, "response ==", "receiver-hook safeTransferFrom", "mint-hook"},
		{"hook before the event", "function _safeTransferFrom(", `(?s)(emit [^;]*;)(.*?_doSafe[^;]*;)`, "$2 $1", "hook-order safeTransferFrom", ""},
		{"no TransferSingle", "function _safeTransferFrom(", anEmit, "", "transfer-event safeTransferFrom", "hook-order"},
		{"no TransferBatch", "function _safeBatchTransferFrom(", anEmit, "", "transfer-event safeBatchTransferFrom", "hook-order"},
		{"no TransferSingle on burn", "function _burn(", anEmit, "", "transfer-event burn", ""},
		{"no ApprovalForAll", "function _setApprovalForAll(", anEmit, "", "approval-event setApprovalForAll", ""},
		{"operator never revoked", "function _setApprovalForAll(", `= approved;`, "= true;", "approve-sets setApprovalForAll", "approval-event"},
		{"no interface id", "function supportsInterface(", `interfaceId == type\(IERC1155\).interfaceId`, "false", "erc165 supportsInterface", ""},
	},
}

var contractOf = map[string]string{"erc20": "Coin", "erc721": "Deeds", "erc1155": "Items"}

func (m mutant) apply(t *testing.T, text string) string {
	t.Helper()
	start := strings.Index(text, m.within)
	require.Positive(t, start)
	pattern, rest := regexp.MustCompile(m.pattern), text[start:]
	match := pattern.FindStringSubmatchIndex(rest)
	require.NotNil(t, match)
	return text[:start+match[0]] + string(pattern.ExpandString(nil, m.replacement, rest, match)) + rest[match[1]:]
}

func (m mutant) run(t *testing.T, version, standard string) {
	t.Parallel()
	contract := contractOf[standard]
	found := violations(scanned(t, evmtest.Input(t, "testdata/openzeppelin/"+version+".sol", func(name, text string) string {
		if path.Base(name) != strings.ToUpper(standard)+".sol" {
			return text
		}
		return m.apply(t, text)
	}), contract))
	prefix, allowed := contract+" "+standard+"/", strings.Fields(m.may)
	for violation := range strings.SplitSeq(m.breaks, ", ") {
		assert.Contains(t, found, prefix+violation)
		allowed = append(allowed, strings.Fields(violation)[0])
	}
	assert.Empty(t, slices.DeleteFunc(found, func(violation string) bool {
		return slices.Contains(allowed, strings.Fields(strings.TrimPrefix(violation, prefix))[0])
	}), "false findings")
}

func TestMutants(t *testing.T) {
	for token, list := range mutants {
		version, standard, _ := strings.Cut(token, " ")
		for i, m := range list {
			if *allMutants || i%8 == 0 {
				t.Run(token+" "+m.name, func(t *testing.T) { m.run(t, version, standard) })
			}
		}
	}
}
