package parser

import (
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
)

type level uint8

const (
	noOperator level = iota
	otherLevel
	bitXorLevel
	bitAndLevel
	shiftLevel
	additionLevel
	multiplicationLevel
	powerLevel
	tightestLevel
)

// operand reads a value: everything that binds tighter than a comparison.
func (p *parser) operand() tree.Expr { return p.operators(otherLevel) }

func (p *parser) operators(lowest level) tree.Expr {
	start := p.start()
	left := p.unary()
	for chain := 0; ; chain++ {
		op, binds, feature := p.operator()
		if binds < lowest {
			return left
		}
		if chain > MaxChain {
			p.tooDeep()
		}
		opStart := p.start()
		p.skipOperator(op)
		if feature != "" {
			p.use(feature, opStart)
		}
		opAt := p.from(opStart)
		p.enter()
		var right tree.Expr
		if p.atQuantifier() {
			right = p.quantified()
		} else {
			right = p.operators(binds + 1)
		}
		p.leave()
		left = &tree.Binary{At: p.from(start), Op: op, OpAt: opAt, Left: left, Right: right}
	}
}

func (p *parser) skipOperator(op string) {
	if op == "OPERATOR" {
		p.next()
		p.skipGroup()
		return
	}
	if p.next().Value == ">" && op == ">>" {
		p.next()
	}
}

func (p *parser) operator() (string, level, dialect.Feature) {
	token, word := p.token(), p.word()
	switch word {
	case "+", "-":
		return word, additionLevel, ""
	case "*", "/":
		return word, multiplicationLevel, ""
	case "%":
		return word, multiplicationLevel, dialect.Percent
	case "CONCAT":
		if p.has(dialect.LabeledDuration) { // Db2's other spelling
			return "||", multiplicationLevel, dialect.PipesConcat
		}
	case "DIV", "MOD":
		if word == "DIV" && p.has(dialect.LateralView) { // which is all that Spark has of them
			return word, multiplicationLevel, ""
		}
		if p.dialect.Support(dialect.WordOperator) != dialect.Absent {
			return word, multiplicationLevel, dialect.WordOperator
		}
	case "||":
		if !p.has(dialect.LogicalSymbols) {
			return word, [...]level{otherLevel, additionLevel, multiplicationLevel, tightestLevel}[p.dialect.Grammar.ConcatBinds], dialect.PipesConcat
		}
	case "|", "&", "^", "<<", ">>":
		return word, p.bitLevel(word), dialect.BitOperator
	case ">":
		if p.wordAt(1) == ">" && p.touches(1) {
			return ">>", p.bitLevel(">>"), dialect.BitOperator
		}
	case "->", "->>":
		if p.dialect.Lexical.OperatorRuns {
			return word, otherLevel, dialect.JSONArrow
		}
		return word, tightestLevel, dialect.JSONArrow
	case "~*", "!~", "~":
		if p.has(dialect.SimilarTo) {
			return word, otherLevel, dialect.SimilarTo
		}
		return word, otherLevel, dialect.AnyOperator
	case "@>", "<@":
		return word, otherLevel, dialect.AnyOperator
	case "&&":
		if !p.has(dialect.LogicalSymbols) {
			return word, otherLevel, dialect.AnyOperator
		}
	case "OPERATOR":
		if p.wordAt(1) == "(" {
			return word, otherLevel, dialect.AnyOperator
		}
	default:
		if p.dialect.Lexical.OperatorRuns && (isCustomOperator(token) || token.Kind == lexer.Placeholder && token.Value == "?") {
			return token.Value, otherLevel, dialect.AnyOperator
		}
	}
	return "", noOperator, ""
}

// bitLevel returns how tightly an operator on bits binds. On PostgreSQL, ^ is none: it raises to a power.
func (p *parser) bitLevel(op string) level {
	switch {
	case p.transact:
		return additionLevel
	case op == "^" && p.follows(dialect.BigQuery|dialect.Spark):
		return bitXorLevel
	case op == "^":
		return powerLevel
	case op == "|", p.follows(dialect.Postgres | dialect.Redshift):
		return otherLevel
	case op == "&":
		return bitAndLevel
	}
	return shiftLevel
}

func isCustomOperator(token *lexer.Token) bool {
	return token.Kind == lexer.Symbol && comparisons[token.Value] == "" && !punctuation[token.Value]
}

