package dist

import (
	"context"
	"maps"
	"math/big"
	"slices"
	"testing"
)

func ample() *Budget { return NewBudget(context.Background(), 3e9) }

// loaded returns the die whose weights, out of total, start at low.
func loaded(low, total int64, weights ...int64) Dist {
	d := Dist{low: low, weights: make([]big.Int, len(weights)), total: big.NewInt(total)}
	for i, w := range weights {
		d.weights[i].SetInt64(w)
	}
	return d
}

func fair(sides int64) Dist { return loaded(1, sides, slices.Repeat([]int64{1}, int(sides))...) }

func smallDice() map[string]Dist {
	return map[string]Dist{
		"d1":           fair(1),
		"d2":           fair(2),
		"d5":           fair(5),
		"dF":           loaded(-1, 3, 1, 1, 1),
		"doubled":      loaded(3, 8, 2, 2, 2, 2),
		"uneven":       loaded(-2, 11, 3, 1, 5, 2),
		"gaps":         loaded(-1, 7, 2, 0, 0, 1, 3, 0, 1),
		"runs":         loaded(0, 17, 2, 2, 2, 2, 2, 7),
		"negative":     loaded(-7, 6, 1, 2, 3),
		"part":         loaded(2, 10, 1, 0, 4, 2),
		"part of one":  loaded(4, 5, 2),
		"nothing":      loaded(0, 4),
		"scaled to no": fair(3).Scale(new(big.Int), big.NewInt(2)),
	}
}

// bruteForce rolls each of the dice in every way, and reads the sorted faces.
func bruteForce(dice []Dist, read func(sorted []int64) int64) map[int64]*big.Rat {
	weights, total := map[int64]int64{}, int64(1)
	for _, d := range dice {
		total *= d.total.Int64()
	}
	faces, sorted := make([]int64, len(dice)), make([]int64, len(dice))
	var roll func(place int, weight int64)
	roll = func(place int, weight int64) {
		if place == len(dice) {
			copy(sorted, faces)
			slices.Sort(sorted)
			weights[read(sorted)] += weight
			return
		}
		for face, w := range dice[place].All() {
			faces[place] = face
			roll(place+1, weight*w.Int64())
		}
	}
	roll(0, 1)
	chances := map[int64]*big.Rat{}
	for v, w := range weights {
		chances[v] = big.NewRat(w, total)
	}
	return chances
}

func times(d Dist, n int64) []Dist { return slices.Repeat([]Dist{d}, int(n)) }

func added(faces []int64) (total int64) {
	for _, face := range faces {
		total += face
	}
	return total
}

func chances(d Dist) map[int64]*big.Rat {
	all := map[int64]*big.Rat{}
	for v, w := range d.All() {
		all[v] = new(big.Rat).SetFrac(w, d.total)
	}
	return all
}

func expect(t *testing.T, name string, got Dist, err error, want map[int64]*big.Rat) {
	t.Helper()
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if !maps.EqualFunc(chances(got), want, func(x, y *big.Rat) bool { return x.Cmp(y) == 0 }) {
		t.Fatalf("%s:\n got %v\nwant %v", name, chances(got), want)
	}
	// Sum divides by the first weight.
	if len(got.weights) != len(got.trimmed().weights) {
		t.Fatalf("%s: zero weights at an end", name)
	}
}

func expectMean(t *testing.T, name string, d Dist, err error, want string, digits int) {
	t.Helper()
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if d.Mass().Cmp(d.total) != 0 {
		t.Errorf("%s: the weights do not add up to the total", name)
	}
	if got := mean(d).FloatString(digits); got != want {
		t.Errorf("%s: mean %s, want %s", name, got, want)
	}
}

func mean(d Dist) *big.Rat {
	sum := new(big.Int)
	for v, w := range d.All() {
		sum.Add(sum, new(big.Int).Mul(w, big.NewInt(v)))
	}
	return new(big.Rat).SetFrac(sum, d.total)
}
