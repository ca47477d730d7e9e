package syntax

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	plexer "github.com/alecthomas/participle/v2/lexer"
)

// The grammar is left-factored and parsed with no lookahead, so its time is
// linear. Operators and clauses form one flat run, which the builder arranges by
// precedence. A token's Pos.Offset is its index among the lexer's tokens.

type mark = plexer.Token

type itemRule struct {
	Pos, EndPos plexer.Position

	Key    mark        `parser:"(@Key ':')?"`
	Action *actionRule `parser:"@@"`
	Rolled []mark      `parser:"@('rolled' Face*)?"`
}

type actionRule struct {
	Pos, EndPos plexer.Position

	Form   *formRule  `parser:"(?= Verb | Form) @@"`
	Block  *blockRule `parser:"| (?= '{') @@"`
	Expr   *exprRule  `parser:"| @@"`
	Assign mark       `parser:"(@Assign"`
	Value  *exprRule  `parser:"@@)?"`
}

type formRule struct {
	Verb    mark        `parser:"@Verb"`
	Operand *exprRule   `parser:"@@?"`
	Binds   []mark      `parser:"| (@('let' Word) '=' | @('set' Word))"`
	Bound   *exprRule   `parser:"@@"`
	Macro   mark        `parser:"| 'macro' @Word"`
	Params  []*itemRule `parser:"(('call(' | '(') (@@ (',' @@)*)? ')')?"`
	Defined *actionRule `parser:"(?= '=' | '{') '='? @@"`
	For     *overRule   `parser:"| (@@"`
	While   *exprRule   `parser:"| 'while' @@)"`
	Body    *blockRule  `parser:"@@"`
	Lists   mark        `parser:"| (@('assert' | 'odds') | 'sim'"`
	Trials  *termRule   `parser:"@@)"`
	Items   []*itemRule `parser:"@@ (',' @@)*"`
	Sweep   *overRule   `parser:"@@?"`
}

type overRule struct {
	Name mark      `parser:"'for' @Word 'in'"`
	In   *exprRule `parser:"@@"`
}

type blockRule struct {
	Pos, EndPos plexer.Position

	Items []*itemRule `parser:"'{' (@@ (';' @@)*)? '}'"`
}

type exprRule struct {
	First *termRule   `parser:"@@"`
	Links []*linkRule `parser:"((?= Operator | Clause | 'style-dice') @@)*"`
}

type linkRule struct {
	Op   mark      `parser:"@(Operator | Clause | 'style-dice')"`
	Term *termRule `parser:"@@?"`
}

type termRule struct {
	Pos, EndPos plexer.Position

	Prefixes []mark        `parser:"@(Prefix*)"`
	Atom     mark          `parser:"(@(Digits | Word | String | Percent)"`
	Compound *compoundRule `parser:"| @@)"`
	Pieces   []mark        `parser:"@(Piece*)"`
	Suffixes []*suffixRule `parser:"((?= '.' | 'call(' | 'index[' | 'dice(') @@)*"`
}

type compoundRule struct {
	Pos, EndPos plexer.Position

	Group   *itemRule   `parser:"'(' @@ ')'"`
	Items   []*itemRule `parser:"| '[' (@@ (',' @@)*"`
	Over    *overRule   `parser:"(@@"`
	Filter  *exprRule   `parser:"('if' @@)?)?)? ']'"`
	Fields  []*itemRule `parser:"| '{:' (@@ (',' @@)*)? '}'"`
	Holes   []*itemRule `parser:"| Head @@ (Mid @@)* Tail"`
	Cond    *exprRule   `parser:"| 'if' @@"`
	Then    *actionRule `parser:"(?= 'then' | '{') 'then'? @@"`
	Else    *actionRule `parser:"('else' @@)?"`
	Subject *exprRule   `parser:"| 'match' @@"`
	Arms    []*armRule  `parser:"'{' @@ (',' @@)* '}'"`
}

type armRule struct {
	Else     mark        `parser:"(@'else:'"`
	Patterns []*exprRule `parser:"| @@ '..:'? (',' @@ '..:'?)*)"`
	Body     *actionRule `parser:"':' @@"`
}

type suffixRule struct {
	Pos, EndPos plexer.Position

	Field  mark        `parser:"'.' @Word"`
	Args   []*itemRule `parser:"| 'call(' (@@ (',' @@)*)? ')'"`
	Index  *itemRule   `parser:"| 'index[' @@ ']'"`
	Number *itemRule   `parser:"| 'dice(' @@ ')'"`
	Pieces []mark      `parser:"@(Piece*)"`
}

// parser is built on first use, so that a call that parses nothing starts at once.
var parser = sync.OnceValue(func() *participle.Parser[itemRule] {
	return participle.MustBuild[itemRule](participle.Lexer(definition{}), participle.UseLookahead(0))
})

// definition names the kinds of token for the grammar.
type definition struct{}

func (definition) Symbols() map[string]plexer.TokenType { return symbols() }

var symbols = sync.OnceValue(func() map[string]plexer.TokenType {
	all := map[string]plexer.TokenType{"EOF": plexer.EOF}
	for name, kind := range map[string]Kind{
		"Verb": VerbWord, "Form": FormWord, "Word": Word, "Key": KeyWord, "Clause": ClauseWord, "Operator": Operator,
		"Prefix": Prefix, "Assign": AssignOp, "Digits": Digits, "Percent": PercentSign, "Piece": Piece, "Face": Face,
		"String": String, "Head": StringHead, "Mid": StringMid, "Tail": StringTail,
	} {
		all[name] = plexer.TokenType(kind)
	}
	return all
})

// Lex is never called: the Reader lexes, because it must find where a statement ends.
func (definition) Lex(string, io.Reader) (plexer.Lexer, error) { return nil, errors.ErrUnsupported }

// feed hands tokens to participle. Only keywords and signs have a Value, since a
// literal in the grammar would match a name or a string with the same one.
type feed struct {
	tokens []Token
	next   int
}

func (f *feed) Next() (plexer.Token, error) {
	position := plexer.Position{Offset: f.next}
	if f.next == len(f.tokens) {
		return plexer.EOFToken(position), nil
	}
	token, value := f.tokens[f.next], ""
	switch f.next++; token.Kind {
	case Mark, VerbWord, FormWord, Operator, AssignOp:
		value = token.Text
	}
	return plexer.Token{Type: plexer.TokenType(token.Kind), Value: value, Pos: position}, nil
}

func parse(source *Source, l *lexer) (*Stmt, error) {
	b := builder{tokens: l.tokens, shown: string(l.shown), nesting: l.limits.Nesting, plainDice: l.plainDice}
	tokens, err := plexer.Upgrade(&feed{tokens: l.tokens})
	if err != nil {
		return nil, source.Fail(source.Whole(), err)
	}
	item, err := parser().ParseFromLexer(tokens)
	if failure, ok := errors.AsType[participle.Error](err); ok {
		return nil, source.Fail(unexpected(l.tokens, failure.Position().Offset))
	} else if err != nil {
		return nil, source.Fail(source.Whole(), err)
	}
	tree := b.statement(item)
	if b.fault != nil {
		return nil, source.Fail(b.faultAt, b.fault)
	}
	return tree, nil
}
