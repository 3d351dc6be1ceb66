package parser

import (
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/text"
)

func (p *parser) update(start int, with *tree.With) tree.Statement {
	keyword := p.next().Span
	update := &tree.Update{With: with, Limit: p.writeTop(), Extras: p.writeModifiers()}
	update.Target = p.writeTarget()
	if joins := p.start(); p.atJoin() || p.is(",") {
		p.useAt(dialect.UpdateJoin, text.Span{Start: joins, End: p.token().Span.End})
		sources := []tree.Source{p.joins(update.Target.Bounds().Start, update.Target)}
		if p.accept(",") {
			sources = append(sources, p.sources()...)
		}
		update.Target = p.commaJoined(sources)
	}
	update.Set = p.assignments()
	update.Returning = p.output()
	if p.acceptUse(dialect.UpdateFrom, "FROM") {
		update.From = p.sources()
	}
	update.Where = p.writeCondition(keyword)
	p.writeLimit(&update.OrderBy, &update.Limit)
	if p.is("RETURNING") {
		p.useAt(dialect.UpdateReturning, p.token().Span)
	}
	p.endWrite(&update.Returning, &update.Extras)
	update.At = p.from(start)
	return update
}

func (p *parser) delete(start int, with *tree.With) tree.Statement {
	keyword := p.next().Span
	s := &tree.Delete{With: with, Limit: p.writeTop(), Extras: p.writeModifiers()}
	from := p.accept("FROM")
	s.Target = p.writeTarget()
	if others := p.start(); p.has(dialect.UpdateJoin) {
		for p.accept(".", "*"); p.accept(","); p.accept(".", "*") {
			s.Extras = append(s.Extras, p.extra("DELETE from several tables", others, p.tableName()))
		}
	}
	s.Returning = p.output()
	switch {
	case p.acceptUse(dialect.DeleteJoin, "FROM"):
		s.From, s.TargetInFrom = p.sources(), true
	case p.acceptUse(dialect.DeleteUsing, "USING"):
		s.From, s.TargetInFrom = p.sources(), p.has(dialect.UpdateJoin)
	}
	if !from && !s.TargetInFrom {
		p.useAt(dialect.DeleteWithoutFrom, keyword)
	}
	if table, plain := s.Target.(*tree.Table); plain && table.Alias != nil && s.From == nil {
		p.useAt(dialect.DeleteAlias, table.Alias.Span)
	}
	s.Where = p.writeCondition(keyword)
	p.writeLimit(&s.OrderBy, &s.Limit)
	p.endWrite(&s.Returning, &s.Extras)
	s.At = p.from(start)
	return s
}

func (p *parser) writeModifiers() []*tree.Extra {
	p.priority()
	start := p.start()
	if p.acceptUse(dialect.InsertIgnore, "IGNORE") {
		return []*tree.Extra{p.extra("IGNORE", start)}
	}
	if p.acceptUse(dialect.InsertOr, "OR") {
		return []*tree.Extra{p.extra("OR "+p.expectAny("REPLACE", "IGNORE", "ABORT", "FAIL", "ROLLBACK"), start)}
	}
	return nil
}

func (p *parser) writeTarget() tree.Source {
	if p.is("(") {
		return p.source()
	}
	table := p.table()
	p.storedTableOptions(table)
	if table.Alias = p.tableAlias(); table.Alias != nil {
		p.useAt(dialect.WriteAlias, table.Alias.Span)
	}
	p.storedTableOptions(table)
	table.At = p.from(table.Span.Start)
	return table
}

func (p *parser) writeCondition(keyword text.Span) tree.Expr {
	where := p.where()
	if where == nil {
		p.useAt(dialect.WriteWithoutWhere, keyword)
	}
	return where
}

func (p *parser) writeLimit(order *[]*tree.Order, limit **tree.Limit) {
	if p.acceptUse(dialect.WriteLimit, "ORDER", "BY") {
		*order = commaList(p, p.order)
	}
	if start := p.start(); p.acceptUse(dialect.WriteLimit, "LIMIT") {
		count := p.operand()
		*limit = &tree.Limit{At: p.from(start), Form: "LIMIT", Count: count}
	}
}

