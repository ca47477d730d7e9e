package compile

import (
	"errors"
	"slices"

	"github.com/conteur/conteur/lang/internal/games"
	"github.com/conteur/conteur/lang/internal/syntax"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/msg"
)

// TestSite is one place that rolls a game's test.
type TestSite struct {
	Site value.Site
	Game *rules.Game

	args   rules.Args // the clauses whose values are written out
	holes  []int      // the clause of each operand
	places []clausePlace
}

type clausePlace struct {
	name string
	syntax.Span
}

// Bind returns the clauses that the site has with these operands.
func (s *TestSite) Bind(args *rules.Args, operands []value.Value) error {
	*args = s.args
	for i, hole := range s.holes {
		n := operands[i].Int()
		if operands[i].Kind() != value.Int || hole != rules.StyleDice && s.Game.Clauses[hole].Choices != nil {
			var err error
			if n, err = s.read(hole, operands[i]); err != nil {
				return err
			}
		}
		args.Set(hole, n)
	}
	return nil
}

func (s *TestSite) read(hole int, v value.Value) (int64, error) {
	if hole == rules.StyleDice {
		return v.Number()
	}
	return ClauseValue(&s.Game.Clauses[hole], v)
}

// ClauseValue turns what a script gave a clause into the number that a game takes.
func ClauseValue(clause *rules.Clause, v value.Value) (n int64, err error) {
	switch kind := v.Kind(); {
	case clause.Role == rules.Difficulty && (kind == value.Test || kind == value.Duel):
		err = testAsDifficulty()
	case clause.Choices != nil && kind == value.String:
		if n = int64(games.Choice(clause, words.Fold(v.Str()))); n < 0 {
			err = unknownChoice(clause, v.Str())
		}
	case clause.Choices != nil && clause.Role != rules.Level:
		err = words.SuggestOrList(msg.Fail(msg.Type, "%s takes a word, not %s", "%s attend un mot, pas %s", clause.Words[0], v.Describe()), "", games.ChoiceWords(clause))
	default:
		n, err = v.Number()
	}
	if said, ok := errors.AsType[*msg.Error](err); ok {
		said.Clause = clause.Words[0]
	}
	return n, err
}

// Blame returns the place of the clause that err is about, or else whole.
func (s *TestSite) Blame(err error, whole syntax.Span) syntax.Span {
	if said, ok := errors.AsType[*msg.Error](err); ok {
		if i := slices.IndexFunc(s.places, func(p clausePlace) bool { return p.name == said.Clause }); i >= 0 {
			return s.places[i].Span
		}
	}
	return whole
}

func testAsDifficulty() *msg.Error {
	return msg.Fail(msg.Type, "a difficulty is a number, never the result of a test", "une difficulté est un nombre, jamais le résultat d'un test").
		Advise("for an opposed test, write against; for its number, read .value", "pour un test en opposition, écrivez contre ; pour sa valeur, lisez .value")
}

func unknownChoice(clause *rules.Clause, word string) *msg.Error {
	err := msg.Fail(msg.Name, "%s is not a choice of %s", "%s n'est pas un choix possible pour %s", words.Clip(word, 60), clause.Words[0])
	return words.SuggestOrList(err, word, games.ChoiceWords(clause))
}

func levelWords(game *rules.Game) []string {
	if i := game.ClauseFor(rules.Level); i >= 0 {
		return games.ChoiceWords(&game.Clauses[i])
	}
	return nil
}

func isStyle(word string) bool {
	return slices.ContainsFunc(games.All(), func(game *rules.Game) bool {
		i := game.ClauseFor(rules.Style)
		return i >= 0 && games.Choice(&game.Clauses[i], word) >= 0
	})
}

// gameOf returns the game that a test's head names, or nil.
func gameOf(head syntax.Node) *rules.Game {
	if name, ok := head.(*syntax.Name); ok {
		return games.Named(name.Folded)
	}
	if dice, ok := head.(*syntax.Dice); ok && dice.Is2d6 {
		return games.All()[0]
	}
	return nil
}

