package dist

import (
	"cmp"
	"math/big"
	"slices"
)

// Keep rolls d n times, drops the lowest and the highest so many, and adds up
// the score of each roll that is left. A nil score counts a roll as itself.
func Keep(b *Budget, d Dist, n, lowest, highest int64, score func(int64) int64) (Dist, error) {
	kept := n - lowest - highest
	size := d.bits() * float64(n)
	if err := cmp.Or(b.Hold(float64(max(kept, 1)), size/4), b.Multiply(2, size, size)); err != nil {
		return Dist{}, err
	}
	switch {
	case kept <= 0 || len(d.weights) == 0:
		return Constant(0).Scale(pow(d.Mass(), n), pow(d.total, n)), nil
	case d.reach()*float64(kept) > maxValue:
		return Dist{}, ErrBudget
	case len(d.weights) == 1 && kept < n:
		// Equal rolls need no ranking, whose binomials would outgrow the total.
		sum, err := Keep(b, d, kept, 0, 0, score)
		if err != nil {
			return Dist{}, err
		}
		return sum.Scale(pow(d.Mass(), n-kept), pow(d.total, n-kept)), nil
	case kept == n && score == nil:
		return Sum(b, d, n)
	case kept == n:
		scores, err := d.Map(b, score)
		if err != nil {
			return Dist{}, err
		}
		return Sum(b, scores, n)
	case score == nil && highest == 0:
		return keepHighest(b, d, n, kept)
	case score == nil && lowest == 0:
		sum, err := keepHighest(b, d.negated(), n, kept)
		return sum.negated(), err
	}
	ranks := rankByScore(d, score)
	if highest < lowest {
		slices.Reverse(ranks)
		return keepWindow(b, ranks, d.total, n, highest, n-lowest)
	}
	return keepWindow(b, ranks, d.total, n, lowest, n-highest)
}

// keepHighest goes through each face that the kth highest roll can show. Given
// that face, the j rolls above it are independent, so their sum is a power of
// the polynomial of the higher faces, and Horner's rule adds up every j.
func keepHighest(b *Budget, d Dist, n, k int64) (Dist, error) {
	size, faces := d.bits()*float64(n), float64(len(d.weights))
	horner := 0.0
	if k > 1 {
		terms, _ := countTerms(d.weights)
		horner = faces * faces * float64(k) * float64(k) / 4 * float64(terms)
	}
	ties := faces * (float64(k) + 6)
	if err := cmp.Or(b.Multiply(horner, size, 1), b.Multiply(ties, size/2, size/2), b.Spend(500*faces)); err != nil {
		return Dist{}, err
	}
	sum, err := blank(b, d.low*k, d.high()*k, pow(d.total, n))
	if err != nil {
		return Dist{}, err
	}
	longest := float64(k-1)*(faces-1) + 1
	current, next, err := twoPolynomials(b, longest, size)
	if err != nil {
		return Dist{}, err
	}
	below := new(big.Int)
	for t := range d.weights {
		if d.weights[t].Sign() == 0 {
			continue
		}
		ways := thresholdWays(n, k, &d.weights[t], below)
		below.Add(below, &d.weights[t])
		above := d.weights[t+1:]
		length := 1
		if len(above) == 0 || k == 1 {
			current[0].Set(&ways[0])
		} else {
			higher := newFactor(above)
			current[0].Set(&ways[k-1])
			for j := k - 2; j >= 0; j-- {
				if err := higher.multiply(b, next[1:length+len(above)], current[:length]); err != nil {
					return Dist{}, err
				}
				next[0].Set(&ways[j])
				current, next, length = next, current, length+len(above)
			}
		}
		target := sum.weights[t*int(k):]
		for i := range current[:length] {
			target[i].Add(&target[i], &current[i])
		}
	}
	return sum, b.ctx.Err()
}

