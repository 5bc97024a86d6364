// ---------------------------------------------------------------------------------------------
// What follows is the same in every test that SymExplainer writes.

struct Result { bool reverted; bool anyData; bytes data; }

function gives(bytes memory data) pure returns (Result memory) { return Result(false, false, data); }
function succeeds() pure returns (Result memory) { return Result(false, true, ""); }
function reverts() pure returns (Result memory) { return Result(true, true, ""); }
function revertsWith(bytes memory data) pure returns (Result memory) { return Result(true, false, data); }

// The few of Foundry's cheat codes that are needed.
interface Cheats {
    struct Log { bytes32[] topics; bytes data; address emitter; }
    struct StorageAccess { address account; bytes32 slot; bool isWrite; bytes32 before; bytes32 later; bool reverted; }
    struct Access {
        uint256[2] chain; uint8 kind; address account; address accessor; bool initialized;
        uint256 oldBalance; uint256 newBalance; bytes deployedCode; uint256 value; bytes data;
        bool reverted; StorageAccess[] storageAccesses; uint64 depth;
    }

    function getCode(string calldata artifact) external returns (bytes memory);
    function etch(address account, bytes calldata code) external;
    function setNonceUnsafe(address account, uint64 nonce) external;
    function store(address account, bytes32 slot, bytes32 value) external;
    function deal(address account, uint256 balance) external;
    function prank(address sender, address origin) external;
    function chainId(uint256 id) external;
    function warp(uint256 timestamp) external;
    function roll(uint256 number) external;
    function coinbase(address miner) external;
    function mockCall(address target, bytes calldata data, bytes calldata answer) external;
    function clearMockedCalls() external;
    function record() external;
    function accesses(address account) external returns (bytes32[] memory reads, bytes32[] memory writes);
    function recordLogs() external;
    function getRecordedLogs() external returns (Log[] memory);
    function startStateDiffRecording() external;
    function stopAndReturnStateDiff() external returns (Access[] memory);
}

// Takes the place of a contract whose code is not in the source, and answers as the proof says.
contract StandIn {
    bool private refusesPayment;
    Replay private immutable replay = Replay(msg.sender);
    address private immutable account;

    constructor(address standsFor) { account = standsFor; }

    fallback(bytes calldata data) external payable returns (bytes memory) {
        if (gasleft() <= 2300) { // All that `send` and `transfer` give.
            require(!refusesPayment);
            return "";
        }
        (bool reverted, bytes memory answer) = replay.answer(account, data);
        if (reverted) assembly { revert(add(answer, 32), mload(answer)) }
        return answer;
    }
}

