package games

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/msg"
)

// Test is a game's test, with the clauses that made it.
type Test struct {
	rules.Test
	Game *rules.Game
	Args rules.Args
	// Inflicted is the part of the penalty that an opponent's Handicap added.
	Inflicted int64
}

// Prepare checks a test, after filling in its house rules and adding inflicted
// to its penalty.
func Prepare(game *rules.Game, args rules.Args, house House, inflicted int64) (*Test, error) {
	t := &Test{Game: game, Args: args}
	for i := range game.Clauses {
		switch clause := &game.Clauses[i]; {
		case clause.Role == rules.House && !args.Has(i):
			t.Args.Set(i, house.Get(clause))
		case clause.Role == rules.Penalty && inflicted > 0 && args.Get(i) >= 0:
			t.Inflicted = inflicted
			t.Args.Set(i, min(args.Get(i), math.MaxInt64-inflicted)+inflicted)
		}
	}
	var err error
	t.Test, err = game.Prepare(t.Args)
	return t, err
}

// Get returns the clause that has a role, if it was given.
func (t *Test) Get(role rules.Role) (value int64, given bool) {
	if i := t.Game.ClauseFor(role); i >= 0 {
		return t.Args.Get(i), t.Args.Has(i)
	}
	return 0, false
}

// With returns the test with another value for the clause that has a role.
// Any reading that was taken is chosen afresh.
func (t *Test) With(role rules.Role, value int64) (*Test, error) {
	args := t.Args
	if i := t.Game.ClauseFor(rules.Reading); i >= 0 {
		args.Clear(i)
	}
	args.Set(t.Game.ClauseFor(role), value)
	return Prepare(t.Game, args, nil, 0)
}

// Source returns the text that rolls this test under the given house rules.
func (t *Test) Source(house House) string { return t.Spell(house).EN }

// Spell is Source, with the French spellings as well.
func (t *Test) Spell(house House) msg.Text {
	en, fr := []string{t.Game.Words[0]}, []string{t.Game.Words[0]}
	for i := range t.Game.Clauses {
		clause, value := &t.Game.Clauses[i], t.Args.Get(i)
		if !t.Args.Has(i) || isImplied(clause, value, house) {
			continue
		}
		word, choice, _ := strings.Cut(spell(clause, value), " ")
		en, fr = append(en, word, choice), append(fr, cmp.Or(clause.French, word), choice)
		if clause.Choices != nil {
			fr[len(fr)-1] = cmp.Or(clause.Choices[value].French, choice)
		}
		if clause.Role == rules.Style && t.Args.Has(rules.StyleDice) {
			dice := strconv.FormatInt(t.Args.Get(rules.StyleDice), 10)
			en, fr = append(en, dice), append(fr, dice)
		}
	}
	return msg.Text{EN: strings.Join(en, " "), FR: strings.Join(fr, " ")}
}

// isImplied reports whether leaving a clause out would mean the same.
func isImplied(clause *rules.Clause, value int64, house House) bool {
	switch clause.Role {
	case rules.House:
		return value == house.Get(clause)
	case rules.Level, rules.Style, rules.Penalty:
		return value == 0
	}
	return value == 0 && clause.Role == rules.Setting && clause.Choices == nil
}
