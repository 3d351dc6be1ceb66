package parser

import (
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
)

func (p *parser) atInterval() bool {
	switch next := p.peek(1); next.Kind {
	case lexer.String, lexer.Number, lexer.Placeholder, lexer.Variable:
		return true
	case lexer.Word, lexer.QuotedName:
		return p.has(dialect.IntervalNumber) && (!endsValue[p.wordAt(1)] || p.wordAt(1) == "NULL") || p.wordAt(1) == "CASE"
	}
	return p.has(dialect.IntervalNumber) && (p.wordAt(1) == "-" || p.wordAt(1) == "+" || p.wordAt(1) == "(")
}

func (p *parser) atTimeUnit() bool { return timeUnits[strings.TrimSuffix(p.word(), "S")] }

func (p *parser) timeUnit() string {
	if !p.atTimeUnit() {
		p.unexpected("a unit of time")
	}
	unit := strings.TrimSuffix(p.word(), "S")
	p.next()
	if p.is("(") && p.peek(1).Kind == lexer.Number {
		unit += "(" + p.peek(1).Value + ")"
		p.skipGroup()
	}
	return unit
}

func (p *parser) interval() tree.Expr {
	start := p.next().Span.Start
	x := &tree.Interval{}
	feature := dialect.IntervalNumber
	switch {
	case p.token().Kind == lexer.String:
		x.Value, feature = p.stringLiteral(), dialect.IntervalQuoted
	case p.is("INTERVAL"):
		p.unexpected("a number")
	case p.is("(") && p.argumentsAhead(1) > 1: // MySQL's function of that name
		return p.extra("INTERVAL", start, p.skipGroup()...)
	default:
		x.Value = p.operand()
	}
	if inner, labeled := x.Value.(*tree.Interval); labeled {
		return inner
	}
	if !p.atTimeUnit() && feature == dialect.IntervalQuoted {
		feature = dialect.IntervalText
	} else if x.Unit = p.timeUnit(); p.accept("TO") {
		x.ToUnit = p.timeUnit()
	}
	p.use(feature, start)
	if p.has(dialect.LateralView) && p.token().Kind == lexer.Number {
		for p.token().Kind == lexer.Number || p.atTimeUnit() {
			p.next()
		}
		return p.extra("INTERVAL of several units", start)
	}
	x.At = p.from(start)
	return x
}

func (p *parser) array() tree.Expr {
	start := p.start()
	p.useAt(dialect.ArrayKeyword, p.token().Span)
	var arrayType *tree.Type
	if p.wordAt(1) == "<" {
		arrayType = p.simpleType()
	} else {
		p.next()
	}
	if p.is("(") {
		query := parenthesized(p, p.query)
		return &tree.Array{At: p.from(start), Query: query}
	}
	defer p.takeBack(dialect.BracketArray, start)
	return p.arrayItems(start, arrayType)
}

func (p *parser) arrayItems(start int, arrayType *tree.Type) tree.Expr {
	array := &tree.Array{Type: arrayType}
	p.expect("[")
	if !p.is("]") {
		array.Items = commaList(p, p.expr)
	}
	p.expect("]")
	array.At = p.from(start)
	return array
}

func (p *parser) structValue() tree.Expr {
	start := p.start()
	x := &tree.Struct{}
	if p.wordAt(1) == "<" {
		x.Type = p.simpleType()
	} else {
		p.next()
	}
	if !p.accept("(", ")") {
		x.Fields = parenthesizedList(p, p.item)
	}
	x.At = p.from(start)
	return x
}

func (p *parser) object() tree.Expr {
	start := p.next().Span.Start
	if p.is("*") || p.wordAt(1) == "." && p.wordAt(2) == "*" {
		p.skipUntil("}")
		p.expect("}")
		return p.extra("object of all columns", start)
	}
	x := &tree.Object{}
	for !p.accept("}") {
		if len(x.Keys) > 0 {
			p.expect(",")
		}
		x.Keys = append(x.Keys, p.stringLiteral())
		p.expect(":")
		x.Values = append(x.Values, p.expr())
	}
	x.At = p.from(start)
	return x
}

func (p *parser) row(mayBeEmpty bool) *tree.Row {
	row, start := &tree.Row{}, p.start()
	p.expect("(")
	if !mayBeEmpty || !p.is(")") {
		row.Items = commaList(p, p.value)
	}
	p.closeList()
	row.At = p.from(start)
	return row
}
