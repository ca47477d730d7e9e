package syntax

import (
	"slices"
	"strings"

	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/rules/msg"
)

func decimal() *msg.Error {
	return msg.Fail(msg.Syntax, "numbers are whole: there are no decimals", "les nombres sont entiers : il n'y a pas de décimales").
		Advise("multiply, then divide: for 1.5 times, write * 3 / 2", "multipliez puis divisez : pour 1,5 fois, écrivez * 3 / 2")
}

func (l *lexer) scanNumber(rest string) {
	whole := digitsAt(rest)
	width := whole
	if byteAt(rest, width) == '.' && isDigit(byteAt(rest, width+1)) {
		width += 1 + digitsAt(rest[width+1:])
	}
	after := rest[width:]
	if sign := trimSpace(after); byteAt(sign, 0) == '%' && l.isPercent(trimSpace(sign[1:])) {
		l.emit(PercentSign, len(rest)-len(sign)+1, rest[:width], rest[:width]+"%")
		l.operand = false
		return
	}
	if width > whole {
		l.fail(width, decimal())
	}
	l.emit(Digits, width, rest[:whole], rest[:width])
	l.operand = false
	switch word := wordAt(after); {
	case startsDie(after):
		l.scanDie()
	case byteAt(after, 0) == '#' && len(l.tokens) == 1 && startsDie(after[1+digitsAt(after[1:]):]):
		l.fail(1, msg.Fail(msg.Syntax, "# starts a comment here, and repeats nothing", "ici, # commence un commentaire et ne répète rien").
			Advise("to repeat a roll, write 3 times 1d20", "pour répéter un jet, écrivez 3 fois 1d20"))
	case word == "":
		l.scanLabel()
	case word[0]|0x20 == 'd':
		l.fail(len(word), msg.Fail(msg.Syntax, "the die's number of sides is missing", "il manque le nombre de faces du dé").
			Advise("write 2d6, 1d%, 4dF, or 2d(sides) for a variable", "écrivez 2d6, 1d%, 4dF, ou 2d(faces) pour une variable"))
	default:
		l.fail(len(word), msg.Fail(msg.Syntax, "%s cannot be attached to a number", "%s ne peut pas être collé à un nombre", words.Clip(word, 40)).
			Advise("to roll several times, write 3 times 1d6; to multiply, 3 * x", "pour lancer plusieurs fois, écrivez 3 fois 1d6 ; pour multiplier, 3 * x"))
	}
}

// isPercent tells a percentage from a remainder by what follows the sign. At a
// line end, the remainder goes on unless there is a chance to compare with.
func (l *lexer) isPercent(after string) bool {
	if after == "" || after[0] == '#' {
		return slices.ContainsFunc(l.tokens, func(t Token) bool { return t.Kind == Word && t.Text == "chance" })
	}
	return !startsOperand(after)
}

func startsOperand(s string) bool {
	word, r := words.Fold(wordAt(s)), firstRune(s)
	return word != "" && word != "and" && word != "or" || r == '(' || r == '[' || r == '{' || isMinus(r) || r == '+' || isDigit(byteAt(s, 0))
}

// startsDie reports whether s starts with a d and its sides.
func startsDie(s string) bool {
	sides := byteAt(s, 1)
	return byteAt(s, 0)|0x20 == 'd' && (isDigit(sides) || sides == '%' || sides == '(' || sides|0x20 == 'f')
}

// isDieWord tells d6, dF and d% from the names d20_bonus and dfoo, and from d%2.
func isDieWord(s string) bool {
	word := strings.ToLower(wordAt(s))
	switch {
	case s[1] == '%':
		return !isDigit(byteAt(s, 2)) && byteAt(s, 2) != '('
	case s[1]|0x20 != 'f':
		return !strings.Contains(word, "_")
	}
	for word = word[2:]; word != ""; {
		n := max(digitsAt(word), len(modifierAt(word)))
		if n == 0 {
			return false
		}
		word = word[n:]
	}
	return true
}

