package parser

import (
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
)

var selectOptions = wordSet(`
	HIGH_PRIORITY STRAIGHT_JOIN SQL_SMALL_RESULT SQL_BIG_RESULT SQL_BUFFER_RESULT SQL_CACHE SQL_NO_CACHE SQL_CALC_FOUND_ROWS`)

func (p *parser) selectBlock() *tree.Select {
	keyword := p.next().Span
	s := &tree.Select{}
	p.selectModifiers(s)
	if p.has(dialect.EmptySelectList) && !s.Distinct && (p.isAny("FROM", ")", "WHERE") || p.atStatementEnd()) {
		s.Extras = append(s.Extras, p.extra("SELECT without a column", keyword.Start))
	} else {
		s.Items = p.selectList()
	}
	if p.is("INTO") || p.is("BULK", "COLLECT", "INTO") {
		s.Extras = append(s.Extras, p.selectInto())
	}
	if p.accept("FROM") {
		s.From = p.sources()
	} else {
		p.useAt(dialect.SelectWithoutFrom, keyword)
	}
	p.hierarchy(s)
	s.Where = p.where()
	p.hierarchy(s)
	p.grouping(s)
	for {
		switch {
		case s.Having == nil && p.accept("HAVING"):
			if s.Having = p.condition(); p.has(dialect.DatabaseLink) && s.GroupBy == nil {
				p.grouping(s)
			}
		case s.Qualify == nil && p.acceptUse(dialect.Qualify, "QUALIFY"):
			s.Qualify = p.condition()
		case s.Windows == nil && p.accept("WINDOW"):
			s.Windows = commaList(p, p.namedWindow)
		default:
			s.At = p.from(keyword.Start)
			return s
		}
	}
}

func (p *parser) selectModifiers(s *tree.Select) {
	for quantified := false; ; {
		start := p.start()
		switch {
		case !quantified && p.acceptAny("ALL", "DISTINCT", "DISTINCTROW", "UNIQUE") != "":
			quantified, s.Distinct = true, p.wordAt(-1) != "ALL"
			if s.Distinct && p.acceptUse(dialect.DistinctOn, "ON") {
				s.DistinctOn = parenthesizedList(p, p.expr)
			}
		case s.Distinct && p.has(dialect.SelectOption) && p.acceptAny("DISTINCT", "DISTINCTROW") != "":
		case selectOptions[p.word()]:
			p.acceptUse(dialect.SelectOption, p.word())
			s.Extras = append(s.Extras, asHint(p.extra("query hint", start)))
		case p.acceptUse(dialect.SelectAs, "AS", "STRUCT"):
			s.AsStruct = true
		case p.acceptUse(dialect.SelectAs, "AS", "VALUE"):
			s.Extras = append(s.Extras, p.extra("SELECT AS VALUE", start))
		case s.Top == nil && p.is("TOP"):
			if s.Top = p.top(); s.Top == nil {
				return
			}
		default:
			return
		}
	}
}

func (p *parser) selectList() []*tree.Item {
	items := []*tree.Item{p.item()}
	for p.accept(",") {
		if p.is("FROM") || p.has(dialect.TrailingComma) && (p.is(")") || p.atStatementEnd() || isSetOperator(p.word())) {
			p.use(dialect.TrailingComma, p.peek(-1).Span.Start)
			break
		}
		items = append(items, p.item())
	}
	// Redshift's ends the list.
	if start := p.start(); p.has(dialect.StarModifier) && p.has(dialect.SimilarTo) && p.accept("EXCLUDE") {
		p.oneOrMoreNames()
		items = append(items, &tree.Item{At: p.from(start), Value: p.extra("EXCLUDE", start)})
	}
	return items
}

func (p *parser) item() *tree.Item {
	item, start := &tree.Item{}, p.start()
	token := p.token()
	switch {
	case p.accept("*"):
		item.Value = p.starModifiers(&tree.Star{At: p.from(start)})
	case p.transact && token.Kind == lexer.Variable && isAssignment(p.wordAt(1)):
		p.at += 2
		item.Value = p.extra("assignment to a variable", start, p.value())
	case p.has(dialect.AssignedAlias) && p.wordAt(1) == "=" && (isName(token) || token.Kind == lexer.String):
		item.Alias = &tree.Ident{At: tree.At{Span: token.Span}, Name: token.Value}
		p.at += 2
		item.Value = p.value()
	default:
		if item.Value = p.value(); p.accept(".", "*") {
			star := p.starModifiers(&tree.Star{At: p.from(start)})
			item.Value = p.extra("all fields of a value", start, append(asNodes(star.Extras), item.Value)...)
			p.columnAlias()
		} else if p.is("AS", "(") && p.has(dialect.LateralView) {
			p.next()
			p.identList()
			item.Value = p.extra("several columns from one value", start, item.Value)
		} else if !p.is("EXCLUDE") || !p.has(dialect.StarModifier) {
			item.Alias = p.columnAlias()
		}
		if _, isStar := item.Value.(*tree.Star); isStar && item.Alias != nil && p.isMySQLFamily() {
			p.fail(Invalid, Syntax, item.Alias.Span, "All the columns of a table cannot take one alias.")
		}
	}
	item.At = p.from(start)
	return item
}

