package lang

import (
	"fmt"
	"strings"

	"github.com/conteur/conteur/lang/internal/games"
	"github.com/conteur/conteur/lang/internal/manual"
	"github.com/conteur/conteur/lang/internal/syntax"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/rules/msg"
)

// command returns the statement that the session carries out itself, or nil.
func (r *run) command(word string) func(*syntax.Verb) error {
	switch word {
	case "use":
		return r.use
	case "reload":
		return r.reload
	case "help":
		return r.help
	case "vars":
		return r.vars
	case "save":
		return r.save
	case "quit":
		return func(*syntax.Verb) error { return ErrQuit }
	}
	return nil
}

func (r *run) help(n *syntax.Verb) error {
	topic, ok := n.X.(*syntax.Text)
	if !ok {
		return r.say(manual.Overview())
	}
	if d := r.names[words.Fold(topic.Parts[0])]; d.macro != nil {
		return r.say(msg.Same(d.macro.Source.Text))
	}
	text, err := manual.Lookup(topic.Parts[0])
	if err != nil {
		return r.statement.Source.Fail(topic.Span, err)
	}
	return r.say(text)
}

func (r *run) vars(*syntax.Verb) error {
	const width = 200
	var lines []string
	for _, d := range r.definitions() {
		if d.macro != nil {
			lines = append(lines, signature(d))
			continue
		}
		text, _ := d.value.Text() // fails only under the odds engine
		if d.value.Kind() == value.String {
			text = value.Quote(text)
		}
		lines = append(lines, fmt.Sprintf("%s = %s", d.name, words.Clip(text, width)))
	}
	for _, rule := range games.Rules() {
		if r.house.Get(rule.Clause) != rule.Default {
			lines = append(lines, r.house.Statement(rule.Clause))
		}
	}
	if len(lines) == 0 {
		return r.say(msg.New("nothing is defined yet. Try: let hp = 2d8 + 3", "rien n'est encore défini. Essayez : let pv = 2d8 + 3"))
	}
	return r.say(msg.Same(strings.Join(lines, "\n")))
}

func signature(d definition) string {
	var params []string
	for _, param := range d.macro.Params {
		if param.X == nil {
			params = append(params, param.Name.Written)
		} else {
			params = append(params, param.Name.Written+" = "+d.macro.Source.Text[param.X.Where().Start:param.X.Where().End])
		}
	}
	if params == nil {
		return "macro " + d.name
	}
	return "macro " + d.name + "(" + strings.Join(params, ", ") + ")"
}

func onlyAtThePrompt() error {
	return msg.Fail(msg.File, "scripts cannot write files: save works only at the interactive prompt", "un script ne peut pas écrire de fichier : save ne marche qu'à l'invite interactive")
}

func (r *run) save(n *syntax.Verb) error {
	if r.options.Save == nil || len(r.loading) > 0 {
		return onlyAtThePrompt()
	}
	name, err := literalPath(n)
	if err != nil {
		return err
	}
	script, err := r.Script()
	if err == nil {
		err = r.options.Save(name, script)
	}
	if err != nil {
		return err
	}
	return r.say(msg.New("saved. To load it: use %s", "sauvegardé. Pour le charger : use %s", value.Quote(name)))
}
