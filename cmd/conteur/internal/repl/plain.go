package repl

import (
	"bufio"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// plainEditor leaves editing to the terminal itself.
type plainEditor struct {
	interrupts <-chan os.Signal
	input      *bufio.Reader
	answers    chan answer // while a read is under way
}

type answer struct {
	line string
	err  error
}

func newPlainEditor(interrupts <-chan os.Signal) *plainEditor {
	return &plainEditor{interrupts: interrupts, input: bufio.NewReader(os.Stdin)}
}

func (e *plainEditor) Line(prompt string, _ bool) (string, error) {
	screen := os.Stderr
	if term.IsTerminal(int(os.Stdout.Fd())) {
		screen = os.Stdout
	}
	select {
	case <-e.interrupts: // meant for the statement before
	default:
	}
	_, _ = io.WriteString(screen, prompt) // the answer matters more than the prompt
	if e.answers == nil {
		e.answers = make(chan answer, 1)
		go func(answers chan<- answer) {
			line, err := e.input.ReadString('\n')
			answers <- answer{strings.TrimRight(line, "\r\n"), err}
		}(e.answers)
	}
	select {
	case a := <-e.answers:
		if e.answers = nil; a.line != "" {
			return a.line, nil
		}
		if a.err != nil {
			_, _ = io.WriteString(screen, "\n") // the terminal does not echo Ctrl-D
		}
		return "", a.err
	case <-e.interrupts:
		_, _ = io.WriteString(screen, "\n")
		return "", errInterrupt
	}
}

func (*plainEditor) Close() {}
