package dist

import (
	"cmp"
	"math"
	"math/big"
)

// maxValue keeps every sum far from the ends of an int64.
const maxValue = 1 << 61

// Add is the distribution of the sum of x and y, rolled independently.
func Add(b *Budget, x, y Dist) (Dist, error) {
	total := new(big.Int).Mul(x.total, y.total)
	if len(x.weights) == 0 || len(y.weights) == 0 {
		return Dist{total: total}, nil
	}
	if x.reach()+y.reach() > maxValue {
		return Dist{}, ErrBudget
	}
	xTerms, _ := countTerms(x.weights)
	yTerms, _ := countTerms(y.weights)
	if float64(xTerms)*float64(len(y.weights)) < float64(yTerms)*float64(len(x.weights)) {
		x, y, yTerms = y, x, xTerms
	}
	if err := b.Multiply(float64(len(x.weights))*float64(yTerms+1), x.bits(), y.bits()); err != nil {
		return Dist{}, err
	}
	sum, err := blank(b, x.low+y.low, x.high()+y.high(), total)
	if err != nil {
		return Dist{}, err
	}
	return sum, newFactor(y.weights).multiply(b, sum.weights, x.weights)
}

// Sum is the distribution of the sum of n rolls of d: the nth power of its
// polynomial, each coefficient computed from the ones before it.
func Sum(b *Budget, d Dist, n int64) (Dist, error) {
	switch {
	case n == 0:
		return Constant(0), nil
	case n == 1:
		return d, nil
	case d.reach()*float64(n) > maxValue:
		return Dist{}, ErrBudget
	}
	size := d.bits() * float64(n)
	length := float64(max(0, len(d.weights)-1))*float64(n) + 1
	if err := cmp.Or(b.Hold(length, size/8), b.Multiply(2, size, size)); err != nil {
		return Dist{}, err
	}
	if len(d.weights) == 0 {
		return Dist{total: pow(d.total, n)}, nil
	}
	fill, products := powerByRecurrence, length*float64(2*len(d.weights))
	if d.isUniform() {
		fill, products = powerOfUniform, length*4
	}
	if err := b.Multiply(products, size, d.bits()); err != nil {
		return Dist{}, err
	}
	sum, err := blank(b, d.low*n, d.high()*n, pow(d.total, n))
	if err != nil {
		return Dist{}, err
	}
	sum.weights[0].Set(pow(&d.weights[0], n))
	return sum, fill(b, sum.weights, d.weights, n)
}

