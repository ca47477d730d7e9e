package eval

import (
	"github.com/conteur/conteur/lang/internal/compile"
	"github.com/conteur/conteur/lang/internal/games"
	"github.com/conteur/conteur/lang/internal/value"
)

// The duel slot holds 0 outside against, -1-h on the left once a Handicap of h
// was used, and 1+h on the right.

func (m *Machine) duel(in *compile.Instr, a, b value.Value) (v value.Value, err error) {
	slot := &m.Globals[compile.DuelSlot]
	m.fuel -= 4
	switch in.Op {
	case compile.Left:
		if slot.Int() != 0 {
			return v, value.NestedAgainst()
		}
		*slot = value.OfInt(-1)
	case compile.Duel:
		var handicap int64
		v, handicap, err = m.arena.Challenge(a, -1-slot.Int())
		*slot = value.OfInt(1 + handicap)
	case compile.Oppose:
		return m.oppose(a, b, in.N)
	case compile.Settle:
		if a.Opponents() == 0 {
			return v, value.NoOpponent()
		}
		*slot = value.Value{}
		m.trace(Rolled{Value: a})
	}
	return v, err
}

func (m *Machine) oppose(duel, opponents value.Value, site int32) (_ value.Value, err error) {
	var forgetAt value.Site
	if m.forgets(site) {
		forgetAt = value.Site(site)
	}
	fresh := m.program.Sites[site].Fresh
	if opponents.Kind() != value.List {
		return m.arena.Oppose(duel, opponents, fresh, forgetAt)
	}
	if opponents, err = opponents.AsList(forgetAt == 0); err != nil {
		return duel, err
	}
	for i := 0; i < opponents.Len() && err == nil; i++ {
		if duel, err = m.arena.Oppose(duel, opponents.At(int64(i)), fresh, forgetAt); err == nil {
			err = m.spend(8, 128)
		}
	}
	return duel, err
}

// inflicted returns the dice that a Handicap takes from tests rolled now.
func (m *Machine) inflicted() int64 { return max(0, m.Globals[compile.DuelSlot].Int()-1) }

// enter notes the Handicap of a test that is about to be rolled.
func (m *Machine) enter(test *games.Test) error {
	slot := &m.Globals[compile.DuelSlot]
	if slot.Int() == 0 {
		return nil
	}
	lost, tries := test.Handicap()
	if slot.Int() < 0 {
		*slot = value.OfInt(min(slot.Int(), -1-lost))
	} else if tries {
		return value.HandicapOnTheRight()
	}
	return nil
}
