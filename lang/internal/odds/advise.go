package odds

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/conteur/conteur/lang/internal/games"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/dist"
	"github.com/conteur/conteur/rules/msg"
)

// Advise ranks every style and sacrifice that a test allows, best first.
func Advise(ctx context.Context, game *rules.Game, args rules.Args, house games.House, work int64) ([]result.Advice, error) {
	style := game.ClauseFor(rules.Style)
	args.Clear(style)
	args.Clear(rules.StyleDice)
	if _, err := games.Prepare(game, args, house, 0); err != nil {
		return nil, err
	}
	budget := dist.NewBudget(ctx, float64(work))
	var all []result.Advice
	for i, choice := range game.Clauses[style].Choices {
		played := args
		played.Set(style, int64(i))
		for dice := int64(1); dice == 1 || choice.Numbered; dice++ {
			advice := result.Advice{Name: msg.Text{EN: choice.Words[0], FR: cmp.Or(choice.French, choice.Words[0])}}
			if choice.Numbered {
				advice.Dice = dice
				played.Set(rules.StyleDice, dice)
			}
			test, err := games.Prepare(game, played, house, 0)
			if err != nil || test.Sacrificed() < advice.Dice {
				break // locked, or more dice than can be given up
			}
			if err := expect(budget, test, &advice); err != nil {
				return nil, err
			}
			all = append(all, advice)
		}
	}
	slices.SortStableFunc(all, func(a, b result.Advice) int {
		return cmp.Or(cmp.Compare(b.Success, a.Success), cmp.Compare(b.Actions, a.Actions), cmp.Compare(b.Margin, a.Margin))
	})
	return all, nil
}

func expect(budget *dist.Budget, test *games.Test, advice *result.Advice) error {
	fields := [...]int{games.Field(test.Game, "success"), games.Field(test.Game, "margin"), games.Field(test.Game, "actions")}
	var want rules.Want
	for _, field := range fields {
		want.Fields |= 1 << field
	}
	var sums [len(fields)]big.Int
	var n, product big.Int
	total, err := test.Odds(budget, want, func(o rules.Outcome, weight *big.Int) error {
		for i, field := range fields {
			datum, err := o.Field(field)
			if err != nil {
				return err
			}
			sums[i].Add(&sums[i], product.Mul(weight, n.SetInt64(datum.Number)))
		}
		return nil
	})
	if err != nil {
		return err
	}
	for i, mean := range [...]*float64{&advice.Success, &advice.Margin, &advice.Actions} {
		*mean, _ = new(big.Rat).SetFrac(&sums[i], total).Float64()
	}
	return nil
}
