// Package games lists the games that the language knows, and reads their
// descriptions. Clause checking, completion and help all go through it.
package games

import (
	"slices"
	"sync"

	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/jdr2d6"
	"github.com/conteur/conteur/rules/ponant"
)

// All returns every game. The first is the one that a bare 2d6 stands for.
var All = sync.OnceValue(func() []*rules.Game {
	return []*rules.Game{jdr2d6.Game(jdr2d6.Sum), jdr2d6.Game(jdr2d6.BonusMalus), ponant.Game()}
})

// Spells reports whether a folded word is one of the entry's spellings.
func Spells(entry *rules.Entry, word string) bool {
	return slices.ContainsFunc(entry.Words, func(w string) bool { return w == word || !words.IsASCII(w) && words.Fold(w) == word })
}

// Named returns the game that a folded word names, or nil.
func Named(word string) *rules.Game {
	for _, game := range All() {
		if Spells(&game.Entry, word) {
			return game
		}
	}
	return nil
}

// Clause returns the index of the clause that a folded word names, or -1.
func Clause(game *rules.Game, word string) int {
	for i := range game.Clauses {
		if Spells(&game.Clauses[i].Entry, word) {
			return i
		}
	}
	return -1
}

// Choice returns the value of the choice that a folded word names, or -1.
func Choice(clause *rules.Clause, word string) int {
	for i := range clause.Choices {
		if Spells(&clause.Choices[i].Entry, word) {
			return i
		}
	}
	return -1
}

// ChoiceWords returns the usual spelling of each of a clause's choices.
func ChoiceWords(clause *rules.Clause) []string {
	var names []string
	for _, choice := range clause.Choices {
		names = append(names, choice.Words[:min(1, len(choice.Words))]...)
	}
	return names
}

// Field returns the index of a game's field, or -1.
func Field(game *rules.Game, name string) int {
	for i := range game.Fields {
		if game.Fields[i].Name == name {
			return i
		}
	}
	return -1
}

// FieldNames returns the names of a game's fields.
func FieldNames(game *rules.Game) []string {
	names := make([]string, len(game.Fields))
	for i, field := range game.Fields {
		names[i] = field.Name
	}
	return names
}

// Constant is a word that stands for a number, such as a level.
type Constant struct {
	Value int64
	Usual bool // the usual spelling, which a script cannot redefine
}

// Constants returns the games' constants by folded word.
var Constants = sync.OnceValue(func() map[string]Constant {
	constants := map[string]Constant{}
	for _, game := range All() {
		if level := game.ClauseFor(rules.Level); level >= 0 {
			for n, choice := range game.Clauses[level].Choices {
				for i, word := range choice.Words {
					constants[words.Fold(word)] = Constant{int64(n), i == 0}
				}
			}
		}
	}
	return constants
})
