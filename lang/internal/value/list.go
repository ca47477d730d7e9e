package value

import (
	"bytes"
	"slices"
	"sync/atomic"

	"github.com/conteur/conteur/rules/msg"
)

type list struct {
	items []Value
	// used is the length of the longest list on the same array. Only that list
	// may grow in place, which keeps values immutable and appending cheap.
	used    *atomic.Int64
	measure Size
	// sortedAt is where the odds engine forgot the items' order, or 0.
	sortedAt Site
	// owned is set while one variable alone holds the list. See Assign.
	owned bool
}

func (l *list) size() Size { return l.measure }

func (v Value) list() *list { return v.ref.(*list) }

// OfList returns a list, which takes ownership of items.
func OfList(items []Value) Value {
	l := &list{items: items, measure: Size{Bytes: 80, Depth: 1}}
	for _, item := range items {
		l.measure.add(item)
	}
	return Value{kind: List, ref: l}
}

func ofInts(numbers []int64, sortedAt Site) Value {
	items := make([]Value, len(numbers))
	for i, n := range numbers {
		items[i] = OfInt(n)
	}
	v := OfList(items)
	v.list().sortedAt = sortedAt
	return v
}

// Range returns the list of the numbers from low to high, whose length the
// caller has checked.
func Range(low, high int64) Value {
	if high < low {
		return OfList(nil)
	}
	items := make([]Value, high-low+1)
	for i := range items {
		items[i] = OfInt(low + int64(i))
	}
	return OfList(items)
}

// Append returns a List with more items, and how many items it had to write.
func (v Value) Append(more ...Value) (longer Value, written int) {
	old := v.list()
	l := &list{items: old.items, used: old.used, measure: old.measure}
	length := int64(len(old.items) + len(more))
	written = len(more)
	if l.used == nil || length > int64(cap(l.items)) || !l.used.CompareAndSwap(int64(len(old.items)), length) {
		l.items, l.used = slices.Grow(slices.Clip(old.items), max(4, len(more))), new(atomic.Int64)
		l.used.Store(length)
		written = int(length)
	}
	l.items = append(l.items, more...)
	for _, item := range more {
		l.measure.add(item)
	}
	return Value{kind: List, ref: l}, written
}

// Assign is With for a List that a variable holds, and to which the result goes
// back. The result is changed in place by the next Assign, unless it has been
// Shared since. Assign also returns how many items it wrote.
func (v Value) Assign(index, item Value) (changed Value, written int64, err error) {
	l := v.list()
	if !l.owned {
		if v, err = v.With(index, item, false); err == nil {
			v.list().owned = true
		}
		return v, int64(len(l.items)), err
	}
	i, err := position(index, len(l.items))
	if err != nil {
		return v, 0, err
	}
	var old Size
	old.add(l.items[i])
	l.measure.Items, l.measure.Bytes, l.items[i] = l.measure.Items-old.Items, l.measure.Bytes-old.Bytes, item
	l.measure.add(item)
	return v, 1, nil
}

// Shared returns v, which from now on is never changed in place.
func (v Value) Shared() Value {
	if v.kind == List && v.list().owned {
		v.list().owned = false
	}
	return v
}

// Insert returns a List with one more item, having forgotten the order of its
// items at site, so that all their orders are one value.
func (v Value) Insert(item Value, site Site) Value {
	old := v.list()
	var mine, theirs [32]byte
	key := item.AppendKey(mine[:0])
	at, _ := slices.BinarySearchFunc(old.items, key, func(other Value, key []byte) int {
		return bytes.Compare(other.AppendKey(theirs[:0]), key)
	})
	l := &list{items: slices.Concat(old.items[:at], []Value{item}, old.items[at:]), measure: old.measure, sortedAt: site}
	l.measure.add(item)
	return Value{kind: List, ref: l}
}

// Items returns the items of a list, or the kept dice of a roll, in order.
// The caller must not change them.
func (v Value) Items() ([]Value, error) {
	v, err := v.AsList(true)
	if err != nil {
		return nil, err
	}
	return v.list().items, nil
}

// Bag is Items for a caller to whom their order makes no difference.
func (v Value) Bag() ([]Value, error) {
	v, err := v.AsList(false)
	if err != nil {
		return nil, err
	}
	return v.list().items, nil
}

// AsList returns a list as it is, and a roll of dice as its kept dice.
func (v Value) AsList(inOrder bool) (Value, error) {
	if v.kind == Dice || v.kind == glimpse {
		var err error
		if v, err = v.dice().kept(); err != nil {
			return v, err
		}
	}
	if v.kind != List {
		err := msg.Fail(msg.Type, "a list is wanted here, not %s", "il faut ici une liste, pas %s", v.Describe())
		if v.kind == Int {
			return v, err.Advise("for the numbers up to n, write 1..n", "pour les nombres jusqu'à n, écrivez 1..n")
		}
		return v, err
	}
	if l := v.list(); inOrder && l.sortedAt != 0 && len(l.items) > 1 {
		return v, &Need{Site: l.sortedAt, What: NeedOrder}
	}
	return v, nil
}

// Len returns the number of items in a List.
func (v Value) Len() int { return len(v.list().items) }

// At returns the item of a List at an index from 0, whatever their order.
func (v Value) At(i int64) Value { return v.list().items[i] }

func position(index Value, length int) (int, error) {
	n, err := index.Number()
	if err != nil || n >= 1 && n <= int64(length) {
		return int(n - 1), err
	}
	failure := msg.Fail(msg.Value, "there is no item %d: the list has %s", "il n'y a pas d'élément %d : la liste a %s",
		n, msg.Count(length, msg.New("item", "élément"), msg.New("items", "éléments")))
	if n < 1 {
		return 0, failure.Advise("the first item is [1], and the last is [len(list)]", "le premier élément est [1], et le dernier [len(liste)]")
	}
	return 0, failure
}
