package parser

import (
	"strconv"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
)

func (p *parser) primary() tree.Expr {
	token := p.token()
	switch token.Kind {
	case lexer.Number:
		return &tree.Literal{At: tree.At{Span: p.next().Span}, Kind: tree.Number, Value: token.Value}
	case lexer.String:
		return p.stringLiteral()
	case lexer.Placeholder:
		return p.placeholder()
	case lexer.Variable:
		return p.variable()
	case lexer.Word:
		if x := p.keywordValue(); x != nil {
			return x
		}
		return p.named()
	case lexer.QuotedName:
		return p.named()
	}
	start := p.start()
	switch {
	case p.is("("):
		x := p.group()
		if _, several := x.(*tree.Row); several {
			p.use(dialect.RowValue, start)
		}
		return x
	case p.atBracketName() && !p.has(dialect.BracketArray):
		return p.named()
	case p.is("["):
		p.useAt(dialect.BracketArray, token.Span)
		return p.arrayItems(start, nil)
	case p.is("{") && p.has(dialect.ObjectLiteral):
		return p.object()
	case p.transact && (p.is("{", "D") || p.is("{", "TS")) && p.peek(2).Kind == lexer.String && p.wordAt(3) == "}":
		p.at += 2
		written := p.stringLiteral()
		p.next()
		return &tree.Cast{At: p.from(start), Form: "CAST", X: written, Type: &tree.Type{At: p.from(start), Name: "DATETIME"}}
	case p.is("{") && p.peek(1).Kind == lexer.Word:
		p.skipUntil("}")
		p.expect("}")
		return p.extra("ODBC escape", start)
	case p.is(":") && p.touches(1) && (isName(p.peek(1)) || p.peek(1).Kind == lexer.Number):
		p.at += 2
		at := p.from(start)
		return &tree.Param{At: at, Text: at.Span.Of(p.sql), Index: -1}
	}
	p.unexpectedFor(MissingValue, "a value")
	return nil
}

func (p *parser) stringLiteral() *tree.Literal {
	if p.token().Kind != lexer.String {
		p.unexpected("a string")
	}
	token := p.next()
	literal := &tree.Literal{At: tree.At{Span: token.Span}, Kind: tree.String, Value: token.Value}
	switch token.Style {
	case lexer.Hex, lexer.Bytes:
		literal.Kind = tree.Bytes
	case lexer.Bit:
		literal.Kind = tree.Bits
	case lexer.National:
		literal.National = true
	case lexer.Introduced:
		literal.Charset = strings.ToLower(strings.TrimRight(p.sql[token.Span.Start+1:token.Content.Start], "'\" \t\r\n"))
	}
	return literal
}

func (p *parser) placeholder() tree.Expr {
	token := p.next()
	param := &tree.Param{At: tree.At{Span: token.Span}, Text: token.Value, Index: p.params}
	if number, err := strconv.Atoi(token.Value[1:]); err == nil {
		param.Index = number - 1
	} else {
		p.params++
	}
	return param
}

func (p *parser) variable() tree.Expr {
	start, name := p.start(), p.next().Value
	for strings.HasPrefix(name, "@@") && p.accept(".") {
		name += "." + p.anyIdent().Name
	}
	variable := &tree.Variable{At: p.from(start), Name: name}
	if p.has(dialect.LogicalSymbols) && p.accept(":=") {
		return p.extra("assignment to a variable", start, variable, p.expr())
	}
	return variable
}

// atQuery reports whether a query, or a parenthesis straight before one, comes next.
func (p *parser) atQuery() bool {
	ahead := 0
	if p.is("(") {
		ahead = 1
	}
	switch p.wordAt(ahead) {
	case "SELECT":
		return true
	case "WITH":
		return p.wordAt(ahead+1) != "("
	case "VALUES":
		return !p.has(dialect.OnDuplicateKey) || p.wordAt(ahead+1) == "ROW" || p.peek(ahead+2).Kind != lexer.Word && p.peek(ahead+2).Kind != lexer.QuotedName
	case "TABLE":
		return p.has(dialect.TableQuery) && isName(p.peek(ahead+1))
	}
	return false
}

