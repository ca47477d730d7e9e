package dice

import (
	"cmp"
	"errors"
	"math/big"
	"slices"

	"github.com/conteur/conteur/rules/dist"
)

// errTangled means that the dice of a Spec depend on one another in a way that
// no formula here covers, so that its pools must be listed.
var errTangled = errors.New("dice: no formula")

// Odds returns the distribution of the total of s, which must be valid.
// Explosions are cut at the budget's Tail; rerolls are solved exactly.
func (s Spec) Odds(b *dist.Budget) (dist.Dist, error) {
	d, err := s.oddsByFormula(b)
	if !errors.Is(err, errTangled) {
		return d, err
	}
	pools, total, err := s.Pools(b, false)
	if err != nil {
		return dist.Dist{}, err
	}
	return dist.Collect(b, func(yield func(int64, *big.Int) bool) {
		for _, pool := range pools {
			if !yield(pool.Total, pool.Weight) {
				return
			}
		}
	}, total)
}

// Independent returns the distribution of one kept die, when s keeps all of its
// Count dice and they do not affect one another. Otherwise ok is false.
func (s Spec) Independent(b *dist.Budget) (die dist.Dist, ok bool, err error) {
	modifiers := s.Uncounted().Modifiers
	if _, rest := splitAlone(modifiers); len(rest) > 0 {
		return dist.Dist{}, false, nil
	}
	die, err = Spec{1, s.Die, modifiers}.Odds(b)
	return die, true, err
}

// Uncounted returns s without its count of successes: the same dice, added up.
func (s Spec) Uncounted() Spec {
	if i := slices.IndexFunc(s.Modifiers, func(m Modifier) bool { return m.Kind.counts() }); i >= 0 {
		s.Modifiers = s.Modifiers[:i]
	}
	s.Modifiers = slices.Clip(s.Modifiers)
	return s
}

// formula is a Spec of the form that has one: changes to each die alone, at
// most one explosion, more changes to each die, then keeps and a count.
type formula struct {
	budget    *dist.Budget
	count     int64
	fair      dist.Dist
	before    []Modifier
	explosion Modifier
	after     []Modifier
	ending    []Modifier        // keeps, drops, clamps and counts
	score     func(int64) int64 // what ending makes of a kept die; nil for its value
}

func (s Spec) oddsByFormula(b *dist.Budget) (dist.Dist, error) {
	f := formula{budget: b, count: s.Count}
	f.before, f.ending = splitAlone(s.Modifiers)
	explodes := len(f.ending) > 0 && f.ending[0].Kind.Explodes()
	if explodes {
		f.explosion = f.ending[0]
		f.after, f.ending = splitAlone(f.ending[1:])
	}
	if has(f.ending, Kind.Explodes) || has(f.ending, Kind.rerolls) || explodes && has(f.before, Kind.clamps) {
		return dist.Dist{}, errTangled
	}
	if has(f.ending, Kind.clamps) || has(f.ending, Kind.counts) {
		f.score = f.scoreOf
	}
	var err error
	if f.fair, err = dist.Uniform(b, s.Die.Low, s.Die.High); err != nil {
		return dist.Dist{}, err
	}
	die, err := f.change(f.fair, f.before)
	switch {
	case err != nil:
		return dist.Dist{}, err
	case !explodes:
		return f.keep(die, f.count)
	case f.explosion.Kind == Compound && len(f.after)+len(f.ending) > 0:
		return f.keepCompounded(die)
	case has(f.ending, Kind.selects):
		return f.keepExploded(s.Die)
	}
	return f.chains(die, f.count, b.Tail, f.scores)
}

// splitAlone splits off the leading modifiers that change each die by itself.
func splitAlone(modifiers []Modifier) (alone, rest []Modifier) {
	n := 0
	for n < len(modifiers) && (modifiers[n].Kind.rerolls() || modifiers[n].Kind.clamps()) {
		n++
	}
	return modifiers[:n], modifiers[n:]
}

func has(modifiers []Modifier, is func(Kind) bool) bool {
	return slices.ContainsFunc(modifiers, func(m Modifier) bool { return is(m.Kind) })
}

// scoreOf may come after all keeps, because a clamp never reorders dice.
func (f formula) scoreOf(v int64) int64 {
	var count int64
	for _, m := range f.ending {
		switch {
		case m.Kind.clamps():
			v = m.clamp(v)
		case m.Kind == Successes && m.holds(v):
			count++
		case m.Kind == Failures && m.holds(v):
			count--
		}
	}
	if has(f.ending, Kind.counts) {
		return count
	}
	return v
}

