package parser

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/text"
)

var comparisons = map[string]string{
	"=": "=", "==": "=", "<>": "<>", "!=": "<>", "^=": "<>", "<": "<", ">": ">", "<=": "<=", ">=": ">=",
	"!<": ">=", "!>": "<=", "<=>": "<=>",
}

// expr reads a value or a condition.
func (p *parser) expr() tree.Expr {
	p.enter()
	defer p.leave()
	return p.disjunction()
}

// value reads an expression where some databases take no condition.
func (p *parser) value() tree.Expr {
	if p.atLoneLiteral() {
		return p.primary()
	}
	x := p.expr()
	if isCondition(x) {
		p.useAt(dialect.ConditionAsValue, x.Bounds())
	}
	return x
}

// atLoneLiteral spares most of the values in a list the way down through every operator.
func (p *parser) atLoneLiteral() bool {
	kind := p.token().Kind
	return (kind == lexer.Number || kind == lexer.String) && (p.wordAt(1) == "," || p.wordAt(1) == ")")
}

// condition reads an expression where some databases take nothing but a condition.
func (p *parser) condition() tree.Expr {
	x := p.expr()
	p.wantCondition(x)
	return x
}

func (p *parser) wantCondition(x tree.Expr) {
	switch tree.Unparen(x).(type) {
	case *tree.Column, *tree.Literal, *tree.Variable, *tree.Case, *tree.Subquery:
		if !p.sawBlock || p.transact {
			p.useAt(dialect.ValueAsCondition, x.Bounds())
		}
	}
}

func isCondition(x tree.Expr) bool {
	switch x := tree.Unparen(x).(type) {
	case *tree.Logical, *tree.Is, *tree.Between, *tree.In, *tree.Like, *tree.Exists:
		return true
	case *tree.Unary:
		return x.Op == "NOT" || x.Op == "!"
	case *tree.Binary:
		return comparisons[x.Op] != ""
	}
	return false
}

func (p *parser) disjunction() tree.Expr {
	start := p.start()
	first := p.exclusiveOr()
	if !p.isAny("OR", "||") {
		return first
	}
	terms := []tree.Expr{first}
	for p.isAny("OR", "||") {
		op := p.next()
		terms = append(terms, p.exclusiveOr())
		if op.Value == "||" && !p.pipesMeanOr(terms[len(terms)-2], terms[len(terms)-1]) {
			p.useAt(dialect.PipesConcat, op.Span)
		}
	}
	return p.logical(start, "OR", terms)
}

// pipesMeanOr tells an author who knows that || is OR on this database from one who wants to join text.
func (p *parser) pipesMeanOr(left, right tree.Expr) bool {
	isText := func(x tree.Expr) bool {
		literal, ok := x.(*tree.Literal)
		return ok && literal.Kind == tree.String
	}
	isConstant := func(x tree.Expr) bool { _, ok := x.(*tree.Literal); return ok }
	_, enclosed := left.(*tree.Paren)
	return !isText(left) && !isText(right) && (isCondition(right) || enclosed && isCondition(left) || isConstant(left) && isConstant(right))
}

func (p *parser) logical(start int, op string, terms []tree.Expr) tree.Expr {
	for _, term := range terms {
		p.wantCondition(term)
	}
	return &tree.Logical{At: p.from(start), Op: op, Terms: terms}
}

func (p *parser) exclusiveOr() tree.Expr {
	start := p.start()
	left := p.conjunction()
	for chain := 0; p.is("XOR") && p.has(dialect.WordOperator); chain++ {
		if chain > MaxChain {
			p.tooDeep()
		}
		opAt := tree.At{Span: p.next().Span}
		right := p.conjunction()
		left = &tree.Binary{At: p.from(start), Op: "XOR", OpAt: opAt, Left: left, Right: right}
	}
	return left
}

func (p *parser) conjunction() tree.Expr {
	start := p.start()
	first := p.negation()
	if !p.isAny("AND", "&&") {
		return first
	}
	terms := []tree.Expr{first}
	for p.acceptAny("AND", "&&") != "" {
		terms = append(terms, p.negation())
	}
	return p.logical(start, "AND", terms)
}

func (p *parser) negation() tree.Expr {
	start := p.start()
	if !p.accept("NOT") {
		return p.comparison()
	}
	p.enter()
	defer p.leave()
	x := p.negation()
	p.wantCondition(x)
	return &tree.Unary{At: p.from(start), Op: "NOT", X: x}
}

