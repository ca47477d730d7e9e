package syntax

import (
	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/msg"
)

// part is a piece of dice notation: a number or bracket, or else a sign.
type part struct {
	Token
	number Node
}

// dice builds the notation that follows a count, and returns the suffixes left.
func (b *builder) dice(count Node, term *termRule) (Node, []*suffixRule) {
	parts := make([]part, 0, len(term.Pieces))
	add := func(pieces []mark) {
		for _, m := range pieces {
			p := part{Token: b.token(m)}
			if isDigit(p.Text[0]) {
				p.number = b.number(p.Token)
			}
			parts = append(parts, p)
		}
	}
	add(term.Pieces)
	suffixes := term.Suffixes
	for ; len(suffixes) > 0 && suffixes[0].Number != nil; suffixes = suffixes[1:] {
		rule := suffixes[0].Number
		span := Span{b.tokens[rule.Pos.Offset-1].Start, b.tokens[rule.EndPos.Offset].End}
		parts = append(parts, part{Token{Span: span}, &Group{span, b.value(rule)}})
		add(suffixes[0].Pieces)
	}
	if parts[0].Text != "d" {
		if number, ok := count.(*Number); ok {
			number.Label = parts[0].Text[1 : len(parts[0].Text)-1]
		}
		return count, suffixes
	}
	node := &Dice{Span: join(count.Where(), parts[len(parts)-1].Span), Count: count, Sides: parts[1].number}
	node.Is2d6 = len(parts) == 2 && parts[1].Text == "6" && term.Compound == nil && b.token(term.Atom).Text == "2"
	node.Pasted = b.plainDice
	if last := parts[len(parts)-1].Text; byteAt(last, 0) == '[' {
		node.Label, parts = last[1:len(last)-1], parts[:len(parts)-1]
	}
	for parts = parts[2:]; len(parts) > 0 && b.fault == nil; {
		var modifier Modifier
		modifier, parts = b.modifier(parts)
		node.Modifiers = append(node.Modifiers, modifier)
	}
	return node, suffixes
}

func (b *builder) modifier(parts []part) (Modifier, []part) {
	first := parts[0]
	m := Modifier{Span: first.Span, Kind: dice.Kind(first.Text)}
	_, counts := comparison(first.Text)
	switch {
	case first.number != nil:
		b.fail(first.Span, msg.Fail(msg.Syntax, "this number belongs to no modifier", "ce nombre n'appartient à aucun modificateur"))
		return m, nil
	case counts:
		m.Kind = dice.Successes
	case first.Text == "k":
		m.Kind, parts = dice.KeepHighest, parts[1:]
	case first.Text == "rr":
		m.Kind, parts = dice.Reroll, parts[1:]
	default:
		parts = parts[1:]
	}
	clamps := m.Kind == dice.AtLeast || m.Kind == dice.AtMost
	conditional := counts || m.Kind == dice.Reroll || m.Kind == dice.RerollOnce || m.Kind == dice.Failures
	if len(parts) > 0 && (conditional || m.Kind.Explodes()) {
		if compare, ok := comparison(parts[0].Text); ok {
			m.Compare, parts = compare, parts[1:]
		}
	}
	if len(parts) > 0 && parts[0].number != nil {
		m.N, m.End, parts = parts[0].number, parts[0].End, parts[1:]
	} else if _, compares := comparison(nextSign(parts)); compares && (first.Text == "k" || first.Text == "dl" || first.Text == "dh") {
		b.fail(first.Span, msg.Fail(msg.Syntax, "%s before a comparison means different things in different rollers", "%s suivi d'une comparaison n'a pas le même sens d'un lanceur de dés à l'autre", first.Text).
			Advise("give it its number, as in 4d6kh1>3; or to keep the dice above 3, write [d for d in 4d6 if d > 3]",
				"donnez-lui son nombre, comme dans 4d6kh1>3 ; ou, pour garder les dés au-dessus de 3, écrivez [d for d in 4d6 if d > 3]"))
	} else if conditional || clamps {
		b.fail(first.Span, msg.Fail(msg.Syntax, "%s needs a number attached to it", "%s doit être suivi d'un nombre, sans espace", first.Text).
			Advise("for example %s1, or %s(n) for a variable or a negative number", "par exemple %s1, ou %s(n) pour une variable ou un nombre négatif", first.Text, first.Text))
	}
	return m, parts
}

func nextSign(parts []part) string {
	if len(parts) == 0 {
		return ""
	}
	return parts[0].Text
}

func comparison(sign string) (dice.Compare, bool) {
	for c := dice.Equal; c <= dice.GreaterOrEqual; c++ {
		if c.String() == sign {
			return c, true
		}
	}
	return 0, false
}
