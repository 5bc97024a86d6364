package semantic

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const header = `standard x "X" link "https://x.test"
function held(address owner) view returns (uint256) function held(uint256 id) view returns (uint256)
function pay(address to, uint256 value) returns (bool) function quiet(address to)
function royalty(uint256 id) view returns (address receiver, uint256 amount)
function batch(uint256[] ids, address[] users, bytes data) returns (bool)
event Paid(address indexed to, uint256 value) hook onPaid(uint256[] ids) returns (bytes4)
let total = sum(address a: held(a)) let twice(uint256 n) = n + n
`

const heading = `rule x/r low must title "t" clause "c" remedy "r"` + "\n"

func show(expr Expr) string {
	list := func(head string, parts ...Expr) string {
		for _, part := range parts {
			if part != nil {
				head += " " + show(part)
			}
		}
		return "(" + head + ")"
	}
	switch e := expr.(type) {
	case *Literal:
		return e.Value.String()
	case *Ref:
		return e.Variable.Name
	case *Fact:
		return e.Name
	case *Not:
		return list("not", e.X)
	case *Binary:
		return list(e.Op, e.X, e.Y)
	case *Choice:
		return list("?", e.Cond, e.Then, e.Else)
	case *Old:
		return list("old", e.X)
	case *During:
		return list("at "+e.Call.Name, e.X)
	case *Call:
		return list(fmt.Sprintf("%s#%d", e.Decl.Signature(), e.Result), append(e.Args, e.By)...)
	case *Again:
		return list("again "+e.With[0].Variable.Name, e.With[0].Value)
	case *Probe:
		return list(e.Name, e.Call)
	case *Offers:
		return list("offers " + e.Decl.Signature())
	case *Builtin:
		return list(e.Name, e.X)
	case *Signing:
		return list(e.Name, e.Args...)
	case *Index:
		return list("index", e.List, e.At)
	case *Member:
		return fmt.Sprintf("%s.%s#%d", e.Record.Name, e.Name, e.Param)
	case *Aggregate:
		return list(e.Op+" "+e.Variable.Name, e.In, e.Body)
	case *Let:
		return list("let "+e.Bindings[0].Variable.Name, e.Bindings[0].Value, e.Body)
	}
	panic(expr)
}

func never(t require.TestingT, condition string) Expr {
	pack, err := Parse("x.rules", header+heading+"on pay(address to, uint256 value) for uint256[] ids never "+condition, nil)
	require.NoError(t, err)
	return pack.Rules[0].Cases[0].Never
}

func TestExpressions(t *testing.T) {
	for text, want := range map[string]string{
		"succeeds or reverts and not value == 1":             "(or succeeds (and reverts (not (== value 1))))",
		"succeeds implies reverts implies result":            "(implies succeeds (implies reverts result))",
		"result ? reverts : refuses ? true : false":          "(? result reverts (? refuses 1 0))",
		"value - 1 - 2 * 3 / 4 < -2 ** 2 ** (4 - 1)":         "(< (- (- value 1) (/ (* 2 3) 4)) (- 0 256))",
		"old held(to) else 0 + 1 > 0x10":                     "(> (+ (else (old (held(address)#0 to)) 0) 1) 16)",
		"held(value) == 010":                                 "(== (held(uint256)#0 value) 10)",
		"old can quiet(0) by to and reverts":                 "(and (old (can (quiet(address)#0 0 to))) reverts)",
		"royalty(1).amount by self > twice(value)":           "(> (royalty(uint256)#1 1 self) (let n value (+ n n)))",
		"old total > 0":                                      "(> (old (sum a (held(address)#0 a))) 0)",
		"signer(eip712(1, keccak(to, 2)), 27, 3, 4) == to":   "(== (signer (eip712 1 (keccak to 2)) 27 3 4) to)",
		"any(onPaid c: c.reverts) or reported(held(to)) > 0": "(or (any c c.reverts#-1) (> (reported (held(address)#0 to)) 0))",
		"not old again(value: 0)":                            "(not (old (again value 0)))",
		"all(i in ids: ids[i] < length(ids))":                "(all i ids (< (index ids i) (length ids)))",
		"any(onPaid c: c.ids == ids and code(c.target))":     "(any c (and (== c.ids#0 ids) (code c.target#-1)))",
		"any(onPaid c: at c (any(Paid e: e.to == 0)))":       "(any c (at c (any e (== e.to#0 0))))",
		"offers(held) and changed(held(caller))":             "(and (or (offers held(address)) (offers held(uint256))) (changed (held(address)#0 caller)))",
		"reverts let big = value > 9 given big # comment":    "(and reverts (> value 9))",
	} {
		assert.Equal(t, want, show(never(t, text)), text)
	}
}

