package lang_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/conteur/conteur/lang"
	"github.com/conteur/conteur/lang/render"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules/dice"
)

func newSession(t testing.TB, options lang.Options) *lang.Session {
	t.Helper()
	if options.Dice == nil {
		options.Dice = dice.NewSeeded(1)
	}
	session, err := lang.NewSession(options)
	if err != nil {
		t.Fatal(err)
	}
	return session
}

// lastIn runs source in a session, and returns its last result.
func lastIn(t testing.TB, session *lang.Session, source string) result.Result {
	t.Helper()
	results, err := session.Eval(t.Context(), source)
	if err != nil || len(results) == 0 {
		t.Fatalf("%s: %d results, error %v", source, len(results), err)
	}
	return results[len(results)-1]
}

func last(t testing.TB, source string) result.Result {
	t.Helper()
	return lastIn(t, newSession(t, lang.Options{}), source)
}

// faultIn runs source in a session, and returns the error that it must give.
func faultIn(t testing.TB, session *lang.Session, source string) *result.Error {
	t.Helper()
	_, err := session.Eval(t.Context(), source)
	fault, ok := errors.AsType[*result.Error](err)
	if !ok {
		t.Fatalf("%.200s: got error %v, want one with a position", source, err)
	}
	return fault
}

func textOf(t testing.TB, results ...result.Result) string {
	t.Helper()
	var text strings.Builder
	for i := range results {
		if err := (render.Text{}).Result(&text, &results[i]); err != nil {
			t.Fatal(err)
		}
	}
	return text.String()
}
