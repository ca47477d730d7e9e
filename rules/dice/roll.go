package dice

import (
	"cmp"
	"math"
	"slices"
)

// Rolled is one die on the table.
type Rolled struct {
	Face  int64 // as it fell
	Value int64 // what it counts for, after explosions into it and clamps
	Marks Marks
}

// Marks say what happened to a die.
type Marks uint8

// The marks of a die.
const (
	Dropped  Marks = 1 << iota // does not count
	Rerolled                   // replaced by the die that follows
	Exploded                   // brought the die that follows
	Merged                     // added into the die before it
	Hit                        // counted as a success
	Miss                       // counted as a failure
)

// Counts reports whether the die is one of those kept.
func (r Rolled) Counts() bool { return r.Marks&(Dropped|Rerolled|Merged) == 0 }

// Roll is the outcome of a Spec.
type Roll struct {
	Total int64    // the sum of the kept dice, or the count of successes
	Dice  []Rolled // every die, each followed by those that it brought
}

// Kept returns the values of the dice that count, in order.
func (r Roll) Kept() []int64 {
	kept := make([]int64, 0, len(r.Dice))
	for _, die := range r.Dice {
		if die.Counts() {
			kept = append(kept, die.Value)
		}
	}
	return kept
}

// Roll validates s and rolls it.
func (s Spec) Roll(source Source) (Roll, error) {
	if err := s.Validate(); err != nil {
		return Roll{}, err
	}
	var r Roller
	total, err := r.roll(&s, source)
	return Roll{total, r.pool}, err
}

// Roller rolls many times without allocating. Its zero value is ready.
type Roller struct {
	faces       []int64
	pool, spare []Rolled
	order       []int
}

// Total rolls s, which must be valid, and returns only its total.
func (r *Roller) Total(s *Spec, source Source) (int64, error) {
	var lowest, highest int64
	for i := range s.Modifiers {
		m := &s.Modifiers[i]
		if !m.Kind.selects() {
			return r.roll(s, source)
		}
		low, high := m.drops(s.Count - lowest - highest)
		lowest, highest = lowest+low, highest+high
	}
	faces, err := Append(r.faces[:0], source, s.Die, s.Count)
	if r.faces = faces; err != nil {
		return 0, err
	}
	return sumKept(faces, lowest, highest), nil
}

// sumKept adds up faces without so many at each end, and may reorder them. Most
// keeps drop one die at an end, or keep just that one, and need no sorting.
func sumKept(faces []int64, lowest, highest int64) int64 {
	kept := int64(len(faces)) - lowest - highest
	if max(lowest, highest) > 1 && (kept > 1 || min(lowest, highest) > 0) {
		sortFaces(faces)
		faces, lowest, highest = faces[lowest:][:kept], 0, 0
	}
	total, least, most := int64(0), int64(math.MaxInt64), int64(math.MinInt64)
	for _, face := range faces {
		total, least, most = total+face, min(least, face), max(most, face)
	}
	switch {
	case kept == 0:
		return 0
	case lowest > 1:
		return most
	case highest > 1:
		return least
	}
	return total - lowest*least - highest*most
}

// sortFaces sorts a handful without branching on the faces, which a processor
// cannot predict.
func sortFaces(faces []int64) {
	if len(faces) > 16 {
		slices.Sort(faces)
		return
	}
	for i := 1; i < len(faces); i++ {
		carried := faces[i]
		for j, face := range faces[:i] {
			faces[j], carried = min(face, carried), max(face, carried)
		}
		faces[i] = carried
	}
}

func (r *Roller) roll(s *Spec, source Source) (int64, error) {
	var err error
	if r.faces, err = Append(r.faces[:0], source, s.Die, s.Count); err != nil {
		return 0, err
	}
	r.pool = slices.Grow(r.pool[:0], len(r.faces))
	for _, face := range r.faces {
		r.pool = append(r.pool, Rolled{Face: face, Value: face})
	}
	for _, m := range s.Modifiers {
		if !m.Kind.Explodes() && !m.Kind.rerolls() {
			r.apply(m)
		} else if err := r.redraw(m, s.Die, source); err != nil {
			return 0, err
		}
	}
	return s.total(r.pool), nil
}

func (s Spec) total(pool []Rolled) int64 {
	counting := len(s.Modifiers) > 0 && s.Modifiers[len(s.Modifiers)-1].Kind.counts()
	var total int64
	for _, die := range pool {
		if !counting && die.Counts() {
			total += die.Value
		}
		if die.Marks&Hit != 0 {
			total++
		}
		if die.Marks&Miss != 0 {
			total--
		}
	}
	return total
}

// apply carries out a modifier that draws nothing.
func (r *Roller) apply(m Modifier) {
	if m.Kind.selects() {
		r.drop(m)
		return
	}
	for i := range r.pool {
		switch die := &r.pool[i]; {
		case !die.Counts():
		case m.Kind.clamps():
			die.Value = m.clamp(die.Value)
		case m.Kind == Successes && m.holds(die.Value):
			die.Marks |= Hit
		case m.Kind == Failures && m.holds(die.Value):
			die.Marks |= Miss
		}
	}
}

// drop marks the dice that a keep or a drop removes. Among equal dice, the
// earlier counts as the lower.
func (r *Roller) drop(m Modifier) {
	r.order = r.order[:0]
	for i, die := range r.pool {
		if die.Counts() {
			r.order = append(r.order, i)
		}
	}
	slices.SortFunc(r.order, func(a, b int) int { return cmp.Or(cmp.Compare(r.pool[a].Value, r.pool[b].Value), a-b) })
	lowest, highest := m.drops(int64(len(r.order)))
	for place, i := range r.order {
		if place < int(lowest) || place >= len(r.order)-int(highest) {
			r.pool[i].Marks |= Dropped
		}
	}
}

// redraws reports whether m draws another die because of this one. A die
// explodes once at most, whatever the number of explosions in a Spec.
func (m Modifier) redraws(die Rolled) bool {
	if m.Kind.Explodes() {
		return die.Marks&Exploded == 0 && m.holds(die.Face)
	}
	return m.holds(die.Value)
}

// redraw carries out an explosion or a reroll, finishing each die before the next.
func (r *Roller) redraw(m Modifier, kind Die, source Source) error {
	next := r.spare[:0]
	for i := 0; i < len(r.pool); {
		die, first, latest := r.pool[i], len(next), len(next)
		next = append(next, die)
		// The dice already merged into this one stay beside it.
		for i++; i < len(r.pool) && r.pool[i].Marks&Merged != 0; i++ {
			next = append(next, r.pool[i])
		}
		for again := die.Counts() && m.redraws(die); again; {
			var err error
			if r.faces, err = Append(r.faces[:0], source, kind, 1); err != nil {
				return err
			}
			extra := Rolled{Face: r.faces[0], Value: r.faces[0]}
			again = m.Kind != RerollOnce && m.redraws(extra)
			mark := Exploded
			switch m.Kind {
			case Reroll, RerollOnce:
				mark = Rerolled
			case Penetrate:
				extra.Value--
			case Compound:
				next[first].Value += extra.Value
				extra.Marks = Merged
			}
			next[latest].Marks |= mark
			latest, next = len(next), append(next, extra)
		}
	}
	r.pool, r.spare = next, r.pool
	return nil
}
