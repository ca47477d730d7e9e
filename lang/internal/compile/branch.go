package compile

import (
	"slices"

	"github.com/conteur/conteur/lang/internal/syntax"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/rules/msg"
)

// compound compiles an if, a match or a block for its value.
func (c *compiler) compound(dst Reg, node syntax.Node, u use) *Shape {
	if n, ok := node.(*syntax.If); ok && n.Else == nil && u&optional == 0 {
		return c.fail(n.Span, msg.Fail(msg.Syntax, "this if is used as a value, so it needs an else", "ce if sert de valeur : il lui faut un else"))
	}
	c.branches(node, kept, dst)
	if u&optional == 0 {
		c.require(dst, node.Where(), msg.Fail(msg.Type, "this gives no value: the branch taken ends with a statement", "ceci ne donne aucune valeur : la branche suivie finit par une instruction"))
	}
	return nil
}

// branches compiles an if, a match or a block, whose statements are in a mode.
func (c *compiler) branches(node syntax.Node, m mode, dst Reg) {
	defer c.release(c.mark())
	switch n := node.(type) {
	case *syntax.Block:
		c.block(n, m, dst)
	case *syntax.If:
		skip := c.unless(n.Cond)
		c.branch(n.Then, m, dst)
		done := c.emit(Jump, None, None, None, 0, n.Span)
		c.land(skip)
		if n.Else != nil {
			c.branch(n.Else, m, dst)
		} else if m == kept {
			c.constant(dst, value.Value{}, n.Span)
		}
		c.land(done)
	case *syntax.Match:
		c.match(n, m, dst)
	}
}

// unless compiles a condition, and returns the jump taken when it is false.
func (c *compiler) unless(cond syntax.Node) int {
	defer c.release(c.mark())
	truth, _ := c.operand(cond, 0)
	return c.emit(JumpNot, None, truth, None, 0, cond.Where())
}

func (c *compiler) branch(s *syntax.Stmt, m mode, dst Reg) {
	defer c.release(c.mark())
	c.conditional++
	c.blocks++
	if is2d6(s.Node) && m == shown { // a branch is not a whole statement, as one in a block is
		c.show(s, 0)
	} else {
		c.statement(s, m, dst)
	}
	c.blocks--
	c.conditional--
}

func (c *compiler) block(n *syntax.Block, m mode, dst Reg) {
	defer c.release(c.mark())
	c.blocks++
	for i, s := range n.Stmts {
		if m == kept && i+1 < len(n.Stmts) {
			c.statement(s, dropped, None)
		} else {
			c.statement(s, m, dst)
		}
	}
	if m == kept && len(n.Stmts) == 0 {
		c.constant(dst, value.Value{}, n.Span)
	}
	c.blocks--
}

func (c *compiler) match(n *syntax.Match, m mode, dst Reg) {
	subject, fits := c.reserve(1), c.reserve(1)
	c.expr(subject, n.Subject, number)
	c.conditional++
	defer func() { c.conditional-- }()
	var exits []int
	for _, arm := range n.Arms {
		var hits, misses []int
		for _, pattern := range arm.Patterns {
			if span, ok := asRange(pattern); ok {
				c.within(fits, subject, span)
			} else {
				c.expr(fits, pattern, number)
				c.emit(Equal, fits, subject, fits, 1, pattern.Where())
			}
			hits = append(hits, c.emit(JumpIf, None, fits, None, 0, pattern.Where()))
		}
		if len(hits) > 0 {
			misses = append(misses, c.emit(Jump, None, None, None, 0, n.Span))
		}
		c.land(hits...)
		c.branch(arm.Body, m, dst)
		exits = append(exits, c.emit(Jump, None, None, None, 0, n.Span))
		c.land(misses...)
	}
	c.emit(NoMatch, None, subject, None, 0, n.Subject.Where())
	c.land(exits...)
}

// hasBlock reports whether an if or a match has a block for a branch, so that at
// the top level it is statements to run and not one value to show.
func hasBlock(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Block:
		return true
	case *syntax.If:
		return hasBlock(n.Then.Node) || n.Else != nil && hasBlock(n.Else.Node)
	case *syntax.Match:
		return slices.ContainsFunc(n.Arms, func(arm syntax.Arm) bool { return hasBlock(arm.Body.Node) })
	}
	return false
}
