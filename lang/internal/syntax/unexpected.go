package syntax

import (
	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/rules/msg"
)

func missingAfter(token Token) *msg.Error {
	return msg.Fail(msg.Syntax, "something is missing after %s", "il manque quelque chose après %s", words.Clip(token.written, 40))
}

// unexpected words a parse error from the tokens around it, since participle's
// own messages name Go types.
func unexpected(tokens []Token, index int) (Span, error) {
	if index >= len(tokens) || index > 0 && tokens[index].written == "" && tokens[index].Kind == Mark && tokens[index].Text != styleDice {
		last := tokens[min(index, len(tokens))-1]
		return last.Span, adviseForm(missingAfter(last), tokens[:min(index, len(tokens))])
	}
	token, previous := tokens[index], Token{}
	if index > 0 {
		previous = tokens[index-1]
	}
	for i := index + 1; i < len(tokens) && (token.written == "" || tokens[i].Kind == Piece); i++ {
		token.End, token.written = tokens[i].End, token.written+tokens[i].written
	}
	err := adviseForm(msg.Fail(msg.Syntax, "unexpected %s", "%s est inattendu ici", words.Clip(token.written, 40)), tokens[:index])
	startsValue := token.Kind == Digits || token.Kind == String || token.Kind == StringHead || token.Kind == Mark && token.Text == "("
	switch {
	case previous.Kind == Face || previous.Text == "rolled" && previous.Kind == Mark:
		return token.Span, err.Advise("rolled takes numbers, and ends a statement or a bracketed group: (2d6 rolled 3 5) + 1",
			"lancé prend des nombres et termine une instruction ou une parenthèse : (2d6 lancé 3 5) + 1")
	case index == 1 && previous.Kind == Word && words.Closest(previous.Text, StatementWords()) != "" && words.Closest(previous.Text, StatementWords()) != previous.Text:
		return previous.Span, words.Suggest(unknownWord(previous), previous.Text, StatementWords())
	case token.Kind == Mark && token.Text == "(" && previous.Kind == Word:
		return token.Span, err.Advise("attach the bracket of a call: %s(…)", "collez la parenthèse d'un appel : %s(…)", previous.written)
	case token.Kind == Mark && token.Text == "[" && previous.Kind == Word:
		return token.Span, err.Advise("attach the bracket of an index: %s[1]", "collez le crochet d'un indice : %s[1]", previous.written)
	case token.Kind == Piece:
		return token.Span, err.Advise("modifiers and labels are attached to dice, as in 4d6kh3[fire]", "modificateurs et étiquettes se collent aux dés, comme dans 4d6kh3[feu]")
	case token.Text == "/" && previous.Text == "/" || index == 0 && token.Text == "/":
		return token.Span, err.Advise("a comment starts with #, and a roll may start with /r", "un commentaire commence par #, et un jet peut commencer par /r")
	case token.Kind == AssignOp && token.Text == "=" && previous.Kind != FormWord:
		return token.Span, err.Advise("to compare, write ==", "pour comparer, écrivez ==")
	case startsValue && err.Hint.EN == "":
		return token.Span, err.Advise("an operator or a comma is missing before it; dice take no spaces, as in 3d6",
			"il manque un opérateur ou une virgule juste avant ; les dés s'écrivent sans espace, comme 3d6")
	}
	return token.Span, err
}

func unknownWord(token Token) *msg.Error {
	return msg.Fail(msg.Syntax, "unknown word %s", "mot inconnu : %s", words.Clip(token.written, 40))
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
		if example := formExample(token.Text); closed <= 0 && example != "" {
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
