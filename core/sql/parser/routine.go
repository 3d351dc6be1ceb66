package parser

import (
	"slices"
	"strings"
	"sync"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/text"
)

// Definition is the statement that creates a routine or a trigger. It is parsed only once it is run, so a dump's
// thousands cost nothing, and the check needs none of the code.
type Definition struct {
	sql     string
	tokens  []*lexer.Token
	dialect *dialect.Dialect

	once   sync.Once
	parsed *Script
}

// MayDefine reports whether the routine may create or change a table.
func (d *Definition) MayDefine() bool {
	body := strings.ToUpper(d.sql[d.tokens[min(1, len(d.tokens)-1)].Span.Start:d.tokens[len(d.tokens)-1].Span.End])
	isInBody := func(word string) bool { return strings.Contains(body, word) }
	return slices.ContainsFunc([]string{"CREATE", "ALTER", "RENAME", "EXEC", "CALL"}, isInBody)
}

// ParseDefinition returns a script of one statement, whose tree is a *tree.Routine. Spans lie in the script's text.
func ParseDefinition(d *Definition) *Script {
	d.once.Do(func() {
		tokens := make([]lexer.Token, len(d.tokens))
		for i, token := range d.tokens {
			tokens[i] = *token
		}
		d.parsed = parseProgram(d.sql, tokens, d.dialect, func(p *parser) tree.Statement { return p.routine() })
	})
	return d.parsed
}

// ParseBlock reads a text in the language of routines, such as that of DO, as a script of one statement.
func ParseBlock(sql string, d *dialect.Dialect) *Script {
	return parseProgram(sql, lexer.Lex(sql, d), d, func(p *parser) tree.Statement { return p.statement() })
}

func parseProgram(sql string, tokens []lexer.Token, d *dialect.Dialect, read func(*parser) tree.Statement) *Script {
	p, statement := newParser(sql, tokens, d), &Statement{dialect: d}
	failed := p.attempt(func() {
		p.enterProgram()
		parsed := read(p)
		p.accept(";")
		p.expectEnd()
		statement.Tree, statement.Uses = parsed, p.uses
	})
	if failed != nil {
		statement.Outcome, statement.Problem = failed.outcome, &failed.Problem
	}
	return &Script{SQL: sql, Tokens: tokens, Statements: []*Statement{statement}, dialect: d}
}

func (p *parser) routine() *tree.Routine {
	start := p.start()
	p.skipUntil("PROCEDURE", "PROC", "FUNCTION", "TRIGGER", "PACKAGE")
	var routine *tree.Routine
	switch {
	case p.is("TRIGGER"):
		routine = p.triggerAction()
	case p.accept("PACKAGE"):
		routine = p.packagePart()
	case p.follows(dialect.Oracle):
		routine = p.subprogram()
	case p.transact:
		routine = p.transactRoutine()
	default:
		routine = p.standardRoutine()
	}
	routine.At = p.from(start)
	return routine
}

// packagePart reads a package's specification or its body, as a routine that only declares.
func (p *parser) packagePart() *tree.Routine {
	p.accept("BODY")
	routine := &tree.Routine{Name: p.name().Last().Name, IsPackage: true}
	p.skipUntil("IS", "AS")
	p.expectAny("IS", "AS")
	routine.Body = &tree.Block{Body: p.declarations("END")}
	p.expect("END")
	p.closingLabel()
	return routine
}