func (p *parser) assignments() []*tree.Assignment {
	p.expect("SET")
	p.refuseRecord(p.is("ROW", "="))
	return commaList(p, p.assignment)
}

func (p *parser) assignment() *tree.Assignment {
	assignment, start := &tree.Assignment{Op: "="}, p.start()
	switch {
	case p.is("("):
		assignment.Columns = p.columnList()
		p.use(dialect.RowAssignment, start)
	case p.transact && p.token().Kind == lexer.Variable:
		if p.next(); p.wordAt(2) == "=" {
			p.at += 2
		}
		assignment.Extras = []*tree.Extra{p.extra("assignment to a variable", start)}
	default:
		name := p.name()
		assignment.Columns = []*tree.Name{name}
		if len(name.Parts) > 1 {
			p.use(dialect.QualifiedSet, start)
		}
		if p.is("[") && p.has(dialect.Subscript) {
			p.postfix(start, &tree.Column{At: name.At, Name: name})
			assignment.Columns, assignment.Extras = nil, []*tree.Extra{p.extra("assignment to a part of a value", start)}
		} else if p.is("(") && p.transact && len(name.Parts) > 1 {
			method := p.extra("method", start, p.skipGroup()...)
			return &tree.Assignment{At: method.At, Op: "=", Value: method, Extras: []*tree.Extra{method}}
		}
	}
	if op := p.word(); op != "=" && isAssignment(op) {
		assignment.Op = op
		p.acceptUse(dialect.CompoundAssignment, op)
	} else if !p.has(dialect.LogicalSymbols) || !p.accept(":=") {
		p.expect("=")
	}
	assignment.Value = p.value()
	assignment.At = p.from(start)
	return assignment
}

func (p *parser) output() *tree.Returning {
	start := p.start()
	if !p.acceptUse(dialect.Output, "OUTPUT") {
		return nil
	}
	output := &tree.Returning{Output: true, Items: commaList(p, p.item)}
	if into := p.start(); p.accept("INTO") {
		if p.tableName(); p.is("(") && !p.atQuery() {
			p.columnList()
		}
		if output.Extras = append(output.Extras, p.extra("OUTPUT INTO", into)); p.accept("OUTPUT") {
			commaList(p, p.item)
		}
	}
	output.At = p.from(start)
	return output
}

// endWrite reads the clauses that may end any statement that writes.
func (p *parser) endWrite(returning **tree.Returning, extras *[]*tree.Extra) {
	start := p.start()
	if p.is("RETURNING") || p.is("RETURN") && p.has(dialect.ReturningInto) {
		keyword := p.next().Span
		clause := &tree.Returning{Items: commaList(p, p.item)}
		if into := p.start(); p.accept("INTO") || p.accept("BULK", "COLLECT", "INTO") {
			p.useAt(dialect.ReturningInto, keyword)
			commaList(p, p.intoTarget)
			clause.Extras = append(clause.Extras, p.extra("RETURNING INTO", into))
		} else {
			p.useAt(dialect.Returning, keyword)
		}
		clause.At = p.from(start)
		*returning = clause
	}
	start = p.start()
	switch {
	case p.is("OPTION", "("):
		p.acceptUse(dialect.QueryOption, "OPTION")
		*extras = append(*extras, asHint(p.extra("OPTION", start, p.skipGroup()...)))
	case p.has(dialect.DatabaseLink) && p.accept("LOG", "ERRORS"):
		p.skipUntil()
		*extras = append(*extras, p.extra("LOG ERRORS", start))
	}
}

func (p *parser) writeTop() *tree.Limit {
	if count := p.peek(1); p.transact && p.is("TOP") && count.Kind == lexer.Number {
		p.fail(Invalid, Syntax, count.Span, "The count after TOP needs parentheses in UPDATE and DELETE.")
	}
	return p.top()
}
