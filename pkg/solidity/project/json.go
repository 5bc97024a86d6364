package project

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"symexplainer/pkg/solidity/source"
)

// standardInput is solc's standard JSON.
type standardInput struct {
	Language string  `json:"language"`
	Sources  unitMap `json:"sources"`
	Settings struct {
		Remappings []string `json:"remappings"`
	} `json:"settings"`
}

// document has the fields of every JSON form but the bare map of sources.
type document struct {
	standardInput

	// These are a build-info file's.
	Format          string         `json:"_format"`
	Input           *standardInput `json:"input"`
	SolcLongVersion string         `json:"solcLongVersion"`
	SolcVersion     string         `json:"solcVersion"`
	SourceIDs       *struct{}      `json:"source_id_to_path"`

	// Result is that of Etherscan's getsourcecode: a list, or the text of an error.
	Result json.RawMessage `json:"result"`
}

// unitMap holds sources by name, each given as text or as {"content": text}.
type unitMap map[string]string

// UnmarshalJSON reads the units one by one, so that too many are refused before they take memory.
func (m *unitMap) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return errors.New(`"sources" must be an object`)
	}
	*m = unitMap{}
	var spent budget
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		name, _ := key.(string)
		var text unitText
		if err := decoder.Decode(&text); err != nil {
			return errors.New(name + " " + err.Error())
		}
		if err := spent.spend(name, len(text)); err != nil {
			return err
		}
		(*m)[name] = string(text)
	}
	return nil
}

type unitText string

// UnmarshalJSON takes either form of a source.
func (t *unitText) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(t))
	}
	var unit struct {
		Content *string `json:"content"`
	}
	if err := json.Unmarshal(data, &unit); err != nil || unit.Content == nil {
		return errors.New(`has no "content"; sources are not fetched from "urls"`)
	}
	*t = unitText(*unit.Content)
	return nil
}

func fromJSON(name string, data []byte) (*source.Input, error) {
	data = trimPadding(data)
	// Etherscan wraps standard JSON in a second pair of braces.
	if bytes.HasPrefix(data, []byte("{{")) && bytes.HasSuffix(data, []byte("}}")) {
		data = data[1 : len(data)-1]
	}
	var doc document
	if err := json.Unmarshal(data, &doc); err != nil {
		return nil, invalidJSON(name, data, err)
	}
	switch {
	case doc.Input != nil:
		return fromBuildInfo(name, &doc)
	case doc.Sources != nil:
		return doc.open(name, unitRole)
	case doc.Result != nil:
		return fromExplorerAnswer(name, doc.Result)
	case doc.SourceIDs != nil:
		return nil, failure(source.Invalid,
			"%s is a build-info file without sources; scan the project's folder, or run `forge build --build-info`", name)
	}
	var units unitMap
	err := json.Unmarshal(data, &units)
	if refusal, ok := errors.AsType[*source.Error](err); ok {
		return nil, refusal
	}
	if err != nil || !holdsSolidity(units) {
		return nil, failure(source.Invalid,
			`%s is JSON without Solidity sources: it has no "sources" (standard JSON) or "input" (build-info)`, name)
	}
	return FromSources(name, units, nil)
}

func holdsSolidity(units unitMap) bool {
	for name, text := range units {
		if strings.HasSuffix(name, ".sol") || strings.Contains(text, "pragma solidity") {
			return true
		}
	}
	return false
}

func invalidJSON(name string, data []byte, err error) error {
	if refusal, ok := errors.AsType[*source.Error](err); ok {
		return refusal
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
		return failure(source.Syntax, "%s is not valid JSON: line %d: %v", name, line, err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return failure(source.Invalid, "%s: %q cannot be a JSON %s", name, mismatch.Field, mismatch.Value)
	}
	return failure(source.Invalid, "%s: %v", name, err)
}

func (in *standardInput) open(name string, roleOf func(string) source.Role) (*source.Input, error) {
	if in.Language != "" && !strings.EqualFold(in.Language, "Solidity") {
		return nil, failure(source.Invalid, "%s is in %.40s; only Solidity can be scanned", name, in.Language)
	}
	return fromUnits(name, in.Sources, in.Settings.Remappings, roleOf)
}

func fromBuildInfo(name string, doc *document) (*source.Input, error) {
	roleOf := unitRole
	if strings.HasPrefix(doc.Format, "hh-") && hasFolder(doc.Input.Sources, "contracts/") {
		// Hardhat 2 names a package's files as they are imported, with no mark of a dependency.
		roleOf = func(unit string) source.Role {
			if !strings.HasPrefix(unit, "contracts/") {
				return source.Dependency
			}
			return unitRole(unit)
		}
	}
	input, err := doc.Input.open(name, roleOf)
	if err != nil {
		return nil, err
	}
	if input.CompilerVersion = exactVersion(doc.SolcVersion); input.CompilerVersion == "" {
		input.CompilerVersion = exactVersion(doc.SolcLongVersion)
	}
	if strings.HasPrefix(doc.Format, "hh3-") {
		for _, file := range input.Roots {
			file.Path = strings.TrimPrefix(file.Name, "project/")
		}
	}
	return input, nil
}

func hasFolder(units unitMap, folder string) bool {
	for name := range units {
		if strings.HasPrefix(name, folder) {
			return true
		}
	}
	return false
}

// fromExplorerAnswer reads a saved answer of Etherscan's getsourcecode.
func fromExplorerAnswer(name string, result json.RawMessage) (*source.Input, error) {
	var entries [1]struct{ SourceCode, ContractName, CompilerVersion string }
	if err := json.Unmarshal(result, &entries); err != nil || entries[0].SourceCode == "" {
		return nil, failure(source.Invalid, "%s is a block explorer's answer without verified source", name)
	}
	entry := entries[0]
	if strings.HasPrefix(entry.CompilerVersion, "vyper") {
		return nil, failure(source.Invalid, "%s is in Vyper; only Solidity can be scanned", name)
	}
	var input *source.Input
	var err error
	if code := []byte(entry.SourceCode); bytes.HasPrefix(trimPadding(code), []byte("{")) {
		input, err = fromJSON(name, code)
	} else {
		input, err = FromSources(name, map[string]string{entry.ContractName + ".sol": entry.SourceCode}, nil)
	}
	if err != nil {
		return nil, err
	}
	input.Contract, input.CompilerVersion = entry.ContractName, exactVersion(entry.CompilerVersion)
	return input, nil
}

// exactVersion returns "0.8.20" for "v0.8.20+commit.a1b79de6", and "" for what is no version.
func exactVersion(text string) string {
	text = strings.TrimPrefix(text, "v")
	if end := strings.IndexAny(text, "+-"); end >= 0 {
		text = text[:end]
	}
	if strings.Count(text, ".") != 2 || strings.Trim(text, "0123456789.") != "" {
		return ""
	}
	return text
}
