package value

import (
	"slices"

	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/rules/msg"
)

// Key is a name as it was written, and as it is compared.
type Key struct{ Name, Folded string }

// NewKey returns the key of a name.
func NewKey(name string) Key { return Key{name, words.Fold(name)} }

type record struct {
	keys    []Key
	values  []Value
	measure Size
}

func (r *record) size() Size { return r.measure }

func (v Value) record() *record { return v.ref.(*record) }

// OfRecord returns a record, which takes ownership of values. The keys must differ.
func OfRecord(keys []Key, values []Value) Value {
	const usualName = 32 // past this, a name's characters count like a string's
	r := &record{keys: keys, values: values, measure: Size{Bytes: 80, Depth: 1}}
	for i, item := range values {
		r.measure.add(item)
		r.measure.Bytes += int64(len(keys[i].Name))
		r.measure.Items += int64(max(0, len(keys[i].Name)-usualName))
	}
	return Value{kind: Record, ref: r}
}

// Entries returns the keys and values of a Record. The caller must not change them.
func (v Value) Entries() ([]Key, []Value) { return v.record().keys, v.record().values }

func (r *record) find(folded string) int {
	for i := range r.keys {
		if r.keys[i].Folded == folded {
			return i
		}
	}
	return -1
}

// FieldNames returns the fields of a record or a roll, and nil for anything else.
func (v Value) FieldNames() []string {
	switch v.kind {
	case Record:
		names := make([]string, len(v.record().keys))
		for i, key := range v.record().keys {
			names[i] = key.Name
		}
		return names
	case Dice, glimpse:
		return DiceFields()
	case Test:
		return v.test().fieldNames()
	case Duel:
		return DuelFields()
	}
	return nil
}

// Field reads a field of a record or a roll.
func (v Value) Field(key Key) (Value, error) {
	switch v.kind {
	case Record:
		if i := v.record().find(key.Folded); i >= 0 {
			return v.record().values[i], nil
		}
	case Dice, glimpse:
		switch key.Folded {
		case "value":
			n, err := v.Number()
			return OfInt(n), err
		case "dice":
			return v.dice().kept()
		}
	case Test:
		if field, found, err := v.test().field(key.Folded); found {
			return field, err
		}
	case Duel:
		if field, found, err := v.duelField(key.Folded); found {
			return field, err
		}
	}
	return Value{}, NoField(v.Describe(), v.kind, v.FieldNames(), key)
}

// NoField is the error for a field that a value of some kind lacks.
func NoField(what msg.Text, kind Kind, fields []string, key Key) *msg.Error {
	err := msg.Fail(msg.Name, "%s has no field %s", "%s n'a pas de champ %s", what, words.Clip(key.Name, 60))
	plain := kind == Dice || kind == glimpse || kind == Int
	if plain && slices.Contains([]string{"success", "label", "advantages", "drawbacks", "rerolls"}, key.Folded) {
		return err.Advise("for the JdR2D6 test, write jdr: here 2d6 is two plain dice", "pour le test JdR2D6, écrivez jdr : ici, 2d6 n'est que deux dés simples")
	}
	return words.SuggestOrList(err, key.Name, fields)
}

// Index reads an item of a list by its number, or a field by its name.
func (v Value) Index(index Value) (Value, error) {
	if index.kind == String && v.kind != List {
		return v.Field(NewKey(index.Str()))
	}
	if v.kind == Record {
		return Value{}, index.mismatch(msg.New("a string that names a field", "une chaîne qui nomme un champ"))
	}
	items, err := v.Items()
	if err != nil {
		return Value{}, err
	}
	i, err := position(index, len(items))
	if err != nil {
		return Value{}, err
	}
	return items[i], nil
}

// With returns a copy of a list or a record in which one item is replaced. A
// record gains a key that it lacks, unless dotted is set and it looks like a typo.
func (v Value) With(index, item Value, dotted bool) (Value, error) {
	switch {
	case v.kind == List && !dotted:
		items, err := v.Items()
		if err != nil {
			return v, err
		}
		i, err := position(index, len(items))
		if err != nil {
			return v, err
		}
		items = slices.Clone(items)
		items[i] = item
		return OfList(items), nil
	case v.kind != Record:
		return v, msg.Fail(msg.Type, "cannot assign to this part of %s", "impossible de modifier cette partie de ce qui est %s", v.Describe())
	case index.kind != String:
		return v, index.mismatch(msg.New("a string that names a field", "une chaîne qui nomme un champ"))
	}
	r, key := v.record(), NewKey(index.Str())
	keys, values := r.keys, slices.Clone(r.values)
	switch i := r.find(key.Folded); {
	case i >= 0:
		values[i] = item
	case dotted && words.IsSlip(key.Name, v.FieldNames()):
		return v, NoField(v.Describe(), Record, nil, key).Advise("did you mean %s? To add the field, write it as record[%s]",
			"vouliez-vous dire %s ? Pour ajouter le champ, écrivez fiche[%s]", words.Closest(key.Name, v.FieldNames()), Quote(key.Name))
	default:
		keys, values = append(slices.Clip(keys), key), append(values, item)
	}
	return OfRecord(keys, values), nil
}

// Breadth is the work of going through the items directly inside v, in steps.
func (v Value) Breadth() int64 {
	switch v.kind {
	case List:
		return int64(v.Len())
	case Record:
		return int64(len(v.record().keys))
	case Dice:
		if d := v.dice(); d.spec != nil { // the kept dice are found by a replay
			return int64(1+len(d.faces)) * DieSteps(d.spec) * 2
		}
		return int64(len(v.dice().faces))
	case String:
		if bytes := int64(len(v.Str())); bytes > v.n {
			return 8 * bytes // accents are slow to fold
		}
		return v.n / 8
	}
	return 0
}