func TestPrecedenceMatchesParentheses(t *testing.T) {
	levels := []string{"or", "and", "<", "+", "*"}
	var draw func(t *rapid.T, level int) (bare, grouped string)
	draw = func(t *rapid.T, level int) (string, string) {
		if level == len(levels) {
			atom := rapid.SampledFrom([]string{"value", "7", "old held(to)", "held(0) else 1"}).Draw(t, "atom")
			return atom, "(" + atom + ")"
		}
		bare, grouped := draw(t, level+1)
		more := 1
		if levels[level] != "<" {
			more = rapid.IntRange(0, 1).Draw(t, "more")
		}
		for range more {
			b, g := draw(t, level+1)
			bare, grouped = bare+" "+levels[level]+" "+b, "("+grouped+" "+levels[level]+" "+g+")"
		}
		return bare, grouped
	}
	rapid.Check(t, func(t *rapid.T) {
		bare, grouped := draw(t, 0)
		require.Equal(t, show(never(t, grouped)), show(never(t, bare)))
	})
}

func TestAHookMayHaveAFunctionsSignature(t *testing.T) {
	pack, err := Parse("x.rules", header+"hook quiet(address to)\n"+heading+
		"on quiet(address to) never any(quiet c: c.to == to) and can quiet(to) blame event quiet", nil)
	require.NoError(t, err)
	c := pack.Rules[0].Cases[0]
	require.Len(t, c.On, 1)
	assert.Equal(t, Function, c.On[0].Decl.Kind)
	assert.Equal(t, Hook, c.Blame[0].Decl.Kind)
}

func TestCases(t *testing.T) {
	pack, err := Parse("x.rules", header+heading+`link "#pay" quote "It \"MUST\"."
		on pay(address to, uint256 value) on quiet(address to) with value = 0, from = caller
		  for address user let mine = held(user) never mine > value try user == to
		  story "é {mine}, \{not} {to}" blame write held(user), event Paid, refusal
		on any except constructor, pay never deploying
		misuse "m" after held, pay(address, uint256) trap "t" watch overflow fix a, b
		let later = 1
		trait odd-one title "t" on pay find value == later`, nil)
	require.NoError(t, err)
	rule := pack.Rules[0]
	assert.Equal(t, "https://x.test#pay", rule.Link)
	assert.Equal(t, `It "MUST".`, rule.Quote)
	assert.Len(t, rule.Misuses[0].After, 3)
	assert.Equal(t, []Trap{{"t", "overflow"}}, rule.Traps)
	assert.Equal(t, []string{"a", "b"}, rule.Fixes)

	c := rule.Cases[0]
	assert.Equal(t, c.On[0].Args, c.Params)
	assert.Same(t, c.On[0].Args[0], c.On[1].Args[0])
	assert.Same(t, c.On[0].Args[1], c.On[1].With[0].Variable)
	assert.Equal(t, "(== user to)", show(c.Hints[0]))
	assert.Equal(t, []string{"é ", ", {not} "}, []string{c.Story[0].Text, c.Story[2].Text})
	assert.Equal(t, Pos{"x.rules", 12, 30}, c.Story[3].Expr.Info().Pos)
	assert.Equal(t, []BlameKind{BlameWrite, BlameEvent, BlameRefusal}, []BlameKind{c.Blame[0].Kind, c.Blame[1].Kind, c.Blame[2].Kind})
	assert.Equal(t, []string{"constructor", "pay"}, rule.Cases[1].Except)
	assert.Equal(t, "(== value 1)", show(pack.Traits[0].Cases[0].Never))
}

func TestCommonWordsAreNames(t *testing.T) {
	for _, word := range strings.Fields("from to value owner index id data name uri user slot target ok answer of view after write length code") {
		_, err := Parse("x.rules", header+heading+fmt.Sprintf("on pay(address a, uint256 %s) never %[1]s > 0", word), nil)
		assert.NoError(t, err, word)
	}
}

// The mark ^ stands before the place of the error.
func TestErrors(t *testing.T) {
	const on = "on pay(address to, uint256 value) "
	for text, want := range map[string]string{
		on + "never ^":                              "expected an expression, found the end of the text",
		on + "never value > 0 ^value":               `expected an operator or a keyword that starts a statement, found "value"`,
		on + "never held(to ^0":                     `expected ')', found "0"`,
		on + "never reverts ^&& true":               `expected an operator or a keyword that starts a statement, found "&"`,
		on + `never true story ^"open`:              "the string does not end on its line",
		on + `never true story "é {^nobody}"`:       "nobody is not defined",
		on + `never true story "{^value"`:           "the placeholder has no '}'",
		on + "never ^value":                         "expected a boolean, found a number",
		on + "never ^to + 1 > 0":                    "expected a number, found an address",
		on + "never result == ^1":                   "expected a boolean, found a number",
		on + "never ^value ** 2 > 0":                "`**` works only between constants",
		on + "never 2 ** ^99999 > 0":                "the exponent must be from 0 to 1024",
		on + "never ^held(true) > 0":                "the arguments do not fit held(address) or held(uint256)",
		on + "never ^quiet(to)":                     "quiet has no result",
		on + "never ^royalty(1) > 0":                "royalty has 2 results",
		on + "never ^Paid(to, value)":               "Paid is not a function",
		on + "never any(Paid e: e.^ok)":             "Paid has no parameter ok",
		on + "never any(Paid e: at ^e (true))":      "`at` takes a hook call",
		on + "never again(^other: 1)":               "other is not a parameter of pay",
		on + "never changed(^value)":                "changed takes a call of a getter",
		on + "^find true":                           "expected never or given or try",
		on + "on quiet(address to) never ^value":    "value is not defined, or not bound by every `on`",
		on + "for address ^to never true":           "to is already a name here",
		"^" + on + "given true":                     "the case has no `never`",
		"on ^pay(address to) never true":            "pay(address) is not declared",
		"on any never ^result":                      "`result` needs a case that names its functions",
		"^never true":                               "`never` belongs to a case",
		`declares pay trap "t" watch ^all_of_it`:    "expected overflow or aliasing or outside",
		`declares pay ^title "again"`:               "`title` is given twice",
		"declares pay ^rule x/r low must":           "x/r is defined twice",
		"declares pay ^rule y/s low must":           "a rule's id must have the form x/NAME",
		`declares pay invariant "i" ^old total > 0`: "an invariant is about a state",
		"declares pay let loop = ^loop":             "loop is not defined",
		"declares pay function f(^uint7 a)":         "uint7 is not a type",
		"declares pay ^offers 2 of pay":             "the count must be from 1 to 1",
	} {
		_, err := Parse("x.rules", header+heading+strings.Replace(text, "^", "", 1), nil)
		before, _, _ := strings.Cut(text, "^")
		column := len([]rune(before)) + 1
		assert.ErrorContains(t, err, fmt.Sprintf("x.rules:9:%d: %s", column, want), text)
	}
}

