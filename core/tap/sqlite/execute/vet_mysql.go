package execute

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// InnoDB's limits, in bytes.
const (
	maxRowBytes = 65535
	maxKeyBytes = 3072
)

const maxNameLength = 64

// vetMySQLTable raises what MySQL and MariaDB alone have against a table.
func (b *batch) vetMySQLTable(table *schema.Table, added additions) {
	vetName(table.Name)
	for _, definition := range added.columns {
		if column := table.Column(definition.Name); column != nil {
			vetName(column.Name)
			b.vetMySQLType(column)
			b.vetMySQLDefault(column, definition)
		}
	}
	for _, key := range added.keys() {
		b.vetMySQLKey(table, key)
	}
	b.vetAutoIncrement(table, added)
	vetRowSize(table)
}

func vetName(name string) {
	switch {
	case utf8.RuneCountInString(name) > maxNameLength:
		panic(fault.Reject("Error 1059: Identifier name '%s' is too long", name))
	case name == "" || strings.HasSuffix(name, " "):
		panic(fault.Reject("Error 1166: Incorrect name '%s'", name))
	}
}

func (b *batch) vetMySQLType(column *schema.Column) {
	t := column.Type
	typing.VetLength(&b.Session, &t)
	if t.Padded && t.Length > 255 || !isBlob(t) && t.Length*charBytes(column) > maxRowBytes {
		panic(fault.Reject("Error 1074: Column length too big for column '%s'; use BLOB or TEXT instead", column.Name))
	}
	for i, label := range t.Labels {
		isSame := func(other string) bool {
			return strings.EqualFold(strings.TrimRight(other, " "), strings.TrimRight(label, " "))
		}
		if slices.ContainsFunc(t.Labels[:i], isSame) {
			panic(fault.Unsure("The ENUM of %s may have the value '%s' twice, which is error 1291.", column.Name, label))
		}
	}
}

// isBlob tells the types whose values lie outside the row.
func isBlob(t types.Type) bool {
	return t.Kind == types.JSON || strings.HasSuffix(t.Name, "TEXT") || strings.HasSuffix(t.Name, "BLOB")
}

// charBytes returns the most bytes that one of a column's characters takes.
func charBytes(column *schema.Column) int {
	ofCollation, _, _ := strings.Cut(strings.ToLower(column.Collation), "_")
	switch charset := cmp.Or(column.Charset, ofCollation); {
	case column.Type.Kind != types.Text:
		return 1
	case charset == "utf8", charset == "utf8mb3", column.Type.Name == value.ThreeByteText:
		return 3
	case charset == "", charset == "utf8mb4":
		return 4
	}
	return 1
}

func (b *batch) vetMySQLDefault(column *schema.Column, definition *tree.ColumnDef) {
	_, isEnclosed := definition.Default.(*tree.Paren)
	literal, _ := definition.Default.(*tree.Literal)
	signed, _ := definition.Default.(*tree.Unary)
	digits, isClock := clockDigits(definition.Default)
	updateDigits, _ := clockDigits(definition.OnUpdate)
	isTimestamp := column.Type.Kind == types.Timestamp || column.Type.Kind == types.TimestampTZ
	lacksDigits := updateDigits != column.Type.Precision
	if b.Follows(dialect.MariaDB) {
		lacksDigits = updateDigits > 0 && updateDigits < column.Type.Precision
	}
	switch {
	case definition.OnUpdate != nil && (!isTimestamp || lacksDigits):
		panic(fault.Reject("Error 1294: Invalid ON UPDATE clause for '%s' column", column.Name))
	case definition.Default == nil, literal != nil && literal.Kind == tree.Null:
	case column.Identity != nil:
		panic(invalidDefault(column))
	case b.Follows(dialect.MariaDB), isEnclosed, signed != nil:
	case isClock && (!isTimestamp || digits != column.Type.Precision), literal != nil && literal.Value == "0" && (isTimestamp || column.Type.Kind == types.Date):
		panic(invalidDefault(column))
	case literal != nil && isBlob(column.Type):
		panic(fault.Reject("Error 1101: BLOB, TEXT, GEOMETRY or JSON column '%s' can't have a default value", column.Name))
	case literal == nil && !isClock:
		if _, isTyped := definition.Default.(*tree.TypedLiteral); !isTyped {
			panic(fault.Reject("Error 1064: A default that is no literal needs parentheses around it.").At(definition.Default.Bounds()))
		}
	}
}

func invalidDefault(column *schema.Column) *fault.Fault {
	return fault.Reject("Error 1067: Invalid default value for '%s'", column.Name)
}

