package lang

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/conteur/conteur/lang/internal/games"
	"github.com/conteur/conteur/lang/internal/syntax"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/msg"
)

// usedNote starts the comment by which Changes records a used file.
const usedNote = "#used "

// reported is the state that Changes last described.
type reported struct {
	house          games.House
	last, readable value.Value
	used           []usedFile
}

// Script returns a script that defines every variable, macro and house rule as it
// is now. It reads no file and rolls nothing: each roll in it carries its faces.
func (s *Session) Script() (string, error) {
	w := scriptWriter{house: s.house, limit: s.options.Limits.Source, depth: int64(s.options.Limits.Nesting / 2)}
	w.line("# conteur save 1")
	for _, rule := range games.Rules() {
		w.line(s.house.Statement(rule.Clause))
	}
	for _, d := range s.definitions() {
		if err := w.definition(d); err != nil {
			return "", err
		}
	}
	return w.String(), nil
}

// Changes returns the lines of script that redo what has changed since the last
// call, or since the start. Like Script, they roll nothing and read no file.
// A line never starts with "#" unless it is a note for Replay.
func (s *Session) Changes() string {
	w := scriptWriter{house: s.house, limit: math.MaxInt, depth: int64(s.options.Limits.Nesting / 2)}
	for _, rule := range games.Rules() {
		if s.house.Get(rule.Clause) != s.reported.house.Get(rule.Clause) {
			w.line(s.house.Statement(rule.Clause))
		}
	}
	for _, file := range s.used {
		if !slices.Contains(s.reported.used, file) {
			w.line(fmt.Sprintf("%s%t %s %s", usedNote, file.direct, strconv.Quote(file.name), strconv.Quote(file.identity)))
		}
	}
	// take and last work on after a resume, if a statement shows their values again.
	if !value.Same(s.readable, s.reported.readable) && !value.Same(s.readable, s.last) {
		w.line(s.readable.Script(s.house))
	}
	changed := s.definitions
	if s.changed != nil {
		changed = s.changedDefinitions
	}
	shownAgain, displaced := false, false
	for _, d := range changed() {
		_ = w.definition(d) // it fails only for a limit on size, and there is none
		shownAgain = d.macro == nil && value.Same(d.value, s.last) && d.value.IsNumber() && d.value.Kind() != value.Int
		isTest := d.value.Kind() == value.Test || d.value.Kind() == value.Duel
		displaced = displaced || isTest && !value.Same(d.value, s.last)
	}
	// An older test that is stored anew would become the one that take reads.
	if displaced && s.readable.Kind() == value.Test && !value.Same(s.readable, s.last) {
		w.line(s.readable.Script(s.house))
		shownAgain = false
	}
	if size := s.last.Size(); !shownAgain && size.Items <= 1000 && size.Depth < w.depth && s.last.Kind() != value.Nothing && (w.rolls || !value.Same(s.last, s.reported.last)) {
		w.line(s.last.Script(s.house))
	}
	s.markReported()
	return w.String()
}

func (s *Session) changedDefinitions() []definition {
	var all []definition
	for name := range s.changed {
		all = append(all, s.names[name])
	}
	return inOrder(all)
}

func (s *Session) markReported() {
	s.changed, s.reported = map[string]bool{}, reported{s.house, s.last, s.readable, slices.Clip(s.used)}
}

// Replay runs the text that Changes gave, in silence. The limits grow with each
// statement's length, so that any value can be read back and yet a loop added in
// an editor ends. A statement that would roll new dice, compute odds or touch a
// file is an error. name is for errors.
func (s *Session) Replay(ctx context.Context, name, script string) error {
	limits, source, ask := s.options.Limits, s.machine.Source, s.machine.Ask
	defer func() { s.options.Limits, s.machine.Source, s.machine.Ask = limits, source, ask }()
	s.machine.Source, s.machine.Ask = noDice{}, noDice{}
	for reader := NewReader(name, strings.NewReader(script), Limits{Source: math.MaxInt, Nesting: limits.Nesting}); ; {
		statement, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			s.options.Limits = limits.widened(len(statement.parsed.Source.Text))
			err = s.replay(ctx, statement)
		}
		if err != nil {
			return err
		}
	}
	for line := range strings.Lines(script) {
		var file usedFile
		if !strings.HasPrefix(line, usedNote) {
			continue
		}
		if _, err := fmt.Sscanf(line, usedNote+"%t %q %q", &file.direct, &file.name, &file.identity); err == nil && !slices.Contains(s.used, file) {
			s.used = append(s.used, file)
		}
	}
	s.markReported()
	return nil
}

