package compile

import (
	"github.com/conteur/conteur/lang/internal/syntax"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/rules/msg"
)

func (c *compiler) unary(dst Reg, n *syntax.Unary) *Shape {
	if n.Op == "not" {
		c.expr(dst, n.X, 0)
		c.emit(Not, dst, dst, None, 0, n.X.Where())
		return plain(value.Bool)
	}
	c.constant(dst, value.OfInt(0), n.Span)
	x := c.number(n.X)
	return c.arithmetic(dst, n.Op, x, n.Span, plain(value.Int))
}

// number compiles node into a new register, as a plain number.
func (c *compiler) number(node syntax.Node) Reg {
	dst := c.reserve(1)
	if shape := c.expr(dst, node, number); shape != plain(value.Int) {
		c.emit(Number, dst, dst, None, 0, node.Where())
	}
	return dst
}

// arithmetic emits dst = dst op x. known is the shape of either operand.
func (c *compiler) arithmetic(dst Reg, op string, x Reg, at syntax.Span, known *Shape) *Shape {
	if op != "+" {
		c.emit(Arith, dst, dst, x, int32(op[0]), at)
		return plain(value.Int)
	}
	c.emit(Add, dst, dst, x, 0, at)
	if known.numeric() && known.via == nil && !known.chance {
		return plain(value.Int)
	}
	return nil
}

func (c *compiler) chain(dst Reg, n *syntax.Chain) *Shape {
	if op := n.Links[0].Op; op == "and" || op == "or" {
		return c.shortCircuit(dst, n, op == "or")
	}
	shape := c.expr(dst, n.First, number)
	for _, link := range n.Links {
		before := c.mark()
		x, right := c.operand(link.X, number)
		if !shape.numeric() {
			shape = right
		}
		shape = c.arithmetic(dst, link.Op, x, link.At, shape)
		c.release(before)
	}
	return shape
}

func (c *compiler) shortCircuit(dst Reg, n *syntax.Chain, stopsOn bool) *Shape {
	jump := JumpNot
	if stopsOn {
		jump = JumpIf
	}
	c.expr(dst, n.First, 0)
	exits := []int{c.emit(jump, None, dst, None, 0, n.First.Where())}
	c.conditional++
	for _, link := range n.Links {
		c.expr(dst, link.X, 0)
		exits = append(exits, c.emit(jump, None, dst, None, 0, link.X.Where()))
	}
	c.conditional--
	c.land(exits...)
	return plain(value.Bool)
}

// orderMask returns the orders that a comparison accepts, or 0 for another operator.
func orderMask(op string) int32 {
	switch op {
	case "<":
		return Below
	case "<=":
		return Below | Level
	case "==":
		return Level
	case "!=":
		return Below | Above
	case ">=":
		return Level | Above
	case ">":
		return Above
	}
	return 0
}

func (c *compiler) binary(dst Reg, n *syntax.Binary, u use) *Shape {
	switch {
	case n.Op == "times":
		return c.gather(dst, n, u)
	case n.Op == "against":
		return c.against(dst, n)
	case n.Left == nil || n.Right == nil:
		return c.fail(n.Span, msg.Fail(msg.Syntax, "a range needs both its ends, unless it is a case of a match", "un intervalle a besoin de ses deux bornes, sauf comme cas d'un match"))
	case n.Op == "..":
		low := c.number(n.Left)
		c.emit(Range, dst, low, c.number(n.Right), 0, n.Span)
		return &Shape{kind: value.List, item: plain(value.Int)}
	case c.isChance(n.Left) || c.isChance(n.Right):
		return c.chance(dst, n)
	}
	c.expr(dst, n.Left, number)
	if span, ok := asRange(n.Right); ok && orderMask(n.Op) == 0 {
		subject := c.reserve(1)
		c.emit(Move, subject, dst, None, 0, n.At)
		c.within(dst, subject, span)
	} else {
		c.relate(dst, n)
	}
	if n.Op == "!=" || n.Op == "not in" {
		c.emit(Not, dst, dst, None, 0, n.At)
	}
	return plain(value.Bool)
}

func (c *compiler) relate(dst Reg, n *syntax.Binary) {
	right, _ := c.operand(n.Right, number*use(bit(orderMask(n.Op) != 0)))
	if c.witnessed == n {
		c.emit(Move, c.witness, dst, None, 0, n.At)
		c.emit(Move, c.witness+1, right, None, 0, n.At)
	}
	switch n.Op {
	case "in", "not in":
		c.emit(In, dst, dst, right, 0, n.At)
		c.guarded = true
	case "==", "!=":
		c.emit(Equal, dst, dst, right, 0, n.At)
	default:
		c.emit(Compare, dst, dst, right, orderMask(n.Op), n.At)
	}
}

func asRange(node syntax.Node) (*syntax.Binary, bool) {
	span, ok := ungrouped(node).(*syntax.Binary)
	return span, ok && span.Op == ".."
}

// within sets dst to whether subject is in a range, without making its list.
func (c *compiler) within(dst, subject Reg, span *syntax.Binary) {
	defer c.release(c.mark())
	low, high := subject, subject
	if span.Left != nil {
		low = c.number(span.Left)
	}
	if span.Right != nil {
		high = c.number(span.Right)
	}
	c.emit(Compare, dst, subject, low, Level|Above|Numeric, span.Span)
	below := c.emit(JumpNot, None, dst, None, 0, span.Span)
	c.emit(Compare, dst, subject, high, Below|Level, span.Span)
	c.land(below)
}