// thresholdWays returns, for each j below k, the weight of choosing j of n rolls
// to be above a face while the kth highest shows it. at is that face's weight,
// and below the weight of the faces under it.
func thresholdWays(n, k int64, at, below *big.Int) []big.Int {
	// The other n-j rolls are at or below the face, with at most n-k below. A
	// binomial tail for one more roll follows from the one before it.
	ways := make([]big.Int, k)
	atOrBelow := new(big.Int).Add(at, below)
	spare := n - k
	tail := pow(atOrBelow, spare)
	lost := pow(below, spare+1) // C(rolls, spare) × at^(rolls-spare) × below^(spare+1)
	var small big.Int
	for rolls := spare; rolls < n; rolls++ {
		tail.Sub(tail.Mul(tail, atOrBelow), lost)
		ways[n-rolls-1].Set(tail)
		lost.Mul(lost.Mul(lost, at), small.SetInt64(rolls+1))
		lost.Quo(lost, small.SetInt64(rolls+1-spare))
	}
	choices := big.NewInt(1)
	for j := range k {
		ways[j].Mul(&ways[j], choices)
		nextBinomial(choices, n, j)
	}
	return ways
}

// rank is a run of neighbouring faces that score alike.
type rank struct {
	score  int64
	weight *big.Int
}

func rankByScore(d Dist, score func(int64) int64) []rank {
	var ranks []rank
	for v, w := range d.All() {
		if score != nil {
			v = score(v)
		}
		if len(ranks) == 0 || ranks[len(ranks)-1].score != v {
			ranks = append(ranks, rank{v, new(big.Int)})
		}
		last := ranks[len(ranks)-1].weight
		last.Add(last, w)
	}
	return ranks
}

// keepWindow deals n rolls to the ranks in order, and adds up the scores of the
// rolls dealt in places from (included) to until (excluded).
func keepWindow(b *Budget, ranks []rank, dieTotal *big.Int, n, from, until int64) (Dist, error) {
	low, high, rest := ranks[0].score, ranks[0].score, new(big.Int)
	for _, r := range ranks {
		low, high = min(low, r.score), max(high, r.score)
		rest.Add(rest, r.weight)
	}
	kept := until - from
	if max(-float64(low), float64(high))*float64(kept) > maxValue {
		return Dist{}, ErrBudget
	}
	size, span := float64(dieTotal.BitLen())*float64(n), float64(kept)*float64(high-low)+1
	moves := float64(len(ranks)) * float64(until) * float64(until) / 2
	if err := cmp.Or(b.Hold(span*float64(until), 64+size/4), b.Multiply(moves*(span/3+4), size/2, size/2)); err != nil {
		return Dist{}, err
	}
	sum, err := blank(b, low*kept, high*kept, pow(dieTotal, n))
	if err != nil {
		return Dist{}, err
	}
	// dealt[i] is the polynomial of the scores so far, above low, once i rolls are dealt.
	dealt := make([][]big.Int, until+1)
	for i := range until {
		dealt[i] = make([]big.Int, max(0, i-from)*(high-low)+1)
	}
	dealt[0][0].SetInt64(1)
	dealt[until] = sum.weights
	var product big.Int
	deal := func(i, j int64, r rank, ways *big.Int) {
		target := dealt[j][(max(j, from)-max(i, from))*(r.score-low):]
		for s := range dealt[i] {
			if dealt[i][s].Sign() != 0 {
				target[s].Add(&target[s], product.Mul(&dealt[i][s], ways))
			}
		}
	}
	for _, r := range ranks {
		withRank := powers(rest, n-until+1, until)
		rest = new(big.Int).Sub(rest, r.weight)
		withoutRank := powers(rest, n-until+1, until)
		for i := until - 1; i >= 0; i-- {
			// Once the window is full, the other rolls only have to come no earlier.
			filling := new(big.Int).Sub(&withRank[until-1-i], &withoutRank[until-1-i])
			ways := big.NewInt(1)
			for j := i + 1; j < until; j++ {
				nextBinomial(ways.Mul(ways, r.weight), n-i, j-i-1)
				deal(i, j, r, ways)
				filling.Sub(filling, product.Mul(ways, &withoutRank[until-1-j]))
			}
			deal(i, until, r, filling)
			if err := b.ctx.Err(); err != nil {
				return Dist{}, err
			}
		}
	}
	return sum.trimmed(), nil
}

func (d Dist) negated() Dist {
	mirrored := slices.Clone(d.weights)
	slices.Reverse(mirrored)
	return Dist{low: -d.high(), weights: mirrored, total: d.total}
}