// widened makes room for a value that takes so many bytes to write out.
func (l Limits) widened(bytes int) Limits {
	const perByte = 1000
	n := int64(bytes)
	l.Dice, l.Steps, l.Memory = max(l.Dice, n), max(l.Steps, n*perByte), max(l.Memory, n*perByte)
	return l
}

func (s *Session) replay(ctx context.Context, statement Statement) error {
	parsed := statement.parsed
	if _, isMacro := parsed.Node.(*syntax.Macro); !isMacro {
		tokens, _, _ := syntax.Scan(parsed.Shown)
		for _, token := range tokens {
			if token.Kind != syntax.VerbWord && token.Kind != syntax.FormWord {
				continue
			}
			switch token.Text {
			case "odds", "sim", "advise", "assert", "seed", "use", "reload", "save", "quit":
				return parsed.Source.Fail(parsed.Span, msg.Fail(msg.File,
					"%s has no place in a journal, which only sets variables, macros and house rules",
					"%s n'a pas sa place dans un journal, qui ne fait que définir variables, macros et règles maison", token.Text).
					Advise("remove this line, or put # before it", "supprimez cette ligne, ou faites-la précéder de #"))
			}
		}
	}
	return s.Exec(ctx, statement, func(*result.Result) error { return nil })
}

type noDice struct{}

func (noDice) Draw(dice.Die, []int64) error {
	return msg.Fail(msg.Faces, "this roll has no faces, and resuming rolls nothing again", "ce jet n'a pas ses faces, et une reprise ne relance rien")
}

// scriptWriter writes definitions as statements that stay within the limits.
type scriptWriter struct {
	strings.Builder
	house games.House
	limit int
	depth int64
	rolls bool // some statement written so far will show a roll
}

func (w *scriptWriter) line(text string) {
	w.rolls = w.rolls || strings.Contains(text, " rolled")
	w.WriteString(text)
	w.WriteByte('\n')
}

func (w *scriptWriter) definition(d definition) error {
	if d.macro == nil {
		return w.assign("let "+d.name, d.name, d.value)
	}
	for _, line := range syntax.Tame(d.macro.Source.Text) {
		w.WriteString(line + "\n")
	}
	return nil
}

// assign writes target = v. A value too large or too deep for one statement is
// started empty, and filled in by others, which call it path.
func (w *scriptWriter) assign(target, path string, v value.Value) error {
	if v.Size().Depth <= w.depth {
		if text := target + " = " + v.Script(w.house); len(text) <= w.limit {
			w.line(text)
			return nil
		}
	}
	switch v.Kind() {
	case value.String:
		w.line(target + ` = ""`)
		for part := range slices.Chunk([]rune(v.Str()), max(1, w.limit/16)) {
			w.line(adding(path) + value.Quote(string(part)))
		}
		return nil
	case value.List:
		w.line(target + " = []")
		items, _ := v.Items() // fails only under the odds engine
		return w.extend(path, items, 0)
	case value.Record:
		w.line(target + " = {}")
		keys, values := v.Entries()
		for i, key := range keys {
			field := path + "[" + value.Quote(key.Name) + "]"
			if err := w.assign(field, field, values[i]); err != nil {
				return err
			}
		}
		return nil
	}
	return msg.Fail(msg.Limit, "%s is a roll with too many faces to write in one statement", "%s est un jet qui a trop de faces pour tenir en une instruction", words.Clip(path, 60)).
		Advise("keep its .value or its .dice instead", "gardez plutôt son champ .value ou .dice")
}

// adding starts a statement that appends to path. A bare name does not start it,
// since it may be a statement word such as help.
func adding(path string) string {
	if words.IsName(path) {
		return "let " + path + " = " + path + " + "
	}
	return path + " += "
}

// extend appends items to the list at path, which has so many already.
func (w *scriptWriter) extend(path string, items []value.Value, before int) error {
	if part := value.OfList(items); part.Size().Depth <= w.depth && part.Size().Items <= int64(w.limit) {
		if text := adding(path) + part.Script(w.house); len(text) <= w.limit {
			w.line(text)
			return nil
		}
	}
	if len(items) == 1 {
		w.line(adding(path) + "[0]")
		item := fmt.Sprintf("%s[%d]", path, before+1)
		return w.assign(item, item, items[0])
	}
	half := len(items) / 2
	if err := w.extend(path, items[:half], before); err != nil {
		return err
	}
	return w.extend(path, items[half:], before+half)
}
