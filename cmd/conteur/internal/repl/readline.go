package repl

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync/atomic"
	"syscall"
	"unicode/utf8"

	"github.com/chzyer/readline"
	"golang.org/x/term"

	"github.com/conteur/conteur/cmd/conteur/internal/play"
	"github.com/conteur/conteur/lang"
	"github.com/conteur/conteur/lang/render"
)

// lineEditor is readline, kept clear of its traps.
type lineEditor struct {
	readline *readline.Instance
	stdin    io.Closer
	history  *history
	session  *lang.Session
	out      *play.Output
	endings  chan os.Signal
	source   atomic.Bool // the line being typed is source
	empty    atomic.Bool
}

// deleteKey stands for the Delete key, which readline cannot tell from Ctrl-D.
// It takes no more bytes than the key's own code.
const deleteKey = '\ue000'

func newLineEditor(session *lang.Session, out *play.Output) (*lineEditor, error) {
	original, err := term.GetState(int(os.Stdin.Fd()))
	if err != nil {
		return nil, err
	}
	stdin := readline.NewCancelableStdin(keys{readline.Stdin})
	e := &lineEditor{stdin: stdin, session: session, out: out, history: newHistory(out), endings: make(chan os.Signal, 1)}
	e.readline, err = readline.NewEx(&readline.Config{
		Stdin: stdin, AutoComplete: e, Painter: e, Listener: e, FuncGetWidth: screenWidth, FuncFilterInputRune: e.filter,
		HistoryLimit: maxHistory, DisableAutoSaveHistory: true, HistorySearchFold: true, EOFPrompt: "\n",
	})
	if err != nil {
		return nil, err
	}
	for _, line := range e.history.load() {
		_ = e.readline.SaveHistory(line) // it has no file to fail on
	}
	signal.Notify(e.endings, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	go func() {
		if ending, ok := (<-e.endings).(syscall.Signal); ok {
			_ = term.Restore(int(os.Stdin.Fd()), original) // the terminal may be gone
			os.Exit(128 + int(ending))
		}
	}()
	return e, nil
}

// screenWidth has a floor, since readline loops for ever on 0 and panics on less.
func screenWidth() int {
	const narrowest, usual = 40, 80
	width := readline.GetScreenWidth()
	if width <= 0 {
		return usual
	}
	return max(width, narrowest)
}

func (e *lineEditor) Line(prompt string, source bool) (string, error) {
	e.source.Store(source)
	e.readline.SetPrompt(prompt)
	line, err := e.readline.Readline()
	if errors.Is(err, readline.ErrInterrupt) {
		return "", errInterrupt
	}
	if err == nil && source && e.history.add(line) {
		_ = e.readline.SaveHistory(line)
	}
	return line, err
}

// Close closes our own reader first, or readline would wait for one more key.
func (e *lineEditor) Close() {
	signal.Stop(e.endings)
	close(e.endings)
	_ = e.stdin.Close()
	_ = e.readline.Close()
}

// keys removes Ctrl-Space, which readline takes for the end of input, and
// replaces the Delete key.
type keys struct{ io.Reader }

func (k keys) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil {
		n, err = k.Reader.Read(p)
		n = copy(p, bytes.ReplaceAll(bytes.ReplaceAll(p[:n], []byte{0}, nil), []byte("\x1b[3~"), []byte(string(deleteKey))))
	}
	return n, err
}

func (e *lineEditor) filter(key rune) (rune, bool) {
	switch {
	case key == deleteKey && e.empty.Load():
		return readline.CharBell, true
	case key == deleteKey:
		return readline.CharDelete, true
	}
	return key, true
}

// OnChange implements readline.Listener.
func (e *lineEditor) OnChange(line []rune, _ int, _ rune) ([]rune, int, bool) {
	e.empty.Store(len(line) == 0)
	return nil, 0, false
}

// Paint implements readline.Painter.
func (e *lineEditor) Paint(line []rune, _ int) []rune {
	const longest = 2000 // it runs at every key, pasted ones too
	if !e.out.Text.Colour || !e.source.Load() || len(line) > longest {
		return line
	}
	return []rune(render.Highlight(string(line)))
}

// Do implements readline.AutoCompleter.
func (e *lineEditor) Do(line []rune, cursor int) (suffixes [][]rune, length int) {
	before := string(line[:cursor])
	if !e.source.Load() {
		return nil, 0
	}
	// A pasted script may be indented with tabs.
	if strings.TrimSpace(before) == "" {
		return [][]rune{[]rune("  ")}, 0
	}
	typed, candidates := e.session.Complete(before, e.out.Text.Language)
	return fit(utf8.RuneCountInString(typed), candidates, screenWidth())
}

// fit returns what each candidate adds to the typed characters. One that is wider
// than the screen would make readline divide by zero, so it is offered in part.
func fit(typed int, candidates []string, width int) (suffixes [][]rune, shown int) {
	most := (width - 2) / 2 // a character may take two columns
	if shown = typed; typed > most/2 {
		shown = 0
	}
	for _, candidate := range candidates {
		runes := []rune(candidate)
		suffix := runes[min(typed, len(runes)):]
		if len(candidates) > 1 {
			suffix = suffix[:min(len(suffix), most-shown)]
		}
		suffixes = append(suffixes, suffix)
	}
	return suffixes, shown
}
