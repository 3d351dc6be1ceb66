package parser

import (
	"cmp"
	"slices"
	"strconv"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
)

func (p *parser) columnDefinition(constraints *[]*tree.Constraint) *tree.ColumnDef {
	column := &tree.ColumnDef{Name: p.ident()}
	p.columnAttributes(column, constraints)
	return column
}

func (p *parser) columnAttributes(column *tree.ColumnDef, constraints *[]*tree.Constraint) {
	if isName(p.token()) && !columnOptions[p.word()] {
		column.Type = p.dataType()
	}
	for !p.isAny(",", ")") && !p.atStatementEnd() && !p.atNextInBatch() {
		if !p.columnOption(column) {
			*constraints = append(*constraints, p.columnConstraint(column.Name))
		}
	}
	column.At = p.from(column.Name.Span.Start)
	if p.isMySQLFamily() && column.Type != nil && column.Type.Name == "SERIAL" { // which includes UNIQUE there
		key := &tree.Constraint{At: column.Type.At, Kind: tree.Unique, Columns: []*tree.Ident{column.Name}}
		*constraints = append(*constraints, key)
	}
}

func (p *parser) isMySQLFamily() bool {
	return p.dialect.Semantics.Follows(dialect.MySQL | dialect.MariaDB)
}

var columnOptions = wordSet(`NOT NULL DEFAULT PRIMARY UNIQUE REFERENCES CHECK CONSTRAINT GENERATED AS COLLATE`)

// columnOption reads one option of a column. It reports false at a constraint.
func (p *parser) columnOption(column *tree.ColumnDef) bool {
	start := p.start()
	switch {
	case p.is("CONSTRAINT") && dialect.Listed("DEFAULT NOT NULL", p.wordAt(2)):
		p.at += 2
	case p.isAny("CONSTRAINT", "PRIMARY", "UNIQUE", "REFERENCES", "CHECK", "FOREIGN", "KEY"):
		return false
	case p.accept("NOT", "NULL"):
		column.NotNull = !p.accept("DISABLE")
	case p.accept("NULL"):
		column.Nullable = true
	case p.accept("IMPLICITLY", "HIDDEN") || p.acceptAny("INVISIBLE", "HIDDEN") != "":
		column.Hidden = true
	case p.accept("FIRST"):
		column.First = true
	case p.accept("AFTER"):
		column.After = p.anyIdent()
	case p.accept("INITIALLY", "IMMEDIATE") || p.accept("NOT", "DEFERRABLE") || p.accept("COMPRESS", "SYSTEM", "DEFAULT"):
	case p.accept("MASKED", "WITH"):
		p.skipGroup()
	case p.accept("INLINE", "LENGTH") || p.accept("COMPRESSION") || p.accept("SRID") || p.accept("COLUMN_FORMAT") || p.accept("STORAGE"):
		p.next()
	case p.is("WITH", "DEFAULT") && dialect.Listed(", ) NOT", p.wordAt(2)):
		p.at += 2
		column.Default = p.typeDefault(column.Type, start)
	case p.accept("DEFAULT") || p.accept("WITH", "DEFAULT"):
		column.DefaultsNull = p.accept("ON", "NULL")
		column.Default = p.defaultValue()
	case p.accept("WITH", "MASKING", "POLICY") || p.accept("MASKING", "POLICY") || p.accept("WITH", "PROJECTION", "POLICY"):
		if p.tableName(); p.accept("USING") {
			p.skipGroup()
		}
	case p.accept("WITH", "TAG") || p.wordAt(1) == "(" && p.accept("TAG"):
		p.skipGroup()
	case p.accept("ON", "UPDATE"):
		column.OnUpdate = p.defaultValue()
	case p.accept("COLLATE"):
		column.Collation = p.nameOrString()
	case p.isMySQLFamily() && p.accept("BINARY"):
		column.Collation = "utf8mb4_bin"
	case p.acceptAny("AUTO_INCREMENT", "AUTOINCREMENT", "IDENTITY") != "":
		column.Identity = p.identity(start, p.dialect.Semantics.Writes.IdentityTakesNoValue)
	case p.isAny("GENERATED", "AS"):
		p.generated(column)
	case p.accept("COMMENT") || p.accept("ENCODE"):
		p.next()
	case p.token().Kind == lexer.ExecutableComment:
		p.at++
	case p.is("NOT") && dialect.Listed(", )", p.wordAt(1)):
		p.unexpected("NOT NULL")
	case ignoredColumnWords[p.word()] || p.is("(") && ignoredColumnWords[p.wordAt(-1)]:
		p.skipItem()
		column.Extras = append(column.Extras, p.extra("column option", start))
	case p.token().Kind == lexer.Word && p.dialect.Semantics.Writes.UntypedColumns && column.Type != nil && !p.is("ON"):
		p.next() // a type's name may have any words
	case isName(p.token()) && p.dialect.TypeNamed(p.wordAt(1)).Kind != 0 && !p.dialect.Semantics.Writes.UntypedColumns:
		p.fail(Invalid, Syntax, p.token().Span, "A comma is missing before "+p.token().Value+".")
	default:
		p.unexpected("a comma")
	}
	return true
}