// Makes a proof's calls. What the next call should do is stated first, with `expect...`.
contract Replay {
    struct Outside { address target; uint256 value; bytes data; bool readOnly; Result result; }
    struct Look { uint256 call; address caller; bytes data; Result result; }
    struct Plan {
        address origin; uint256 value; uint256 answered;
        Outside[] calls; Outside[] otherAnswers; Look[] looks;
        bytes32[] events;
    }

    error Differs(string what, bytes seen);
    error Undone(bool reverted, bytes data);
    event log_named_bytes(string key, bytes value);

    Cheats private constant vm = Cheats(address(uint160(uint256(keccak256("hevm cheat code")))));
    address private constant ECRECOVER = address(1);
    uint256 private constant GAS = 60_000_000;

    address private immutable token;
    mapping(address => bool) private standsIn;
    Plan private plan;

    constructor(address tokenAddress) { token = tokenAddress; }

    // Fails if every fact of the proof is seen again. Passes at the first that is not.
    function failIfReproduced(function() external proof, string memory violation) external {
        vm.chainId(1);
        try proof() {
            revert(violation);
        } catch (bytes memory reason) {
            if (bytes4(reason) != Differs.selector) assembly { revert(add(reason, 32), mload(reason)) }
            (string memory what, bytes memory seen) = abi.decode(afterSelector(reason), (string, bytes));
            emit log_named_bytes(what, seen);
        }
    }

    function standIn(address account) external {
        standsIn[account] = true;
        vm.etch(account, address(new StandIn(account)).code);
    }

    function inBlock(uint256 number, uint256 timestamp, address miner) external {
        vm.roll(number);
        vm.warp(timestamp);
        vm.coinbase(miner);
    }

    function withOrigin(address origin) external { plan.origin = origin; }
    function withValue(uint256 value) external { plan.value = value; }

    function expectEvent(address emitter, bytes memory topics, bytes memory data) external {
        plan.events.push(keccak256(abi.encode(emitter, topics, data)));
    }

    function expectRead(address target, bytes memory data, Result memory result) external {
        plan.calls.push(Outside(target, 0, data, true, result));
    }

    function expectCall(address target, uint256 value, bytes memory data, Result memory result) external {
        plan.calls.push(Outside(target, value, data, false, result));
        if (data.length == 0 && result.reverted && standsIn[target]) vm.store(target, 0, bytes32(uint256(1)));
    }

    // Looks at the token from inside the outside call that was stated last.
    function meanwhile(address caller, bytes memory data, Result memory result) external {
        plan.looks.push(Look(plan.calls.length - 1, caller, data, result));
    }

    // Answers an outside call that such a look makes.
    function allowCall(address target, bytes memory data, Result memory result) external {
        plan.otherAnswers.push(Outside(target, 0, data, true, result));
    }

    function mockEcrecover(bytes memory data, bytes memory signer) external { vm.mockCall(ECRECOVER, data, signer); }

    // Runs a constructor at the token's address.
    function deploy(string memory artifact, address caller, bytes memory args, bool judged) external {
        vm.etch(token, bytes.concat(vm.getCode(artifact), args));
        vm.setNonceUnsafe(token, 1);
        vm.record();
        vm.etch(token, run("the deployment", caller, "", succeeds(), judged));
    }

    // Leaves the code that was just deployed with empty storage, as a proxy does.
    function forgetStorage() external {
        (, bytes32[] memory writes) = vm.accesses(token);
        for (uint256 i; i < writes.length; i++) vm.store(token, writes[i], 0);
    }

    // A set-up call, of which only the result counts.
    function prepare(address caller, bytes memory data, Result memory result) external {
        run("a set-up call", caller, data, result, false);
    }

    // The call that breaks the rule.
    function judge(address caller, bytes memory data, Result memory result) external {
        run("the judged call", caller, data, result, true);
    }

    // A call that is undone afterwards.
    function observe(address caller, bytes memory data, Result memory result) external {
        (bool reverted, bytes memory output) = undone(caller, plan.origin, plan.value, data);
        if (!matches(result, reverted, output)) revert Differs("an observation has another result", output);
        clearPlan();
    }

    function run(string memory name, address caller, bytes memory data, Result memory result, bool judged)
        private returns (bytes memory)
    {
        vm.recordLogs();
        vm.startStateDiffRecording();
        (bool reverted, bytes memory output) = callToken(caller, plan.origin, plan.value, data);
        Cheats.Access[] memory accesses = vm.stopAndReturnStateDiff();
        Cheats.Log[] memory logs = vm.getRecordedLogs();
        if (!matches(result, reverted, output)) revert Differs(string.concat(name, reverted ? " reverts" : " returns"), output);
        if (judged) {
            if (!reverted) compareEvents(logs, accesses);
            compareCalls(accesses);
        }
        clearPlan();
        return output;
    }

    function callToken(address caller, address origin, uint256 value, bytes memory data) private returns (bool, bytes memory) {
        if (value > 0) vm.deal(caller, caller.balance + value);
        vm.prank(caller, origin == address(0) ? caller : origin);
        (bool done, bytes memory output) = token.call{value: value, gas: GAS}(data);
        return (!done, output);
    }

    function callAndUndo(address caller, address origin, uint256 value, bytes memory data) external {
        (bool reverted, bytes memory output) = callToken(caller, origin, value, data);
        revert Undone(reverted, output);
    }

    function undone(address caller, address origin, uint256 value, bytes memory data) private returns (bool, bytes memory) {
        (, bytes memory reason) = address(this).call(abi.encodeCall(this.callAndUndo, (caller, origin, value, data)));
        require(bytes4(reason) == Undone.selector, "the test could not make an observation");
        return abi.decode(afterSelector(reason), (bool, bytes));
    }

    // Foundry also records the events of inner calls that reverted. If there are such, others may lie between.
    function compareEvents(Cheats.Log[] memory logs, Cheats.Access[] memory accesses) private view {
        bool someUndone;
        for (uint256 i; i < accesses.length; i++) {
            address callee = accesses[i].account;
            if (accesses[i].reverted && accesses[i].accessor == token && accesses[i].kind < 3 && !standsIn[callee]) someUndone = true;
        }
        uint256 seen;
        for (uint256 i; i < logs.length && seen < plan.events.length; i++) {
            if (plan.events[seen] == keccak256(abi.encode(logs[i].emitter, abi.encodePacked(logs[i].topics), logs[i].data))) seen++;
        }
        if (seen < plan.events.length || seen < logs.length && !someUndone) revert Differs("the judged call emits other events", "");
    }

    function compareCalls(Cheats.Access[] memory accesses) private view {
        uint256 seen;
        uint256 outsideDepth = type(uint256).max;
        for (uint256 i; i < accesses.length; i++) {
            Cheats.Access memory access = accesses[i];
            if (bytes4(access.data) == this.lookDiffered.selector && access.account == address(this)) {
                revert Differs("an observation during an outside call has another result", "");
            }
            if (access.kind > 3) continue; // Not a call.
            if (access.depth > outsideDepth) continue; // A stand-in's doing.
            outsideDepth = type(uint256).max;
            if (!standsIn[access.account]) continue; // A wallet, a precompile, or code from the source.
            outsideDepth = access.depth;
            if (seen == plan.calls.length || !isCall(plan.calls[seen], access.account, access.data)
                || access.kind == 0 && plan.calls[seen].value != access.value) {
                revert Differs("the judged call makes another outside call", abi.encodePacked(access.account, access.data));
            }
            seen++;
        }
        if (seen < plan.calls.length) revert Differs("the judged call leaves out an outside call", plan.calls[seen].data);
    }

    // What a stand-in says. Its answers move on with each call that may change state.
    function answer(address target, bytes memory data) external returns (bool, bytes memory) {
        for (uint256 n; n < plan.calls.length; n++) {
            uint256 i = (plan.answered + n) % plan.calls.length;
            Outside storage call = plan.calls[i];
            if (!isCall(call, target, data)) continue;
            if (!call.readOnly) plan.answered = i + 1;
            lookDuring(i);
            return (call.result.reverted, call.result.data);
        }
        for (uint256 i; i < plan.otherAnswers.length; i++) {
            Outside storage call = plan.otherAnswers[i];
            if (isCall(call, target, data)) return (call.result.reverted, call.result.data);
        }
        return (true, "the proof has no answer to this outside call");
    }

    function lookDuring(uint256 call) private {
        for (uint256 i; i < plan.looks.length; i++) {
            Look memory look = plan.looks[i];
            if (look.call != call) continue;
            (bool reverted, bytes memory output) = undone(look.caller, tx.origin, 0, look.data);
            if (!matches(look.result, reverted, output)) this.lookDiffered();
        }
    }

    // Calling this leaves a mark in the record of calls, which no revert removes.
    function lookDiffered() external {}

    function clearPlan() private {
        for (uint256 i; i < plan.calls.length; i++) {
            if (standsIn[plan.calls[i].target]) vm.store(plan.calls[i].target, 0, 0);
        }
        delete plan;
        vm.clearMockedCalls();
    }

    function isCall(Outside storage call, address target, bytes memory data) private view returns (bool) {
        return call.target == target && keccak256(call.data) == keccak256(data);
    }

    function matches(Result memory result, bool reverted, bytes memory data) private pure returns (bool) {
        return result.reverted == reverted && (result.anyData || keccak256(result.data) == keccak256(data));
    }

    function afterSelector(bytes memory data) private pure returns (bytes memory rest) {
        rest = new bytes(data.length - 4);
        for (uint256 i; i < rest.length; i++) rest[i] = data[i + 4];
    }
}
