package syntax

import (
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/alecthomas/participle/v2"
	plexer "github.com/alecthomas/participle/v2/lexer"
)

// The parsers are built on first use. Building takes longer than all else that a
// roll from the shell does, so a plain roll gets one with only the rules it can reach.
var (
	fullParser = sync.OnceValue(func() *participle.Parser[itemRule] {
		return buildParser(participle.Union[optionalForm](&formRule{}), participle.Union[optionalCompound](&compoundRule{}))
	})
	plainParser = sync.OnceValue(func() *participle.Parser[itemRule] {
		return buildParser(without[optionalForm](), without[optionalCompound]())
	})
)

func buildParser(forms, compounds participle.Option) *participle.Parser[itemRule] {
	return participle.MustBuild[itemRule](participle.Lexer(definition{}), participle.UseLookahead(0), forms, compounds)
}

func without[Rule any]() participle.Option {
	return participle.ParseTypeWith(func(*plexer.PeekingLexer) (none Rule, err error) { return none, participle.NextMatch })
}

func parserFor(tokens []Token) *participle.Parser[itemRule] {
	for i := range tokens {
		switch token := &tokens[i]; token.Kind {
		case VerbWord, FormWord, StringHead:
			return fullParser()
		case Mark:
			if slices.Contains([]string{"(", "[", openRecord, "if", "match"}, token.Text) {
				return fullParser()
			}
		}
	}
	return plainParser()
}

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

// feed hands tokens to participle.
type feed struct {
	tokens []Token
	next   int
}

func (f *feed) Next() (plexer.Token, error) {
	position := plexer.Position{Offset: f.next}
	if f.next == len(f.tokens) {
		return plexer.EOFToken(position), nil
	}
	token := &f.tokens[f.next]
	f.next++
	return plexer.Token{Type: plexer.TokenType(token.Kind), Value: token.literal(), Pos: position}, nil
}

// literal is the text that the grammar may see. A name or a string has none, since
// it would match a keyword that is spelled the same.
func (t *Token) literal() string {
	if t.Kind == Mark || t.Kind == FormWord || t.Kind == AssignOp || t.Kind == Operator && t.Text == "in" {
		return t.Text
	}
	return ""
}

// matcher runs the grammar. A match depends only on what the grammar sees of the
// tokens, and refers to them by index, so statements of one form share a match.
type matcher struct {
	matches map[string]*itemRule
	tokens  int // in all of them
	form    []byte
}

func (m *matcher) match(tokens []Token) (*itemRule, error) {
	const longest, most = 100, 20_000
	m.form = m.form[:0]
	for i := range tokens {
		m.form = append(append(m.form, byte(tokens[i].Kind)), tokens[i].literal()...)
	}
	if item := m.matches[string(m.form)]; item != nil {
		return item, nil
	}
	peeking, err := plexer.Upgrade(&feed{tokens: tokens})
	if err != nil {
		return nil, err
	}
	item, err := parserFor(tokens).ParseFromLexer(peeking)
	if err == nil && len(tokens) <= longest {
		if m.tokens += len(tokens); m.matches == nil || m.tokens > most {
			m.matches, m.tokens = map[string]*itemRule{}, len(tokens)
		}
		m.matches[string(m.form)] = item
	}
	return item, err
}

func (m *matcher) parse(source *Source, l *lexer) (*Stmt, error) {
	item, err := m.match(l.tokens)
	if failure, ok := errors.AsType[participle.Error](err); ok {
		return nil, source.Fail(unexpected(l.tokens, failure.Position().Offset))
	} else if err != nil {
		return nil, source.Fail(source.Whole(), err)
	}
	b := builder{tokens: l.tokens, shown: string(l.shown), nesting: l.limits.Nesting, plainDice: l.plainDice}
	tree := b.statement(item)
	if b.fault != nil {
		return nil, source.Fail(b.faultAt, b.fault)
	}
	return tree, nil
}
