package parser

import (
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
)

func (p *parser) createTable(table *tree.CreateTable) {
	table.IfNotExists = p.accept("IF", "NOT", "EXISTS")
	table.Name = p.tableName()
	if p.has(dialect.StagePath) && p.accept("CLUSTER", "BY") { // GET_DDL writes it before the columns
		p.accept("LINEAR")
		p.skipGroup()
	}
	if start := p.start(); p.accept("PARTITION", "OF") {
		table.PartitionOf = &tree.Partition{Table: p.tableName()}
		if p.is("(") {
			p.tableElements(table)
		}
		p.partitionBound(table.PartitionOf)
		table.Extras = append(table.Extras, p.extra("table options", start))
	} else if p.accept("LIKE") {
		table.Like = p.tableName()
	} else if p.is("(") && !p.atQuery() {
		p.tableElements(table)
	}
	for !p.atStatementEnd() && !p.atNextInBatch() && table.As == nil {
		p.tableSetting(table)
	}
	if start := p.start(); p.accept("WITH", "NO", "DATA") {
		table.Extras = append(table.Extras, p.extra("WITH NO DATA", start))
	}
	p.accept("WITH", "DATA")
}

func (p *parser) tableSetting(table *tree.CreateTable) {
	start := p.start()
	if p.atEngineWithoutTransactions() {
		table.NeverUndoes = true
		for _, constraint := range table.Constraints {
			constraint.NotEnforced = constraint.NotEnforced || constraint.Kind == tree.ForeignKey
		}
	}
	switch {
	case p.is("AS") && (p.wordAt(-1) == "STORE" || p.wordAt(-1) == "STORED" || p.wordAt(-1) == "DEFINED"):
		p.next()
	case p.accept("AS") || p.is("SELECT"):
		table.As = p.query()
	case startsStatement[p.word()] && !dialect.Listed("ON COMMIT ENGINE =", p.wordAt(-1)):
		p.fail(Invalid, Syntax, p.token().Span, "A semicolon is missing before "+p.word()+".")
	case p.accept("AUTO_INCREMENT"):
		p.accept("=")
		first := p.integer()
		for _, column := range table.Columns {
			if column.Identity != nil {
				column.Identity.Start = first
			}
		}
	case p.accept("COLLATE"):
		p.accept("=")
		table.Collation = p.nameOrString()
	case p.accept("CHARACTER", "SET") || p.accept("CHARSET"):
		p.accept("=")
		table.Charset = strings.ToLower(p.nameOrString())
	case p.is("UNION") && p.isMySQLFamily():
		p.fail(NotUnderstood, Syntax, p.token().Span, "A table that merges others is not read here.")
	case p.is("READ", "ONLY"):
		p.fail(NotUnderstood, Syntax, p.token().Span, "A table that is READ ONLY is not read here.")
	case p.accept("INHERITS"):
		table.Inherits = parenthesizedList(p, p.tableName)
	case p.is("PARTITION", "BY", "RANGE") || p.is("PARTITION", "BY", "LIST"):
		table.PartitionBy = p.partitioning()
		table.Extras = append(table.Extras, p.extra("table options", start))
	case p.accept("PARTITIONED", "BY"):
		p.partitionColumns(table)
	case p.accept("TBLPROPERTIES"):
		table.Constraints = append(table.Constraints, p.constraintProperties()...)
	case p.isAny("CLONE", "STRICT") || p.is("OF") && len(table.Columns) == 0:
		name := p.word()
		p.next()
		table.Extras = append(table.Extras, p.extra(name, start))
	case p.token().Kind == lexer.ExecutableComment: // mysqldump writes partitioning so
		p.at++
	default:
		p.skipItem()
		table.Extras = append(table.Extras[:len(table.Extras):len(table.Extras)], p.extra("table options", start))
		if n := len(table.Extras); n > 1 && table.Extras[n-2].Name == "table options" {
			table.Extras[n-2].Span.End, table.Extras = table.Extras[n-1].Span.End, table.Extras[:n-1]
		}
	}
}

