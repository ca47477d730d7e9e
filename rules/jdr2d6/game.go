package jdr2d6

import (
	"slices"

	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/msg"
)

const (
	clauseFac = iota
	clauseHand
	clauseMix
)

const (
	fieldValue = iota
	fieldLabel
	fieldSuccess
	fieldAdvantages
	fieldDrawbacks
	fieldRerolls
	fieldDice
	fieldModifier
	fieldBeyond
)

// Game describes one version of the game to a language.
func Game(version Version) *rules.Game {
	game := &rules.Game{
		Entry: rules.Entry{Words: []string{"jdr"}, Example: "2d6 fac 2 hand 1", Help: msg.New(
			"JdR2D6: add two dice. Above 7 succeeds. A 7 is rolled again, and leaves an advantage (1-6) or a drawback (3-4).\n2d6 is this test when it stands alone or has a clause; jdr always is.",
			"JdR2D6 : on additionne deux dés, et on réussit au-dessus de 7. Un 7 se relance et laisse un avantage (1-6) ou un inconvénient (3-4).\n2d6 désigne ce test s'il est seul ou suivi d'une clause ; jdr le désigne toujours.")},
		Clauses: clauses(),
		Fields: []rules.Field{
			{Name: "value"}, {Name: "label"}, {Name: "success"}, {Name: "advantages"}, {Name: "drawbacks"},
			{Name: "rerolls"}, {Name: "dice"}, {Name: "modifier"}, {Name: "beyond"},
		},
		Label: version.label,
		Prepare: func(args rules.Args) (rules.Test, error) {
			test := Test{version, args.Get(clauseFac), args.Get(clauseHand), Mix(args.Get(clauseMix))}
			if err := test.Validate(); err != nil {
				return nil, err
			}
			return &prepared{test}, nil
		},
	}
	if version == Sum {
		game.Fields = game.Fields[:fieldModifier]
		return game
	}
	game.Clauses = game.Clauses[:clauseMix]
	game.Entry = rules.Entry{Words: []string{"bonusmalus", "bm"}, Example: "bonusmalus fac 1", Help: msg.New(
		"JdR2D6, second version: the best white die less the best black die. Above 0 succeeds.\nA 0 is rolled again, and its white die moves the total by +1 (1 or 6) or -1 (3 or 4).",
		"JdR2D6, seconde version : le meilleur dé blanc moins le meilleur dé noir. On réussit au-dessus de 0.\nUn 0 se relance, et son dé blanc modifie le total de +1 (1 ou 6) ou de -1 (3 ou 4).")}
	return game
}

func clauses() []rules.Clause {
	return []rules.Clause{
		clauseFac: {Entry: rules.Entry{Words: []string{"fac", "facility", "facilité"}, French: "facilité", Example: "2d6 fac 1", Help: msg.New(
			"Facilities: each adds a die and drops the lowest. In bonusmalus, each adds a white die.",
			"Facilités : chacune ajoute un dé et écarte le plus bas. En bonusmalus, chacune ajoute un dé blanc.")}},
		clauseHand: {Entry: rules.Entry{Words: []string{"hand", "handicap"}, French: "handicap", Example: "2d6 hand 1", Help: msg.New(
			"Handicaps: each adds a die and drops the highest. In bonusmalus, each adds a black die.",
			"Handicaps : chacun ajoute un dé et écarte le plus haut. En bonusmalus, chacun ajoute un dé noir.")}},
		clauseMix: {Role: rules.House, Entry: rules.Entry{Words: []string{"mix"}, Example: "set mix cancel; 2d6 fac 2 hand 1", Help: msg.New(
			"House rule for a 2d6 test that has both facilities and handicaps.",
			"Règle maison pour un test 2d6 qui cumule facilités et handicaps.")},
			Choices: []rules.Choice{
				Pool: {Entry: rules.Entry{Words: []string{"pool"}, Example: "set mix pool; 2d6 fac 1 hand 1", Help: msg.New(
					"Roll all the dice, then drop the lowest and the highest. This is the default.",
					"On lance tous les dés, puis on écarte les plus bas et les plus hauts. C'est la règle par défaut.")}},
				InTurn: {Entry: rules.Entry{Words: []string{"inturn"}, Example: "set mix inturn; 2d6 fac 1 hand 1", Help: msg.New(
					"Roll a third die for each facility, then for each handicap, and keep two each time.",
					"On lance un troisième dé par facilité, puis par handicap, et on en garde deux à chaque fois.")}},
				Cancel: {Entry: rules.Entry{Words: []string{"cancel"}, Example: "set mix cancel; 2d6 fac 2 hand 1", Help: msg.New(
					"Facilities and handicaps cancel in pairs first.", "Facilités et handicaps s'annulent d'abord deux à deux.")}},
			}},
	}
}

// prepared is a valid Test behind the rules.Test interface.
type prepared struct{ test Test }

func (p *prepared) Handicap() (lost int64, tries bool) { return 0, false }
func (p *prepared) Sacrificed() int64                  { return 0 }

func (p *prepared) Roll(source dice.Source, reuse rules.Outcome) (rules.Outcome, error) {
	o, ok := reuse.(*outcome)
	if !ok {
		o = new(outcome)
	}
	return o, p.test.rollInto(&o.Result, source)
}

// outcome is a Result behind the rules.Outcome interface.
type outcome struct{ Result }

func (o *outcome) Number() int64                   { return o.Value }
func (o *outcome) Score() int64                    { return o.Value }
func (o *outcome) Verdict() (success, judged bool) { return o.Success(), true }
func (o *outcome) Faces() []int64                  { return o.Result.Faces() }

// Faces returns every face drawn, in order. Supplying them replays the roll.
func (r *Result) Faces() []int64 { return slices.Clone(r.faces) }

func (o *outcome) Field(index int) (rules.Datum, error) {
	switch index {
	case fieldLabel:
		return rules.Datum{Kind: rules.Word, Word: o.Label()}, nil
	case fieldSuccess:
		return rules.Bool(o.Success()), nil
	case fieldAdvantages:
		return rules.Int(o.Advantages), nil
	case fieldDrawbacks:
		return rules.Int(o.Drawbacks), nil
	case fieldRerolls:
		return rules.Int(o.Rerolls), nil
	case fieldDice:
		return rules.Ints(o.Dice[:]...), nil
	case fieldModifier:
		return rules.Int(o.Modifier()), nil
	case fieldBeyond:
		return rules.Bool(o.Beyond()), nil
	}
	return rules.Int(o.Value), nil
}
