package syntax

import plexer "github.com/alecthomas/participle/v2/lexer"

// The grammar is left-factored and parsed with no lookahead, so its time is
// linear. Operators and clauses form one flat run, which the builder arranges by
// precedence. A token's Pos.Offset is its index among the lexer's tokens.

type mark = plexer.Token

// The two largest rules stand behind interfaces, so that a parser can be built
// without them.
type (
	optionalForm     interface{ rule() *formRule }
	optionalCompound interface{ rule() *compoundRule }
)

func (r *formRule) rule() *formRule         { return r }
func (r *compoundRule) rule() *compoundRule { return r }

type itemRule struct {
	Pos, EndPos plexer.Position

	Key    mark        `parser:"(@Key ':')?"`
	Action *actionRule `parser:"@@"`
	Rolled []mark      `parser:"@('rolled' Face*)?"`
}

type actionRule struct {
	Pos, EndPos plexer.Position

	Form   optionalForm `parser:"(?= Verb | Form) @@"`
	Block  *blockRule   `parser:"| (?= '{') @@"`
	Expr   *exprRule    `parser:"| @@"`
	Assign mark         `parser:"(@Assign"`
	Value  *exprRule    `parser:"@@)?"`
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

	Prefixes []mark           `parser:"@(Prefix*)"`
	Atom     mark             `parser:"(@(Digits | Word | String | Percent)"`
	Compound optionalCompound `parser:"| @@)"`
	Pieces   []mark           `parser:"@(Piece*)"`
	Suffixes []*suffixRule    `parser:"((?= '.' | 'call(' | 'index[' | 'dice(') @@)*"`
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
