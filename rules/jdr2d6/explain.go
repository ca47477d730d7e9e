package jdr2d6

import (
	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/msg"
)

func (v Version) label(value int64) msg.Text {
	name := label(v.bonus(value))
	return msg.Text{EN: name.french + " (" + name.gloss + ")", FR: name.french}
}

// Explain implements rules.Outcome, with one row for each attempt.
func (o *outcome) Explain() rules.Explanation {
	t := o.test
	e := rules.Explanation{Label: t.Version.label(o.Value), Headline: []rules.Remark{rules.Judge(o.Success())}}
	remark := func(when bool, text msg.Text) {
		if when {
			e.Headline = append(e.Headline, rules.Remark{Text: text})
		}
	}
	remark(o.Advantages > 0, msg.Count(o.Advantages, msg.New("advantage", "avantage"), msg.New("advantages", "avantages")))
	remark(o.Drawbacks > 0, msg.Count(o.Drawbacks, msg.New("drawback", "inconvénient"), msg.New("drawbacks", "inconvénients")))
	remark(o.Beyond(), msg.New("the game master interprets it", "au meneur de l'interpréter"))

	if facilities, _ := t.extras(); facilities < t.Facilities {
		e.Rows = append(e.Rows, rules.Row{Before: msg.New(
			"facilities and handicaps cancel: %d of each", "facilités et handicaps s'annulent : %d de chaque", t.Facilities-facilities)})
	}
	hands := t.hands()
	replay := Result{test: t}
	for faces := o.faces; len(faces) > 0; {
		size := hands[0].count + hands[1].count
		e.Rows = append(e.Rows, replay.explainAttempt(faces[:size]))
		faces = faces[size:]
	}
	return e
}

func (r *Result) explainAttempt(attempt []int64) rules.Row {
	hands := r.test.hands()
	first, second := r.test.keep(attempt)
	all := rules.NewGroup(msg.Text{}, hands[0].die, attempt)
	for i := range all.Rolled {
		if i != first && i != second {
			all.Rolled[i].Marks = dice.Dropped
		}
	}
	pair, modifier := [2]int64{attempt[first], attempt[second]}, r.Modifier()
	final := r.settle(pair)
	row := rules.Row{Dice: []rules.Group{all}, After: msg.New("= %d", "= %d", r.Value)}
	why := msg.New("%d-%d", "%d-%d", pair[0], pair[1])
	effects := [3]msg.Text{
		msg.New("a drawback", "un inconvénient"), msg.New("no effect", "sans effet"), msg.New("an advantage", "un avantage"),
	}
	if r.test.Version == BonusMalus {
		row.Dice = []rules.Group{
			{Name: msg.New("white", "blanc"), Die: hands[0].die, Rolled: all.Rolled[:hands[0].count]},
			{Name: msg.New("- black", "- noir"), Die: hands[1].die, Rolled: all.Rolled[hands[0].count:]},
		}
		if modifier != 0 {
			row.After = msg.New("with modifier %+d %s", "avec modificateur %+d %s", modifier, row.After)
		}
		why = msg.New("white %d", "blanc %d", pair[0])
		effects[0], effects[2] = msg.New("-1 to the modifier", "-1 au modificateur"), msg.New("+1 to the modifier", "+1 au modificateur")
	}
	if !final {
		row.After = msg.New("%s Spécial: %s, %s, roll again", "%s Spécial : %s, %s, on relance", row.After, why, effects[effect(pair)+1])
	}
	return row
}
