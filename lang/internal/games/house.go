package games

import (
	"maps"
	"strconv"
	"sync"

	"github.com/conteur/conteur/rules"
)

// Rule is a house rule: a clause that `set` gives to every later test.
type Rule struct {
	*rules.Clause
	Game  *rules.Game
	Index int
}

// Rules returns the house rules of every game.
var Rules = sync.OnceValue(func() []Rule {
	var all []Rule
	for _, game := range All() {
		for i := range game.Clauses {
			if game.Clauses[i].Role == rules.House {
				all = append(all, Rule{&game.Clauses[i], game, i})
			}
		}
	}
	return all
})

// Check returns the game's objection to a value of the rule, if it has one.
func (r Rule) Check(value int64) error {
	var args rules.Args
	for i, clause := range r.Game.Clauses {
		if clause.Role == rules.Setting && clause.Choices == nil {
			args.Set(i, 1) // enough for the test to be valid otherwise
		}
	}
	args.Set(r.Index, value)
	_, err := r.Game.Prepare(args)
	return err
}

// House holds the house rules that were set. It is never changed in place.
type House map[*rules.Clause]int64

// Get returns the value of a house rule.
func (h House) Get(rule *rules.Clause) int64 {
	if value, set := h[rule]; set {
		return value
	}
	return rule.Default
}

// With returns h with one rule set.
func (h House) With(rule *rules.Clause, value int64) House {
	changed := House{}
	maps.Copy(changed, h)
	changed[rule] = value
	return changed
}

// Statement returns the `set` statement that gives a rule its value in h.
func (h House) Statement(rule *rules.Clause) string { return "set " + spell(rule, h.Get(rule)) }

func spell(clause *rules.Clause, value int64) string {
	if value >= 0 && value < int64(len(clause.Choices)) && len(clause.Choices[value].Words) > 0 {
		return clause.Words[0] + " " + clause.Choices[value].Words[0]
	}
	return clause.Words[0] + " " + strconv.FormatInt(value, 10)
}