func (p *parser) comparison() tree.Expr {
	start := p.start()
	left := p.operand()
	for chain := 0; ; chain++ {
		if chain > MaxChain {
			p.tooDeep()
		}
		if previous, ok := left.(*tree.Binary); ok && comparisons[previous.Op] != "" && comparisons[p.word()] != "" {
			p.useAt(dialect.ChainedComparison, p.token().Span)
		}
		predicate := p.predicate(start, left)
		if predicate == nil {
			return left
		}
		left = predicate
	}
}

// predicate reads what follows a value to make a condition of it, or returns nil.
func (p *parser) predicate(start int, x tree.Expr) tree.Expr {
	opStart := p.start()
	if op := comparisons[p.word()+p.wordAt(1)]; op != "" && p.wordAt(1) != "" && p.word() != "" && !p.is("=") {
		p.acceptUse(dialect.SpacedComparison, p.word(), p.wordAt(1))
		return p.compare(start, x, op, opStart)
	}
	if op := comparisons[p.word()]; op != "" {
		switch p.next().Value {
		case "==":
			p.use(dialect.DoubleEqual, opStart)
		case "<=>":
			p.use(dialect.NullSafeEqual, opStart)
		}
		return p.compare(start, x, op, opStart)
	}
	switch {
	case p.accept("IS"):
		return p.afterIs(start, x, opStart)
	case p.has(dialect.PostfixNull) && (p.acceptAny("ISNULL", "NOTNULL") != "" || p.has(dialect.IsValue) && p.accept("NOT", "NULL")):
		return &tree.Is{At: p.from(start), X: x, Not: p.wordAt(-1) != "ISNULL", What: "NULL"}
	case p.accept("OVERLAPS"):
		return p.compare(start, x, "OVERLAPS", opStart)
	case p.accept("MEMBER", "OF"):
		return p.compare(start, x, "MEMBER OF", opStart)
	}
	ahead := 0
	if p.is("NOT") {
		ahead = 1
	}
	not := ahead == 1
	switch word := p.wordAt(ahead); word {
	case "BETWEEN":
		p.at += ahead + 1
		return p.between(start, x, not)
	case "IN":
		p.at += ahead + 1
		return p.in(start, x, not)
	case "LIKE", "ILIKE", "RLIKE", "REGEXP", "SIMILAR", "GLOB", "MATCH":
		if word == "SIMILAR" && p.wordAt(ahead+1) != "TO" || word == "MATCH" && !p.has(dialect.Glob) || !p.valueFollows(ahead+1) && word != "LIKE" {
			return nil
		}
		p.at += ahead
		return p.like(start, x, not)
	}
	return nil
}

func (p *parser) valueFollows(ahead int) bool {
	word := p.wordAt(ahead)
	return p.peek(ahead).Kind != lexer.End && !neverValues[word] && word != "," && word != ")" && word != ";"
}

func (p *parser) compare(start int, left tree.Expr, op string, opStart int) tree.Expr {
	opAt := p.from(opStart)
	var right tree.Expr
	switch {
	case p.atQuantifier():
		right = p.quantified()
	case p.is("NOT"):
		right = p.negation()
	default:
		right = p.operand()
	}
	return &tree.Binary{At: p.from(start), Op: op, OpAt: opAt, Left: left, Right: right}
}

func (p *parser) atQuantifier() bool {
	return p.isAny("ANY", "SOME", "ALL") && (p.wordAt(1) == "(" || p.wordAt(1) == "UNNEST")
}

func (p *parser) quantified() tree.Expr {
	start, quantifier := p.start(), "ANY"
	if p.acceptAny("ANY", "SOME", "ALL") == "ALL" {
		quantifier = "ALL"
	}
	x := p.primary()
	if paren, ok := x.(*tree.Paren); ok {
		x = paren.X
		if !p.has(dialect.AnyOperator) && !p.has(dialect.SimilarTo) {
			x = &tree.Row{At: paren.At, Items: []tree.Expr{paren.X}}
		}
	}
	return &tree.Quantified{At: p.from(start), Quantifier: quantifier, X: x}
}

