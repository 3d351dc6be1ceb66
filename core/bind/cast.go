//go:build !lean

package bind

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// typeOf returns the type of a cast or of a declared column of a function.
func (b *binder) typeOf(written *tree.Type) *types.Type {
	t := b.catalog.CastType(written)
	isFraction := func(size string) bool { return strings.Contains(size, ".") }
	hasFractionalSize := t.Kind != types.Enum && slices.ContainsFunc(written.Args, isFraction)
	hasUnknownItems := t.Element != nil && t.Element.Kind == types.Unknown
	if t.Kind == types.Unknown || hasUnknownItems || hasFractionalSize {
		panic(fault.NotEmulated("the type %s", written.Name).At(b.origin(written)))
	}
	typing.VetLength(b.Session, &t)
	return &t
}

// mysqlCastTypes are those that both MySQL and MariaDB take in a cast.
const mysqlCastTypes = "SIGNED* UNSIGNED* CHAR NCHAR DECIMAL DATE DATETIME TIME DOUBLE"

var ownCastTypes = map[dialect.Family]string{dialect.MySQL: " JSON", dialect.MariaDB: " INTEGER INT"}

func (b *binder) cast(s *scope, x *tree.Cast) *plan.Expr {
	b.unread(x.Extras)
	operand, to := b.expr(s, x.X), b.typeOf(x.Type)
	isTried := strings.HasPrefix(x.Form, "TRY_") || x.Form == "SAFE_CAST"
	switch {
	case b.dialect.Has(dialect.TypeLastConvert) && !dialect.Listed(mysqlCastTypes+ownCastTypes[b.Family], x.Type.Name):
		panic(fault.NotEmulated("a cast to %s", x.Type.Name))
	case isTried && b.Follows(dialect.Snowflake):
		b.VetTriedCast(operand, to)
	case b.Follows(dialect.MariaDB) && to.Kind == types.Integer && !to.Unsigned: // INTEGER means SIGNED
		to = value.BigintType
	case b.Follows(dialect.MySQL) && to.Kind == types.JSON && operand.Type.Kind != types.Text && operand != plan.Null:
		panic(fault.NotEmulated("a cast of anything but text to JSON"))
	case to.Kind == types.Text && b.Text.CastIgnoresLength:
		to = value.TextType
	}
	build := func(operand *plan.Expr) *plan.Expr {
		switch {
		case strings.HasSuffix(x.Form, "PARSE"):
			return b.parsed(s, x, operand, to)
		case x.Format != nil && b.Follows(dialect.Oracle):
			return b.castByFormat(s, x, operand, to)
		case x.Format != nil:
			return b.operate("CONVERT", plan.Null.Typed(to), operand, b.expr(s, x.Format))
		case len(x.Type.Args) < 2 && dialect.Listed("DECIMAL NUMERIC NUMBER DEC", x.Type.Name):
			return b.Reporting(plan.ReportRounding, func() *plan.Expr { return b.Cast(operand, to) })
		case len(x.Type.Args) > 0 && to.Kind == types.Text:
			return b.Reporting(plan.ReportUnlessCut, func() *plan.Expr { return b.Cast(operand, to) })
		}
		return b.Cast(operand, to)
	}
	switch {
	case isTried:
		return b.Try(operand, build)
	case x.Form == "VALIDATE_CONVERSION":
		return b.Share(operand, func(operand *plan.Expr) *plan.Expr {
			isValid := b.Or(b.IsNull(operand), b.Not(b.IsNull(b.Try(operand, build))))
			return b.If(isValid, typing.Integer(1), typing.Integer(0))
		})
	case x.OnError != nil:
		return b.Share(operand, func(operand *plan.Expr) *plan.Expr {
			return b.If(b.IsNull(operand), plan.Null, b.Coalesce(b.Try(operand, build), build(b.expr(s, x.OnError))))
		})
	}
	return build(operand)
}

// parsed binds T-SQL's PARSE.
func (b *binder) parsed(s *scope, x *tree.Cast, operand *plan.Expr, to *types.Type) *plan.Expr {
	culture := typing.Text("en-US")
	if x.Format != nil {
		culture = b.expr(s, x.Format)
	}
	return b.operate("PARSE", plan.Null.Typed(to), operand, culture)
}

var formatReaders = map[types.Kind]string{
	types.Integer: "TO_NUMBER", types.Decimal: "TO_NUMBER", types.Timestamp: "TO_TIMESTAMP", types.TimestampTZ: "TO_TIMESTAMP_TZ",
}

// castByFormat binds Oracle's CAST(text AS type, format).
func (b *binder) castByFormat(s *scope, x *tree.Cast, operand *plan.Expr, to *types.Type) *plan.Expr {
	reader := formatReaders[to.Kind]
	if x.Type.Name == "DATE" {
		reader = "TO_DATE"
	}
	if reader == "" {
		panic(fault.NotEmulated("a format in a cast to %s", x.Type.Name))
	}
	return b.Cast(b.function(reader, []*plan.Expr{operand, b.expr(s, x.Format)}), to)
}
