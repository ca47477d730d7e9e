package dice_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/msg"
)

func TestModifiersOnSuppliedFaces(t *testing.T) {
	type list = []int64
	for _, c := range []struct {
		notation    string
		faces, kept list
		total       int64
	}{
		{"0d6", nil, nil, 0},
		{"3d6", list{1, 5, 2}, list{1, 5, 2}, 8},
		{"3dF", list{-1, 0, -1}, list{-1, 0, -1}, -2},
		{"4d6kh3", list{6, 5, 1, 3}, list{6, 5, 3}, 14},
		{"2d6kh4", list{3, 4}, list{3, 4}, 7},
		{"2d6kh0", list{3, 4}, nil, 0},
		{"3d6kl1", list{4, 2, 5}, list{2}, 2},
		{"3d6dh1", list{4, 5, 2}, list{4, 2}, 6},
		{"3d6dl1", list{2, 4, 2}, list{4, 2}, 6},
		{"2d6dl5", list{3, 4}, nil, 0},
		{"3d6kh2dl1", list{4, 2, 2}, list{4}, 4},
		{"2d6!", list{6, 3, 6, 1}, list{6, 6, 1, 3}, 16},
		{"2d6!>=5", list{5, 6, 1, 2}, list{5, 1, 6, 2}, 14},
		{"2d6!!", list{6, 2, 6, 3}, list{15, 2}, 17},
		{"1d6!p", list{6, 6, 3}, list{6, 5, 2}, 13},
		{"2d6!kh1", list{6, 2, 4}, list{6}, 6},
		{"2d6!!kh1", list{6, 2, 4}, list{10}, 10},
		{"2d6kl1!", list{6, 2}, list{2}, 2},
		{"1d6min6!", list{2}, list{6}, 6},
		{"1d6max3!", list{6, 5}, list{3, 5}, 8},
		{"1d6!6!6", list{6, 2}, list{6, 2}, 8},
		{"2d6r1", list{1, 1, 1, 4, 5}, list{4, 5}, 9},
		{"1d6r<3", list{2, 1, 3}, list{3}, 3},
		{"1d6ro1", list{1, 1}, list{1}, 1},
		{"1d6r1!", list{1, 6, 1}, list{6, 1}, 7},
		{"1d6!r1", list{6, 1, 2}, list{6, 2}, 8},
		{"3d6min2max5", list{1, 3, 6}, list{2, 3, 5}, 10},
		{"3d6>4", list{4, 5, 1}, list{4, 5, 1}, 1},
		{"3d6<4", list{4, 5, 1}, list{4, 5, 1}, 1},
		{"3d6<=4", list{4, 5, 1}, list{4, 5, 1}, 2},
		{"3d6=4", list{4, 5, 4}, list{4, 5, 4}, 2},
		{"5d10>=8f1", list{8, 10, 1, 3, 9}, list{8, 10, 1, 3, 9}, 2},
		{"3d10!10>=8", list{10, 2, 8, 9}, list{10, 9, 2, 8}, 3},
		{"3d6kh2>=5f1", list{1, 5, 1}, list{5, 1}, 0},
	} {
		source := dice.Supply(c.faces...)
		roll, err := spec(c.notation).Roll(source)
		if err = errors.Join(err, source.Done()); err != nil || roll.Total != c.total || !slices.Equal(roll.Kept(), c.kept) {
			t.Errorf("%s rolled %v = %d keeping %v (%v), want %d keeping %v", c.notation, c.faces, roll.Total, roll.Kept(), err, c.total, c.kept)
		}
	}
}

func TestMarksTellWhatHappened(t *testing.T) {
	for _, c := range []struct {
		notation string
		faces    []int64
		want     []dice.Rolled
	}{
		{"3d6dl1>=5f1", []int64{1, 1, 5}, []dice.Rolled{{1, 1, dice.Dropped}, {1, 1, dice.Miss}, {5, 5, dice.Hit}}},
		{"1d6r1!p", []int64{1, 6, 3}, []dice.Rolled{{1, 1, dice.Rerolled}, {6, 6, dice.Exploded}, {3, 2, 0}}},
		// A merged die stays beside the die that it went into.
		{"1d6!!ro>6", []int64{6, 3, 2}, []dice.Rolled{{6, 9, dice.Exploded | dice.Rerolled}, {3, 3, dice.Merged}, {2, 2, 0}}},
	} {
		if roll, err := spec(c.notation).Roll(dice.Supply(c.faces...)); err != nil || !slices.Equal(roll.Dice, c.want) {
			t.Errorf("%s rolled %v = %v (%v), want %v", c.notation, c.faces, roll.Dice, err, c.want)
		}
	}
}

func TestRollerTotalEqualsRoll(t *testing.T) {
	var roller dice.Roller
	fast, full := dice.NewSeeded(1), dice.NewSeeded(1)
	for _, s := range append(smallSpecs(), spec("16d20dl3dh4"), spec("17d20kh9kl4"), spec("70000d6dl1")) {
		for range min(20, 1+1000/(s.Count+1)) {
			total, errTotal := roller.Total(&s, fast)
			roll, errRoll := s.Roll(full)
			if err := errors.Join(errTotal, errRoll); err != nil || total != roll.Total {
				t.Fatalf("%s: Total gives %d, Roll gives %d (%v)", s, total, roll.Total, err)
			}
		}
	}
}

func TestSuppliedFacesMustFit(t *testing.T) {
	for want, faces := range map[string][]int64{
		"too few faces: 2 given, and the roll still wants 1 d6":     {6, 1},
		"too many faces: 3 given, but the roll takes only 2":        {1, 2, 3},
		"7 is not a face of the die wanted here: a d6, from 1 to 6": {1, 7},
		"0 is not a face of the die wanted here: a d6, from 1 to 6": {0, 1},
	} {
		source := dice.Supply(faces...)
		_, err := spec("2d6!").Roll(source)
		if err == nil {
			err = source.Done()
		}
		if refusal, ok := errors.AsType[*msg.Error](err); !ok || refusal.Code != msg.Faces || refusal.Error() != want {
			t.Errorf("%v: got %v, want %s", faces, err, want)
		}
	}
}
