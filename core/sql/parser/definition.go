package parser

import (
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
)

var createModifiers = wordSet(`
	OR REPLACE ALTER GLOBAL LOCAL TEMP TEMPORARY VOLATILE TRANSIENT UNLOGGED UNIQUE CLUSTERED NONCLUSTERED MATERIALIZED
	SECURE FORCE EDITIONABLE NONEDITIONABLE BITMAP FULLTEXT SPATIAL COLUMNSTORE EDITIONING NOFORCE ICEBERG CONSTRAINT AGGREGATE NO`)

func (p *parser) create() tree.Statement {
	first, start := p.at, p.start()
	p.next()
	said := map[string]bool{}
	for createModifiers[p.word()] {
		said[p.word()] = true
		p.next()
	}
	viewOptions := p.viewAttributes()
	switch {
	case p.is("TABLE", "FUNCTION") && isName(p.peek(2)), p.is("VIEW", "LOG", "ON"), p.is("INDEX", "ON") && p.transact:
	case p.accept("DOMAIN"):
		return p.createDomain(start, p.name())
	case p.accept("TABLE"):
		table := &tree.CreateTable{OrReplace: said["REPLACE"], Temporary: said["TEMP"] || said["TEMPORARY"] || said["VOLATILE"]}
		p.createTable(table)
		table.At = p.from(start)
		return table
	case !said["COLUMNSTORE"] && p.accept("INDEX"):
		return p.createIndex(start, said["UNIQUE"])
	case p.accept("VIEW"):
		return p.createView(start, &tree.CreateView{OrReplace: said["OR"], Materialized: said["MATERIALIZED"], Extras: viewOptions})
	case p.accept("SEQUENCE"):
		p.accept("IF", "NOT", "EXISTS")
		sequence := &tree.CreateSequence{Name: p.tableName(), Numbering: tree.Numbering{Start: 1, Step: 1}}
		if p.transact {
			sequence.Least = p.leastOfType()
			sequence.StartAtBound()
		}
		p.sequenceOptions(&sequence.Numbering, true)
		sequence.At = p.from(start)
		return sequence
	case p.accept("TYPE"):
		name := p.name()
		if p.transact && p.accept("FROM") {
			return p.createDomain(start, name)
		}
		if p.transact && p.accept("AS", "TABLE") {
			if s := p.known(func() tree.Statement { return p.createTableType(start, name) }); s != nil {
				return s
			}
		}
		if p.accept("AS", "ENUM") {
			values := parenthesizedList(p, func() string { return p.stringLiteral().Value })
			return &tree.CreateEnum{At: p.from(start), Name: name, Values: values}
		}
	}
	p.at = first
	return p.otherDefinition()
}

// viewAttributes passes over MySQL's ALGORITHM, DEFINER and SQL SECURITY, and returns what bars writes to the view.
func (p *parser) viewAttributes() (options []*tree.Extra) {
	for {
		switch start := p.start(); {
		case p.accept("ALGORITHM", "=", "TEMPTABLE"):
			options = append(options, p.extra("view option", start))
		case p.accept("ALGORITHM", "=") || p.accept("SQL", "SECURITY"):
			p.next()
		case p.accept("DEFINER", "="):
			p.skipUntil("SQL", "VIEW", "TRIGGER", "PROCEDURE", "FUNCTION", "EVENT", "AGGREGATE", "PACKAGE")
		default:
			return options
		}
	}
}

func (p *parser) createTableType(start int, name *tree.Name) tree.Statement {
	table := &tree.CreateTable{Temporary: true}
	p.tableElements(table)
	if p.accept("WITH") {
		p.skipGroup()
	}
	return &tree.CreateDomain{At: p.from(start), Name: name, Column: &tree.ColumnDef{Name: name.Last()}, Table: table}
}

func (p *parser) createDomain(start int, name *tree.Name) tree.Statement {
	p.accept("AS")
	domain := &tree.CreateDomain{Name: name, Column: &tree.ColumnDef{Name: name.Last()}}
	p.columnAttributes(domain.Column, &domain.Checks)
	domain.At = p.from(start)
	return domain
}