func TestLimits(t *testing.T) {
	doubling := "let d0 = 1"
	for i := range 40 {
		doubling += fmt.Sprintf(" let d%d = d%d + d%[2]d", i+1, i)
	}
	for text, want := range map[string]string{
		"let a = " + strings.Repeat("(", 100_000):     "nested too deeply",
		"let a = 1" + strings.Repeat(" + 1", 1000):    "nested too deeply",
		"let a = " + strings.Repeat("9", 2000):        "digits",
		"let a = ((2 ** 999) ** 999) ** 999":          "bits",
		"# " + strings.Repeat("long", maxPackBytes/4): "larger than",
		doubling: "once its definitions are expanded",
	} {
		_, err := Parse("x.rules", header+text, nil)
		assert.ErrorContains(t, err, want)
	}
}

func TestQuoteRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		pack, err := Parse("x.rules", "standard x "+Quote(text), nil)
		require.NoError(t, err)
		require.Equal(t, strings.Join(strings.Fields(text), " "), pack.Title)
	})
}

func TestEBNFAgreesWithGrammar(t *testing.T) {
	productions := func(file, ignored, definedAs string) map[string]string {
		text, err := os.ReadFile("../../grammar/" + file)
		require.NoError(t, err)
		clean := regexp.MustCompile(ignored).ReplaceAllString(string(text), "")
		clean = strings.NewReplacer(`[ \t`, "[#x20#x9", `\r\n`, "#xD#xA", `\-`, "#x2D", "~[", "[^", `\\`, `\`).Replace(clean)
		start := regexp.MustCompile(`(?m)^(\w+)\s*` + definedAs)
		result, bodies := map[string]string{}, start.Split(clean, -1)
		for i, match := range start.FindAllStringSubmatch(clean, -1) {
			result[match[1]] = strings.Join(strings.Fields(bodies[i+1]), " ")
		}
		return result
	}
	grammar := productions("Rules.g4", `(?m)^//.*|<assoc=right>|\b\w+=|( -> skip)?;$|^Stray.*`, ":")
	require.Greater(t, len(grammar), 30)
	assert.Equal(t, grammar, productions("Rules.ebnf", `(?s)/\*.*?\*/`, "::="))
}

func TestDocumentedPackParses(t *testing.T) {
	text, err := os.ReadFile("../../docs/writing-rules.md")
	require.NoError(t, err)
	known, err := Shipped()
	require.NoError(t, err)
	pack, err := Parse("docs", regexp.MustCompile("(?s)```\n(standard.*?)```").FindStringSubmatch(string(text))[1], known)
	require.NoError(t, err)
	assert.Len(t, pack.Rules, 2)
}

func FuzzParse(f *testing.F) {
	known, err := Shipped()
	require.NoError(f, err)
	f.Add(header + heading + `on batch never all(i in ids: any(onPaid c: at c (can pay(users[i], 2 ** 8) by c.target))) story "{data}"`)
	for _, pack := range known {
		start, _, _ := strings.Cut(pack.Text, "\nrule ")
		for _, rule := range strings.Split(pack.Text, "\nrule ")[1:] {
			f.Add(regexp.MustCompile(`"[^{"]*"`).ReplaceAllString(start+"\nrule "+rule, `"s"`))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		pack, err := Parse("x.rules", text, known)
		if err == nil {
			require.NotEmpty(t, pack.ID)
			return
		}
		var located *Error
		require.ErrorAs(t, err, &located)
		require.LessOrEqual(t, located.Pos.Line, strings.Count(text, "\n")+1)
		require.Positive(t, located.Pos.Column)
	})
}
