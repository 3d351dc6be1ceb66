package parser

import (
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
)

func (p *parser) sources() []tree.Source { return commaList(p, p.joinedSource) }

func (p *parser) joinedSource() tree.Source {
	start := p.start()
	return p.joins(start, p.source())
}

func (p *parser) joins(start int, first tree.Source) tree.Source {
	var joins []*tree.Join
	for join := p.join(); join != nil; join = p.join() {
		joins = append(joins, join)
	}
	if joins == nil {
		return first
	}
	return &tree.Joined{At: p.from(start), First: first, Joins: joins}
}

var joinWords = wordSet(`NATURAL INNER LEFT RIGHT FULL CROSS OUTER SEMI ANTI ASOF DIRECTED LOOP HASH MERGE REMOTE`)

func (p *parser) atJoin() bool {
	ahead := 0
	for joinWords[p.wordAt(ahead)] {
		ahead++
	}
	return p.wordAt(ahead) == "JOIN" || ahead == 1 && p.wordAt(1) == "APPLY" || p.is("STRAIGHT_JOIN") || p.is("LATERAL", "VIEW")
}

func (p *parser) join() *tree.Join {
	if !p.atJoin() {
		return nil
	}
	start := p.start()
	if p.is("LATERAL") {
		return p.lateralView()
	}
	join := p.joinKind()
	words := p.from(start).Span
	join.Right = p.source()
	conditional := !join.Natural && dialect.Listed("INNER LEFT RIGHT FULL SEMI ANTI", join.Kind)
	mayLackCondition := p.has(dialect.JoinWithoutCondition) && (join.Kind == "INNER" || !p.isMySQLFamily())
	_, function := join.Right.(*tree.TableFunction)
	if conditional && p.atJoin() && !mayLackCondition && !function {
		p.enter()
		join.Right = p.joins(join.Right.Bounds().Start, join.Right)
		p.leave()
	}
	if clause := p.start(); p.accept("MATCH_CONDITION") {
		join.Extras = append(join.Extras, p.extra("MATCH_CONDITION", clause, parenthesized(p, p.expr)))
	}
	switch {
	case !conditional && !p.has(dialect.JoinWithoutCondition):
	case p.is("ON") && p.wordAt(1) != "DUPLICATE" && !(p.wordAt(1) == "CONFLICT" && (p.wordAt(2) == "(" || p.wordAt(2) == "DO")):
		p.next()
		join.On = p.condition()
	case p.is("USING", "("):
		p.acceptUse(dialect.JoinUsing, "USING")
		join.Using = p.identList()
		if alias := p.start(); p.has(dialect.DistinctOn) && p.accept("AS") {
			p.ident()
			join.Extras = append(join.Extras, p.extra("an alias for the columns of USING", alias))
		}
	case conditional && join.Kind != "INNER" && p.has(dialect.SelectOption):
		p.unexpected("ON")
	case conditional && !p.has(dialect.InUnnest):
		p.useAt(dialect.JoinWithoutCondition, words)
	}
	join.At = p.from(start)
	return join
}

func (p *parser) joinKind() *tree.Join {
	join := &tree.Join{Kind: "INNER"}
	for !p.accept("JOIN") && !p.acceptUse(dialect.SelectOption, "STRAIGHT_JOIN") {
		start, word := p.start(), p.word()
		if word == p.wordAt(-1) && word == join.Kind {
			p.unexpected("JOIN")
		}
		switch p.next(); word {
		case "APPLY":
			join.Kind = p.wordAt(-2) + " APPLY"
			p.use(dialect.Apply, p.peek(-2).Span.Start)
			return join
		case "NATURAL":
			join.Natural = true
			p.use(dialect.NaturalJoin, start)
		case "FULL":
			p.use(dialect.FullJoin, start)
			fallthrough
		case "LEFT", "RIGHT", "CROSS":
			join.Kind = word
		case "OUTER":
			if join.Kind == "INNER" && !p.is("APPLY") {
				p.fail(Invalid, Syntax, p.from(start).Span, "OUTER needs LEFT, RIGHT or FULL before it.")
			}
		case "SEMI", "ANTI":
			p.use(dialect.SemiJoin, start)
			if join.Kind != "INNER" && join.Kind != "LEFT" {
				p.unexpected("JOIN")
			}
			join.Kind = word
		case "ASOF", "DIRECTED":
			p.use(dialect.AsOfJoin, start)
			join.Extras = append(join.Extras, p.extra(word+" JOIN", start))
		case "LOOP", "HASH", "MERGE", "REMOTE":
			p.use(dialect.TableHint, start)
			join.Extras = append(join.Extras, asHint(p.extra("join hint", start)))
		}
	}
	return join
}

