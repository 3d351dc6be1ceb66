package typing

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// Resolved gives a bare NULL or a quoted literal the type text, as PostgreSQL does where nothing tells it another.
func (b *Builder) Resolved(e *plan.Expr) *plan.Expr {
	if b.Follows(dialect.Postgres) && Adapts(e) {
		return e.Typed(value.TextType)
	}
	return e
}

// Adapts reports a bare NULL or a quoted literal, which has no type of its own on PostgreSQL.
func Adapts(e *plan.Expr) bool {
	return !e.Bound && (e.Untyped || e.Type.Kind == types.Unknown && IsLiteral(e))
}

// allowsAlike is Allows for two of PostgreSQL's types of one kind.
func (b *Builder) allowsAlike(from, to *types.Type, mode value.Mode) dialect.Support {
	switch {
	case from.Kind == types.Array:
		return b.Allows(plan.Null.Typed(from.Element), to.Element, mode)
	case from.Kind == types.JSON && from.KeepsText != to.KeepsText && mode == value.Operand:
		return dialect.Absent
	}
	return dialect.Present
}

// postgresCasts tells whether PostgreSQL's catalog has a cast between two types.
func postgresCasts(from, to *types.Type) dialect.Support {
	x, y := from, to
	if x.Kind > y.Kind {
		x, y = y, x
	}
	switch {
	case x.Kind == types.Array && y.Kind == types.Array:
		return postgresCasts(from.Element, to.Element)
	case x.Kind <= types.Any, x.Kind == y.Kind, x.Kind == types.Text, y.Kind == types.Text, y.Kind == types.Struct:
	case x.Kind.IsNumeric() && y.Kind.IsNumeric(), IsDated(x.Kind) && IsDated(y.Kind):
	case x.Kind == types.Boolean && y.Kind == types.Integer && y.Bits == 32:
	case to.Kind == types.Time && (from.Kind == types.Timestamp || from.Kind == types.TimestampTZ):
	case x.Kind == types.Time && y.Kind == types.Interval:
	case from.Kind == types.JSON && !from.KeepsText && (to.Kind.IsNumeric() || to.Kind == types.Boolean):
	case x.Kind == types.Integer && y.Kind == types.Binary, x.Kind == types.Binary && y.Kind == types.UUID: // in newer releases
		return dialect.Unknown
	default:
		return dialect.Absent
	}
	return dialect.Present
}

// HaveOneType reports false only for types that are sure to differ, such as VARCHAR and TEXT.
func HaveOneType(x, y *types.Type) bool {
	return x.Kind <= types.Any || y.Kind <= types.Any || x.Kind == y.Kind && (x.Kind != types.Text || x.Name == y.Name)
}

// Distinguishable returns what the target tells equal values by, in DISTINCT, GROUP BY and UNION.
func (b *Builder) Distinguishable(e *plan.Expr) *plan.Expr {
	if b.Follows(dialect.Postgres) && e.Type.Kind == types.JSON && e.Type.KeepsText {
		panic(fault.Reject("could not identify an equality operator for type json. Cast the value to jsonb."))
	}
	if b.Follows(dialect.BigQuery) && e.Type.Kind == types.JSON {
		panic(fault.Reject("A value of type JSON cannot be compared, as DISTINCT or a group must."))
	}
	return b.Settle(e)
}

// shareDeclaredType reports alternatives that keep their length or their digits, because all are declared with the same.
func shareDeclaredType(list []*plan.Expr) bool {
	first := list[0].Type
	return !slices.ContainsFunc(list, func(e *plan.Expr) bool {
		t, isDeclared := e.Type, e.Column() != nil && e.Column().Table != nil || IsCast(e)
		isAlike := t.Name == first.Name && t.Length == first.Length && t.Precision == first.Precision && t.Scale == first.Scale
		return !isDeclared || !isAlike || t.Kind != types.Text && t.Kind != types.Decimal
	})
}
