package compile

import (
	"slices"

	"github.com/conteur/conteur/lang/internal/syntax"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/rules/dice"
)

// closeLoop jumps back to top. The odds engine need not stop in a loop that does
// not roll.
func (c *compiler) closeLoop(op Op, top int32, rollsBefore int, at syntax.Span) {
	if c.rolls == rollsBefore {
		op = Jump
	}
	c.emit(op, None, None, None, top, at)
}

func (c *compiler) while(n *syntax.While, m mode) {
	top, rolls := c.here(), c.rolls
	exit := c.unless(n.Cond)
	c.conditional++
	breaks := c.loopBody(n.Body, m)
	c.conditional--
	c.closeLoop(Repeat, top, rolls, n.Span)
	c.land(append(breaks, exit)...)
}

func (c *compiler) loopBody(body *syntax.Block, m mode) (breaks []int) {
	outer := c.breaks
	c.breaks = &breaks
	c.block(body, m, None)
	c.breaks = outer
	return breaks
}

// over compiles a loop on a list or a range. body returns the jumps that leave it.
func (c *compiler) over(o syntax.Over, site value.Site, at syntax.Span, body func() (breaks []int)) {
	defer c.release(c.mark())
	var cursor, source Reg
	next, item := Next, plain(value.Int)
	count, each, isDie := c.oneAtATime(o.In)
	if count != nil {
		source, cursor = c.reserve(1), c.reserve(1)
		c.repeats(source, cursor, count)
	} else if span, ok := asRange(o.In); ok && span.Left != nil && span.Right != nil {
		cursor = c.number(span.Left)
		source = c.number(span.Right)
	} else {
		cursor, source, next = c.reserve(1), c.reserve(1), NextItem
		item = c.expr(source, o.In, 0).items()
		c.emit(Items, source, source, None, int32(site), o.In.Where())
		c.constant(cursor, value.OfInt(0), at)
	}
	outer, current, events, rolls := c.free, c.reserve(1), len(c.events), c.rolls
	top := c.emit(next, current, cursor, source, 0, at)
	if count != nil && isDie {
		c.expr(current, each, number)
		c.emit(Number, current, current, None, 0, at)
	} else if count != nil {
		item = c.expr(current, each, 0)
	}
	c.declare(o.Name, current, item, true)
	c.Sites[site].Outer, c.loop = c.loop, site
	c.conditional++
	breaks := body()
	c.conditional--
	c.loop = c.Sites[site].Outer
	c.closeLoop(Loop, int32(top), rolls, at)
	c.land(append(breaks, top)...)

	ordered, callsMacros := orderMatters(c.events[events:], outer)
	if c.Sites[site].Ordered = ordered; callsMacros {
		c.callers = append(c.callers, site)
	}
}

// repeats sets up the registers of a loop that runs so many times.
func (c *compiler) repeats(count, turn Reg, times syntax.Node) {
	c.expr(count, times, number)
	c.emit(Number, count, count, None, 1, times.Where())
	c.constant(turn, value.OfInt(1), times.Where())
}

// oneAtATime splits a list of independent rolls into their number and one of them,
// where nobody could tell. A loop that rolls each as it comes to it has far fewer
// states than one that holds them all. isDie is set for the dice of one roll.
func (c *compiler) oneAtATime(list syntax.Node) (count syntax.Node, each *syntax.Dice, isDie bool) {
	list = ungrouped(list)
	if field, ok := list.(*syntax.Field); ok && field.Name.Folded == "dice" && !is2d6(field.X) {
		if roll, ok := ungrouped(field.X).(*syntax.Dice); ok {
			list = roll
		}
	}
	switch n := list.(type) {
	case *syntax.Dice:
		one := *n
		one.Count, one.Is2d6 = &syntax.Number{Span: n.Span, Value: 1}, false
		count, each, isDie = n.Count, &one, true
	case *syntax.Binary:
		if roll, ok := ungrouped(n.Right).(*syntax.Dice); ok && n.Op == "times" {
			count, each = n.Left, roll
		}
	}
	if !c.unseen || each == nil || !isFixed(each) || isDie && slices.ContainsFunc(each.Modifiers, affectsOthers) {
		return nil, nil, false
	}
	return count, each, isDie
}

// isFixed reports whether every number of some dice is written out.
func isFixed(n *syntax.Dice) bool {
	written := func(node syntax.Node) bool {
		_, isNumber := node.(*syntax.Number)
		return isNumber || node == nil
	}
	return written(n.Count) && written(n.Sides) && !slices.ContainsFunc(n.Modifiers, func(m syntax.Modifier) bool { return !written(m.N) })
}

// affectsOthers reports whether a modifier changes which dice there are, or what
// a lone die's total means.
func affectsOthers(m syntax.Modifier) bool {
	return !slices.Contains([]dice.Kind{dice.Reroll, dice.RerollOnce, dice.Compound, dice.AtLeast, dice.AtMost}, m.Kind)
}

// orderMatters reports whether a loop's turns could not be swapped. They can if
// all that they do to outer variables is to add numbers to some that they never read.
func orderMatters(events []event, outer Reg) (matters, callsMacros bool) {
	tallied := map[*variable]bool{}
	talliesGlobal := false
	for _, e := range events {
		isOuter := e.variable != nil && e.variable.reg < outer
		switch {
		case e.kind == leaves || e.kind == assigns && isOuter:
			return true, false
		case e.kind == tallies && isOuter:
			tallied[e.variable], talliesGlobal = true, talliesGlobal || e.variable.reg == None
		case e.kind == calls:
			callsMacros = true
		}
	}
	for _, e := range events {
		matters = matters || e.kind == reads && tallied[e.variable]
	}
	return matters || talliesGlobal && callsMacros, callsMacros
}