func (p *parser) lateralView() *tree.Join {
	start, join := p.start(), &tree.Join{Kind: "CROSS APPLY"}
	if p.acceptUse(dialect.LateralView, "LATERAL", "VIEW"); p.accept("OUTER") {
		join.Kind = "OUTER APPLY"
	}
	view := &tree.TableFunction{Lateral: true, Alias: &tree.Alias{}}
	call, isCall := p.named().(*tree.Call)
	if !isCall {
		p.unexpected("(")
	}
	if view.Alias.At = p.from(p.start()); p.atBareAlias() {
		view.Alias.Name = p.ident()
	}
	if p.accept("AS") || p.atBareAlias() {
		view.Alias.Columns = commaList(p, p.ident)
	}
	view.Alias.At = p.from(min(view.Alias.Span.Start, p.peek(-1).Span.End))
	view.Call, view.At = call, p.from(start)
	join.Right, join.At = view, view.At
	return join
}

func (p *parser) source() tree.Source {
	p.enter()
	defer p.leave()
	start := p.start()
	source := p.plainSource()
	for p.isAny("PIVOT", "UNPIVOT", "MATCH_RECOGNIZE") {
		source = p.reshaped(start, source)
	}
	return source
}

func (p *parser) plainSource() tree.Source {
	start := p.start()
	lateral := p.is("LATERAL") && p.valueFollows(1) && p.acceptUse(dialect.Lateral, "LATERAL")
	switch {
	case p.is("("):
		return p.parenthesizedSource(start, lateral)
	case p.is("VALUES") && p.has(dialect.VariantPath):
		p.next()
		values := p.values(start)
		return p.derived(start, &tree.Query{At: values.At, Body: values}, false)
	case p.is("@") && p.has(dialect.StagePath):
		return p.stage()
	case p.is("TABLE", "(") || p.is("ROWS", "FROM", "("):
		return p.wrappedFunction(start, lateral)
	case p.transact && p.is("OPENQUERY", "("):
		p.fail(NotUnderstood, Syntax, p.token().Span, "A query on a linked server is not read here.")
	case p.is("DUAL") && p.dialect.Reserves("DUAL"):
		name := p.restOfName(start, p.anyIdent())
		return &tree.Table{At: name.At, Name: name}
	case p.wordAt(1) == "(" && p.token().Kind == lexer.Word && !uncallable[p.word()] && !p.is("ONLY") && !tableHints[p.wordAt(2)]:
		return p.tableFunction(start, lateral, p.call(p.restOfName(start, p.anyIdent())))
	}
	table := p.table()
	if p.is("(") && !(p.transact && tableHints[p.wordAt(1)]) && !p.atQuery() {
		return p.tableFunction(start, lateral, p.call(table.Name))
	}
	if p.is("[") && p.has(dialect.Subscript) {
		path := p.postfix(start, &tree.Column{At: table.At, Name: table.Name})
		p.tableAlias()
		return p.extra("a path in the place of a table", path.Bounds().Start)
	}
	p.storedTableOptions(table)
	table.Alias = p.tableAlias()
	p.storedTableOptions(table)
	table.At = p.from(start)
	return table
}

