package ponant

import (
	"math"
	"math/big"

	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/dist"
	"github.com/conteur/conteur/rules/msg"
)

// class is some faces that stand for every roll that reads alike.
type class struct {
	faces [maxDice]int8
	rolls uint64
}

// counts holds how many dice show each face, four bits to a face.
type counts uint64

func (c counts) of(face int) counts { return c >> (4 * face) & 15 }

// Odds implements rules.Test. It sorts the rolls of each colour into the few
// classes that the style tells apart, and reads one roll from each pair of them.
func (p *pool) Odds(b *dist.Budget, want rules.Want, visit func(rules.Outcome, *big.Int) error) (*big.Int, error) {
	if p.Reading != 0 {
		return nil, msg.Fail(msg.Rule, "a reading is taken after the roll, so it has no odds", "une lecture se choisit après le jet : elle n'a pas de probabilités").
			Advise("use prefer to say how it is chosen", "indiquez avec prefer comment la choisir").On("reading")
	}
	whites, err := classes(b, whiteDie(), p.white, want.Has(fieldWhite), want.Order, p.whiteKey(want.Has(fieldReadings)))
	if err != nil {
		return nil, err
	}
	blacks, err := classes(b, blackDie(), p.black, want.Has(fieldBlack), want.Order, p.blackKey)
	if err != nil {
		return nil, err
	}
	// seconds[n] are the second rolls of n tens, out of 10^white whatever n is.
	var seconds [maxDice + 1][]class
	mostTens := 0
	if p.Style == Opportunite {
		mostTens = p.white
	}
	for n := range mostTens + 1 {
		seconds[n] = highestOf(n, uint64(math.Pow10(mostTens-n)))
	}
	if err := b.Spend(400 * float64(len(whites)) * float64(len(blacks)) * float64(len(seconds[mostTens]))); err != nil {
		return nil, err
	}
	var weight, first, second big.Int
	for _, white := range whites {
		if err := b.Spend(0); err != nil {
			return nil, err
		}
		f := faces{white: uint8(p.white), black: uint8(p.black), seconds: p.secondRollsFor(white.faces[:p.white])}
		copy(f.whites(), white.faces[:])
		for _, black := range blacks {
			copy(f.blacks(), black.faces[:])
			for _, again := range seconds[f.seconds] {
				copy(f.secondRolls(), again.faces[:])
				o := &outcome{Result{pool: p, faces: f}}
				if err := o.settle(); err != nil {
					return nil, err
				}
				if err := visit(o, weight.Mul(first.SetUint64(white.rolls*black.rolls), second.SetUint64(again.rolls))); err != nil {
					return nil, err
				}
			}
		}
	}
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(p.white+p.black+mostTens)), nil), nil
}

// whiteKey returns a function that keeps, of the white dice, what the style reads.
func (p *pool) whiteKey(allReadings bool) func(counts) counts {
	return func(c counts) counts {
		key := highest(c)
		switch p.Style {
		case Combo:
			// No preference takes a combo when a higher face has as many dice.
			longest := counts(1)
			for face := 10; face >= 1; face-- {
				if n := c.of(face); n > longest || n > 1 && allReadings {
					key, longest = key|n<<(4*face), n
				}
			}
		case Puissance:
			present := (c | c>>1 | c>>2 | c>>3) & 0x11111111110
			key |= present & (present>>4 | present<<4)
		case Opportunite:
			key |= c.of(10) << 4
		}
		return key
	}
}

// blackKey keeps, of the black dice, the best one and the number that cost margin.
func (p *pool) blackKey(c counts) counts { return c.of(p.costlyFace())<<4 | highest(c) }

func highest(c counts) counts {
	var face counts
	for ; c > 15; c >>= 4 {
		face++
	}
	return face
}

// highestOf sorts the rolls of n white dice by their highest face.
func highestOf(n int, scale uint64) []class {
	if n == 0 {
		return []class{{rolls: scale}}
	}
	found := make([]class, 10)
	var lower uint64
	for i := range found {
		atMost := uint64(1)
		for place := range n {
			found[i].faces[place], atMost = int8(i+1), atMost*uint64(i+1)
		}
		found[i].rolls, lower = (atMost-lower)*scale, atMost
	}
	return found
}

// classes sorts the rolls of n dice by key, dealing them face by face. With
// whole set it tells every handful apart, and with inOrder too, every order.
func classes(b *dist.Budget, die dice.Die, n int, whole, inOrder bool, key func(counts) counts) ([]class, error) {
	if whole && inOrder {
		return everyOrder(b, die, n)
	}
	if err := b.Spend(5 * math.Pow(4, float64(n))); err != nil {
		return nil, err
	}
	if whole {
		key = func(c counts) counts { return c }
	}
	var found []class
	var current class
	index := map[counts]int{}
	var deal func(face, dealt int, c counts, rolls uint64)
	deal = func(face, dealt int, c counts, rolls uint64) {
		if dealt == n {
			k := key(c)
			i, known := index[k]
			if !known {
				i, index[k], found = len(found), len(found), append(found, current)
			}
			found[i].rolls += rolls
			return
		}
		for ; face <= int(die.High); face++ {
			current.faces[dealt] = int8(face)
			deal(face, dealt+1, c+1<<(4*face), rolls*uint64(dealt+1)/uint64(c.of(face)+1))
		}
	}
	deal(int(die.Low), 0, 0, 1)
	return found, nil
}

func everyOrder(b *dist.Budget, die dice.Die, n int) ([]class, error) {
	if err := b.Hold(math.Pow10(n), 400); err != nil {
		return nil, err
	}
	found := make([]class, int(math.Pow10(n)))
	for i := range found {
		found[i].rolls = 1
		for place, digits := 0, i; place < n; place, digits = place+1, digits/10 {
			found[i].faces[place] = int8(die.Low) + int8(digits%10)
		}
	}
	return found, nil
}
