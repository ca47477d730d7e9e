package render

import (
	"io"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/msg"
)

// colour is the parameters of an ANSI graphics code.
type colour string

const (
	bold     colour = "1"
	faint    colour = "2"
	red      colour = "31"
	green    colour = "32"
	yellow   colour = "33"
	magenta  colour = "35"
	cyan     colour = "36"
	whiteDie colour = "30;107"
	blackDie colour = "97;100"

	reset = "\x1b[0m"
)

func (c colour) on() string { return "\x1b[" + string(c) + "m" }

func toneColour(tone rules.Tone) colour {
	return [...]colour{rules.Good: green, rules.Bad: red, rules.Strong: bold}[tone]
}

// page is text being laid out. All that goes on it is made printable.
type page struct {
	Text
	text []byte
}

var pages = sync.Pool{New: func() any { return new(page) }}

// write lays out a page and writes it in one piece.
func (t Text) write(w io.Writer, layOut func(*page)) error {
	const reusable = 64 << 10
	p := pages.Get().(*page)
	p.Text, p.text = t, p.text[:0]
	layOut(p)
	_, err := w.Write(p.text)
	if cap(p.text) <= reusable {
		pages.Put(p)
	}
	return err
}

func (p *page) put(s string) { p.text = append(p.text, words.Printable(s)...) }

func (p *page) sign(s string) { p.text = append(p.text, s...) }

func (p *page) number(n int64) { p.text = strconv.AppendInt(p.text, n, 10) }

func (p *page) in(text msg.Text) string { return text.In(p.Language) }

func (p *page) begin(c colour) {
	if p.Colour && c != "" {
		p.sign(c.on())
	}
}

func (p *page) end(c colour) {
	if p.Colour && c != "" {
		p.sign(reset)
	}
}

func (p *page) paint(c colour, s string) {
	p.begin(c)
	p.put(s)
	p.end(c)
}

// note writes an indented line, wrapped between its parts to fit the width.
func (p *page) note(parts ...msg.Text) {
	used := 0
	for _, part := range parts {
		text := p.in(part)
		if used > 0 && used+3+columns(text) <= p.width() {
			p.sign(" · ")
			used += 3
		} else if used > 0 {
			p.sign("\n")
			used = 0
		}
		for i, word := range strings.Split(text, " ") {
			switch {
			case used == 0:
				p.sign("  ")
				used = 2
			case i == 0:
			case used+1+columns(word) > p.width():
				p.sign("\n  ")
				used = 2
			default:
				p.sign(" ")
				used++
			}
			p.put(word)
			used += columns(word)
		}
	}
	if used > 0 {
		p.sign("\n")
	}
}

func (p *page) width() int {
	const usual, widest = 80, 120
	if p.Width <= 0 {
		return usual
	}
	return min(p.Width, widest)
}

// columns is how wide s is on a terminal.
func columns(s string) int {
	n := 0
	for _, r := range s {
		if n++; r < 0x300 {
			continue
		}
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		} else if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
			n--
		}
	}
	return n
}

// oneLine makes s fit in a cell or a heading.
func oneLine(s string, most int) string {
	return words.Clip(strings.NewReplacer("\n", `\n`, "\t", " ").Replace(words.Printable(words.Clip(s, most+1))), most)
}
