package chain

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"

	"symexplainer/pkg/solidity/source"
)

const (
	implementationSlot = "0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbc"
	beaconSlot         = "0xa3f0ad74e5423aebfd80d3ef4346578335a9a72aeaee59ff6cb3582b35133d50"
	implementationCall = "0x5c60da1b"
	latest             = "latest"
)

// node is a JSON-RPC endpoint.
type node struct {
	*endpoint
	chainID uint64
	checked atomic.Bool
}

// refusal is a node's own error for a call, such as for a method or a state that it lacks.
type refusal struct{ cause error }

func (r refusal) Error() string { return r.cause.Error() }

func (r refusal) Unwrap() error { return r.cause }

func isRefusal(err error) bool {
	_, refused := errors.AsType[refusal](err)
	return refused
}

// quantity is a number in JSON-RPC's hex.
type quantity uint64

func (q quantity) MarshalText() ([]byte, error) {
	return []byte("0x" + strconv.FormatUint(uint64(q), 16)), nil
}

func (q *quantity) UnmarshalText(text []byte) error {
	value, err := strconv.ParseUint(string(text), 0, 64)
	*q = quantity(value)
	return err
}

func (n *node) call(ctx context.Context, result any, method string, params ...any) error {
	request, err := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": 1, "method": method, "params": append([]any{}, params...)})
	if err != nil {
		return errorf(source.Internal, "%v", err)
	}
	return n.request(ctx, http.MethodPost, n.base, request, func(status int, body []byte) error {
		var answer struct {
			Result json.RawMessage
			Error  *struct{ Message string }
		}
		if json.Unmarshal(body, &answer) != nil || answer.Error == nil {
			return n.decode(status, answer.Result, result)
		}
		lower := strings.ToLower(answer.Error.Message)
		// A contract words its own revert, and must not be able to stall discovery with it.
		if !strings.Contains(lower, "revert") && (strings.Contains(lower, "rate limit") || strings.Contains(lower, "too many requests")) {
			return n.rateLimited()
		}
		return refusal{errorf(Unavailable, "%s refused %s: %.200q", n.name, method, answer.Error.Message)}
	})
}

// checkChain keeps one chain's contracts from being stored under another's name.
func (n *node) checkChain(ctx context.Context) error {
	if n.checked.Load() {
		return nil
	}
	var id quantity
	if err := n.call(ctx, &id, "eth_chainId"); err != nil {
		return err
	}
	if uint64(id) != n.chainID {
		return errorf(Unavailable, "%s serves chain %d, but is configured for chain %d", n.name, id, n.chainID)
	}
	n.checked.Store(true)
	return nil
}

func (n *node) code(ctx context.Context, address string, block any) (code hexBytes, err error) {
	err = n.call(ctx, &code, "eth_getCode", address, block)
	return code, err
}

// addressFrom returns the address in the word that a call gives, or "" for zero.
func (n *node) addressFrom(ctx context.Context, method string, params ...any) (string, error) {
	var word hexBytes
	if err := n.call(ctx, &word, method, append(params, latest)...); err != nil || len(word) < addressSize {
		return "", err
	}
	address := word[len(word)-addressSize:]
	if [addressSize]byte(address) == [addressSize]byte{} {
		return "", nil
	}
	return address.String(), nil
}

// proxyTarget returns where a standard proxy leads, and its kind. For other code it returns "".
func (n *node) proxyTarget(ctx context.Context, address string, code []byte) (target, kind string, err error) {
	if target := cloneTarget(code); target != "" {
		return target, "an EIP-1167 proxy", nil
	}
	if shape := outlineOf(code); !shape.delegates || shape.isToken() {
		return "", "", nil
	}
	if target, err = n.addressFrom(ctx, "eth_getStorageAt", address, implementationSlot); target != "" || err != nil {
		return target, "an EIP-1967 proxy", err
	}
	beacon, err := n.addressFrom(ctx, "eth_getStorageAt", address, beaconSlot)
	if beacon == "" {
		return "", "", err
	}
	target, err = n.addressFrom(ctx, "eth_call", map[string]string{"from": address, "to": beacon, "data": implementationCall})
	if isRefusal(err) {
		return "", "", nil
	}
	return target, "a beacon proxy", err
}

type header struct {
	Number       quantity
	Hash         string
	Transactions []string
}

// header returns a refusal for a block that the node does not have.
func (n *node) header(ctx context.Context, block any) (header, error) {
	var found header
	err := n.call(ctx, &found, "eth_getBlockByNumber", block, false)
	if err == nil && found.Hash == "" {
		err = refusal{errorf(Unavailable, "%s does not have block %v", n.name, block)}
	}
	return found, err
}

type receipt struct {
	ContractAddress string
	Logs            []struct {
		Address string
		Topics  []string
	}
}

func (n *node) receipts(ctx context.Context, block quantity) ([]*receipt, error) {
	var all []*receipt
	err := n.call(ctx, &all, "eth_getBlockReceipts", block)
	if err == nil && all != nil || err != nil && !isRefusal(err) {
		return all, err
	}
	found, err := n.header(ctx, block)
	if err != nil {
		return nil, err
	}
	all = make([]*receipt, len(found.Transactions))
	for i, hash := range found.Transactions {
		if err := n.call(ctx, &all[i], "eth_getTransactionReceipt", hash); err != nil {
			return nil, err
		}
	}
	return all, nil
}

type frame struct {
	Type, To, Error string
	Calls           []frame
}

// creations lists every contract that a block made, from its traces.
func (n *node) creations(ctx context.Context, block quantity) ([]string, error) {
	var traces []struct{ Result frame }
	err := n.call(ctx, &traces, "debug_traceBlockByNumber", block, map[string]string{"tracer": "callTracer"})
	var made []string
	var visit func(frame)
	visit = func(call frame) {
		if call.Error != "" {
			return
		}
		if strings.HasPrefix(call.Type, "CREATE") {
			made = append(made, call.To)
		}
		for _, inner := range call.Calls {
			visit(inner)
		}
	}
	for _, trace := range traces {
		visit(trace.Result)
	}
	return made, err
}