// otherDefinition passes over a CREATE, ALTER or DROP of something that the tree does not hold.
func (p *parser) otherDefinition() tree.Statement {
	start, kind := p.start(), p.word()
	for p.next(); createModifiers[p.word()]; {
		p.next()
	}
	routine := kind != "DROP" && p.isAny("PROCEDURE", "PROC", "FUNCTION", "TRIGGER", "PACKAGE", "DEFINER", "EVENT", "TASK") ||
		kind == "CREATE" && p.is("TYPE", "BODY")
	kind += " " + p.word()
	if routine {
		p.skipRoutine()
	} else {
		p.skipRest(kind)
	}
	return &tree.Other{At: p.from(start), Kind: kind, Class: tree.Definition}
}

// skipRoutine passes over a definition whose body may hold semicolons.
func (p *parser) skipRoutine() {
	start := p.at
	closed := p.skipBody()
	end := p.at
	// The first bad token is the routine's problem, but the whole body stays one statement.
	for p.at = start; p.at < end; p.at++ {
		if failed := badToken(p.token()); failed != nil {
			p.at = end
			panic(failed)
		}
		if p.atGo() && (p.wordAt(-1) == "END" || p.wordAt(-1) == ";") {
			p.refuseClientCommand()
		}
	}
	if !closed && p.mode == lexer.Dump {
		p.fail(NotUnderstood, Syntax, p.tokens[p.first].Span, "The end of its body was not found.")
	}
}

// skipBody moves to the end of a routine or a block, and reports whether it was found.
func (p *parser) skipBody() bool {
	isPLSQL := p.dialect.Lexical.Client == dialect.SQLPlus
	wholeBatch := p.transact || isPLSQL || p.delimited
	open, declaring := 0, false
	for ; !p.atBatchEnd(); p.at++ {
		switch {
		case isPLSQL && p.isAny("CREATE", "ALTER") && p.atNextInDump(): // PL/SQL holds no DDL, so a slash was left out
			return true
		case p.delimited && open == 0 && p.wordAt(-1) == "END" && p.is(";") && dialect.Listed("CREATE ALTER", p.wordAt(1)):
			return true
		case p.is(";") && wholeBatch, wholeBatch && !p.delimited:
		case p.is(";") && open <= 0 && !declaring:
			return true
		case p.is("DECLARE") && open == 0:
			declaring = true
		case p.is("BEGIN") && !dialect.Listed("TRANSACTION WORK ;", p.wordAt(1)), p.is("CASE") && p.wordAt(-1) != "END":
			open, declaring = open+1, false
		case p.is("END") && !dialect.Listed("IF LOOP WHILE REPEAT FOR", p.wordAt(1)):
			open--
		}
	}
	return wholeBatch || open <= 0 && !declaring
}

func (p *parser) createIndex(start int, unique bool) tree.Statement {
	index := &tree.CreateIndex{Unique: unique}
	p.acceptAny("CONCURRENTLY", "NONCONCURRENTLY")
	if p.accept("IF", "NOT", "EXISTS"); !p.is("ON") {
		index.Name = p.name()
	}
	p.expect("ON")
	p.acceptAny("ONLY", "TABLE")
	if index.Table = p.tableName(); p.accept("USING") {
		p.anyIdent()
	}
	index.Keys = parenthesizedList(p, p.indexKey)
	for !p.atStatementEnd() && !p.atNextInBatch() {
		switch {
		case p.is("WHERE"):
			index.Where = p.where()
		case p.is("WITH", "("):
			index.Extras = append(index.Extras, p.indexOptions()...)
		case p.accept("NULLS", "NOT", "DISTINCT"):
			index.NullsClash = true
		default:
			p.skipItem()
		}
	}
	index.At = p.from(start)
	return index
}

