package dist

import (
	"cmp"
	"math/big"
)

// LargestSet is the distribution of the most rolls that show one value, among
// n rolls of d.
func LargestSet(b *Budget, d Dist, n int64) (Dist, error) {
	size, rolls := d.bits()*float64(n), float64(n)+2
	if err := b.Multiply(float64(len(d.weights)+1)*rolls*rolls*rolls/3, size/2, size/2); err != nil {
		return Dist{}, err
	}
	ways, next, err := twoPolynomials(b, float64(n)+1, size)
	if err != nil {
		return Dist{}, err
	}
	var deal dealer
	return byCeiling(b, d, n, n, func(most int64) *big.Int {
		setToOne(ways)
		for _, w := range d.All() {
			deal.atMost(next, ways, w, most)
			ways, next = next, ways
		}
		return new(big.Int).Set(&ways[n])
	})
}

// LongestRun is the distribution of the most consecutive values among n rolls of d.
func LongestRun(b *Budget, d Dist, n int64) (Dist, error) {
	longest := min(n, int64(len(d.weights)))
	size, states := d.bits()*float64(n), (float64(n)+2)*float64(longest+1)
	if err := cmp.Or(b.Hold(states, 48+size/8), b.Multiply(float64(len(d.weights)+1)*states*states/5, size, d.bits())); err != nil {
		return Dist{}, err
	}
	// runs[r] counts the ways in which exactly the last r faces have all come.
	runs, absent := make([][]big.Int, longest+1), zeros(int(n)+1, size)
	for r := range runs {
		runs[r] = zeros(int(n)+1, size)
	}
	var deal dealer
	return byCeiling(b, d, n, longest, func(most int64) *big.Int {
		setToOne(runs[0])
		used := 1
		for i := range d.weights {
			addUp(absent, runs[:used])
			used = min(used, int(most)) + 1
			for r := used - 1; r > 0; r-- {
				deal.atLeastOne(runs[r], runs[r-1], &d.weights[i])
			}
			runs[0], absent = absent, runs[0]
		}
		addUp(absent, runs[:used])
		return new(big.Int).Set(&absent[n])
	})
}

// byCeiling builds a distribution from the weight of "at most v", for v up to top.
func byCeiling(b *Budget, d Dist, n, top int64, atMost func(int64) *big.Int) (Dist, error) {
	sizes, err := blank(b, 0, top, pow(d.total, n))
	previous := new(big.Int)
	for v := int64(0); v <= top && err == nil; v++ {
		current := atMost(v)
		sizes.weights[v].Sub(current, previous)
		previous, err = current, b.ctx.Err()
	}
	return sizes.trimmed(), err
}

// dealer holds working numbers, so that dealing allocates nothing.
type dealer struct{ choices, product, small, rest big.Int }

// atMost takes ways[i], the weight of filling i places with the faces so far,
// and sets next to the same after one more face takes up to most places.
func (d *dealer) atMost(next, ways []big.Int, weight *big.Int, most int64) {
	setToZero(next)
	for i := range ways {
		d.choices.Set(&ways[i])
		last := min(most, int64(len(ways)-1-i))
		for count := int64(0); count <= last && d.choices.Sign() != 0; count++ {
			if count > 0 {
				d.product.Mul(&d.choices, d.small.Mul(weight, d.rest.SetInt64(int64(i)+count)))
				d.choices.QuoRem(&d.product, d.small.SetInt64(count), &d.rest)
			}
			target := &next[i+int(count)]
			target.Add(target, &d.choices)
		}
	}
}

// atLeastOne is atMost for a face that takes one place or more. With no ceiling,
// Pascal's rule builds the binomials without dividing.
func (d *dealer) atLeastOne(next, ways []big.Int, weight *big.Int) {
	for i := range ways {
		next[i].Set(&ways[i])
	}
	unit := weight.BitLen() == 1
	for first := 1; first < len(next); first++ {
		for i := len(next) - 1; i >= first; i-- {
			switch fewer := &next[i-1]; {
			case fewer.Sign() == 0:
			case unit:
				next[i].Add(&next[i], fewer)
			default:
				next[i].Add(&next[i], d.product.Mul(fewer, weight))
			}
		}
	}
	for i := range ways {
		next[i].Sub(&next[i], &ways[i])
	}
}

func setToZero(p []big.Int) {
	for i := range p {
		p[i].SetInt64(0)
	}
}

func setToOne(p []big.Int) {
	setToZero(p)
	p[0].SetInt64(1)
}

func addUp(sum []big.Int, rows [][]big.Int) {
	setToZero(sum)
	for _, row := range rows {
		for i := range row {
			sum[i].Add(&sum[i], &row[i])
		}
	}
}
