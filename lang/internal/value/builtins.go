package value

import (
	"cmp"
	"slices"
	"strings"

	"github.com/conteur/conteur/rules/msg"
)

// Builtin is a function that the language provides.
type Builtin struct {
	Name     string
	Params   []string
	Defaults []Value // for the last parameters
	Variadic bool    // takes one list, or several numbers
	Cost     int64   // steps for each item of its first argument
	Call     func(args []Value) (Value, error)
	// Summed, if set, is Call for a caller who only adds up the list that it gives.
	// It may give the sum instead, which asks less of partly known dice.
	Summed func(args []Value) (Value, error)
}

// Builtins returns the built-in functions. The compiler lowers pick itself,
// since it rolls a die.
func Builtins() []Builtin {
	list, one := []string{"xs"}, []Value{OfInt(1)}
	return []Builtin{
		{Name: "sum", Params: list, Variadic: true, Cost: 1, Call: sum},
		{Name: "min", Params: list, Variadic: true, Cost: 1, Call: extreme(NeedLowest, -1)},
		{Name: "max", Params: list, Variadic: true, Cost: 1, Call: extreme(NeedHighest, +1)},
		{Name: "len", Params: list, Call: length},
		{Name: "sort", Params: []string{"xs", "by", "desc"}, Defaults: []Value{OfString(""), OfBool(false)}, Cost: 30, Call: sortBy},
		{Name: "highest", Params: []string{"xs", "n"}, Defaults: one, Cost: 30, Call: firstSorted(true), Summed: sumOfFirst(NeedHighestSum, true)},
		{Name: "lowest", Params: []string{"xs", "n"}, Defaults: one, Cost: 30, Call: firstSorted(false), Summed: sumOfFirst(NeedLowestSum, false)},
		{Name: "count", Params: []string{"xs", "x"}, Cost: 1, Call: count},
		{Name: "pick", Params: list},
		{Name: "join", Params: []string{"xs", "sep"}, Defaults: []Value{OfString(", ")}, Cost: 4, Call: join},
		{Name: "abs", Params: []string{"x"}, Call: abs},
		{Name: "floor", Params: []string{"x"}, Call: floor},
		{Name: "ceil", Params: []string{"a", "b"}, Call: ceil},
		{Name: "round", Params: []string{"a", "b"}, Call: round},
		{Name: "largest_set", Params: list, Cost: 20, Call: largestSet},
		{Name: "longest_run", Params: list, Cost: 20, Call: longestRun},
	}
}

// operands are the items of one list or roll of dice, or else the arguments.
func operands(args []Value, what Knowledge) (items []Value, err error) {
	if len(args) > 1 || args[0].kind != List && args[0].kind != Dice && args[0].kind != glimpse {
		return args, nil
	}
	if answer, answered, err := args[0].view(what, 0); answered {
		return []Value{answer}, err
	}
	return args[0].Bag()
}

func sum(args []Value) (Value, error) {
	items, err := operands(args, NeedSum)
	var total int64
	for i := 0; i < len(items) && err == nil; i++ {
		var n int64
		if n, err = items[i].Number(); err == nil {
			total, err = add(total, n)
		}
	}
	return OfInt(total), err
}

// NoExtreme is the error for min or max of nothing.
func NoExtreme() *msg.Error {
	return msg.Fail(msg.Value, "an empty list has no lowest or highest item", "une liste vide n'a ni plus petit ni plus grand élément")
}

func extreme(what Knowledge, sign int) func([]Value) (Value, error) {
	return func(args []Value) (Value, error) {
		items, err := operands(args, what)
		if err == nil && len(items) == 0 {
			err = NoExtreme()
		}
		var best int64
		for i := 0; i < len(items) && err == nil; i++ {
			var n int64
			if n, err = items[i].Number(); i == 0 || cmp.Compare(n, best) == sign {
				best = n
			}
		}
		return OfInt(best), err
	}
}

func length(args []Value) (Value, error) {
	switch args[0].kind {
	case String:
		return OfInt(args[0].n), nil
	case Record:
		return OfInt(args[0].Breadth()), nil
	}
	if answer, answered, err := args[0].view(NeedLength, 0); answered {
		return answer, err
	}
	items, err := args[0].Bag()
	return OfInt(int64(len(items))), err
}

func count(args []Value) (Value, error) {
	if args[1].IsNumber() {
		if answer, answered, err := args[0].view(NeedCount, args[1].n); answered {
			return answer, err
		}
	}
	items, err := args[0].Bag()
	var found int64
	for i := 0; i < len(items) && err == nil; i++ {
		var equal bool
		if equal, err = Equal(items[i], args[1]); equal {
			found++
		}
	}
	return OfInt(found), err
}

// maxJoined stops join before it takes the memory. The caller applies the real limit.
const maxJoined = 64 << 20

func join(args []Value) (Value, error) {
	if args[1].kind != String {
		return Value{}, args[1].mismatch(msg.New("a string", "une chaîne"))
	}
	items, err := args[0].Items()
	if int64(len(items))*int64(len(args[1].Str())) > maxJoined {
		return Value{}, msg.Fail(msg.Limit, "this string would pass the limit on the characters in one value", "cette chaîne dépasserait la limite de caractères d'une valeur")
	}
	parts := make([]string, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		parts[i], err = items[i].Text()
	}
	return OfString(strings.Join(parts, args[1].Str())), err
}

func floor(args []Value) (Value, error) {
	n, err := args[0].Number()
	return OfInt(n), err
}

func abs(args []Value) (Value, error) {
	n, err := args[0].Number()
	if n < 0 {
		n, err = subtract(0, n)
	}
	return OfInt(n), err
}

func ceil(args []Value) (Value, error) {
	return divideUp(args, func(remainder, _ int64) bool { return remainder != 0 })
}

func round(args []Value) (Value, error) {
	return divideUp(args, func(remainder, divisor int64) bool {
		return remainder != 0 && cmp.Compare(remainder, divisor-remainder) != cmp.Compare(0, divisor)
	})
}

// divideUp divides, and goes up from the floor when the remainder calls for it.
func divideUp(args []Value, up func(remainder, divisor int64) bool) (Value, error) {
	x, y, err := numbers(args[0], args[1])
	if err != nil {
		return Value{}, err
	}
	quotient, remainder, err := divide(x, y)
	if up(remainder, y) {
		quotient++
	}
	return OfInt(quotient), err
}

func largestSet(args []Value) (Value, error) {
	if answer, answered, err := args[0].view(NeedLargestSet, 0); answered {
		return answer, err
	}
	items, err := args[0].Bag()
	sets := map[string]int64{}
	var largest int64
	var key []byte
	for i := 0; i < len(items) && err == nil; i++ {
		var plain Value
		plain, err = items[i].Plain()
		key = plain.AppendKey(key[:0])
		sets[string(key)]++
		largest = max(largest, sets[string(key)])
	}
	return OfInt(largest), err
}

func longestRun(args []Value) (Value, error) {
	if answer, answered, err := args[0].view(NeedLongestRun, 0); answered {
		return answer, err
	}
	items, err := args[0].Bag()
	faces := make([]int64, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		faces[i], err = items[i].Number()
	}
	slices.Sort(faces)
	faces = slices.Compact(faces)
	var longest, run int64
	for i, face := range faces {
		if run++; i > 0 && faces[i-1]+1 != face {
			run = 1
		}
		longest = max(longest, run)
	}
	return OfInt(longest), err
}
