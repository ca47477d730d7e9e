package render

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules/dist"
	"github.com/conteur/conteur/rules/msg"
)

// maxBins is the most rows that a histogram has, besides its two tails.
const maxBins = 40

// chance is a probability, and whether it is exactly 0 or 1.
type chance struct {
	share     float64
	none, all bool
}

func chanceOf(weight, total *big.Int) chance {
	return chance{dist.Ratio(weight, total), weight.Sign() == 0, weight.Cmp(total) == 0}
}

// bin is one row of a histogram, with a weight for each of the tables shown.
type bin struct {
	name, label string
	weights     []big.Int
}

func (p *page) bins(tables []result.Odds) []bin {
	if tables[0].Numeric {
		return p.numberBins(tables)
	}
	return p.namedBins(tables)
}

// numberBins gives each number a row when they are few. Otherwise it gathers the
// unlikely ends, and then, if need be, groups the rest by a round step.
func (p *page) numberBins(tables []result.Odds) []bin {
	const negligible = 0.00005
	var numbers []int64
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	for _, table := range tables {
		below := 0.0
		for _, o := range table.Outcomes {
			n, _ := o.Value.Int()
			share := dist.Ratio(o.Weight, table.Total)
			if numbers = append(numbers, n); below+share >= negligible && below <= 1-negligible {
				low, high = min(low, n), max(high, n)
			}
			below += share
		}
	}
	slices.Sort(numbers)
	if numbers = slices.Compact(numbers); len(numbers) <= maxBins && !slices.ContainsFunc(tables, isCut) {
		low, high = numbers[0], numbers[len(numbers)-1]
	}
	from, _ := slices.BinarySearch(numbers, low)
	to, _ := slices.BinarySearch(numbers, high)
	step := int64(1)
	for i := 0; to-from >= maxBins && uint64(high-low)/uint64(step) >= maxBins-1; i++ {
		step = step / [...]int64{1, 2, 5}[i%3] * [...]int64{2, 5, 10}[i%3]
	}
	group := func(n int64) (side int, index int64) {
		floor := func(n int64) int64 { return n/step + min(0, n%step)>>63 }
		if side = max(0, cmp.Compare(floor(n), floor(high))) + min(0, cmp.Compare(floor(n), floor(low))); side != 0 {
			return side, 0
		}
		return 0, floor(n)
	}
	var bins []bin
	var ends []int64
	for start := 0; start < len(numbers); {
		side, index := group(numbers[start])
		end := start
		for ; end+1 < len(numbers); end++ {
			if nextSide, nextIndex := group(numbers[end+1]); nextSide != side || nextIndex != index {
				break
			}
		}
		name := strconv.FormatInt(numbers[start], 10)
		if end > start {
			name += ".." + strconv.FormatInt(numbers[end], 10)
		}
		bins, ends, start = append(bins, bin{name: name, weights: make([]big.Int, len(tables))}), append(ends, numbers[end]), end+1
	}
	for t, table := range tables {
		for _, o := range table.Outcomes {
			n, _ := o.Value.Int()
			i, _ := slices.BinarySearch(ends, n)
			if bins[i].weights[t].Add(&bins[i].weights[t], o.Weight); o.Label != nil && len(bins) == len(numbers) && len(tables) == 1 {
				bins[i].label = o.Label.FR // the game's own word, without its gloss
			}
		}
	}
	return bins
}

func isCut(odds result.Odds) bool { return odds.Omitted > 0 }

// namedBins gives each outcome a row, or the likeliest when they are many.
func (p *page) namedBins(tables []result.Odds) []bin {
	var bins []bin
	index := map[string]int{}
	for t, table := range tables {
		for _, o := range table.Outcomes {
			name := p.valueText(o.Value)
			key := string(rune(o.Value.Type())) + name
			if _, known := index[key]; !known {
				index[key] = len(bins)
				bins = append(bins, bin{name: name, weights: make([]big.Int, len(tables))})
			}
			bins[index[key]].weights[t].Set(o.Weight)
		}
	}
	if len(bins) > maxBins {
		slices.SortStableFunc(bins, func(a, b bin) int {
			return slices.CompareFunc(b.weights, a.weights, func(x, y big.Int) int { return x.Cmp(&y) })
		})
		rest := bin{name: p.in(more(len(bins)-maxBins, msg.New("other", "autre"), msg.New("others", "autres"))), weights: make([]big.Int, len(tables))}
		for _, b := range bins[maxBins:] {
			for t := range tables {
				rest.weights[t].Add(&rest.weights[t], &b.weights[t])
			}
		}
		bins = append(bins[:maxBins], rest)
	}
	for i := range bins {
		bins[i].name = oneLine(bins[i].name, max(12, p.width()/2))
	}
	return bins
}
