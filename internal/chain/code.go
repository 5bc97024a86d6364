package chain

import (
	"bytes"
	"encoding/hex"
	"strings"

	"symexplainer/pkg/solidity/abi"
)

const (
	addressSize = 20

	opSub          = 0x03
	opEq           = 0x14
	opXor          = 0x18
	opPush1        = 0x60
	opPush4        = 0x63
	opPush32       = 0x7f
	opDup2         = 0x81
	opDelegateCall = 0xf4
	opInvalid      = 0xfe

	// solc starts a contract by setting the pointer to free memory.
	prologue    = "\x60\x80\x60\x40\x52"
	oldPrologue = "\x60\x60\x60\x40\x52"

	clonePrefix = "\x36\x3d\x3d\x37\x3d\x3d\x3d\x36\x3d\x73"
	cloneSuffix = "\x5a\xf4\x3d\x82\x80\x3e\x90\x3d\x91\x60\x2b\x57\xfd\x5b\xf3"
	// walletPrefix starts the code of a wallet that delegates under EIP-7702.
	walletPrefix = "\xef\x01\x00"
)

// hexBytes is JSON's "0x…".
type hexBytes []byte

func (h *hexBytes) UnmarshalText(text []byte) (err error) {
	*h, err = hex.DecodeString(strings.TrimPrefix(string(text), "0x"))
	return err
}

func (h hexBytes) String() string { return "0x" + hex.EncodeToString(h) }

func isContract(code []byte) bool {
	return len(code) > 0 && !bytes.HasPrefix(code, []byte(walletPrefix))
}

// cloneTarget returns the implementation of an EIP-1167 proxy, or "".
func cloneTarget(code []byte) string {
	rest, isClone := bytes.CutPrefix(code, []byte(clonePrefix))
	if !isClone || len(rest) < addressSize || !bytes.HasPrefix(rest[addressSize:], []byte(cloneSuffix)) {
		return ""
	}
	return hexBytes(rest[:addressSize]).String()
}

// outline is what runtime code shows without being run.
type outline struct {
	// selectors are the constants that the code compares with, as a dispatcher does. Those that it
	// only sends to other contracts are left out.
	selectors map[uint32]bool
	delegates bool
}

func outlineOf(code []byte) outline {
	found := outline{selectors: map[uint32]bool{}}
	// A factory carries other contracts' code as data, which follows an INVALID or starts anew.
	ownCode := true
	for pc := 0; pc < len(code); pc++ {
		op := code[pc]
		restarts := pc > 0 && (bytes.HasPrefix(code[pc:], []byte(prologue)) || bytes.HasPrefix(code[pc:], []byte(oldPrologue)))
		ownCode = ownCode && op != opInvalid && !restarts
		found.delegates = found.delegates || op == opDelegateCall
		if op < opPush1 || op > opPush32 {
			continue
		}
		end := min(pc+2+int(op-opPush1), len(code))
		next := bytes.TrimPrefix(code[end:], []byte{opDup2})
		if ownCode && op <= opPush4 && len(next) > 0 && (next[0] == opEq || next[0] == opSub || next[0] == opXor) {
			var selector uint32
			for _, digit := range code[pc+1 : end] {
				selector = selector<<8 | uint32(digit)
			}
			found.selectors[selector] = true
		}
		pc = end - 1
	}
	return found
}

func (o outline) offersAny(signatures ...string) bool {
	for _, signature := range signatures {
		if o.selectors[abi.Selector(signature)] {
			return true
		}
	}
	return false
}

// isToken errs on the side of yes: the scan decides which standard, if any, a contract follows.
func (o outline) isToken() bool {
	return o.offersAny("balanceOf(address)", "ownerOf(uint256)", "balanceOf(address,uint256)", "totalSupply()") &&
		o.offersAny("transfer(address,uint256)", "transferFrom(address,address,uint256)",
			"safeTransferFrom(address,address,uint256,uint256,bytes)")
}
