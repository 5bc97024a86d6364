package machine

import (
	"math/big"
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
)

// Shape is a family of slots that differ only in their keys: a variable, the entries of a
// mapping, the items of an array. Since hashes do not collide, no two shapes share a slot.
type Shape struct {
	shapeKey
	// Keys is the number of keys.
	Keys  int
	index int
}

type shapeKey struct {
	Account *Account
	Space   ir.Space
	parent  *Shape
	// hashed is the size of the preimage, and is 0 for a variable.
	hashed int
	// offset is a variable's slot, or a member's distance from the start of a mapping's entry.
	offset *smt.Term
}

// IsArray reports whether the shape's last key is an index into an array.
func (s *Shape) IsArray() bool { return s.parent != nil && s.hashed == 32 }

// etherSpace holds an account's ether in its one slot.
const etherSpace ir.Space = 100

// etherBits is more than all the ether that there is.
const etherBits = 128

func (m *Machine) shape(key shapeKey, keys int) *Shape {
	shape := m.shapes[key]
	if shape == nil {
		shape = &Shape{key, keys, len(m.shapes)}
		m.shapes[key], m.ordered = shape, append(m.ordered, shape)
	}
	return shape
}

func (s *Shape) root() *Shape {
	for s.parent != nil {
		s = s.parent
	}
	return s
}

// Variable returns the state variable that a cell belongs to, or nil.
func (c Cell) Variable() *ir.Variable {
	root := c.Shape.root()
	var found *ir.Variable
	for i, v := range c.Shape.Account.Contract.Variables {
		if root.offset == nil || v.Space != root.Space {
			continue
		}
		if order := v.Slot.Cmp(root.offset.Value); order < 0 && root.offset.Fits(32) || order == 0 && (root != c.Shape || v.Offset <= c.Field.Offset) {
			found = &c.Shape.Account.Contract.Variables[i]
		}
	}
	return found
}

// IsState reports whether the cell is a part of an account's lasting storage.
func (c Cell) IsState(account *Account) bool {
	return c.Shape.Account == account && c.Shape.Space == ir.Persistent
}

func (c Cell) String() string {
	if v := c.Variable(); v != nil {
		return "`" + v.Name + "`"
	}
	root := c.Shape.root()
	if root.offset == nil {
		return "a mapping at a computed slot"
	}
	slot := root.offset.Value.Text(16)
	if len(slot) > 12 {
		slot = slot[:6] + "…" + slot[len(slot)-4:]
	}
	if root == c.Shape {
		return "the value at slot 0x" + slot
	}
	return "the collection at slot 0x" + slot
}

// place is a slot that is meant where guard holds.
type place struct {
	guard *smt.Term
	shape *Shape
	keys  []*smt.Term
}

// widestChoice is the most slots among which an unknown index into a fixed array may choose.
const widestChoice = 128

// locate returns the places that a slot's number may stand for, or nil if it is not understood.
func (x *execution) locate(p *path, root shapeKey, slot *smt.Term) []place {
	x.spend()
	slot = x.withoutCarries(slot)
	if hash, offset := x.hashIn(slot); hash != nil {
		return x.locateHashed(p, root, hash, offset)
	}
	if start := x.largeArrayAt(p, root, slot); start != nil {
		root.offset = start
		return []place{{x.True, x.shape(root, 1), []*smt.Term{x.Sub(slot, start)}}}
	}
	if slot.IsConst() {
		root.offset = slot
		return []place{{x.True, x.shape(root, 0), nil}}
	}
	if cond, yes, no := x.splitOn(slot, func(choice *smt.Term) bool { return choice == slot || choice.Max.BitLen() > 128 }); cond != nil {
		whenYes, whenNo := x.locate(p, root, yes), x.locate(p, root, no)
		if whenYes != nil && whenNo != nil {
			return append(x.guarded(cond, whenYes), x.guarded(x.Not(cond), whenNo)...)
		}
	}
	return x.enumerate(p, slot, func(slot *smt.Term) []place { return x.locate(p, root, slot) })
}

// largeArrayAt returns the first slot of a variable that holds a slot and is too large for its
// slots to be told apart one by one, or nil.
func (x *execution) largeArrayAt(p *path, root shapeKey, slot *smt.Term) *smt.Term {
	_, _, constant := smt.Linear(slot)
	for _, v := range root.Account.Contract.Variables {
		if v.Space != root.Space || v.Slots.Cmp(big.NewInt(widestChoice)) <= 0 {
			continue
		}
		end := new(big.Int).Add(v.Slot, v.Slots)
		// Solidity checks each index, so a sum that starts inside the variable stays inside.
		if constant.Cmp(v.Slot) >= 0 && constant.Cmp(end) < 0 || slot.Op == smt.OpSum && constant.Cmp(v.Slot) < 0 && x.upper(p, slot).Cmp(v.Slot) >= 0 && x.upper(p, slot).Cmp(end) < 0 {
			return x.Const(v.Slot)
		}
	}
	return nil
}

