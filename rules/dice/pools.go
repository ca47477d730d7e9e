package dice

import (
	"cmp"
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/conteur/conteur/rules/dist"
)

// Pool is one way for a Spec to fall.
type Pool struct {
	Total  int64
	Kept   []int64
	Weight *big.Int
}

// Pools lists every way for s to fall, with weights out of total. Unless inOrder
// is set, each pool is sorted and stands for all of its orders.
func (s Spec) Pools(b *dist.Budget, inOrder bool) (pools []Pool, total *big.Int, err error) {
	l := lister{budget: b, die: s.Die, sorted: !inOrder && !s.orderMatters()}
	for _, m := range s.Modifiers {
		if m.Kind.Explodes() {
			l.explosions++
		}
	}
	if err := b.Hold(float64(s.Die.Sides())+float64(s.Count), 256); err != nil {
		return nil, nil, err
	}
	states, err := l.deal(s.Count)
	for _, m := range s.Modifiers {
		if err != nil {
			break
		}
		if m.Kind.Explodes() || m.Kind.rerolls() {
			states, err = l.redraw(states, m)
		} else {
			states, err = l.apply(states, m)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	pools = make([]Pool, len(states.list))
	for i, state := range states.list {
		kept := Roll{Dice: state.dice}.Kept()
		if !inOrder {
			slices.Sort(kept)
		}
		pools[i] = Pool{s.total(state.dice), kept, state.weight}
	}
	return pools, states.total, nil
}

// orderMatters reports whether a keep may choose between dice of one value and
// different faces, of which a later explosion tells one from the other.
func (s Spec) orderMatters() bool {
	changed, chosen := false, false
	for _, m := range s.Modifiers {
		if chosen && m.Kind.Explodes() {
			return true
		}
		chosen = chosen || changed && m.Kind.selects()
		changed = changed || m.Kind.clamps() || m.Kind.Explodes()
	}
	return false
}

// unfinished marks a die that the current modifier has yet to deal with.
const unfinished Marks = 1 << 7

type poolState struct {
	dice   []Rolled // only those that count
	weight *big.Int
}

// poolSet merges equal pools. All its weights are out of one total.
type poolSet struct {
	list  []poolState
	index map[string]int
	total *big.Int
	bytes float64
}

// lister carries the pools of a Spec from one modifier to the next.
type lister struct {
	budget     *dist.Budget
	die        Die
	sorted     bool
	explosions float64 // each cuts a tail, so they share the budget's
	key        []byte
}

// add puts a copy of dice in the set, and may reorder dice.
func (l *lister) add(set *poolSet, dice []Rolled, weight *big.Int) error {
	if l.sorted {
		slices.SortFunc(dice, func(a, b Rolled) int {
			return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.Face, b.Face), cmp.Compare(a.Marks, b.Marks))
		})
	}
	l.key = l.key[:0]
	for _, die := range dice {
		l.key = append(binary.AppendVarint(binary.AppendVarint(l.key, die.Value), die.Face), byte(die.Marks))
	}
	if i, ok := set.index[string(l.key)]; ok {
		set.list[i].weight.Add(set.list[i].weight, weight)
	} else {
		if set.index == nil {
			set.index = map[string]int{}
		}
		set.index[string(l.key)] = len(set.list)
		set.list = append(set.list, poolState{slices.Clone(dice), new(big.Int).Set(weight)})
		set.bytes += float64(120 + 27*len(dice) + set.total.BitLen()/8)
	}
	return cmp.Or(l.budget.Hold(1, set.bytes), l.budget.Spend(float64(500+60*len(dice)+set.total.BitLen()/16)))
}

