package schema

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
)

// Table is a table or a view. It does not change once it is in a catalog: an ALTER puts another in its place.
type Table struct {
	ID          int      // unique in its catalog, and kept through an ALTER
	Name        string   // as the database stores it
	Qualifier   []string // the database and schema that it was declared with, as stored
	Temporary   bool
	NeverUndoes bool             // its engine has no transactions, as MyISAM
	View        *tree.CreateView // nil for a table

	Columns     []*Column
	Keys        []*Key // the primary key, unique constraints and unique indexes
	ForeignKeys []*tree.Constraint
	Checks      []*tree.Constraint
	Triggers    []*Trigger

	Parents      []int         // the IDs of the tables that it inherits from, or of the one that it is a partition of
	Partitioning *Partitioning // nil unless a row must fit one of its partitions

	// Incomplete is set when part of the definition was not understood, so it may have other columns or keys.
	Incomplete bool
	// Doubt is set, beside Incomplete, when that part is in the schema. It says why.
	Doubt string
	// Inferred is set when its columns, types and keys are our guess.
	Inferred bool
	// RowsDoubt says why the rows may differ from those that the schema gives it.
	RowsDoubt string
	// RowsInFile is set when the schema fills it from a file, whose rows are missing.
	RowsInFile bool

	dialect *dialect.Dialect
	name    *tree.Name // with the qualifiers that were current when it was declared
	home    tree.Use   // where bare names lay when it was declared
	indexes []string   // their names, in lower case
	path    []string   // the keys of Qualifier and Name
	byKey   map[string]*Column

	lastColumnID int
	hasChildren  bool
	isPartition  bool
	// mayHaveLostIndexes is set once a column is dropped, as we do not keep the columns of a plain index.
	mayHaveLostIndexes bool
}

// Column is a column of a table.
type Column struct {
	ID           int    // unique in its table, and kept through an ALTER
	Name         string // as the database stores it
	Type         types.Type
	NotNull      bool
	Default      tree.Expr
	DefaultsNull bool // NULL asks for the default too
	OnUpdate     tree.Expr
	Generated    tree.Expr
	Identity     *tree.Identity // also for SERIAL
	Collation    string         // its own, or else the table's
	Charset      string         // its own, or else the table's
	Hidden       bool           // * and an INSERT without a column list leave it out
	// DomainChecks are those of its type. They call the column VALUE.
	DomainChecks []*tree.Constraint

	typeName string // the key of the type that the schema made, if it has one
}

// Key is a set of columns whose values do not repeat.
type Key struct {
	Name        string   // may be empty
	Columns     []string // as stored; for an Irregular key, those that are plain
	Primary     bool
	NotEnforced bool // declared so; whether the database enforces keys at all is its own trait
	Deferrable  bool // it is checked when the statement ends, or with Deferred at COMMIT
	Deferred    bool
	Where       tree.Expr // of a partial index
	// Irregular is set when the key holds an expression or a prefix of a column, or has an option that changes what repeats.
	Irregular   bool
	Expressions []tree.Expr // its parts besides Columns
	NullsClash  bool        // NULLS NOT DISTINCT
	Obscure     bool        // what makes it irregular is not understood
}

// FullName is the table's name with its qualifiers, without quotes.
func (t *Table) FullName() string {
	return strings.Join(append(slices.Clone(t.Qualifier), t.Name), ".")
}

// Column returns the column that a name refers to, or nil.
func (t *Table) Column(name *tree.Ident) *Column {
	return t.byKey[t.dialect.NameKey(name.Name, name.Quoted())]
}

// ColumnNamed returns the column with a name as stored, or nil.
func (t *Table) ColumnNamed(name string) *Column { return t.byKey[t.dialect.NameKey(name, true)] }

// ColumnNames lists the columns' names in order.
func (t *Table) ColumnNames() []string {
	names := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		names[i] = column.Name
	}
	return names
}

// PrimaryKey returns the primary key, or nil.
func (t *Table) PrimaryKey() *Key {
	if at := slices.IndexFunc(t.Keys, func(key *Key) bool { return key.Primary }); at >= 0 {
		return t.Keys[at]
	}
	return nil
}

// Positional returns the columns that an INSERT without a column list fills.
func (t *Table) Positional() []*Column {
	skipsComputed := t.dialect.Semantics.Writes.IdentityTakesNoValue
	return slices.DeleteFunc(slices.Clone(t.Columns), func(column *Column) bool {
		return column.Hidden || skipsComputed && (column.Identity != nil || column.Generated != nil)
	})
}

func (t *Table) addColumn(column *Column) {
	if column.ID == 0 {
		column.ID = t.lastColumnID + 1
	}
	t.lastColumnID = max(t.lastColumnID, column.ID)
	t.Columns = append(t.Columns, column)
	t.byKey[t.dialect.NameKey(column.Name, true)] = column
}

// copyColumns gives the table its own copy of each column.
func (t *Table) copyColumns(columns []*Column) {
	for _, column := range columns {
		own := *column
		t.addColumn(&own)
	}
}

func (t *Table) clone() *Table {
	own := *t
	own.Keys, own.ForeignKeys, own.Checks = slices.Clone(t.Keys), slices.Clone(t.ForeignKeys), slices.Clone(t.Checks)
	own.Triggers, own.indexes = slices.Clone(t.Triggers), slices.Clip(t.indexes)
	own.Columns, own.byKey = nil, map[string]*Column{}
	own.copyColumns(t.Columns)
	return &own
}

// IsInKey reports whether a column may be part of a key or a foreign key.
func (t *Table) IsInKey(column *Column) bool {
	isIt := func(name *tree.Ident) bool { return t.Column(name) == column }
	return slices.ContainsFunc(t.Keys, func(key *Key) bool { return key.Irregular || slices.Contains(key.Columns, column.Name) }) ||
		slices.ContainsFunc(t.ForeignKeys, func(key *tree.Constraint) bool { return slices.ContainsFunc(key.Columns, isIt) })
}

// KeyPositions returns the positions of a key's columns.
func (t *Table) KeyPositions(key *Key) []int {
	positions := make([]int, len(key.Columns))
	for i, name := range key.Columns {
		positions[i] = slices.Index(t.Columns, t.ColumnNamed(name))
	}
	return positions
}
