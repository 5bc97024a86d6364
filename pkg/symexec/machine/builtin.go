package machine

import (
	"math/big"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ir"
)

// ChainID is the chain on which proofs run.
const ChainID = 1

// nominalCodeSize is the size of any code: only whether there is some is modelled.
const nominalCodeSize = 1000

func (x *execution) builtin(s *state, stmt *ir.Builtin) *state {
	var buffer [7]*smt.Term
	args := buffer[:len(stmt.Args)]
	for i, arg := range stmt.Args {
		args[i] = x.operand(s, arg)
	}
	switch op := stmt.Op; {
	case x.AvoidsWraps && (op == ir.OpMul || op == ir.OpMulMod) && !args[0].IsConst() && !args[1].IsConst():
		product, largest := x.Mul(args[0], args[1]), x.Const(smt.Mask(wordBits))
		x.keep(s, x.Lt(product, largest), Excluded, "arithmetic that wraps")
		if s.locals[stmt.Dst] = product; op == ir.OpMulMod && args[2] != largest {
			s.locals[stmt.Dst] = x.Mod(product, args[2])
		}
	case op >= ir.OpAdd && op <= ir.OpSignExtend:
		s.locals[stmt.Dst] = x.calculate(s.path, op, args)
	case op == ir.OpCall || op == ir.OpStaticCall || op == ir.OpDelegateCall || op == ir.OpCallCode:
		return x.rawCall(s, stmt, args)
	case ir.Ops[op].Results == 0:
		return x.perform(s, op, args)
	default:
		if s.locals[stmt.Dst] = x.inspect(s, op, args); s.locals[stmt.Dst] == nil {
			return x.cut(s, Unmodelled, "`"+op.String()+"` is not modelled")
		}
	}
	return s
}

// inspect returns the result of an instruction that changes nothing, or nil if it is not modelled.
func (x *execution) inspect(s *state, op ir.Op, args []*smt.Term) *smt.Term {
	f := x.frame
	switch op {
	case ir.OpMLoad:
		return x.mload(s, args[0])
	case ir.OpKeccak256:
		return x.Keccak(x.view(s, args[0], args[1]))
	case ir.OpSLoad:
		return x.load(s, ir.Persistent, args[0], wholeSlot)
	case ir.OpTLoad:
		return x.load(s, ir.Transient, args[0], wholeSlot)
	case ir.OpAddress:
		return f.self.Address
	case ir.OpCaller:
		return f.caller
	case ir.OpCallValue:
		return f.value
	case ir.OpCallDataLoad:
		return x.WordAt(x.calldataAt(s, args[0], x.Int(32)), x.Zero)
	case ir.OpCallDataSize:
		if f.constructing {
			return x.Zero
		}
		return x.Length(f.calldata)
	case ir.OpReturnDataSize:
		return x.Length(s.returnData)
	case ir.OpSelfBalance:
		return x.ether(s, f.self)
	case ir.OpBalance:
		return x.balance(s, x.Low(args[0], 160))
	case ir.OpCodeSize:
		return x.Int(nominalCodeSize)
	case ir.OpExtCodeSize:
		return x.Ite(x.hasCode(s, x.Low(args[0], 160)), x.Int(nominalCodeSize), x.Zero)
	case ir.OpExtCodeHash:
		ofSomeCode := abi.Keccak([]byte("code"))
		return x.Ite(x.hasCode(s, x.Low(args[0], 160)), x.Const(new(big.Int).SetBytes(ofSomeCode[:])), x.Hash(nil, 0))
	default:
		return x.environment(op, args)
	}
}

// environment returns a fact about the transaction or its block, or nil if it is not modelled.
func (x *execution) environment(op ir.Op, args []*smt.Term) *smt.Term {
	tx := x.run.Tx
	// A proof covers every value; a search keeps to the one that its replay will have.
	open := func(bits int, usual int64, key ...*smt.Term) *smt.Term {
		if x.Mode == Proving {
			return x.Unknown(tx.Label+"."+op.String(), smt.Unsigned(bits), key...)
		}
		return x.Int(usual)
	}
	const blockGas = 1 << 30
	switch op {
	case ir.OpOrigin:
		return tx.Origin
	case ir.OpTimestamp:
		return tx.Time
	case ir.OpNumber:
		return tx.Block
	case ir.OpCoinbase:
		return tx.Coinbase
	case ir.OpChainID:
		return open(64, ChainID)
	case ir.OpGas:
		return open(64, blockGas, x.Const(new(big.Int).SetUint64(x.here())))
	case ir.OpGasLimit:
		return open(64, blockGas)
	case ir.OpGasPrice, ir.OpBaseFee, ir.OpBlobBaseFee:
		return open(96, 0)
	case ir.OpPrevRandao:
		return open(wordBits, 0)
	case ir.OpBlockHash, ir.OpBlobHash:
		return open(wordBits, 0, args[0])
	}
	return nil
}

// perform runs an instruction that has no result.
func (x *execution) perform(s *state, op ir.Op, args []*smt.Term) *state {
	switch op {
	case ir.OpMStore:
		x.mstore(s, args[0], args[1])
	case ir.OpMStore8:
		x.copyTo(s, args[0], x.pieceBytes(piece{args[1], 31, 1}))
	case ir.OpMCopy:
		x.copyTo(s, args[0], x.view(s, args[1], args[2]))
	case ir.OpCallDataCopy:
		x.copyTo(s, args[0], x.calldataAt(s, args[1], args[2]))
	case ir.OpReturnDataCopy:
		if s = x.require(s, x.Le(x.Add(args[1], args[2]), x.Length(s.returnData)), "return data is too short"); s != nil {
			x.copyTo(s, args[0], x.Slice(s.returnData, args[1], args[2]))
		}
	case ir.OpSStore:
		return x.store(s, ir.Persistent, args[0], wholeSlot, args[1])
	case ir.OpTStore:
		return x.store(s, ir.Transient, args[0], wholeSlot, args[1])
	case ir.OpLog0, ir.OpLog1, ir.OpLog2, ir.OpLog3, ir.OpLog4:
		return x.log(s, &Event{Topics: append([]*smt.Term{}, args[2:]...), Data: x.view(s, args[0], args[1])})
	case ir.OpReturn:
		return x.finish(s, x.view(s, args[0], args[1]))
	case ir.OpStop:
		return x.finish(s, nil)
	case ir.OpSelfDestruct:
		// Since EIP-6780 it only sends the ether away.
		x.credit(s, x.frame.self, x.Sub(x.Zero, x.ether(s, x.frame.self)))
		return x.finish(s, nil)
	case ir.OpRevert, ir.OpInvalid:
		return x.revert(s, "")
	default:
		return x.cut(s, Unmodelled, "`"+op.String()+"` is not modelled")
	}
	return s
}

// calldataAt serves the addresses of calldata parameters, which are pointers, from memory.
func (x *execution) calldataAt(s *state, offset, size *smt.Term) *Bytes {
	if isPointer(offset) {
		return x.view(s, offset, size)
	}
	if x.frame.constructing {
		return &Bytes{offset: x.Zero, size: size}
	}
	padded := x.over(nil, x.Zero, x.frame.calldata)
	return &Bytes{history: padded, offset: offset, size: size}
}
