// Package dice rolls plain dice and their modifiers, and gives their exact odds.
// Every face comes from a Source, so a roll can be seeded, supplied or replayed.
package dice

import (
	"slices"
	"strconv"

	"github.com/conteur/conteur/rules/msg"
)

// Source gives the faces of dice.
type Source interface {
	// Draw fills faces with rolls of die, each from die.Low to die.High.
	Draw(die Die, faces []int64) error
}

// Colour tells apart the dice of games that use two kinds.
type Colour uint8

// The colours of dice.
const (
	Plain Colour = iota
	White
	Black
)

// MaxSides is the most sides that a die can have.
const MaxSides = 1_000_000_000

// Die is a fair die whose faces are the numbers from Low to High.
type Die struct {
	Low, High int64
	Colour    Colour
}

// D returns the plain die numbered from 1 to sides.
func D(sides int64) Die { return Die{Low: 1, High: sides} }

// Fudge returns the die that shows -1, 0 or 1.
func Fudge() Die { return Die{Low: -1, High: 1} }

// Sides returns the number of faces.
func (d Die) Sides() int64 { return d.High - d.Low + 1 }

// String returns the die's notation, such as "d6" or "dF".
func (d Die) String() string {
	if d == Fudge() {
		return "dF"
	}
	return "d" + strconv.FormatInt(d.Sides(), 10)
}

// Name describes count such dice, as in "3 white d10".
func (d Die) Name(count int) msg.Text { return msg.Count(count, d.noun(false), d.noun(true)) }

func (d Die) noun(plural bool) msg.Text {
	var noun msg.Text
	switch d.Colour {
	case White:
		noun = msg.New("white %s", "%s blanc", d)
	case Black:
		noun = msg.New("black %s", "%s noir", d)
	default:
		return msg.Same(d.String())
	}
	if plural {
		noun.FR += "s"
	}
	return noun
}

// Read turns the number that a player typed into a face. On a coloured d10,
// both 0 and 10 mean the face marked 0.
func (d Die) Read(typed int64) (int64, error) {
	face, low, high := typed, d.Low, d.High
	if d.Colour != Plain && d.Sides() == 10 {
		low, high = 0, 10
		if typed == 0 || typed == 10 {
			face = 10 * d.Low
		}
	}
	if typed < low || typed > high {
		return 0, msg.Fail(msg.Faces, "%d is not a face of the die wanted here: a %s, from %d to %d",
			"%d n'est pas une face du dé attendu ici : un %s, de %d à %d", typed, d.noun(false), low, high)
	}
	return face, nil
}

// Append draws count dice onto faces. It asks for a bounded number at a time,
// so that a Source can refuse an absurd count before the memory is taken.
func Append(faces []int64, source Source, die Die, count int64) ([]int64, error) {
	const batch = 1 << 16
	for ; count > 0; count -= batch {
		start, n := len(faces), int(min(count, batch))
		faces = slices.Grow(faces, n)[:start+n]
		if err := source.Draw(die, faces[start:]); err != nil {
			return faces[:start], err
		}
	}
	return faces, nil
}