func (p *parser) createView(start int, view *tree.CreateView) tree.Statement {
	p.accept("IF", "NOT", "EXISTS")
	if view.Name = p.tableName(); p.is("(") {
		view.Columns = parenthesizedList(p, p.viewColumn)
	}
	p.skipUntil("AS")
	p.expect("AS")
	view.Query = p.query()
	if option := p.start(); p.is("WITH") && !p.transact || p.is("WITH", "CHECK") {
		p.skipRest("CREATE VIEW")
		view.Extras = append(view.Extras, p.extra("view option", option))
	}
	view.At = p.from(start)
	return view
}

// viewColumn passes over the comment, policy or options after the name.
func (p *parser) viewColumn() *tree.Ident {
	name := p.ident()
	p.skipUntil(",", ")")
	return name
}

func (p *parser) drop() tree.Statement {
	start := p.start()
	if !p.accept("DROP", "TABLE") && !p.accept("DROP", "VIEW") && !p.accept("DROP", "TEMPORARY", "TABLE") {
		return p.otherDefinition()
	}
	drop := &tree.DropTable{View: p.wordAt(-1) == "VIEW"}
	drop.IfExists = p.accept("IF", "EXISTS")
	drop.Names = commaList(p, p.tableName)
	for p.acceptAny("CASCADE", "CONSTRAINTS", "RESTRICT", "PURGE") != "" {
	}
	drop.At = p.from(start)
	return drop
}

func (p *parser) truncate() tree.Statement {
	start := p.start()
	if p.acceptUse(dialect.Truncate, "TRUNCATE"); !p.accept("TABLE") {
		p.use(dialect.BareTruncate, start)
	}
	p.accept("IF", "EXISTS")
	p.accept("ONLY")
	truncate := &tree.Truncate{Names: commaList(p, p.tableName)}
	if p.follows(dialect.Oracle|dialect.Db2) && p.wordAt(1) == "STORAGE" && p.acceptAny("DROP", "REUSE") != "" {
		p.next()
	}
	p.accept("IMMEDIATE")
	if options := p.start(); p.isAny("RESTART", "CONTINUE", "CASCADE", "RESTRICT", "REUSE", "PARTITION", "PRESERVE", "PURGE") || p.is("WITH", "(") {
		p.next()
		p.skipRest("TRUNCATE")
		truncate.Extras = append(truncate.Extras, p.extra("the options of TRUNCATE", options))
	}
	truncate.At = p.from(start)
	return truncate
}

// copyRows reads the COPY that pg_dump writes. Any other is known by its kind alone.
func (p *parser) copyRows() tree.Statement {
	end := p.at
	for p.words[end] != ";" && p.tokens[end].Kind != lexer.End {
		end++
	}
	if p.words[end] != ";" || p.words[end-1] != "STDIN" || p.tokens[end+1].Kind != lexer.CopyData {
		copying := p.other(tree.Command)
		if p.peek(1).Kind == lexer.CopyData {
			p.at += 2
		}
		return copying
	}
	start := p.next().Span.Start
	s := &tree.CopyRows{Table: p.tableName()}
	if p.is("(") {
		s.Columns = p.identList()
	}
	p.expect("FROM", "STDIN", ";")
	data := p.next()
	at := tree.At{Span: data.Span}
	for line := range strings.Lines(data.Value) {
		row := &tree.Row{At: at}
		for cell := range strings.SplitSeq(strings.TrimRight(line, "\r\n"), "\t") {
			literal := &tree.Literal{At: at}
			if cell != `\N` {
				literal.Kind, literal.Value = tree.String, copyEscapes.Replace(cell)
			}
			row.Items = append(row.Items, literal)
		}
		s.Rows = append(s.Rows, row)
	}
	s.At = p.from(start)
	return s
}

var copyEscapes = strings.NewReplacer(`\\`, `\`, `\t`, "\t", `\n`, "\n", `\r`, "\r", `\b`, "\b", `\f`, "\f", `\v`, "\v")