func (p *parser) transactRoutine() *tree.Routine {
	routine := &tree.Routine{IsFunction: p.next().Is("FUNCTION")}
	routine.Name = p.name().Last().Name
	isEnclosed := p.accept("(")
	if p.token().Kind == lexer.Variable {
		routine.Parameters = commaList(p, p.transactParameter)
	}
	if isEnclosed {
		p.expect(")")
	}
	switch {
	case !p.accept("RETURNS"):
	case p.accept("TABLE"):
		routine.Result, routine.IsPlainSQL = &tree.CreateTable{}, true
	case p.token().Kind == lexer.Variable:
		routine.Result = p.transactVariable().Table
	default:
		routine.Returns = &tree.Declared{Type: p.dataType()}
	}
	for p.acceptAny("WITH", ",", "RECOMPILE", "ENCRYPTION", "SCHEMABINDING") != "" || p.acceptExecuteAs() ||
		p.nullInput(routine) {
	}
	p.accept("AS")
	if routine.IsPlainSQL {
		p.expect("RETURN")
		routine.Body = blockOf(p.query())
		return routine
	}
	routine.Body = p.restOfBatch()
	return routine
}

func (p *parser) acceptExecuteAs() bool {
	if !p.accept("EXECUTE", "AS") && !p.accept("EXEC", "AS") {
		return false
	}
	p.next()
	return true
}

func (p *parser) nullInput(routine *tree.Routine) bool {
	if p.accept("STRICT") || p.accept("RETURNS", "NULL", "ON", "NULL", "INPUT") {
		routine.Strict = true
		return true
	}
	return p.accept("CALLED", "ON", "NULL", "INPUT")
}

func (p *parser) transactParameter() *tree.Declared {
	parameter := p.transactVariable()
	if p.acceptAny("OUTPUT", "OUT") != "" {
		parameter.Mode = tree.ModeInOut
	}
	parameter.ReadOnly = p.accept("READONLY")
	return parameter
}

// ParseParameters reads the list that sp_executesql is given, as the parameters of a routine without a body.
func ParseParameters(sql string, d *dialect.Dialect) *Script {
	return parseProgram(sql, lexer.Lex(sql, d), d, func(p *parser) tree.Statement {
		routine := &tree.Routine{Name: "sp_executesql"}
		if p.token().Kind == lexer.Variable {
			routine.Parameters = commaList(p, p.transactParameter)
		}
		return routine
	})
}

func (p *parser) restOfBatch() *tree.Block {
	block, start := &tree.Block{}, p.start()
	for !p.atBatchEnd() {
		if !p.accept(";") {
			block.Body = append(block.Body, p.innerStatement())
		}
	}
	block.At = p.from(start)
	return block
}

// triggerAction reads what a trigger does. Its heading is known from the skim.
func (p *parser) triggerAction() *tree.Routine {
	p.next()
	p.accept("IF", "NOT", "EXISTS")
	routine := &tree.Routine{Name: p.tableName().Last().Name}
	(&skimmer{parser: p}).triggerHeading(&Trigger{}, false)
	if p.transact {
		p.expect("AS")
		routine.Body = p.restOfBatch()
		return routine
	}
	if p.accept("WHEN") {
		routine.When = parenthesized(p, p.expr)
	}
	if p.accept("EXECUTE", "FUNCTION") || p.accept("EXECUTE", "PROCEDURE") {
		routine.Function = p.tableName()
		if !p.accept("(", ")") {
			parenthesizedList(p, p.next)
		}
		return routine
	}
	routine.Body = p.bodyStatement()
	return routine
}

func (p *parser) bodyStatement() *tree.Block { return blockOf(p.innerStatement()) }

func blockOf(s tree.Statement) *tree.Block {
	return &tree.Block{At: tree.At{Span: s.Bounds()}, Body: []tree.Statement{s}}
}

