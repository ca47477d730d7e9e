package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/rules/msg"
)

// nest is what an open bracket holds.
type nest uint8

const (
	inTop nest = iota
	inBlock
	inArms
	inRecord
	inBraces // a block or a record: its first token will tell
	inGroup
	inCall
	inList
	inDice
	inHole
)

// level is one open bracket, and what is known of the statement directly in it.
type level struct {
	nest    nest
	opener  int  // its token
	quote   rune // of the string that a hole is in
	open    int  // ifs and matches since the last separator, which nest too
	matches int  // matches whose arms are still to come
	clauses bool // in a run of clauses
	faces   bool // after rolled
	trials  bool // in the count of a sim
}

// lexer splits one statement into tokens, a line at a time. After an error it
// goes on to the statement's end, so that the next one can be read.
type lexer struct {
	limits Limits
	line   string
	at     int
	base   int // the offset of line[0] in the statement's text

	tokens []Token
	shown  []byte
	levels []level
	depth  int // brackets, ifs and matches
	signs  int // prefix operators in a row

	spaced    bool // since the last token
	operand   bool // a value is expected
	start     bool // a statement may start here
	branch    bool // after then, else, an arm's colon or a macro's =
	naming    bool // a name is being declared
	continues bool // a line end here does not end the statement
	separated bool // a line end or ; has yet to become a separator
	plainDice bool // the statement began with /roll

	fault    *msg.Error
	faultAt  Span
	overflow bool // a limit was passed
}

func (l *lexer) reset() {
	*l = lexer{
		limits: l.limits, line: l.line, at: l.at, base: -l.at,
		tokens: l.tokens[:0], shown: l.shown[:0], levels: append(l.levels[:0], level{}),
		operand: true, start: true,
	}
}

func (l *lexer) top() *level { return &l.levels[len(l.levels)-1] }

func (l *lexer) rest() string { return l.line[l.at:] }

func (l *lexer) last() Token {
	if len(l.tokens) == 0 {
		return Token{}
	}
	return l.tokens[len(l.tokens)-1]
}

// fail records the first error, at the next width bytes.
func (l *lexer) fail(width int, err *msg.Error) {
	l.failAt(Span{l.base + l.at, l.base + l.at + width}, err)
}

func (l *lexer) failAt(at Span, err *msg.Error) {
	if l.fault == nil {
		l.fault, l.faultAt = err, at
	}
}

// scanLine reads to the end of the line or of the statement, and reports which.
// It also stops, without an end, when a limit is first passed.
func (l *lexer) scanLine() (ended bool) {
	for passed := l.overflow; passed == l.overflow; {
		rest := trimSpace(l.rest())
		if skipped := len(l.rest()) - len(rest); skipped > 0 {
			// French typography puts a no-break space before a colon.
			l.spaced = byteAt(rest, 0) != ':' || l.line[l.at] < utf8.RuneSelf
			l.at += skipped
		}
		switch nest := l.top().nest; {
		case rest == "" || rest[0] == '#':
			return l.endLine()
		case rest[0] == ';' && nest == inTop:
			return true
		case rest[0] == ';' && nest <= inBraces:
			l.at++
			l.separate()
		default:
			l.scanToken(rest)
		}
	}
	return false
}

func (l *lexer) endLine() (ended bool) {
	if hole := slices.IndexFunc(l.levels, func(v level) bool { return v.nest == inHole }); hole >= 0 {
		l.fail(0, msg.Fail(msg.Syntax, "a { in this string is never closed", "une { de cette chaîne n'est jamais fermée").
			Advise(`for a plain brace, write \{`, `pour une simple accolade, écrivez \{`))
		l.levels, l.continues = l.levels[:hole], false
	}
	l.spaced = true
	switch nest := l.top().nest; {
	case nest > inBraces || l.continues:
	case nest == inTop:
		return true
	default:
		l.separate()
	}
	return false
}

func (l *lexer) separate() {
	top := l.top()
	l.separated = len(l.tokens) > top.opener+1
	l.operand, l.start, l.branch, l.continues = true, top.nest == inBlock, false, false
}

