package main

import "math/rand/v2"

// bestThreeOfFour rolls 4d6kh3 with the standard library alone.
func bestThreeOfFour(t *tally, trials int) error {
	r := rand.New(rand.NewChaCha8([32]byte{1}))
	for range trials {
		a, b, c, d := r.IntN(6), r.IntN(6), r.IntN(6), r.IntN(6)
		t.values[a+b+c+d-min(a, b, c, d)+3]++
	}
	return nil
}
