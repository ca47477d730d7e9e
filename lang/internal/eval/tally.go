package eval

import (
	"iter"

	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/msg"
)

// Provenance says what all the outcomes of a study have in common.
type Provenance struct {
	Game     *rules.Game // they are all its tests, or it is nil
	Unjudged bool        // some can neither succeed nor fail
	seen     bool
}

// Note takes one more outcome into account, and reports whether it is a success.
func (p *Provenance) Note(v value.Value) (success bool) {
	other := Provenance{Unjudged: true, seen: true}
	if v.Kind() == value.Test {
		test, _ := v.Outcome()
		other.Game = test.Game
	}
	success, judged := v.Verdict()
	other.Unjudged = !judged
	p.merge(other)
	return success && judged
}

func (p *Provenance) merge(other Provenance) {
	if !p.seen {
		*p = other
	} else if other.seen {
		if p.Unjudged = p.Unjudged || other.Unjudged; p.Game != other.Game {
			p.Game = nil
		}
	}
}

// nearZero is the reach of the numbers that are counted in an array.
const nearZero = 1 << 10

// Tally counts the outcomes of trials.
type Tally struct {
	Provenance
	Trials, Successes int64

	small  [2 * nearZero]int64
	truths [2]int64
	large  map[int64]int64
	others map[string]*counted
	key    []byte
	room   int64 // bytes left for outcomes that differ
}

type counted struct {
	value value.Value
	count int64
}

func newTally(limits Limits) *Tally {
	return &Tally{large: map[int64]int64{}, others: map[string]*counted{}, room: limits.Memory}
}

func (t *Tally) add(v value.Value) error {
	if (v.Kind() != value.Int || !t.Unjudged || t.Game != nil) && t.Note(v) {
		t.Successes++
	}
	t.Trials++
	if i := uint64(v.Int() + nearZero); v.IsNumber() && i < uint64(len(t.small)) {
		t.small[i]++
		return nil
	}
	return t.count(v, 1)
}

// OutcomeBytes is the memory of counting one more distinct outcome, and showing it.
func OutcomeBytes(v value.Value) int64 {
	if v.IsNumber() {
		return 256
	}
	return 256 + 2*v.Size().Bytes
}

func (t *Tally) count(v value.Value, n int64) error {
	switch {
	case v.Kind() == value.Bool:
		t.truths[v.Int()] += n
	case v.IsNumber():
		if t.large[v.Int()] += n; t.large[v.Int()] == n {
			t.room -= OutcomeBytes(v)
		}
	default:
		plain, _ := v.Plain() // fails only under the odds engine
		t.key = plain.AppendKey(t.key[:0])
		entry := t.others[string(t.key)]
		if entry == nil {
			entry = &counted{value: plain}
			t.others[string(t.key)] = entry
			t.room -= OutcomeBytes(plain)
		}
		entry.count += n
	}
	if t.room < 0 {
		return msg.Fail(msg.Limit, "there are so many different outcomes that counting them passes the limit on memory", "il y a tant de résultats différents que les compter dépasse la limite de mémoire").
			Advise("run fewer trials, or study a sum or a comparison", "faites moins d'essais, ou étudiez une somme ou une comparaison")
	}
	return nil
}

func (t *Tally) merge(other *Tally) error {
	t.Provenance.merge(other.Provenance)
	t.Trials, t.Successes = t.Trials+other.Trials, t.Successes+other.Successes
	for v, n := range other.All() {
		if err := t.count(v, n); err != nil {
			return err
		}
	}
	return nil
}

// All yields each outcome, with every roll in it made a number, and its count.
func (t *Tally) All() iter.Seq2[value.Value, int64] {
	return func(yield func(value.Value, int64) bool) {
		more := true
		give := func(v value.Value, n int64) { more = more && (n == 0 || yield(v, n)) }
		for i, n := range t.small {
			give(value.OfInt(int64(i)-nearZero), n)
		}
		for truth, n := range t.truths {
			give(value.OfBool(truth == 1), n)
		}
		for number, n := range t.large {
			give(value.OfInt(number), n)
		}
		for _, entry := range t.others {
			give(entry.value, entry.count)
		}
	}
}
