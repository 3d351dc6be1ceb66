package execute

import (
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/tap/sqlite/store"
	"sqlrehearse/core/text"
	"sqlrehearse/core/value"
)

// inserter returns the writer for new rows.
func (s *statement) inserter(table *plan.Table) *writer {
	w := s.writer(s.Store.Of(table.Table))
	w.fireForStatement(parser.OnInsert, nil)
	return w
}

// newRow is a row as a statement gives it.
type newRow struct {
	values []value.Value
	given  []bool
	spans  []text.Span
}

func (w *writer) place(set plan.Assignments, values []value.Value) newRow {
	width := len(w.table.Columns)
	row := newRow{values: make([]value.Value, width), given: make([]bool, width), spans: make([]text.Span, width)}
	for i, at := range set.Columns {
		row.values[at], row.given[at], row.spans[at] = values[i], true, set.Values[i].Origin
	}
	return row
}

// completed makes a new row the one in hand, and returns it with its defaults.
func (w *writer) completed(row newRow) []value.Value {
	if !w.loading {
		w.table.RequireRows()
	}
	w.spans = row.spans
	w.complete(row.values, row.given)
	return row.values
}

func (w *writer) add(row []value.Value) int64 {
	w.affected++
	return w.insert(row)
}

func (s *statement) insert(insert *plan.Insert) {
	w := s.inserter(insert.Table)
	for at, doubt := range insert.Doubts {
		s.Store.ValueDoubts[store.ColumnID{Table: w.table.ID, Column: w.table.Columns[at].ID}] = doubt
	}
	w.returning(insert.Returning)
	put := func(row []value.Value) { w.add(row) }
	if insert.OnConflict != nil {
		put = w.upserter(insert.OnConflict).put
	}
	w.reserved.listedRows = int64(len(insert.Rows))
	var rows []newRow
	failure := fault.Catch(func() { w.newRows(insert, &rows) })
	switch {
	case failure == nil:
	case insert.OnConflict != nil && insert.OnConflict.IgnoresErrors:
		panic(fault.Ignored(failure, s.Errors))
	case failure.Kind == fault.Skipped || !s.Follows(mysql):
		panic(failure)
	}
	if insert.Overwrite {
		w.table.Empty()
	}
	putAll := func() {
		for _, row := range rows {
			put(w.completed(row))
		}
	}
	if insert.OnConflict == nil || !insert.OnConflict.IgnoresErrors {
		putAll()
	} else if !fault.Try(putAll) {
		panic(fault.NotEmulated("IGNORE of anything but a repeated key"))
	}
	if failure != nil { // MySQL writes the rows before it, which may fail first, and use up numbers
		s.affected++ // the one that fails
		panic(failure)
	}
}

// newRows adds each row to a list, as far as they can be computed.
func (w *writer) newRows(insert *plan.Insert, rows *[]newRow) {
	w.l.ComputeConstants()
	for _, set := range insert.Rows {
		*rows = append(*rows, w.place(set, w.l.Evaluator(set.Values...)()))
	}
	if insert.Source != nil {
		set := plan.Assignments{Columns: insert.Columns, Values: insert.Source.Items}
		for _, values := range w.l.Rows(insert.Source) {
			*rows = append(*rows, w.place(set, values))
		}
	}
}

func (s *statement) insertAll(all *plan.InsertAll) {
	var current []value.Value
	s.l.HoldRow(all.Row, &current)
	for _, current = range s.l.Rows(all.Source) {
		var taken *plan.Expr
		for _, target := range all.Targets {
			isSettled := taken != nil && (target.Else || all.First && target.When != taken)
			if isSettled || target.When != nil && !s.l.Evaluate(target.When).IsTrue() {
				continue
			}
			taken = target.When
			w := s.inserter(target.Table)
			w.add(w.completed(w.place(target.Row, s.l.Evaluator(target.Row.Values...)())))
		}
	}
}