func isAssignment(op string) bool {
	return op == "=" || len(op) == 2 && op[1] == '=' && comparisons[op] == "" && op != ":="
}

func (p *parser) oneOrMoreNames() []*tree.Name {
	if p.is("(") {
		return parenthesizedList(p, p.name)
	}
	return []*tree.Name{p.name()}
}

func (p *parser) starModifiers(star *tree.Star) *tree.Star {
	for {
		start, word := p.start(), p.word()
		switch {
		case p.is("EXCEPT", "(") && p.wordAt(2) != "SELECT" && p.wordAt(2) != "(" || word == "EXCLUDE":
			p.acceptUse(dialect.StarModifier, word)
			star.Except = append(star.Except, p.oneOrMoreNames()...)
		case p.is("REPLACE", "("):
			p.acceptUse(dialect.StarModifier, word)
			star.Replace = parenthesizedList(p, p.item)
		case p.has(dialect.StarModifier) && p.isAny("RENAME", "ILIKE"):
			p.acceptUse(dialect.StarModifier, word)
			if p.skipItem(); p.accept("AS") {
				p.ident()
			}
			star.Extras = append(star.Extras, p.extra(word, start))
		default:
			star.At = p.from(star.Span.Start)
			return star
		}
	}
}

func (p *parser) selectInto() *tree.Extra {
	start := p.start()
	p.accept("BULK", "COLLECT")
	p.acceptUse(dialect.SelectInto, "INTO")
	if p.isAny("OUTFILE", "DUMPFILE") {
		name := "INTO " + p.word()
		p.skipUntil("FROM", "FOR", ")")
		return p.extra(name, start)
	}
	for isName(p.peek(1)) && p.wordAt(1) != "FROM" && p.acceptAny("TEMP", "TEMPORARY", "UNLOGGED", "TABLE", "STRICT") != "" {
	}
	commaList(p, p.intoTarget)
	if p.transact && p.accept("ON") {
		p.anyIdent()
	}
	return p.extra("INTO", start)
}

func (p *parser) intoTarget() tree.Node {
	if isName(p.token()) {
		return p.name()
	}
	return p.primary()
}

func (p *parser) where() tree.Expr {
	if !p.accept("WHERE") {
		return nil
	}
	if start := p.start(); p.accept("CURRENT", "OF") {
		p.accept("GLOBAL")
		p.intoTarget()
		return p.extra("CURRENT OF", start)
	}
	return p.condition()
}

func (p *parser) hierarchy(s *tree.Select) {
	for p.is("CONNECT", "BY") || p.is("START", "WITH") {
		if s.Hierarchy == nil {
			s.Hierarchy = &tree.Hierarchy{At: p.from(p.start())}
		}
		h := s.Hierarchy
		if p.acceptUse(dialect.ConnectBy, "START", "WITH") {
			h.Start = append(h.Start, commaList(p, p.expr)...)
		} else {
			p.acceptUse(dialect.ConnectBy, "CONNECT", "BY")
			h.NoCycle = p.accept("NOCYCLE")
			h.Connect = append(h.Connect, commaList(p, p.expr)...)
		}
		h.At = p.from(h.Span.Start)
	}
}

func (p *parser) grouping(s *tree.Select) {
	if !p.accept("GROUP", "BY") {
		return
	}
	if !p.valueFollows(1) || dialect.Listed("ORDER LIMIT QUALIFY WINDOW", p.wordAt(1)) {
		if s.GroupByAll = p.acceptUse(dialect.GroupByAll, "ALL"); s.GroupByAll {
			return
		}
	}
	start := p.start()
	if p.acceptAny("ALL", "DISTINCT") != "" {
		s.Extras = append(s.Extras, p.extra("GROUP BY "+p.wordAt(-1), start))
	}
	s.GroupBy = commaList(p, p.groupingItem)
	if p.acceptUse(dialect.WithRollup, "WITH", "ROLLUP") || p.acceptUse(dialect.WithRollup, "WITH", "CUBE") {
		s.GroupBy = []tree.Expr{&tree.GroupingSets{At: p.from(start), Kind: p.wordAt(-1), Items: s.GroupBy, IsSuffix: true}}
	} else if p.has(dialect.LateralView) && p.is("GROUPING", "SETS") {
		s.GroupBy = []tree.Expr{p.groupingItem()} // the list before it only announces the keys
	}
}

func (p *parser) groupingItem() tree.Expr {
	p.enter()
	defer p.leave()
	start, name := p.start(), p.word()
	switch {
	case p.accept("(", ")"):
		return &tree.GroupingSets{At: p.from(start), Kind: "GROUPING SETS", Items: []tree.Expr{&tree.Row{At: p.from(start)}}}
	case p.accept("GROUPING", "SETS"):
		name = "GROUPING SETS"
	case p.is("ROLLUP", "(") || p.is("CUBE", "("):
		p.next()
	default:
		x := p.expr()
		if p.has(dialect.SelectOption) {
			p.acceptAny("ASC", "DESC")
		}
		return x
	}
	defer p.takeBack(dialect.RowValue, start)
	items := parenthesizedList(p, p.groupingItem)
	return &tree.GroupingSets{At: p.from(start), Kind: name, Items: items}
}