func modifierAt(s string) string {
	for _, name := range [...]string{"kh", "kl", "k", "dh", "dl", "rr", "ro", "r", "min", "max", "f", "!!", "!p", "!"} {
		if len(s) >= len(name) && strings.EqualFold(s[:len(name)], name) {
			return name
		}
	}
	return ""
}

func (l *lexer) piece(width int, text string) { l.emit(Piece, width, text, l.rest()[:width]) }

func (l *lexer) scanDie() {
	l.piece(1, "d")
	if sides := l.rest()[0]; sides == '%' {
		l.piece(1, "100")
	} else if sides|0x20 == 'f' {
		l.piece(1, "F")
	}
	l.scanPieces()
}

// scanPieces reads what is attached to dice, up to their end or a bracket.
func (l *lexer) scanPieces() {
	for l.operand = false; ; {
		rest, last := l.rest(), l.last()
		digits, modifier := digitsAt(rest), modifierAt(rest)
		comparison := countAt(rest)
		switch {
		case digits > 0:
			l.piece(digits, rest[:digits])
		case byteAt(rest, 0) == '(' && last.Kind == Piece && !isDigit(last.Text[0]):
			l.depth++
			l.emit(Mark, 1, openDice, "(")
			l.push(inDice)
			return
		case comparison != "":
			l.piece(len(comparison), comparison)
		case strings.HasPrefix(rest, "!=") && byteAt(rest, 2) != '=' && countAt(rest[1:]) == "":
			return
		case modifier != "" && knownModifiers(rest):
			if modifier[len(modifier)-1] == '!' && countAt(rest[len(modifier):]) == "=" {
				n := rest[len(modifier)+1:]
				n = n[:max(1, digitsAt(n))]
				l.fail(len(modifier)+1, msg.Fail(msg.Syntax, "!= attached to dice could mean explode, or not equal", "!= collé à des dés peut signifier exploser, ou différent de").
					Advise("to explode, write 1d6!%s; to compare, add spaces: 1d6 != %s", "pour exploser, écrivez 1d6!%s ; pour comparer, ajoutez des espaces : 1d6 != %s", n, n))
			}
			l.piece(len(modifier), modifier)
		case wordAt(rest) != "":
			l.fail(len(wordAt(rest)), foreignModifier(wordAt(rest)))
			l.piece(len(wordAt(rest)), "?")
		default:
			l.scanLabel()
			return
		}
	}
}

// knownModifiers reports whether the next few letters are all modifiers.
func knownModifiers(s string) bool {
	for i := 0; i < 4 && words.Starts(firstRune(s)); i++ {
		modifier := modifierAt(s)
		if modifier == "" {
			return false
		}
		s = s[len(modifier):]
	}
	return true
}

// countAt returns the comparison that s starts with, if a number or a bracket is
// attached to it. Before anything else, it compares the total.
func countAt(s string) string {
	sign := signAt(s)
	switch sign {
	case "<", "<=", ">", ">=", "=":
		n := s[len(sign):]
		if digits := digitsAt(n); digits > 0 && !startsDie(n[digits:]) || byteAt(n, 0) == '(' {
			return sign
		}
	}
	return ""
}

