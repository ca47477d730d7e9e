package eval

import (
	"errors"
	"slices"

	"github.com/conteur/conteur/lang/internal/compile"
	"github.com/conteur/conteur/lang/internal/games"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/msg"
)

// maxTraced is how many rolls of one result are explained.
const maxTraced = 100

// Trace is what was rolled for one result. It lasts only as long as Host.Show.
type Trace struct {
	Faces    []int64
	Rolls    []Rolled
	Untraced int
}

// Rolled is dice, a test or an opposed test, and the label written after it.
type Rolled struct {
	Value value.Value
	Label string
}

// table is where the dice fall.
type table struct {
	roller   dice.Roller
	spec     dice.Spec
	tests    []preparedTest // by site: the last one used
	prepared map[testKey]*games.Test
	supplied dice.Supplied
	from     dice.Source // for the roll being made
	drawn    []int64     // its faces

	faces    []int64 // of the whole statement
	marked   int
	rolls    []Rolled
	untraced int
	plain2d6 bool
}

type testKey struct {
	game      *rules.Game
	args      rules.Args
	inflicted int64
}

type preparedTest struct {
	testKey
	test *games.Test
}

func (t *table) reset(program *compile.Program) {
	const most = 1 << 12
	if cap(t.faces) > most {
		t.faces, t.drawn, t.roller = nil, nil, dice.Roller{}
	}
	t.tests = append(t.tests[:0], make([]preparedTest, len(program.Tests))...)
	t.prepared, t.faces, t.plain2d6 = nil, t.faces[:0], false
	t.mark()
}

func (t *table) forgetTests() {
	clear(t.tests)
	t.prepared = nil
}

func (t *table) mark() { t.marked, t.rolls, t.untraced = len(t.faces), t.rolls[:0], 0 }

// Faces returns every face that the statement drew.
func (m *Machine) Faces() []int64 { return m.faces }

// RolledPlain2d6 reports whether the statement rolled a 2d6 that was not the test.
func (m *Machine) RolledPlain2d6() bool { return m.plain2d6 }

func (m *Machine) trace(r Rolled) {
	if m.Host == nil {
		return
	}
	if len(m.rolls) < maxTraced {
		m.rolls = append(m.rolls, r)
	} else {
		m.untraced++
	}
}

// Supplied reports whether the next roll's faces are given by rolled.
func (m *Machine) Supplied() bool { return m.Globals[compile.SupplySlot].Int() != 0 }

// Spec returns the dice of the instruction at f. They last until the next call.
func (m *Machine) Spec(f *Frame) (spec *dice.Spec, err error) {
	in := &f.Fn.Code[f.PC]
	site := &m.program.Dice[in.N]
	if spec = &site.Spec; in.B > 0 {
		spec, err = &m.spec, site.Bind(&m.spec, f.Regs[in.A:][:in.B])
	}
	switch {
	case err != nil:
	case spec.Count > m.dice:
		err = m.tooManyDice()
	case spec.Die.Sides() > m.limits.Sides:
		err = msg.Fail(msg.Limit, "a die is limited to %s sides", "un dé est limité à %s faces", msg.Grouped(m.limits.Sides))
	}
	return spec, err
}

// Test returns the test of the instruction at f, which is about to be rolled.
func (m *Machine) Test(f *Frame) (*games.Test, error) {
	in := &f.Fn.Code[f.PC]
	site, last := &m.program.Tests[in.N], &m.tests[in.N]
	if inflicted := m.inflicted(); in.B > 0 || last.test == nil || last.inflicted != inflicted {
		key := testKey{game: site.Game, inflicted: inflicted}
		if err := site.Bind(&key.args, f.Regs[in.A:][:in.B]); err != nil {
			return nil, err
		}
		if key != last.testKey {
			test, err := m.prepare(key)
			if err != nil {
				return nil, err
			}
			*last = preparedTest{key, test}
		}
	}
	return last.test, m.enter(last.test)
}

func (m *Machine) prepare(key testKey) (*games.Test, error) {
	const most = 1024
	if test := m.prepared[key]; test != nil {
		return test, nil
	}
	test, err := games.Prepare(key.game, key.args, m.House, key.inflicted)
	if err != nil {
		return nil, err
	}
	if m.prepared == nil || len(m.prepared) == most {
		m.prepared = map[testKey]*games.Test{}
	}
	m.prepared[key] = test
	return test, m.spend(30, 400)
}

