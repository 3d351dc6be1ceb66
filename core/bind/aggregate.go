//go:build !lean

package bind

import (
	"slices"
	"strings"

	"sqlrehearse/core/builtin"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
)

// admitItem refuses an item of the select list in a place that takes none of the aggregates or windows that it has.
func (b *binder) admitItem(s *scope, item *plan.Expr) {
	if plan.Has[plan.Aggregate](item) {
		b.admitAggregate(s)
	}
	if plan.Has[plan.Window](item) {
		b.admitWindow(s)
	}
}

func (b *binder) admitAggregate(s *scope) {
	switch {
	case s.inAggregate && b.Follows(dialect.Oracle):
		panic(fault.NotEmulated("an aggregate of an aggregate"))
	case s.inAggregate && b.Follows(dialect.Transact):
		panic(fault.Reject("Msg 130: Cannot perform an aggregate function on an expression containing an aggregate or a subquery."))
	case !s.takesAggregates && s.place == dialect.InWhere && b.Follows(dialect.Transact):
		panic(fault.Reject("Msg 147: An aggregate may not appear in the WHERE clause."))
	case !s.takesAggregates && b.Follows(dialect.Oracle):
		panic(fault.Reject("ORA-00934: group function is not allowed here"))
	case !s.takesAggregates:
		panic(fault.Reject("an aggregate function is not allowed here"))
	}
}

func (b *binder) admitWindow(s *scope) {
	switch {
	case s.takesWindows:
	case b.Follows(dialect.Transact):
		panic(fault.Reject("Msg 4108: Windowed functions can only appear in the SELECT or ORDER BY clauses."))
	case b.Follows(dialect.Oracle):
		panic(fault.Reject("ORA-30483: window functions are not allowed here"))
	default:
		panic(fault.Reject("a window function is not allowed here"))
	}
}

func (b *binder) aggregate(s *scope, node *tree.Call, overloads builtin.Overloads) *plan.Expr {
	inside := s.soFar()
	inside.takesAggregates, inside.takesWindows, inside.inAggregate = false, false, true
	before := len(b.reads)
	call, clauses := b.folding(inside, node, overloads)
	reads := b.reads[before:]
	if len(reads) > 0 && !slices.ContainsFunc(reads, func(r read) bool { return r.depth == b.depth }) {
		panic(fault.NotEmulated("an aggregate of an outer query's columns"))
	}
	b.admitAggregate(s)
	s.block.hasAggregate = true
	call.OfAllRows = s.block.node.GroupBy == nil && !node.Distinct
	call.Over = func(f *builtin.Function, t *types.Type, args []*plan.Expr) *plan.Expr {
		op, all := clauses.of(f, call.Name, args)
		b.doubtConstantsOf(op, args)
		return b.folded(op, t, args, all)
	}
	return call.Resolve()
}

// doubtConstantsOf notes those that MySQL and MariaDB may compute while they set up an aggregate's own table.
func (b *binder) doubtConstantsOf(op plan.Aggregate, args []*plan.Expr) {
	if !b.Follows(dialect.MySQL|dialect.MariaDB) || op.Name != "GROUP_CONCAT" && !op.Distinct {
		return
	}
	for _, arg := range args {
		if arg.Volatility == plan.Immutable {
			b.Doubtful = append(b.Doubtful, arg)
		}
	}
}

func (b *binder) folded(op plan.Op, t *types.Type, own, all []*plan.Expr) *plan.Expr {
	e := b.NewVolatile(plan.PerRow, op, t, all...)
	e.Collation = nil
	if len(own) > 0 && !t.Kind.IsNumeric() {
		e.Collation = own[0].Collation
	}
	return e
}

// foldClauses is what a call says about the rows that it folds.
type foldClauses struct {
	distinct bool
	order    []plan.SortKey
	filter   *plan.Expr
}

func (c foldClauses) of(f *builtin.Function, name string, args []*plan.Expr) (plan.Aggregate, []*plan.Expr) {
	keys, directions := splitKeys(c.order)
	op := plan.Aggregate{
		Function: f, Name: name, Arity: len(args), Distinct: c.distinct, Order: directions, Filtered: c.filter != nil,
	}
	all := slices.Concat(args, keys)
	if c.filter != nil {
		all = append(all, c.filter)
	}
	return op, all
}

