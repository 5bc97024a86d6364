// Package chaintest runs a local chain and stand-ins for the block explorers. [NewWorld] is both,
// with tokens on them.
package chaintest

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"symexplainer/internal/chain"
)

// The chain that the stand-ins serve. The id is anvil's.
const (
	ChainName = "local"
	ChainID   = 31337
)

// EtherscanKey is the one key that the Etherscan stand-in accepts.
const EtherscanKey = "stand-in-key"

const pageSize = 2

// Verified is a contract as an explorer lists it. Only Address, Name and Sources must be set.
type Verified struct {
	Address, Name string
	// File is the one of Sources that holds the contract. It may be left out if there is just one.
	File       string
	Sources    map[string]string
	Remappings []string
	// Language and Compiler default to Solidity 0.8.30.
	Language, Compiler string
	// Implementation is what the explorer reports for a proxy.
	Implementation string
	Code           []byte
	Block          uint64
}

// Explorer answers as Sourcify, Etherscan and Blockscout, with two contracts a page.
type Explorer struct {
	url string

	mutex                   sync.Mutex
	verified                []Verified
	requests, throttleEvery int
}

// NewExplorer starts the stand-ins for the length of a test.
func NewExplorer(t testing.TB) *Explorer {
	e := &Explorer{}
	routes := http.NewServeMux()
	id := strconv.Itoa(ChainID)
	routes.Handle("GET /sourcify/v2/contract/"+id+"/{address}", e.serve(e.sourcifyContract, tooMany))
	routes.Handle("GET /sourcify/v2/contracts/"+id, e.serve(e.sourcifyList, tooMany))
	routes.Handle("GET /etherscan/v2/api", e.serve(e.etherscan, func(*http.Request) (int, any) {
		return etherscanError("Max calls per sec rate limit reached (3/sec)")
	}))
	routes.Handle("GET /blockscout/api/v2/smart-contracts/{address}", e.serve(e.blockscout, tooMany))
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	e.url = server.URL
	return e
}

// Config returns a chain that uses all three stand-ins, from their first contract on, and no node.
func (e *Explorer) Config() chain.Config {
	return chain.Config{
		Name: ChainName, ID: ChainID, Nightly: true, Start: 1, RequestsPerSecond: 1e6,
		Sourcify: e.url + "/sourcify", Blockscout: e.url + "/blockscout",
		Etherscan: e.url + "/etherscan/v2/api", EtherscanKey: EtherscanKey,
	}
}

// Verify publishes a contract's source.
func (e *Explorer) Verify(contract Verified) {
	contract.Address = strings.ToLower(contract.Address)
	contract.Language, contract.Compiler = cmp.Or(contract.Language, "Solidity"), cmp.Or(contract.Compiler, "0.8.30+commit.73712a01")
	contract.File = cmp.Or(contract.File, slices.Min(slices.Collect(maps.Keys(contract.Sources))))
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.verified = append(slices.DeleteFunc(e.verified, func(listed Verified) bool { return listed.Address == contract.Address }), contract)
}

// ThrottleEvery refuses each nth request for its rate: 1 refuses all of them, and 0 none.
func (e *Explorer) ThrottleEvery(n int) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.throttleEvery = n
}

type (
	object  = map[string]any
	handler func(*http.Request) (status int, answer any)
)

func (e *Explorer) serve(usual, throttled handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		e.mutex.Lock()
		defer e.mutex.Unlock()
		handle := usual
		if e.requests++; e.throttleEvery > 0 && e.requests%e.throttleEvery == 0 {
			handle = throttled
			w.Header().Set("Retry-After", "0")
		}
		status, answer := handle(r)
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(answer) // The client may have left.
	}
}

func tooMany(*http.Request) (int, any) {
	return http.StatusTooManyRequests, object{"customCode": "too_many_requests"}
}

func (e *Explorer) find(address string) (Verified, bool) {
	i := slices.IndexFunc(e.verified, func(contract Verified) bool { return contract.Address == address })
	if i < 0 {
		return Verified{}, false
	}
	return e.verified[i], true
}

func (v Verified) units() object {
	units := object{}
	for name, text := range v.Sources {
		units[name] = object{"content": text}
	}
	return units
}

func (v Verified) implementations(key string) []object {
	if v.Implementation == "" {
		return []object{}
	}
	return []object{{key: v.Implementation}}
}

