package verify

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"symexplainer/pkg/report/render"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/symexec"
	"symexplainer/pkg/symexec/judge"
	"symexplainer/pkg/symexec/machine"
)

// teller puts values into words, and names the accounts as it meets them.
type teller struct {
	*machine.Machine
	model            *smt.Model
	names            map[string]string
	met              map[string]bool
	people, machines int
	// world is the state at the end of a proof.
	world *machine.World
}

var (
	people      = []string{"alice", "bob", "carol", "dave", "erin", "frank", "grace", "heidi"}
	deadAddress = big.NewInt(0xdead)
)

func newTeller(m *machine.Machine, model *smt.Model) *teller {
	return &teller{Machine: m, model: model, met: map[string]bool{}, names: map[string]string{addressText(machine.TokenAddress): "token"}}
}

// Describe tells the state and the call of a suspicion.
func Describe(suspicion *symexec.Suspicion) string {
	return newTeller(suspicion.Scene.Machine, suspicion.Model).tell(suspicion.Scene)
}

var (
	code   = regexp.MustCompile("`[^`]*`")
	asCode = strings.NewReplacer("the zero address", "address(0)", "the dead address", "address(0xdEaD)", "the deployer", "deployer", "the token", "token")
)

func (t *teller) tell(scene *judge.Scene) string {
	return code.ReplaceAllStringFunc(scene.Tell(t.word), asCode.Replace)
}

func addressText(address *big.Int) string { return fmt.Sprintf("0x%040x", address) }

// address returns an address as hex, and gives it a name if it is not one that the code spells out.
func (t *teller) address(address *big.Int) string {
	text := addressText(address)
	if t.met[text] {
		return text
	}
	switch t.met[text] = true; {
	case t.names[text] != "" || !t.isInvented(address):
	case slices.Contains(t.Contracts, t.Const(address)):
		t.machines++
		t.names[text] = "contract" + strconv.Itoa(t.machines)
	case t.people < len(people):
		t.names[text] = people[t.people]
		t.people++
	}
	return text
}

func (t *teller) isInvented(address *big.Int) bool {
	switch {
	case machine.IsNickname(address):
		return true
	case address.Cmp(machine.FirstOrdinary) < 0:
		return false
	case t.Mode != machine.Replaying:
		return true
	case t.world == nil || t.CanCall(t.world, t.Const(address)) != t.True:
		return false
	}
	return !spellsOut(t.Token.Contract, address)
}

// spellsOut reports whether a file of a contract's code has a number, in hex or in decimal.
func spellsOut(contract *ir.Contract, number *big.Int) bool {
	literal := regexp.MustCompile(fmt.Sprintf(`(?i)\b(0x0*%x|%d)\b`, number, number))
	searched := map[*source.File]bool{nil: true}
	for _, fn := range contract.Funcs() {
		if file := fn.Span.File; !searched[file] {
			if searched[file] = true; literal.MatchString(file.Text) {
				return true
			}
		}
	}
	return false
}

func (t *teller) name(address *big.Int) string {
	switch name := t.names[t.address(address)]; {
	case address.Sign() == 0:
		return "the zero address"
	case address.Cmp(deadAddress) == 0:
		return "the dead address"
	case name == "token" || name == "deployer":
		return "the " + name
	case name != "":
		return name
	}
	return addressText(address)
}

func (t *teller) word(v machine.Value, kind semantic.Type, declared *abi.Type) string {
	switch kind {
	case semantic.Bool:
		return strconv.FormatBool(t.model.Holds(v.Word))
	case semantic.Address:
		return t.name(t.model.Value(v.Word))
	case semantic.Text:
		if t.Mode != machine.Replaying {
			return "some text"
		}
		return strconv.QuoteToASCII(string(t.bytes(v.Bytes)))
	case semantic.List:
		var items []string
		for _, item := range v.Items[:min(len(v.Items), int(t.model.Value(v.Count).Int64()))] {
			items = append(items, t.word(item, semantic.Number, nil))
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	number := t.model.Value(v.Word)
	if declared != nil && declared.Kind == abi.FixedBytes {
		return fmt.Sprintf("0x%0*x", declared.Bits/4, number)
	}
	return render.Number(number.String())
}

func (t *teller) bytes(data *machine.Bytes) []byte { return t.Spell(data, t.model) }
