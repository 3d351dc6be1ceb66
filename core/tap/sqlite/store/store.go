// Package store keeps the target's tables in SQLite, under names of its own.
package store

import (
	"cmp"
	"strings"

	"sqlrehearse/core/fault"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap/sqlite/engine"
	"sqlrehearse/core/value"
)

// Store is the tables of one emulated database.
type Store struct {
	*engine.Engine
	Catalog *schema.Catalog
	// Counters are the last values of identity columns and sequences. As on a real database, no rollback undoes them.
	Counters  map[string]int64
	Sequences map[string]*tree.Numbering

	// ValueDoubts says why some of a column's values are not those that the schema gives it.
	ValueDoubts map[ColumnID]string
	// Written holds the IDs of the tables that may have changed since an image was made or restored.
	Written map[int]bool

	tables  map[*schema.Table]*Table
	lastRow int64
	journal *Journal
	saves

	// These go by a table's ID.
	computed   map[int][]*Computed
	lastWrites map[int]int64
	writes     int64 // numbers them
}

// ColumnID names a column of a table, whatever it is called.
type ColumnID struct{ Table, Column int }

// New returns an empty store.
func New(e *engine.Engine, catalog *schema.Catalog) *Store {
	return &Store{
		Engine: e, Catalog: catalog, Counters: map[string]int64{}, Sequences: map[string]*tree.Numbering{},
		ValueDoubts: map[ColumnID]string{}, Written: map[int]bool{}, tables: map[*schema.Table]*Table{},
		computed: map[int][]*Computed{}, lastWrites: map[int]int64{},
	}
}

// Find returns the table or view that a name refers to, or raises the target's error.
func (s *Store) Find(name *tree.Name) *Table { return s.Of(s.Catalog.Require(name)) }

// SequenceKey names a sequence's counter.
func SequenceKey(name string) string {
	return strings.ToLower(strings.Trim(name[strings.LastIndex(name, ".")+1:], `"`))
}

// NextValue draws a number from a sequence.
func (s *Store) NextValue(sequence string) int64 {
	key := SequenceKey(sequence)
	if s.Sequences[key] == nil && !s.Catalog.Inferred {
		panic(fault.Unsure("The schema does not create the sequence %s.", sequence))
	}
	s.Counters[key] = NextNumber(cmp.Or(s.Sequences[key], fromOne), s.Counters[key])
	return s.Counters[key]
}

var fromOne = &tree.Numbering{Start: 1, Step: 1}

// Step returns what a sequence adds to its last number.
func (s *Store) Step(key string) int64 { return cmp.Or(s.Sequences[key], fromOne).Step }

// NextNumber returns the number after one. Past a bound, a database fails or starts again.
func NextNumber(numbering *tree.Numbering, last int64) int64 {
	if !numbering.Holds(last + numbering.Step) {
		panic(fault.NotEmulated("a sequence past its last number"))
	}
	return last + numbering.Step
}

// HasStorage reports whether a table has been used. Until then it is empty, and SQLite does not know of it.
func (s *Store) HasStorage(definition *schema.Table) bool {
	return len(s.Run("SELECT 1 FROM pragma_table_info('t' || ?) LIMIT 1", value.Int(definition.ID))) > 0
}

// Of returns the storage of a table of the catalog. It is made at its first use, since a dump may have thousands.
func (s *Store) Of(definition *schema.Table) *Table {
	if s.tables[definition] == nil {
		table := s.describe(definition)
		table.ensure()
		s.tables[definition] = table
	}
	return s.tables[definition]
}