// clockDigits reads CURRENT_TIMESTAMP(3) and its other names.
func clockDigits(x tree.Expr) (digits int, isClock bool) {
	call, isCall := x.(*tree.Call)
	if !isCall || !dialect.Listed("CURRENT_TIMESTAMP NOW LOCALTIME LOCALTIMESTAMP", call.Name.String()) {
		return 0, false
	}
	return firstNumber(call), true
}

func firstNumber(call *tree.Call) int {
	for literal := range tree.All[*tree.Literal](call) {
		number, _ := strconv.Atoi(literal.Value)
		return number
	}
	return 0
}

func (b *batch) vetMySQLKey(table *schema.Table, key *tree.Constraint) {
	// MariaDB shortens an index, and hashes a unique key, where MySQL refuses them.
	isStrict := b.Follows(dialect.MySQL) || key.Kind == tree.PrimaryKey
	size := 0
	for _, name := range key.Columns {
		column := table.Column(name)
		if isBlob(column.Type) && isStrict {
			panic(fault.Reject("Error 1170: BLOB/TEXT column '%s' used in key specification without a key length", column.Name).At(name.Span))
		}
		size += min(column.Type.Length*charBytes(column), maxKeyBytes+1)
	}
	for _, x := range key.Expressions {
		size += prefixBytes(table, x)
	}
	const otherParts = 64 // which are not counted
	switch isAlone := len(key.Columns)+len(key.Expressions) == 1; {
	case size > maxKeyBytes && isStrict:
		panic(fault.Reject("Error 1071: Specified key was too long; max key length is %d bytes", maxKeyBytes).At(key.Span))
	case size > maxKeyBytes-otherParts && !isAlone && (isStrict || key.Kind == tree.PlainIndex):
		panic(fault.Unsure("The key may be longer than %d bytes, which is error 1071.", maxKeyBytes).At(key.Span))
	}
}

// prefixBytes returns the size of a key's part such as name(10).
func prefixBytes(table *schema.Table, x tree.Expr) int {
	prefix, isCall := x.(*tree.Call)
	if !isCall {
		return 0
	}
	schema.RequireColumn(table, prefix.Name.Last())
	column, length := table.Column(prefix.Name.Last()), firstNumber(prefix)
	isString := column.Type.Kind == types.Text || column.Type.Kind == types.Binary
	if !isString && !column.Type.KeepsText || length == 0 || length > column.Type.Length && !isBlob(column.Type) {
		panic(fault.Reject("Error 1089: Incorrect prefix key for column '%s'", column.Name).At(x.Bounds()))
	}
	return length * charBytes(column)
}

// vetAutoIncrement wants a numbered column to be a number, and the first of a key.
func (b *batch) vetAutoIncrement(table *schema.Table, added additions) {
	for _, definition := range added.columns {
		column := table.Column(definition.Name)
		if definition.Identity == nil || column == nil {
			continue
		}
		if column.Type.Kind != types.Integer && (column.Type.Kind != types.Float || b.Follows(dialect.MySQL)) {
			panic(fault.Reject("Error 1063: Incorrect column specifier for column '%s'", column.Name).At(definition.Span))
		}
		leadsNew := func(key *tree.Constraint) bool { return len(key.Columns) > 0 && table.Column(key.Columns[0]) == column }
		leads := func(key *schema.Key) bool { return len(key.Columns) > 0 && key.Columns[0] == column.Name }
		isAnother := func(other *schema.Column) bool { return other != column && other.Identity != nil }
		isKey := slices.ContainsFunc(added.keys(), leadsNew) || slices.ContainsFunc(table.Keys, leads)
		isInNoKey := added.isNew && !slices.ContainsFunc(added.keys(), func(key *tree.Constraint) bool { return len(key.Columns) > 1 })
		switch {
		case !isKey && isInNoKey, slices.ContainsFunc(table.Columns, isAnother):
			panic(fault.Reject("Error 1075: Incorrect table definition; there can be only one auto column " +
				"and it must be defined as a key").At(definition.Span))
		case !isKey: // an earlier index, or the engine, may allow it
			panic(fault.Unsure("The column %s may not be the first of a key, which is error 1075.", column.Name).At(definition.Span))
		}
	}
}

func vetRowSize(table *schema.Table) {
	const mostOfOthers = 32 // that a column takes besides its characters
	size := 0
	for _, column := range table.Columns {
		if !isBlob(column.Type) {
			size += column.Type.Length * charBytes(column)
		}
	}
	switch {
	case size > maxRowBytes:
		panic(fault.Reject("Error 1118: Row size too large. The maximum row size, not counting BLOBs, is %d.", maxRowBytes))
	case size+mostOfOthers*len(table.Columns) > maxRowBytes:
		panic(fault.Unsure("A row may be longer than %d bytes, which is error 1118.", maxRowBytes))
	}
}
