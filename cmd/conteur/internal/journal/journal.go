package journal

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"

	"github.com/conteur/conteur/cmd/conteur/internal/cause"
	"github.com/conteur/conteur/lang"
	"github.com/conteur/conteur/rules/msg"
)

// Journal is an open journal, which no other process can have.
type Journal struct {
	name    string
	file    *os.File
	size    int64  // of what is safely written
	waiting []byte // entries that a failed write left over
	durable bool
}

// Open opens or creates a journal. If durable is set, each entry is forced to
// the disk, which a power cut needs and a killed process does not.
func Open(name string, durable bool) (*Journal, error) {
	j := &Journal{name: name, durable: durable}
	var err error
	if info, missing := os.Stat(name); missing == nil && !info.Mode().IsRegular() {
		return nil, j.fail(msg.Fail(msg.File, "it is a folder or a device, so nothing can be written to it", "c'est un dossier ou un périphérique : on ne peut rien y écrire"))
	}
	if j.file, err = os.OpenFile(name, os.O_RDWR|os.O_CREATE, 0o666); err != nil {
		return nil, j.fail(err)
	}
	if taken, err := lock(j.file); err != nil || taken {
		_ = j.file.Close() // nothing was written
		if taken {
			err = msg.Fail(msg.File, "it is in use by another conteur process", "un autre processus conteur s'en sert déjà")
		}
		return nil, j.fail(err)
	}
	return j, nil
}

func (j *Journal) fail(err error) *msg.Error {
	return msg.Fail(msg.File, "journal %s: %s", "journal %s : %s", j.name, cause.Of(err))
}

// Resume brings a new session to where the journal ends. It returns what the
// user should be told. The file is changed only once it has been replayed whole.
func (j *Journal) Resume(ctx context.Context, session *lang.Session) (notes []msg.Text, err error) {
	// The start is looked at first: the file may be something else, and huge.
	text, err := io.ReadAll(io.LimitReader(j.file, 256))
	if err == nil && Is(text) {
		var rest []byte
		rest, err = io.ReadAll(j.file)
		text = append(text, rest...)
	}
	if err != nil {
		return nil, j.fail(err)
	}
	found, err := scan(text)
	if err != nil {
		return nil, j.fail(err)
	}
	if err := session.Replay(ctx, j.name, string(text[:found.whole])); err != nil {
		return nil, err
	}
	if j.size = int64(found.whole); j.size == 0 {
		j.waiting = []byte(header)
	}
	if torn := text[found.whole:]; len(torn) > 0 {
		line := 1 + bytes.Count(text[:found.whole], []byte("\n"))
		notes = append(notes, msg.New("%s:%d: the last statement is torn (incomplete), and was skipped",
			"%s:%d : la dernière instruction est tronquée, et a été ignorée", j.name, line))
		j.waiting = appendComment(j.waiting, "# torn: ", string(torn))
		if err := j.file.Truncate(j.size); err != nil {
			return notes, j.fail(err)
		}
	}
	if found.entries > 0 && j.durable {
		notes = append(notes, msg.New("resumed %s after %s", "%s repris après %s", j.name,
			msg.Count(found.entries, msg.New("statement", "instruction"), msg.New("statements", "instructions"))))
	}
	return notes, j.flush()
}

// IsFile reports whether file is the journal itself. Run as a script, it would
// grow as fast as it was read.
func (j *Journal) IsFile(file *os.File) bool {
	own, _ := j.file.Stat() // SameFile is false for a file that cannot be examined
	other, _ := file.Stat()
	return os.SameFile(own, other)
}

// Append writes an entry. If that fails, the entry is tried again with the next.
func (j *Journal) Append(entry *Entry) error {
	j.waiting = entry.appendTo(j.waiting)
	return j.flush()
}

func (j *Journal) flush() error {
	if len(j.waiting) == 0 {
		return nil
	}
	_, err := j.file.WriteAt(j.waiting, j.size)
	if err == nil && j.durable {
		err = j.file.Sync()
	}
	if err != nil {
		_ = j.file.Truncate(j.size) // if this fails too, a resume skips the torn entry
		failure := j.fail(err)
		failure.Text = msg.New("%s: the last statement could not be written", "%s : la dernière instruction n'a pas pu être écrite", failure.Text)
		return failure
	}
	j.size, j.waiting = j.size+int64(len(j.waiting)), j.waiting[:0]
	return nil
}

// Close tries once more to write what is left, and releases the file.
func (j *Journal) Close() error {
	unwritten := j.flush()
	if err := errors.Join(j.file.Sync(), j.file.Close()); err != nil && unwritten == nil {
		return j.fail(err)
	}
	return unwritten
}