func (m *Machine) guarded(cond *smt.Term, places []place) []place {
	for i := range places {
		places[i].guard = m.And(cond, places[i].guard)
	}
	return places
}

// enumerate returns the places for each of the few values that a number can have.
func (x *execution) enumerate(p *path, number *smt.Term, locate func(*smt.Term) []place) []place {
	if number.IsConst() {
		return locate(number)
	}
	span := new(big.Int).Sub(x.upper(p, number), number.Min)
	if span.Cmp(big.NewInt(widestChoice)) > 0 {
		return nil
	}
	var places []place
	for i := range span.Int64() + 1 {
		value := x.Const(new(big.Int).Add(number.Min, big.NewInt(i)))
		if is := x.Eq(number, value); is != x.False {
			places = append(places, x.guarded(is, locate(value))...)
		}
	}
	return places
}

// hashIn returns a slot's number as a hash and an offset from it, or nil.
func (m *Machine) hashIn(slot *smt.Term) (hash, offset *smt.Term) {
	atoms, coefs, constant := smt.Linear(slot)
	for i, atom := range atoms {
		if atom.Op == smt.OpHash && coefs[i].Cmp(smt.Pow2(0)) == 0 && !isDivided(atom, atoms) {
			return atom, m.Sub(slot, atom)
		}
	}
	if hash = m.HashNear(constant); hash != nil {
		return hash, m.Sub(slot, hash)
	}
	return nil, nil
}

// isDivided reports whether a sum also has a quotient of a hash. That makes it a remainder, as in a
// random index, and not the start of an array.
func isDivided(hash *smt.Term, atoms []*smt.Term) bool {
	return slices.ContainsFunc(atoms, func(atom *smt.Term) bool {
		if atom.Op != smt.OpQuot {
			return false
		}
		dividend, _, _ := smt.Linear(atom.Args[0])
		return slices.Contains(dividend, hash)
	})
}

func (x *execution) locateHashed(p *path, root shapeKey, hash, offset *smt.Term) []place {
	preimage, _ := x.PreimageOf(hash)
	key := root
	key.hashed = preimage.Size
	var parents []place
	if (preimage.Size == 32 || preimage.Size == 64) && x.isSlot(preimage.Words[len(preimage.Words)-1]) {
		parents = x.locate(p, root, preimage.Words[len(preimage.Words)-1])
	}
	if parents == nil {
		// Assembly has a layout of its own: all that it hashed is the key.
		keys := append(slices.Clone(preimage.Words), offset)
		return []place{{x.True, x.shape(key, len(keys)), keys}}
	}
	under := func(member, last *smt.Term) []place {
		places := make([]place, len(parents))
		for i, parent := range parents {
			key.parent, key.offset = parent.shape, member
			keys := append(slices.Clip(parent.keys), last)
			places[i] = place{parent.guard, x.shape(key, len(keys)), keys}
		}
		return places
	}
	if preimage.Size == 32 {
		return under(nil, offset)
	}
	return x.enumerate(p, offset, func(member *smt.Term) []place { return under(member, preimage.Words[0]) })
}

// isSlot tells the slot of a mapping or an array from a word in which assembly has packed a key
// and a seed. Declared slots are small, and those of a namespace are as random as a hash.
func (m *Machine) isSlot(word *smt.Term) bool {
	const declaredBits = 24
	word = m.withoutCarries(word)
	if hash, _ := m.hashIn(word); hash != nil {
		return true
	}
	switch word.Op {
	case smt.OpConst:
		return word.Fits(declaredBits) || !m.Bits(word, 64, 32).IsZero()
	case smt.OpIte:
		return m.isSlot(word.Args[1]) && m.isSlot(word.Args[2])
	case smt.OpSum:
		return word.Value.BitLen() <= declaredBits && !slices.ContainsFunc(word.Coefs, func(c *big.Int) bool { return c.BitLen() > declaredBits })
	}
	return false
}

