// Package lang runs conteur scripts. Compile a Program to run one text many
// times, or keep a Session for statements that build on one another.
//
// Nothing here prints, and nothing reads a file unless Options.Files allows it.
// Faults in scripts are of type *result.Error.
package lang

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/conteur/conteur/lang/internal/eval"
	"github.com/conteur/conteur/lang/internal/syntax"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules/dice"
)

// Options set up a Session, or one run of a Program. The zero value rolls random
// dice within the default limits, and reads no file.
type Options struct {
	// Dice is where faces come from, such as dice.NewSeeded(1). A seed statement
	// replaces it. A source must not be shared between concurrent runs.
	Dice dice.Source
	// Vars are variables that the script starts with.
	Vars map[string]result.Value
	// Files is all that use can read. See also Locator.
	Files  fs.FS
	Limits Limits
	// Ask gives the faces for rolled ?, which is an error without it. It is handed
	// the session's own dice, for those that the player would rather not roll.
	Ask func(own dice.Source, die dice.Die, faces []int64) error
	// Save stores the script that a save statement makes, which is an error without it.
	Save func(name, script string) error
	// Progress is told how far a simulation is: first 0, and last the total.
	Progress func(done, total int64)
}

// Locator is implemented by Files that take paths which fs.FS forbids, such as
// "../party.roll". Without it, use stays inside Files.
type Locator interface {
	// Locate returns one name for a file, by whatever path it is reached.
	// Files must be able to open that name.
	Locate(path string) (string, error)
}

// Limits bound one statement, and one trial of a simulation. A field left at 0
// takes its default.
type Limits struct {
	Source  int   // bytes of source: 256 KiB
	Nesting int   // of brackets, and of lists and records: 200, and at most 2,000
	Calls   int   // macro calls inside one another: 1,000, and at most 100,000
	Dice    int64 // dice rolled: 1,000,000
	Sides   int64 // of a die: 1,000,000,000, which is also the most
	Steps   int64 // 50,000,000
	Items   int64 // list items or characters in one value: 1,000,000
	Memory  int64 // bytes of values in use: 128 MiB
	Trials  int64 // of a sim: 1,000,000,000
	// OddsWork is the work past which odds gives an estimate, in units of about a
	// nanosecond: 3,000,000,000.
	OddsWork int64
}

func (l Limits) withDefaults() Limits {
	return Limits{
		Source: cmp.Or(l.Source, 256<<10),
		// These two bound the Go stack, whose overflow cannot be recovered.
		Nesting: min(cmp.Or(l.Nesting, 200), 2000), Calls: min(cmp.Or(l.Calls, 1000), 100_000),
		Dice: cmp.Or(l.Dice, 1e6), Sides: cmp.Or(l.Sides, dice.MaxSides), Steps: cmp.Or(l.Steps, 50e6),
		Items: cmp.Or(l.Items, 1e6), Memory: cmp.Or(l.Memory, 128<<20),
		Trials: cmp.Or(l.Trials, 1e9), OddsWork: cmp.Or(l.OddsWork, 3e9),
	}
}

func (l Limits) running() eval.Limits {
	return eval.Limits{Nesting: l.Nesting, Calls: l.Calls, Dice: l.Dice, Sides: l.Sides, Steps: l.Steps, Items: l.Items, Memory: l.Memory}
}

// Statement is one parsed statement.
type Statement struct{ parsed syntax.Statement }

// String returns the statement on one line.
func (s Statement) String() string { return s.parsed.Shown }

// Reader reads statements as they arrive, from text in UTF-8, UTF-16 or Windows-1252.
type Reader struct {
	name   string
	reader *syntax.Reader
	failed bool
}

// NewReader reads a script. Errors call it name, and use starts from its folder.
func NewReader(name string, r io.Reader, limits Limits) *Reader {
	limits = limits.withDefaults()
	return &Reader{name: name, reader: syntax.NewReader(name, r, syntax.Limits{Source: limits.Source, Nesting: limits.Nesting})}
}

// ErrDiscard may be returned by a Reader's input, as a prompt does on Ctrl-C. The
// Reader drops the statement that it was in, and reads on.
var ErrDiscard = errors.New("lang: discard the unfinished statement")

// Next returns the next statement, or io.EOF. After a syntax error it can be
// called again. After an error of the input, it returns io.EOF.
func (r *Reader) Next() (Statement, error) {
	for !r.failed {
		parsed, err := r.reader.Next()
		if _, inScript := errors.AsType[*result.Error](err); err == nil || inScript || errors.Is(err, io.EOF) {
			return Statement{parsed}, err
		}
		if r.failed = !errors.Is(err, ErrDiscard); r.failed {
			return Statement{}, Unreadable(r.name, err)
		}
	}
	return Statement{}, io.EOF
}

// Pending reports whether the Reader is inside a statement, waiting for a line.
func (r *Reader) Pending() bool { return r.reader.Pending() }

// DiscardLine drops the statements that are left on the current line.
func (r *Reader) DiscardLine() { r.reader.DiscardLine() }

// Unreadable returns the error for a script that cannot be opened or read.
func Unreadable(name string, cause error) *result.Error {
	err := (&syntax.Source{File: name, Line: 1}).Fail(syntax.Span{}, syntax.Unreadable(name, cause))
	err.Cause = cause
	return err
}

// Program is a parsed script. It is safe for concurrent use.
type Program struct{ statements []Statement }

// Compile parses a script, which errors will call name. Its names are resolved
// by each run, since they may come from Options.
func Compile(name, source string, limits Limits) (*Program, error) {
	p := new(Program)
	for reader := NewReader(name, strings.NewReader(source), limits); ; {
		statement, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return p, nil
		} else if err != nil {
			return nil, err
		}
		p.statements = append(p.statements, statement)
	}
}

// Run runs the program in a new Session, and returns all that it showed, up to
// its first error.
func (p *Program) Run(ctx context.Context, options Options) ([]result.Result, error) {
	session, err := NewSession(options)
	if err != nil {
		return nil, err
	}
	return session.Run(ctx, p)
}
