package parser

import (
	"cmp"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
)

func (p *parser) call(name *tree.Name) tree.Expr {
	function := ""
	if len(name.Parts) == 1 && !name.Last().Quoted() {
		function = strings.ToUpper(name.Last().Name)
	}
	if !p.touches(0) && p.dialect.NeedsTightCall(function) {
		p.useAt(dialect.SpacedCall, name.Span)
	}
	switch function {
	case "CAST", "TRY_CAST", "SAFE_CAST":
		return p.cast(function, name)
	case "PARSE", "TRY_PARSE":
		if p.transact {
			return p.cast(function, name)
		}
	case "VALIDATE_CONVERSION":
		if p.has(dialect.DatabaseLink) {
			return p.cast(function, name)
		}
	case "CONVERT", "TRY_CONVERT":
		if x := p.convert(function, name); x != nil {
			return x
		}
	}
	call := &tree.Call{Name: name}
	if function == "JSON_TABLE" && p.jsonTable(call) {
		return call
	}
	if !functionsOfOwnSyntax[function] {
		p.arguments(call, function)
	} else if unread := p.argumentsOrExtra(call, function); unread != nil {
		call = &tree.Call{Name: name, Extras: []*tree.Extra{unread}}
	}
	p.afterArguments(call)
	call.At = p.from(name.Span.Start)
	return call
}

func (p *parser) argumentsOrExtra(call *tree.Call, function string) *tree.Extra {
	opening, start, uses, params := p.at, p.start(), len(p.uses), p.params
	failed := p.attempt(func() { p.arguments(call, function) })
	if failed == nil {
		return nil
	}
	// Only a clause can be one of the function's own. Rereading anything else would also take exponential time.
	if p.token().Kind != lexer.Word && !p.is(":") && failed.outcome == Invalid || failed.Cause == TooDeep || p.rereads > maxRereads {
		panic(failed)
	}
	p.rereads++
	p.at, p.uses, p.params = opening, p.uses[:min(uses, len(p.uses))], params
	return p.extra("the clauses of "+function, start, p.skipGroup()...)
}

func (p *parser) arguments(call *tree.Call, function string) {
	p.expect("(")
	if p.accept(")") {
		return
	}
	call.Distinct = p.acceptAny("DISTINCT", "ALL", "UNIQUE") != "" && p.wordAt(-1) != "ALL"
	p.specialArguments(call, function)
	for keyword := ""; ; {
		if keyword == "" && len(call.Args) > 0 && p.wordAt(-1) != "," && p.isAny("FROM", "IN") {
			keyword = p.acceptAny("FROM", "IN")
		}
		if strings.HasPrefix(function, "JSON_OBJECT") && keyword == "" && p.is("KEY") && p.has(dialect.DatabaseLink) {
			p.next()
		}
		call.Args = append(call.Args, p.argument(function, keyword, len(call.Args)))
		p.conversionDefault(call, function)
		if keyword = ""; p.accept(",") {
			continue
		}
		if !keywordArguments[function] || function == "SUBSTR" && p.follows(dialect.Postgres) {
			break
		}
		if keyword = p.argumentKeyword(function); keyword == "" {
			break
		}
	}
	p.argumentClauses(call)
	p.jsonClauses(call, function)
	p.closeList()
}

var keywordArguments = wordSet(`SUBSTRING SUBSTR TRIM OVERLAY CONVERT JSON_OBJECT JSON_OBJECTAGG`)

// argumentKeyword reads a word that stands for a comma, if there is one.
func (p *parser) argumentKeyword(function string) string {
	switch {
	case strings.HasPrefix(function, "JSON_") && p.accept(":"):
		return ":"
	case function == "JSON_OBJECT" && p.accept("IS"):
		return "VALUE"
	case function == "SUBSTRING" && p.has(dialect.SimilarTo) && p.accept("SIMILAR"):
		return "FROM"
	case function == "SUBSTRING" && p.has(dialect.SimilarTo) && p.accept("ESCAPE"):
		return "FOR"
	}
	return p.acceptAny("FROM", "FOR", "PLACING", "USING", "VALUE")
}

// conversionDefault reads Oracle's DEFAULT x ON CONVERSION ERROR as one more argument.
func (p *parser) conversionDefault(call *tree.Call, function string) {
	if strings.HasPrefix(function, "TO_") && p.has(dialect.DatabaseLink) && p.accept("DEFAULT") {
		call.Args = append(call.Args, p.argument(function, "DEFAULT", len(call.Args)))
		p.expect("ON", "CONVERSION", "ERROR")
	}
}

