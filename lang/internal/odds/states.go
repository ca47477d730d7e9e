package odds

import (
	"math/big"

	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/rules/dist"
)

// states is a set of rows of values, each with a weight out of one total.
// Adding a row that is already there adds to its weight.
type states struct {
	width   int
	values  []value.Value
	weights []big.Int
	total   *big.Int

	index   map[string]int
	factors map[*big.Int]*big.Int // from the totals that were added to this one
	bytes   float64
}

func newStates(width, expected int) *states {
	return &states{width: width, values: make([]value.Value, 0, width*expected), weights: make([]big.Int, 0, expected), index: make(map[string]int, expected)}
}

func (s *states) row(i int) []value.Value { return s.values[i*s.width:][:s.width] }

func (s *states) mass() float64 {
	var sum big.Int
	for i := range s.weights {
		sum.Add(&sum, &s.weights[i])
	}
	return dist.Ratio(&sum, s.total)
}

// shorten rounds down the weights of odds that were cut anyway. A recursion that
// calls itself twice doubles their length at each level. What is rounded away is
// far below any cut, and is reported with it.
func (s *states) shorten() {
	const precision = 192
	if s.total.BitLen() <= 2*precision {
		return
	}
	kept := 0
	for i := range s.weights {
		weight := new(big.Int).Lsh(&s.weights[i], precision)
		if weight.Quo(weight, s.total).Sign() > 0 {
			copy(s.row(kept), s.row(i))
			s.weights[kept] = *weight
			kept++
		}
	}
	s.values, s.weights, s.total = s.values[:kept*s.width], s.weights[:kept], new(big.Int).Lsh(big.NewInt(1), precision)
}

// add puts a copy of row in s, with a weight out of total.
func (e *engine) add(s *states, row []value.Value, weight, total *big.Int) error {
	if total != s.total {
		factor, err := e.factor(s, total)
		if err != nil {
			return err
		}
		if factor.BitLen() > 1 {
			e.owed += float64(len(weight.Bits()) * len(factor.Bits()))
			weight = e.scaled.Mul(weight, factor)
		}
	}
	e.key = e.key[:0]
	for _, v := range row {
		e.key = v.AppendKey(e.key)
	}
	i, known := s.index[string(e.key)]
	work := float64(60 + 4*len(e.key) + len(weight.Bits()) + min(len(s.weights)/400, 300)) // a large set misses the cache
	if !known {
		i = len(s.weights)
		s.index[string(e.key)] = i
		s.values, s.weights = append(s.values, row...), append(s.weights, big.Int{})
		bytes := float64(130 + 40*len(row) + 14*len(e.key) + 8*len(weight.Bits()))
		s.bytes, e.held, work = s.bytes+bytes, e.held+bytes, work+bytes
	}
	s.weights[i].Add(&s.weights[i], weight)
	return e.owe(work)
}

// factor returns what brings a weight out of total to the total of s, which it
// first raises to a common multiple if need be.
func (e *engine) factor(s *states, total *big.Int) (*big.Int, error) {
	if s.total == nil {
		s.total = total
		return e.one, nil
	}
	if factor := s.factors[total]; factor != nil {
		return factor, nil
	}
	if err := e.budget.Multiply(8, float64(s.total.BitLen()), float64(total.BitLen())); err != nil {
		return nil, err
	}
	if common := dist.LCM(s.total, total); common != s.total {
		growth := new(big.Int).Quo(common, s.total)
		if err := e.budget.Multiply(float64(len(s.weights)), float64(s.total.BitLen()), float64(growth.BitLen())); err != nil {
			return nil, err
		}
		for i := range s.weights {
			s.weights[i].Set(e.scaled.Mul(&s.weights[i], growth))
		}
		bytes := float64(len(s.weights)) * float64(growth.BitLen()) / 8
		s.total, s.factors, s.bytes, e.held = common, nil, s.bytes+bytes, e.held+bytes
	}
	if s.factors == nil {
		s.factors = map[*big.Int]*big.Int{}
	}
	s.factors[total] = new(big.Int).Quo(s.total, total)
	return s.factors[total], nil
}

// fromDist lays out a distribution as rows of one value.
func (e *engine) fromDist(d dist.Dist, wrap func(int64) value.Value) (*states, error) {
	count := 0
	for range d.All() {
		count++
	}
	if err := e.budget.Hold(float64(count), 200+float64(d.Total().BitLen())/4); err != nil {
		return nil, err
	}
	s := &states{width: 1, total: d.Total(), values: make([]value.Value, 0, count), weights: make([]big.Int, 0, count)}
	for n, weight := range d.All() {
		s.values, s.weights = append(s.values, wrap(n)), append(s.weights, *weight)
	}
	e.held += float64(count) * (64 + float64(d.Total().BitLen())/8)
	return s, e.owe(float64(30 * count))
}
