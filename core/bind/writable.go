package bind

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/value"
)

// base is the stored table behind a relation that is written.
type base struct {
	table *plan.Table
	id    *plan.Expr // of the table's row
	// positions has, for each of the relation's columns, that of the table's which it shows, or -1.
	positions []int
}

// baseOf returns the table that takes what is written to a relation, or nil if we know of none.
func (b *binder) baseOf(rel *relation) *base {
	if rel.base == nil && (rel.scan != nil || b.mayWriteThrough(rel)) {
		rel.base = b.expose(rel.source)
	}
	if rel.base != nil && len(rel.base.positions) != len(rel.columns) {
		rel.base = nil
	}
	return rel.base
}

func (b *binder) mayWriteThrough(rel *relation) bool {
	if rel.use == nil { // a common table or a subquery
		return b.Writes.ThroughViews && b.Follows(dialect.Transact)
	}
	return b.Writes.ThroughViews
}

// expose makes a source give the IDs of a table's rows too. It returns nil unless each of its rows is one of those.
func (b *binder) expose(source plan.Source) *base {
	switch source := source.(type) {
	case *plan.Scan:
		found := &base{table: source.Table, id: source.RowID.Read()}
		for at := range source.Columns {
			found.positions = append(found.positions, at)
		}
		return found
	case *plan.Derived:
		if !source.Guarded {
			return b.exposeQuery(source.Query, &source.Columns)
		}
	case *plan.CommonScan:
		if table := *source.Table; table.Step == nil && table.Write == nil && !table.Once {
			table.Query, source.Table = new(*table.Query), &table // its other readers keep theirs
			return b.exposeQuery(table.Query, &source.Columns)
		}
	}
	return nil
}

func (b *binder) exposeQuery(q *plan.Query, columns *[]*plan.Column) *base {
	if !b.keepsRows(q) {
		return nil
	}
	q.From = copyOf(q.From)
	inner := b.expose(q.From)
	if inner == nil {
		return nil
	}
	id := &plan.Column{Type: value.BigintType}
	found := &base{table: inner.table, id: id.Read()}
	for _, item := range q.Items {
		position := -1
		if at := slices.Index(columnsOf(q.From), shownColumn(item)); at >= 0 {
			position = inner.positions[at]
		}
		isOwnColumn := position >= 0 && !slices.Contains(found.positions, position)
		if !isOwnColumn && b.Follows(dialect.MySQL|dialect.MariaDB) { // which may then refuse any write
			return nil
		}
		found.positions = append(found.positions, position)
	}
	q.Items, *columns = append(slices.Clip(q.Items), inner.id), append(slices.Clip(*columns), id)
	return found
}

// keepsRows reports whether the database takes a query's rows for those of its source.
func (b *binder) keepsRows(q *plan.Query) bool {
	isRanked := q.Limit != nil || q.Offset != nil || slices.ContainsFunc(q.Items, plan.Has[plan.Window])
	if b.Follows(dialect.MySQL|dialect.MariaDB) && q.Where != nil && plan.Has[plan.Subquery](q.Where) {
		return false // they refuse if it reads the same table
	}
	return q.Grouping == nil && !q.Distinct && (!isRanked || b.Follows(dialect.Transact))
}

// shownColumn returns the column that an item is, or nil. A cast makes it another, even one that changes nothing.
func shownColumn(item *plan.Expr) *plan.Column {
	if relabel, ok := item.Op.(plan.Relabel); ok && relabel.IsCast {
		return nil
	}
	return item.Column()
}

func copyOf(source plan.Source) plan.Source {
	switch source := source.(type) {
	case *plan.Derived:
		own := *source
		own.Query = new(*source.Query)
		return &own
	case *plan.CommonScan:
		return new(*source)
	}
	return source
}

func columnsOf(source plan.Source) []*plan.Column {
	switch source := source.(type) {
	case *plan.Scan:
		return source.Columns
	case *plan.Derived:
		return source.Columns
	case *plan.CommonScan:
		return source.Columns
	}
	return nil
}
