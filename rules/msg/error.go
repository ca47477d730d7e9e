package msg

// Code is the kind of an error. Unlike the wording, it never changes.
type Code string

// The kinds of error.
const (
	Syntax      Code = "syntax"      // the text is not in the language
	Name        Code = "name"        // an unknown name, field, clause or argument
	Type        Code = "type"        // a value of the wrong kind
	Value       Code = "value"       // the right kind, but out of range
	Rule        Code = "rule"        // refused by a game or by the dice
	Faces       Code = "faces"       // supplied faces do not fit the roll
	Assert      Code = "assert"      // an assertion does not hold
	Limit       Code = "limit"       // too large, too deep or too long
	File        Code = "file"        // a file cannot be read or written
	Interrupted Code = "interrupted" // the context was cancelled
)

// Error is a refusal that a player can act on.
type Error struct {
	Code   Code
	Text   Text
	Hint   Text   // what to write instead; may be empty
	Clause string // the clause at fault, when there is one
}

// Fail makes an Error, formatting its text as New does.
func Fail(code Code, en, fr string, args ...any) *Error {
	return &Error{Code: code, Text: New(en, fr, args...)}
}

// Advise sets the hint and returns e.
func (e *Error) Advise(en, fr string, args ...any) *Error {
	e.Hint = New(en, fr, args...)
	return e
}

// On names the clause at fault and returns e.
func (e *Error) On(clause string) *Error {
	e.Clause = clause
	return e
}

// Error returns the English text.
func (e *Error) Error() string { return e.Text.EN }