// emit adds a token for the next width bytes. shown is how it is echoed.
func (l *lexer) emit(kind Kind, width int, text, shown string) {
	if l.separated {
		l.separated = false
		separator := ","
		if l.top().nest == inBlock {
			separator = ";"
		}
		end := l.last().End
		l.shown = append(l.shown, separator...)
		l.add(Token{Span: Span{end, end}, Kind: Mark, Text: separator, shown: Span{len(l.shown), len(l.shown)}})
		l.endClause()
	}
	if l.spaced && len(l.shown) > 0 {
		l.shown = append(l.shown, ' ')
	}
	token := Token{Span{l.base + l.at, l.base + l.at + width}, kind, text, shown, Span{len(l.shown), len(l.shown) + len(shown)}, l.spaced}
	l.shown = append(l.shown, shown...)
	l.add(token)
	if l.signs++; kind != Prefix {
		l.signs = 0
	}
	if l.depth+l.signs > l.limits.Nesting && !l.overflow {
		l.fault, l.faultAt, l.overflow = TooDeep(l.limits.Nesting), token.Span, true
	}
	l.checkSize(token.End)
	l.at += width
	l.spaced, l.start, l.branch, l.naming, l.continues = false, false, false, false, false
}

func (l *lexer) add(token Token) {
	if l.overflow { // nothing more will be parsed: keep only the last token
		l.tokens, l.shown = l.tokens[:0], l.shown[:0]
	}
	l.tokens = append(l.tokens, token)
}

func (l *lexer) checkSize(size int) {
	if size > l.limits.Source && !l.overflow {
		l.fault = msg.Fail(msg.Limit, "this statement passes the limit of %s of source", "cette instruction dépasse la limite de %s de source", sourceSize(l.limits.Source))
		l.faultAt, l.overflow = Span{0, 1}, true
	}
}

func sourceSize(bytes int) msg.Text {
	if bytes%1024 == 0 {
		return msg.New("%d KiB", "%d Kio", bytes/1024)
	}
	return msg.New("%d bytes", "%d octets", bytes)
}

// TooDeep is the error for nesting past the limit.
func TooDeep(limit int) *msg.Error {
	return msg.Fail(msg.Limit, "this passes the limit on nesting, %d deep", "ceci dépasse la limite d'imbrication, de %d niveaux", limit)
}

// endClause forgets what was known of the statement before a separator.
func (l *lexer) endClause() {
	top := l.top()
	l.depth -= top.open
	*top = level{nest: top.nest, opener: top.opener, quote: top.quote}
}

func (l *lexer) scanToken(rest string) {
	top := l.top()
	if top.nest == inBraces {
		l.decideBraces(rest)
	}
	if top.trials && l.spaced && !l.operand {
		top.trials, l.operand = false, true
	}
	if top.faces && !l.separated && l.scanFace(rest) {
		return
	}
	switch r := firstRune(rest); {
	case isDigit(rest[0]):
		l.markStyleDice()
		l.scanNumber(rest)
	case words.Starts(r):
		l.scanWord(rest)
	case opensString(r):
		l.scanString(r, StringHead)
	case r == '(' || r == '[' || r == '{':
		l.scanOpener(rest[0])
	case r == ')' || r == ']' || r == '}':
		l.scanCloser(rest[0])
	case l.start && l.scanRollPrefix(rest):
	default:
		l.scanSign(rest, r)
	}
}

func (l *lexer) markStyleDice() {
	if top := l.top(); top.clauses && !l.operand {
		spaced := l.spaced
		l.spaced = false
		l.emit(Mark, 0, styleDice, "")
		l.spaced, l.operand = spaced, true
	}
}

func (l *lexer) push(n nest) {
	l.levels = append(l.levels, level{nest: n, opener: len(l.tokens) - 1})
	l.operand, l.start = true, n == inBlock
}

func (l *lexer) scanOpener(c byte) {
	top, attached := l.top(), !l.operand && !l.spaced
	text, n := string(c), inGroup
	switch {
	case c == '(' && attached:
		text, n = openCall, inCall
	case c == '(':
		l.markStyleDice()
	case c == '[' && attached:
		text, n = openIndex, inList
	case c == '[':
		n = inList
	case l.branch:
		n = inBraces
	case l.operand:
		text, n = openRecord, inRecord
	case top.matches > 0:
		top.matches--
		n = inArms
	default:
		n = inBlock
	}
	l.depth++
	l.emit(Mark, 1, text, string(c))
	l.push(n)
}

