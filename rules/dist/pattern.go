package dist

import (
	"math/big"
)

// LargestSet is the distribution of the most rolls that show one value, among
// n rolls of d.
func LargestSet(b *Budget, d Dist, n int64) (Dist, error) {
	size, rolls := d.bits()*float64(n), float64(n)
	if err := b.Multiply(float64(len(d.weights))*rolls*rolls*rolls/3, size/2, size/2); err != nil {
		return Dist{}, err
	}
	return byCeiling(b, d, n, n, func(most int64) *big.Int {
		ways := unit(n)
		for _, w := range d.All() {
			ways = dealFace(ways, w, 0, most)
		}
		return &ways[n]
	})
}

// LongestRun is the distribution of the most consecutive values among n rolls of d.
func LongestRun(b *Budget, d Dist, n int64) (Dist, error) {
	longest := min(n, int64(len(d.weights)))
	size, states := d.bits()*float64(n), float64(n)*float64(longest)
	if err := b.Multiply(float64(len(d.weights))*states*states/2, size/2, size/2); err != nil {
		return Dist{}, err
	}
	return byCeiling(b, d, n, longest, func(most int64) *big.Int {
		// runs[r] counts the ways in which exactly the last r faces have all come.
		runs := [][]big.Int{unit(n)}
		for i := range d.weights {
			next := [][]big.Int{addUp(runs)}
			for _, ways := range runs[:min(int64(len(runs)), most)] {
				next = append(next, dealFace(ways, &d.weights[i], 1, n))
			}
			runs = next
		}
		return &addUp(runs)[n]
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

// dealFace takes ways[i], the weight of filling i places with the faces so far,
// and gives one more face between fewest and most places.
func dealFace(ways []big.Int, weight *big.Int, fewest, most int64) []big.Int {
	next := make([]big.Int, len(ways))
	var choices, small, scratch, rest big.Int
	for i := range ways {
		choices.Set(&ways[i])
		for count := int64(0); choices.Sign() != 0 && count <= most && i+int(count) < len(ways); count++ {
			if target := &next[i+int(count)]; count >= fewest {
				target.Add(target, &choices)
			}
			scratch.Mul(&choices, weight)
			choices.Mul(&scratch, small.SetInt64(int64(i)+count+1))
			scratch.QuoRem(&choices, small.SetInt64(count+1), &rest)
			choices.Set(&scratch)
		}
	}
	return next
}

func unit(n int64) []big.Int {
	ways := make([]big.Int, n+1)
	ways[0].SetInt64(1)
	return ways
}

func addUp(rows [][]big.Int) []big.Int {
	sum := make([]big.Int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			sum[i].Add(&sum[i], &row[i])
		}
	}
	return sum
}
