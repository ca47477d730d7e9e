package jdr2d6

import (
	"math/big"

	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/dist"
)

// standing is what an attempt inherits from those before it.
type standing struct{ advantages, drawbacks, rerolls int64 }

// start is a standing, with the weight of making an attempt from it.
type start struct {
	standing
	weight *big.Int
}

// Odds implements rules.Test. The reroll loop is solved exactly, unless a count
// of rerolls, advantages or drawbacks is wanted: those have no end, and are cut.
func (p *prepared) Odds(b *dist.Budget, want rules.Want, visit func(rules.Outcome, *big.Int) error) (*big.Int, error) {
	t := &p.test
	attempt, sides, err := t.attemptOdds(b)
	if err != nil {
		return nil, err
	}
	find := t.solve
	if want.Has(fieldAdvantages) || want.Has(fieldDrawbacks) || want.Has(fieldRerolls) {
		find = t.unroll
	}
	starts, total, err := find(b, attempt, sides)
	if err != nil {
		return nil, err
	}
	if err := b.Multiply(36*float64(len(starts)), float64(total.BitLen()), float64(sides.BitLen())); err != nil {
		return nil, err
	}
	var weight big.Int
	for _, from := range starts {
		for pair, chance := range attempt.all() {
			if r, final := t.attemptFrom(from.standing, pair); final {
				if err := visit(&outcome{r}, weight.Mul(from.weight, chance)); err != nil {
					return nil, err
				}
			}
		}
	}
	return new(big.Int).Mul(total, sides), nil
}

func (t *Test) attemptFrom(s standing, pair [2]int64) (r Result, final bool) {
	r = Result{test: t, Advantages: s.advantages, Drawbacks: s.drawbacks, Rerolls: s.rerolls}
	final = r.settle(pair)
	return r, final
}

// unroll lists the attempts one reroll after another, until the tail is reached.
func (t *Test) unroll(b *dist.Budget, attempt *pairs, sides *big.Int) ([]start, *big.Int, error) {
	total := big.NewInt(1)
	starts := []start{{weight: big.NewInt(1)}}
	for latest := starts; ; {
		var next []start
		index, left := map[standing]int{}, new(big.Int)
		for _, from := range latest {
			for pair, chance := range attempt.all() {
				r, final := t.attemptFrom(from.standing, pair)
				if final {
					continue
				}
				to := standing{r.Advantages, r.Drawbacks, r.Rerolls}
				if _, known := index[to]; !known {
					index[to] = len(next)
					next = append(next, start{to, new(big.Int)})
				}
				weight, sum := new(big.Int).Mul(from.weight, chance), next[index[to]].weight
				sum.Add(sum, weight)
				left.Add(left, weight)
			}
		}
		further := new(big.Int).Mul(total, sides)
		if dist.Ratio(left, further) < b.Tail {
			return starts, total, nil
		}
		if err := b.Multiply(float64(len(starts)+40*len(next)), float64(further.BitLen()), float64(sides.BitLen())); err != nil {
			return nil, nil, err
		}
		if err := b.Hold(float64(len(starts)), float64(2000+further.BitLen()/8)); err != nil {
			return nil, nil, err
		}
		for _, earlier := range starts {
			earlier.weight.Mul(earlier.weight, sides)
		}
		starts, latest, total = append(starts, next...), next, further
	}
}

// solve finds how often each modifier is expected to start an attempt. No total
// is 0 once the modifier is ±6, and it moves by one at most, so the equations
// are few and tridiagonal.
func (t *Test) solve(b *dist.Budget, attempt *pairs, sides *big.Int) ([]start, *big.Int, error) {
	const reach, states = 6, 13
	size := float64(sides.BitLen())
	if t.Version == BonusMalus { // Sum only ever visits one state
		size *= states
	}
	if err := b.Multiply(3000, size, size); err != nil {
		return nil, nil, err
	}
	standingOf := func(state int) standing {
		return standing{advantages: int64(max(0, state-reach)), drawbacks: int64(max(0, reach-state))}
	}
	// Row i: visits[i] - sum over j of visits[j]×move(j, i) = 1 if i is the first state, else 0.
	var matrix [states][states]big.Rat
	var visits [states]big.Rat
	visits[reach].SetInt64(1)
	for from := range states {
		matrix[from][from].SetInt64(1)
		for pair, chance := range attempt.all() {
			if r, final := t.attemptFrom(standingOf(from), pair); !final {
				cell := &matrix[reach+r.Modifier()][from]
				cell.Sub(cell, new(big.Rat).SetFrac(chance, sides))
			}
		}
	}
	var ratio, product big.Rat
	for i := 1; i < states; i++ {
		ratio.Quo(&matrix[i][i-1], &matrix[i-1][i-1])
		matrix[i][i].Sub(&matrix[i][i], product.Mul(&ratio, &matrix[i-1][i]))
		visits[i].Sub(&visits[i], product.Mul(&ratio, &visits[i-1]))
	}
	total := big.NewInt(1)
	for i := states - 1; i >= 0; i-- {
		if i+1 < states {
			visits[i].Sub(&visits[i], product.Mul(&matrix[i][i+1], &visits[i+1]))
		}
		total = dist.LCM(total, visits[i].Quo(&visits[i], &matrix[i][i]).Denom())
	}
	var starts []start
	for i := range visits {
		if visits[i].Sign() != 0 {
			weight := new(big.Int).Quo(total, visits[i].Denom())
			starts = append(starts, start{standingOf(i), weight.Mul(weight, visits[i].Num())})
		}
	}
	return starts, total, nil
}
