package bind

import (
	"slices"
	"strconv"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/text"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// result is a bound query. Its shape has a column for each item.
type result struct {
	query *plan.Query
	shape
	// sources are the columns of the FROM clause of a plain SELECT that is not grouped.
	sources []*column
}

func unknownResult() result { return result{query: &plan.Query{}, shape: anyShape} }

// query binds a query. Like all that binds a clause or a source, it raises no fault.
func (b *binder) query(outer *scope, node *tree.Query) result {
	b.visited[node] = true
	b.depth++
	defer func() { b.depth-- }()
	volatiles := b.volatiles
	isMurky := b.unread(node.Extras)
	if node.Format != nil { // a running program takes it off, and writes the text
		b.failAt(node.Format, fault.NotEmulated("FOR %s in this place", node.Format.Language))
		isMurky = true
	}
	s := b.with(outer, node.With)
	var r result
	if block, ok := node.Body.(*tree.Select); ok {
		r = b.selection(s, block, node)
	} else {
		r = b.ordered(s, b.body(s, node.Body), node)
	}
	b.skimExtras(s, node.Extras)
	if isMurky {
		return unknownResult()
	}
	r.query.Volatile = b.volatiles > volatiles
	return r
}

func (b *binder) body(s *scope, body tree.Body) result {
	switch body := body.(type) {
	case *tree.Select:
		return b.selection(s, body, &tree.Query{})
	case *tree.Query:
		return b.query(s, body)
	case *tree.Values:
		return b.values(s, body.Rows)
	case *tree.Compound:
		return b.compound(s, body)
	}
	b.failAt(body, fault.NotEmulated("this form of query"))
	b.skim(s, body)
	return unknownResult()
}

// ordered adds the order and the row limit of a query that is no single SELECT.
func (b *binder) ordered(outer *scope, r result, node *tree.Query) result {
	if node.OrderBy == nil && node.Limit == nil {
		return r
	}
	q := wrap(r.query)
	s := b.newScope(outer)
	s.murky = true
	s.add(&relation{shape: shape{columns: r.reading(q.Items).columns}})
	q.OrderBy = b.sortKeys(node.OrderBy, func(x tree.Expr) *plan.Expr {
		if at := position(x, r.shape); at >= 0 {
			return q.Items[at]
		}
		_, isCompound := node.Body.(*tree.Compound)
		if _, isName := tree.Unparen(x).(*tree.Column); isCompound && !isName && !b.Follows(dialect.MySQL|dialect.MariaDB|dialect.BigQuery|dialect.Spark|dialect.Snowflake) {
			panic(b.rejectOn(dialect.Postgres, "the ORDER BY of a UNION, INTERSECT or EXCEPT takes only the result's columns, not expressions"))
		}
		return b.expr(s, x)
	})
	return result{query: b.limited(q, node.Limit), shape: r.shape}
}

// outputs returns the columns through which some items are read from outside their query, and their values.
func outputs(names []string, items []*plan.Expr) ([]*plan.Column, []*plan.Expr) {
	columns, values := make([]*plan.Column, len(items)), make([]*plan.Expr, len(items))
	for i, item := range items {
		columns[i] = &plan.Column{Type: item.Type, Collation: typing.OwnCollation(item)}
		if i < len(names) {
			columns[i].Name = names[i]
		}
		values[i] = columns[i].Read()
	}
	return columns, values
}

// outputsOfRows is outputs for several rows. A column of string literals is as wide as the widest.
func outputsOfRows(names []string, rows [][]*plan.Expr) ([]*plan.Column, []*plan.Expr) {
	columns, values := outputs(names, rows[0])
	for i, e := range values {
		for _, row := range rows {
			if row[i].Width == 0 {
				e.Width = 0
				break
			}
			e.Width = max(e.Width, row[i].Width)
		}
	}
	return columns, values
}

// passOn is outputs for items that are the same in every row, if they are literals.
func passOn(q *plan.Query) ([]*plan.Column, []*plan.Expr) {
	columns, values := outputs(q.Names, q.Items)
	for i, item := range q.Items {
		e := values[i]
		e.Untyped, e.Bound, e.Origin, e.Numeral = item.Untyped, item.Bound, item.Origin, item.Numeral
		e.Width = item.Width
	}
	return columns, values
}

// wrap returns a query that reads all of another, and can take clauses of its own.
func wrap(q *plan.Query) *plan.Query {
	columns, values := passOn(q)
	return &plan.Query{From: &plan.Derived{Query: q, Columns: columns}, Names: q.Names, Items: values}
}

// convertible returns a query whose items can be converted without changing which rows it gives.
func convertible(q *plan.Query) *plan.Query {
	if q.Distinct || q.OrderBy != nil || q.Limit != nil || q.Offset != nil {
		return wrap(q)
	}
	return q
}

// asTable fixes the types of a query's literals, as happens once it is read as a table.
func (b *binder) asTable(r result) result {
	isStrict := b.Typing == dialect.LiteralsMakeDates
	for i, item := range r.query.Items {
		switch {
		case isStrict && item == plan.Null:
			item = item.Typed(value.BigintType)
		case (item.Untyped || isStrict && item.Numeral != "") && !item.Bound:
			item = item.Typed(item.Type)
			item.Numeral = ""
		default:
			item = b.Resolved(b.Settle(item))
		}
		r.query.Items[i] = item
	}
	return r
}

// renamed gives columns the names of an alias's list.
func (b *binder) renamed(sh shape, names []*tree.Ident) shape {
	if len(names) == 0 {
		return sh
	}
	if len(names) > len(sh.columns) || len(names) < len(sh.columns) && !b.Follows(dialect.Postgres|dialect.Redshift) {
		b.fail(fault.Reject("%s are named, and the table has %d", text.Count(len(names), "column"), len(sh.columns)))
	}
	own := shape{open: sh.uneven, uneven: sh.uneven, madeUp: sh.madeUp && len(names) < len(sh.columns)}
	for i, name := range names {
		c := b.newColumn(b.fold(name), plan.Null)
		if !sh.uneven && i < len(sh.columns) {
			c.value, c.feeds = sh.columns[i].value, sh.columns[i].feeds
		}
		own.columns = append(own.columns, c)
	}
	if !sh.uneven && len(names) < len(sh.columns) {
		own.columns = append(own.columns, sh.columns[len(names):]...)
	}
	return own
}

func (b *binder) values(outer *scope, rows []*tree.Row) result {
	s := b.newScope(outer)
	s.clause = Tableless
	sh := shape{madeUp: true}
	for i := range rows[0].Items {
		sh.columns = append(sh.columns, b.newColumn(b.valuesHeading(i), plan.Null))
	}
	bound := make([][]*plan.Expr, len(rows))
	for i, row := range rows {
		bound[i] = b.exprs(s, row.Items)
		for at, c := range sh.columns[:min(len(sh.columns), len(row.Items))] {
			c.feeds = append(c.feeds, row.Items[at])
		}
	}
	q := &plan.Query{Names: sh.names(), Items: bound[0]}
	if len(rows) > 1 && b.try(func() { b.unifyRows(bound) }) {
		source := &plan.Unpack{Rows: b.pack(bound)}
		source.Columns, q.Items = outputsOfRows(q.Names, bound)
		q.From = source
	}
	return result{query: q, shape: sh}
}

func (b *binder) valuesHeading(position int) string {
	switch {
	case b.Follows(dialect.Spark):
		return "col" + strconv.Itoa(position+1)
	case b.Follows(dialect.MySQL):
		return "column_" + strconv.Itoa(position)
	}
	return b.dialect.Fold("column"+strconv.Itoa(position+1), false)
}

func (b *binder) unifyRows(rows [][]*plan.Expr) {
	if slices.ContainsFunc(rows, func(row []*plan.Expr) bool { return len(row) != len(rows[0]) }) {
		fault.Refuse(dialect.ValueCount, fault.About{})
	}
	b.UnifyRows(rows)
}

// listType is the type of values that are packed only to be unpacked again.
var listType = &types.Type{Kind: types.Array, Name: "ROW", Element: value.AnyType}

func (b *binder) pack(rows [][]*plan.Expr) *plan.Expr {
	packed := make([]*plan.Expr, len(rows))
	for i, row := range rows {
		packed[i] = b.New(plan.List{}, listType, row...)
	}
	return b.New(plan.List{}, listType, packed...)
}

// countingSetOperators are the databases that have INTERSECT ALL and EXCEPT ALL.
const countingSetOperators = dialect.Postgres | dialect.MySQL | dialect.MariaDB | dialect.Spark | dialect.Db2

func (b *binder) compound(s *scope, node *tree.Compound) result {
	first := b.body(s, node.First)
	set := &plan.SetOperation{Arms: []*plan.Query{convertible(first.query)}}
	sh := first.reading(first.query.Items)
	for _, arm := range node.Rest {
		if b.unread(arm.Extras) {
			sh.open, sh.uneven = true, true
		}
		if arm.All && arm.Op != "UNION" && !b.Follows(countingSetOperators) {
			b.failAt(arm, fault.NotEmulated("%s ALL", arm.Op))
		}
		next := b.body(s, arm.Body)
		set.Arms = append(set.Arms, convertible(next.query))
		set.Operators = append(set.Operators, plan.SetOperator{Name: arm.Op, All: arm.All})
		if arm.Op == "UNION" {
			sh.addFeeds(next.shape)
		}
	}
	rows := make([][]*plan.Expr, len(set.Arms))
	for i, arm := range set.Arms {
		rows[i] = arm.Items
	}
	b.try(func() {
		b.resolveFirstPair(rows)
		b.unifyRows(rows)
		comparesRows := func(op plan.SetOperator) bool { return !op.All || op.Name != "UNION" }
		if slices.ContainsFunc(set.Operators, comparesRows) && b.Follows(dialect.Postgres) {
			for _, item := range rows[0] {
				b.Distinguishable(item)
			}
		}
	})
	q := &plan.Query{From: set, Names: first.query.Names}
	set.Columns, q.Items = outputsOfRows(q.Names, rows)
	return result{query: q, shape: sh}
}

// resolveFirstPair fixes the type of a column that has literals in both the first arms. PostgreSQL joins two at a time.
func (b *binder) resolveFirstPair(rows [][]*plan.Expr) {
	for column := range min(len(rows[0]), len(rows[1])) {
		if typing.Adapts(rows[0][column]) && typing.Adapts(rows[1][column]) {
			rows[0][column] = b.Resolved(rows[0][column])
		}
	}
}

// addFeeds notes that another query's columns give values to these, which must be the shape's own.
func (sh shape) addFeeds(other shape) {
	if sh.uneven || other.uneven {
		return
	}
	for i, c := range other.columns[:min(len(other.columns), len(sh.columns))] {
		sh.columns[i].feeds = append(sh.columns[i].feeds, c.feeds...)
	}
}
