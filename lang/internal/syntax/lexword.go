package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/rules/msg"
)

func (l *lexer) scanWord(rest string) {
	written := wordAt(rest)
	word, after := words.Fold(written), rest[len(written):]
	last, top := l.last(), l.top()
	emit := func(kind Kind, text string, operand bool) {
		l.emit(kind, len(written), text, written)
		l.operand = operand
	}
	switch {
	case last.Kind == Mark && last.Text == ".":
		emit(Word, word, false)
	case l.expectsKey() && byteAt(trimSpace(after), 0) == ':':
		emit(KeyWord, word, false)
	case l.naming:
		if startsDie(rest) && isDieWord(rest) && rest[1] != '(' {
			l.fail(len(written), msg.Fail(msg.Syntax, "%s is a die, so it cannot be a name", "%s est un dé : ce ne peut pas être un nom", written))
		}
		emit(Word, word, last.Text == "set")
	case startsDie(rest) && isDieWord(rest):
		l.emit(Digits, 0, "", "")
		l.scanDie()
	case (l.start || l.branch) && l.scanStatementWord(English(word), written, after):
	case word == "else" || word == "then":
		l.scanBranchWord(word, written, after)
	case l.operand && (word == "if" || word == "match"):
		emit(Mark, word, true)
		if top.open++; word == "match" {
			top.matches++
		}
		l.depth++
	case l.operand && word == "not":
		emit(Prefix, word, true)
		l.continues = true
	case l.operand && (!Reserved(word) || word == "true" || word == "false"):
		emit(Word, word, false)
	default:
		l.scanLinkWord(English(word), written, after)
	}
}

func (l *lexer) expectsKey() bool {
	top, last := l.top(), l.last()
	first := len(l.tokens) == top.opener+1 || l.separated || last.Kind == Mark && last.Text == ","
	return first && (top.nest == inRecord || top.nest == inCall)
}

// scanLinkWord reads a word that follows a value.
func (l *lexer) scanLinkWord(word, written, after string) {
	top, kind, width := l.top(), ClauseWord, len(written)
	if next := wordAt(trimSpace(after)); word == "not" && strings.EqualFold(next, "in") {
		word, width = "not in", width+len(after)-len(trimSpace(after))+len(next)
		written += " " + next
	}
	switch word {
	case "and", "or", "in", "not in", "times", "against":
		kind = Operator
	case "if", "for", "rolled", "match", "not", "true", "false":
		kind = Mark
	default:
		word = words.Fold(written)
	}
	l.emit(kind, width, word, written)
	top.clauses, top.faces = kind == ClauseWord, word == "rolled"
	l.operand, l.naming, l.continues = !top.faces, word == "for", kind == Operator
}

func (l *lexer) scanBranchWord(word, written, after string) {
	top := l.top()
	if rest := trimSpace(after); word == "else" && top.nest == inArms && byteAt(rest, 0) == ':' {
		l.emit(Mark, len(written), elseArm, written)
		l.operand = false
		return
	}
	if word == "else" && len(l.tokens) == 0 {
		l.fail(len(written), msg.Fail(msg.Syntax, "else cannot start a line here: the line before was answered as soon as it ended",
			"else ne peut pas commencer une ligne ici : la ligne précédente a été exécutée dès sa fin").
			Advise("put else at the end of that line, as in } else {", "placez else à la fin de cette ligne, comme dans } else {"))
	}
	l.separated = false
	l.emit(Mark, len(written), word, written)
	top.clauses, top.faces = false, false
	l.operand, l.branch, l.continues = true, true, true
}

// scanStatementWord reads a keyword that starts a statement, unless what follows
// shows that it is a name.
func (l *lexer) scanStatementWord(word, written, after string) bool {
	next := trimSpace(after)
	if sign := signAt(next); isAssignment(sign) && word != "help" || byteAt(after, 0) == '.' || byteAt(after, 0) == '[' {
		return false
	}
	kind, is := VerbWord, l.start
	switch word {
	case "return", "break":
		is = true
	case "print":
		is = l.start || !endsStatement(next) && (signAt(next) == "" && !Reserved(wordAt(next)) || wordAt(next) == "if")
	case "seed", "advise", "help":
	case "use", "take":
		is = is && byteAt(after, 0) != '('
	case "save":
		is = is && opensString(firstRune(next))
	case "vars", "reload", "quit":
		is = is && len(l.tokens) == 0 && endsStatement(next)
	case "let", "macro", "set":
		kind, is = FormWord, is && byteAt(after, 0) != '('
	case "for", "while", "assert", "odds", "sim":
		kind = FormWord
	default:
		is = false
	}
	if !is {
		return false
	}
	l.emit(kind, len(written), word, written)
	l.operand, l.top().trials = true, word == "sim"
	l.naming = word == "let" || word == "macro" || word == "set" || word == "for"
	if word == "help" && !endsStatement(next) {
		topic := next[:strings.IndexAny(next+";", ";#")]
		l.at, l.spaced = len(l.line)-len(next), true
		l.emit(String, len(topic), strings.TrimFunc(topic, isSpace), strings.TrimFunc(topic, isSpace))
	}
	return true
}

