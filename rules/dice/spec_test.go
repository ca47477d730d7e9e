package dice_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/msg"
)

func TestValidateRefuses(t *testing.T) {
	for _, c := range []struct {
		spec dice.Spec
		code msg.Code
		says string
	}{
		{spec("-1d6"), msg.Rule, "cannot roll -1 dice"},
		{spec("4d0"), msg.Rule, "at least one side, not 0"},
		{spec("1d-3"), msg.Rule, "at least one side, not -3"},
		{spec("1d1000000001"), msg.Limit, "limited to 1,000,000,000 sides"},
		{spec("2d6kh(-1)"), msg.Rule, "cannot keep or drop -1"},
		{spec("1d6min1000000001"), msg.Limit, "bound of a die"},
		{spec("1d1!"), msg.Rule, "never end"},
		{spec("1d6!!>=1"), msg.Rule, "never end"},
		{spec("1d6!p<7"), msg.Rule, "never end"},
		{spec("1d6r<7"), msg.Rule, "never end"},
		{spec("2d6>=8"), msg.Rule, "no face does"},
		{spec("2d6=7"), msg.Rule, "no face does"},
		{spec("3d6<=10"), msg.Rule, "every face does"},
		{spec("3d6f1"), msg.Rule, "only follows a count"},
		{spec("3d6>4f1f2"), msg.Rule, "only follows a count"},
		{spec("3d6>4kh1"), msg.Rule, "must be the last"},
		{dice.Spec{Count: 1, Die: dice.Die{Low: math.MinInt64, High: math.MaxInt64}}, msg.Limit, "sides"},
		{dice.Spec{Count: 3, Die: dice.Die{Low: math.MaxInt64 - 5, High: math.MaxInt64}}, msg.Limit, "bound of a die"},
		{dice.Spec{Count: 1, Die: dice.D(6), Modifiers: []dice.Modifier{{Kind: "x"}}}, msg.Rule, "unknown"},
		{dice.Spec{Count: 1, Die: dice.D(1), Modifiers: []dice.Modifier{{Kind: dice.Explode, N: 1}, {Compare: 9}}}, msg.Rule, "unknown"},
	} {
		_, err := c.spec.Roll(dice.Supply())
		refusal, ok := errors.AsType[*msg.Error](err)
		if !ok || refusal.Code != c.code || !strings.Contains(refusal.Text.EN, c.says) || strings.Contains(refusal.Text.FR+refusal.Hint.FR, "%!") {
			t.Errorf("%#v: got %#v, want a %s error that says %q", c.spec, err, c.code, c.says)
		}
	}
}

func TestValidateAccepts(t *testing.T) {
	for _, notation := range []string{"0d6", "1d1", "1d1000000000", "1d6ro<7", "1d6!7", "2d6!!6>=8", "2d6!p6=0", "2d6min8>=8", "4dF=(-1)"} {
		if err := spec(notation).Validate(); err != nil {
			t.Errorf("%s: %v", notation, err)
		}
	}
}

func TestStringReadsBack(t *testing.T) {
	for _, s := range smallSpecs() {
		if back := spec(s.String()); back.Count != s.Count || back.Die != s.Die || !slices.Equal(back.Modifiers, s.Modifiers) {
			t.Errorf("%#v is written %s", s, s)
		}
	}
}
