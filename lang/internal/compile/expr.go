package compile

import (
	"github.com/conteur/conteur/lang/internal/syntax"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/rules/msg"
)

// use is what the context of an expression does with it.
type use uint8

const (
	asked    use = 1 << iota // a bare 2d6 is the test
	each                     // the items of a list are asked
	number                   // only its number is read
	optional                 // it may give nothing
	whole                    // it is all of a statement
)

// expr compiles node into dst, which no variable may own.
func (c *compiler) expr(dst Reg, node syntax.Node, u use) *Shape {
	defer c.release(c.mark())
	switch n := node.(type) {
	case *syntax.Number:
		shape := c.constant(dst, value.OfInt(n.Value), n.Span)
		if n.Label != "" && !c.inStudy {
			c.emit(Label, None, dst, None, push(&c.Consts, value.OfString(n.Label)), n.Span)
		}
		return shape
	case *syntax.Text:
		return c.text(dst, n)
	case *syntax.Name:
		return c.name(dst, n, u&optional == 0)
	case *syntax.Dice:
		return c.dice(dst, n, u)
	case *syntax.Test:
		return c.test(dst, n)
	case *syntax.Group:
		return c.expr(dst, n.X, u&^whole)
	case *syntax.Rolled:
		var shape *Shape
		c.supplied(n, u&whole != 0, func() { shape = c.expr(dst, n.X, u) })
		return shape
	case *syntax.Unary:
		return c.unary(dst, n)
	case *syntax.Chain:
		return c.chain(dst, n)
	case *syntax.Binary:
		return c.binary(dst, n, u)
	case *syntax.Field:
		shape := c.expr(dst, n.X, asked*use(bit(is2d6(n.X))))
		c.emit(Field, dst, dst, None, push(&c.Keys, value.Key{Name: n.Name.Written, Folded: n.Name.Folded}), n.Name.Span)
		return c.checkField(shape, n.Name, false)
	case *syntax.Index:
		var shape *Shape
		c.borrowing(n.X, func() { shape = c.index(dst, n) })
		return shape
	case *syntax.Call:
		return c.call(dst, n, u&optional == 0)
	case *syntax.List:
		return c.list(dst, n, u)
	case *syntax.Comprehension:
		return c.gather(dst, n, u)
	case *syntax.Record:
		return c.record(dst, n)
	case *syntax.If, *syntax.Match, *syntax.Block:
		return c.compound(dst, node, u)
	case *syntax.Percent:
		return c.fail(n.Span, msg.Fail(msg.Syntax, "a percentage can only be compared with a chance, in an assert", "un pourcentage ne se compare qu'à une probabilité, dans un assert").
			Advise("for example: assert chance(1d6 >= 4) >= 50%", "par exemple : assert chance(1d6 >= 4) >= 50%"))
	}
	return c.fail(node.Where(), msg.Fail(msg.Syntax, "a value is wanted here, not a statement", "il faut ici une valeur, pas une instruction"))
}

