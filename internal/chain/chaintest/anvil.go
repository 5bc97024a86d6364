package chaintest

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"symexplainer/internal/evmtest"
	"symexplainer/pkg/solidity/abi"
)

// Sender is the first of anvil's unlocked accounts. It sends every transaction.
const Sender = "0xf39fd6e51aad88f6f4ce6ab8827279cfffb92266"

// Anvil is a local chain. Each transaction is one block, which is final at once.
type Anvil struct {
	URL string
	t   testing.TB
}

// StartAnvil runs a chain for the length of a test.
func StartAnvil(t testing.TB) *Anvil {
	t.Helper()
	process := exec.CommandContext(t.Context(), evmtest.Tool(t, "anvil"), "--host", "127.0.0.1", "--port", "0", "--slots-in-an-epoch", "0") //nolint:gosec // Our own script.
	output, err := process.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, process.Start())
	t.Cleanup(func() { _ = process.Wait() })
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if address, ready := strings.CutPrefix(lines.Text(), "Listening on "); ready {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return &Anvil{URL: "http://" + address, t: t}
		}
	}
	require.FailNow(t, "anvil ended before it listened")
	return nil
}

// Call makes one JSON-RPC call. result may be nil.
func (a *Anvil) Call(result any, method string, params ...any) {
	a.t.Helper()
	body, err := json.Marshal(object{"jsonrpc": "2.0", "id": 1, "method": method, "params": append([]any{}, params...)})
	require.NoError(a.t, err)
	request, err := http.NewRequestWithContext(a.t.Context(), http.MethodPost, a.URL, bytes.NewReader(body))
	require.NoError(a.t, err)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	require.NoError(a.t, err)
	defer response.Body.Close()
	answer := struct{ Result, Error any }{Result: result}
	require.NoError(a.t, json.NewDecoder(response.Body).Decode(&answer))
	require.Nil(a.t, answer.Error, method)
}

// Deploy creates a contract, whose constructor takes addresses, and returns its address.
func (a *Anvil) Deploy(creation []byte, args ...string) string {
	a.t.Helper()
	return a.transact(object{"data": "0x" + hex.EncodeToString(creation) + words(args)})
}

// Send calls a function, such as "mint(address)", whose arguments are addresses.
func (a *Anvil) Send(to, signature string, args ...string) {
	a.t.Helper()
	a.transact(message(to, signature, args))
}

// Create is Send for a function that returns the address of a contract that it makes.
func (a *Anvil) Create(factory, signature string, args ...string) string {
	a.t.Helper()
	var word string
	a.Call(&word, "eth_call", message(factory, signature, args), "latest")
	a.Send(factory, signature, args...)
	return "0x" + word[len(word)-40:]
}

// Code returns the runtime code at an address.
func (a *Anvil) Code(address string) []byte {
	a.t.Helper()
	var text string
	a.Call(&text, "eth_getCode", address, "latest")
	code, err := hex.DecodeString(text[2:])
	require.NoError(a.t, err)
	return code
}

// Head returns the number of the last block.
func (a *Anvil) Head() uint64 {
	a.t.Helper()
	var text string
	a.Call(&text, "eth_blockNumber")
	number, err := strconv.ParseUint(text, 0, 64)
	require.NoError(a.t, err)
	return number
}

func (a *Anvil) transact(transaction object) (created string) {
	a.t.Helper()
	transaction["from"] = Sender
	var receipt struct{ Status, ContractAddress string }
	a.Call(&receipt, "eth_sendTransactionSync", transaction)
	require.Equal(a.t, "0x1", receipt.Status)
	return receipt.ContractAddress
}

func message(to, signature string, args []string) object {
	return object{"from": Sender, "to": to, "data": fmt.Sprintf("0x%08x%s", abi.Selector(signature), words(args))}
}

func words(addresses []string) string {
	var encoded strings.Builder
	for _, address := range addresses {
		fmt.Fprintf(&encoded, "%064s", address[2:])
	}
	return encoded.String()
}