// jsonClauses reads ABSENT ON NULL and RETURNING as more arguments. A type is given as a NULL that is cast to it.
func (p *parser) jsonClauses(call *tree.Call, function string) {
	if !strings.HasPrefix(function, "JSON_") {
		return
	}
	if p.is("ABSENT", "ON", "NULL") || p.is("NULL", "ON", "NULL") {
		treatment := p.keyword()
		p.expect("ON", "NULL")
		call.Args = append(call.Args, &tree.Arg{At: treatment.At, Keyword: "ON NULL", Value: treatment})
	}
	if start := p.start(); function == "JSON_VALUE" && p.accept("RETURNING") {
		cast := &tree.Cast{Form: "CAST", X: &tree.Literal{At: p.from(start), Kind: tree.Null}, Type: p.dataType()}
		cast.At = p.from(start)
		call.Args = append(call.Args, &tree.Arg{At: cast.At, Keyword: "RETURNING", Value: cast})
	}
	if function != "JSON_VALUE" && p.has(dialect.DatabaseLink) {
		p.accept("RETURNING", "CLOB")
	}
	if p.has(dialect.DatabaseLink) && (function == "JSON_VALUE" || function == "JSON_QUERY") {
		p.pathClauses(call)
	}
}

// pathClauses reads Oracle's WITH WRAPPER, ON ERROR and ON EMPTY as more arguments.
func (p *parser) pathClauses(call *tree.Call) {
	if start := p.start(); p.accept("WITH") {
		when := cmp.Or(p.acceptAny("CONDITIONAL", "UNCONDITIONAL"), "UNCONDITIONAL")
		p.accept("ARRAY")
		p.expect("WRAPPER")
		at := p.from(start)
		call.Args = append(call.Args, &tree.Arg{At: at, Keyword: "WRAPPER", Value: &tree.Keyword{At: at, Word: when}})
	}
	for p.isAny("NULL", "ERROR", "EMPTY", "DEFAULT") {
		arg, start := &tree.Arg{}, p.start()
		if p.accept("DEFAULT") {
			arg.Keyword, arg.Value = "DEFAULT ", p.operand()
		} else {
			arg.Value = p.keyword()
		}
		p.expect("ON")
		arg.Keyword += "ON " + p.expectAny("ERROR", "EMPTY")
		arg.At = p.from(start)
		call.Args = append(call.Args, arg)
	}
}

// specialArguments reads what comes before FROM or IN in EXTRACT, TRIM and POSITION.
func (p *parser) specialArguments(call *tree.Call, function string) {
	add := func(x tree.Expr) { call.Args = append(call.Args, &tree.Arg{At: tree.At{Span: x.Bounds()}, Value: x}) }
	switch {
	case function == "EXTRACT" && (p.wordAt(1) == "FROM" || p.is("WEEK", "(")):
		add(p.keyword())
	case function == "TRIM" && p.isAny("BOTH", "LEADING", "TRAILING"):
		add(p.keyword())
	case function == "TRIM" && p.is("FROM") && !p.isMySQLFamily():
		add(&tree.Keyword{At: tree.At{Span: p.token().Span}, Word: "BOTH"})
	case function == "POSITION":
		add(p.operand())
		if !p.acceptUse(dialect.CommaPosition, ",") && !p.is("IN") {
			p.unexpected("IN")
		}
	}
}

func (p *parser) keyword() *tree.Keyword {
	start, word := p.start(), strings.ToUpper(p.next().Value)
	if word == "WEEK" && p.is("(") {
		word += "(" + p.wordAt(1) + ")"
		p.skipGroup()
	}
	return &tree.Keyword{At: p.from(start), Word: word}
}