var punctuation = wordSet(`( ) [ ] { } , ; . : :: := => $ \`)

func (p *parser) unary() tree.Expr {
	start, word := p.start(), p.word()
	switch {
	case word == "-" || word == "+":
	case word == "~":
		p.useAt(dialect.BitOperator, p.token().Span)
	case word == "!" && !p.dialect.Lexical.OperatorRuns:
		p.useAt(dialect.LogicalSymbols, p.token().Span)
	case word == "BINARY" && p.has(dialect.LogicalSymbols):
	case (word == "PRIOR" || word == "CONNECT_BY_ROOT") && p.has(dialect.ConnectBy) && (isName(p.peek(1)) && !endsValue[p.wordAt(1)] || p.wordAt(1) == "("):
	case p.has(dialect.AnyOperator) && (word == "@" || word == "|/" || word == "||/" || word == "!!" || word == "@@" || word == "@-@"):
	default:
		return p.postfix(start, p.primary())
	}
	p.next()
	p.enter()
	defer p.leave()
	x := p.unary()
	return &tree.Unary{At: p.from(start), Op: word, X: x}
}

func (p *parser) postfix(start int, x tree.Expr) tree.Expr {
	for chain := 0; ; chain++ {
		if chain > MaxChain {
			p.tooDeep()
		}
		switch {
		case p.acceptUse(dialect.DoubleColonCast, "::"):
			x = p.doubleColon(start, x)
		case p.follows(dialect.Spark) && p.token().Kind == lexer.Placeholder && p.token().Value == "?" && p.wordAt(1) == "::":
			p.at += 2
			target := p.dataType()
			x = &tree.Cast{At: p.from(start), Form: "TRY_CAST", X: x, Type: target}
		case p.is("[") && (p.has(dialect.Subscript) || !p.atBracketName()):
			x = p.subscript(start, x)
		case p.is(".") && p.wordAt(1) != "*":
			x = p.member(start, x, false)
		case p.is(":") && p.has(dialect.VariantPath) && (isName(p.peek(1)) || p.wordAt(1) == "["):
			x = p.member(start, x, true)
		case p.accept("COLLATE"):
			x = p.collation(start, x)
		case p.is("AT", "TIME", "ZONE"):
			x = p.atTimeZone(start, x)
		case p.acceptUse(dialect.OuterMark, "(", "+", ")"):
			x = &tree.OuterMark{At: p.from(start), X: x}
		case p.sawBlock && p.is("%") && dialect.Listed("ROWCOUNT FOUND NOTFOUND ISOPEN", p.wordAt(1)):
			x = p.cursorAttribute(start)
		case p.has(dialect.LabeledDuration) && p.atTimeUnit():
			unit := p.timeUnit()
			x = &tree.Interval{At: p.from(start), Value: x, Unit: unit}
		default:
			return x
		}
	}
}

// cursorAttribute reads the rest of PL/SQL's SQL%ROWCOUNT and its like.
func (p *parser) cursorAttribute(start int) tree.Expr {
	cursor, attribute := p.wordAt(-1), p.wordAt(1)
	p.at += 2
	at := p.from(start)
	count := &tree.Variable{At: at, Name: "@@ROWCOUNT"}
	switch {
	case cursor != "SQL" || attribute == "ISOPEN":
		return p.extra("an attribute of a cursor", start)
	case attribute == "ROWCOUNT":
		return count
	}
	op := map[string]string{"FOUND": ">", "NOTFOUND": "="}[attribute]
	return &tree.Binary{At: at, Op: op, OpAt: at, Left: count, Right: &tree.Literal{At: at, Kind: tree.Number, Value: "0"}}
}

func (p *parser) doubleColon(start int, x tree.Expr) tree.Expr {
	if p.transact && p.wordAt(1) == "(" && p.dialect.TypeNamed(p.word()).Kind == 0 {
		p.uses = p.uses[:len(p.uses)-1] // geography::Point(...) is a method of a type
		p.next()
		return p.extra("method", start, p.skipGroup()...)
	}
	target := p.dataType()
	return &tree.Cast{At: p.from(start), Form: "::", X: x, Type: target}
}

func (p *parser) subscript(start int, x tree.Expr) tree.Expr {
	switch x.(type) {
	case *tree.Array, *tree.Call, *tree.Case, *tree.Literal:
		if p.follows(dialect.Postgres) {
			p.fail(Invalid, Syntax, x.Bounds(), "This value needs parentheses around it before a subscript.")
		}
	}
	p.acceptUse(dialect.Subscript, "[")
	var parts []tree.Node
	var index tree.Expr
	sliced, opening := false, p.at
	for !p.accept("]") {
		if p.acceptAny(":", "*") != "" {
			sliced = true
			continue
		}
		if index != nil && p.wordAt(-1) != ":" {
			p.unexpected("]")
		}
		index = p.expr()
		parts = append(parts, index)
	}
	if sliced && len(parts) == 2 && p.words[opening] != ":" && p.wordAt(-2) != ":" {
		return &tree.Slice{At: p.from(start), X: x, From: parts[0].(tree.Expr), To: index}
	}
	if sliced || index == nil {
		return p.extra("array slice", start, append(parts, x)...)
	}
	return &tree.Index{At: p.from(start), X: x, Index: index}
}

func (p *parser) member(start int, x tree.Expr, colon bool) tree.Expr {
	if _, constant := x.(*tree.Literal); constant && !colon {
		p.unexpected("an operator")
	}
	p.next()
	if p.is("[") && !p.atBracketName() {
		return p.subscript(start, x)
	}
	field := p.anyIdent()
	if p.is("(") && !colon {
		if read := p.textOfXML(start, x, field); read != nil {
			return read
		}
		return p.extra("method", start, append(p.skipGroup(), x)...)
	}
	return &tree.Member{At: p.from(start), X: x, Field: field, Colon: colon}
}

func (p *parser) collation(start int, x tree.Expr) tree.Expr {
	collation := p.nameOrString()
	return &tree.Collate{At: p.from(start), X: x, Collation: collation}
}

func (p *parser) nameOrString() string {
	if p.token().Kind == lexer.String {
		return p.next().Value
	}
	name := p.restOfName(p.start(), p.anyIdent()).Last()
	if p.follows(dialect.Postgres) {
		return p.dialect.Fold(name.Name, name.Quoted())
	}
	return name.Name
}

func (p *parser) atTimeZone(start int, x tree.Expr) tree.Expr {
	opStart := p.start()
	p.acceptUse(dialect.AtTimeZone, "AT", "TIME", "ZONE")
	opAt := p.from(opStart)
	p.enter()
	defer p.leave()
	zone := p.primary()
	return &tree.Binary{At: p.from(start), Op: "AT TIME ZONE", OpAt: opAt, Left: x, Right: zone}
}