// atEngineWithoutTransactions reports whether MySQL's ENGINE names one. Such an engine also forgets its foreign keys.
func (p *parser) atEngineWithoutTransactions() bool {
	engine := p.wordAt(1)
	if engine == "=" {
		engine = p.wordAt(2)
	}
	return p.is("ENGINE") && dialect.Listed("MYISAM ARIA MEMORY ARCHIVE CSV", engine)
}

func (p *parser) tableElements(table *tree.CreateTable) {
	p.expect("(")
	for more := !p.is(")"); more; more = p.accept(",") {
		start := p.start()
		switch {
		case p.is(")") && (p.transact || p.has(dialect.TrailingComma)):
		case p.is(")"):
			p.fail(Invalid, Syntax, p.peek(-1).Span, "A comma stands after the last column.")
		case p.atConstraint():
			table.Constraints = append(table.Constraints, p.tableConstraint())
		case p.transact && p.is("INDEX") && p.wordAt(2) == "UNIQUE":
			table.Constraints = append(table.Constraints, p.uniqueIndex())
		case p.atIndex():
			table.Indexes = p.plainIndex(table.Indexes)
			p.skipUntil(",", ")", "CONSTRAINT", "CHECK")
			table.Extras = append(table.Extras, p.extra("index", start))
		case p.accept("LIKE"):
			model := p.tableName()
			for p.accept("INCLUDING") {
				table.Including = append(table.Including, p.word())
				p.anyIdent()
			}
			if p.isAny(")", ",") && len(table.Columns) == 0 && table.Like == nil {
				table.Like = model
			} else {
				p.skipUntil(",", ")")
				table.Extras = append(table.Extras, p.extra("LIKE", start))
			}
		default:
			table.Columns = append(table.Columns, p.columnDefinition(&table.Constraints))
		}
	}
	p.closeList()
}

// plainIndex adds MySQL's KEY name (...) to a list, if it can be read.
func (p *parser) plainIndex(list []*tree.Constraint) []*tree.Constraint {
	index, first, start := &tree.Constraint{Kind: tree.PlainIndex}, p.at, p.start()
	if !p.isMySQLFamily() || !p.isAny("KEY", "INDEX") || p.attempt(func() { p.keyColumns(index, nil) }) != nil {
		p.at = first
		return list
	}
	index.At, index.NotEnforced = p.from(start), p.isAny("INVISIBLE", "IGNORED")
	return append(list, index)
}

func (p *parser) atIndex() bool {
	if p.is("PERIOD", "FOR") || p.is("PERIOD", "SYSTEM_TIME") || p.is("SUPPLEMENTAL", "LOG") || p.is("VECTOR", "KEY") {
		return true
	}
	isKeyword := p.isAny("KEY", "INDEX", "FULLTEXT", "SPATIAL") && p.dialect.Reserves(p.word())
	// KEY date (date) is an index, and KEY varchar(10) a column that lacks its quotes.
	isColumn := p.dialect.TypeNamed(p.wordAt(1)).Kind != types.Unknown && (p.wordAt(2) != "(" || !isName(p.peek(3)))
	return isKeyword && !isColumn && (p.has(dialect.IndexHint) || p.transact && p.is("INDEX"))
}

// constraintProperties finds the checks that Databricks prints among a table's properties. Their text stays unread.
func (p *parser) constraintProperties() []*tree.Constraint {
	var checks []*tree.Constraint
	first := p.at
	p.skipGroup()
	for _, token := range p.tokens[first:p.at] {
		if name, isCheck := strings.CutPrefix(token.Value, "delta.constraints."); isCheck {
			at := tree.At{Span: token.Span}
			unread := &tree.Extra{At: at, Name: "a check among the table's properties"}
			checks = append(checks, &tree.Constraint{At: at, Kind: tree.Check, Name: &tree.Ident{At: at, Name: name}, Check: unread})
		}
	}
	return checks
}
