package lang_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/conteur/conteur/lang"
	"github.com/conteur/conteur/lang/render"
	"github.com/conteur/conteur/lang/result"
)

// These are for profiling. testdata/bench compares the whole program with its peers.

func BenchmarkStatement(b *testing.B) {
	for _, source := range []string{
		"sim 100000 4d6kh3", "sim 100000 2d6 fac 2 hand 1", "odds 1000d6", "odds sum(8 times attack(7, 15))",
		"odds ponant rank 10 spec master style combo vs 6", "odds ponant rank 10 spec master style puissance wounds 4 vs 6",
		"odds ponant rank 10 spec master style combo against ponant rank 5 carac 10", "advise ponant rank 10 spec master vs 9",
	} {
		b.Run(source, func(b *testing.B) {
			session := newSession(b, lang.Options{})
			for b.Loop() {
				lastIn(b, session, attack+source)
			}
		})
	}
}

func BenchmarkLines(b *testing.B) {
	for name, distinct := range map[string]int{"repeated": 100, "different": 10_000} {
		var script strings.Builder
		for i := range 10_000 {
			fmt.Fprintf(&script, "%dd6kh3+1d4+%d\n", 3+i%4, i%distinct)
		}
		b.Run(name, func(b *testing.B) {
			session := newSession(b, lang.Options{})
			show := func(r *result.Result) error { return render.Text{}.Result(io.Discard, r) }
			for b.Loop() {
				reader := lang.NewReader("lines", strings.NewReader(script.String()), lang.Limits{})
				for statement, err := reader.Next(); err == nil; statement, err = reader.Next() {
					if err := session.Exec(b.Context(), statement, show); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
