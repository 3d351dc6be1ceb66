package bind

import (
	"slices"
	"strconv"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// sortKeys binds an ORDER BY. bindValue may raise a fault.
func (b *binder) sortKeys(list []*tree.Order, bindValue func(tree.Expr) *plan.Expr) []plan.SortKey {
	var keys []plan.SortKey
	for _, order := range list {
		key := plan.SortKey{Value: plan.Null}
		key.Descending, key.NullsFirst = order.Desc, order.Nulls == "FIRST"
		if order.Nulls == "" {
			key.NullsFirst = b.Queries.NullsSortLow != order.Desc
		}
		leave := b.enter(order.Value)
		b.try(func() {
			key.Value = b.sortKey(bindValue(order.Value))
			key.Collation = b.CollationOf(key.Value.Type, key.Value)
		})
		leave()
		keys = append(keys, key)
	}
	return keys
}

// position returns the index of the item that a number stands for, or -1 for another expression.
func position(x tree.Expr, items shape) int {
	literal, ok := x.(*tree.Literal)
	if !ok {
		return -1
	}
	at, err := strconv.Atoi(literal.Value)
	if err != nil || literal.Kind != tree.Number {
		panic(fault.NotEmulated("a constant as a key"))
	}
	if at < 1 || at > len(items.columns) {
		fault.Refuse(dialect.NoSuchPosition, fault.About{Name: literal.Value})
	}
	return at - 1
}

// sortValue binds a key of ORDER BY or DISTINCT ON, where a result's column comes before a table's.
func (b *binder) sortValue(s *scope, r result, x tree.Expr) *plan.Expr {
	if at := position(x, r.shape); at >= 0 {
		return r.columns[at].value
	}
	if item := b.itemNamed(s, r.shape, x); item != nil {
		return item.value
	}
	key := b.expr(s, x)
	if !r.query.Distinct || slices.ContainsFunc(r.query.Items, equalTo(key)) {
		return key
	}
	refusing := dialect.Postgres | dialect.Redshift | dialect.Transact
	if key.Column() != nil { // the others may take an expression of what is selected
		refusing = ^(dialect.MySQL | dialect.MariaDB)
	}
	panic(b.rejectOn(refusing, "for SELECT DISTINCT, ORDER BY expressions must appear in select list"))
}

// itemNamed returns the item that a bare name stands for, or nil.
func (b *binder) itemNamed(s *scope, items shape, x tree.Expr) *column {
	named, ok := x.(*tree.Column)
	if !ok || len(named.Name.Parts) > 1 {
		return nil
	}
	found := matching(items.columns, b.key(named.Name.Last()))
	if found == nil {
		return nil
	}
	ref := newRef(s, named.Name)
	ref.found(found[0], s)
	b.names.keep(ref)
	if slices.ContainsFunc(found, func(other *column) bool { return !equalTo(found[0].value)(other.value) }) {
		fault.Refuse(dialect.AmbiguousColumn, fault.About{Column: found[0].name})
	}
	return found[0]
}

// limited is limit for a SELECT, whose limit may let ties through.
func (b *binder) limited(q *plan.Query, node *tree.Limit) *plan.Query {
	if node == nil {
		return q
	}
	whole, isLiteral := tree.Unparen(node.Count).(*tree.Literal)
	switch {
	case node.Percent && isLiteral && whole.Value == "100" && node.Offset == nil:
		return q
	case node.WithTies && !node.Percent && node.Offset == nil && node.Count != nil && q.OrderBy != nil && !q.Distinct:
		b.try(func() { q = filtered(q, b.isAmongFirst(b.count(node.Count), q.OrderBy)) })
	default:
		b.limit(q, node)
	}
	return q
}

// limit gives a query its row limit, which may be nil.
func (b *binder) limit(q *plan.Query, node *tree.Limit) {
	if node == nil {
		return
	}
	if node.Percent || node.WithTies {
		b.failAt(node, fault.NotEmulated("this row limit with PERCENT or WITH TIES"))
	}
	if count, isLiteral := node.Count.(*tree.Literal); isLiteral && count.Value == "0" && node.Form == "FETCH" && b.Follows(dialect.Transact) {
		b.failAt(node, fault.Reject("Msg 10744: The number of rows provided for a FETCH clause must be greater than zero."))
	}
	if !b.meansNoLimit(node.Count) {
		q.Limit = b.count(node.Count)
	}
	if !b.meansNoLimit(node.Offset) || b.Follows(dialect.MySQL|dialect.MariaDB) {
		q.Offset = b.count(node.Offset)
	}
}

func (b *binder) meansNoLimit(x tree.Expr) bool {
	literal, isLiteral := x.(*tree.Literal)
	switch {
	case !isLiteral:
		return false
	case literal.Kind == tree.Null:
		return b.Follows(dialect.Postgres | dialect.Snowflake)
	case literal.Value == "18446744073709551615": // as MySQL's manual has it, before an offset
		return b.Follows(dialect.MySQL | dialect.MariaDB)
	}
	return literal.Kind == tree.String && literal.Value == "" && b.Follows(dialect.Snowflake)
}

// count binds a number of rows, or gives nil for nil.
func (b *binder) count(x tree.Expr) *plan.Expr {
	return b.finished(&scope{murky: true}, x, func(e *plan.Expr) *plan.Expr {
		_, isLiteral := x.(*tree.Literal)
		if b.Follows(dialect.MySQL|dialect.MariaDB) && !e.Bound && (!isLiteral || e.Type.Kind != types.Integer) {
			panic(fault.Reject("a row limit must be a whole number, written as it is"))
		}
		if _, isComputed := x.(*tree.Binary); isComputed && b.Follows(dialect.Snowflake|dialect.BigQuery) {
			panic(fault.NotEmulated("a number of rows that is computed, where the manual has only a constant,"))
		}
		return b.Coerce(e, value.BigintType)
	})
}

func splitKeys(keys []plan.SortKey) (values []*plan.Expr, directions []plan.Direction) {
	for _, key := range keys {
		values, directions = append(values, key.Value), append(directions, key.Direction)
	}
	return values, directions
}
