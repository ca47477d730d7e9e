package play

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"

	"github.com/conteur/conteur/cmd/conteur/internal/journal"
	"github.com/conteur/conteur/lang"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules/msg"
)

// Table is a session, with where its results go.
type Table struct {
	Session   *lang.Session
	Out       *Output
	Journal   *journal.Journal // may be nil
	KeepGoing bool
	// OnFault, if set, is told of each error that Run reports.
	OnFault func(*result.Error)

	failed    bool
	interrupt context.CancelFunc // of the script being run
	unwatch   func()
}

// NewTable starts a session.
func NewTable(options lang.Options, out *Output) (t *Table, err error) {
	t = &Table{Out: out}
	options.Progress = t.progress
	t.Session, err = lang.NewSession(options)
	return t, err
}

// Setup is what --var and --use ask for.
type Setup struct {
	Vars []result.Field
	Uses []string
}

// Prepare resumes the journal, and then sets the variables and loads the files
// that it does not already have.
func (t *Table) Prepare(setup Setup) error {
	ctx := context.Background()
	if t.Journal != nil {
		notes, err := t.Journal.Resume(ctx, t.Session)
		for _, note := range notes {
			t.Out.Notice(note)
		}
		if err != nil {
			return err
		}
	}
	var vars []result.Field
	for _, v := range setup.Vars {
		if kept, resumed := t.Session.Get(v.Name); !resumed {
			vars = append(vars, v)
		} else if kept.String() != v.Value.String() {
			t.Out.Notice(msg.New("%s keeps its value from the journal, %s", "%s garde sa valeur du journal, %s", v.Name, kept))
		}
	}
	// A used file may read a variable, or give it a default that the flag overrides.
	setVars := func() (err error) {
		for i := 0; i < len(vars) && err == nil; i++ {
			err = t.Session.Set(vars[i].Name, vars[i].Value)
		}
		return err
	}
	return t.record("(--use, --var)", true, func(emit func(*result.Result) error) error {
		err := setVars()
		for i := 0; i < len(setup.Uses) && err == nil; i++ {
			if err = t.Session.Use(ctx, setup.Uses[i], emit); err == nil {
				err = setVars()
			}
		}
		return err
	})
}

// Exec runs one statement.
func (t *Table) Exec(ctx context.Context, statement lang.Statement) error {
	if t.Journal == nil {
		return t.Session.Exec(ctx, statement, t.Out.Result)
	}
	return t.record(statement.String(), false, func(emit func(*result.Result) error) error { return t.Session.Exec(ctx, statement, emit) })
}

// record holds back what a statement shows until the journal has it, so that
// nothing that was seen can be lost.
func (t *Table) record(source string, onlyIfChanged bool, run func(emit func(*result.Result) error) error) error {
	const mostHeld = 1 << 20
	if t.Journal == nil {
		return run(t.Out.Result)
	}
	var held bytes.Buffer
	release := func() error {
		_, err := held.WriteTo(t.Out.results)
		return t.Out.written(err)
	}
	entry := journal.Entry{Source: source}
	err := run(func(r *result.Result) error {
		entry.Note(r, t.Out.Text.Language)
		if err := t.Out.render(&held, r); err != nil || held.Len() < mostHeld {
			return err
		}
		return release()
	})
	if err == nil {
		entry.Faces, entry.Changes = t.Session.Faces(), t.Session.Changes()
		if entry.Changes != "" || !onlyIfChanged && !entry.OnlyMessages() {
			err = t.Journal.Append(&entry)
		}
	}
	return errors.Join(err, release())
}

// Run runs a script, answering each statement as it arrives. It returns
// ErrReported if a statement failed, and lang.ErrQuit after quit.
func (t *Table) Run(name string, script io.Reader) error {
	if file, ok := script.(*os.File); ok && t.Journal != nil && t.Journal.IsFile(file) {
		return msg.Fail(msg.File, "%s cannot be both the script and its journal", "%s ne peut pas être à la fois le script et son journal", name)
	}
	ctx, cancel := context.WithCancel(context.Background())
	t.interrupt = cancel
	defer func() { t.interrupt = nil; cancel() }()
	for reader := lang.NewReader(name, flushing{script, t.Out}, lang.Limits{}); ; {
		statement, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return t.Failure()
		}
		if err == nil {
			err = t.Exec(ctx, statement)
		}
		if err == nil {
			continue
		}
		fault, inScript := errors.AsType[*result.Error](err)
		if t.Out.Flush() != nil || !inScript {
			return err
		}
		t.Out.Report(fault)
		if t.failed = true; t.OnFault != nil {
			t.OnFault(fault)
		}
		if ctx.Err() != nil {
			return errors.Join(ErrReported, lang.ErrQuit)
		}
		if !t.KeepGoing {
			return ErrReported
		}
	}
}

// Failure returns ErrReported if any statement that Run ran has failed.
func (t *Table) Failure() error {
	if t.failed {
		return ErrReported
	}
	return nil
}

// flushing shows all answers before waiting for more input.
type flushing struct {
	io.Reader
	out *Output
}

func (f flushing) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.Reader.Read(p)
}

// progress follows a simulation. In a script, Ctrl-C is caught only while one
// runs, since only then is there something to show for it.
func (t *Table) progress(done, total int64) {
	t.Out.progress(done, total)
	switch {
	case t.interrupt == nil:
	case done == 0 && t.unwatch == nil:
		_ = t.Out.Flush() // a later Flush will tell of a failure
		caught, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		forget := context.AfterFunc(caught, t.interrupt)
		t.unwatch = func() { forget(); stop() }
	case done == total:
		t.unwatch()
		t.unwatch = nil
	}
}
