//go:build !lean

package bind

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"sqlrehearse/core/builtin"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

func (b *binder) windowFunction(s *scope, node *tree.Call, overloads builtin.Overloads) *plan.Expr {
	b.admitWindow(s)
	inside := s.soFar()
	inside.takesWindows = false
	call, clauses := b.folding(inside, node, overloads)
	window := b.wholeWindow(s, node.Over)
	isRanking := overloads.Are(builtin.Window)
	takesDistinct := b.Follows(dialect.Oracle|dialect.Snowflake|dialect.BigQuery) && window.OrderBy == nil && window.Frame == nil
	switch {
	case node.Distinct && (isRanking || !takesDistinct), isRanking && (clauses.order != nil || clauses.filter != nil):
		panic(fault.NotEmulated("this form of window function"))
	case isRanking && window.OrderBy == nil && b.Follows(dialect.Transact|dialect.Oracle|dialect.Snowflake):
		panic(fault.NotEmulated("%s without ORDER BY", call.Name))
	case b.Follows(dialect.Transact) && call.Name == "STRING_AGG":
		panic(fault.Reject("Msg 4113: The function 'STRING_AGG' is not a valid windowing function."))
	case b.Follows(dialect.MariaDB) && dialect.Listed("JSON_ARRAYAGG JSON_OBJECTAGG", call.Name),
		b.Follows(dialect.MySQL|dialect.MariaDB) && call.Name == "GROUP_CONCAT":
		panic(fault.Reject("Error 1235: This version doesn't yet support '%s() as window function'", call.Name))
	}
	if b.Follows(dialect.MariaDB) { // where a window sees the aliases before it
		inside.place |= dialect.InSortKeys
	}
	partition := b.exprs(inside, window.PartitionBy)
	keys, directions := splitKeys(b.sortKeys(window.OrderBy, func(x tree.Expr) *plan.Expr { return b.expr(inside, x) }))
	op := plan.Window{Partitions: len(partition), Order: directions, Frame: b.impliedFrame(call.Name)}
	if window.Frame != nil {
		op.Frame = b.frame(window.Frame, keys)
	}
	if strings.HasPrefix(call.Name, "LAG ") || strings.HasPrefix(call.Name, "LEAD ") {
		op.Frame = b.impliedFrame(call.Name)
	}
	call.Over = func(f *builtin.Function, t *types.Type, args []*plan.Expr) *plan.Expr {
		if node.Distinct && f.Standard() == "count" {
			f = builtin.CountDistinct
		}
		var all []*plan.Expr
		op.Aggregate, all = clauses.of(f, call.Name, args)
		folded := b.folded(op, t, args, slices.Concat(all, partition, keys))
		if f == builtin.CountDistinct {
			return b.Coalesce(folded, typing.Integer(0))
		}
		if isRanking || b.Follows(dialect.MySQL) { // it comes out of a temporary table
			return b.Settle(folded)
		}
		return folded
	}
	return call.Resolve()
}

// impliedFrame is a function's frame where none is written.
func (b *binder) impliedFrame(function string) plan.Frame {
	whole := plan.Frame{Unit: "ROWS", Start: plan.Bound{Kind: "UNBOUNDED PRECEDING"}, End: plan.Bound{Kind: "UNBOUNDED FOLLOWING"}}
	switch {
	case function == "LAG IGNORE NULLS":
		whole.End = plan.Bound{Kind: "PRECEDING", Offset: 1}
	case function == "LEAD IGNORE NULLS":
		whole.Start = plan.Bound{Kind: "FOLLOWING", Offset: 1}
	case !b.Follows(dialect.Snowflake) || !strings.Contains(function, "_VALUE"):
		return plan.Frame{}
	}
	return whole
}

