package ir

// Op is an EVM instruction as Yul knows it.
type Op uint8

// The instructions. Solidity's ecrecover, sha256 and ripemd160 are static calls to 1, 2 and 3.
const (
	OpStop Op = iota
	OpAdd
	OpSub
	OpMul
	OpDiv
	OpSDiv
	OpMod
	OpSMod
	OpExp
	OpNot
	OpLt
	OpGt
	OpSLt
	OpSGt
	OpEq
	OpIsZero
	OpAnd
	OpOr
	OpXor
	OpByte
	OpShl
	OpShr
	OpSar
	OpClz
	OpAddMod
	OpMulMod
	OpSignExtend
	OpKeccak256
	OpMLoad
	OpMStore
	OpMStore8
	OpMCopy
	OpMSize
	OpSLoad
	OpSStore
	OpTLoad
	OpTStore
	OpGas
	OpAddress
	OpBalance
	OpSelfBalance
	OpCaller
	OpCallValue
	OpCallDataLoad
	OpCallDataSize
	OpCallDataCopy
	OpCodeSize
	OpCodeCopy
	OpExtCodeSize
	OpExtCodeCopy
	OpExtCodeHash
	OpReturnDataSize
	OpReturnDataCopy
	OpCreate
	OpCreate2
	OpCall
	OpCallCode
	OpDelegateCall
	OpStaticCall
	OpReturn
	OpRevert
	OpSelfDestruct
	OpInvalid
	OpLog0
	OpLog1
	OpLog2
	OpLog3
	OpLog4
	OpChainID
	OpBaseFee
	OpBlobBaseFee
	OpBlobHash
	OpOrigin
	OpGasPrice
	OpBlockHash
	OpCoinbase
	OpTimestamp
	OpNumber
	OpPrevRandao
	OpGasLimit
)

// OpInfo is an instruction's Yul name and shape.
type OpInfo struct {
	Name          string
	Args, Results int
}

// Ops describes each Op, by its value.
var Ops = [...]OpInfo{
	OpStop:           {"stop", 0, 0},
	OpAdd:            {"add", 2, 1},
	OpSub:            {"sub", 2, 1},
	OpMul:            {"mul", 2, 1},
	OpDiv:            {"div", 2, 1},
	OpSDiv:           {"sdiv", 2, 1},
	OpMod:            {"mod", 2, 1},
	OpSMod:           {"smod", 2, 1},
	OpExp:            {"exp", 2, 1},
	OpNot:            {"not", 1, 1},
	OpLt:             {"lt", 2, 1},
	OpGt:             {"gt", 2, 1},
	OpSLt:            {"slt", 2, 1},
	OpSGt:            {"sgt", 2, 1},
	OpEq:             {"eq", 2, 1},
	OpIsZero:         {"iszero", 1, 1},
	OpAnd:            {"and", 2, 1},
	OpOr:             {"or", 2, 1},
	OpXor:            {"xor", 2, 1},
	OpByte:           {"byte", 2, 1},
	OpShl:            {"shl", 2, 1},
	OpShr:            {"shr", 2, 1},
	OpSar:            {"sar", 2, 1},
	OpClz:            {"clz", 1, 1},
	OpAddMod:         {"addmod", 3, 1},
	OpMulMod:         {"mulmod", 3, 1},
	OpSignExtend:     {"signextend", 2, 1},
	OpKeccak256:      {"keccak256", 2, 1},
	OpMLoad:          {"mload", 1, 1},
	OpMStore:         {"mstore", 2, 0},
	OpMStore8:        {"mstore8", 2, 0},
	OpMCopy:          {"mcopy", 3, 0},
	OpMSize:          {"msize", 0, 1},
	OpSLoad:          {"sload", 1, 1},
	OpSStore:         {"sstore", 2, 0},
	OpTLoad:          {"tload", 1, 1},
	OpTStore:         {"tstore", 2, 0},
	OpGas:            {"gas", 0, 1},
	OpAddress:        {"address", 0, 1},
	OpBalance:        {"balance", 1, 1},
	OpSelfBalance:    {"selfbalance", 0, 1},
	OpCaller:         {"caller", 0, 1},
	OpCallValue:      {"callvalue", 0, 1},
	OpCallDataLoad:   {"calldataload", 1, 1},
	OpCallDataSize:   {"calldatasize", 0, 1},
	OpCallDataCopy:   {"calldatacopy", 3, 0},
	OpCodeSize:       {"codesize", 0, 1},
	OpCodeCopy:       {"codecopy", 3, 0},
	OpExtCodeSize:    {"extcodesize", 1, 1},
	OpExtCodeCopy:    {"extcodecopy", 4, 0},
	OpExtCodeHash:    {"extcodehash", 1, 1},
	OpReturnDataSize: {"returndatasize", 0, 1},
	OpReturnDataCopy: {"returndatacopy", 3, 0},
	OpCreate:         {"create", 3, 1},
	OpCreate2:        {"create2", 4, 1},
	OpCall:           {"call", 7, 1},
	OpCallCode:       {"callcode", 7, 1},
	OpDelegateCall:   {"delegatecall", 6, 1},
	OpStaticCall:     {"staticcall", 6, 1},
	OpReturn:         {"return", 2, 0},
	OpRevert:         {"revert", 2, 0},
	OpSelfDestruct:   {"selfdestruct", 1, 0},
	OpInvalid:        {"invalid", 0, 0},
	OpLog0:           {"log0", 2, 0},
	OpLog1:           {"log1", 3, 0},
	OpLog2:           {"log2", 4, 0},
	OpLog3:           {"log3", 5, 0},
	OpLog4:           {"log4", 6, 0},
	OpChainID:        {"chainid", 0, 1},
	OpBaseFee:        {"basefee", 0, 1},
	OpBlobBaseFee:    {"blobbasefee", 0, 1},
	OpBlobHash:       {"blobhash", 1, 1},
	OpOrigin:         {"origin", 0, 1},
	OpGasPrice:       {"gasprice", 0, 1},
	OpBlockHash:      {"blockhash", 1, 1},
	OpCoinbase:       {"coinbase", 0, 1},
	OpTimestamp:      {"timestamp", 0, 1},
	OpNumber:         {"number", 0, 1},
	OpPrevRandao:     {"prevrandao", 0, 1},
	OpGasLimit:       {"gaslimit", 0, 1},
}

func (op Op) String() string { return Ops[op].Name }