func (p *parser) atQueryTail() bool {
	return p.isAny("UNION", "INTERSECT", "EXCEPT", "MINUS", "LIMIT") || p.is("ORDER", "BY")
}

// group reads parentheses around a query, a value or several values.
func (p *parser) group() tree.Expr {
	start := p.start()
	if p.atQuery() {
		query := parenthesized(p, p.query)
		return &tree.Subquery{At: p.from(start), Query: query}
	}
	p.expect("(")
	items := commaList(p, p.expr)
	if inner, ok := tree.Unparen(items[0]).(*tree.Subquery); ok && len(items) == 1 && p.atQueryTail() {
		query := p.queryFrom(inner.Span.Start, nil, inner.Query)
		p.expect(")")
		return &tree.Subquery{At: p.from(start), Query: query}
	}
	p.closeList()
	if len(items) == 1 {
		return &tree.Paren{At: p.from(start), X: items[0]}
	}
	return &tree.Row{At: p.from(start), Items: items}
}

func (p *parser) closeList() {
	if !p.accept(")") {
		p.unexpected("a comma or a closing parenthesis")
	}
}

// keywordValue reads a value that begins with a keyword, or returns nil.
func (p *parser) keywordValue() tree.Expr {
	start, word, next := p.start(), p.word(), p.wordAt(1)
	switch {
	case next == ".":
		return nil
	case p.accept("NULL"):
		return &tree.Literal{At: p.from(start)}
	case p.acceptUse(dialect.BooleanLiteral, "TRUE") || p.acceptUse(dialect.BooleanLiteral, "FALSE"):
		return &tree.Literal{At: p.from(start), Kind: tree.Bool, Value: word}
	case word == "DEFAULT" && next != "(" && (p.words[p.first] != "SELECT" || p.transact):
		p.acceptUse(dialect.DefaultAsValue, word)
		return &tree.Keyword{At: p.from(start), Word: word}
	case word == "CASE":
		return p.caseValue()
	case word == "EXISTS" && next == "(" && (!p.has(dialect.LateralView) || p.wordAt(2) == "SELECT" || p.wordAt(2) == "WITH"):
		p.next()
		query := parenthesized(p, p.query)
		return &tree.Exists{At: p.from(start), Query: query}
	case word == "INTERVAL" && p.atInterval():
		return p.interval()
	case word == "ARRAY" && (next == "[" || next == "<" && p.has(dialect.StructLiteral) || next == "(" && (p.wordAt(2) == "SELECT" || p.wordAt(2) == "WITH" || p.wordAt(2) == "(" && p.has(dialect.ArrayKeyword))):
		return p.array()
	case word == "STRUCT" && (next == "(" || next == "<") && p.has(dialect.StructLiteral):
		return p.structValue()
	case word == "ROW" && next == "(":
		p.next()
		row := p.row(true)
		row.At = p.from(start)
		return row
	case p.accept("NEXT", "VALUE", "FOR"):
		sequence := p.name()
		next := &tree.NextValue{At: p.from(start), Sequence: sequence}
		if p.transact && p.accept("OVER") {
			return p.extra("NEXT VALUE FOR with OVER", start, append(p.skipGroup(), next)...)
		}
		return next
	case p.follows(dialect.Redshift) && word == "APPROXIMATE" && dialect.Listed("COUNT PERCENTILE_DISC", next):
		p.next()
		return p.extra("APPROXIMATE", start, p.primary())
	case p.accept("PREVIOUS", "VALUE", "FOR"):
		return p.extra("PREVIOUS VALUE FOR", start, p.name())
	case word == "CURRENT" && p.has(dialect.LabeledDuration) && p.peek(1).Kind == lexer.Word && next != "OF":
		p.at += 2
		at := p.from(start)
		return &tree.Call{At: at, Bare: true, Name: &tree.Name{At: at, Parts: []*tree.Ident{{At: at, Name: "CURRENT_" + next}}}}
	case next != "(" && (bareFunctions[word] || reservedFunctions[word] && p.dialect.Reserves(word) || p.isBareClock(word)):
		name := p.restOfName(start, p.anyIdent())
		return &tree.Call{At: name.At, Name: name, Bare: true}
	case reservedColumns[word] && next != "(":
		name := p.restOfName(start, p.anyIdent())
		return &tree.Column{At: name.At, Name: name}
	}
	return p.prefixedLiteral()
}

