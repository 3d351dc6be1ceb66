//go:build !lean

package bind

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// isRow reports (a, b), or t.* in the place of a value.
func isRow(x tree.Expr) bool {
	switch x := tree.Unparen(x).(type) {
	case *tree.Row:
		return true
	case *tree.Star:
		return x.Table != nil
	}
	return false
}

// requireOneValue gives up on a subquery of several columns that is compared with a row, which MySQL and MariaDB allow.
func (b *binder) requireOneValue(tested, other tree.Expr) {
	isWide := func(x tree.Expr) bool {
		subquery, isSubquery := tree.Unparen(x).(*tree.Subquery)
		if !isSubquery {
			return false
		}
		items := schema.FirstItems(subquery.Query)
		if len(items) != 1 {
			return true
		}
		_, isStar := items[0].Value.(*tree.Star)
		return isStar
	}
	if b.Follows(dialect.MySQL|dialect.MariaDB) && isWide(tested) && (isRow(other) || isWide(other)) {
		panic(fault.NotEmulated("this comparison of rows"))
	}
}

func (b *binder) rowItems(s *scope, x tree.Expr) []*plan.Expr {
	switch x := tree.Unparen(x).(type) {
	case *tree.Row:
		var items []*plan.Expr
		for _, item := range x.Items {
			if star, isStar := item.(*tree.Star); isStar {
				items = append(items, b.rowItems(s, star)...)
			} else {
				items = append(items, b.expr(s, item))
			}
		}
		return items
	case *tree.Star:
		var all shape
		b.visited[x] = true
		b.expand(s, x, &all)
		if all.open || b.catalog.Inferred || !b.Follows(dialect.Postgres) {
			break
		}
		items := make([]*plan.Expr, len(all.columns))
		for i, c := range all.columns {
			items[i] = c.value
		}
		return items
	}
	panic(fault.NotEmulated("this comparison of rows"))
}

// compareRows compares item by item. In an order, the first pair that differs decides.
func (b *binder) compareRows(operator string, left, right []*plan.Expr) *plan.Expr {
	isEquality := operator == "=" || operator == "<>"
	isVolatile := func(e *plan.Expr) bool { return e.Volatility == plan.Volatile }
	hasOthers := b.Follows(dialect.Postgres|dialect.MySQL|dialect.MariaDB) && !slices.ContainsFunc(slices.Concat(left, right), isVolatile)
	if len(left) != len(right) || len(left) == 0 || !isEquality && !hasOthers {
		panic(fault.NotEmulated("this comparison of rows"))
	}
	pairs := func(operator string) []*plan.Expr {
		terms := make([]*plan.Expr, len(left))
		for i := range terms {
			terms[i] = b.compare(operator, left[i], right[i])
		}
		return terms
	}
	switch operator {
	case "=", "<>":
		return b.NotIf(operator == "<>", b.And(pairs("=")...))
	case "IS DISTINCT FROM":
		return b.Or(pairs(operator)...)
	case "IS NOT DISTINCT FROM", "<=>":
		return b.And(pairs(operator)...)
	}
	last := len(left) - 1
	equal, strict := pairs("="), pairs(operator[:1])
	result := b.compare(operator, left[last], right[last])
	for i := last - 1; i >= 0; i-- {
		result = b.Or(strict[i], b.And(equal[i], result))
	}
	return result
}

// inRows binds (a, b) IN ((1, 2), (3, 4)).
func (b *binder) inRows(s *scope, tested []*plan.Expr, list []tree.Expr) *plan.Expr {
	var terms []*plan.Expr
	columns := make([][]*plan.Expr, len(tested))
	for _, row := range list {
		items := b.rowItems(s, row)
		terms = append(terms, b.compareRows("=", tested, items))
		for at, item := range items {
			columns[at] = append(columns[at], item)
		}
	}
	for at, items := range columns {
		b.requireOneKind(tested[at], items)
	}
	return b.Or(terms...)
}

// sameHash binds Snowflake's HASH(a, b) = HASH(x, y) by the arguments, since its algorithm is not published.
// For any other comparison it returns nil.
func (b *binder) sameHash(s *scope, x *tree.Binary) *plan.Expr {
	left, right := b.hashed(x.Left), b.hashed(x.Right)
	if left == nil || len(left) != len(right) || x.Op != "=" && x.Op != "<>" {
		return nil
	}
	terms := make([]*plan.Expr, len(left))
	for i := range terms {
		first, second := b.expr(s, left[i].Value), b.expr(s, right[i].Value)
		kinds := []types.Kind{first.Type.Kind, second.Type.Kind}
		isAlike := kinds[0] == kinds[1] || kinds[0].IsNumeric() && kinds[1].IsNumeric() || slices.Min(kinds) == types.Unknown
		if !isAlike || slices.Contains(kinds, types.Any) || slices.Contains(kinds, types.TimestampTZ) {
			panic(fault.NotEmulated("comparing the HASH of %s with that of %s", value.Describe(first.Type), value.Describe(second.Type)))
		}
		terms[i] = b.Compare(plan.Same, first, second)
	}
	return b.And(terms...)
}

// hashed returns the arguments of a call of HASH, or nil.
func (b *binder) hashed(x tree.Expr) []*tree.Arg {
	if call, isCall := x.(*tree.Call); isCall && b.Follows(dialect.Snowflake) && dialect.Listed("HASH", call.Name.String()) {
		return call.Args
	}
	return nil
}
