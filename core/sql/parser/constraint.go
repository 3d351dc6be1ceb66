package parser

import (
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
)

func (p *parser) atConstraint() bool {
	return p.isAny("CONSTRAINT", "UNIQUE") || p.is("PRIMARY", "KEY") || p.is("FOREIGN", "KEY") || p.is("CHECK", "(") ||
		p.is("CHECK", "NOT", "FOR") || p.is("EXCLUDE", "USING") || p.is("EXCLUDE", "(")
}

func (p *parser) tableConstraint() *tree.Constraint { return p.columnConstraint(nil) }

// columnConstraint reads a constraint on the given column, or on the columns that it lists.
func (p *parser) columnConstraint(column *tree.Ident) *tree.Constraint {
	c, start := &tree.Constraint{}, p.start()
	if p.accept("CONSTRAINT") && (!p.atConstraint() || p.is("CONSTRAINT")) {
		c.Name = p.anyIdent()
	}
	if column != nil {
		c.Columns = []*tree.Ident{column}
	}
	switch {
	case p.accept("PRIMARY", "KEY") || !p.dialect.Semantics.Follows(dialect.Postgres) && p.accept("KEY"):
		p.keyColumns(c, column)
	case p.accept("UNIQUE"):
		c.Kind = tree.Unique
		p.keyColumns(c, column)
	case p.accept("CHECK"):
		p.accept("NOT", "FOR", "REPLICATION")
		c.Kind, c.Columns, c.InColumn, c.Check = tree.Check, nil, column, parenthesized(p, p.expr)
	case p.accept("EXCLUDE"):
		p.skipUntil(",", ")")
		c.Kind, c.Check = tree.Check, p.extra("an exclusion constraint", start)
	default:
		if c.Kind = tree.ForeignKey; p.accept("FOREIGN", "KEY") && !p.is("REFERENCES") {
			p.keyColumns(c, nil)
		}
		p.expect("REFERENCES")
		if c.References = p.tableName(); p.is("(") {
			c.RefColumns = p.identList()
		}
	}
	for p.constraintOption(c, column == nil) {
	}
	if c.Kind == tree.ForeignKey && column != nil && p.dialect.Semantics.Writes.IgnoresColumnReferences {
		c.NotEnforced = true
	}
	c.At = p.from(start)
	return c
}

func (p *parser) keyColumns(c *tree.Constraint, column *tree.Ident) {
	if !p.dialect.Semantics.Follows(dialect.Postgres) {
		p.acceptAny("KEY", "INDEX", "CLUSTERED", "NONCLUSTERED")
	}
	p.accept("NULLS", "DISTINCT")
	c.NullsClash = p.accept("NULLS", "NOT", "DISTINCT")
	if column != nil && (!p.transact || !p.is("(")) {
		p.acceptAny("ASC", "DESC")
		return
	}
	c.Columns = nil
	if !p.is("(") && !p.is("USING") {
		c.Name = p.anyIdent()
	}
	if p.accept("USING") {
		p.anyIdent()
	}
	for _, key := range parenthesizedList(p, p.constraintKey) {
		switch value := key.Value.(type) {
		case *tree.Column:
			c.Columns = append(c.Columns, value.Name.Last())
		default:
			c.Expressions = append(c.Expressions, value)
		}
	}
}

// uniqueIndex reads T-SQL's INDEX name UNIQUE (...) among a table's columns.
func (p *parser) uniqueIndex() *tree.Constraint {
	p.expect("INDEX")
	name := p.anyIdent()
	c := p.tableConstraint()
	c.Name = name
	return c
}

// indexOptions reads WITH (...), and returns the option under which a repeated key is no error, if it is there.
func (p *parser) indexOptions() []*tree.Extra {
	start, first := p.start(), p.at
	p.expect("WITH")
	p.skipGroup()
	for at := first; at+2 < p.at; at++ {
		if p.words[at] == "IGNORE_DUP_KEY" && p.words[at+2] == "ON" {
			return []*tree.Extra{p.extra("IGNORE_DUP_KEY", start)}
		}
	}
	return nil
}

