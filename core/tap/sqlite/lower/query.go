package lower

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/tap/sqlite/engine"
	"sqlrehearse/core/value"
)

// group is the state of a query that groups.
type group struct{ inAggregate bool }

func columnName(position int) string { return "c" + strconv.Itoa(position) }

// query returns SQLite's text of a query, whose columns are c0, c1 and so on.
func (l *Lowerer) query(q *plan.Query) string { return l.block(q, q.Distinct) }

// block is query. With isCompared, SQLite is to compare its rows with each other or with those of another.
func (l *Lowerer) block(q *plan.Query, isCompared bool) string {
	defer func(outer *group) { l.group = outer }(l.group)
	l.group = nil
	l.noteEarlyFilters(q)
	var tail strings.Builder
	if q.From != nil {
		tail.WriteString(" FROM " + l.source(q.From))
	}
	if q.Where != nil {
		tail.WriteString(" WHERE " + l.where(q))
	}
	if q.Grouping != nil {
		tail.WriteString(l.groupBy(q.Grouping))
	}
	if q.Having != nil {
		tail.WriteString(" HAVING " + l.filter(q.Having))
	}
	return l.selectList(q, isCompared) + tail.String() + l.orderBy(q) + l.limit(q)
}

func (l *Lowerer) where(q *plan.Query) string {
	defer func(before bool) { l.mayBeJoined = before }(l.mayBeJoined)
	if join, isJoin := q.From.(*plan.Join); isJoin {
		// PostgreSQL makes no row of NULLs that the filter is sure to drop.
		isOuter := slices.ContainsFunc(join.Steps, func(step plan.JoinStep) bool { return step.Kind != plan.Inner })
		l.mayBeJoined = l.mayBeJoined || l.Writing && l.Follows(dialect.MySQL) || isOuter && l.Follows(dialect.Postgres)
	}
	return l.narrowedFilter(q.Where, presentScans(q.From))
}

func (l *Lowerer) selectList(q *plan.Query, isCompared bool) string {
	write := l.sql
	if isCompared {
		write = l.collated
	}
	items := each(q.Items, write)
	if q.Grouping != nil && q.Grouping.Keys == nil {
		// SQLite makes one row of all only if the select list itself holds an aggregate.
		items[0] = "iif(count(*) >= 0, " + items[0] + ", NULL)"
	}
	for i := range items {
		items[i] += " AS " + columnName(i)
	}
	if q.Distinct {
		return "SELECT DISTINCT " + strings.Join(items, ", ")
	}
	return "SELECT " + strings.Join(items, ", ")
}

func (l *Lowerer) groupBy(grouping *plan.Grouping) string {
	keys := list(grouping.Keys, l.collated)
	l.group = &group{}
	for _, column := range grouping.Firsts {
		l.show(column, func(rows [][]value.Value) value.Value { return rows[0][0] })
	}
	for _, column := range grouping.Loose {
		l.show(column, func(rows [][]value.Value) value.Value {
			if slices.ContainsFunc(rows, func(row []value.Value) bool { return !value.Identical(row[0], rows[0][0]) }) {
				panic(fault.Unsure("The rows of a group differ in %s, and the database may show any of them.", column.Name))
			}
			return rows[0][0]
		})
	}
	if keys == "" {
		return ""
	}
	return " GROUP BY " + keys
}

// show makes a column stand, outside aggregates, for one of its values in the group.
func (l *Lowerer) show(column *plan.Column, choose func([][]value.Value) value.Value) {
	s := l.slots[column]
	s.inGroup = l.call("fold", engine.Routine{Fold: choose}, []string{l.sql(column.Read())})
	s.group = l.group
	l.slots[column] = s
}

func (l *Lowerer) orderBy(q *plan.Query) string {
	if q.OrderBy == nil {
		return ""
	}
	terms := make([]string, len(q.OrderBy))
	for i, key := range q.OrderBy {
		at := slices.IndexFunc(q.Items, func(item *plan.Expr) bool { return item.Unlabeled() == key.Value.Unlabeled() })
		if at >= 0 && key.Value.Volatility == plan.Volatile { // it must not be computed again
			terms[i] = sortTerm(strconv.Itoa(at+1), key.Value, key.Direction)
		} else {
			terms[i] = sortTerm(l.sql(key.Value), key.Value, key.Direction)
		}
	}
	return " ORDER BY " + strings.Join(terms, ", ")
}

func sortTerm(sql string, key *plan.Expr, direction plan.Direction) string {
	sql += engine.Collate(key.Type, direction.Collation)
	if direction.Descending {
		sql += " DESC"
	}
	if direction.NullsFirst {
		return sql + " NULLS FIRST"
	}
	return sql + " NULLS LAST"
}

// hasLimit reports whether a query is written with a LIMIT. Without one, SQLite drops a subquery's order,
// and copies its items into each place that reads them.
func hasLimit(q *plan.Query) bool {
	return q.Limit != nil || q.Offset != nil || q.OrderBy != nil || q.Volatile
}

func (l *Lowerer) limit(q *plan.Query) string {
	if !hasLimit(q) {
		return ""
	}
	return fmt.Sprintf(" LIMIT %d OFFSET %d", l.count(q.Limit, -1), l.count(q.Offset, 0))
}

func (l *Lowerer) count(e *plan.Expr, otherwise int64) int64 {
	if e == nil {
		return otherwise
	}
	count := l.Evaluate(e)
	if count.IsNull() || count.Int < 0 {
		panic(fault.NotEmulated("a row limit that is NULL or negative").At(e.Origin))
	}
	return count.Int
}
