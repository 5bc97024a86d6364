package render

import (
	"encoding/hex"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"symexplainer/pkg/report"
)

const addressDigits = 40

// Number rewrites a long decimal as a Solidity expression of the same value that can be taken in
// at a glance, such as 2**256 - 1 or 1_000_000e18. Other text is returned as it is.
func Number(decimal string) string {
	const (
		plainDigits   = 5
		nearby        = 100_000
		smallestBits  = 32
		longestAmount = 128
	)
	n, ok := new(big.Int).SetString(decimal, 10)
	switch {
	case !ok || len(decimal) <= plainDigits:
		return decimal
	case n.Sign() < 0:
		magnitude := Number(decimal[1:])
		if strings.Contains(magnitude, " ") {
			return "-(" + magnitude + ")"
		}
		return "-" + magnitude
	}
	near := func(base *big.Int, text string) (string, bool) {
		offset := new(big.Int).Sub(n, base)
		switch {
		case offset.CmpAbs(big.NewInt(nearby)) >= 0:
			return "", false
		case offset.Sign() > 0:
			return fmt.Sprintf("%s + %d", text, offset), true
		case offset.Sign() < 0:
			return fmt.Sprintf("%s - %d", text, offset.Neg(offset)), true
		}
		return text, true
	}
	for bits := max(smallestBits, n.BitLen()-1); bits <= n.BitLen(); bits++ {
		if text, ok := near(new(big.Int).Lsh(big.NewInt(1), uint(bits)), fmt.Sprintf("2**%d", bits)); ok {
			return text
		}
	}
	// Most tokens have 18 or 9 decimals.
	for _, exponent := range []int64{18, 9} {
		unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(exponent), nil)
		units := new(big.Int).Add(n, big.NewInt(nearby))
		if units.Div(units, unit); units.Sign() > 0 {
			if text, ok := near(new(big.Int).Mul(units, unit), scientific(units.String(), exponent)); ok {
				return text
			}
		}
	}
	// A number this long is an id, a hash or packed fields, and no amount.
	if n.BitLen() > longestAmount {
		return "0x" + n.Text(16)
	}
	return grouped(n.String())
}

func scientific(digits string, exponent int64) string {
	const longest = 15
	if len(digits) > longest {
		short := strings.TrimRight(digits, "0")
		digits, exponent = short, exponent+int64(len(digits)-len(short))
	}
	return fmt.Sprintf("%se%d", grouped(digits), exponent)
}

func grouped(digits string) string {
	var out strings.Builder
	for i := range len(digits) {
		if i > 0 && (len(digits)-i)%3 == 0 {
			out.WriteByte('_')
		}
		out.WriteByte(digits[i])
	}
	return out.String()
}

// names writes a proof's values, with its names for addresses.
type names map[string]string

func (n names) address(address string) string {
	if name, ok := n[address]; ok {
		return name
	}
	const longestShort = 8
	if digits, ok := strings.CutPrefix(address, "0x"); ok && len(digits) == addressDigits {
		if digits = strings.TrimLeft(digits, "0"); digits == "" {
			return "address(0)"
		} else if len(digits) <= longestShort {
			return "address(0x" + digits + ")"
		}
	}
	return address
}

func (n names) value(v report.Value) string {
	switch {
	case strings.HasSuffix(v.Type, "]"):
		return "[" + n.list(v.Items) + "]"
	case len(v.Items) > 0:
		return "(" + n.list(v.Items) + ")"
	case strings.HasPrefix(v.Type, "address"):
		return n.address(v.Text)
	case v.Type == "bool":
		return strconv.FormatBool(v.Text == "true" || v.Text == "1")
	case v.Type == "string":
		if text, err := hex.DecodeString(strings.TrimPrefix(v.Text, "0x")); err == nil {
			return strconv.Quote(string(text))
		}
	case strings.HasPrefix(v.Type, "bytes"):
		return shortHex(v.Text)
	}
	return Number(v.Text)
}

func (n names) list(values []report.Value) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = n.value(v)
	}
	return strings.Join(texts, ", ")
}

// labelled is list with the parameters' names, which tell a reader what a bare 0 or 1 is.
func (n names) labelled(values []report.Value) string {
	texts := make([]string, len(values))
	for i, v := range values {
		if texts[i] = n.value(v); v.Name != "" {
			texts[i] = v.Name + ": " + texts[i]
		}
	}
	return strings.Join(texts, ", ")
}

// data writes an answer whose type is not known, word by word.
func (n names) data(text string) string {
	const wordDigits, mostWords = 64, 4
	digits := strings.TrimPrefix(text, "0x")
	if len(digits)%wordDigits != 0 || len(digits) > mostWords*wordDigits {
		return shortHex(text)
	}
	var words []string
	for ; digits != ""; digits = digits[wordDigits:] {
		word := digits[:wordDigits]
		number, ok := new(big.Int).SetString(word, 16)
		name, named := n["0x"+word[wordDigits-addressDigits:]]
		switch {
		case !ok:
			return shortHex(text)
		case named && number.Sign() > 0 && number.BitLen() <= 4*addressDigits:
			words = append(words, name)
		case number.TrailingZeroBits() >= 224:
			words = append(words, "0x"+word[:8])
		default:
			words = append(words, Number(number.String()))
		}
	}
	return strings.Join(words, ", ")
}

func shortHex(text string) string {
	const longest, kept = 2 + 64, 2 + 16
	switch {
	case text == "" || text == "0x":
		return `""`
	case len(text) > longest:
		return fmt.Sprintf("%s… (%d bytes)", text[:kept], len(text)/2-1)
	}
	return text
}