// standardRoutine reads a routine with its parameters in parentheses, and its characteristics in any order.
func (p *parser) standardRoutine() *tree.Routine {
	routine := &tree.Routine{IsFunction: p.next().Is("FUNCTION")}
	p.accept("IF", "NOT", "EXISTS")
	routine.Name = p.tableName().Last().Name
	routine.Parameters = p.parameters()
	language := "SQL"
	var quoted *lexer.Token
	for !p.atStatementEnd() {
		switch {
		case p.nullInput(routine), p.acceptExecuteAs(), p.acceptCharacteristic():
		case p.accept("RETURNS", "TABLE"):
			routine.Result = &tree.CreateTable{}
			p.tableElements(routine.Result)
		case p.accept("RETURNS"):
			routine.Returns = &tree.Declared{}
			p.declaredType(routine.Returns)
		case p.accept("LANGUAGE"):
			language = strings.ToUpper(p.next().Value)
		case p.is("AS") && p.peek(1).Kind == lexer.String:
			p.next()
			quoted = p.next()
		case p.is("AS", "("):
			p.next()
			routine.Body = returnOf(p.expr())
		default:
			p.accept("AS")
			routine.Body = p.bodyStatement()
		}
	}
	if language != "SQL" && language != "PLPGSQL" || quoted == nil && routine.Body == nil {
		p.fail(NotUnderstood, Syntax, p.tokens[0].Span, "It is written in "+language+".")
	}
	if quoted != nil {
		p.quotedBody(routine, quoted, language)
	} else if p.follows(dialect.Postgres) {
		unwrapAtomic(routine)
	}
	return routine
}

// unwrapAtomic makes BEGIN ATOMIC a list of plain statements, of which the last gives the result.
func unwrapAtomic(routine *tree.Routine) {
	block, isBlock := routine.Body.Body[0].(*tree.Block)
	if !isBlock || len(block.Body) == 0 {
		return
	}
	if _, returns := block.Body[len(block.Body)-1].(*tree.Return); !returns {
		routine.Body.Body, routine.IsPlainSQL = block.Body, true
	}
}

// acceptCharacteristic passes over a word of a routine's heading that changes no result.
func (p *parser) acceptCharacteristic() bool {
	const alone = "IMMUTABLE STABLE VOLATILE LEAKPROOF NOT NULL DETERMINISTIC CONTAINS NO READS MODIFIES SQL DATA EXTERNAL ACTION"
	switch {
	case dialect.Listed(alone, p.word()) && p.wordAt(1) != ":":
	case dialect.Listed("SECURITY PARALLEL COST COMMENT SPECIFIC OPTIONS", p.word()):
		p.next()
		p.accept("=")
	case p.accept("SET", "SEARCH_PATH"):
		p.next()
		for p.wordAt(1) == "," {
			p.at += 2
		}
	default:
		return false
	}
	p.skipItem()
	return true
}

func returnOf(x tree.Expr) *tree.Block {
	at := tree.At{Span: x.Bounds()}
	return &tree.Block{At: at, Body: []tree.Statement{&tree.Return{At: at, Value: x}}}
}

// quotedBody reads a body that is given as a string. Its spans are exact unless the string has escapes.
func (p *parser) quotedBody(routine *tree.Routine, quoted *lexer.Token, language string) {
	tokens := lexer.Lex(quoted.Value, p.dialect)
	for i := range tokens {
		shift := func(span *text.Span) {
			span.Start, span.End = span.Start+quoted.Content.Start, span.End+quoted.Content.Start
		}
		shift(&tokens[i].Span)
		shift(&tokens[i].Content)
	}
	inner := newParser(p.sql, tokens, p.dialect)
	inner.enterProgram()
	switch {
	case language == "PLPGSQL" || !routine.IsFunction && p.follows(dialect.Snowflake):
		routine.Body = inner.bodyStatement()
	case p.follows(dialect.Snowflake) && routine.Result != nil:
		routine.Body, routine.IsPlainSQL = blockOf(inner.query()), true
	case p.follows(dialect.Snowflake) && inner.is("SELECT"):
		query := inner.query()
		routine.Body = returnOf(&tree.Subquery{At: query.At, Query: query})
	case p.follows(dialect.Snowflake):
		routine.Body = returnOf(inner.expr())
	default:
		inner.sawBlock = false
		routine.Body, routine.IsPlainSQL = inner.restOfBatch(), true
	}
	inner.accept(";")
	inner.expectEnd()
	p.uses = slices.Concat(p.uses, inner.uses)
}
