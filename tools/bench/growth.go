package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// growthToken refuses a transfer of 0, so that its scan has a search and a proof in it.
const growthToken = `// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;
%s
contract Coin%d {
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    uint256 public totalSupply;
    address owner = msg.sender;
    bool open;
    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);

    function start() external { require(msg.sender == owner); open = true; }
    function approve(address spender, uint256 value) external returns (bool) {
        allowance[msg.sender][spender] = value;
        emit Approval(msg.sender, spender, value);
        return true;
    }
    function transfer(address to, uint256 value) external returns (bool) { return move(msg.sender, to, value); }
    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        allowance[from][msg.sender] -= value;
        return move(from, to, value);
    }
    function move(address from, address to, uint256 value) internal returns (bool) {
        require(open && value > 0 && to != address(0));
        balanceOf[from] -= value;
        unchecked { balanceOf[to] += value; }
        emit Transfer(from, to, value);
        return true;
    }
%s}
`

// growthFunctions are a setter, a getter and a mint.
const growthFunctions = `
    uint256 cap#;
    function setCap#(uint256 cap) external { require(msg.sender == owner); cap# = cap; }
    function room#() external view returns (uint256) { return cap# - totalSupply; }
    function mint#(address to, uint256 value) external {
        require(to != address(0) && totalSupply + value <= cap#);
        totalSupply += value;
        unchecked { balanceOf[to] += value; }
        emit Transfer(address(0), to, value);
    }
`

func tokenSource(number, groups int, imports string) string {
	var functions strings.Builder
	for i := range groups {
		functions.WriteString(strings.ReplaceAll(growthFunctions, "#", fmt.Sprint(i)))
	}
	return fmt.Sprintf(growthToken, imports, number, functions.String())
}

// growth times made-up inputs, each ten times the size of the one before. It ignores the folder.
func (b *bench) growth() error {
	work, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	kinds := []struct {
		unit  string
		sizes []int
		files func(size int) []string
	}{
		{"more functions", []int{6, 60, 600}, func(size int) []string { return []string{tokenSource(0, size/3, "")} }},
		{"files, each a token", []int{10, 100, 1000}, func(size int) (texts []string) {
			for i := range size {
				texts = append(texts, tokenSource(i, 1, fmt.Sprintf("import {Coin%d as Other} from \"./%[1]d.sol\";", (i+1)%size)))
			}
			return texts
		}},
	}
	b.row("growth\tCPU\ttimes the one before\t")
	for k, kind := range kinds {
		var previous cost
		for _, size := range kind.sizes {
			dir := filepath.Join(work, fmt.Sprint(k, "-", size))
			if err := os.Mkdir(dir, 0o755); err != nil {
				return err
			}
			for i, text := range kind.files(size) {
				if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".sol")), []byte(text), 0o644); err != nil {
					return err
				}
			}
			spent, err := b.scanBatch([]string{dir}, "--jobs=1")
			if err != nil {
				return err
			}
			ratio := ""
			if previous.cpu > 0 {
				ratio = fmt.Sprintf("%.1f", spent.cpu.Seconds()/previous.cpu.Seconds())
			}
			b.row("%d %s\t%s\t%s\t%d violated, %d undecided", size, kind.unit, seconds(spent.cpu), ratio, spent.tally.Violated, spent.tally.Undecided)
			previous = spent.cost
		}
	}
	return nil
}
