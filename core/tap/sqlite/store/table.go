package store

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap/sqlite/engine"
	"sqlrehearse/core/value"
)

// Table is a table's storage. Its columns are c0, c1 and so on.
type Table struct {
	*plan.Table
	store    *Store
	SQL      string
	searches []*search
	scans    int // calls of Matching

	// These are SQLite's statements. The selection lacks its clauses.
	selection, insertion, replacement string
}

// Row is a stored row.
type Row struct {
	ID     int64
	Values []value.Value
}

func (s *Store) describe(definition *schema.Table) *Table {
	t := &Table{
		Table: plan.TableOf(definition, s.Catalog.Dialect()),
		store: s,
		SQL:   "t" + strconv.Itoa(definition.ID),
	}
	columns := "id"
	for i := range definition.Columns {
		columns += ", c" + strconv.Itoa(i)
	}
	t.selection = "SELECT " + columns + " FROM " + t.SQL
	row := t.SQL + " VALUES (?" + strings.Repeat(", ?", len(definition.Columns)) + ")"
	t.insertion, t.replacement = "INSERT INTO "+row, "REPLACE INTO "+row
	return t
}

// Definition returns the catalog's table.
func (t *Table) Definition() *schema.Table { return t.Table.Table }

// Collate returns the clause by which a column's values are compared.
func (t *Table) Collate(column int) string {
	text := t.store.Catalog.Dialect().Semantics.Text
	collation := *cmp.Or(t.Collations[column], &text.Collation)
	if t.Types[column].Padded && text.Padding != dialect.PaddingDropped {
		collation |= dialect.IgnoresTrailingSpaces
	}
	return engine.Collate(t.Types[column], collation)
}

// Create makes the storage anew, empty.
func (t *Table) Create() {
	t.Drop()
	t.ensure()
}

func (t *Table) ensure() {
	definition := "id INTEGER PRIMARY KEY"
	for i := range t.Columns {
		definition += ", c" + strconv.Itoa(i) + t.Collate(i)
	}
	t.store.runUnderSavepoints("CREATE TABLE IF NOT EXISTS " + t.SQL + " (" + definition + ")")
}

// Drop removes the storage.
func (t *Table) Drop() {
	t.store.Written[t.ID] = true
	t.noteWrite(nil)
	t.store.runUnderSavepoints("DROP TABLE IF EXISTS " + t.SQL)
}

// Empty removes all rows.
func (t *Table) Empty() {
	t.noteWrite(nil)
	t.store.runUnderSavepoints("DELETE FROM " + t.SQL)
}

// IsEmpty reports whether the table has no row.
func (t *Table) IsEmpty() bool { return len(t.Rows(1)) == 0 }

// RequireRows gives up unless the rows are known to be those that the schema gives the table.
func (t *Table) RequireRows() {
	if t.RowsDoubt != "" {
		panic(fault.Unsure("The rows of %s are not known. %s", t.Name, t.RowsDoubt))
	}
}

// ValueDoubt returns why some of a column's values are not known, or "".
func (t *Table) ValueDoubt(at int) string {
	return t.store.ValueDoubts[ColumnID{Table: t.ID, Column: t.Columns[at].ID}]
}

// RequireValues gives up unless the values of some columns are known.
func (t *Table) RequireValues(columns []int) {
	for _, at := range columns {
		if doubt := t.ValueDoubt(at); doubt != "" {
			panic(fault.Unsure("The values that the schema gives %s are not known. %s", t.Columns[at].Name, doubt))
		}
	}
}

// FilledHeirs lists the tables that inherit from this one and hold rows, which count as its rows too.
func (t *Table) FilledHeirs() []*Table {
	var filled []*Table
	for _, definition := range t.store.Catalog.Heirs(t.Definition()) {
		if definition.Incomplete {
			panic(fault.Unsure("%s inherits from %s, and its definition is not understood.", definition.Name, t.Name))
		}
		heir := t.store.Of(definition)
		if heir.RequireRows(); !heir.IsEmpty() {
			filled = append(filled, heir)
		}
	}
	return filled
}

// WithHeirs returns SQLite's source for the table's rows and those of its heirs.
func (t *Table) WithHeirs() string {
	heirs := t.FilledHeirs()
	if len(heirs) == 0 {
		return t.SQL
	}
	sql := "(SELECT * FROM " + t.SQL
	for _, heir := range heirs {
		sql += " UNION ALL SELECT id"
		for _, column := range t.Columns {
			at := slices.Index(heir.Columns, heir.ColumnNamed(column.Name))
			heir.RequireValues([]int{at})
			sql += ", c" + strconv.Itoa(at)
		}
		sql += " FROM " + heir.SQL
	}
	return sql + ")"
}

// Insert adds a row, and returns its ID. No ID is used twice.
func (t *Table) Insert(values []value.Value) int64 {
	t.store.lastRow++
	id := t.store.lastRow
	t.store.noteAdded(t, id)
	t.store.Run(t.insertion, t.noted(Row{id, values})...)
	return id
}

// Update replaces a row.
func (t *Table) Update(row Row) { t.store.runUnderSavepoints(t.replacement, t.noted(row)...) }

// noted tells of a row that is about to be stored, and returns its ID followed by its values.
func (t *Table) noted(row Row) []value.Value {
	t.store.journal.note(t, row.ID)
	values := slices.Concat([]value.Value{value.Int(row.ID)}, row.Values)
	t.noteWrite(&Row{ID: row.ID, Values: values[1:]})
	return values
}

// Delete removes a row.
func (t *Table) Delete(id int64) {
	t.store.journal.note(t, id)
	t.noteWrite(nil)
	t.store.runUnderSavepoints(t.removal(), value.Int(id))
}

func (t *Table) removal() string { return "DELETE FROM " + t.SQL + " WHERE id = ?" }

// Rows returns the first rows, in the order in which they were added. A negative limit is none.
func (t *Table) Rows(limit int) []Row { return t.rows(" ORDER BY id LIMIT ?", value.Int(limit)) }

// Row returns the row with an ID, if it is still there.
func (t *Table) Row(id int64) []Row { return t.rows(" WHERE id = ?", value.Int(id)) }

func (t *Table) rows(clauses string, args ...value.Value) []Row {
	return t.read(t.selection+clauses, args...)
}

func (t *Table) read(sql string, args ...value.Value) []Row {
	var rows []Row
	for _, values := range t.store.Run(sql, args...) {
		rows = append(rows, Row{values[0].Int, values[1:]})
	}
	return rows
}

// Position returns the position of a column, or raises the target's error.
func (t *Table) Position(name *tree.Ident) int {
	at := slices.Index(t.Columns, t.Column(name))
	if at < 0 && t.Inferred {
		panic(fault.Unsure("The inferred table %s lacks the column %s.", t.Name, name.Name).At(name.Span))
	} else if at < 0 {
		fault.RefuseAt(name.Span, dialect.UnknownColumn, fault.About{Column: name.Name, Table: t.Name})
	}
	return at
}

// Positions is Position for a list.
func (t *Table) Positions(names []*tree.Ident) []int {
	positions := make([]int, len(names))
	for i, name := range names {
		positions[i] = t.Position(name)
	}
	return positions
}
