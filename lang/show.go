package lang

import (
	"slices"

	"github.com/conteur/conteur/lang/internal/compile"
	"github.com/conteur/conteur/lang/internal/eval"
	"github.com/conteur/conteur/lang/internal/games"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/msg"
)

// Print implements eval.Host.
func (r *run) Print(fn *compile.Function, out *compile.Output, text string) error {
	printed := newResult(result.Printed, fn.Source, out.Stmt)
	printed.Text = msg.Same(text)
	return r.emit(printed)
}

// Seed implements eval.Host.
func (r *run) Seed(n int64) { r.useDice(dice.NewSeeded(n)) }

// Show implements eval.Host.
func (r *run) Show(out *compile.Output, v value.Value, trace eval.Trace) error {
	shown := newResult(result.Shown, r.statement.Source, out.Stmt)
	if out.Assigns {
		shown.Kind = result.Assigned
	}
	shown.Value, shown.Faces, shown.Untraced = result.Value(v), slices.Clone(trace.Faces), trace.Untraced
	shown.Trace = make([]result.Step, len(trace.Rolls))
	opposed := slices.ContainsFunc(trace.Rolls, func(rolled eval.Rolled) bool { return rolled.Value.Kind() == value.Duel })
	for i, rolled := range trace.Rolls {
		step := &shown.Trace[i]
		if *step = explain(rolled, r.machine.House); opposed && step.Kind == result.TestStep {
			if _, outcome := rolled.Value.Outcome(); outcome.Score() != step.Value {
				step.Headline = append(step.Headline, rules.Remark{Text: msg.New("score %d", "score %d", outcome.Score())})
			}
		}
	}
	if v.Kind() == value.Test || v.Kind() == value.Duel {
		own := explain(eval.Rolled{Value: v}, r.machine.House)
		shown.Label, shown.Headline = own.Label, own.Headline
		switch last := len(shown.Trace) - 1; {
		case last < 0: // a variable: its dice are shown again
			own.Kind = result.WholeStep
			shown.Trace = append(shown.Trace, own)
		case value.Same(trace.Rolls[last].Value, v) && (v.Kind() == value.Duel || last == 0 && out.Direct):
			shown.Trace[last].Kind = result.WholeStep
		case value.Same(trace.Rolls[last].Value, v):
			shown.Trace[last].Kind = result.NamedStep
		}
	}
	return r.emit(shown)
}

func explain(rolled eval.Rolled, house games.House) result.Step {
	v := rolled.Value
	step := result.Step{Value: v.Int(), Tag: rolled.Label}
	switch v.Kind() {
	case value.Int:
		step.Kind, step.Source = result.NumberStep, msg.Same(result.Value(v).String())
	case value.Dice:
		spec, faces := v.Thrown()
		roll, _ := spec.Roll(dice.Supply(faces...)) // a replay of a roll that succeeded
		step.Source = msg.Same(spec.String())
		step.Rows = []rules.Row{{Dice: []rules.Group{{Die: spec.Die, Rolled: roll.Dice}}}}
	case value.Test:
		test, outcome := v.Outcome()
		step.Kind, step.Source, step.Explanation = result.TestStep, test.Spell(house), outcome.Explain()
	default:
		step.Kind, step.Source, step.Explanation = result.DuelStep, msg.New("against", "contre"), explainDuel(v)
	}
	return step
}

func explainDuel(v value.Value) rules.Explanation {
	duel := result.Value(v)
	score, best := v.Scores()
	verdict := rules.Judge(v.Int() > 0)
	if v.Int() == 0 {
		verdict = rules.Remark{Text: msg.New("tie", "égalité"), Tone: rules.Strong}
	}
	verdict.Text = msg.New("%s, %d against %d", "%s, %d contre %d", verdict.Text, score, best)
	e := rules.Explanation{Headline: []rules.Remark{verdict}}
	if opponents := v.Opponents(); opponents > 1 {
		beaten, _ := duel.Field("beaten")
		e.Headline = append(e.Headline, rules.Remark{Text: msg.New("beats %s of %d opponents", "adversaires battus : %s sur %d", beaten, opponents)})
	}
	if left, _ := duel.Field("left"); v.Int() > 0 && value.Value(left).Kind() == value.Test {
		if test, outcome := value.Value(left).Outcome(); test.Game.ClauseFor(rules.Difficulty) >= 0 {
			again := outcome.Explain()
			texts := make([]msg.Text, len(again.Headline))
			for i, remark := range again.Headline {
				texts[i] = remark.Text
			}
			e.Rows = []rules.Row{{Tone: rules.Strong, Before: msg.New("the winner reads again, vs %d: %d · %s", "le vainqueur relit ses dés, diff %d : %d · %s",
				best+1, outcome.Number(), msg.Join(texts, " · "))}}
		}
	}
	return e
}
