package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// solc is the compiler that the tests use.
const solc = "tools/evm/bin/solc"

// slither times slither-check-erc and a cold scan in turns, file by file. Slither gets its
// compiler's output ready-made, and a first run that is not timed.
func (b *bench) slither() error {
	for _, program := range []string{"slither-check-erc", "crytic-compile", solc} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("%w; run `pip install slither-analyzer` and `scripts/setup.sh evm`", err)
		}
	}
	scanned, err := b.withOneJob()
	if err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)

	var ours, theirs []cost
	for _, file := range b.files {
		token, ok := scanned.tokens[file]
		if !ok || len(token.Standards) == 0 {
			continue
		}
		compiled, err := compileForSlither(file, work)
		check := func() (cost, error) {
			return measure(exec.Command("slither-check-erc", compiled, token.Name, "--erc", strings.ToUpper(token.Standards[0])), nil)
		}
		if err == nil && len(theirs) == 0 {
			_, err = check()
		}
		var their cost
		if err == nil {
			their, err = check()
		}
		if err != nil {
			fmt.Fprintf(os.Stderr, "left out %s: %v\n", file, err)
			continue
		}
		our, err := b.scanCold(file)
		if err != nil {
			return err
		}
		ours, theirs = append(ours, our), append(theirs, their)
	}
	if len(ours) == 0 {
		return errors.New("there is no file that both tools could check")
	}
	b.spreadHead(fmt.Sprintf("side by side, %d files", len(ours)))
	our, their := b.spread("symexplainer", ours), b.spread("slither-check-erc", theirs)
	b.row("\nour median is %.2f of Slither's in wall time, and %.2f in CPU time", our.wall.Seconds()/their.wall.Seconds(), our.cpu.Seconds()/their.cpu.Seconds())
	return nil
}

// compileForSlither returns an archive of a flat file's compiler output.
func compileForSlither(file, work string) (archive string, err error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	compiler, err := filepath.Abs(solc)
	if err != nil {
		return "", err
	}
	input, err := json.Marshal(map[string]any{
		"language": "Solidity",
		"sources":  map[string]any{"Token.sol": map[string]string{"content": string(text)}},
		"settings": map[string]any{"optimizer": map[string]bool{"enabled": true}},
	})
	if err != nil {
		return "", err
	}
	for name, data := range map[string][]byte{"Token.sol": text, "input.json": input} {
		if err := os.WriteFile(filepath.Join(work, name), data, 0o644); err != nil {
			return "", err
		}
	}
	cmd := exec.Command("crytic-compile", "input.json", "--solc", compiler,
		"--compile-force-framework", "solc-json", "--export-format", "archive", "--export-dir", ".")
	cmd.Dir = work
	_, err = measure(cmd, nil)
	return filepath.Join(work, "input.json_export_archive.json"), err
}
