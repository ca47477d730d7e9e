// Package play runs statements and shows what they give. The prompt, the batch
// runner and the golden tests all go through it.
package play

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/conteur/conteur/cmd/conteur/internal/cause"
	"github.com/conteur/conteur/lang/render"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules/msg"
)

// ErrReported stands for a failure that the user has already been told of.
var ErrReported = errors.New("failed")

// Output is standard output and standard error, and the form that they take.
type Output struct {
	Text        render.Text
	JSON        bool
	ErrorColour bool
	Meter       bool       // standard error can show a progress bar
	Width       func() int // set when standard output is a terminal

	results  *bufio.Writer
	errors   io.Writer
	metering bool
}

// NewOutput writes English text without colour.
func NewOutput(results, errors io.Writer) *Output {
	return &Output{results: bufio.NewWriterSize(results, 32<<10), errors: errors}
}

// Flush writes what is waiting. Once a write has failed, it always fails.
func (o *Output) Flush() error { return o.results.Flush() }

// Result shows a result.
func (o *Output) Result(r *result.Result) error { return o.written(o.render(o.results, r)) }

func (o *Output) render(w io.Writer, r *result.Result) error {
	if o.JSON {
		return render.JSON{Language: o.Text.Language}.Result(w, r)
	}
	if o.Width != nil {
		o.Text.Width = o.Width()
	}
	return o.Text.Result(w, r)
}

// written flushes at once for someone who is watching.
func (o *Output) written(err error) error {
	if err == nil && o.Width != nil {
		return o.Flush()
	}
	return err
}

// Say writes the program's own words to standard output.
func (o *Output) Say(text msg.Text) {
	_ = o.written(o.Text.Result(o.results, &result.Result{Kind: result.Message, Text: text})) // Flush will tell
}

// Notice writes an aside to standard error.
func (o *Output) Notice(text msg.Text) {
	_ = o.Flush() // to keep the order; a later Flush will tell of a failure
	_ = o.Text.Result(o.errors, &result.Result{Kind: result.Message, Text: text})
}

// Warn writes a complaint of the program's own to standard error.
func (o *Output) Warn(text msg.Text) { o.Notice(msg.Join([]msg.Text{msg.Same("conteur: "), text}, "")) }

// Report shows an error. There is nowhere to tell of a failure to do so.
func (o *Output) Report(err error) {
	fault, placed := errors.AsType[*result.Error](err)
	switch {
	case !placed:
		o.Warn(cause.Of(err))
	case o.JSON:
		_ = o.written(render.JSON{Language: o.Text.Language}.Error(o.results, fault))
	default:
		_ = o.Flush()
		_ = render.Text{Language: o.Text.Language, Colour: o.ErrorColour}.Error(o.errors, fault)
	}
}

// progress draws a simulation's progress bar, and wipes it at the end.
func (o *Output) progress(done, total int64) {
	const width = 20
	switch filled := int(done * width / total); {
	case !o.Meter || done == 0:
	case done < total:
		o.metering = true
		_, _ = fmt.Fprintf(o.errors, "\r%s%s %3d%%\x1b[K", strings.Repeat("█", filled), strings.Repeat("░", width-filled), done*100/total)
	case o.metering:
		o.metering = false
		_, _ = io.WriteString(o.errors, "\r\x1b[K")
	}
}
