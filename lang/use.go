package lang

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conteur/conteur/lang/internal/syntax"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules/msg"
)

// usedFile is a file that use has loaded.
type usedFile struct {
	name     string // as errors call it
	identity string // as Files knows it
	direct   bool   // asked for by the session, and not by another used file
}

// maxUseDepth ends a chain of files that Files gives ever new names.
const maxUseDepth = 100

// Use loads a file, as a use statement at the top of a script would.
func (s *Session) Use(ctx context.Context, name string, emit func(*result.Result) error) error {
	r := run{Session: s, ctx: ctx, emit: emit}
	s.faces = s.faces[:0]
	defer s.enter("")()
	err := s.atomically(func() error { return s.load(name, r.execUsed) })
	if err == nil {
		return nil
	}
	return (&syntax.Source{File: name, Line: 1}).Fail(syntax.Span{}, err)
}

// literalPath returns the plain string that use and save take.
func literalPath(n *syntax.Verb) (string, error) {
	if text, ok := n.X.(*syntax.Text); ok && len(text.Holes) == 0 && text.Parts[0] != "" {
		return text.Parts[0], nil
	}
	return "", msg.Fail(msg.Syntax, "%s takes the name of a file, in quotes", "%s attend un nom de fichier, entre guillemets", n.Word).
		Advise("it is written like this: %s", "cela s'écrit ainsi : %s", n.Word+` "party.roll"`)
}

// usedPath returns the file that a use statement means.
func usedPath(statement syntax.Statement, n *syntax.Verb) (string, error) {
	name, err := literalPath(n)
	if err != nil || filepath.IsAbs(name) || path.IsAbs(name) {
		return name, err
	}
	return path.Join(path.Dir(filepath.ToSlash(statement.Source.File)), name), nil
}

func (r *run) use(n *syntax.Verb) error {
	name, err := usedPath(r.statement, n)
	if err != nil {
		return err
	}
	load := func() error { return r.load(name, r.execUsed) }
	if len(r.loading) > 0 {
		return usedFrom(load(), r.statement, n)
	}
	defer r.enter(r.statement.Source.File)()
	return usedFrom(r.atomically(load), r.statement, n)
}

// enter notes the script that is running, so that a file cannot use it in turn.
func (s *Session) enter(name string) (leave func()) {
	var identity string
	if name != "" {
		identity, _ = s.locate(name) // a prompt or a pipe has none
	}
	s.loading = []usedFile{{name: name, identity: identity}}
	return func() { s.loading = nil }
}

// usedFrom places an error at a use statement, or adds that to its chain.
func usedFrom(err error, statement syntax.Statement, n *syntax.Verb) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*result.Error](err); ok {
		inner.Calls = append(slices.Clip(inner.Calls), result.Call{Position: statement.Source.Position(n.Start)})
		return inner
	}
	return statement.Source.Fail(n.X.Where(), err)
}

func (r *run) execUsed(statement Statement, err error) error {
	if err != nil {
		return err
	}
	return r.exec(r.ctx, statement.parsed, r.emit)
}

// atomically undoes all that change did if it fails.
func (s *Session) atomically(change func() error) error {
	before := s.snapshot()
	err := change()
	if err != nil {
		s.state = before
	}
	return err
}

func (s *Session) locate(name string) (string, error) {
	if s.options.Files == nil {
		return "", msg.Fail(msg.File, "cannot use %s: scripts have no access to files here", "impossible d'utiliser %s : les scripts n'ont ici accès à aucun fichier", name)
	}
	locator, ok := s.options.Files.(Locator)
	if !ok {
		if !fs.ValidPath(name) {
			return "", syntax.Unreadable(name, fs.ErrInvalid)
		}
		return name, nil
	}
	identity, err := locator.Locate(name)
	if err != nil {
		return "", syntax.Unreadable(name, err)
	}
	return identity, nil
}

// load hands each statement of a file to visit, unless it was loaded before.
func (s *Session) load(name string, visit func(Statement, error) error) error {
	identity, err := s.locate(name)
	if err != nil {
		if slices.ContainsFunc(s.used, func(used usedFile) bool { return used.name == name }) {
			return nil // gone since it was loaded, perhaps before a resume
		}
		return err
	}
	file := usedFile{name, identity, len(s.loading) <= 1}
	same := func(other usedFile) bool { return other.identity == identity }
	if start := slices.IndexFunc(s.loading, same); start >= 0 || len(s.loading) >= maxUseDepth {
		var names []string
		for _, link := range append(slices.Clip(s.loading[max(start, 0):]), file) {
			names = append(names, link.name)
		}
		return msg.Fail(msg.File, "these files use one another in a cycle: %s", "ces fichiers s'utilisent les uns les autres en boucle : %s", strings.Join(names, " → "))
	}
	if slices.ContainsFunc(s.used, same) {
		return nil
	}
	opened, err := s.options.Files.Open(identity)
	if err != nil {
		return syntax.Unreadable(name, err)
	}
	defer func() { _ = opened.Close() }() // it was only read
	s.loading = append(s.loading, file)
	defer func() { s.loading = s.loading[:len(s.loading)-1] }()
	for reader := NewReader(name, opened, s.options.Limits); err == nil; {
		statement, failure := reader.Next()
		if errors.Is(failure, io.EOF) {
			break
		}
		if unread, ok := errors.AsType[*result.Error](failure); ok && unread.Code == msg.File {
			return syntax.Unreadable(name, unread.Cause)
		}
		err = visit(statement, failure)
	}
	if err != nil && !errors.Is(err, ErrQuit) {
		return err
	}
	s.used = append(s.used, file)
	return nil
}

// reload runs the used files again, and says which variables that changed.
func (r *run) reload(*syntax.Verb) error {
	if len(r.loading) > 0 {
		return msg.Fail(msg.File, "a used file cannot reload", "un fichier utilisé ne peut pas faire reload")
	}
	defer r.enter("")()
	before, files := r.snapshot(), r.used
	var names, reset []string
	err := r.atomically(func() error {
		r.used = nil
		for _, file := range files {
			if !file.direct {
				continue
			}
			// A session may be resumed from another folder.
			if identity, _ := r.locate(file.name); identity != file.identity {
				file.name = file.identity
			}
			if err := r.load(file.name, r.execUsed); err != nil {
				return err
			}
			names = append(names, file.name)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(names) == 0 {
		return r.say(msg.New("no file has been used yet", "aucun fichier n'a encore été utilisé"))
	}
	for _, d := range before.definitions() {
		if same, _ := value.Equal(d.value, r.names[value.NewKey(d.name).Folded].value); !same {
			reset = append(reset, d.name)
		}
	}
	text := msg.New("read again: %s", "relu : %s", strings.Join(names, ", "))
	if len(reset) > 0 {
		text = msg.New("%s\nvariables set again: %s", "%s\nvariables redéfinies : %s", text, strings.Join(reset, ", "))
	}
	return r.say(text)
}