func (c *compiler) test(dst Reg, n *syntax.Test) *Shape {
	game := gameOf(n.Head)
	if game == nil {
		return c.strayWord(n)
	}
	first, errors := c.free, len(c.errors)
	site := c.clauses(game, n)
	if len(site.holes) == 0 && len(c.errors) == errors {
		test, err := games.Prepare(game, site.args, nil, 0)
		if err != nil {
			return c.fail(site.Blame(err, n.Span), err)
		}
		if _, tries := test.Handicap(); tries && c.side == rightSide {
			return c.fail(n.Span, value.HandicapOnTheRight())
		}
	}
	c.emit(Test, dst, first, c.free-first, push(&c.Tests, site), n.Span)
	difficulty := game.ClauseFor(rules.Difficulty)
	return &Shape{kind: value.Test, game: game, unjudged: difficulty >= 0 && !site.args.Has(difficulty)}
}

// strayWord explains a word that follows something other than a test.
func (c *compiler) strayWord(n *syntax.Test) *Shape {
	word := n.Clauses[0].Word
	if name, ok := n.Head.(*syntax.Name); ok && c.lookup(name) == nil && c.scope.Macro(name.Folded) == nil && !c.lenient {
		return c.unknown(name)
	}
	err := msg.Fail(msg.Syntax, "unexpected word %s", "mot inattendu : %s", words.Clip(word.Written, 60))
	if slices.ContainsFunc(games.All(), func(game *rules.Game) bool { return games.Clause(game, word.Folded) >= 0 }) {
		return c.fail(word.Span, err.Advise("a clause comes right after 2d6, bonusmalus or ponant. To compare plain dice, write 1d20 >= 12",
			"une clause suit directement 2d6, bonusmalus ou ponant. Pour comparer des dés simples, écrivez 1d20 >= 12"))
	}
	err = err.Advise("an operator is missing before it. A label goes in brackets, 1d8[fire], and a comment after #",
		"il manque un opérateur juste avant. Une étiquette s'écrit entre crochets, 1d8[feu], et un commentaire après #")
	return c.fail(word.Span, syntax.AdviseWord(words.Suggest(err, word.Written, []string{"times", "against", "rolled", "then", "else", "and"}), word.Folded))
}

// clauses pairs the words of a test with the game's clauses. It compiles those
// that are not written out into consecutive registers, which stay reserved.
func (c *compiler) clauses(game *rules.Game, n *syntax.Test) TestSite {
	site := TestSite{Site: c.site(), Game: game}
	for _, written := range n.Clauses {
		i := games.Clause(game, written.Word.Folded)
		if i < 0 {
			err := unknownClause(game, c.fn.Source.Text[n.Head.Where().Start:n.Head.Where().End], written.Word)
			if c.lookup(written.Word) != nil && len(site.places) > 0 && site.places[len(site.places)-1].name == "style" {
				err = err.Advise("a style's number from a variable goes in brackets: (%s)", "le nombre d'un style, tiré d'une variable, s'écrit entre parenthèses : (%s)", written.Word.Written)
			}
			c.fail(written.Word.Span, err)
			break // the words after it may be paired wrongly
		}
		clause := &game.Clauses[i]
		if site.args.Has(i) {
			c.fail(written.Word.Span, msg.Fail(msg.Name, "the clause %s is given twice", "la clause %s est donnée deux fois", clause.Words[0]))
			continue
		}
		node, extra := written.Value, written.Extra
		if call, ok := node.(*syntax.Call); ok && games.Choice(clause, call.Name.Folded) >= 0 && len(call.Args) == 1 && extra == nil {
			node, extra = call.Name, call.Args[0].X // style attention(n)
		}
		if node == nil {
			c.fail(written.Word.Span, words.SuggestOrList(msg.Fail(msg.Syntax, "%s needs a value after it", "%s doit être suivi d'une valeur", written.Word.Written), "", games.ChoiceWords(clause)))
			break
		}
		place := clausePlace{clause.Words[0], syntax.Span{Start: written.Word.Start, End: node.Where().End}}
		c.fillClause(&site, i, node)
		if extra != nil && clause.Role != rules.Style {
			c.fail(extra.Where(), msg.Fail(msg.Syntax, "%s takes one value, and this is a second", "%s prend une seule valeur, et en voici une seconde", written.Word.Written).
				Advise("to give the faces of real dice, put rolled before them", "pour donner les faces de vrais dés, faites-les précéder de lancé"))
		} else if extra != nil {
			place.End = extra.Where().End
			c.fillClause(&site, rules.StyleDice, extra)
		}
		site.places = append(site.places, place)
	}
	return site
}

