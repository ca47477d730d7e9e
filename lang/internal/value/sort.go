package value

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/rules/msg"
)

func sortBy(args []Value) (Value, error) {
	if args[1].kind != String {
		return Value{}, args[1].mismatch(msg.New("a string that names a field", "une chaîne qui nomme un champ"))
	}
	descending, err := args[2].Truth()
	if err != nil {
		return Value{}, err
	}
	items, err := sorted(args[0], args[1].Str(), descending)
	return OfList(items), err
}

// sorted keeps equal items in their order.
func sorted(xs Value, by string, descending bool) ([]Value, error) {
	xs, err := xs.AsList(false)
	if err != nil {
		return nil, err
	}
	items := xs.list().items
	compare, err := ranking(items, by)
	if err != nil {
		return nil, err
	}
	places := make([]int32, len(items))
	for i := range places {
		places[i] = int32(i)
	}
	slices.SortFunc(places, func(a, b int32) int {
		if descending {
			return cmp.Or(compare(b, a), int(a-b))
		}
		return cmp.Or(compare(a, b), int(a-b))
	})
	result := make([]Value, len(items))
	for i, place := range places {
		result[i] = items[place]
		// A forgotten order matters after all if it breaks a tie between items that differ.
		if xs.list().sortedAt != 0 && i > 0 && compare(places[i-1], place) == 0 && !bytes.Equal(result[i-1].AppendKey(nil), result[i].AppendKey(nil)) {
			return xs.Items()
		}
	}
	return result, nil
}

// ranking returns a function that orders two items, given by their places, as
// Compare orders them or one of their fields.
func ranking(items []Value, by string) (compare func(a, b int32) int, err error) {
	ranks := items
	if by != "" {
		ranks = make([]Value, len(items))
		for i, field := 0, NewKey(by); i < len(items) && err == nil; i++ {
			ranks[i], err = items[i].Field(field)
		}
	}
	if err != nil || len(ranks) == 0 || ranks[0].kind != String {
		for i := 0; i < len(ranks) && err == nil; i++ {
			_, err = ranks[i].Number()
		}
		return func(a, b int32) int { return cmp.Compare(ranks[a].n, ranks[b].n) }, err
	}
	folded := make([]string, len(ranks))
	for i, rank := range ranks {
		if folded[i] = words.Fold(rank.Str()); rank.kind != String {
			return nil, rank.mismatch(msg.New("a string", "une chaîne"))
		}
	}
	return func(a, b int32) int {
		return cmp.Or(strings.Compare(folded[a], folded[b]), strings.Compare(ranks[a].Str(), ranks[b].Str()))
	}, nil
}

func firstSorted(descending bool) func([]Value) (Value, error) {
	return func(args []Value) (Value, error) {
		n, err := args[1].Number()
		if err != nil {
			return Value{}, err
		}
		if n < 0 {
			return Value{}, msg.Fail(msg.Value, "cannot take %d items", "impossible de prendre %d éléments", n)
		}
		items, err := sorted(args[0], "", descending)
		return OfList(slices.Clone(items[:min(n, int64(len(items)))])), err
	}
}

func sumOfFirst(what Knowledge, descending bool) func([]Value) (Value, error) {
	list := firstSorted(descending)
	return func(args []Value) (Value, error) {
		if args[1].IsNumber() && args[1].n >= 0 {
			if answer, answered, err := args[0].view(what, args[1].n); answered {
				return answer, err
			}
		}
		return list(args)
	}
}
