package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/conteur/conteur/rules/msg"
)

// stop is what ended a piece of string.
type stop uint8

const (
	atQuote stop = iota
	atHole
	atLineEnd
	atBadEscape
)

// scanString reads from a string's opening quote (StringHead) or from the brace
// that closes a hole (StringMid), to the next hole or the closing quote.
func (l *lexer) scanString(quote rune, kind Kind) {
	rest, isKey := l.rest(), kind == StringHead && l.expectsKey()
	opening, skip := "}", 1
	if kind == StringHead {
		opening, skip = `"`, utf8.RuneLen(quote)
	}
	text, width, stopped := readString(rest, quote, skip)
	switch stopped {
	case atLineEnd:
		l.fail(skip, msg.Fail(msg.Syntax, "this string is never closed", "cette chaîne n'est jamais fermée").
			Advise(`end it with " on the same line; \n makes a new line`, `terminez-la par " sur la même ligne ; \n fait un saut de ligne`))
	case atBadEscape:
		_, n := utf8.DecodeRuneInString(rest[width+1:])
		l.failAt(Span{l.base + l.at + width, l.base + l.at + width + 1 + n},
			msg.Fail(msg.Syntax, "unknown escape in a string", "échappement inconnu dans une chaîne").
				Advise(`the escapes are \" \\ \n \{ \} and \u{e9}`, `les échappements sont \" \\ \n \{ \} et \u{e9}`))
		width, stopped = len(rest), atLineEnd
	}
	inner, closing := rest[skip:width], `"`
	if stopped != atLineEnd {
		_, n := utf8.DecodeLastRuneInString(inner)
		inner = inner[:len(inner)-n]
	}
	// Guillemets come with spaces inside them, which are not part of the text.
	if quote == '«' && kind == StringHead {
		text, inner = trimOneSpace(text, utf8.DecodeRuneInString, strings.TrimPrefix), trimOneSpace(inner, utf8.DecodeRuneInString, strings.TrimPrefix)
	}
	if quote == '«' && stopped == atQuote {
		text, inner = trimOneSpace(text, utf8.DecodeLastRuneInString, strings.TrimSuffix), trimOneSpace(inner, utf8.DecodeLastRuneInString, strings.TrimSuffix)
	}
	switch {
	case stopped == atHole:
		closing = "{"
		l.depth++
	case kind == StringMid:
		kind = StringTail
	case isKey && byteAt(trimSpace(rest[width:]), 0) == ':':
		kind = KeyWord
	default:
		kind = String
	}
	l.emit(kind, width, text, opening+inner+closing)
	if l.operand = false; stopped == atHole {
		l.push(inHole)
		l.top().quote = quote
	}
}

func trimOneSpace(s string, decode func(string) (rune, int), trim func(string, string) string) string {
	if r, _ := decode(s); isSpace(r) && r != '\n' {
		return trim(s, string(r))
	}
	return s
}

// readString decodes s from an offset. width includes the quote or brace that stops it.
func readString(s string, quote rune, from int) (text string, width int, stopped stop) {
	var decoded strings.Builder
	nested := 0 // typographic quotes opened inside the string
	for i := from; i < len(s); {
		r, n := utf8.DecodeRuneInString(s[i:])
		switch {
		case r == '{':
			return decoded.String(), i + n, atHole
		case r == '\\':
			if r, n = readEscape(s[i:]); n == 0 {
				return "", i, atBadEscape
			}
		case r == quote && (r == '«' || r == '“') && strings.ContainsAny(s[i:], "»”"):
			nested++
		case nested > 0 && (r == '»' && quote == '«' || r == '”' && quote == '“'):
			nested--
		case closesString(quote, r, s[i+n:]):
			return decoded.String(), i + n, atQuote
		}
		decoded.WriteRune(r)
		i += n
	}
	return decoded.String(), len(s), atLineEnd
}

// closesString allows for editors that curl only one of the two quotes.
func closesString(quote, r rune, after string) bool {
	switch quote {
	case '«':
		return r == '»'
	case '"':
		return r == '"' || r == '”' && !strings.Contains(after, `"`)
	}
	return r == '"' || r == '”' || r == '“'
}

func readEscape(s string) (r rune, width int) {
	r, n := utf8.DecodeRuneInString(s[1:])
	switch r {
	case 'n':
		return '\n', 2
	case '\\', '{', '}', '«', '»':
		return r, 1 + n
	case '"', '“', '”':
		return '"', 1 + n
	}
	if digits, _, closed := strings.Cut(s[:min(len(s), 10)], "}"); closed && strings.HasPrefix(digits, `\u{`) {
		if code, err := strconv.ParseUint(digits[3:], 16, 31); err == nil && utf8.ValidRune(rune(code)) {
			return rune(code), len(digits) + 1
		}
	}
	return 0, 0
}
