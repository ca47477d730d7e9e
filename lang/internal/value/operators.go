package value

import (
	"cmp"
	"math"
	"strings"

	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/rules/msg"
)

func overflow() error {
	return msg.Fail(msg.Value, "overflow: the result does not fit in 64 bits", "dépassement : le résultat ne tient pas sur 64 bits")
}

func numbers(a, b Value) (x, y int64, err error) {
	if x, err = a.Number(); err == nil {
		y, err = b.Number()
	}
	return x, y, err
}

// Add adds numbers, and joins strings or lists. It also returns the work done.
func Add(a, b Value) (sum Value, work int64, err error) {
	switch {
	case a.kind == String && b.kind == String:
		return Value{String, a.n + b.n, &text{a.Str() + b.Str()}}, (a.n + b.n) / 128, nil
	case a.kind == List && b.kind == List:
		more, err := b.Items()
		if _, errOrder := a.Items(); cmp.Or(errOrder, err) != nil {
			return sum, 0, cmp.Or(errOrder, err)
		}
		sum, written := a.Append(more...)
		return sum, int64(written), nil
	case a.kind == String || b.kind == String:
		return sum, 0, cannotAdd(a, b).Advise(`put the value inside the string: "{x} gold"`, `placez la valeur dans la chaîne : "{x} pièces"`)
	case a.kind == List || b.kind == List:
		return sum, 0, cannotAdd(a, b).Advise("to add an item, write list + [item]; for the total, sum(list)", "pour ajouter un élément, écrivez liste + [élément] ; pour le total, sum(liste)")
	}
	x, y, err := numbers(a, b)
	if err == nil {
		x, err = add(x, y)
	}
	return OfInt(x), 0, err
}

func cannotAdd(a, b Value) *msg.Error {
	return msg.Fail(msg.Type, "cannot add %s and %s", "impossible d'additionner %s et %s", a.Describe(), b.Describe())
}

func add(x, y int64) (int64, error) {
	if sum := x + y; (sum > x) == (y > 0) {
		return sum, nil
	}
	return 0, overflow()
}

func subtract(x, y int64) (int64, error) {
	if difference := x - y; (difference < x) == (y > 0) {
		return difference, nil
	}
	return 0, overflow()
}

// divide rounds down, and returns a remainder with the sign of y.
func divide(x, y int64) (quotient, remainder int64, err error) {
	switch {
	case y == 0:
		return 0, 0, msg.Fail(msg.Value, "division by zero", "division par zéro")
	case x == math.MinInt64 && y == -1:
		return 0, 0, overflow()
	}
	quotient, remainder = x/y, x%y
	if remainder != 0 && (remainder < 0) != (y < 0) {
		return quotient - 1, remainder + y, nil
	}
	return quotient, remainder, nil
}

// Arithmetic applies one of - * / % to two numbers.
func Arithmetic(operator byte, a, b Value) (Value, error) {
	x, y, err := numbers(a, b)
	if err != nil {
		return Value{}, err
	}
	var n int64
	switch operator {
	case '-':
		n, err = subtract(x, y)
	case '*':
		if n = x * y; x != 0 && (n/x != y || x == -1 && y == math.MinInt64) {
			err = overflow()
		}
	case '/':
		n, _, err = divide(x, y)
	case '%':
		if y != -1 {
			_, n, err = divide(x, y)
		}
	}
	return OfInt(n), err
}

// Compare orders two numbers, or two strings regardless of case and accents.
func Compare(a, b Value) (int, error) {
	if a.kind == String && b.kind == String {
		return cmp.Or(strings.Compare(words.Fold(a.Str()), words.Fold(b.Str())), strings.Compare(a.Str(), b.Str())), nil
	}
	x, y, err := numbers(a, b)
	return cmp.Compare(x, y), err
}

// Equal compares any two values. A roll equals its number, and the order of a
// record's fields makes no difference.
func Equal(a, b Value) (bool, error) {
	switch {
	case a.kind == glimpse || b.kind == glimpse || a.IsNumber() && b.IsNumber():
		if a.kind != glimpse {
			a, b = b, a
		}
		x, err := a.Number()
		return x == b.n, err
	case a.kind != b.kind:
		return false, nil
	case a.kind == List:
		return equalLists(a, b)
	case a.kind == Record:
		return equalRecords(a.record(), b.record())
	}
	return a.n == b.n && a.Str() == b.Str(), nil
}

// CheckComparable refuses to compare a truth value with a number, which can only
// be a slip: it would always be false.
func CheckComparable(a, b Value) error {
	if a.kind == Bool && b.IsNumber() || a.IsNumber() && b.kind == Bool {
		return msg.Fail(msg.Type, "cannot compare %s with %s", "impossible de comparer %s et %s", a.Describe(), b.Describe())
	}
	return nil
}

func equalLists(a, b Value) (bool, error) {
	if a.Len() != b.Len() {
		return false, nil
	}
	left, errLeft := a.Items()
	right, errRight := b.Items()
	equal, err := true, cmp.Or(errLeft, errRight)
	for i := 0; equal && err == nil && i < len(left); i++ {
		equal, err = Equal(left[i], right[i])
	}
	return equal, err
}

func equalRecords(a, b *record) (equal bool, err error) {
	var places map[string]int
	equal = len(a.keys) == len(b.keys)
	for i := 0; equal && err == nil && i < len(a.keys); i++ {
		j := i
		if folded := a.keys[i].Folded; folded != b.keys[i].Folded {
			if places == nil {
				places = make(map[string]int, len(b.keys))
				for place, key := range b.keys {
					places[key.Folded] = place
				}
			}
			if j, equal = places[folded]; !equal {
				break
			}
		}
		equal, err = Equal(a.values[i], b.values[j])
	}
	return equal, err
}

// In reports whether x is an item of a list, a key of a record or part of a string.
func In(x, container Value) (bool, error) {
	if container.kind == Record || container.kind == String {
		switch {
		case x.kind != String:
			return false, x.mismatch(msg.New("a string", "une chaîne"))
		case container.kind == String:
			return strings.Contains(container.Str(), x.Str()), nil
		}
		return container.record().find(words.Fold(x.Str())) >= 0, nil
	}
	found, err := count([]Value{container, x})
	return found.n > 0, err
}