// foreignModifier refuses a modifier, and says what to write if another roller has it.
func foreignModifier(word string) *msg.Error {
	name := strings.ToLower(word[:strings.IndexAny(word+"0", "0123456789")])
	differs := msg.Fail(msg.Syntax, "the modifier %s means different things in different rollers", "le modificateur %s n'a pas le même sens d'un lanceur de dés à l'autre", name)
	err := msg.Fail(msg.Syntax, "unknown dice modifier %s", "modificateur de dés inconnu : %s", words.Clip(name, 40))
	switch name {
	case "d":
		n := word[1:][:digitsAt(word[1:])]
		return differs.Advise("write dl%s to drop the lowest, or dh%s to drop the highest; a rolled number of dice is (1d4)d6",
			"écrivez dl%s pour écarter les plus bas, ou dh%s pour les plus hauts ; un nombre de dés tiré au sort s'écrit (1d4)d6", n, n)
	case "cs", "cf":
		return differs.Advise("to count successes and failures, write 5d10>=8f1; for a critical, let d = 1d20 and test d",
			"pour compter réussites et échecs, écrivez 5d10>=8f1 ; pour un critique, let d = 1d20 puis testez d")
	case "x", "e", "xo":
		return err.Advise("to explode, write ! as in 1d6!; to multiply, write *", "pour exploser, écrivez ! comme dans 1d6! ; pour multiplier, écrivez *")
	case "mi", "ma":
		return err.Advise("write min or max, as in 4d6min2", "écrivez min ou max, comme dans 4d6min2")
	case "p", "pl", "ph":
		return err.Advise("to drop dice, write dl or dh, as in 4d6dl1", "pour écarter des dés, écrivez dl ou dh, comme dans 4d6dl1")
	case "s", "sa", "sd":
		return err.Advise("to sort dice, write sort(4d6)", "pour trier des dés, écrivez sort(4d6)")
	case "adv", "dis":
		return AdviseWord(err, name)
	}
	return err.Advise("the modifiers are kh kl dh dl ! !! !p r ro min max, and a count such as >=8; a variable goes in brackets, as in kh(n)",
		"les modificateurs sont kh kl dh dl ! !! !p r ro min max, et un décompte comme >=8 ; une variable s'écrit entre parenthèses, comme dans kh(n)")
}

// scanLabel reads [fire]. After a space it must start with a letter, so that a
// missing comma between lists is still an error.
func (l *lexer) scanLabel() {
	rest := trimSpace(l.rest())
	spaced := len(rest) < len(l.rest())
	if byteAt(rest, 0) != '[' || spaced && (l.top().trials || wordAt(rest[1:]) == "") {
		return
	}
	l.at, l.spaced = len(l.line)-len(rest), spaced
	end := strings.IndexByte(rest, ']') + 1
	if end == 0 {
		end = len(rest)
		l.fail(1, msg.Fail(msg.Syntax, "this label's [ is never closed", "le [ de cette étiquette n'est jamais fermé"))
	}
	label := strings.Map(plainText, rest[:end])
	l.emit(Piece, end, label, label)
}

func plainText(r rune) rune {
	switch {
	case r == '’' || r == '‘':
		return '\''
	case isSpace(r):
		return ' '
	}
	return r
}

// AdviseWord gives err a hint if a folded word is one that other rollers or other
// languages have, or a modifier that has come loose from its dice.
func AdviseWord(err *msg.Error, word string) *msg.Error {
	switch word {
	case "adv", "dis", "advantage", "disadvantage":
		return err.Advise("write 2d20kh1 for advantage, and 2d20kl1 for disadvantage", "écrivez 2d20kh1 pour l'avantage, et 2d20kl1 pour le désavantage")
	case "roll", "lance", "lancer", "jet":
		return err.Advise("write the dice alone, or after /roll", "écrivez les dés seuls, ou après /roll")
	case "var", "const", "soit":
		return err.Advise("it is written like this: %s", "cela s'écrit ainsi : %s", formExample("let"))
	case "def", "func", "function", "fn", "fonction":
		return err.Advise("it is written like this: %s", "cela s'écrit ainsi : %s", formExample("macro"))
	case "si", "alors", "sinon", "elif", "continue":
		return err.Advise("use if: %s", "employez if : %s", formExample("if"))
	case "exit", "q":
		return err.Advise("to leave, write quit", "pour sortir, écrivez quitter")
	case "vrai", "faux", "et", "ou", "non":
		return err.Advise("write true, false, and, or, not", "écrivez true, false, and, or, not")
	case "save":
		return err.Advise("it is written like this: %s", "cela s'écrit ainsi : %s", `save "party.roll"`)
	}
	if modifier := modifierAt(word); modifier != "" && len(word) > len(modifier) && digitsAt(word[len(modifier):]) == len(word)-len(modifier) {
		return err.Advise("a modifier is attached to its dice, before any label: 4d6kh3[fire]", "un modificateur se colle à ses dés, avant toute étiquette : 4d6kh3[feu]")
	}
	return err
}
