package compile

import (
	"github.com/conteur/conteur/lang/internal/games"
	"github.com/conteur/conteur/lang/internal/syntax"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/rules"
)

type side uint8

const (
	noSide side = iota
	leftSide
	rightSide
)

func (c *compiler) against(dst Reg, n *syntax.Binary) *Shape {
	if c.side != noSide {
		return c.fail(n.At, value.NestedAgainst())
	}
	opponents := []syntax.Node{n.Right}
	if list, ok := n.Right.(*syntax.List); ok {
		opponents = list.Items
	}
	if len(opponents) == 0 {
		return c.fail(n.Right.Where(), value.NoOpponent())
	}
	c.writes(DuelSlot)
	c.seal(func() {
		c.side = leftSide
		c.emit(Left, None, None, None, 0, n.At)
		c.contender(dst, n.Left, asked)
		c.emit(Duel, dst, dst, None, 0, n.Left.Where())
		c.side = rightSide
		opponent := c.reserve(1)
		for _, node := range opponents {
			throws, site := c.throws, c.site()
			shape := c.contender(opponent, node, asked|each)
			if c.Sites[site].Fresh = c.throws > throws; c.throws == throws && shape == plain(value.Int) && !c.lenient {
				c.fail(node.Where(), value.BareOpponent())
			}
			c.emit(Oppose, dst, dst, opponent, int32(site), node.Where())
		}
		c.side = noSide
	})
	c.emit(Settle, None, dst, None, 0, n.Right.Where())
	return plain(value.Duel)
}

// contender compiles one side, refusing at once a difficulty written on it.
func (c *compiler) contender(dst Reg, node syntax.Node, u use) *Shape {
	if test, ok := bare(node).(*syntax.Test); ok && gameOf(test.Head) != nil {
		game := gameOf(test.Head)
		for _, clause := range test.Clauses {
			if i := games.Clause(game, clause.Word.Folded); i >= 0 && game.Clauses[i].Role == rules.Difficulty {
				return c.fail(clause.Word.Span, value.SideWithDifficulty())
			}
		}
	}
	return c.expr(dst, node, u)
}
