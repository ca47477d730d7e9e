// Package render writes results and errors as text, in English or French, or as JSON.
package render

import (
	"io"

	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/msg"
)

// Text writes for people. Its zero value is English without colour, 80 columns
// wide: the form that golden files hold. No control character of a script's own
// is ever written as it is.
type Text struct {
	Language msg.Language
	Colour   bool
	Width    int  // that tables must fit; 0 means 80
	Quiet    bool // values only
}

// Past these, an explanation is cut, with a count of the rest.
const (
	maxSteps  = 40
	maxRows   = 24
	maxDice   = 100
	maxSource = 200
)

// Result writes one result.
func (t Text) Result(w io.Writer, r *result.Result) error {
	return t.write(w, func(p *page) {
		switch {
		case r.Kind == result.Printed || r.Kind == result.Message:
			p.put(p.in(r.Text))
			p.sign("\n")
		case r.Kind == result.Analysed:
			p.analysis(r)
		case r.Kind == result.Advised:
			p.advice(r)
		case !t.Quiet:
			p.shown(r)
		case r.Kind == result.Shown:
			p.put(r.Value.String())
			p.sign("\n")
		}
	})
}

func (p *page) valueText(v result.Value) string {
	if truth, ok := v.Bool(); ok && truth {
		return p.in(msg.New("true", "vrai"))
	} else if ok {
		return p.in(msg.New("false", "faux"))
	}
	if text := v.String(); text != "" {
		return text
	}
	return `""`
}

func (p *page) shown(r *result.Result) {
	p.put(words.Clip(r.Source, maxSource))
	p.sign(" → ")
	p.paint(bold, p.valueText(r.Value))
	p.headline(r.Label, r.Headline)
	steps := r.Trace[:min(len(r.Trace), maxSteps)]
	for i := range steps {
		p.step(&steps[i])
	}
	if rest := len(r.Trace) - len(steps) + r.Untraced; rest > 0 {
		p.note(more(rest, msg.New("more roll", "autre jet"), msg.New("more rolls", "autres jets")))
	}
}

func more(n int, one, many msg.Text) msg.Text {
	return msg.New("… and %s", "… et %s", msg.Count(n, one, many))
}

func (p *page) headline(label msg.Text, remarks []rules.Remark) {
	if label.EN != "" {
		p.sign(" ")
		p.put(p.in(label))
	}
	for _, remark := range remarks {
		p.sign(" · ")
		p.paint(toneColour(remark.Tone), p.in(remark.Text))
	}
	p.sign("\n")
}

// heading writes the line that starts a step, unless it is the whole result.
func (p *page) heading(step *result.Step) {
	p.sign("  ")
	p.put(p.in(step.Source))
	if step.Tag != "" {
		p.put(" [" + step.Tag + "]")
	}
	if step.Kind == result.NumberStep || step.Kind == result.NamedStep {
		p.sign("\n")
		return
	}
	p.when(p.Language == msg.French, " ")
	p.sign(":")
	if step.Kind != result.DiceStep {
		p.sign(" ")
		p.number(step.Value)
		p.headline(step.Label, step.Headline)
		return
	}
	group := step.Rows[0].Dice[0]
	p.dice(group)
	if len(group.Rolled) != 1 || group.Rolled[0] != (dice.Rolled{Face: step.Value, Value: step.Value}) {
		p.sign(" = ")
		p.number(step.Value)
	}
	p.sign("\n")
}

func (p *page) step(step *result.Step) {
	indent := "  "
	if step.Kind != result.WholeStep {
		p.heading(step)
		indent = "    "
	}
	if step.Kind == result.DiceStep {
		return
	}
	for i, row := range step.Rows {
		// The last row is kept: it is the one that decides.
		if cut := len(step.Rows) - maxRows; i < maxRows-1 || i+1 == len(step.Rows) {
			p.row(indent, row)
		} else if i == maxRows-1 {
			p.row(indent, rules.Row{Before: more(cut, msg.New("more line", "autre ligne"), msg.New("more lines", "autres lignes"))})
		}
	}
}

func (p *page) row(indent string, row rules.Row) {
	p.sign(indent[1:]) // each part brings the space before it
	words := func(text msg.Text) {
		if text.EN != "" {
			p.sign(" ")
			p.paint(toneColour(row.Tone), p.in(text))
		}
	}
	words(row.Before)
	for _, group := range row.Dice {
		words(group.Name)
		p.dice(group)
	}
	words(row.After)
	p.sign("\n")
}

// dice writes each die after a space.
func (p *page) dice(group rules.Group) {
	rolled := group.Rolled
	if len(rolled) == 0 {
		p.put(p.in(msg.New(" no dice", " aucun dé")))
	}
	for shown := 0; len(rolled) > 0 && shown < maxDice; {
		n := 1
		for n < len(rolled) && n < maxDice && rolled[n].Marks&dice.Merged != 0 {
			n++
		}
		p.sign(" ")
		p.die(rolled[:n], group.Die.Colour)
		rolled, shown = rolled[n:], shown+n
	}
	if len(rolled) > 0 {
		p.put(" " + p.in(more(len(rolled), msg.New("more die", "autre dé"), msg.New("more dice", "autres dés"))))
	}
}

// die writes one die, with the rolls that were compounded into it.
func (p *page) die(rolls []dice.Rolled, kind dice.Colour) {
	first := rolls[0]
	c := [...]colour{dice.White: whiteDie, dice.Black: blackDie}[kind]
	switch {
	case !first.Counts():
		c = faint
	case first.Marks&dice.Miss != 0:
		c = red
	case first.Marks&dice.Hit != 0:
		c = green
	}
	p.begin(c)
	p.when(!first.Counts(), "(")
	var sum int64
	for i, roll := range rolls {
		p.when(i > 0, "+")
		p.number(roll.Face)
		p.when(roll.Marks&dice.Exploded != 0, "!")
		sum += roll.Face
	}
	if first.Value != sum {
		p.sign("→")
		p.number(first.Value)
	}
	p.when(first.Marks&dice.Rerolled != 0, "r")
	p.when(first.Marks&dice.Hit != 0, "✓")
	p.when(first.Marks&dice.Miss != 0, "✗")
	p.when(!first.Counts(), ")")
	p.end(c)
}

func (p *page) when(condition bool, sign string) {
	if condition {
		p.sign(sign)
	}
}
