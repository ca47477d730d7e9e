package jdr2d6

import (
	"cmp"
	"iter"
	"math/big"

	"github.com/conteur/conteur/rules/dist"
)

// pairs holds the weight of each pair that one attempt can keep, by face.
type pairs [7][7]big.Int

func (p *pairs) all() iter.Seq2[[2]int64, *big.Int] {
	return func(yield func([2]int64, *big.Int) bool) {
		for first := range int64(7) {
			for second := range int64(7) {
				if w := &p[first][second]; w.Sign() != 0 && !yield([2]int64{first, second}, w) {
					return
				}
			}
		}
	}
}

// attemptOdds returns the odds of one attempt, out of total.
func (t *Test) attemptOdds(b *dist.Budget) (p *pairs, total *big.Int, err error) {
	facilities, handicaps := t.extras()
	count := 2 + facilities + handicaps
	size := 2.6 * float64(count)
	if err := cmp.Or(b.Hold(1e3, size), b.Multiply(200, size, size)); err != nil {
		return nil, nil, err
	}
	switch {
	case t.Version == BonusMalus:
		p = new(pairs)
		for white := int64(1); white <= 6; white++ {
			for black := int64(1); black <= 6; black++ {
				p[white][black].Mul(highestIs(white, 1+facilities), highestIs(black, 1+handicaps))
			}
		}
	case t.Mix == InTurn:
		p, err = inTurnOdds(b, facilities, handicaps)
	default:
		p, err = poolOdds(b, facilities, handicaps)
	}
	return p, power(6, count), err
}

// poolOdds uses order statistics. Two different kept faces split the pool into
// a low group and a high one; a double is what remains of its lower face.
func poolOdds(b *dist.Budget, facilities, handicaps int64) (*pairs, error) {
	count := 2 + facilities + handicaps
	die, err := dist.Uniform(b, 1, 6)
	if err != nil {
		return nil, err
	}
	lower, err := dist.Keep(b, die, count, facilities, handicaps+1, nil)
	if err != nil {
		return nil, err
	}
	p, splits := new(pairs), new(big.Int).Binomial(count, facilities+1)
	for low, weight := range lower.All() {
		double := p[low][low].Set(weight)
		for high := low + 1; high <= 6; high++ {
			w := p[low][high].Mul(highestIs(low, facilities+1), highestIs(7-high, handicaps+1))
			double.Sub(double, w.Mul(w, splits))
		}
	}
	return p, nil
}

func inTurnOdds(b *dist.Budget, facilities, handicaps int64) (*pairs, error) {
	count := facilities + handicaps
	if err := b.Multiply(200*float64(count), 1.3*float64(count), 1); err != nil {
		return nil, err
	}
	p, err := poolOdds(b, 0, 0)
	for turn := int64(0); turn < count && err == nil; turn++ {
		next := new(pairs)
		for pair, weight := range p.all() {
			for face := int64(1); face <= 6; face++ {
				three := [3]int64{pair[0], pair[1], face}
				low, high := keepTwo(three, turn < facilities)
				kept := &next[three[low]][three[high]]
				kept.Add(kept, weight)
			}
		}
		p, err = next, b.Spend(0)
	}
	return p, err
}

// highestIs counts the rolls of n dice whose highest face is face.
func highestIs(face, n int64) *big.Int {
	atMost := power(face, n)
	return atMost.Sub(atMost, power(face-1, n))
}

func power(base, n int64) *big.Int { return new(big.Int).Exp(big.NewInt(base), big.NewInt(n), nil) }
