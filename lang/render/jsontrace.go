package render

import (
	"strings"

	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/dice"
)

type jsonStep struct {
	Source  string    `json:"source"`
	Label   string    `json:"label,omitzero"`
	Value   int64     `json:"value"`
	Remarks []string  `json:"remarks,omitzero"`
	Rows    []jsonRow `json:"rows"`
}

type jsonRow struct {
	Dice    []jsonDie `json:"dice,omitzero"`
	Omitted int       `json:"untraced,omitzero"`
	Text    string    `json:"text,omitzero"`
}

type jsonDie struct {
	Die      string `json:"die"`
	Colour   string `json:"color,omitzero"`
	Face     int64  `json:"face"`
	Value    int64  `json:"value"`
	Kept     bool   `json:"kept"`
	Rerolled bool   `json:"rerolled,omitzero"`
	Exploded bool   `json:"exploded,omitzero"`
	Merged   bool   `json:"merged,omitzero"`
	Success  bool   `json:"success,omitzero"`
	Failure  bool   `json:"failure,omitzero"`
}

func (j JSON) trace(steps []result.Step) []jsonStep {
	room := 10_000 // dice; faces has them all
	trace := make([]jsonStep, len(steps))
	for i, step := range steps {
		trace[i] = jsonStep{Source: step.Source.EN, Label: step.Tag, Value: step.Value, Rows: []jsonRow{}}
		if step.Label.EN != "" {
			trace[i].Remarks = []string{step.Label.In(j.Language)}
		}
		for _, remark := range step.Headline {
			trace[i].Remarks = append(trace[i].Remarks, remark.Text.In(j.Language))
		}
		for _, row := range step.Rows {
			trace[i].Rows = append(trace[i].Rows, j.row(row, &room))
		}
	}
	return trace
}

func (j JSON) row(row rules.Row, room *int) jsonRow {
	data := jsonRow{Text: strings.Join(strings.Fields(row.Before.In(j.Language)+" "+row.After.In(j.Language)), " ")}
	for _, group := range row.Dice {
		shown := min(len(group.Rolled), *room)
		*room, data.Omitted = *room-shown, data.Omitted+len(group.Rolled)-shown
		name, colour := group.Die.String(), [...]string{dice.White: "white", dice.Black: "black"}[group.Die.Colour]
		for _, die := range group.Rolled[:shown] {
			has := func(mark dice.Marks) bool { return die.Marks&mark != 0 }
			data.Dice = append(data.Dice, jsonDie{
				name, colour, die.Face, die.Value, die.Counts(),
				has(dice.Rerolled), has(dice.Exploded), has(dice.Merged), has(dice.Hit), has(dice.Miss),
			})
		}
	}
	return data
}