func bit(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

func ungrouped(node syntax.Node) syntax.Node {
	for group, ok := node.(*syntax.Group); ok; group, ok = node.(*syntax.Group) {
		node = group.X
	}
	return node
}

// bare returns node without the brackets and the rolled around it.
func bare(node syntax.Node) syntax.Node {
	for {
		switch n := node.(type) {
		case *syntax.Group:
			node = n.X
		case *syntax.Rolled:
			node = n.X
		default:
			return node
		}
	}
}

func is2d6(node syntax.Node) bool {
	dice, ok := bare(node).(*syntax.Dice)
	return ok && dice.Is2d6
}

// operand returns a register that holds node: a local's own, when it is one.
// It must be read before any other code runs.
func (c *compiler) operand(node syntax.Node, u use) (Reg, *Shape) {
	if name, ok := node.(*syntax.Name); ok {
		if v := c.local(name); v != nil {
			return v.reg, c.name(v.reg, name, true)
		}
	}
	dst := c.reserve(1)
	return dst, c.expr(dst, node, u)
}

func (c *compiler) text(dst Reg, n *syntax.Text) *Shape {
	if len(n.Holes) == 0 {
		return c.constant(dst, value.OfString(n.Parts[0]), n.Span)
	}
	first := c.free
	for i, part := range n.Parts {
		if part != "" {
			c.constant(c.reserve(1), value.OfString(part), n.Span)
		}
		if i < len(n.Holes) {
			c.expr(c.reserve(1), n.Holes[i], number)
		}
	}
	c.emit(Concat, dst, first, c.free-first, 0, n.Span)
	return plain(value.String)
}

func (c *compiler) index(dst Reg, n *syntax.Index) *Shape {
	name, named := n.Index.(*syntax.Text)
	shape := c.expr(dst, n.X, asked*use(bit(named && is2d6(n.X))))
	if word, ok := n.Index.(*syntax.Name); ok && shape == plain(value.Int) && c.lookup(word) == nil {
		return c.fail(word.Span, msg.Fail(msg.Syntax, "a label follows dice or a number, not a bracket", "une étiquette suit des dés ou un nombre, pas une parenthèse").
			Advise("for example 1d6[fire] + 2[fire]", "par exemple 1d6[feu] + 2[feu]"))
	}
	index, _ := c.operand(n.Index, number)
	c.emit(Index, dst, dst, index, 0, n.Index.Where())
	if named && len(name.Holes) == 0 {
		key := value.NewKey(name.Parts[0])
		return c.checkField(shape, &syntax.Name{Span: name.Span, Written: key.Name, Folded: key.Folded}, true)
	}
	if shape != nil && shape.kind == value.List {
		return shape.items()
	}
	return nil
}

func (c *compiler) list(dst Reg, n *syntax.List, u use) *Shape {
	const batch = 64 // bounds the registers of a long list
	shapes := make([]*Shape, len(n.Items))
	first := c.reserve(min(batch, len(n.Items)))
	for start := 0; start == 0 || start < len(n.Items); start += batch {
		items := n.Items[start:min(start+batch, len(n.Items))]
		for i, item := range items {
			shapes[start+i] = c.expr(first+Reg(i), item, itemUse(u))
		}
		if start == 0 {
			c.emit(List, dst, first, Reg(len(items)), 0, n.Span)
		} else {
			c.emit(List, first, first, Reg(len(items)), 0, n.Span)
			c.emit(Add, dst, dst, first, 0, n.Span)
		}
	}
	return &Shape{kind: value.List, item: common(shapes)}
}

func itemUse(u use) use { return asked * use(bit(u&each != 0)) }

func (c *compiler) record(dst Reg, n *syntax.Record) *Shape {
	shape := &Shape{kind: value.Record, keys: make([]value.Key, len(n.Entries)), parts: make([]*Shape, len(n.Entries))}
	first := c.reserve(len(n.Entries))
	for i, entry := range n.Entries {
		shape.keys[i] = value.Key{Name: entry.Name.Written, Folded: entry.Name.Folded}
		shape.parts[i] = c.expr(first+Reg(i), entry.X, 0)
	}
	c.emit(Record, dst, first, Reg(len(n.Entries)), push(&c.Shapes, shape.keys), n.Span)
	return shape
}

// supplied compiles body under the faces of rolled.
func (c *compiler) supplied(n *syntax.Rolled, whole bool, body func()) {
	outer, site := c.reserve(1), push(&c.Supplies, SupplySite{n, c.fn.Source, whole})
	c.emit(Supply, outer, None, None, site, n.At)
	c.writes(SupplySlot)
	unseen := c.unseen
	c.unseen = false
	c.seal(body)
	c.unseen = unseen
	c.emit(Unsupply, None, outer, None, site, n.At)
}

// seal compiles body where break and return cannot leave, since something must
// be checked or restored at its end.
func (c *compiler) seal(body func()) {
	breaks, sealed := c.breaks, c.sealed
	c.breaks, c.sealed = nil, true
	body()
	c.breaks, c.sealed = breaks, sealed
}