// table reads a table's name, without an alias.
func (p *parser) table() *tree.Table {
	table, start := &tree.Table{}, p.start()
	if isName(p.peek(1)) && !endsValue[p.wordAt(1)] && p.acceptUse(dialect.OnlyTable, "ONLY") {
		table.Only = true
	}
	if table.Name = p.nameInString(); table.Name != nil {
		table.At = p.from(start)
		return table
	}
	if p.wordAt(1) == "(" && p.isAny("IDENTIFIER", "OPENQUERY", "OPENROWSET", "OPENDATASOURCE") {
		p.fail(NotUnderstood, Syntax, p.token().Span, "The table that "+p.word()+" names is not known here.")
	}
	table.Name = p.tableName()
	if link := p.start(); p.touches(0) && p.is("@") {
		p.acceptUse(dialect.DatabaseLink, "@")
		p.skipItem()
		for p.accept(".") {
			p.anyIdent()
		}
		table.Extras = append(table.Extras, p.extra("another database or version", link))
	} else if p.touches(0) && p.has(dialect.DashedName) && p.accept("*") || p.has(dialect.OnlyTable) && p.accept("*") {
		table.Extras = append(table.Extras, p.extra("several tables under one name", link))
	}
	table.At = p.from(start)
	return table
}

func (p *parser) parenthesizedSource(start int, lateral bool) tree.Source {
	if p.atQuery() {
		return p.derived(start, parenthesized(p, p.query), lateral)
	}
	p.next()
	if p.isAny("INSERT", "UPDATE", "DELETE", "MERGE", "FROM") {
		p.fail(NotUnderstood, Syntax, p.token().Span, p.word()+" in the place of a table is not read here.")
	}
	uses := len(p.uses)
	inner := p.commaJoined(p.sources())
	if derived, ok := inner.(*tree.Derived); ok && derived.Alias == nil {
		p.uses = p.uses[:max(uses, len(p.uses)-1)]
		query := p.queryFrom(derived.Span.Start, nil, derived.Query)
		p.expect(")")
		return p.derived(start, query, lateral)
	}
	p.expect(")")
	alias := p.tableAlias()
	if joined, ok := inner.(*tree.Joined); ok && joined.Alias == nil {
		joined.Alias, joined.At = alias, p.from(start)
		return joined
	}
	return &tree.Joined{At: p.from(start), First: inner, Alias: alias}
}

// commaJoined makes one source of several that commas join.
func (p *parser) commaJoined(sources []tree.Source) tree.Source {
	if len(sources) == 1 {
		return sources[0]
	}
	joined := &tree.Joined{At: p.from(sources[0].Bounds().Start), First: sources[0]}
	for _, source := range sources[1:] {
		joined.Joins = append(joined.Joins, &tree.Join{At: tree.At{Span: source.Bounds()}, Kind: "CROSS", Right: source})
	}
	return joined
}

func (p *parser) derived(start int, query *tree.Query, lateral bool) tree.Source {
	derived := &tree.Derived{Query: query, Lateral: lateral}
	if values, ok := query.Body.(*tree.Values); ok && !p.explicitRows {
		p.useAt(dialect.ValuesSource, values.Span)
	}
	closing := p.peek(-1).Span
	p.tableOptions(&derived.Extras)
	if derived.Alias = p.tableAlias(); derived.Alias == nil {
		p.useAt(dialect.UnnamedDerived, closing)
	}
	p.tableOptions(&derived.Extras)
	derived.At = p.from(start)
	return derived
}

func (p *parser) stage() tree.Source {
	start := p.next().Span.Start
	for p.touches(0) && !p.isAny(")", ",", "(") && !p.atStatementEnd() {
		p.next()
	}
	if p.is("(") {
		p.skipGroup()
	}
	p.tableAlias()
	return p.extra("a stage", start)
}
