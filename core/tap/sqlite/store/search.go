package store

import (
	"slices"
	"strconv"
	"strings"

	"sqlrehearse/core/value"
)

// search is a way of finding rows by some columns.
type search struct {
	columns   []int
	sql       string
	isIndexed bool
}

func (t *Table) searchBy(columns []int) *search {
	for _, known := range t.searches {
		if slices.Equal(known.columns, columns) {
			return known
		}
	}
	var terms []string
	for _, column := range columns {
		terms = append(terms, "c"+strconv.Itoa(column)+" IS ?")
	}
	added := &search{columns: slices.Clone(columns), sql: t.selection + " WHERE " + strings.Join(terms, " AND ")}
	t.searches = append(t.searches, added)
	return added
}

// Index makes sure that rows can be found quickly by some columns.
func (t *Table) Index(columns ...int) { t.index(t.searchBy(columns)) }

func (t *Table) index(by *search) {
	if by.isIndexed {
		return
	}
	by.isIndexed = true
	var names []string
	for _, column := range by.columns {
		names = append(names, "c"+strconv.Itoa(column))
	}
	name := t.SQL + strings.Join(names, "")
	t.store.runUnderSavepoints("CREATE INDEX IF NOT EXISTS " + name + " ON " + t.SQL + " (" + strings.Join(names, ", ") + ")")
}

// scansBeforeIndex spares a dump's many small tables their indexes, each of which costs SQLite a pass over its schema.
const scansBeforeIndex = 8

// Matching returns the rows that hold the values in the columns. NULL matches NULL.
func (t *Table) Matching(columns []int, values []value.Value) []Row {
	if len(columns) == 0 {
		return t.Rows(-1)
	}
	search := t.searchBy(columns)
	if t.scans++; t.scans > scansBeforeIndex {
		t.index(search)
	}
	return t.read(search.sql, values...)
}