// signAt returns the operator or punctuation that s starts with, as typed.
func signAt(s string) string {
	r, width := utf8.DecodeRuneInString(s)
	switch {
	case strings.HasPrefix(s, ".."):
		return ".."
	case (isMinus(r) || strings.ContainsRune("+*×/%=!<>", r)) && byteAt(s, width) == '=':
		return s[:width+1]
	case isMinus(r) || strings.ContainsRune("+*×/%=<>,:.…;", r):
		return s[:width]
	}
	return ""
}

func plainSign(sign string) string {
	switch r, width := utf8.DecodeRuneInString(sign); {
	case width <= 1:
		return sign
	case r == '×':
		return "*" + sign[width:]
	case r == '…':
		return ".."
	default:
		return "-" + sign[width:]
	}
}

func isAssignment(sign string) bool {
	sign = plainSign(sign)
	return sign == "=" || len(sign) == 2 && sign[1] == '=' && strings.IndexByte("+-*/%", sign[0]) >= 0
}

func (l *lexer) scanSign(rest string, r rune) {
	typed, top := signAt(rest), l.top()
	if typed == "" {
		_, width := utf8.DecodeRuneInString(rest)
		l.fail(width, strayCharacter(r))
		l.emit(Mark, width, "?", "?")
		return
	}
	sign, kind := plainSign(typed), Operator
	text, after := sign, byteAt(trimSpace(rest[len(typed):]), 0)
	switch {
	case isAssignment(sign):
		kind = AssignOp
	case l.operand && (sign == "-" || sign == "+" || sign == ".." && top.nest == inArms):
		kind = Prefix
	case sign == ".." && top.nest == inArms && (after == ':' || after == ','):
		kind, text = Mark, openRange
	case sign == "." && isDigit(after):
		l.fail(1+digitsAt(rest[1:]), decimal())
	case sign == ",":
		l.separated = false
		kind = Mark
	case sign == ":" || sign == "." || sign == ";":
		kind = Mark
	}
	definesMacro := kind == AssignOp && len(l.levels) == 1 && len(l.tokens) > 0 && l.tokens[0].Kind == FormWord && l.tokens[0].Text == "macro"
	l.emit(kind, len(typed), text, sign)
	if sign == "," {
		l.endClause()
	} else if kind != Prefix && sign != "." {
		top.clauses = false
	}
	l.operand, l.continues = true, sign != "."
	l.branch = definesMacro || sign == ":" && top.nest == inArms
}

func strayCharacter(r rune) *msg.Error {
	err := msg.Fail(msg.Syntax, "unexpected character %s", "caractère inattendu : %s", words.Printable(string(r)))
	switch r {
	case '\'', '‘', '’', '`':
		return err.Advise(`strings take double quotes: "text"`, `une chaîne s'écrit entre guillemets : "texte"`)
	case '&', '|':
		return err.Advise("write and, or write or", "écrivez and, ou bien or")
	case '!':
		return err.Advise("to explode dice, attach it: 1d6!. To negate, write not", "pour faire exploser des dés, collez-le : 1d6!. Pour nier, écrivez not")
	case '≥', '≤', '≠':
		return err.Advise("write >=, <= or !=", "écrivez >=, <= ou !=")
	case '÷':
		return err.Advise("write /", "écrivez /")
	case '?':
		return err.Advise("to be asked for real dice, write rolled ?. For help, write help", "pour saisir de vrais dés, écrivez lancé ?. Pour l'aide, écrivez aide")
	case '@', '$':
		return err.Advise("a variable is written by its name alone", "une variable s'écrit par son seul nom")
	}
	return err
}