func (p *parser) argument(function, keyword string, position int) *tree.Arg {
	arg, start := &tree.Arg{Keyword: keyword}, p.start()
	if isName(p.token()) && (p.wordAt(1) == "=>" || p.wordAt(1) == ":=") {
		arg.Name = p.anyIdent()
		p.use(dialect.NamedArgument, p.next().Span.Start)
	}
	switch {
	case keyword == "USING" || p.atDatePart(function, position) || function == "ISJSON" && position == 1:
		arg.Value = p.keyword()
	case p.accept("*"):
		arg.Value = p.starModifiers(&tree.Star{At: p.from(start)})
	case p.isAny("SELECT", "WITH") && (position == 0 || arg.Name != nil) && !p.transact && !p.has(dialect.OnDuplicateKey) && !p.has(dialect.OnConflict):
		query := p.query()
		arg.Value = &tree.Subquery{At: query.At, Query: query}
	case p.isAny("TABLE", "MODEL", "CONNECTION") && isName(p.peek(1)) && !endsValue[p.wordAt(1)] && p.has(dialect.StructLiteral):
		p.next()
		p.tableName()
		arg.Value = p.extra("a table as an argument", start)
	case p.has(dialect.Lambda) && p.atLambda():
		p.skipUntil("->")
		p.next()
		p.expr()
		arg.Value = p.extra("lambda", start)
	case p.is("VARIADIC") && p.dialect.Reserves("VARIADIC"):
		p.next()
		arg.Variadic, arg.Value = true, p.expr()
	case function == "JSON_OBJECT" && position%2 == 0 && p.wordAt(1) == "IS" && p.has(dialect.DatabaseLink):
		arg.Value = p.primary()
	default:
		arg.Value = p.expr()
	}
	arg.At = p.from(start)
	return arg
}

func (p *parser) atDatePart(function string, position int) bool {
	if !datePartWords[p.word()] || p.wordAt(1) != "," && p.wordAt(1) != ")" && !p.is("WEEK", "(") {
		return false
	}
	if p.has(dialect.SafeCast) || function == "LAST_DAY" {
		return position > 0 && partLastFunctions[function] && (p.wordAt(1) != "," || strings.HasSuffix(function, "TRUNC"))
	}
	if position > 0 || !partFirstFunctions[function] || p.is("WEEK", "(") {
		return false
	}
	if p.has(dialect.LateralView) && dialect.Listed("DATEADD DATE_ADD DATEDIFF DATE_DIFF", function) {
		return timeUnits[p.word()] && p.argumentsAhead(0) == 3 // with two, the first is a date
	}
	return strings.HasPrefix(function, "TIMESTAMP") || p.transact || p.has(dialect.Top) || p.has(dialect.LateralView) && timeUnits[p.word()]
}

// argumentsAhead counts the arguments from the token that many ahead to the end of the call.
func (p *parser) argumentsAhead(ahead int) int {
	count, depth := 1, 0
	for at := p.at + ahead; at < len(p.words) && depth >= 0; at++ {
		switch p.words[at] {
		case "(":
			depth++
		case ")":
			depth--
		case ",":
			if depth == 0 {
				count++
			}
		}
	}
	return count
}

func (p *parser) atLambda() bool {
	ahead := 0
	if p.is("(") {
		for ahead = 1; isName(p.peek(ahead)) || p.wordAt(ahead) == ","; ahead++ {
		}
	} else if p.peek(1).Kind == lexer.Word {
		ahead = 1
	}
	return p.wordAt(ahead+1) == "->"
}

func (p *parser) argumentClauses(call *tree.Call) {
	for {
		start := p.start()
		switch {
		case p.nullTreatment(call):
		case call.OrderBy == nil && p.accept("ORDER", "BY"):
			call.OrderBy = commaList(p, p.order)
		case p.has(dialect.DatabaseLink) && p.accept("ON", "OVERFLOW"): // a result that long is not emulated either way
			p.skipUntil(")")
		case p.acceptUse(dialect.Separator, "SEPARATOR"):
			call.Separator = p.primary()
		case p.has(dialect.SafeCast) && strings.EqualFold(call.Name.String(), "ARRAY_AGG") && p.accept("LIMIT"):
			call.Args = append(call.Args, p.argument("", "LIMIT", len(call.Args)))
		case p.is("LIMIT") && (p.has(dialect.SafeCast) || p.has(dialect.Separator)):
			p.next()
			call.Extras = append(call.Extras, p.extra("LIMIT in an aggregate", start, asNodes(commaList(p, p.expr))...))
		case p.has(dialect.SafeCast) && (p.accept("HAVING", "MAX") || p.accept("HAVING", "MIN")):
			call.Extras = append(call.Extras, p.extra("HAVING in an aggregate", start, p.expr()))
		default:
			return
		}
	}
}

