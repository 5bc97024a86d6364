package project

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"symexplainer/pkg/solidity/source"
)

// fromJSON walks the document in place, so that a build-info file's output costs no memory, and
// a limit is met before what exceeds it is decoded.
func fromJSON(name string, data []byte) (*source.Input, error) {
	data = trimPadding(data)
	// Etherscan wraps standard JSON in a second pair of braces.
	if bytes.HasPrefix(data, []byte("{{")) && bytes.HasSuffix(data, []byte("}}")) {
		data = data[1 : len(data)-1]
	}
	if !json.Valid(data) {
		err := json.Unmarshal(data, &struct{}{})
		line := 1
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += bytes.Count(data[:syntax.Offset], []byte("\n"))
		}
		return nil, failure(source.Syntax, "%s is not valid JSON: line %d: %v", name, line, err)
	}
	doc := gjson.ParseBytes(data)
	var key string
	doc.ForEach(func(k, _ gjson.Result) bool {
		if k.Str == "input" || k.Str == "sources" || k.Str == "result" {
			key = k.Str
		}
		return key == ""
	})
	switch {
	case key == "input":
		return fromBuildInfo(name, doc)
	case key == "sources":
		return fromStandardJSON(name, doc, unitRole)
	case key == "result":
		return fromExplorerAnswer(name, doc.Get("result.0"))
	case doc.Get("source_id_to_path").Exists():
		return nil, failure(source.Invalid,
			"%s is a build-info file without sources; scan the project's folder, or run `forge build --build-info`", name)
	}
	units, err := readUnits(name, doc)
	if refusal, ok := errors.AsType[*source.Error](err); ok && refusal.Code == source.Limit {
		return nil, err
	}
	if err != nil || !holdsSolidity(units) {
		return nil, failure(source.Invalid,
			`%s is JSON without Solidity sources: it has no "sources" (standard JSON) or "input" (build-info)`, name)
	}
	return FromSources(name, units, nil)
}

// readUnits reads sources by name, each given as text or as {"content": text}.
func readUnits(name string, sources gjson.Result) (units map[string]string, err error) {
	// An escape takes at most six bytes for one.
	const longestEncoded = 6 * MaxSourceBytes
	if !sources.IsObject() {
		return nil, failure(source.Invalid, `%s: "sources" must be an object`, name)
	}
	units = map[string]string{}
	var spent budget
	sources.ForEach(func(unit, text gjson.Result) bool {
		if len(text.Raw) > longestEncoded {
			err = tooLarge(unit.Str, MaxSourceBytes)
			return false
		}
		if text.IsObject() {
			text = text.Get("content")
		}
		if text.Type != gjson.String {
			err = failure(source.Invalid, `%s: %s has no "content"; sources are not fetched from "urls"`, name, unit.Str)
			return false
		}
		units[unit.Str], err = text.Str, spent.spend(unit.Str, len(text.Str))
		return err == nil
	})
	return units, err
}

func holdsSolidity(units map[string]string) bool {
	for name, text := range units {
		if isSolidity(name) || strings.Contains(text, "pragma solidity") {
			return true
		}
	}
	return false
}

func fromStandardJSON(name string, doc gjson.Result, roleOf func(string) source.Role) (*source.Input, error) {
	if language := doc.Get("language").Str; language != "" && !strings.EqualFold(language, "Solidity") {
		return nil, failure(source.Invalid, "%s is in %.40s; only Solidity can be scanned", name, language)
	}
	units, err := readUnits(name, doc.Get("sources"))
	if err != nil {
		return nil, err
	}
	var remappings []string
	doc.Get("settings.remappings").ForEach(func(_, line gjson.Result) bool {
		if line.Str != "" {
			remappings = append(remappings, line.Str)
		}
		return len(remappings) <= MaxRemappings
	})
	return fromUnits(name, units, remappings, roleOf)
}

func fromBuildInfo(name string, doc gjson.Result) (*source.Input, error) {
	format, standard, roleOf := doc.Get("_format").Str, doc.Get("input"), unitRole
	if strings.HasPrefix(format, "hh-") && standard.Get("sources.contracts/*").Exists() {
		// Hardhat 2 names a package's files as they are imported, with no mark of a dependency.
		roleOf = func(unit string) source.Role {
			if !strings.HasPrefix(unit, "contracts/") {
				return source.Dependency
			}
			return unitRole(unit)
		}
	}
	input, err := fromStandardJSON(name, standard, roleOf)
	if err != nil {
		return nil, err
	}
	if input.CompilerVersion = exactVersion(doc.Get("solcVersion").Str); input.CompilerVersion == "" {
		input.CompilerVersion = exactVersion(doc.Get("solcLongVersion").Str)
	}
	if strings.HasPrefix(format, "hh3-") {
		for _, file := range input.Roots {
			file.Path = strings.TrimPrefix(file.Name, "project/")
		}
	}
	return input, nil
}

// fromExplorerAnswer reads the entry of a saved answer of Etherscan's getsourcecode.
func fromExplorerAnswer(name string, entry gjson.Result) (input *source.Input, err error) {
	code, contract, compiler := entry.Get("SourceCode").Str, entry.Get("ContractName").Str, entry.Get("CompilerVersion").Str
	switch {
	case code == "" || contract == "":
		return nil, failure(source.Invalid, "%s is a block explorer's answer without verified source", name)
	case strings.HasPrefix(compiler, "vyper"):
		return nil, failure(source.Invalid, "%s is in Vyper; only Solidity can be scanned", name)
	case strings.HasPrefix(strings.TrimSpace(code), "{") && !gjson.Get(code, "result").Exists():
		input, err = fromJSON(name, []byte(code))
	default:
		input, err = FromSources(name, map[string]string{contract + ".sol": code}, nil)
	}
	if err != nil {
		return nil, err
	}
	input.Contract, input.CompilerVersion = contract, exactVersion(compiler)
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
