package compile

import (
	"slices"

	"github.com/conteur/conteur/lang/internal/games"
	"github.com/conteur/conteur/lang/internal/syntax"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/msg"
)

// Shape is what is known of a value before rolling. It serves to find a wrong
// field early, and may be mistaken once it has gone through a variable. Only
// plain(kind) itself is certain enough to choose instructions. A nil Shape knows nothing.
type Shape struct {
	kind     value.Kind
	game     *rules.Game
	unjudged bool // a test written without the difficulty that its game can take
	keys     []value.Key
	parts    []*Shape // of a record's fields
	item     *Shape   // of every item of a list
	sample   value.Value

	// chance is set when the value merely happens to have this shape: it is a
	// variable's present value, or a macro's argument.
	chance bool
	via    *path
}

// path lists the variables that a value went through.
type path struct {
	variable *variable
	before   *path
}

var plainShapes = [...]Shape{
	value.Int: {kind: value.Int}, value.Dice: {kind: value.Dice}, value.Duel: {kind: value.Duel},
	value.Bool: {kind: value.Bool}, value.String: {kind: value.String}, value.List: {kind: value.List},
}

func plain(kind value.Kind) *Shape {
	if int(kind) >= len(plainShapes) || plainShapes[kind].kind == value.Nothing {
		return nil
	}
	return &plainShapes[kind]
}

// ShapeOf returns the shape of a variable's present value.
func ShapeOf(v value.Value) *Shape {
	s := &Shape{kind: v.Kind(), sample: v, chance: true}
	switch v.Kind() {
	case value.Test:
		test, _ := v.Outcome()
		s.game = test.Game
	case value.Record:
		s.keys, _ = v.Entries()
	}
	return s
}

// Settled returns the shape as a later statement may rely on it.
func (s *Shape) Settled() *Shape {
	if s == nil {
		return nil
	}
	settled := *s
	settled.via = nil
	return &settled
}

func (s *Shape) through(v *variable) *Shape {
	if s == nil {
		return nil
	}
	return s.inherit(&Shape{chance: s.chance, via: &path{v, s.via}})
}

// inherit returns s, trusted no more than the value that it is a part of.
func (s *Shape) inherit(whole *Shape) *Shape {
	if s == nil {
		return nil
	}
	part := *s
	part.chance = s.chance || whole.chance
	if part.via = whole.via; s.via != nil && whole.via != nil && whole.via.before != s.via {
		return nil // two paths: not worth following
	} else if whole.via == nil {
		part.via = s.via
	}
	return &part
}

func (s *Shape) numeric() bool { return s != nil && s.kind >= value.Int && s.kind <= value.Duel }

func (s *Shape) fields() []string {
	switch s.kind {
	case value.Dice:
		return value.DiceFields()
	case value.Test:
		return games.FieldNames(s.game)
	case value.Duel:
		return value.DuelFields()
	}
	names := make([]string, len(s.keys))
	for i, key := range s.keys {
		names[i] = key.Name
	}
	return names
}

// field returns the shape of a field, and whether there is one.
func (s *Shape) field(key value.Key) (*Shape, bool) {
	if s.kind != value.Record {
		if s.kind == value.Dice && key.Folded == "dice" {
			return (&Shape{kind: value.List, item: plain(value.Int)}).inherit(s), true
		}
		return nil, slices.Contains(s.fields(), key.Folded)
	}
	i := slices.IndexFunc(s.keys, func(k value.Key) bool { return k.Folded == key.Folded })
	switch {
	case i < 0:
		return nil, false
	case s.parts != nil:
		return s.parts[i].inherit(s), true
	}
	_, values := s.sample.Entries()
	return ShapeOf(values[i]).inherit(s), true
}

// items returns the shape that all the items of a list share.
func (s *Shape) items() *Shape {
	const most = 32
	switch {
	case s == nil:
		return nil
	case s.kind == value.Dice:
		return plain(value.Int).inherit(s)
	case s.sample.Kind() != value.List || s.sample.Len() > most:
		return s.item.inherit(s)
	}
	shapes := make([]*Shape, s.sample.Len())
	for i := range shapes {
		shapes[i] = ShapeOf(s.sample.At(int64(i)))
	}
	return common(shapes).inherit(s)
}

// common returns the outer shape that all of shapes have, or nil.
func common(shapes []*Shape) *Shape {
	if len(shapes) == 0 || slices.Contains(shapes, nil) {
		return nil
	}
	first := shapes[0]
	shared := &Shape{kind: first.kind, game: first.game, keys: first.keys, parts: make([]*Shape, len(first.keys))}
	for _, s := range shapes {
		if s.kind != first.kind || s.game != first.game || !slices.Equal(s.keys, first.keys) {
			return nil
		}
		shared.chance = shared.chance || s.chance
		for step := s.via; step != nil; step = step.before {
			shared.via = &path{step.variable, shared.via}
		}
	}
	return shared
}

// doubt is a wrong field that stands unless the rest of the program excuses it.
type doubt struct {
	err  *result.Error
	via  *path
	slip bool // it may never be read, but it looks like a typo
}

func (d doubt) holds(guarded bool) bool {
	for step := d.via; step != nil; step = step.before {
		if step.variable.reshaped {
			return false
		}
	}
	return !d.slip || !guarded
}

// checkField returns the shape of a field of s, and notes an error if it has none.
// Where the read may never happen, that takes a likely typo: after a dot, not
// quoted, and outside macros, which serve values of many shapes.
func (c *compiler) checkField(s *Shape, name *syntax.Name, quoted bool) *Shape {
	if s == nil {
		return nil
	}
	key := value.Key{Name: name.Written, Folded: name.Folded}
	field, found := s.field(key)
	if s.unjudged && key.Folded == "success" && !s.chance {
		c.doubts = append(c.doubts, doubt{err: c.place(name.Span, rules.NoVerdict()), via: s.via})
	}
	if found || len(c.doubts) >= 100 {
		return field
	}
	slip := c.conditional > 0 && (s.chance || s.kind == value.Record)
	if !slip || !quoted && !c.inMacro && words.IsSlip(key.Name, s.fields()) {
		err := value.NoField(s.describe(), s.kind, s.fields(), key)
		c.doubts = append(c.doubts, doubt{c.place(name.Span, err), s.via, slip})
	}
	return nil
}

func (s *Shape) describe() msg.Text {
	if s.kind == value.Test {
		return value.DescribeTest(s.game)
	}
	return s.kind.Describe()
}
