package sema

import (
	"math/big"
	"strconv"
	"strings"

	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/source"
)

// MaxConstantBits is the most bits in a number that is computed from literals. It is solc's limit.
const MaxConstantBits = 4096

// Number returns the type of a literal with the given value.
func Number(value *big.Rat) *Type { return &Type{Kind: Rational, Value: value} }

func integer(n *big.Int) *Type { return Number(new(big.Rat).SetInt(n)) }

func checkSize(at ast.Node, fits bool) {
	if !fits {
		panic(source.Errorf(source.Limit, at.Place(), "this constant is larger than the limit of %d bits", MaxConstantBits))
	}
}

func size(r *big.Rat) int { return max(r.Num().BitLen(), r.Denom().BitLen()) }

// Literal returns the type of a number as written.
func Literal(e *ast.Number) *Type {
	text := strings.ToLower(strings.ReplaceAll(e.Text, "_", ""))
	digits, isHex := strings.CutPrefix(text, "0x")
	checkSize(e, len(text) <= MaxConstantBits)
	if _, exponent, found := strings.Cut(text, "e"); found && !isHex {
		n, err := strconv.Atoi(exponent)
		checkSize(e, err == nil && max(n, -n) <= MaxConstantBits)
	}
	value := new(big.Rat)
	if n, err := strconv.ParseUint(text, 10, 64); err == nil {
		value.SetUint64(n)
	} else if _, ok := value.SetString(text); !ok {
		Fail(e, "%s is not a number", e.Text)
	}
	if e.Unit != "" {
		value.Mul(value, big.NewRat(unit(e.Unit), 1))
	}
	checkSize(e, size(value) <= MaxConstantBits)
	t := Number(value)
	if isHex && e.Unit == "" {
		t.Bits = 4 * len(digits)
	}
	return t
}

func unit(name string) int64 {
	const day = 24 * 60 * 60
	return map[string]int64{
		"wei": 1, "gwei": 1e9, "szabo": 1e12, "finney": 1e15, "ether": 1e18,
		"seconds": 1, "minutes": 60, "hours": 60 * 60, "days": day, "weeks": 7 * day, "years": 365 * day,
	}[name]
}

// Associate returns a chain of "**" as the version reads it: from the left before 0.8.
func Associate(e *ast.Binary, version Version) *ast.Binary {
	for e.Op == "**" && version < V08 {
		right, ok := e.Y.(*ast.Binary)
		if !ok || right.Op != "**" {
			break
		}
		left := &ast.Binary{At: e.At, Op: "**", X: e.X, Y: right.X}
		left.Span.End = right.X.Place().End
		e = &ast.Binary{At: e.At, Op: "**", X: left, Y: right.Y}
	}
	return e
}

// FoldUnary applies an operator to a literal. It returns nil for one that does not apply.
func FoldUnary(op string, x *big.Rat) *Type {
	switch {
	case op == "-":
		return Number(new(big.Rat).Neg(x))
	case op == "+":
		return Number(x)
	case op == "~" && x.IsInt():
		return integer(new(big.Int).Not(x.Num()))
	}
	return nil
}

// Fold applies an arithmetic operator to literals, exactly. It returns nil for other operators.
func Fold(at ast.Node, op string, x, y *big.Rat) *Type {
	if (op == "/" || op == "%") && y.Sign() == 0 || op == "**" && x.Sign() == 0 && y.Sign() < 0 {
		Fail(at, "division by zero")
	}
	z := new(big.Rat)
	switch op {
	case "+":
		z.Add(x, y)
	case "-":
		z.Sub(x, y)
	case "*":
		z.Mul(x, y)
	case "/":
		z.Quo(x, y)
	case "%":
		z.Quo(x, y)
		z.SetInt(new(big.Int).Quo(z.Num(), z.Denom()))
		z.Sub(x, z.Mul(z, y))
	case "**":
		z = power(at, x, y)
	default:
		z = foldBits(at, op, x, y)
	}
	if z == nil {
		return nil
	}
	checkSize(at, size(z) <= MaxConstantBits)
	return Number(z)
}

