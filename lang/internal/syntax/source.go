// Package syntax turns text into trees, one statement at a time. It is the only
// importer of participle.
package syntax

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules/msg"
)

// Span is a range of bytes in a Source's Text.
type Span struct{ Start, End int }

// Where implements Node.
func (s Span) Where() Span { return s }

// Source is the text of one statement, and where it stands.
type Source struct {
	File          string
	Line          int
	Text          string
	before, after string // the rest of its first and last lines
	skipped       int    // characters of a very long line that came ahead of before
}

// Position returns the place of an offset in Text.
func (s *Source) Position(offset int) result.Position {
	head := s.Text[:min(offset, len(s.Text))]
	p := result.Position{File: s.File, Line: s.Line + strings.Count(head, "\n")}
	p.Column = 1 + utf8.RuneCountInString(head[strings.LastIndexByte(head, '\n')+1:])
	if p.Line == s.Line {
		p.Column += s.skipped + utf8.RuneCountInString(s.before)
	}
	return p
}

// LineAt returns the line number of an offset in Text.
func (s *Source) LineAt(offset int) int { return s.Line + strings.Count(s.Text[:offset], "\n") }

// Fail places err at a span. An error that already has a place keeps it.
func (s *Source) Fail(at Span, err error) *result.Error {
	if placed, ok := errors.AsType[*result.Error](err); ok {
		return placed
	}
	start := min(at.Start, len(s.Text))
	end := max(start, min(at.End, len(s.Text)))
	e := &result.Error{Position: s.Position(start), At: s.Text[start:end]}
	e.Before, e.After = s.before+s.Text[:start], s.Text[end:]+s.after
	e.Before = e.Before[strings.LastIndexByte(e.Before, '\n')+1:]
	e.After, _, _ = strings.Cut(e.After, "\n")
	if first, _, more := strings.Cut(e.At, "\n"); more {
		e.At, e.After = first, ""
	}
	said, ok := errors.AsType[*msg.Error](err)
	if !ok {
		said, e.Cause = describe(err), err
	}
	e.Code, e.Message, e.Hint = said.Code, said.Text, said.Hint
	return e
}

// Whole is the span of all of Text.
func (s *Source) Whole() Span { return Span{0, len(s.Text)} }
