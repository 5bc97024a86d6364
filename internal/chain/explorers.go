package chain

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

// listing is what an explorer knows of an address. Without sources it is unverified.
type listing struct {
	explorer, language, compiler string
	name, file                   string
	sources                      map[string]unit
	remappings                   []string
	code                         hexBytes
	implementations              []string
}

type unit struct {
	Content string `json:"content"`
}

type settings struct {
	Remappings []string `json:"remappings,omitempty"`
}

// standardJSON is the part of solc's input that decides what the source means.
type standardJSON struct {
	Language string          `json:"language"`
	Sources  map[string]unit `json:"sources"`
	Settings settings        `json:"settings"`
}

type explorer interface {
	lookUp(ctx context.Context, address string) (listing, error)
}

// historian is an explorer that can tell in which block a contract was made. 0 is "not known".
type historian interface {
	creationBlock(ctx context.Context, address string) (uint64, error)
}

type sourcify struct {
	*endpoint
	chainID string
}

type sourcifyContract struct {
	Address, MatchID string
	Sources          map[string]unit
	Compilation      struct {
		Language, CompilerVersion, Name, FullyQualifiedName string
		CompilerSettings                                    settings
	}
	Deployment      struct{ BlockNumber string }
	RuntimeBytecode struct{ OnchainBytecode hexBytes }
	ProxyResolution struct{ Implementations []struct{ Address string } }
}

func (s sourcify) contract(ctx context.Context, address, fields string) (found sourcifyContract, err error) {
	err = s.get(ctx, "v2/contract/"+s.chainID+"/"+address, url.Values{"fields": {fields}}, func(status int, body []byte) error {
		var refusal struct{ CustomCode, Address string }
		if status != http.StatusOK && json.Unmarshal(body, &refusal) == nil {
			// A 404 without the address comes from a wrong base URL, and says nothing of the contract.
			if status == http.StatusNotFound && refusal.Address != "" || refusal.CustomCode == "unsupported_chain" {
				return nil
			}
		}
		return s.decode(status, body, &found)
	})
	return found, err
}

func (s sourcify) lookUp(ctx context.Context, address string) (listing, error) {
	found, err := s.contract(ctx, address, "sources,compilation,runtimeBytecode.onchainBytecode,proxyResolution")
	made := found.Compilation
	entry := listing{
		explorer: s.name, language: made.Language, compiler: made.CompilerVersion, name: made.Name,
		file:    strings.TrimSuffix(made.FullyQualifiedName, ":"+made.Name),
		sources: found.Sources, remappings: made.CompilerSettings.Remappings, code: found.RuntimeBytecode.OnchainBytecode,
	}
	for _, implementation := range found.ProxyResolution.Implementations {
		entry.implementations = append(entry.implementations, implementation.Address)
	}
	return entry, err
}

func (s sourcify) creationBlock(ctx context.Context, address string) (uint64, error) {
	found, err := s.contract(ctx, address, "deployment")
	block, _ := strconv.ParseUint(found.Deployment.BlockNumber, 10, 64)
	return block, err
}

func (s sourcify) verified(ctx context.Context, query url.Values) ([]sourcifyContract, error) {
	var page struct{ Results []sourcifyContract }
	err := s.get(ctx, "v2/contracts/"+s.chainID, query, func(status int, body []byte) error { return s.decode(status, body, &page) })
	return page.Results, err
}

type etherscan struct {
	*endpoint
	chainID, key string
}

// call leaves result as it is where Etherscan has no data.
func (e etherscan) call(ctx context.Context, query url.Values, result any) error {
	query.Set("chainid", e.chainID)
	query.Set("module", "contract")
	query.Set("apikey", e.key)
	return e.get(ctx, "", query, func(status int, body []byte) error {
		var answer struct {
			Status, Message string
			Result          json.RawMessage
		}
		if err := e.decode(status, body, &answer); err != nil {
			return err
		}
		if answer.Status == "1" {
			return e.decode(status, answer.Result, result)
		}
		reason := string(answer.Result)
		if e.key != "" {
			reason = strings.ReplaceAll(reason, e.key, "KEY")
		}
		switch lower := strings.ToLower(answer.Message + reason); {
		case strings.Contains(lower, "no data found"):
			return nil
		case strings.Contains(lower, "rate limit"), strings.Contains(lower, "too many"):
			return e.rateLimited()
		}
		return errorf(Unavailable, "%s refused the request: %.200s", e.name, reason)
	})
}

