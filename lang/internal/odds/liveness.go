package odds

import (
	"math/big"
	"math/bits"

	"github.com/conteur/conteur/lang/internal/compile"
)

// live returns the registers that may still be read, before the instruction at
// pc. States differ only by those, which is what lets them merge.
func (e *engine) live(fn *compile.Function, pc int) ([]compile.Reg, error) {
	if e.liveness[fn] == nil {
		if err := e.budget.Hold(float64(len(fn.Code)), float64(64+fn.Regs)); err != nil {
			return nil, err
		}
		e.liveness[fn] = analyse(fn)
	}
	return e.liveness[fn][pc], nil
}

func analyse(fn *compile.Function) [][]compile.Reg {
	sets := make([]big.Int, len(fn.Code)+1)
	var set big.Int
	for changed := true; changed; {
		changed = false
		for pc := len(fn.Code) - 1; pc >= 0; pc-- {
			in := &fn.Code[pc]
			on, toN := in.Flow()
			if set.SetInt64(0); on {
				set.Set(&sets[pc+1])
			}
			if in.Dst != compile.None {
				set.SetBit(&set, int(in.Dst), 0)
			}
			if toN {
				set.Or(&set, &sets[in.N])
			}
			in.Reads(func(r compile.Reg) { set.SetBit(&set, int(r), 1) })
			if set.Cmp(&sets[pc]) != 0 {
				changed = true
				sets[pc].Set(&set)
			}
		}
	}
	lists := make([][]compile.Reg, len(fn.Code))
	for pc, in := range fn.Code {
		if in.Op < compile.Dice || in.Op > compile.Merge {
			continue // states never wait here
		}
		for i, word := range sets[pc].Bits() {
			for ; word != 0; word &= word - 1 {
				lists[pc] = append(lists[pc], compile.Reg(i*bits.UintSize+bits.TrailingZeros(uint(word))))
			}
		}
	}
	return lists
}