// constraintKey is indexKey without an operator class, which only an index takes.
func (p *parser) constraintKey() *tree.Order {
	if p.has(dialect.AnyOperator) && isName(p.token()) && isName(p.peek(1)) && p.wordAt(1) != "WITHOUT" {
		p.next()
		p.unexpected("a comma")
	}
	return p.indexKey()
}

func (p *parser) indexKey() *tree.Order {
	start := p.start()
	key := &tree.Order{Value: p.operand()}
	if p.has(dialect.AnyOperator) && isName(p.token()) && !p.isAny("ASC", "DESC", "NULLS", "WITHOUT") {
		p.name() // an operator class
	}
	key.Desc = p.acceptAny("ASC", "DESC") == "DESC"
	if p.accept("NULLS") {
		key.Nulls = p.expectAny("FIRST", "LAST")
	}
	key.At = p.from(start)
	return key
}

func (p *parser) constraintOption(c *tree.Constraint, standsAlone bool) bool {
	start := p.start()
	switch {
	case p.accept("ON", "DELETE"):
		c.OnDelete = p.referentialAction()
	case c.Kind == tree.ForeignKey && p.accept("ON", "UPDATE"):
		c.OnUpdate = p.referentialAction()
	case p.accept("ON", "CONFLICT"):
		p.next()
		c.Extras = append(c.Extras, p.extra("ON CONFLICT", start))
	case p.is("WITH", "("):
		c.Extras = append(c.Extras, p.indexOptions()...)
	case p.transact && p.accept("ON"), p.accept("WITH", "FILLFACTOR", "="):
		p.next() // a filegroup, or a percentage
		if p.is("(") {
			p.skipGroup()
		}
	case p.is("WITHOUT", "OVERLAPS") || p.is("MATCH", "FULL") && len(c.Columns) > 1 || p.is("WHERE"):
		p.fail(NotUnderstood, Syntax, p.token().Span, "This option of a constraint is not read here.")
	case p.isAny("ADD", "ALTER", "MODIFY", "DROP"): // Oracle and Db2 put no comma before the next action
		return false
	case p.accept("MATCH", "FULL"):
	case p.accept("NO", "INHERIT"):
		c.NoInherit = true
	case p.accept("DEFERRABLE"):
		c.Deferrable = true
	case p.accept("INITIALLY"):
		c.Deferred = p.expectAny("DEFERRED", "IMMEDIATE") == "DEFERRED"
	case p.accept("DISABLE", "QUERY", "OPTIMIZATION") || p.accept("ENABLE", "QUERY", "OPTIMIZATION"):
	case p.accept("NOT", "ENFORCED") || p.accept("DISABLE"):
		c.NotEnforced = true
	case p.accept("NOT", "VALID") || p.accept("NOVALIDATE"):
		c.SparesOldRows = true
	case p.accept("NOT", "DEFERRABLE") || p.accept("MATCH", "SIMPLE") ||
		p.acceptAny("ENFORCED", "ENABLE", "RELY", "NORELY", "VALIDATE") != "":
	case (standsAlone || p.is("USING", "INDEX") || len(c.Extras) > 0 && !columnOptions[p.word()]) && !p.isAny(",", ")") && !p.atStatementEnd() && !p.atConstraint() &&
		!p.atNextInBatch():
		if p.token().Kind == lexer.ExecutableComment {
			p.at++
		} else {
			p.skipItem()
		}
		c.Extras = append(c.Extras, asHint(p.extra("constraint option", start)))
	default:
		return false
	}
	return true
}

func (p *parser) referentialAction() string {
	action := p.expectAny("CASCADE", "RESTRICT", "SET", "NO")
	if action == "SET" || action == "NO" {
		action += " " + p.expectAny("NULL", "DEFAULT", "ACTION")
	}
	return action
}