func (p *parser) nullTreatment(call *tree.Call) bool {
	if !p.accept("IGNORE", "NULLS") && !p.accept("RESPECT", "NULLS") {
		return false
	}
	call.Nulls = p.wordAt(-2)
	return true
}

func (p *parser) afterArguments(call *tree.Call) {
	for call.Over == nil {
		start := p.start()
		switch {
		case p.nullTreatment(call):
		case p.accept("WITHIN", "GROUP", "("):
			p.expect("ORDER", "BY")
			call.WithinGroup = commaList(p, p.order)
			p.closeList()
		case p.acceptUse(dialect.AggregateFilter, "FILTER", "(", "WHERE"):
			call.Filter = p.condition()
			p.expect(")")
		case p.accept("KEEP", "(", "DENSE_RANK"):
			call.Keep = &tree.Keep{End: p.expectAny("FIRST", "LAST")}
			p.expect("ORDER", "BY")
			call.Keep.OrderBy = commaList(p, p.order)
			p.expect(")")
			call.Keep.At = p.from(start)
		case p.is("KEEP", "(") || p.is("AGAINST", "("):
			name := p.acceptAny("KEEP", "AGAINST")
			call.Extras = append(call.Extras, p.extra(name, start, p.skipGroup()...))
		case p.is("FROM") && (p.wordAt(1) == "FIRST" || p.wordAt(1) == "LAST") && (p.wordAt(2) == "OVER" || p.wordAt(3) == "NULLS"):
			p.at += 2
			call.Extras = append(call.Extras, p.extra("FROM "+p.wordAt(-1), start))
		case p.is("OVER") && (p.wordAt(1) == "(" || isName(p.peek(1)) && !endsValue[p.wordAt(1)]):
			p.next()
			call.Over = p.window()
		default:
			return
		}
	}
}

func (p *parser) cast(form string, name *tree.Name) tree.Expr {
	switch form {
	case "TRY_CAST":
		p.useAt(dialect.TryCast, name.Span)
	case "SAFE_CAST":
		p.useAt(dialect.SafeCast, name.Span)
	}
	p.expect("(")
	cast := &tree.Cast{Form: form, X: p.value()}
	p.expect("AS")
	cast.Type = p.dataType()
	if p.has(dialect.SafeCast) && p.accept("FORMAT") || strings.HasSuffix(form, "PARSE") && p.accept("USING") {
		cast.Format = p.expr()
	}
	if p.has(dialect.DatabaseLink) && p.accept("DEFAULT") {
		cast.OnError = p.expr()
		p.expect("ON", "CONVERSION", "ERROR")
	}
	if p.has(dialect.DatabaseLink) && p.accept(",") {
		cast.Format = p.expr()
	}
	if start := p.start(); p.isAny("DEFAULT", "RENAME", "ADD") || p.is(",") && p.has(dialect.DatabaseLink) {
		p.skipUntil(")")
		cast.Extras = append(cast.Extras, p.extra("the clauses of CAST", start))
	}
	p.expect(")")
	cast.At = p.from(name.Span.Start)
	return cast
}

// convert reads the forms of CONVERT that are casts, or returns nil.
func (p *parser) convert(form string, name *tree.Name) tree.Expr {
	cast := &tree.Cast{Form: form}
	sized := p.wordAt(2) == "(" && p.peek(3).Kind == lexer.Number && p.wordAt(4) == ")"
	switch {
	case p.has(dialect.TypeFirstConvert) || convertedTypes[p.wordAt(1)] && (p.wordAt(2) == "," || sized):
		p.useAt(dialect.TypeFirstConvert, name.Span)
		p.expect("(")
		cast.Type = p.dataType()
		p.expect(",")
		if cast.X = p.value(); p.accept(",") {
			cast.Format = p.expr()
		}
	case p.has(dialect.TypeLastConvert):
		p.expect("(")
		if cast.X = p.expr(); p.accept("USING") {
			p.nameOrString()
			p.expect(")")
			return p.extra("CONVERT ... USING", name.Span.Start, cast.X)
		}
		p.expect(",")
		cast.Type = p.dataType()
	default:
		return nil
	}
	p.expect(")")
	cast.At = p.from(name.Span.Start)
	return cast
}

var convertedTypes = wordSet(`VARCHAR NVARCHAR INT BIGINT DECIMAL DATETIME2`)
