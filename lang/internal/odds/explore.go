package odds

import (
	"math/big"
	"slices"

	"github.com/conteur/conteur/lang/internal/compile"
	"github.com/conteur/conteur/lang/internal/eval"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/rules/dist"
)

// exploration is one run of a function on weighted states. States wait at the
// instructions where Step stops, and the lowest instruction goes first, so that
// all the states that can meet have met before they branch again.
type exploration struct {
	*engine
	frame    eval.Frame
	until    int     // the Merge that ends it, or -1 for a return
	reach    float64 // the chance of getting here at all
	waiting  map[int]*states
	returned *states // rows of a result and the varying globals
	row      []value.Value
	weight   big.Int
}

// explore runs from a frame and the machine's globals.
func (e *engine) explore(from eval.Frame, until int, reach float64) (*states, error) {
	x := &exploration{engine: e, frame: from, until: until, reach: reach, waiting: map[int]*states{}, returned: newStates(1+len(e.varying), 0)}
	err := x.advance(e.one, e.one, 0)
	for err == nil && len(x.waiting) > 0 {
		pc := len(from.Fn.Code)
		for at := range x.waiting {
			pc = min(pc, at)
		}
		batch := x.waiting[pc]
		delete(x.waiting, pc)
		batch.index = nil
		err = x.resume(pc, batch)
		e.held -= batch.bytes
	}
	if x.returned.total == nil {
		x.returned.total = e.one
	}
	x.returned.index = nil
	return x.returned, err
}

// advance runs the frame until it stops, and leaves its state there. expected is
// how many states may follow it.
func (x *exploration) advance(weight, total *big.Int, expected int) error {
	const stepCost = 12
	m, f := x.machine, &x.frame
	m.Refuel()
	err := m.Step(f)
	for err == nil && f.PC != x.until && x.passes() {
		if f.Fn.Code[f.PC].Op == compile.Merge {
			f.PC++
		} else if err = m.Roll(f); err != nil {
			break
		}
		err = m.Step(f)
	}
	if err != nil {
		return m.Place(f, err)
	}
	x.owed += float64(stepCost * m.Spent())
	in, target := &f.Fn.Code[f.PC], x.returned
	x.row = x.row[:0]
	switch {
	case in.Op == compile.Return && in.A == compile.None:
		x.row = append(x.row, value.Value{})
	case in.Op == compile.Return || f.PC == x.until:
		x.row = append(x.row, f.Regs[in.A])
	default:
		live, err := x.live(f.Fn, f.PC)
		if err != nil {
			return err
		}
		for _, r := range live {
			x.row = append(x.row, f.Regs[r])
		}
		if target = x.waiting[f.PC]; target == nil {
			target = newStates(len(live)+len(x.varying), min(expected, 256))
			x.waiting[f.PC] = target
		}
	}
	x.row = x.appendGlobals(x.row)
	return x.add(target, x.row, weight, total)
}

// passes reports whether the frame has stopped where nothing is left to chance.
func (x *exploration) passes() bool {
	op := x.frame.Fn.Code[x.frame.PC].Op
	return op == compile.Merge || (op == compile.Dice || op == compile.Test) && x.machine.Supplied()
}

// restore puts a waiting state back in the frame and the machine.
func (x *exploration) restore(pc int, live []compile.Reg, row []value.Value) {
	x.frame.PC = pc
	for i, r := range live {
		x.frame.Regs[r] = row[i]
	}
	x.setGlobals(row[len(live):])
}

func (e *engine) appendGlobals(row []value.Value) []value.Value {
	for _, slot := range e.varying {
		row = append(row, e.machine.Globals[slot])
	}
	return row
}

func (e *engine) setGlobals(values []value.Value) {
	for i, v := range values {
		e.machine.Globals[e.varying[i]] = v
	}
}

