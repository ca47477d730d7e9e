package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/conteur/conteur/lang/internal/words"
)

// Kind is the class of a Token.
type Kind uint8

// The kinds of Token. The lexer knows whether it expects a value, so it can tell
// a name from a clause and a minus from a sign. The grammar then needs no lookahead.
const (
	Mark        Kind = iota + 1 // punctuation, or a keyword inside a statement
	VerbWord                    // a statement word that takes at most one operand
	FormWord                    // any other statement word
	Word                        // a name
	KeyWord                     // a name or string before the colon of a field or argument
	ClauseWord                  // a word that follows a value
	Operator                    // between two values
	Prefix                      // before a value
	AssignOp                    // = and its compounds
	Digits                      // a number; empty before the d of d6
	PercentSign                 // a number with %
	Piece                       // a part of dice notation, or a label
	Face                        // after rolled
	String                      // a string without holes
	StringHead                  // up to the first hole
	StringMid                   // between holes
	StringTail                  // after the last hole
)

// Token is one word, sign or literal.
type Token struct {
	Span
	Kind Kind
	// Text is a word folded, a sign in its plain form, or a string's content.
	Text string

	written string // a word as typed
	shown   Span   // its place in the statement's one-line text
	spaced  bool   // space came before it
}

// Opening marks that look alike in the source.
const (
	openRecord = "{:"
	openCall   = "call("
	openIndex  = "index["
	openDice   = "dice("
	openRange  = "..:" // a range with no upper end
	elseArm    = "else:"
	styleDice  = "style-dice" // stands, with no width, before a style's number
)

// Reserved reports whether a folded word can never be a name.
func Reserved(word string) bool {
	switch word {
	case "if", "then", "else", "for", "in", "match", "and", "or", "not", "times", "against", "rolled", "true", "false":
		return true
	}
	return false
}

// English returns the keyword that a folded French word stands for, or the word.
func English(word string) string {
	switch word {
	case "contre":
		return "against"
	case "fois":
		return "times"
	case "lance":
		return "rolled"
	case "aide":
		return "help"
	case "quitter":
		return "quit"
	}
	return word
}

// StatementWords returns the words that are keywords at the start of a statement.
func StatementWords() []string {
	return strings.Fields("let macro print assert for while break return set seed use take odds sim advise help vars reload save quit")
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == 0x200b || r == 0x2060 || r == 0xfeff }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func isMinus(r rune) bool { return r == '-' || r == '−' || r >= '‐' && r <= '—' }

func opensString(r rune) bool { return strings.ContainsRune(`"“”„«`, r) }

func trimSpace(s string) string { return strings.TrimLeftFunc(s, isSpace) }

func firstRune(s string) rune {
	if s == "" {
		return 0
	}
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func byteAt(s string, i int) byte {
	if i < len(s) {
		return s[i]
	}
	return 0
}

func digitsAt(s string) int {
	n := 0
	for isDigit(byteAt(s, n)) {
		n++
	}
	return n
}

// wordAt returns the word that s starts with, or "".
func wordAt(s string) string {
	if !words.Starts(firstRune(s)) {
		return ""
	}
	for i, r := range s {
		if !words.Continues(r) {
			return s[:i]
		}
	}
	return s
}

// endsStatement reports whether nothing but a comment or a closer is left.
func endsStatement(rest string) bool {
	rest = trimSpace(rest)
	return rest == "" || strings.IndexByte("#;}", rest[0]) >= 0
}