// wholeWindow adds to a window what it takes from the WINDOW clause.
func (b *binder) wholeWindow(s *scope, node *tree.Window) tree.Window {
	if node.Base == nil {
		return *node
	}
	for _, base := range s.block.node.Windows {
		overrides := node.PartitionBy != nil || node.OrderBy != nil && (base.OrderBy != nil || base.Frame != nil) ||
			node.Frame != nil && base.Frame != nil
		if b.key(base.Name) == b.key(node.Base) && base.Base == nil && !overrides {
			order := slices.Concat(base.OrderBy, node.OrderBy)
			return tree.Window{PartitionBy: base.PartitionBy, OrderBy: order, Frame: cmp.Or(node.Frame, base.Frame)}
		}
	}
	panic(fault.NotEmulated("the window %s", node.Base.Name))
}

// frame binds a window's frame. For a RANGE that is not of whole numbers, it replaces the key by one that is.
func (b *binder) frame(node *tree.Frame, keys []*plan.Expr) plan.Frame {
	isMeasured := node.IsMeasuredRange()
	switch {
	case isMeasured && len(keys) != 1:
		panic(b.rejectOn(dialect.Postgres|dialect.BigQuery, "RANGE with an offset requires exactly one ORDER BY column"))
	case node.Unit == "GROUPS" && len(keys) == 0:
		panic(b.rejectOn(dialect.Postgres, "GROUPS mode requires an ORDER BY clause"))
	case node.Exclude != "" && !b.Follows(dialect.Postgres|dialect.Oracle):
		panic(fault.NotEmulated("EXCLUDE in a window"))
	}
	measure := func(x tree.Expr) int64 {
		offset := b.Literal(b.count(x), "a frame's offset")
		if offset.IsNull() {
			panic(fault.NotEmulated("a frame's offset that is NULL"))
		}
		return offset.Int
	}
	if isMeasured && keys[0].Type.Kind != types.Integer {
		key := keys[0].Type
		measure = func(x tree.Expr) int64 { return b.rangeOffset(x, key) }
		keys[0] = builtin.RangeKey(b.Builder, keys[0])
	}
	bound := func(written *tree.Bound) plan.Bound {
		switch {
		case written == nil:
			return plan.Bound{Kind: "CURRENT ROW"}
		case written.Offset == nil:
			return plan.Bound{Kind: written.Kind}
		}
		offset := measure(written.Offset)
		if offset < 0 {
			panic(b.rejectOn(dialect.Postgres, "invalid preceding or following size in window function"))
		}
		return plan.Bound{Kind: written.Kind, Offset: offset}
	}
	return plan.Frame{Unit: node.Unit, Start: bound(node.Start), End: bound(node.End), Exclude: node.Exclude}
}

// rangeOffset measures an offset as builtin.RangeKey measures a key of a type.
func (b *binder) rangeOffset(x tree.Expr, key *types.Type) int64 {
	offset := b.expr(&scope{murky: true}, x)
	isTimed := key.Kind == types.Interval || key.Kind.IsTemporal() && (key.Kind != types.TimestampTZ || b.Zone == time.UTC)
	switch {
	case key.Kind.IsNumeric() && offset.Untyped && b.Follows(dialect.Postgres):
		offset = b.Coerce(offset, b.Unbounded(key))
	case key.Kind.IsNumeric() && offset.Type.Kind.IsNumeric() && (offset.Type.Kind != types.Float || key.Kind == types.Float):
	case isTimed && (offset.Untyped || offset.Type.Kind == types.Interval) && !b.Follows(dialect.BigQuery):
		offset = b.Coerce(offset, value.IntervalType)
		if key.Kind == types.Time && b.Literal(offset, "a frame's offset").Interval().Days != 0 {
			panic(fault.NotEmulated("a RANGE of days around a time of day"))
		}
	default:
		panic(fault.NotEmulated("a RANGE of %s by %s", value.Describe(key), value.Describe(offset.Type)))
	}
	return builtin.Millionths(b.Literal(offset, "a frame's offset"))
}