// resume carries out the instruction at which a batch of states was waiting.
func (x *exploration) resume(pc int, batch *states) error {
	in := &x.frame.Fn.Code[pc]
	live, err := x.live(x.frame.Fn, pc)
	if err != nil {
		return err
	}
	if in.Op == compile.Repeat && !x.patient && batch.mass() < x.budget.Tail {
		x.cutLoops = true
		return nil
	}
	var reaches map[string]float64
	if in.Op == compile.Call {
		reaches = x.reaches(pc, live, batch)
	}
	totals := map[*big.Int]*big.Int{}
	for i := 0; i < len(batch.weights) && err == nil; i++ {
		x.restore(pc, live, batch.row(i))
		var outcomes *states
		dst, next := in.Dst, pc+1
		switch in.Op {
		case compile.Loop, compile.Repeat:
			next = int(in.N)
		case compile.SumOf:
			if outcomes, err = x.sumOf(in); outcomes != nil {
				dst, next = compile.Reg(x.frame.Fn.Code[in.N].N), int(x.frame.Fn.Code[pc+1].N)
			}
			x.restore(pc, live, batch.row(i))
		case compile.Call:
			outcomes, err = x.call(in, reaches)
		default:
			outcomes, err = x.draw(in)
		}
		if err != nil {
			break
		}
		if outcomes == nil {
			x.frame.PC = next
			err = x.advance(&batch.weights[i], batch.total, len(batch.weights))
			continue
		}
		if totals[outcomes.total] == nil {
			totals[outcomes.total] = new(big.Int).Mul(batch.total, outcomes.total)
		}
		err = x.foresee((len(batch.weights)-i)/len(totals), batch, outcomes)
		row := batch.row(i)
		if in.Op == compile.Test { // it may have noted its Handicap
			x.appendGlobals(row[:len(live)])
		}
		for o := 0; o < len(outcomes.weights) && err == nil; o++ {
			x.restore(next, live, row)
			x.frame.Regs[dst] = outcomes.row(o)[0]
			x.setGlobals(outcomes.row(o)[1:])
			err = x.advance(x.weight.Mul(&batch.weights[i], &outcomes.weights[o]), totals[outcomes.total], len(outcomes.weights))
		}
	}
	return err
}

// foresee charges the products of one state's weight, and gives up at once if
// the states left would cost too much at this rate.
func (x *exploration) foresee(left int, batch, outcomes *states) error {
	const leastCost = 100
	each := float64(len(outcomes.weights))
	if float64(left)*each*leastCost > 4*x.budget.Left() {
		return dist.ErrBudget
	}
	return x.owe(each * float64(20+len(batch.total.Bits())*len(outcomes.total.Bits())))
}

// sumOf takes the loop after a SumOf in one stride, as a power of the odds of its
// body. It returns nil if the turns are not independent.
func (x *exploration) sumOf(in *compile.Instr) (*states, error) {
	turns, f := x.frame.Regs[in.A].Int(), x.frame
	if turns < 2 || x.machine.Supplied() {
		return nil, nil
	}
	before := x.appendGlobals(nil)
	body, err := x.explore(eval.Frame{Fn: f.Fn, PC: f.PC + 2, Regs: slices.Clone(f.Regs)}, int(in.N), x.reach)
	if err != nil {
		return nil, err
	}
	defer func() { x.held -= body.bytes }()
	for i := range body.weights {
		if !slices.EqualFunc(body.row(i)[1:], before, value.Same) {
			return nil, nil
		}
	}
	one, err := dist.Collect(x.budget, func(yield func(int64, *big.Int) bool) {
		for i := 0; i < len(body.weights) && yield(body.row(i)[0].Int(), &body.weights[i]); {
			i++
		}
	}, body.total)
	if err == nil {
		one, err = dist.Sum(x.budget, one, turns)
	}
	if err != nil {
		return nil, x.ctx.Err() // too wide for a polynomial, but the values may be few
	}
	return x.fromDist(one, value.OfInt)
}