// change applies rerolls and clamps to one die.
func (f formula) change(die dist.Dist, modifiers []Modifier) (dist.Dist, error) {
	var err error
	for _, m := range modifiers {
		if m.Kind.clamps() {
			die, err = die.Map(f.budget, m.clamp)
		} else {
			again, stays := split(die, m)
			fresh := f.fair
			if m.Kind == Reroll {
				_, fresh = split(fresh, m)
			}
			die, err = dist.Union(f.budget, stays, fresh.Normalized().Scale(again.Mass(), die.Total()))
		}
		if err != nil {
			return dist.Dist{}, err
		}
	}
	return die, nil
}

func split(d dist.Dist, m Modifier) (holds, fails dist.Dist) {
	return d.Filter(m.holds), d.Filter(func(v int64) bool { return !m.holds(v) })
}

// scores is what one die adds to the total when none is dropped.
func (f formula) scores(die dist.Dist) (dist.Dist, error) {
	die, err := f.change(die, f.after)
	if err != nil || f.score == nil {
		return die, err
	}
	return die.Map(f.budget, f.score)
}

func (f formula) keep(die dist.Dist, n int64) (dist.Dist, error) {
	lowest, highest := dropped(f.ending, n)
	return dist.Keep(f.budget, die, n, lowest, highest, f.score)
}

// chains adds up n dice that start as first and explode, scoring each roll.
func (f formula) chains(first dist.Dist, n int64, tail float64, score func(dist.Dist) (dist.Dist, error)) (dist.Dist, error) {
	var failure error
	try := func(d dist.Dist, err error) dist.Dist {
		if failure = cmp.Or(failure, err); failure != nil {
			return dist.Constant(0).Filter(func(int64) bool { return false })
		}
		return d
	}
	b := f.budget
	again, last := split(f.fair, f.explosion)
	if f.explosion.Kind == Penetrate {
		less := func(v int64) int64 { return v - 1 }
		again, last = try(again.Map(b, less)), try(last.Map(b, less))
	}
	again, last = try(score(again)), try(score(last))
	if len(f.before) == 0 && f.explosion.Kind != Penetrate {
		sum := try(dist.Chain(b, again, last, n, tail))
		return sum, failure
	}
	starts, stops := split(first, f.explosion)
	rest := try(dist.Chain(b, again, last, 1, tail/float64(max(n, 1))))
	one := try(dist.Union(b, try(score(stops)), try(dist.Add(b, try(score(starts)), rest))))
	sum := try(dist.Sum(b, one, n))
	return sum, failure
}

func (f formula) keepCompounded(first dist.Dist) (dist.Dist, error) {
	asItIs := func(d dist.Dist) (dist.Dist, error) { return d, nil }
	die, err := f.chains(first, 1, f.budget.Tail/float64(max(f.count, 1)), asItIs)
	if err == nil {
		die, err = f.change(die, f.after)
	}
	if err != nil {
		return dist.Dist{}, err
	}
	return f.keep(die, f.count)
}

// keepExploded handles keeps after an explosion on the top faces. With k
// explosions, the pool is k exploding dice above count others, and the two
// groups are independent.
func (f formula) keepExploded(die Die) (dist.Dist, error) {
	if f.explosion.Kind != Explode || len(f.before)+len(f.after) > 0 || !f.explosion.holds(die.High) {
		return dist.Dist{}, errTangled
	}
	b := f.budget
	again, last := split(f.fair, f.explosion)
	ways, err := dist.Repeats(b, f.count, dist.Ratio(again.Mass(), again.Total()), b.Tail)
	sum := f.fair.Filter(func(int64) bool { return false })
	for k := int64(0); k < int64(len(ways)) && err == nil; k++ {
		lowest, highest := dropped(f.ending, f.count+k)
		top, errTop := dist.Keep(b, again, k, max(0, lowest-f.count), highest, f.score)
		bottom, errBottom := dist.Keep(b, last, f.count, lowest, max(0, highest-k), f.score)
		if err = cmp.Or(errTop, errBottom); err != nil {
			break
		}
		var both dist.Dist
		if both, err = dist.Add(b, top, bottom); err == nil {
			sum, err = dist.Union(b, sum, both.Scale(ways[k], big.NewInt(1)))
		}
	}
	return sum, err
}
