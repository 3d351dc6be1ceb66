package plan

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// Query is one block of a query. Its clauses apply in the order of their fields, and all but Items may be unset.
// What a block cannot say, such as QUALIFY, is a block that reads another.
type Query struct {
	From          Source
	Where         *Expr
	Grouping      *Grouping
	Having        *Expr
	Names         []string // of the items, as the target heads them
	Items         []*Expr
	Distinct      bool
	OrderBy       []SortKey
	Limit, Offset *Expr
	// Volatile is set when computing it twice may give other rows.
	Volatile bool
}

// Grouping makes one row of each group. Without keys, all rows are one group, even if there are none.
type Grouping struct {
	Keys []*Expr
	// Firsts are read outside aggregates, and are equal throughout a group without being the same, as a and A can be.
	Firsts []*Column
	// Loose are read outside aggregates, though nothing makes them equal throughout a group.
	Loose []*Column
}

// SortKey is a key of ORDER BY.
type SortKey struct {
	Value *Expr
	Direction
}

// Source is what a query reads rows from.
type Source interface{ source() }

// Scan reads a table.
type Scan struct {
	Table   *Table
	Columns []*Column
	RowID   *Column
	Only    bool // it leaves out the rows of the tables that inherit from it
}

// OneRow is a table such as DUAL.
type OneRow struct{}

// Derived reads a query. Columns has one for each of its items.
type Derived struct {
	Query   *Query
	Columns []*Column
	Lateral bool // it reads the sources before it
	Guarded bool // it is a view with an option or a trigger that has a say in writes
}

// CommonScan reads a table of a WITH clause.
type CommonScan struct {
	Table   *CommonTable
	Columns []*Column
}

// CommonTable is a table of a WITH clause, shared by all that read it.
type CommonTable struct {
	Name  string
	Query *Query
	// Step, in a recursion, makes more rows of those that the last round has added.
	Step *Query
	All  bool // the recursion keeps repeated rows
	// MaxRounds, unless it is 0, is how often the target lets Step add rows. With MayStop it may not ask for them all.
	MaxRounds int
	MayStop   bool
	// Once is set when all its readers must see the rows of one computation.
	Once bool
	// Write, if set, gives the rows by its RETURNING, whose items Query only describes.
	Write Body
}

// Unpack has a row for each item of an array of structs, which VALUES or a table function gives.
type Unpack struct {
	Rows     *Expr
	Columns  []*Column
	Position *Column // counts the rows from 0
}

// Hierarchy walks the rows of a query from parents to children, depth first, as CONNECT BY does.
// A row of the walk has the query's items, its level from 1, whether it is a leaf, and the values of Carried.
type Hierarchy struct {
	Rows *Query
	// Row and Parent are how the expressions read the row in hand and the one above it.
	Row, Parent []*Column
	Start       *Expr // may be nil
	Connect     *Expr
	Carried     []*Expr
	// Priors read Parent. A row for which they give the same as for one above it closes a loop.
	Priors  []*Expr
	NoCycle bool // such a row is left out, and is no error
	Columns []*Column
}

// SetOperation joins queries, whose items have the types of Columns, from left to right.
type SetOperation struct {
	Arms      []*Query
	Operators []SetOperator // one fewer
	Columns   []*Column
}

// SetOperator is "UNION", "INTERSECT" or "EXCEPT".
type SetOperator struct {
	Name string
	All  bool
}

// Join is a source followed by joins, applied from left to right.
type Join struct {
	First Source
	Steps []JoinStep
}

// JoinStep is one join.
type JoinStep struct {
	Kind  JoinKind
	Right Source
	On    *Expr // may be nil
}

// JoinKind tells which rows without a partner a join keeps.
type JoinKind string

// The kinds of join.
const (
	Inner JoinKind = "inner"
	Left  JoinKind = "left"
	Right JoinKind = "right"
	Full  JoinKind = "full"
)

// OptionalSources lists the parts of a source in place of which an outer join may give a row of NULLs.
func OptionalSources(from Source) []Source { return optionalSources(from, false) }

func optionalSources(from Source, isOptional bool) []Source {
	join, isJoin := from.(*Join)
	switch {
	case !isJoin && isOptional:
		return []Source{from}
	case !isJoin:
		return nil
	}
	var found []Source
	for _, step := range slices.Backward(join.Steps) {
		found = append(found, optionalSources(step.Right, isOptional || step.Kind == Left || step.Kind == Full)...)
		isOptional = isOptional || step.Kind == Right || step.Kind == Full
	}
	return append(found, optionalSources(join.First, isOptional)...)
}

func (*Scan) source()         {}
func (OneRow) source()        {}
func (*Derived) source()      {}
func (*CommonScan) source()   {}
func (*Unpack) source()       {}
func (*SetOperation) source() {}
func (*Hierarchy) source()    {}
func (*Join) source()         {}

// Table is a table of the catalog, with the types in which its values are held.
type Table struct {
	*schema.Table
	Types      []*types.Type
	Collations []*dialect.Collation // nil for the database's own
}

// TableOf describes a table of the catalog.
func TableOf(definition *schema.Table, d *dialect.Dialect) *Table {
	t := &Table{
		Table:      definition,
		Types:      make([]*types.Type, len(definition.Columns)),
		Collations: make([]*dialect.Collation, len(definition.Columns)),
	}
	for i, column := range definition.Columns {
		switch {
		case definition.Inferred:
			t.Types[i] = value.AnyType
		case column.Type.Kind == types.Text:
			t.Types[i], t.Collations[i] = textType(column, d)
		case column.Type.Kind == types.Enum && column.Collation != "":
			t.Types[i], t.Collations[i] = textType(column, d)
			t.Types[i].KeepsText = t.Collations[i] != nil && *t.Collations[i]&dialect.IgnoresCase == 0
		case column.Type.Kind == types.JSON && d.Semantics.Family == dialect.MariaDB:
			t.Types[i], t.Collations[i] = &column.Type, DocumentCollation
		default:
			t.Types[i] = &column.Type
		}
	}
	return t
}

func textType(column *schema.Column, d *dialect.Dialect) (*types.Type, *dialect.Collation) {
	t := column.Type
	switch column.Charset {
	case "utf8", "utf8mb3":
		if t.Kind == types.Text {
			t.Name = value.ThreeByteText
		}
	case "latin1":
		t.CodePage = true
	}
	if column.Collation == "" {
		return &t, nil
	}
	collation, known := value.CollationNamed(column.Collation, d.Semantics.Text.Collation)
	if !known {
		return &types.Type{Name: "text in the collation " + column.Collation}, nil
	}
	return &t, &collation
}

// NewColumns returns the columns for one more use of the table.
func (t *Table) NewColumns() []*Column {
	columns := make([]*Column, len(t.Columns))
	for i, column := range t.Columns {
		columns[i] = &Column{Name: column.Name, Type: t.Types[i], Collation: t.Collations[i], Table: t, Position: i}
	}
	return columns
}

// DocumentCollation is that of JSON as text, on MySQL and MariaDB.
var DocumentCollation = new(dialect.IgnoresTrailingSpaces)
