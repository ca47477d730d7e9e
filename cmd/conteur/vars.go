package main

import (
	"context"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/conteur/conteur/cmd/conteur/internal/cause"
	"github.com/conteur/conteur/cmd/conteur/internal/play"
	"github.com/conteur/conteur/lang"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules/msg"
)

// setup reads --use and --var.
func (c *call) setup() (play.Setup, error) {
	setup := play.Setup{Uses: c.uses}
	for _, flag := range c.vars {
		name, text, _ := strings.Cut(norm.NFC.String(flag), "=") // as scripts are read
		v, err := readVar(name, text)
		if err != nil {
			return setup, wrongCall(msg.New("--var %s: %s", "--var %s : %s", name, cause.Of(err)))
		}
		setup.Vars = append(setup.Vars, result.Field{Name: name, Value: v})
	}
	return setup, nil
}

// readVar takes a number, true, false, a list, a record or a quoted string as the
// language does, and any other text as a string.
func readVar(name, text string) (result.Value, error) {
	scratch, err := lang.NewSession(lang.Options{})
	if err != nil {
		return result.Value{}, err
	}
	v := result.NewString(text)
	digits := strings.TrimLeft(text, "+-")
	isNumber := digits != "" && strings.Trim(digits, "0123456789") == ""
	if isNumber || text == "true" || text == "false" || strings.IndexAny(text, `"[{`) == 0 {
		results, err := scratch.Eval(context.Background(), "("+text+")")
		if err != nil {
			return v, err
		}
		if len(results) != 1 || len(results[0].Faces) > 0 {
			return v, msg.Fail(msg.Value, "the value must be written out, without dice", "la valeur doit être écrite telle quelle, sans dés")
		}
		v = results[0].Value
	}
	return v, scratch.Set(name, v)
}
