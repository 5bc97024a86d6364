package kb

import "embed"

// Examples holds, for a rule such as erc20/zero-transfer, a token that breaks it and one that does
// not, as examples/erc20/zero-transfer.bad.sol and .good.sol. The two differ in a few lines, which
// are what `rules explain` shows. A flagged line ends with "// want RULE function...".
//
//go:embed examples
var Examples embed.FS