// powerByRecurrence fills c = a^n from c[0] by J. C. P. Miller's recurrence,
// which follows from a·c' = n·a'·c.
func powerByRecurrence(b *Budget, c, a []big.Int, n int64) error {
	var sum, small, factor, term, rest big.Int
	for i := 1; i < len(c); i++ {
		sum.SetInt64(0)
		for k := 1; k <= i && k < len(a); k++ {
			if a[k].Sign() != 0 && c[i-k].Sign() != 0 {
				factor.Mul(&a[k], small.SetInt64(int64(k)*(n+1)-int64(i)))
				sum.Add(&sum, term.Mul(&factor, &c[i-k]))
			}
		}
		term.QuoRem(&sum, factor.Mul(&a[0], small.SetInt64(int64(i))), &rest)
		c[i].Set(&term)
		if err := b.ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// powerOfUniform fills c = a^n when all of a's coefficients are equal. Writing a
// as (1-x^s)/(1-x) leaves three terms in the recurrence, and c is symmetric.
func powerOfUniform(_ *Budget, c, a []big.Int, n int64) error {
	s, last := int64(len(a)), int64(len(c)-1)
	var sum, small, term, rest big.Int
	for i := int64(0); i < last/2; i++ {
		sum.Mul(&c[i], small.SetInt64(i+n))
		if i >= s-1 {
			sum.Add(&sum, term.Mul(&c[i-s+1], small.SetInt64(i-s+1-n*s)))
		}
		if i >= s {
			sum.Add(&sum, term.Mul(&c[i-s], small.SetInt64(n*(s-1)-i+s)))
		}
		term.QuoRem(&sum, small.SetInt64(i+1), &rest)
		c[i+1].Set(&term)
	}
	for i := last/2 + 1; i <= last; i++ {
		c[i] = c[last-i]
	}
	return nil
}

// Repeats says in how many ways k extra rolls can be spread over n dice that
// each roll again with the given chance: it returns C(n+k-1, k) for k from 0 until
// less than tail is left.
func Repeats(b *Budget, n int64, again, tail float64) ([]*big.Int, error) {
	ways := []*big.Int{big.NewInt(1)}
	logChance := float64(n) * math.Log1p(-again)
	for k := int64(0); again > 0 && n > 0; k++ {
		// The ratio of one chance to the one before only falls, which bounds the rest.
		ratio := again * float64(n+k) / float64(k+1)
		if ratio < 1 && math.Exp(logChance)*ratio/(1-ratio) < tail {
			break
		}
		logChance += math.Log(ratio)
		next := new(big.Int).Mul(ways[k], big.NewInt(n+k))
		ways = append(ways, next.Quo(next, big.NewInt(k+1)))
		size := float64(next.BitLen())
		if err := cmp.Or(b.Hold(float64(k), 64+size/8), b.Multiply(8, size, 64)); err != nil {
			return nil, err
		}
	}
	return ways, nil
}

// Chain is the sum of n chains of rolls. Each roll either falls in again, and
// the chain goes on, or in last, which ends it. Less than tail is left out.
func Chain(b *Budget, again, last Dist, n int64, tail float64) (Dist, error) {
	ways, err := Repeats(b, n, Ratio(again.Mass(), again.total), tail)
	if err != nil {
		return Dist{}, err
	}
	ends, err := Sum(b, last, n)
	if err != nil || len(ways) == 1 {
		return ends, err
	}
	extra, err := series(b, again, ways)
	if err != nil {
		return Dist{}, err
	}
	return Add(b, ends, extra)
}

// series adds up, for each k, the sum of k rolls of d taken ways[k] times. It
// uses Horner's rule on two tables, whose final size is known and paid for first.
func series(b *Budget, d Dist, ways []*big.Int) (Dist, error) {
	most := int64(len(ways) - 1)
	step, err := blank(b, min(d.low, 0), max(d.high(), 0), d.total)
	if err != nil {
		return Dist{}, err
	}
	copy(step.weights[d.low-step.low:], d.weights)
	terms, _ := countTerms(step.weights)
	growth := len(step.weights) - 1
	length := float64(growth)*float64(most) + 1
	size := d.bits()*float64(most) + float64(ways[most].BitLen())
	if err := b.Multiply(length*float64(most)/2*float64(terms+1), size*2/3, d.bits()); err != nil {
		return Dist{}, err
	}
	current, next, err := twoPolynomials(b, length, size)
	if err != nil {
		return Dist{}, err
	}
	roll, total := newFactor(step.weights), big.NewInt(1)
	current[0].Set(ways[most])
	var product big.Int
	for rolls := 1; rolls <= int(most); rolls++ {
		if err := roll.multiply(b, next[:rolls*growth+1], current[:(rolls-1)*growth+1]); err != nil {
			return Dist{}, err
		}
		zero := &next[-int(step.low)*rolls]
		zero.Add(zero, product.Mul(ways[int(most)-rolls], total.Mul(total, d.total)))
		current, next = next, current
	}
	return Dist{low: step.low * most, weights: current, total: total}.trimmed(), nil
}

func (d Dist) reach() float64 { return max(math.Abs(float64(d.low)), math.Abs(float64(d.high()))) }

func (d Dist) isUniform() bool {
	for i := range d.weights {
		if d.weights[i].Cmp(&d.weights[0]) != 0 {
			return false
		}
	}
	return true
}
