package compile

import (
	"math/big"

	"github.com/conteur/conteur/lang/internal/syntax"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/msg"
)

// StudyKind is the question that a Study asks.
type StudyKind uint8

// The kinds of Study.
const (
	Odds StudyKind = iota
	Sim
	Chance
	Advise
)

// Study is a question about rolls that are not made. The run of its Analyse
// instruction is the trials, the sweep's list, and the visible locals; or, for
// Advise, the operands of its Test.
type Study struct {
	Kind     StudyKind
	Stmt     *syntax.Stmt
	Subjects []Subject
	Sweep    string // the variable, or ""
	Test     TestSite
	Accepts  int32 // the orders of its two subjects that Chance accepts
}

// Subject is one expression under study. Its function takes the visible locals,
// then the sweep's value.
type Subject struct {
	Source   string
	At       syntax.Span
	Function int32
	Percent  *big.Rat // instead, for one side of a Chance
}

// capture lays out the run of an Analyse, and returns its first register.
func (c *compiler) capture(at syntax.Span, trials, sweep syntax.Node) Reg {
	first := c.reserve(2 + len(c.locals))
	for i, node := range [2]syntax.Node{trials, sweep} {
		if node == nil {
			c.constant(first+Reg(i), value.Value{}, at)
		} else {
			c.expr(first+Reg(i), node, 0)
		}
	}
	for i := 0; i < len(c.locals) && len(c.errors) == 0; i++ {
		v := c.locals[i]
		c.note(reads, v)
		c.emit(Move, first+Reg(2+i), v.reg, None, 0, at)
	}
	return first
}

func (c *compiler) subject(node syntax.Node, source string, sweep *syntax.Name, u use) Subject {
	if c.captured += len(c.locals); c.captured > 100*maxLocals {
		c.fail(node.Where(), tooManyLocals())
		return Subject{}
	}
	index := int32(len(c.Functions))
	inner := c.function("", c.fn.Source)
	inner.inStudy, inner.unseen, inner.conditional = true, true, c.conditional
	for _, v := range c.locals {
		inner.declare(v.name, inner.reserve(1), v.shape.through(v), v.copied)
	}
	if sweep != nil {
		inner.declare(sweep, inner.reserve(1), nil, true)
	}
	dst := inner.reserve(1)
	inner.expr(dst, node, u)
	inner.emit(Return, None, dst, None, 0, node.Where())
	return Subject{Source: source, At: node.Where(), Function: index}
}

func (c *compiler) odds(s *syntax.Stmt, n *syntax.Odds) {
	study, word := Study{Kind: Odds, Stmt: s}, "odds"
	if n.Trials != nil {
		study.Kind, word = Sim, "sim"
	}
	c.outsideMacros(word, n.Span)
	var sweep syntax.Over
	if n.Sweep != nil {
		sweep, study.Sweep = *n.Sweep, n.Sweep.Name.Written
	}
	first := c.capture(n.Span, n.Trials, sweep.In)
	for _, subject := range n.Subjects {
		study.Subjects = append(study.Subjects, c.subject(subject.Node, subject.Shown, sweep.Name, asked|number))
	}
	c.emit(Analyse, first, first, c.free-first, push(&c.Studies, study), n.Span)
}

func (c *compiler) advise(s *syntax.Stmt, n *syntax.Verb) {
	c.outsideMacros("advise", n.Span)
	test, ok := n.X.(*syntax.Test)
	if !ok || gameOf(test.Head) == nil || gameOf(test.Head).ClauseFor(rules.Style) < 0 {
		c.fail(n.X.Where(), msg.Fail(msg.Type, "advise takes a test that has styles, written out", "advise attend un test à styles, écrit en toutes lettres").
			Advise("for example: advise ponant rank 6 spec veteran vs 8", "par exemple : advise ponant rang 6 spé vétéran diff 8"))
		return
	}
	game, first, errors := gameOf(test.Head), c.free, len(c.errors)
	site := c.clauses(game, test)
	if !site.args.Has(game.ClauseFor(rules.Difficulty)) && len(c.errors) == errors {
		c.fail(test.Span, msg.Fail(msg.Rule, "advise ranks styles by their chance of success, so it needs a difficulty", "advise classe les styles par chance de réussite : il lui faut une difficulté").
			Advise("add vs and a number", "ajoutez vs ou diff, et un nombre"))
	}
	c.emit(Analyse, c.reserve(1), first, Reg(len(site.holes)), push(&c.Studies, Study{Kind: Advise, Stmt: s, Test: site}), n.Span)
}

func (c *compiler) isChance(node syntax.Node) bool {
	call, ok := node.(*syntax.Call)
	return ok && call.Name.Folded == "chance" && c.scope.Macro("chance") == nil
}

func misplacedChance() *msg.Error {
	return msg.Fail(msg.Syntax, "chance takes one expression, and is compared with a percentage in an assert", "chance prend une expression, et se compare à un pourcentage dans un assert").
		Advise("write assert chance(1d6 >= 4) >= 50%, or see it with odds", "écrivez assert chance(1d6 >= 4) >= 50%, ou affichez-la avec odds")
}

func (c *compiler) chance(dst Reg, n *syntax.Binary) *Shape {
	c.outsideMacros("chance", n.Span)
	study := Study{Kind: Chance, Accepts: orderMask(n.Op)}
	for _, node := range [2]syntax.Node{n.Left, n.Right} {
		percent, isPercent := node.(*syntax.Percent)
		switch call, _ := node.(*syntax.Call); {
		case !c.inAssert || study.Accepts == 0 || !isPercent && (!c.isChance(node) || len(call.Args) != 1):
			return c.fail(node.Where(), misplacedChance())
		case isPercent:
			study.Subjects = append(study.Subjects, Subject{Percent: percent.Value})
		default:
			study.Subjects = append(study.Subjects, c.subject(call.Args[0].X, "", nil, asked))
		}
	}
	first := c.capture(n.Span, nil, nil)
	c.emit(Analyse, dst, first, c.free-first, push(&c.Studies, study), n.Span)
	return plain(value.Bool)
}
