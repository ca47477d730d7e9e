// Package journal records a session as it goes, in a file that is itself a
// script, and resumes from it.
//
// After the header, each statement has one entry:
//
//	#> the statement
//	#  its faces and what it showed
//	the lines that redo its changes without rolling
//	#.
//
// An entry counts only once its last line is there.
package journal

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/conteur/conteur/lang/render"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules/msg"
)

const (
	magic    = "# conteur journal "
	version  = "1"
	header   = magic + version + "\n"
	opening  = "#> "
	closing  = "#."
	maxNotes = 16 << 10
)

// Is reports whether a file that starts so is a journal, of any version.
func Is(start []byte) bool {
	return bytes.HasPrefix(bytes.TrimPrefix(start, []byte("\ufeff")), []byte(magic))
}

// Entry is one completed statement.
type Entry struct {
	Source  string
	Faces   []int64
	Changes string

	shown    bytes.Buffer
	messages bool
}

// Note adds a result to the entry, as far as there is room.
func (e *Entry) Note(r *result.Result, language msg.Language) {
	if r.Kind == result.Message {
		e.messages = true
	} else if e.shown.Len() < maxNotes {
		_ = render.Text{Language: language}.Result(&e.shown, r) // a buffer takes anything
	}
}

// OnlyMessages reports whether the statement only gave help or a notice.
func (e *Entry) OnlyMessages() bool { return e.messages && e.shown.Len() == 0 }

func (e *Entry) appendTo(text []byte) []byte {
	text = appendComment(text, opening, e.Source)
	if len(e.Faces) > 0 {
		text = append(text, "#  rolled"...)
		for _, face := range e.Faces {
			text = strconv.AppendInt(append(text, ' '), face, 10)
		}
		text = append(text, '\n')
	}
	if shown := e.shown.String(); len(shown) > maxNotes {
		text = appendComment(text, "#  ", strings.ToValidUTF8(shown[:maxNotes], "")+"…")
	} else if shown != "" {
		text = appendComment(text, "#  ", shown)
	}
	return append(append(text, e.Changes...), closing+"\n"...)
}

// appendComment writes text so that none of it can be taken for a statement.
func appendComment(comment []byte, prefix, text string) []byte {
	var printable bytes.Buffer
	_ = render.Text{}.Result(&printable, &result.Result{Kind: result.Printed, Text: msg.Same(strings.TrimSuffix(text, "\n"))})
	for line := range bytes.Lines(printable.Bytes()) {
		comment = append(append(comment, prefix...), line...)
	}
	return comment
}

// contents is a journal as it was read.
type contents struct {
	whole   int // the length of what can be trusted
	entries int
}

// scan finds where the complete entries end. Whole lines between entries, such as
// someone may add in an editor, are kept.
func scan(text []byte) (contents, error) {
	first, _, ended := bytes.Cut(bytes.TrimPrefix(text, []byte("\ufeff")), []byte("\n"))
	switch found := strings.TrimSpace(strings.TrimPrefix(string(first), magic)); {
	case len(text) == 0 || !ended && len(text) > len("# conteur") && strings.HasPrefix(header, string(text)):
		return contents{}, nil
	case !Is(text):
		return contents{}, msg.Fail(msg.File, "it is not a conteur journal, so it was left untouched", "ce n'est pas un journal de conteur : il n'a pas été touché")
	case found != version:
		return contents{}, msg.Fail(msg.File, "its format is version %.20s, and this conteur reads version %s", "son format est de version %.20s, et ce conteur lit la version %s", found, version)
	}
	var c contents
	at, inEntry := 0, false
	for line := range bytes.Lines(text) {
		at += len(line)
		if line[len(line)-1] != '\n' {
			break
		}
		if bytes.HasPrefix(line, []byte(opening)) {
			inEntry = true
		} else if inEntry && string(bytes.TrimSpace(line)) == closing && line[0] == '#' {
			inEntry = false
			c.entries++
		}
		if !inEntry {
			c.whole = at
		}
	}
	return c, nil
}