func (p *parser) afterIs(start int, x tree.Expr, opStart int) tree.Expr {
	not := p.accept("NOT")
	if what := p.acceptAny("NULL", "TRUE", "FALSE", "UNKNOWN"); what != "" {
		if what != "NULL" {
			p.use(dialect.BooleanLiteral, opStart)
		}
		return &tree.Is{At: p.from(start), X: x, Not: not, What: what}
	}
	switch {
	case p.accept("DISTINCT", "FROM"):
		p.use(dialect.DistinctFrom, opStart)
	case p.is("JSON") && !dialect.Listed("VALUE SCALAR ARRAY OBJECT STRICT LAX WITH WITHOUT", p.wordAt(1)):
		p.next()
		return &tree.Is{At: p.from(start), X: x, Not: not, What: "JSON"}
	case p.acceptAny("JSON", "NAN", "INFINITE", "EMPTY", "NORMALIZED", "DOCUMENT") != "":
		for p.acceptAny("VALUE", "SCALAR", "ARRAY", "OBJECT", "STRICT", "LAX") != "" {
		}
		if p.accept("WITH", "UNIQUE") || p.accept("WITHOUT", "UNIQUE") {
			p.accept("KEYS")
		}
		if not {
			return p.extra("IS NOT "+p.wordAt(-1), start, x)
		}
		return p.extra("IS "+p.wordAt(-1), start, x)
	case p.token().Kind == lexer.String || p.token().Kind == lexer.Number || p.has(dialect.IsValue):
		p.use(dialect.IsValue, opStart)
		not = !not
	default:
		p.unexpected("NULL")
	}
	if not {
		return p.compare(start, x, "IS NOT DISTINCT FROM", opStart)
	}
	return p.compare(start, x, "IS DISTINCT FROM", opStart)
}

func (p *parser) between(start int, x tree.Expr, not bool) tree.Expr {
	symmetric := p.acceptAny("SYMMETRIC", "ASYMMETRIC") == "SYMMETRIC"
	low := p.operand()
	p.expect("AND")
	high := p.operand()
	if symmetric {
		return p.extra("BETWEEN SYMMETRIC", start, x, low, high)
	}
	return &tree.Between{At: p.from(start), X: x, Low: low, High: high, Not: not}
}

func (p *parser) in(start int, x tree.Expr, not bool) tree.Expr {
	in, listStart := &tree.In{X: x, Not: not}, p.start()
	switch {
	case p.acceptUse(dialect.InUnnest, "UNNEST"):
		in.Array = parenthesized(p, p.expr)
	case p.is("(", ")") && !p.has(dialect.EmptyIn):
		p.fail(Invalid, EmptyList, text.Span{Start: listStart, End: p.peek(1).Span.End}, "The list after IN is empty.")
	case p.accept("(", ")"):
	case !p.is("("):
		in.List = []tree.Expr{p.operand()}
		p.use(dialect.InWithoutList, listStart)
		if p.has(dialect.EmptyIn) {
			return p.extra("IN a table", start, x)
		}
	default:
		switch group := p.group().(type) {
		case *tree.Subquery:
			in.Query = group.Query
		case *tree.Row:
			in.List = group.Items
		case *tree.Paren:
			in.List = []tree.Expr{group.X}
			if inner, ok := tree.Unparen(group.X).(*tree.Subquery); ok {
				in.List, in.Query = nil, inner.Query
			}
		}
	}
	in.At = p.from(start)
	return in
}

var patternFeatures = map[string]dialect.Feature{
	"ILIKE": dialect.ILike, "RLIKE": dialect.RegexpOperator, "REGEXP": dialect.RegexpOperator,
	"SIMILAR TO": dialect.SimilarTo, "GLOB": dialect.Glob, "MATCH": dialect.Glob,
}

func (p *parser) like(start int, x tree.Expr, not bool) tree.Expr {
	like, opStart := &tree.Like{Op: p.word(), Not: not, X: x}, p.next().Span.Start
	if like.Op == "SIMILAR" && p.accept("TO") {
		like.Op = "SIMILAR TO"
	}
	if feature, special := patternFeatures[like.Op]; special {
		p.use(feature, opStart)
	}
	if p.atQuantifier() {
		like.Pattern = p.quantified()
	} else {
		like.Pattern = p.operand()
	}
	if p.accept("ESCAPE") {
		like.Escape = p.operand()
	}
	like.At = p.from(start)
	return like
}

// takeBack forgets the uses of a feature from start on.
func (p *parser) takeBack(feature dialect.Feature, start int) {
	p.uses = slices.DeleteFunc(p.uses, func(use Use) bool { return use.Feature == feature && use.Span.Start >= start })
}
