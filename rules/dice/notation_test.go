package dice_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"

	"github.com/conteur/conteur/rules/dice"
)

var (
	handfulPattern  = regexp.MustCompile(`^(-?\d+)d(-?\d+|F)(.*)`)
	modifierPattern = regexp.MustCompile(`^(kh|kl|dh|dl|!!|!p|!|ro|r|min|max|f|)(<=|>=|<|>|=|)\(?(-?\d*)\)?`)
)

// spec reads the notation that Spec.String writes.
func spec(text string) dice.Spec {
	number := func(digits string) int64 {
		n, err := strconv.ParseInt(digits, 10, 64)
		if err != nil {
			panic("bad notation in a test: " + text)
		}
		return n
	}
	parts := handfulPattern.FindStringSubmatch(text)
	s := dice.Spec{Count: number(parts[1]), Die: dice.Fudge()}
	if parts[2] != "F" {
		s.Die = dice.D(number(parts[2]))
	}
	for rest := parts[3]; rest != ""; rest = rest[len(parts[0]):] {
		parts = modifierPattern.FindStringSubmatch(rest)
		m := dice.Modifier{Kind: dice.Kind(parts[1]), N: s.Die.High}
		m.Compare = dice.Compare(max(0, slices.Index([]string{"=", "<", "<=", ">", ">="}, parts[2])))
		if parts[3] != "" || !m.Kind.Explodes() {
			m.N = number(parts[3])
		}
		s.Modifiers = append(s.Modifiers, m)
	}
	return s
}

// smallSpecs returns valid Specs on few small dice: several for each modifier
// and each pair of modifiers, then some longer ones. A third end with a count.
func smallSpecs() []dice.Spec {
	kinds := []dice.Kind{
		dice.KeepHighest, dice.KeepLowest, dice.DropHighest, dice.DropLowest, dice.Explode, dice.Compound,
		dice.Penetrate, dice.Reroll, dice.RerollOnce, dice.AtLeast, dice.AtMost,
	}
	random := rand.New(rand.NewPCG(1, 2))
	anyKind := func() dice.Kind { return kinds[random.IntN(len(kinds))] }
	var specs []dice.Spec
	add := func(kinds ...dice.Kind) {
		kinds = append(kinds, []dice.Kind{dice.Successes, dice.Failures}[:max(0, random.IntN(6)-3)]...)
		for {
			s := dice.Spec{Count: []int64{0, 1, 2, 2, 2, 2, 3, 3}[random.IntN(8)], Die: []dice.Die{dice.D(3), dice.D(4), dice.Fudge()}[random.IntN(3)]}
			for _, kind := range kinds {
				s.Modifiers = append(s.Modifiers, randomModifier(random, kind, s.Die))
			}
			if s.Validate() == nil {
				specs = append(specs, s)
				return
			}
		}
	}
	for range 2 {
		add()
		for _, first := range kinds {
			add(first)
			for _, second := range kinds {
				add(first, second)
			}
		}
	}
	for range 60 {
		add(anyKind(), anyKind(), anyKind())
		add(anyKind(), anyKind(), anyKind(), anyKind())
	}
	return specs
}

func randomModifier(random *rand.Rand, kind dice.Kind, die dice.Die) dice.Modifier {
	m := dice.Modifier{Kind: kind, N: die.Low + random.Int64N(die.Sides())}
	switch kind {
	case dice.KeepHighest, dice.KeepLowest, dice.DropHighest, dice.DropLowest:
		m.N = []int64{0, 1, 1, 1, 2, 2, 4}[random.IntN(7)]
	case dice.AtLeast, dice.AtMost:
	default:
		m.Compare = dice.Compare(random.IntN(5))
	}
	return m
}