func (x *execution) places(s *state, space ir.Space, slot *smt.Term) []place {
	root := shapeKey{Account: x.frame.self, Space: space}
	if space == ir.Immutable {
		root.Account = x.frame.code
	}
	places := x.locate(s.path, root, slot)
	if places == nil {
		x.keep(s, x.False, Unmodelled, "storage at an unknown slot")
	}
	return places
}

func (x *execution) fetch(s *state, at Access) *smt.Term {
	read, stored := Read{at, x.frame.site.Span}, x.Read(s.world, at)
	x.run.Reads = append(x.run.Reads, read)
	if intercept := x.run.Tx.Intercept; intercept != nil {
		return intercept(read, stored)
	}
	return stored
}

func (x *execution) load(s *state, space ir.Space, slot *smt.Term, field Field) *smt.Term {
	value := x.Zero
	for i, p := range x.places(s, space, slot) {
		if found := x.fetch(s, Access{Cell{p.shape, field}, p.keys}); i == 0 {
			value = found
		} else {
			value = x.Ite(p.guard, found, value)
		}
	}
	return x.resolve(s.path, value)
}

func (x *execution) store(s *state, space ir.Space, slot *smt.Term, field Field, value *smt.Term) *state {
	if x.frame.static {
		return x.revert(s, "a write in a static call")
	}
	if x.frame.starved && space == ir.Persistent {
		return x.revert(s, "too little gas for a write")
	}
	for _, p := range x.places(s, space, slot) {
		at := Access{Cell{p.shape, field}, p.keys}
		x.run.Writes = append(x.run.Writes, Write{at, value, x.upper(s.path, value), x.frame.site, len(x.run.Reads)})
		s.world = x.Choose(p.guard, s.world.with(at, value, x.addition(s, at, value)), s.world)
	}
	return s
}

// addition returns what a new value adds to the stored one, if it was computed from that.
func (x *execution) addition(s *state, at Access, value *smt.Term) *smt.Term {
	if value.IsConst() || at.Field.Bits <= 8 || at.Field.IsText() {
		return nil
	}
	old := x.resolve(s.path, x.Read(s.world, at))
	atoms, _, _ := smt.Linear(old)
	added := x.Sub(value, old)
	left, _, _ := smt.Linear(added)
	if old.IsConst() && at.Field.Bits <= 160 || len(atoms) > 0 && !slices.ContainsFunc(atoms, func(atom *smt.Term) bool { return !slices.Contains(left, atom) }) {
		return nil
	}
	if old.IsConst() && !slices.ContainsFunc(x.run.Reads, func(read Read) bool { return read.Cell == at.Cell }) {
		return nil
	}
	return added
}

func (x *execution) loadBytes(s *state, slot *smt.Term, lengthOnly bool) *smt.Term {
	size := x.load(s, ir.Persistent, slot, lengthField)
	if lengthOnly {
		return size
	}
	hash := x.load(s, ir.Persistent, slot, hashField)
	data := &Bytes{history: x.contentOf(hash, size), offset: x.Zero, size: size}
	return x.placeBytes(s, data)
}

func (x *execution) storeBytes(s *state, slot *smt.Term, data *Bytes) *state {
	size := x.Length(data)
	if s = x.store(s, ir.Persistent, slot, lengthField, size); s == nil {
		return nil
	}
	return x.store(s, ir.Persistent, slot, hashField, x.Ite(x.Eq(size, x.Zero), x.Zero, x.Keccak(data)))
}

func (m *Machine) etherOf(account *Account) Access {
	return Access{Cell: Cell{m.shape(shapeKey{Account: account, Space: etherSpace}, 0), Field{0, etherBits}}}
}

func (x *execution) ether(s *state, account *Account) *smt.Term {
	return x.fetch(s, x.etherOf(account))
}

func (x *execution) credit(s *state, account *Account, amount *smt.Term) {
	if !amount.IsZero() {
		at := x.etherOf(account)
		value := x.Add(x.Read(s.world, at), amount)
		x.run.Writes = append(x.run.Writes, Write{Access: at, Value: value, Max: value.Max})
		s.world = s.world.with(at, value, nil)
	}
}

func (x *execution) balance(s *state, address *smt.Term) *smt.Term {
	others := x.Zero
	if x.Mode == Proving {
		others = x.Unknown("ether", smt.Unsigned(etherBits), x.Const(new(big.Int).SetUint64(x.here())), address)
	}
	for _, c := range s.world.created {
		others = x.Ite(x.Eq(address, c.account.Address), x.ether(s, c.account), others)
	}
	return x.Ite(x.Eq(address, x.Token.Address), x.ether(s, x.Token), others)
}
