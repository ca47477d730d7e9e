package dist

import (
	"math/big"
	"testing"
)

func TestFilterKeepsWhatPasses(t *testing.T) {
	for name, d := range smallDice() {
		for mask := range 1 << len(d.weights) {
			pass := func(v int64) bool { return mask>>(v-d.low)&1 == 1 }
			want := chances(d)
			for v := range want {
				if !pass(v) {
					delete(want, v)
				}
			}
			expect(t, name, d.Filter(pass), nil, want)
		}
	}
}

func TestUnionOfPartsWithDifferentTotals(t *testing.T) {
	got, err := Union(ample(), loaded(1, 4, 1, 1), loaded(2, 6, 1, 0, 2))
	expect(t, "union", got, err, chances(loaded(1, 12, 3, 5, 0, 4)))
}

func TestMapMergesValues(t *testing.T) {
	got, err := fair(5).Map(ample(), func(v int64) int64 { return -(v % 2) })
	expect(t, "parity", got, err, chances(loaded(-1, 5, 3, 2)))
}

func TestNormalizedIsConditional(t *testing.T) {
	expect(t, "normalized", loaded(1, 10, 1, 3).Normalized(), nil, chances(loaded(1, 4, 1, 3)))
}

func TestRatioOfNumbersBeyondFloats(t *testing.T) {
	huge := pow(big.NewInt(6), 5000)
	if got := Ratio(huge, new(big.Int).Lsh(huge, 70)); got != 0x1p-70 {
		t.Errorf("got %g, want 2^-70", got)
	}
	if got := Ratio(new(big.Int), huge); got != 0 {
		t.Errorf("got %g, want 0", got)
	}
}
