// Command symexplainer finds where a Solidity token breaks ERC-20, ERC-721 or ERC-1155, proves it
// and explains it.
package main

import (
	"os"

	"symexplainer/internal/cli"
)

func main() { os.Exit(cli.Main()) }
