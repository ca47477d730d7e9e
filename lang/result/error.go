package result

import (
	"fmt"

	"github.com/conteur/conteur/rules/msg"
)

// Position is a place in a script. Lines and columns start at 1, and a column
// counts characters.
type Position struct {
	File         string
	Line, Column int
}

// Place returns the position as editors read it: file:line:column.
func (p Position) Place() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Error is a fault in a script.
type Error struct {
	Position
	Code    msg.Code
	Message msg.Text
	Hint    msg.Text // what to write instead; may be empty
	// Before, At and After are the line at fault, split around what is wrong.
	Before, At, After string
	Calls             []Call // the macro calls and uses that led here, innermost first
	Cause             error  // from the host, such as a context's error; often nil
}

// Call is one step on the way to an Error.
type Call struct {
	Position
	Macro string // "" for a use statement
}

// Error returns the position and the English message.
func (e *Error) Error() string { return e.Place() + ": " + e.Message.EN }

// Unwrap returns the Cause.
func (e *Error) Unwrap() error { return e.Cause }
