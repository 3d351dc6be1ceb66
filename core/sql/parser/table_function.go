package parser

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
)

// wrappedFunction reads TABLE(f(x)) or ROWS FROM (f(x), g(y)).
func (p *parser) wrappedFunction(start int, lateral bool) tree.Source {
	if p.accept("ROWS", "FROM") {
		return p.tableFunction(start, lateral, p.extra("ROWS FROM", start, p.skipGroup()...))
	}
	p.next()
	return p.tableFunction(start, lateral, tree.Unparen(p.group()))
}

func (p *parser) tableFunction(start int, lateral bool, called tree.Expr) tree.Source {
	function := &tree.TableFunction{Lateral: lateral}
	function.Ordinality = p.accept("WITH", "ORDINALITY")
	if p.transact && p.is("WITH", "(") {
		p.next()
		function.Columns = parenthesizedList(p, p.resultColumn)
	}
	p.tableOptions(&function.Extras)
	if columns := p.start(); p.is("AS", "(") && !p.has(dialect.LooseTypedLiteral) {
		p.next()
		function.Extras = append(function.Extras, p.extra("typed columns", columns, p.skipGroup()...))
	}
	alias := p.start()
	if !p.typedAlias(function) {
		function.Alias = p.alias(true)
	}
	p.takeBack(dialect.TableAliasAs, alias) // Oracle takes it after JSON_TABLE
	if function.WithOffset = p.acceptUse(dialect.InUnnest, "WITH", "OFFSET"); function.WithOffset {
		function.OffsetAlias = p.columnAlias()
	}
	p.tableOptions(&function.Extras)
	call, plain := called.(*tree.Call)
	if !plain {
		return p.extra("a value in the place of a table", start, called)
	}
	function.Columns, call.Columns = append(function.Columns, call.Columns...), nil
	function.Call, function.At = call, p.from(start)
	return function
}

func (p *parser) resultColumn() *tree.ColumnDef {
	start := p.start()
	column := &tree.ColumnDef{Name: p.anyIdent(), Type: p.dataType()}
	if p.token().Kind == lexer.String {
		column.Default = p.stringLiteral()
	}
	column.AsJSON = p.accept("AS", "JSON")
	if option := p.start(); !p.isAny(",", ")") {
		p.skipUntil(",", ")")
		column.Extras = append(column.Extras, p.extra("column option", option))
	}
	column.At = p.from(start)
	return column
}

// typedAlias reads PostgreSQL's AS name (column type, ...), where the name may be left out.
func (p *parser) typedAlias(function *tree.TableFunction) bool {
	ahead := 0
	if p.is("AS") {
		ahead++
	}
	isNamed := isName(p.peek(ahead))
	if isNamed {
		ahead++
	}
	isTyped := ahead > 0 && p.wordAt(ahead) == "(" && isName(p.peek(ahead+1)) && isName(p.peek(ahead+2))
	if !isTyped || !p.has(dialect.LooseTypedLiteral) || !p.is("AS") && !p.atBareAlias() {
		return false
	}
	p.accept("AS")
	if isNamed {
		name := p.ident()
		function.Alias = &tree.Alias{At: name.At, Name: name}
	}
	function.Columns = parenthesizedList(p, p.resultColumn)
	return true
}

// jsonTable reads the usual form of JSON_TABLE. It reads nothing of any other.
func (p *parser) jsonTable(call *tree.Call) bool {
	opening, uses, params := p.at, len(p.uses), p.params
	if p.rereads > maxRereads {
		return false
	}
	failed := p.attempt(func() {
		p.expect("(")
		document := p.argument("", "", 0)
		p.expect(",")
		path := p.argument("", "", 1)
		call.Args, call.Columns = []*tree.Arg{document, path}, p.jsonTableColumns()
		p.expect(")")
	})
	if failed != nil {
		p.rereads++
		p.at, p.uses, p.params = opening, p.uses[:min(uses, len(p.uses))], params
		call.Args, call.Columns = nil, nil
		return false
	}
	call.At = p.from(call.Name.Span.Start)
	return true
}

// jsonTableColumns lists the columns flat.
func (p *parser) jsonTableColumns() []*tree.ColumnDef {
	p.enter()
	defer p.leave()
	p.expect("COLUMNS")
	return slices.Concat(parenthesizedList(p, func() []*tree.ColumnDef {
		if !p.accept("NESTED", "PATH") {
			return []*tree.ColumnDef{p.jsonTableColumn()}
		}
		path := tree.NestedPath{Start: p.start()}
		path.Path = p.pathLiteral().Value
		columns := p.jsonTableColumns()
		for _, column := range columns {
			column.NestedIn = append(column.NestedIn, path)
		}
		return columns
	})...)
}

// A column FOR ORDINALITY has no type.
func (p *parser) jsonTableColumn() *tree.ColumnDef {
	start := p.start()
	column := &tree.ColumnDef{Name: p.ident()}
	if !p.accept("FOR", "ORDINALITY") {
		column.Type = p.dataType()
		column.AsJSON = p.has(dialect.DatabaseLink) && p.accept("FORMAT", "JSON")
		p.expect("PATH")
		column.Default = p.pathLiteral()
	}
	column.At = p.from(start)
	return column
}

func (p *parser) pathLiteral() *tree.Literal {
	if p.token().Kind != lexer.String {
		p.unexpected("a path")
	}
	return p.stringLiteral()
}