var ignoredColumnWords = wordSet(`
	ENABLE VISIBLE STORED VIRTUAL PERSISTED SPARSE ROWGUIDCOL DISTKEY SORTKEY OPTIONS NOT FOR REPLICATION ORDER NOORDER
	BINARY WITH VALUES BIT DATA PERSISTENT RELY NORELY NOVALIDATE VALIDATE FILESTREAM LOGGED COMPACT`)

// typeDefault is the value that Db2 gives a column WITH DEFAULT.
func (p *parser) typeDefault(written *tree.Type, start int) tree.Expr {
	switch kind := p.dialect.TypeNamed(cmp.Or(written, &tree.Type{}).Name).Kind; {
	case kind.IsNumeric():
		return &tree.Literal{At: p.from(start), Kind: tree.Number, Value: "0"}
	case kind == types.Text:
		return &tree.Literal{At: p.from(start), Kind: tree.String}
	}
	return p.extra("the default of this type", start)
}

// defaultValue stops before COLLATE and NOT NULL, which belong to the column.
func (p *parser) defaultValue() tree.Expr {
	x := p.operand()
	if collated, ok := x.(*tree.Collate); ok {
		for !p.is("COLLATE") {
			p.at--
		}
		return collated.X
	}
	return x
}

func (p *parser) generated(column *tree.ColumnDef) {
	start := p.start()
	always := true
	if p.follows(dialect.Postgres) && p.is("AS") {
		p.fail(Invalid, Syntax, p.token().Span, "A computed column needs GENERATED ALWAYS before AS.")
	}
	if p.accept("GENERATED") && !p.accept("ALWAYS") && p.accept("BY", "DEFAULT") {
		always = false
		column.DefaultsNull = p.accept("ON", "NULL")
	}
	if p.accept("FOR", "EACH", "ROW", "ON", "UPDATE", "AS", "ROW", "CHANGE", "TIMESTAMP") {
		column.Stamped = true
		return
	}
	p.expect("AS")
	switch {
	case p.accept("IDENTITY"):
		column.Identity = p.identity(start, always)
	case p.is("ROW") && dialect.Listed("START BEGIN END", p.wordAt(1)):
		p.at += 2
		column.Stamped = true
	default:
		column.Generated = p.operand()
	}
}

func (p *parser) identity(start int, always bool) *tree.Identity {
	identity := &tree.Identity{Numbering: tree.Numbering{Start: 1, Step: 1}, Always: always}
	enclosed := p.accept("(")
	identity.AfterRows = p.accept("START", "WITH", "LIMIT", "VALUE")
	if enclosed && (p.token().Kind == lexer.Number || p.is("-")) {
		identity.Start = p.integer()
		p.expect(",")
		identity.Step = p.integer()
	}
	p.sequenceOptions(&identity.Numbering, enclosed)
	if enclosed {
		p.expect(")")
	}
	identity.At = p.from(start)
	return identity
}

func (p *parser) sequenceOptions(numbering *tree.Numbering, skipOthers bool) {
	before := p.at
	for !p.is(")") && !p.atStatementEnd() && p.sequenceOption(numbering, skipOthers) {
	}
	if p.at > before && !slices.Contains(p.words[before:p.at], "START") {
		numbering.StartAtBound()
	}
}

// sequenceOption reports whether it has read one.
func (p *parser) sequenceOption(numbering *tree.Numbering, skipOthers bool) bool {
	switch {
	case p.accept("START"):
		p.accept("WITH")
		p.accept("=")
		numbering.Start = p.integer()
	case p.accept("INCREMENT"):
		p.accept("BY")
		p.accept("=")
		numbering.Step = p.integer()
	case p.accept("MINVALUE"):
		numbering.Least = cmp.Or(p.bound(), numbering.Least)
	case p.accept("MAXVALUE"):
		numbering.Greatest = p.bound()
	case p.accept("CACHE"):
		p.bound()
	case p.acceptAny("NOCACHE", "NOCYCLE", "NOMINVALUE", "NOMAXVALUE", "NOORDER", "NOKEEP", "NOSCALE") != "":
	case skipOthers && !p.atNextInBatch():
		p.skipItem()
	default:
		return false
	}
	return true
}

// leastOfType reads AS INT. SQL Server's sequence starts at the least number of its type.
func (p *parser) leastOfType() *int64 {
	t := p.dialect.TypeNamed("BIGINT")
	if p.accept("AS") {
		t = p.dialect.TypeNamed(p.dataType().Name)
	}
	if t.Unsigned {
		return new(int64(0))
	}
	return new(int64(-1) << (cmp.Or(t.Bits, 64) - 1))
}

// bound reads a number, if one follows. It returns nil for one that is too large ever to be reached.
func (p *parser) bound() *int64 {
	p.accept("=")
	sign := p.acceptAny("-")
	if p.token().Kind != lexer.Number {
		return nil
	}
	number, err := strconv.ParseInt(sign+p.next().Value, 10, 64)
	if err != nil {
		return nil
	}
	return &number
}

func (p *parser) integer() int64 {
	sign := p.acceptAny("-", "+")
	number, err := strconv.ParseInt(sign+p.token().Value, 10, 64)
	if err != nil {
		p.unexpected("a whole number")
	}
	p.next()
	return number
}
