package render

import (
	"strings"

	"github.com/conteur/conteur/lang/internal/games"
	"github.com/conteur/conteur/lang/internal/syntax"
	"github.com/conteur/conteur/lang/internal/words"
)

// Highlight returns a line of source, finished or not, with colour codes added
// and nothing else changed.
func Highlight(line string) string {
	tokens, _, comment := syntax.Scan(line)
	var painted strings.Builder
	done := 0
	paint := func(start, end int, c colour) {
		if c != "" && start >= done && end > start {
			painted.WriteString(line[done:start] + c.on() + line[start:end] + reset)
			done = end
		}
	}
	for i, token := range tokens {
		if token.Kind == syntax.Digits && i+1 < len(tokens) && tokens[i+1].Kind == syntax.Piece {
			token.Kind = syntax.Piece
		}
		paint(token.Start, token.End, colourOf(token))
	}
	if comment >= 0 {
		paint(comment, len(line), faint)
	}
	return painted.String() + line[done:]
}

func colourOf(token syntax.Token) colour {
	switch token.Kind {
	case syntax.Piece, syntax.Face:
		return cyan
	case syntax.String, syntax.StringHead, syntax.StringMid, syntax.StringTail:
		return green
	case syntax.ClauseWord:
		return yellow
	case syntax.Word:
		if games.Named(token.Text) != nil {
			return cyan
		}
	case syntax.VerbWord, syntax.FormWord, syntax.Operator, syntax.Prefix, syntax.Mark:
		if words.IsName(token.Text) {
			return magenta
		}
	}
	return ""
}
