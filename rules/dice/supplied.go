package dice

import "github.com/conteur/conteur/rules/msg"

// Supplied is a Source of faces known in advance: real dice, or a replay.
type Supplied struct {
	Faces []int64
	Used  int // how many of Faces have been drawn
}

// Supply returns a Source that gives these faces in order.
func Supply(faces ...int64) *Supplied { return &Supplied{Faces: faces} }

// Draw implements Source. When it fails, Used is the index of the face at fault.
func (s *Supplied) Draw(die Die, faces []int64) error {
	for i := range faces {
		if s.Used == len(s.Faces) {
			return msg.Fail(msg.Faces, "too few faces: %d given, and the roll still wants %s",
				"il manque des faces : le jet en a reçu %d et demande encore %s", s.Used, die.Name(len(faces)-i))
		}
		face, err := die.Read(s.Faces[s.Used])
		if err != nil {
			return err
		}
		faces[i] = face
		s.Used++
	}
	return nil
}

// Done reports an error if some faces were never drawn.
func (s *Supplied) Done() error {
	if s.Used == len(s.Faces) {
		return nil
	}
	return msg.Fail(msg.Faces, "too many faces: %d given, but the roll takes only %d",
		"trop de faces : le jet en a reçu %d et n'en demande que %d", len(s.Faces), s.Used)
}
