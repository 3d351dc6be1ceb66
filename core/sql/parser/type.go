package parser

import (
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
)

// typeContinuations are the words that may follow a word in a type's name.
var typeContinuations = map[string]string{
	"DOUBLE": "PRECISION", "CHARACTER": "VARYING LARGE", "CHAR": "VARYING LARGE", "NCHAR": "VARYING", "BIT": "VARYING",
	"BINARY": "VARYING LARGE", "NATIONAL": "CHARACTER CHAR VARCHAR", "LONG": "RAW VARCHAR VARBINARY VARGRAPHIC",
	"LARGE": "OBJECT", "SIGNED": "INTEGER INT", "UNSIGNED": "INTEGER INT BIG", "BIG": "INT",
}

func (p *parser) dataType() *tree.Type {
	start := p.start()
	parsed := p.simpleType()
	for chain := 0; ; chain++ {
		keyword := p.has(dialect.ArrayKeyword) && p.accept("ARRAY")
		sized := p.is("[") && p.peek(1).Kind == lexer.Number && p.wordAt(2) == "]"
		brackets := p.has(dialect.AnyOperator) && (sized || p.accept("[", "]"))
		if !keyword && !brackets {
			return parsed
		}
		if chain > MaxNesting {
			p.tooDeep()
		}
		if brackets && sized {
			p.at += 3
		}
		parsed = &tree.Type{At: p.from(start), Name: "ARRAY", Element: parsed}
	}
}

func (p *parser) simpleType() *tree.Type {
	p.enter()
	defer p.leave()
	start := p.start()
	if !isName(p.token()) || neverValues[p.word()] || p.atReservedType() {
		p.unexpected("a type")
	}
	written := &tree.Name{Parts: []*tree.Ident{p.anyIdent()}}
	for p.is(".") && !p.has(dialect.VariantPath) && !p.has(dialect.SafeCast) {
		p.next()
		written.Parts = append(written.Parts, p.anyIdent())
	}
	written.At = p.from(start)
	parsed := &tree.Type{Name: strings.ToUpper(written.Last().Name), Written: written}
	for p.token().Kind == lexer.Word && dialect.Listed(typeContinuations[p.wordAt(-1)], p.word()) {
		parsed.Name += " " + p.word()
		p.next()
	}
	if parsed.Name == "INTERVAL" && p.atTimeUnit() {
		if parsed.Name += " " + p.bareTimeUnit(); p.accept("TO") {
			parsed.Name += " TO " + p.bareTimeUnit()
		}
	}
	p.typeArguments(parsed)
	if parsed.Name == "INTERVAL" && len(parsed.Args) == 1 && parsed.Args[0] != "6" {
		parsed.Name += "(" + parsed.Args[0] + ")" // another type than the plain one, since it rounds
	}
	p.typeSuffixes(parsed)
	parsed.At = p.from(start)
	return parsed
}

// atReservedType tells a word that cannot name a type. Only PostgreSQL reserves none of its own types' names.
func (p *parser) atReservedType() bool {
	return p.dialect.Semantics.Family == dialect.Postgres && p.token().Kind == lexer.Word && p.dialect.Reserves(p.word())
}

// bareTimeUnit leaves out the digits of DAY(3).
func (p *parser) bareTimeUnit() string {
	unit, _, _ := strings.Cut(p.timeUnit(), "(")
	return unit
}

func (p *parser) typeArguments(parsed *tree.Type) {
	structured := dialect.Listed("ARRAY STRUCT MAP OBJECT TABLE RANGE", parsed.Name)
	switch {
	case structured && p.accept("<>"):
	case structured && p.isAny("<", "("):
		closing := map[string]string{"<": ">", "(": ")"}[p.next().Value]
		parsed.Fields = commaList(p, p.typeField)
		p.expect(closing)
		if parsed.Name == "ARRAY" {
			parsed.Element, parsed.Fields = parsed.Fields[0].Type, nil
		}
	case p.is("(") && dialect.Listed("XML GEOMETRY GEOGRAPHY VECTOR", parsed.Name):
		p.skipGroup()
	case p.is("("):
		parsed.Args = parenthesizedList(p, func() string {
			if p.isAny(",", ")") {
				p.unexpectedFor(MissingValue, "a size")
			}
			if p.is("(") || p.token().Kind != lexer.Number && !p.isAny("MAX", "*", "-") && dialect.Listed("DECIMAL NUMERIC CHAR VARCHAR", parsed.Name) {
				p.unexpected("a size")
			}
			argument := p.acceptAny("-") + p.next().Value
			if p.peek(-1).Kind == lexer.Word {
				argument = strings.ToUpper(argument)
			}
			if p.token().Kind == lexer.Word {
				parsed.Unit = strings.ToUpper(p.next().Value)
			}
			return argument
		})
	}
}

func (p *parser) typeField() *tree.Field {
	field, start := &tree.Field{}, p.start()
	if isName(p.peek(1)) && !dialect.Listed(typeContinuations[p.word()], p.wordAt(1)) || p.wordAt(1) == ":" {
		field.Name = p.anyIdent()
		p.accept(":")
	}
	field.Type = p.dataType()
	p.skipUntil(",", ">", ")")
	field.At = p.from(start)
	return field
}

func (p *parser) typeSuffixes(parsed *tree.Type) {
	for {
		switch {
		case p.accept("WITH", "TIME", "ZONE"):
			parsed.Name += " WITH TIME ZONE"
		case p.accept("WITH", "LOCAL", "TIME", "ZONE"):
			parsed.Name += " WITH LOCAL TIME ZONE"
		case p.accept("WITHOUT", "TIME", "ZONE"):
			parsed.Name += " WITHOUT TIME ZONE"
		case p.acceptAny("UNSIGNED", "ZEROFILL") != "":
			parsed.Unsigned, parsed.ZeroFilled = true, parsed.ZeroFilled || p.wordAt(-1) == "ZEROFILL"
		case p.wordAt(-1) != "SIGNED" && p.accept("SIGNED"):
		case p.accept("CHARACTER", "SET") || p.accept("CHARSET"):
			parsed.Charset = strings.ToLower(p.nameOrString())
		default:
			return
		}
	}
}