func (c *compiler) fillClause(site *TestSite, i int, node syntax.Node) {
	v, constant := c.literal(node)
	if i != rules.StyleDice {
		v, constant = c.clauseConstant(&site.Game.Clauses[i], node)
	}
	site.args.Set(i, 0)
	if constant {
		n, err := site.read(i, v)
		if site.args.Set(i, n); err != nil {
			c.fail(node.Where(), err)
		}
		return
	}
	site.holes = append(site.holes, i)
	shape := c.expr(c.reserve(1), node, number)
	if i == site.Game.ClauseFor(rules.Difficulty) && shape != nil && shape.kind == value.Test && shape.via == nil {
		c.fail(node.Where(), testAsDifficulty())
	}
}

// clauseConstant returns a clause's value if it is written out. A bare word is a
// choice; only a level, which is a number, may otherwise be a variable.
func (c *compiler) clauseConstant(clause *rules.Clause, node syntax.Node) (value.Value, bool) {
	name, isWord := node.(*syntax.Name)
	if !isWord || clause.Choices == nil {
		return c.literal(node)
	}
	isVariable := c.lookup(name) != nil || c.scope.Macro(name.Folded) != nil
	switch isChoice := games.Choice(clause, name.Folded) >= 0; {
	case clause.Role == rules.Level && !isChoice && (isVariable || c.lenient):
		return value.Value{}, false
	case clause.Role == rules.Level && isVariable:
		c.fail(name.Span, msg.Fail(msg.Name, "%s is both a level and a name of this script", "%s est à la fois un niveau et un nom de ce script", name.Written).
			Advise(`write (%s) for your own, or "%s" for the level`, `écrivez (%s) pour le vôtre, ou "%s" pour le niveau`, name.Written, name.Written))
		return value.Value{}, false
	case isVariable && !isChoice:
		c.fail(name.Span, unknownChoice(clause, name.Written).Advise("to take it from a variable, write %s (%s)", "pour le lire dans une variable, écrivez %s (%s)", clause.Words[0], name.Written))
		return value.Value{}, false
	}
	return value.OfString(name.Written), true
}

func unknownClause(game *rules.Game, head string, word *syntax.Name) *msg.Error {
	err := msg.Fail(msg.Name, "%s has no clause %s", "%s n'a pas de clause %s", head, words.Clip(word.Written, 60))
	var usual, all []string
	for i := range game.Clauses {
		clause := &game.Clauses[i]
		if choice := games.Choice(clause, word.Folded); choice >= 0 {
			return err.Advise("write %s %s", "écrivez %s %s", clause.Words[0], word.Written)
		}
		if all = append(all, clause.Words...); clause.Role != rules.House && clause.Role != rules.Reading {
			usual = append(usual, clause.Words[0])
		}
	}
	return syntax.AdviseWord(words.Suggest(words.SuggestOrList(err, "", usual), word.Written, append(all, "against", "rolled", "times")), word.Folded)
}

func (c *compiler) set(n *syntax.Set) {
	c.outsideMacros("set", n.Span)
	var names []string
	for i, rule := range games.Rules() {
		if names = append(names, rule.Words[0]); !games.Spells(&rule.Entry, n.Word.Folded) {
			continue
		}
		r := c.reserve(1)
		if v, constant := c.clauseConstant(rule.Clause, n.Value); !constant {
			c.expr(r, n.Value, number)
		} else if _, err := RuleValue(rule, v); err != nil {
			c.fail(n.Value.Where(), err)
		} else {
			c.constant(r, v, n.Span)
		}
		c.emit(Set, None, r, None, int32(i), n.Value.Where())
		return
	}
	err := msg.Fail(msg.Name, "there is no house rule %s", "il n'y a pas de règle maison %s", words.Clip(n.Word.Written, 60))
	c.fail(n.Word.Span, words.SuggestOrList(err, n.Word.Written, names))
}

// RuleValue checks what a script gave a house rule.
func RuleValue(rule games.Rule, v value.Value) (int64, error) {
	n, err := ClauseValue(rule.Clause, v)
	if err != nil {
		return 0, err
	}
	return n, rule.Check(n)
}