func (e etherscan) lookUp(ctx context.Context, address string) (listing, error) {
	var results []struct{ SourceCode, ContractName, ContractFileName, CompilerVersion, Proxy, Implementation string }
	err := e.call(ctx, url.Values{"action": {"getsourcecode"}, "address": {address}}, &results)
	entry := listing{explorer: e.name}
	if err != nil || len(results) == 0 {
		return entry, err
	}
	found := results[0]
	if found.Proxy == "1" {
		entry.implementations = []string{found.Implementation}
	}
	if found.SourceCode == "" {
		return entry, nil
	}
	input := unpackEtherscan(found.SourceCode, found.ContractName)
	entry.name, entry.file, entry.compiler = found.ContractName, found.ContractFileName, found.CompilerVersion
	entry.language, entry.sources, entry.remappings = input.Language, input.Sources, input.Settings.Remappings
	if strings.HasPrefix(found.CompilerVersion, "vyper") {
		entry.language = "Vyper"
	}
	return entry, nil
}

// unpackEtherscan reads standard JSON (in single or doubled braces), a map of files, or flat source.
func unpackEtherscan(text, contract string) standardJSON {
	packed := strings.TrimSpace(text)
	if strings.HasPrefix(packed, "{{") {
		packed = packed[1 : len(packed)-1]
	}
	var input standardJSON
	if json.Unmarshal([]byte(packed), &input) == nil && len(input.Sources) > 0 {
		return input
	}
	if json.Unmarshal([]byte(packed), &input.Sources) == nil && len(input.Sources) > 0 {
		return input
	}
	return standardJSON{Sources: map[string]unit{contract + ".sol": {text}}}
}

func (e etherscan) creationBlock(ctx context.Context, address string) (uint64, error) {
	var results []struct{ BlockNumber string }
	err := e.call(ctx, url.Values{"action": {"getcontractcreation"}, "contractaddresses": {address}}, &results)
	if err != nil || len(results) == 0 {
		return 0, err
	}
	block, _ := strconv.ParseUint(results[0].BlockNumber, 10, 64)
	return block, nil
}

type blockscout struct{ *endpoint }

type blockscoutFile struct {
	Path string `json:"file_path"`
	Text string `json:"source_code"`
}

func (b blockscout) lookUp(ctx context.Context, address string) (listing, error) {
	var found struct {
		blockscoutFile
		Name, Language  string
		Verified        bool             `json:"is_verified"`
		Twin            string           `json:"verified_twin_address_hash"`
		Compiler        string           `json:"compiler_version"`
		Settings        settings         `json:"compiler_settings"`
		Others          []blockscoutFile `json:"additional_sources"`
		Code            hexBytes         `json:"deployed_bytecode"`
		Implementations []struct {
			Address string `json:"address_hash"`
		}
	}
	err := b.get(ctx, "api/v2/smart-contracts/"+address, nil, func(status int, body []byte) error {
		if status == http.StatusNotFound && json.Valid(body) {
			return nil
		}
		return b.decode(status, body, &found)
	})
	entry := listing{explorer: b.name, code: found.Code}
	for _, implementation := range found.Implementations {
		entry.implementations = append(entry.implementations, implementation.Address)
	}
	// A twin's source is that of another contract with similar code.
	if err != nil || !found.Verified || found.Twin != "" || found.Text == "" {
		return entry, err
	}
	if found.Path == "" {
		found.Path = found.Name + ".sol"
	}
	entry.name, entry.file, entry.compiler, entry.language = found.Name, found.Path, found.Compiler, found.Language
	entry.sources, entry.remappings = map[string]unit{}, found.Settings.Remappings
	for _, file := range append(found.Others, found.blockscoutFile) {
		entry.sources[file.Path] = unit{file.Text}
	}
	return entry, nil
}
