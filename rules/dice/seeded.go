package dice

import (
	cryptorand "crypto/rand"
	"encoding/binary"
	"math/rand/v2"
)

// Seeded is a Source whose faces depend on its seed alone, on every platform
// and in every release. It is not safe for concurrent use.
//
// The stream is ChaCha8. Its key is the seed in little-endian order, the eight
// bytes "conteur1", and two stream numbers (see Fork). Each face takes 32 bits,
// the low half of a 64-bit word first, reduced by Lemire's unbiased method.
type Seeded struct {
	stream rand.ChaCha8
	key    [32]byte
	spare  uint32
	halved bool // spare holds the unused half of a word
}

// NewSeeded returns the dice of a seed.
func NewSeeded(seed int64) *Seeded {
	s := new(Seeded)
	binary.LittleEndian.PutUint64(s.key[:], uint64(seed))
	copy(s.key[8:], "conteur1")
	s.stream.Seed(s.key)
	return s
}

// NewRandom returns dice that nobody can predict.
func NewRandom() *Seeded {
	s := new(Seeded)
	_, _ = cryptorand.Read(s.key[:16]) // documented never to fail
	s.stream.Seed(s.key)
	return s
}

// Fork restarts s as an independent stream of parent's seed, chosen by two
// numbers. The parent, which is stream (0, 0), does not advance.
func (s *Seeded) Fork(parent *Seeded, family, member uint64) {
	s.key, s.halved = parent.key, false
	binary.LittleEndian.PutUint64(s.key[16:], family)
	binary.LittleEndian.PutUint64(s.key[24:], member)
	s.stream.Seed(s.key)
}

// Draw implements Source. It never fails for a die of at most MaxSides sides.
func (s *Seeded) Draw(die Die, faces []int64) error {
	if die.Sides() < 1 || die.Sides() > MaxSides {
		return die.validate()
	}
	sides := uint32(die.Sides())
	spare, halved := s.spare, s.halved
	for i := 0; i < len(faces); {
		bits := spare
		if !halved {
			word := s.stream.Uint64()
			bits, spare = uint32(word), uint32(word>>32)
		}
		halved = !halved
		product := uint64(bits) * uint64(sides)
		if low := uint32(product); low >= sides || low >= -sides%sides {
			faces[i] = die.Low + int64(product>>32)
			i++
		}
	}
	s.spare, s.halved = spare, halved
	return nil
}