// deal lists the first count dice.
func (l *lister) deal(count int64) (*poolSet, error) {
	ways, sides := 1.0, float64(l.die.Sides())
	for i := range count {
		if l.sorted {
			ways *= (sides + float64(i)) / float64(i+1)
		} else {
			ways *= sides
		}
	}
	if err := l.budget.Hold(ways, float64(120+27*count)); err != nil {
		return nil, err
	}
	set := &poolSet{total: new(big.Int).Exp(big.NewInt(l.die.Sides()), big.NewInt(count), nil)}
	pool := make([]Rolled, count)
	var next func(place, from, alike int64, orders *big.Int) error
	next = func(place, from, alike int64, orders *big.Int) error {
		if place == count {
			return l.add(set, pool, orders)
		}
		var err error
		for face := from; face <= l.die.High && err == nil; face, alike = face+1, 0 {
			pool[place] = Rolled{Face: face, Value: face}
			if l.sorted {
				more := new(big.Int).Mul(orders, big.NewInt(place+1))
				err = next(place+1, face, alike+1, more.Quo(more, big.NewInt(alike+1)))
			} else {
				err = next(place+1, from, 0, orders)
			}
		}
		return err
	}
	return set, next(0, l.die.Low, 0, big.NewInt(1))
}

// apply runs the roller's own code for a modifier that draws nothing.
func (l *lister) apply(states *poolSet, m Modifier) (*poolSet, error) {
	next := &poolSet{total: states.total}
	var r Roller
	for _, state := range states.list {
		r.pool = append(r.pool[:0], state.dice...)
		r.apply(m)
		kept := slices.DeleteFunc(r.pool, func(die Rolled) bool { return !die.Counts() })
		if err := l.add(next, kept, state.weight); err != nil {
			return nil, err
		}
	}
	return next, nil
}

// redraw draws one die a round for each pool that still wants one.
func (l *lister) redraw(states *poolSet, m Modifier) (*poolSet, error) {
	var faces []int64
	for face := l.die.Low; face <= l.die.High; face++ {
		if m.Kind != Reroll || !m.holds(face) {
			faces = append(faces, face)
		}
	}
	for _, state := range states.list {
		for i, die := range state.dice {
			if m.redraws(die) {
				state.dice[i].Marks |= unfinished
			}
		}
	}
	choices := big.NewInt(int64(len(faces)))
	done := &poolSet{total: states.total}
	var pool []Rolled
	for {
		next := &poolSet{total: new(big.Int).Mul(states.total, choices)}
		waiting := new(big.Int)
		states.index = nil // it is only read from now on
		for _, state := range states.list {
			at := slices.IndexFunc(state.dice, func(die Rolled) bool { return die.Marks&unfinished != 0 })
			var err error
			if at < 0 {
				err = l.add(done, state.dice, state.weight)
			} else {
				waiting.Add(waiting, state.weight)
			}
			for i := 0; at >= 0 && i < len(faces) && err == nil; i++ {
				pool = m.redrawn(append(pool[:0], state.dice...), at, faces[i])
				err = l.add(next, pool, state.weight)
			}
			if err = cmp.Or(err, l.budget.Hold(1, next.bytes+done.bytes)); err != nil {
				return nil, err
			}
		}
		if waiting.Sign() == 0 || m.Kind.Explodes() && dist.Ratio(waiting, states.total) < l.budget.Tail/l.explosions {
			return done, nil
		}
		for _, state := range done.list {
			state.weight.Mul(state.weight, choices)
		}
		if err := l.budget.Multiply(float64(len(done.list)), float64(next.total.BitLen()), 1); err != nil {
			return nil, err
		}
		states, done.total = next, next.total
	}
}

// redrawn returns pool after the die at one place has drawn face.
func (m Modifier) redrawn(pool []Rolled, at int, face int64) []Rolled {
	extra := Rolled{Face: face, Value: face}
	if m.Kind.rerolls() {
		pool[at] = extra
		return pool
	}
	if m.holds(face) {
		extra.Marks = unfinished
	}
	pool[at].Marks = Exploded
	switch m.Kind {
	case Compound:
		pool[at].Value += face
		pool[at].Marks |= extra.Marks
		return pool
	case Penetrate:
		extra.Value--
	}
	return slices.Insert(pool, at+1, extra)
}
