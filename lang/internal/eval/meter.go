package eval

import (
	"github.com/conteur/conteur/lang/internal/syntax"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/rules/msg"
)

// meter enforces the limits. A step stands for some nanoseconds of work, so an
// instruction that copies or allocates is charged several.
type meter struct {
	fuel     int64 // steps until the next look at the context
	steps    int64 // steps left after those
	dice     int64 // dice left
	dieSteps int64 // for each die of the roll being made
	unseen   int64 // bytes allocated since memory was last measured
}

const (
	tank        = 1 << 14
	censusBytes = 8 << 20
)

// Refuel starts the limits afresh.
func (m *Machine) Refuel() {
	fuel := min(tank, m.limits.Steps)
	m.meter = meter{fuel: fuel, steps: m.limits.Steps - fuel, dice: m.limits.Dice}
}

// Spent returns the steps taken since Refuel.
func (m *Machine) Spent() int64 { return m.limits.Steps - m.steps - m.fuel }

// refill is called when the fuel has run out.
func (m *Machine) refill() error {
	left := m.steps + m.fuel
	if left < 0 {
		return msg.Fail(msg.Limit, "this passes the limit of %s steps in one statement", "ceci dépasse la limite de %s étapes par instruction", msg.Grouped(m.limits.Steps)).
			Advise("does every loop end?", "chaque boucle a-t-elle une fin ?")
	}
	m.fuel = min(tank, left)
	m.steps = left - m.fuel
	return m.ctx.Err()
}

// spend charges steps, and memory that may stay in use.
func (m *Machine) spend(steps, bytes int64) error {
	if m.unseen += bytes; m.unseen > censusBytes {
		m.unseen, steps = 0, steps+int64(len(m.stack))
		used := m.footprint()
		if used > censusBytes && m.turn != nil && !m.heavy {
			m.turn.Lock()
			m.heavy = true
		}
		if used > m.limits.Memory {
			return msg.Fail(msg.Limit, "this passes the limit of %d MiB of memory in one statement", "ceci dépasse la limite de %d Mio de mémoire par instruction", m.limits.Memory>>20)
		}
	}
	if m.fuel -= steps; m.fuel < 0 {
		return m.refill()
	}
	return nil
}

// count charges dice that are about to be drawn.
func (m *Machine) count(dice int64) error {
	m.dice, m.fuel = m.dice-dice, m.fuel-dice*m.dieSteps
	if m.dice < 0 {
		return m.tooManyDice()
	} else if m.fuel < 0 {
		return m.refill()
	}
	return nil
}

// lighten ends a trial that used much memory, and lets another one start.
func (m *Machine) lighten() {
	clear(m.stack[:cap(m.stack)])
	m.heavy = false
	m.turn.Unlock()
}

func (m *Machine) footprint() int64 {
	var written []value.Value
	for slot, global := range m.program.Globals {
		if global.Written {
			written = append(written, m.Globals[slot])
		}
	}
	return value.Footprint(m.stack, written)
}

// admit checks a value just made, for which so many items were written.
func (m *Machine) admit(v value.Value, written int64) error {
	size := v.Size()
	switch {
	case size.Items > m.limits.Items:
		return m.tooLarge()
	case size.Depth > int64(m.limits.Nesting):
		return syntax.TooDeep(m.limits.Nesting)
	case v.Kind() == value.String:
		return m.spend(5+written, size.Bytes)
	}
	// An item may have been allocated along with it, so take the mean item's size.
	return m.spend(6+written, written*(size.Bytes/max(1, v.Breadth())))
}

func (m *Machine) tooLarge() error {
	return msg.Fail(msg.Limit, "this passes the limit of %s list items or characters in one value", "ceci dépasse la limite de %s éléments ou caractères dans une valeur", msg.Grouped(m.limits.Items))
}

func (m *Machine) tooManyDice() error {
	return msg.Fail(msg.Limit, "this passes the limit of %s dice in one statement", "ceci dépasse la limite de %s dés par instruction", msg.Grouped(m.limits.Dice))
}