// folding binds the arguments and clauses of an aggregate or a window function.
func (b *binder) folding(s *scope, node *tree.Call, overloads builtin.Overloads) (*builtin.Call, foldClauses) {
	isStringAgg := strings.EqualFold(node.Name.String(), "STRING_AGG")
	switch {
	case b.Follows(dialect.Transact) && isStringAgg && (node.Distinct || node.OrderBy != nil):
		panic(fault.Reject("Msg 102: Incorrect syntax. STRING_AGG takes no DISTINCT, " +
			"and its order goes in WITHIN GROUP (ORDER BY ...)."))
	case node.Nulls == "RESPECT" && overloads.Are(builtin.Aggregate) && !strings.EqualFold(node.Name.String(), "ARRAY_AGG"):
		panic(fault.NotEmulated("RESPECT NULLS"))
	case node.OrderBy != nil && b.Follows(dialect.Snowflake|dialect.Transact|dialect.Redshift|dialect.Oracle) &&
		dialect.Listed("LISTAGG STRING_AGG ARRAY_AGG", node.Name.String()):
		panic(fault.Reject("syntax error at ORDER BY: %s takes its order after it, in WITHIN GROUP (ORDER BY ...)", node.Name))
	case len(node.Args) == 0 && overloads.Are(builtin.Aggregate) && !isOrderedSet(node), b.misplacesOrder(node):
		panic(fault.NotEmulated("this form of %s", node.Name))
	}
	call := b.arguments(s, node, overloads)
	isPerRow := func(e *plan.Expr) bool { return e.Volatility > plan.Stable }
	if node.Distinct && len(call.Args) > 1 && slices.ContainsFunc(call.Args[1:], isPerRow) {
		panic(fault.NotEmulated("DISTINCT on several arguments"))
	}
	if node.Distinct && len(call.Args) > 0 && b.Follows(dialect.Postgres) {
		call.Args[0] = b.Distinguishable(call.Args[0])
	}
	clauses := foldClauses{distinct: node.Distinct, filter: b.condition(s, node.Filter)}
	clauses.order = b.sortKeys(slices.Concat(node.OrderBy, node.WithinGroup, keptOrder(node)), func(x tree.Expr) *plan.Expr {
		if _, isConstant := x.(*tree.Literal); isConstant {
			panic(fault.NotEmulated("ordering an aggregate by a constant"))
		}
		key := b.expr(s, x)
		if node.Distinct && !slices.ContainsFunc(call.Args, equalTo(key)) {
			panic(b.rejectOn(dialect.Postgres|dialect.BigQuery|dialect.Snowflake,
				"in an aggregate with DISTINCT, ORDER BY expressions must appear in argument list"))
		}
		return key
	})
	switch keys, _ := splitKeys(clauses.order); {
	case isOrderedSet(node):
		call.Args, call.Keywords = append(keys, call.Args...), nil
	case node.Keep != nil:
		call.Args = append(call.Args, keys...)
	}
	return call, clauses
}

// isOrderedSet reports an aggregate whose values are those of WITHIN GROUP.
func isOrderedSet(node *tree.Call) bool {
	return len(node.WithinGroup) == 1 && dialect.Listed("PERCENTILE_* MODE", node.Name.Last().Name)
}

// misplacesOrder reports a clause that the target may not take with this function.
func (b *binder) misplacesOrder(node *tree.Call) bool {
	name := node.Name.Last().Name
	if dialect.Listed("PERCENTILE_*", name) && b.Follows(dialect.Transact|dialect.BigQuery) && node.Over == nil {
		return true
	}
	isList := dialect.Listed("LISTAGG STRING_AGG ARRAY_AGG ARRAYAGG", name)
	takesGroup := isOrderedSet(node) || isList && !b.Follows(dialect.Postgres)
	isPlainOnMySQL := b.Follows(dialect.MySQL) && dialect.Listed("JSON_* STD* VAR* BIT_* ANY_VALUE", name)
	return node.WithinGroup != nil && !takesGroup || isPlainOnMySQL && (node.OrderBy != nil || node.Distinct)
}

func keptOrder(node *tree.Call) []*tree.Order {
	if node.Keep == nil {
		return nil
	}
	return node.Keep.OrderBy
}

func equalTo(e *plan.Expr) func(*plan.Expr) bool {
	return func(other *plan.Expr) bool { return plan.Equal(e, other) }
}