func (p *parser) isBareClock(word string) bool {
	return word == "SYSTIMESTAMP" && p.dialect.Reserves("SYSDATE") || word == "LOCALTIMESTAMP" && p.has(dialect.ConnectBy)
}

// prefixedLiteral reads DATE '2026-01-31', or N'text' where the lexer knows no such prefix.
func (p *parser) prefixedLiteral() tree.Expr {
	start, word := p.start(), p.word()
	zoned := (word == "TIMESTAMP" || word == "TIME") && (p.wordAt(1) == "WITH" || p.wordAt(1) == "WITHOUT") && p.wordAt(2) == "TIME"
	sized := p.has(dialect.LooseTypedLiteral) && p.wordAt(1) == "(" && p.wordAt(3) == ")" && p.peek(4).Kind == lexer.String
	switch {
	case !zoned && !sized && p.peek(1).Kind != lexer.String:
		return nil
	case word[0] == '_' && p.dialect.Lexical.Introducers:
		p.at += 2
		return p.extra("bytes in a character set", start)
	case word == "N" && p.touches(1):
		p.acceptUse(dialect.NationalString, "N")
		literal := p.stringLiteral()
		literal.At = p.from(start)
		return literal
	case literalTypes[word] && !(p.has(dialect.StringAlias) && !p.has(dialect.TypedLiteral) && p.atItemStart()):
		p.useAt(dialect.TypedLiteral, p.token().Span)
	case !p.has(dialect.LooseTypedLiteral) || p.dialect.TypeNamed(word).Kind == 0 && !rareTypes[word]:
		return nil
	}
	literalType := p.dataType()
	value := p.stringLiteral()
	return &tree.TypedLiteral{At: p.from(start), Type: literalType, Value: value}
}

var rareTypes = wordSet(`TIMETZ POINT BOX CIRCLE LINE LSEG PATH POLYGON INET CIDR MACADDR XML MONEY NAME TSVECTOR TSQUERY REGCLASS JSONPATH BIT
	OID REGTYPE REGPROC VARBIT`)

func (p *parser) atItemStart() bool {
	return p.words[p.first] == "SELECT" && (p.wordAt(-1) == "SELECT" || p.wordAt(-1) == ",")
}

// named reads a column or a call.
func (p *parser) named() tree.Expr {
	start := p.start()
	if p.token().Kind == lexer.Word && (neverValues[p.word()] || uncallable[p.word()] && p.dialect.Reserves(p.word()) && p.wordAt(1) == "BY") {
		p.unexpectedFor(MissingValue, "a value")
	}
	var name *tree.Name
	if p.wordAt(1) == "(" && !uncallable[p.word()] {
		name = p.restOfName(start, p.anyIdent())
	} else {
		name = p.name()
	}
	switch {
	case p.is("(") && !p.is("(", "+", ")"):
		return p.call(name)
	case p.accept(".", "*"):
		return p.starModifiers(&tree.Star{At: p.from(start), Table: name})
	}
	return &tree.Column{At: name.At, Name: name}
}

func (p *parser) caseValue() tree.Expr {
	start := p.next().Span.Start
	x := &tree.Case{}
	if !p.is("WHEN") {
		x.Operand = p.expr()
	}
	for len(x.Whens) == 0 || p.is("WHEN") {
		when, whenStart := &tree.When{}, p.start()
		p.expect("WHEN")
		if when.Cond = p.expr(); x.Operand == nil {
			p.wantCondition(when.Cond)
		}
		p.expect("THEN")
		when.Result = p.value()
		when.At = p.from(whenStart)
		x.Whens = append(x.Whens, when)
	}
	if p.accept("ELSE") {
		x.Else = p.value()
	}
	p.expect("END")
	x.At = p.from(start)
	return x
}