func (e *Explorer) sourcifyContract(r *http.Request) (int, any) {
	v, found := e.find(r.PathValue("address"))
	if !found {
		return http.StatusNotFound, object{"match": nil, "chainId": strconv.Itoa(ChainID), "address": r.PathValue("address")}
	}
	all := object{
		"sources": v.units(),
		"compilation": object{
			"language": v.Language, "compilerVersion": v.Compiler, "name": v.Name,
			"fullyQualifiedName": v.File + ":" + v.Name, "compilerSettings": object{"remappings": v.Remappings},
		},
		"deployment":      object{"blockNumber": strconv.FormatUint(v.Block, 10)},
		"runtimeBytecode": object{"onchainBytecode": "0x" + hex.EncodeToString(v.Code)},
		"proxyResolution": object{"isProxy": v.Implementation != "", "implementations": v.implementations("address")},
	}
	answer := object{"match": "match", "address": v.Address}
	for field := range strings.SplitSeq(r.FormValue("fields"), ",") {
		key, _, _ := strings.Cut(field, ".")
		answer[key] = all[key]
	}
	return http.StatusOK, answer
}

func (e *Explorer) sourcifyList(r *http.Request) (int, any) {
	after, _ := strconv.Atoi(r.FormValue("afterMatchId"))
	limit, _ := strconv.Atoi(r.FormValue("limit"))
	results := []object{}
	for i, v := range e.verified[min(after, len(e.verified)):] {
		results = append(results, object{"match": "match", "address": v.Address, "matchId": strconv.Itoa(after + i + 1)})
	}
	if r.FormValue("sort") != "asc" {
		slices.Reverse(results)
	}
	return http.StatusOK, object{"results": results[:min(len(results), cmp.Or(limit, pageSize), pageSize)]}
}

func etherscanError(reason string) (int, any) {
	return http.StatusOK, object{"status": "0", "message": "NOTOK", "result": reason}
}

func (e *Explorer) etherscan(r *http.Request) (int, any) {
	if r.FormValue("apikey") != EtherscanKey {
		return etherscanError("Invalid API Key " + r.FormValue("apikey"))
	}
	v, found := e.find(r.FormValue("address") + r.FormValue("contractaddresses"))
	result := object{"SourceCode": "", "ABI": "Contract source code not verified", "Proxy": "0"}
	switch {
	case r.FormValue("action") == "getcontractcreation":
		if !found {
			return http.StatusOK, object{"status": "0", "message": "No data found", "result": nil}
		}
		result = object{"blockNumber": strconv.FormatUint(v.Block, 10)}
	case found:
		result = v.onEtherscan()
	}
	return http.StatusOK, object{"status": "1", "message": "OK", "result": []object{result}}
}

func (v Verified) onEtherscan() object {
	result := object{
		"SourceCode": v.Sources[v.File], "ContractName": v.Name, "CompilerVersion": "v" + v.Compiler,
		"Proxy": strconv.Itoa(len(v.implementations(""))), "Implementation": v.Implementation,
	}
	if v.Language == "Vyper" {
		result["CompilerVersion"] = "vyper:" + v.Compiler
	}
	if len(v.Sources) > 1 {
		input, _ := json.Marshal(object{"language": v.Language, "sources": v.units(), "settings": object{"remappings": v.Remappings}})
		result["SourceCode"], result["ContractFileName"] = "{"+string(input)+"}", v.File
	}
	return result
}

func (e *Explorer) blockscout(r *http.Request) (int, any) {
	v, found := e.find(r.PathValue("address"))
	if !found {
		return http.StatusOK, object{"implementations": []object{}}
	}
	others := []object{}
	for name, text := range v.Sources {
		if name != v.File {
			others = append(others, object{"file_path": name, "source_code": text})
		}
	}
	return http.StatusOK, object{
		"is_verified": true, "name": v.Name, "language": strings.ToLower(v.Language), "compiler_version": "v" + v.Compiler,
		"compiler_settings": object{"remappings": v.Remappings}, "verified_twin_address_hash": nil,
		"file_path": v.File, "source_code": v.Sources[v.File], "additional_sources": others,
		"deployed_bytecode": "0x" + hex.EncodeToString(v.Code), "implementations": v.implementations("address_hash"),
	}
}
