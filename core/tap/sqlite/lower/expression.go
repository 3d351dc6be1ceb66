package lower

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/eval"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/tap/sqlite/engine"
	"sqlrehearse/core/value"
)

// slot is where SQLite has a column's value.
type slot struct {
	sql string
	// isPacked is set when sql is a list, of which the value is the item at position.
	isPacked bool
	position int
	// inGroup, if set, stands for the value outside the aggregates of group.
	inGroup string
	group   *group
}

func (l *Lowerer) slotOf(column *plan.Column) (slot, bool) {
	s, found := l.slots[column]
	if found && column.Table != nil {
		l.store.Of(column.Table.Table).RequireValues([]int{column.Position})
	}
	if s.group != nil && !s.group.inAggregate {
		return slot{sql: s.inGroup}, true
	}
	return s, found
}

// sql returns SQLite's expression for a value.
func (l *Lowerer) sql(e *plan.Expr) string {
	if s, isNative := l.native(e.Unlabeled()); isNative && !s.isPacked {
		return s.sql
	}
	var read operands
	compute := l.Compile(e, l.inputsTo(&read))
	if l.mayBeJoined {
		compute = l.unlessLeftOut(compute)
	}
	function := "compute"
	if e.Volatility == plan.Volatile {
		function = "fresh"
	}
	routine := engine.Routine{Compute: func(given []value.Value) value.Value {
		read.values = given
		return compute()
	}}
	return l.call(function, routine, read.sql)
}

// operands are what SQLite hands a routine.
type operands struct {
	sql    []string
	values []value.Value // of the call in hand
}

// inputsTo makes an operand of each input that is compiled.
func (l *Lowerer) inputsTo(read *operands) eval.Inputs {
	return func(input *plan.Expr) eval.Func {
		s, found := l.native(input)
		if !found {
			panic(fault.NotEmulated("reading a column in this place"))
		}
		at := slices.Index(read.sql, s.sql)
		if at < 0 {
			at, read.sql = len(read.sql), append(read.sql, s.sql)
		}
		if s.isPacked {
			return func() value.Value { return itemOf(read.values[at], s.position) }
		}
		return func() value.Value { return read.values[at] }
	}
}

// itemOf reads a packed row, which an outer join may have left NULL.
func itemOf(row value.Value, position int) value.Value {
	if row.IsNull() {
		return row
	}
	return row.Items()[position]
}

// native has a case for each operation that SQLite computes.
func (l *Lowerer) native(e *plan.Expr) (slot, bool) {
	switch op := e.Op.(type) {
	case plan.Read:
		return l.slotOf(op.Column)
	case plan.Aggregate:
		l.group.inAggregate = true
		defer func() { l.group.inAggregate = false }()
		return slot{sql: l.aggregate(op, e)}, true
	case plan.Window:
		return slot{sql: l.aggregate(op.Aggregate, e) + " OVER (" + l.window(op, e) + ")"}, true
	case plan.Subquery:
		return slot{sql: l.spend(l.subquery(op, e))}, true
	}
	return slot{}, false
}

// collated is sql for a value that SQLite will compare.
func (l *Lowerer) collated(e *plan.Expr) string {
	return l.sql(e) + engine.Collate(e.Type, typing.CollationOf(&l.Text, e.Type, e))
}

func (l *Lowerer) aggregate(op plan.Aggregate, e *plan.Expr) string {
	args := e.Args[:op.Arity]
	var sql string
	switch standard := op.Function.Standard(); {
	case standard == "":
		rows := each(e.Args[:op.Arity+len(op.Order)], l.sql)
		sql = l.call("fold", engine.Routine{Fold: l.Fold(op, e)}, rows)
	case op.Distinct:
		sql = standard + "(DISTINCT " + list(args, l.collated) + ")"
	default:
		sql = standard + "(" + list(args, l.sql) + ")"
	}
	if op.Filtered {
		sql += " FILTER (WHERE " + l.sql(e.Args[op.Width()-1]) + ")" // in its written order, unlike a WHERE
	}
	return sql
}

func (l *Lowerer) window(op plan.Window, e *plan.Expr) string {
	keys := e.Args[op.Aggregate.Width():]
	var clauses []string
	if op.Partitions > 0 {
		clauses = append(clauses, "PARTITION BY "+list(keys[:op.Partitions], l.collated))
	}
	var order []string
	for i, key := range keys[op.Partitions:] {
		order = append(order, sortTerm(l.sql(key), key, op.Order[i]))
	}
	if order != nil {
		clauses = append(clauses, "ORDER BY "+strings.Join(order, ", "))
	}
	return strings.TrimSpace(strings.Join(clauses, " ") + " " + op.Frame.String())
}

func (l *Lowerer) subquery(op plan.Subquery, e *plan.Expr) string {
	switch op.Kind {
	case plan.Exists:
		return "EXISTS (" + l.query(op.Query) + ")"
	case plan.In:
		defer func(before bool) { l.mayBeJoined = before }(l.mayBeJoined)
		l.mayBeJoined = l.Follows(dialect.MySQL) && l.Writing || l.Follows(dialect.Spark|dialect.Postgres)
		tested := make([]string, len(op.Collations))
		for i, collation := range op.Collations {
			tested[i] = l.sql(e.Args[i]) + engine.Collate(e.Args[i].Type, collation)
		}
		return "((" + strings.Join(tested, ", ") + ") IN (" + l.query(op.Query) + "))"
	case plan.Array:
		gathered := l.fold(op.Query, func(rows [][]value.Value) value.Value { return value.List(slices.Concat(rows...)) })
		return "coalesce(" + gathered + ", " + l.sql(plan.Of(value.List(nil), e.Type)) + ")"
	}
	return l.fold(op.Query, func(rows [][]value.Value) value.Value {
		if len(rows) > 1 {
			fault.RefuseAt(e.Span, dialect.SubqueryRows, fault.About{})
		}
		return rows[0][0]
	})
}

// fold returns a query's rows, made into one value by Go. It is NULL if there are none.
func (l *Lowerer) fold(q *plan.Query, combine func([][]value.Value) value.Value) string {
	alias := l.alias()
	args := make([]string, len(q.Items))
	for i := range args {
		args[i] = alias + "." + columnName(i)
	}
	return "(SELECT " + l.call("fold", engine.Routine{Fold: combine}, args) + " FROM (" + l.query(q) + ") " + alias + ")"
}
