package render

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/conteur/conteur/rules/msg"
)

// column is cells under a heading. Its bars, if any, are drawn after its cells,
// in the room that the table has left.
type column struct {
	heading  string
	cells    []string
	left     bool      // aligned to the left
	bars     []float64 // from 0 to 1
	optional bool      // left out when the table is too wide
}

func (c *column) width() int {
	n := columns(c.heading)
	for _, cell := range c.cells {
		n = max(n, columns(cell))
	}
	return n
}

func tableWidth(table []*column) (n int) {
	for _, c := range table {
		n += 2 + c.width()
	}
	return n
}

func (p *page) table(table []*column) {
	const shortestBar, longestBar = 6, 40
	for tableWidth(table)+shortestBar > p.width() {
		i := slices.IndexFunc(table, func(c *column) bool { return c.optional })
		if i < 0 {
			break
		}
		if table[i].bars != nil {
			table[i-1].bars = table[i].bars
		}
		table = slices.Delete(table, i, i+1)
	}
	widths, withBars := make([]int, len(table)), 0
	for i, c := range table {
		if widths[i] = c.width(); c.bars != nil {
			withBars++
		}
	}
	barWidth := min((p.width()-1-tableWidth(table))/max(1, withBars)-1, longestBar)
	for row := -1; row < len(table[0].cells); row++ {
		padding := 0 // owed, and written only if something follows it
		write := func(c colour, text string, before, after int) {
			if padding += before; text != "" {
				p.sign(strings.Repeat(" ", padding))
				p.paint(c, text)
				padding = 0
			}
			padding += after
		}
		for i, c := range table {
			text, tint := c.heading, faint
			if row >= 0 {
				text, tint = c.cells[row], ""
			}
			if spare := widths[i] - columns(text); c.left {
				write(tint, text, 2, spare)
			} else {
				write(tint, text, 2+spare, 0)
			}
			if c.bars != nil && barWidth >= 3 {
				drawn := ""
				if row >= 0 && row < len(c.bars) {
					drawn = bar(c.bars[row], barWidth)
				}
				write(cyan, drawn, 1, barWidth-columns(drawn))
			}
		}
		p.sign("\n")
	}
}

func bar(share float64, width int) string {
	eighths := int(math.Round(min(max(share, 0), 1) * float64(8*width)))
	return strings.Repeat("█", eighths/8) + [...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

// steady removes the last bits of a float, which may differ between processors,
// so that they never decide how it rounds.
func steady(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 12, 64), 64)
	return x
}

func (p *page) decimal(x float64) string {
	text := strconv.FormatFloat(math.Round(steady(x*100))/100, 'f', 2, 64)
	if text == "-0.00" {
		text = text[1:]
	}
	if p.Language == msg.French {
		return strings.Replace(text, ".", ",", 1)
	}
	return text
}

// percent never shows as impossible or certain what is not.
func (p *page) percent(c chance) string {
	text := p.decimal(100 * c.share)
	switch {
	case !c.none && text == p.decimal(0):
		text = "<" + p.decimal(0.01)
	case !c.all && text == p.decimal(100):
		text = ">" + p.decimal(99.99)
	}
	return text + p.in(msg.New("%", " %"))
}