func power(at ast.Node, x, y *big.Rat) *big.Rat {
	if !y.IsInt() {
		return nil
	}
	exponent := new(big.Int).Abs(y.Num())
	growth := new(big.Int).Mul(exponent, big.NewInt(int64(size(x)-1)))
	checkSize(at, growth.Cmp(big.NewInt(MaxConstantBits)) <= 0)
	z := new(big.Rat).SetFrac(new(big.Int).Exp(x.Num(), exponent, nil), new(big.Int).Exp(x.Denom(), exponent, nil))
	if y.Sign() < 0 {
		z.Inv(z)
	}
	return z
}

func foldBits(at ast.Node, op string, x, y *big.Rat) *big.Rat {
	if !x.IsInt() || !y.IsInt() {
		return nil
	}
	a, b, z := x.Num(), y.Num(), new(big.Int)
	shift := uint(MaxConstantBits + 1)
	if b.IsUint64() {
		shift = uint(min(b.Uint64(), uint64(shift)))
	}
	switch {
	case op == "&":
		z.And(a, b)
	case op == "|":
		z.Or(a, b)
	case op == "^":
		z.Xor(a, b)
	case op == "<<" && b.Sign() >= 0:
		checkSize(at, z.Lsh(a, shift).BitLen() <= MaxConstantBits)
	case op == ">>" && b.Sign() >= 0:
		z.Rsh(a, shift)
	default:
		return nil
	}
	return new(big.Rat).SetInt(z)
}

// Natural returns the value of an array's length or of a layout's base.
func (s Scope) Natural(e ast.Expr) *big.Int {
	t := s.evaluate(e, true)
	if t == nil || !t.ConvertsTo(Uint256, V08) {
		Fail(e, "expected a constant whole number")
	}
	return t.Value.Num()
}

// evaluate computes literals and, if named is set, constants. It returns nil for anything else.
// A result that involves a constant has the Elem of an integer type, and so divides without a rest.
func (s Scope) evaluate(e ast.Expr, named bool) *Type {
	switch e := ast.Unparen(e).(type) {
	case *ast.Number:
		return Literal(e)
	case *ast.Unary:
		if x := s.evaluate(e.X, named); x != nil {
			return FoldUnary(e.Op, x.Value)
		}
	case *ast.Binary:
		return s.evaluateBinary(Associate(e, s.Unit.Version), named)
	case *ast.Call:
		if name, ok := e.Callee.(*ast.Ident); ok && named && name.Name == "erc7201" && len(e.Args) == 1 {
			if id, ok := e.Args[0].(*ast.String); ok {
				return integer(NamespaceSlot(id.Value))
			}
		}
	default:
		if !named {
			return nil
		}
		if found := Only[*Variable](s.Resolve(e)); len(found) > 0 && found[0].Constant {
			return found[0].evaluateConstant()
		}
	}
	return nil
}

func (s Scope) evaluateBinary(e *ast.Binary, named bool) *Type {
	x, y := s.evaluate(e.X, named), s.evaluate(e.Y, named)
	if x == nil || y == nil {
		return nil
	}
	z := Fold(e, e.Op, x.Value, y.Value)
	if z != nil && (x.Elem != nil || y.Elem != nil) {
		z = integer(new(big.Int).Quo(z.Value.Num(), z.Value.Denom()))
		z.Elem = Uint256
	}
	return z
}

func (v *Variable) evaluateConstant() *Type {
	return v.number.get(v.Unit, v.Name, func() *Type {
		t := v.evaluate(v.Value, true)
		if t == nil {
			return nil
		}
		return &Type{Kind: Rational, Value: t.Value, Elem: Uint256}
	})
}

// NamespaceSlot returns the first slot of an ERC-7201 namespace.
func NamespaceSlot(id string) *big.Int {
	sum := abi.Keccak([]byte(id))
	n := new(big.Int).SetBytes(sum[:])
	sum = abi.Keccak(n.Sub(n, big.NewInt(1)).FillBytes(sum[:]))
	sum[len(sum)-1] = 0
	return n.SetBytes(sum[:])
}

// CheckConstants returns the first constant of the file that is beyond MaxConstantBits, or nil.
func (u *Unit) CheckConstants() *source.Error {
	for _, e := range u.evidence.growing {
		if err := Try(e, func() { Scope{Unit: u}.evaluate(e, false) }); err != nil && err.Code == source.Limit {
			return err
		}
	}
	return nil
}