// decideBraces makes open braces a record if they start with a key, or are empty.
func (l *lexer) decideBraces(rest string) {
	top := l.top()
	if top.nest, l.start = inBlock, true; rest[0] == '}' || startsWithKey(rest) {
		top.nest, l.start = inRecord, false
		if !l.overflow {
			l.tokens[top.opener].Text = openRecord
		}
	}
}

func startsWithKey(rest string) bool {
	width := len(wordAt(rest))
	if quote := firstRune(rest); opensString(quote) {
		_, width, _ = readString(rest, quote, utf8.RuneLen(quote))
	}
	return width > 0 && byteAt(trimSpace(rest[width:]), 0) == ':'
}

func (n nest) closer() byte {
	switch n {
	case inGroup, inCall, inDice:
		return ')'
	case inList:
		return ']'
	}
	return '}'
}

func (l *lexer) scanCloser(c byte) {
	// A wrong closer also closes what it skips, so that the statement still ends.
	match := len(l.levels) - 1
	for match > 0 && l.levels[match].nest.closer() != c && len(l.levels)-match < 16 {
		match--
	}
	if wanted := l.top().nest.closer(); len(l.levels) == 1 {
		l.fail(1, msg.Fail(msg.Syntax, "this %c closes nothing", "ce %c ne ferme rien", c))
		l.emit(Mark, 1, string(c), string(c))
		return
	} else if wanted != c {
		l.fail(1, msg.Fail(msg.Syntax, "a %c is missing before this %c", "il manque un %c avant ce %c", wanted, c))
		if match == 0 {
			match = len(l.levels) - 1
		}
	}
	closed := l.levels[match]
	for _, inner := range l.levels[match:] {
		l.depth -= 1 + inner.open
	}
	l.levels, l.separated = l.levels[:match], false
	if closed.nest == inHole {
		l.scanString(closed.quote, StringMid)
		return
	}
	if last := l.last(); last.Kind == Mark && last.Text == "," && len(l.tokens) > closed.opener+2 {
		l.tokens = l.tokens[:len(l.tokens)-1]
	}
	l.emit(Mark, 1, string(c), string(c))
	l.operand = false
	if closed.nest == inDice {
		l.scanPieces()
	} else if closed.nest == inGroup && startsDie(l.rest()) {
		l.scanDie()
	}
}

// scanRollPrefix reads the /roll, /r or !r that other rollers start with.
func (l *lexer) scanRollPrefix(rest string) bool {
	for _, prefix := range [...]string{"/roll", "/r", "!roll", "!r"} {
		if n := len(prefix); len(rest) >= n && strings.EqualFold(rest[:n], prefix) && !isLetter(byteAt(rest, n)) {
			l.emit(Prefix, n, "/r", rest[:n])
			l.plainDice = true
			return true
		}
	}
	return false
}

// scanFace reads a face after rolled, or the comma between two.
func (l *lexer) scanFace(rest string) bool {
	if rest[0] == ',' && l.top().nest <= inBlock && l.last().Kind == Face && onlyFaces(rest) {
		l.at++
		l.shown = append(l.shown, ',')
		return true
	}
	sign, signWidth := "", 0
	if r := firstRune(rest); isMinus(r) {
		sign, signWidth = "-", utf8.RuneLen(r)
	} else if r == '+' {
		sign, signWidth = "+", 1
	}
	digits := digitsAt(rest[signWidth:])
	if rest[0] == '?' {
		digits = 1
	}
	if digits == 0 {
		l.top().faces = false
		return false
	}
	face := sign + rest[signWidth:signWidth+digits]
	l.emit(Face, signWidth+digits, face, face)
	return true
}

// onlyFaces looks a little way ahead: each later comma looks again.
func onlyFaces(rest string) bool {
	rest = trimSpace(rest[1:])
	if r := firstRune(rest); isMinus(r) || r == '+' {
		rest = rest[utf8.RuneLen(r):]
	}
	digits := digitsAt(rest)
	after := trimSpace(rest[digits:])
	return digits > 0 && (endsStatement(after) || after[0] == ',' || isDigit(after[0]) || isMinus(firstRune(after)))
}