// Roll carries out the Dice or Test instruction at f, and moves past it.
func (m *Machine) Roll(f *Frame) (err error) {
	in := &f.Fn.Code[f.PC]
	slot := m.Globals[compile.SupplySlot].Int()
	m.from, m.drawn = m.Source, m.drawn[:0]
	var supply *compile.SupplySite
	if slot != 0 {
		supply = &m.program.Supplies[slot>>32-1]
		if m.supplied, m.from = (dice.Supplied{Faces: supply.Faces, Used: int(uint32(slot))}), &m.supplied; supply.Ask {
			m.from = m.Ask
		}
	}
	if in.Op == compile.Dice {
		f.Regs[in.Dst], err = m.rollDice(f, &m.program.Dice[in.N])
	} else {
		f.Regs[in.Dst], err = m.rollTest(f)
	}
	if err != nil {
		return m.blameFace(err, supply)
	}
	if supply != nil {
		m.Globals[compile.SupplySlot] = value.OfInt(slot>>32<<32 | int64(m.supplied.Used))
	}
	// Faces written inside the statement are constants: a replay does not draw them.
	if m.Host != nil && (supply == nil || supply.Whole || supply.Ask) {
		m.faces = append(m.faces, m.drawn...)
	}
	if m.fuel -= 3; m.fuel < 0 {
		if err := m.refill(); err != nil {
			return err
		}
	}
	f.PC++
	return nil
}

func (m *Machine) rollDice(f *Frame, site *compile.DiceSite) (value.Value, error) {
	spec, err := m.Spec(f)
	if err != nil {
		return value.Value{}, err
	}
	var source dice.Source = m
	totalOnly := site.Total && m.Host == nil
	if m.dieSteps = value.DieSteps(spec); totalOnly && !site.Redraws {
		// The dice can be counted beforehand, and nobody wants their faces.
		if source, err = m.from, m.count(spec.Count); err != nil {
			return value.Value{}, err
		}
	}
	total, err := m.roller.Total(spec, source)
	if err != nil || totalOnly {
		return value.OfInt(total), err
	}
	if spec != &site.Spec {
		spec = &dice.Spec{Count: spec.Count, Die: spec.Die, Modifiers: slices.Clone(spec.Modifiers)}
	}
	v := m.arena.Dice(spec, total, m.drawn)
	m.trace(Rolled{v, site.Label})
	m.plain2d6 = m.plain2d6 || site.Plain2d6
	return v, nil
}

func (m *Machine) rollTest(f *Frame) (value.Value, error) {
	test, err := m.Test(f)
	if err != nil {
		return value.Value{}, err
	}
	m.dieSteps = 1
	v, err := m.arena.Roll(test, m)
	if err == nil && m.Host != nil {
		m.trace(Rolled{Value: v})
		m.remember(v)
	}
	return v, err
}

// Draw implements dice.Source: it counts the dice, and keeps their faces.
func (m *Machine) Draw(die dice.Die, faces []int64) error {
	if err := m.count(int64(len(faces))); err != nil {
		return err
	}
	err := m.from.Draw(die, faces)
	m.drawn = append(m.drawn, faces...)
	return err
}

// blameFace points an error about supplied faces at the face itself.
func (m *Machine) blameFace(err error, supply *compile.SupplySite) error {
	said, ok := errors.AsType[*msg.Error](err)
	if !ok || said.Code != msg.Faces || supply == nil || supply.Ask {
		return err
	}
	at := supply.At
	if m.supplied.Used < len(supply.Places) {
		at = supply.Places[m.supplied.Used]
	}
	return supply.Source.Fail(at, err)
}

func (m *Machine) supply(in *compile.Instr, outer value.Value) (value.Value, error) {
	slot, site := &m.Globals[compile.SupplySlot], &m.program.Supplies[in.N]
	if in.Op == compile.Supply {
		if site.Ask && m.Ask == nil {
			return outer, msg.Fail(msg.Faces, "rolled ? asks for real dice, which only the interactive prompt can do, and not under odds or sim",
				"lancé ? demande de vrais dés, ce qui n'est possible qu'à l'invite interactive, et pas sous odds ou sim").
				Advise("write the faces: rolled 3 5", "écrivez les faces : lancé 3 5")
		}
		outer, *slot = *slot, value.OfInt(int64(in.N+1)<<32)
		return outer, nil
	}
	m.supplied, *slot = dice.Supplied{Faces: site.Faces, Used: int(uint32(slot.Int()))}, outer
	if err := m.supplied.Done(); err != nil {
		return outer, m.blameFace(err, site)
	}
	return outer, nil
}
