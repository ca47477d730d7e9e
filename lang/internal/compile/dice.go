package compile

import (
	"github.com/conteur/conteur/lang/internal/syntax"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/msg"
)

// DiceSite is one place that rolls plain dice.
type DiceSite struct {
	Site  value.Site
	Spec  dice.Spec // complete and valid when there are no holes
	Label string
	// Total is set when only the total is read.
	Total bool
	// Redraws is set when a modifier may draw more dice.
	Redraws bool
	// Plain2d6 is set for a 2d6 that someone could have meant as the test.
	Plain2d6 bool

	holes []int // where each operand goes: countHole, sidesHole or a modifier's index
	picks bool
}

const (
	countHole = -1
	sidesHole = -2
	// topFace-i marks that modifier i explodes on the top face, whatever the sides.
	topFace = -3
)

// Bind writes into spec the dice that the site rolls with these operands.
func (s *DiceSite) Bind(spec *dice.Spec, operands []value.Value) error {
	spec.Count, spec.Die, spec.Modifiers = s.Spec.Count, s.Spec.Die, append(spec.Modifiers[:0], s.Spec.Modifiers...)
	for _, hole := range s.holes {
		if hole <= topFace {
			spec.Modifiers[topFace-hole].N = spec.Die.High
			continue
		}
		n := operands[0].Int()
		switch operands = operands[1:]; hole {
		case countHole:
			spec.Count = n
		case sidesHole:
			spec.Die = dice.D(n)
		default:
			spec.Modifiers[hole].N = n
		}
	}
	if s.picks && spec.Die.High == 0 {
		return msg.Fail(msg.Value, "cannot pick from an empty list", "impossible de piocher dans une liste vide")
	}
	return spec.Validate()
}

func (c *compiler) dice(dst Reg, n *syntax.Dice, u use) *Shape {
	if n.Is2d6 && u&asked != 0 && !n.Pasted {
		return c.test(dst, &syntax.Test{Span: n.Span, Head: n})
	}
	site := DiceSite{Site: c.site(), Label: n.Label, Total: u&number != 0, Plain2d6: n.Is2d6}
	first := c.free
	fill := func(node syntax.Node, hole int) int64 {
		if v, ok := c.literal(node); ok && v.Kind() == value.Int {
			return v.Int()
		}
		c.number(node)
		site.holes = append(site.holes, hole)
		return 0
	}
	site.Spec.Count, site.Spec.Die = fill(n.Count, countHole), dice.Fudge()
	if n.Sides != nil {
		site.Spec.Die = dice.D(fill(n.Sides, sidesHole))
	}
	site.Spec.Modifiers = make([]dice.Modifier, len(n.Modifiers))
	for i, m := range n.Modifiers {
		modifier := dice.Modifier{Kind: m.Kind, Compare: m.Compare, N: 1}
		if m.N != nil {
			modifier.N = fill(m.N, i)
		} else if m.Kind.Explodes() {
			modifier.N, site.holes = site.Spec.Die.High, append(site.holes, topFace-i)
		}
		site.Spec.Modifiers[i] = modifier
		site.Redraws = site.Redraws || m.Kind.Explodes() || m.Kind == dice.Reroll || m.Kind == dice.RerollOnce
	}
	if c.free == first {
		if err := site.Spec.Validate(); err != nil {
			return c.fail(n.Span, err)
		}
	}
	c.emit(Dice, dst, first, c.free-first, push(&c.Dice, site), n.Span)
	return plain(value.Dice)
}

// pick rolls one die with a side for each item.
func (c *compiler) pick(dst, list Reg, at syntax.Span) {
	site := DiceSite{Site: c.site(), Spec: dice.Spec{Count: 1}, Label: "pick", Total: true, holes: []int{sidesHole}, picks: true}
	c.emit(Items, list, list, None, int32(c.site()), at)
	c.emit(Builtin, dst, list, 1, builtinNamed("len"), at)
	c.emit(Dice, dst, dst, 1, push(&c.Dice, site), at)
	c.emit(At, dst, list, dst, 0, at)
}
