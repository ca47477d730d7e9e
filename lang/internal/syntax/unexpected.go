package syntax

import (
	"strings"

	"github.com/conteur/conteur/lang/internal/games"
	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/rules/msg"
)

func missingAfter(token Token) *msg.Error {
	return msg.Fail(msg.Syntax, "something is missing after %s", "il manque quelque chose après %s", words.Clip(token.written, 40))
}

// unexpected words a parse error from the tokens around it, since participle's
// own messages name Go types.
func unexpected(tokens []Token, index int) (Span, error) {
	index = min(index, len(tokens))
	if index == len(tokens) || index > 0 && tokens[index].written == "" && tokens[index].Kind == Mark && tokens[index].Text != styleDice {
		last := joined(tokens[:index], index-1)
		return last.Span, adviseForm(missingAfter(last), tokens[:index])
	}
	token := joined(tokens, index)
	err := msg.Fail(msg.Syntax, "unexpected %s", "%s est inattendu ici", words.Clip(token.written, 40))
	if index == 0 {
		return token.Span, adviseToken(err, Token{}, token)
	}
	// The statement may start with a mistyped keyword.
	if first := tokens[0]; first.Kind == Word && (index == 1 || tokens[1].Kind == ClauseWord) && token.Text != "(" && token.Text != "[" {
		unknown := msg.Fail(msg.Syntax, "unknown word %s", "mot inconnu : %s", words.Clip(first.written, 40))
		if near := words.Closest(first.Text, StatementWords()); near != first.Text {
			unknown = words.Suggest(unknown, first.Text, StatementWords())
		}
		if unknown = AdviseWord(unknown, first.Text); unknown.Hint.EN != "" {
			return first.Span, unknown
		}
	}
	return token.Span, adviseToken(adviseForm(err, tokens[:index]), tokens[index-1], token)
}

// joined returns the token at an index, or all the dice notation that it is part of.
func joined(tokens []Token, index int) Token {
	for index > 0 && tokens[index].Kind == Piece && (tokens[index-1].Kind == Piece || tokens[index-1].Kind == Digits) {
		index--
	}
	token := tokens[index]
	for i := index + 1; i < len(tokens) && (token.written == "" || tokens[i].Kind == Piece); i++ {
		token.End, token.written = tokens[i].End, token.written+tokens[i].written
	}
	return token
}

func adviseToken(err *msg.Error, previous, token Token) *msg.Error {
	is := func(t Token, sign string) bool { return t.Kind != String && t.Text == sign }
	switch {
	case previous.Kind == Face || previous.Kind == Mark && is(previous, "rolled"):
		return err.Advise("rolled takes numbers, and ends a statement or a bracketed group: (2d6 rolled 3 5) + 1",
			"lancé prend des nombres et termine une instruction ou une parenthèse : (2d6 lancé 3 5) + 1")
	case is(token, "(") && previous.Kind == Word:
		return err.Advise("attach the bracket of a call: %s(…)", "collez la parenthèse d'un appel : %s(…)", previous.written)
	case is(token, "[") && previous.Kind == Word:
		return err.Advise("attach the bracket of an index: %s[1]", "collez le crochet d'un indice : %s[1]", previous.written)
	case is(token, "/") && (is(previous, "/") || previous.Kind == 0):
		return err.Advise("a comment starts with #, a roll may start with /r, and / already rounds down",
			"un commentaire commence par #, un jet peut commencer par /r, et / arrondit déjà vers le bas")
	case is(token, ",") && previous.Kind == Digits && err.Hint.EN == "":
		return err.Advise("numbers are whole, and a list goes in brackets: [1, 5]", "les nombres sont entiers, et une liste s'écrit entre crochets : [1, 5]")
	case is(token, "=") && previous.Kind != FormWord && !strings.Contains(err.Hint.EN, formExample("set")):
		return err.Advise("to compare, write ==", "pour comparer, écrivez ==")
	case err.Hint.EN != "":
	case previous.Kind == Word && games.Named(previous.Text) != nil:
		return err.Advise("each number of a test follows its clause: %s", "chaque nombre d'un test suit sa clause : %s", games.Named(previous.Text).Example)
	case token.Kind == Digits || token.Kind == String || token.Kind == StringHead || is(token, "("):
		return err.Advise("an operator or a comma is missing before it; dice take no spaces, as in 3d6",
			"il manque un opérateur ou une virgule juste avant ; les dés s'écrivent sans espace, comme 3d6")
	}
	return err
}

// adviseForm recalls the shape of the innermost form that was being read.
func adviseForm(err *msg.Error, tokens []Token) *msg.Error {
	closed := 0
	for i := len(tokens) - 1; i >= 0; i-- {
		token := tokens[i]
		if token.Kind != Mark && token.Kind != FormWord && token.Kind != VerbWord {
			continue
		}
		switch token.written {
		case ")", "]", "}":
			closed++
		case "(", "[", "{":
			if closed--; closed < 0 && token.Text == openRecord {
				return adviseRecord(err)
			} else if closed < 0 && token.Text != "{" {
				return err
			}
		}
		if example := formExample(token.Text); closed <= 0 && example != "" && (token.Text != "for" || token.Kind == FormWord) {
			return err.Advise("it is written like this: %s", "cela s'écrit ainsi : %s", example)
		}
	}
	return err
}

func adviseRecord(err *msg.Error) *msg.Error {
	return err.Advise("a record is {name: value}. To keep the best of several rolls, write max(a, b) or highest([a, b], n)",
		"une fiche s'écrit {nom: valeur}. Pour garder le meilleur de plusieurs jets, écrivez max(a, b) ou highest([a, b], n)")
}

func formExample(word string) string {
	return map[string]string{
		"let":    "let hp = 2d8 + 3",
		"macro":  "macro hit(bonus = 0) = 1d20 + bonus",
		"if":     "if a > 1 then 2 else 3, if a > 1 { … } else { … }",
		"match":  `match 1d6 { 1..2: "low", else: "high" }`,
		"for":    "for x in 1..3 { print x }",
		"while":  "while hp > 0 { hp -= 1d6 }",
		"set":    "set straight 2",
		"sim":    "sim 10000 4d6kh3",
		"odds":   "odds 2d6 fac n, 2d6 hand n for n in 0..3",
		"assert": `assert x == 3, "why"`,
		"print":  `print "{x} gold"`,
	}[word]
}
