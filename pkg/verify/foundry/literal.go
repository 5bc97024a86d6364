package foundry

import (
	"encoding/hex"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/abi"
)

const (
	wordSize     = 32
	addressSize  = 20
	selectorSize = 4
	// More arguments to abi.encode than this would not fit on the EVM's stack.
	maxArguments = 8
	commentWidth = 96
)

// literals writes a proof's values as Solidity. Nothing is copied: each value is parsed and printed
// anew, so that no text of a report can become code. The first malformed one is kept in err.
type literals struct {
	// names maps an address, in lower-case hex, to its constant.
	names map[string]string
	err   error
}

func (l *literals) fail(format string, args ...any) {
	if l.err == nil {
		l.err = fmt.Errorf(format, args...)
	}
}

func (l *literals) decode(text string) []byte {
	raw, err := hex.DecodeString(strings.TrimPrefix(text, "0x"))
	if err != nil {
		l.fail("%.40q is not hex", text)
	}
	return raw
}

func (l *literals) number(text string) string {
	value, ok := new(big.Int).SetString("0"+text, 10)
	if !ok || value.BitLen() > 8*wordSize {
		l.fail("%.40q is not a number of 256 bits", text)
		return "0"
	}
	return value.String()
}

func (l *literals) address(text string) string {
	if name, named := l.names[text]; named {
		return name
	}
	return l.addressLiteral(text)
}

// addressLiteral has the mixed case of EIP-55, without which solc refuses it.
func (l *literals) addressLiteral(text string) string {
	raw := l.decode(text)
	if len(raw) != addressSize {
		l.fail("%.50q is not an address", text)
		return ""
	}
	if [addressSize]byte(raw) == [addressSize]byte{} {
		return "address(0)"
	}
	digits := []byte(hex.EncodeToString(raw))
	sum := abi.Keccak(digits)
	for i, nibble := range hex.EncodeToString(sum[:addressSize]) {
		if nibble >= '8' && digits[i] >= 'a' {
			digits[i] -= 'a' - 'A'
		}
	}
	return "0x" + string(digits)
}

// word writes 32 bytes in the form that reads best. Each form encodes to the same bytes.
func (l *literals) word(raw []byte, typ string) string {
	value, address := new(big.Int).SetBytes(raw), "0x"+hex.EncodeToString(raw[wordSize-addressSize:])
	isAddress := typ == "address" || typ == "" && l.names[address] != "" && value.BitLen() > 8
	switch {
	case isAddress && value.BitLen() <= 8*addressSize:
		return l.address(address)
	case typ == "bool" && value.BitLen() <= 1:
		return strconv.FormatBool(value.Sign() > 0)
	case strings.Count(value.Text(2), "1") == 8*wordSize:
		return "type(uint256).max"
	case value.BitLen() <= 128 || strings.HasPrefix(typ, "uint"):
		return value.String()
	}
	return "0x" + hex.EncodeToString(raw)
}

// words writes data as a list of arguments, typed by values where those are one word each.
func (l *literals) words(data []byte, values []report.Value) (args []string, ok bool) {
	if len(data)%wordSize != 0 || len(data) > maxArguments*wordSize {
		return nil, false
	}
	for raw := range slices.Chunk(data, wordSize) {
		typ := ""
		if len(values)*wordSize == len(data) {
			typ = values[len(args)].Type
		}
		args = append(args, l.word(raw, typ))
	}
	return args, true
}

// data writes ABI-encoded bytes.
func (l *literals) data(text string, values []report.Value) string {
	raw := l.decode(text)
	if args, ok := l.words(raw, values); ok && len(args) > 0 {
		return "abi.encode(" + strings.Join(args, ", ") + ")"
	}
	return hexLiteral(raw)
}

// calldata writes a selector and its arguments, with the signature if that is the selector's.
func (l *literals) calldata(text, signature string, values []report.Value) string {
	raw := l.decode(text)
	if len(raw) < selectorSize {
		return hexLiteral(raw)
	}
	head := fmt.Sprintf("abi.encodeWithSelector(0x%x", raw[:selectorSize])
	if sum := abi.Keccak([]byte(signature)); slices.Equal(sum[:selectorSize], raw[:selectorSize]) {
		head = "abi.encodeWithSignature(" + stringLiteral(signature)
	}
	args, ok := l.words(raw[selectorSize:], values)
	if !ok {
		return hexLiteral(raw)
	}
	return strings.Join(append([]string{head}, args...), ", ") + ")"
}

func (l *literals) topics(event report.Event) string {
	types := make([]string, len(event.Args))
	for i, arg := range event.Args {
		types[i] = arg.Type
	}
	signature := event.Name + "(" + strings.Join(types, ",") + ")"
	args, ok := l.words(l.decode(strings.ReplaceAll(strings.Join(event.Topics, ""), "0x", "")), nil)
	if !ok || len(args) != len(event.Topics) {
		l.fail("an event's topics are not words")
		return ""
	}
	if sum := abi.Keccak([]byte(signature)); len(args) > 0 && slices.Equal(sum[:], l.decode(event.Topics[0])) {
		args[0] = "keccak256(" + stringLiteral(signature) + ")"
	}
	return "abi.encode(" + strings.Join(args, ", ") + ")"
}

func hexLiteral(raw []byte) string {
	if len(raw) == 0 {
		return `""`
	}
	var parts []string
	head := len(raw) % wordSize
	if head > 0 {
		parts = append(parts, fmt.Sprintf(`hex"%x"`, raw[:head]))
	}
	for word := range slices.Chunk(raw[head:], wordSize) {
		parts = append(parts, fmt.Sprintf(`hex"%x"`, word))
	}
	return strings.Join(parts, "\n    ")
}

// solc finds this marker even inside strings and comments, and refuses a second one.
const licenceMarker = "SPDX-"

func stringLiteral(text string) string {
	var literal strings.Builder
	for _, char := range []byte(strings.ToValidUTF8(text, "?")) {
		if char < ' ' || char > '~' || char == '"' || char == '\\' {
			fmt.Fprintf(&literal, `\x%02x`, char)
		} else {
			literal.WriteByte(char)
		}
	}
	return `"` + strings.ReplaceAll(literal.String(), licenceMarker, `SPDX\x2d`) + `"`
}

// commentLines wraps text, as ASCII without control characters, for lines that start with "// ".
func commentLines(text string) []string {
	lines := []string{""}
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, licenceMarker, "SPDX ")) {
		quoted := strconv.QuoteToASCII(word)
		word = strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`)
		if last := &lines[len(lines)-1]; *last == "" || len(*last)+len(word) < commentWidth {
			*last = strings.TrimSpace(*last + " " + word)
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// identifier keeps the letters and digits of text, with an underscore for each run of others.
func identifier(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(char rune) bool { return !isAlphanumeric(char) }), "_")
}

func isAlphanumeric(char rune) bool {
	return char >= '0' && char <= '9' || char >= 'a' && char <= 'z' || char >= 'A' && char <= 'Z'
}
