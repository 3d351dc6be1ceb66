package typing

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// DescribeAsDeclared is value.Describe for the error of a database on which TEXT is not the usual type for text.
func (b *Builder) DescribeAsDeclared(t *types.Type) string {
	if t.Name == value.TextType.Name && !b.IsLargeObject(t) {
		return "varchar"
	}
	return value.Describe(t)
}

// VetTriedCast refuses what Snowflake's TRY_CAST and TRY_TO_ functions do: anything but text, a bare NULL too.
func (b *Builder) VetTriedCast(e *plan.Expr, to *types.Type) {
	from := e.Type
	isSame := from.Kind == to.Kind && from.Precision == to.Precision && from.Scale == to.Scale
	isAlike := from.Kind == to.Kind || from.Kind == types.Integer && to.Kind == types.Decimal
	switch {
	case !b.Follows(dialect.Snowflake), from.Kind == types.Text, isSame:
	case e != plan.Null && from.Kind <= types.Any:
	case e.Bound, e.Numeral == "" && isAlike, to.Kind == types.JSON:
		panic(fault.Unsure("TRY_CAST and the TRY_TO_ functions are documented only for text.").At(e.Origin))
	default:
		panic(fault.Reject("001065 (22023): SQL compilation error: Function TRY_CAST cannot be used with arguments of types %s and %s",
			value.Describe(from), value.Describe(to)).At(e.Origin))
	}
}

// AsFilter is AsCondition for the whole of a WHERE, where Snowflake converts less.
func (b *Builder) AsFilter(e *plan.Expr) *plan.Expr {
	isOther := e.Type.Kind.IsNumeric() || e.Type.Kind == types.Text
	if b.Follows(dialect.Snowflake) && isOther && !IsLiteral(e) {
		panic(fault.Reject("SQL compilation error: Invalid data type [%s] for predicate", b.DescribeAsDeclared(e.Type)))
	}
	return b.AsCondition(e)
}

// VetTest gives up on a bare NULL as the whole of a WHERE or a WHEN, which Spark refuses.
func (b *Builder) VetTest(e *plan.Expr) *plan.Expr {
	if b.Follows(dialect.Spark) && e.Type.Kind == types.Unknown {
		panic(fault.NotEmulated("a bare NULL as a condition").At(e.Origin))
	}
	return e
}

// refuseOnTransact raises SQL Server's errors for the conversions that it makes only in a cast, or not at all.
func (b *Builder) refuseOnTransact(e *plan.Expr, to *types.Type, mode value.Mode) {
	if !b.Follows(dialect.Transact) || e.Bound || e.Type.Kind == to.Kind {
		return
	}
	from := e.Type
	isBarred := b.neverConverts(from, to) || b.neverConverts(to, from)
	switch {
	case isBarred && mode == value.Cast:
		panic(fault.Reject("Msg 529: Explicit conversion from data type %s to %s is not allowed.",
			value.Describe(from), value.Describe(to)).At(e.Origin))
	case isBarred:
		b.refuse(e, to, "")
	case mode == value.Store && from.Kind == types.Text && to.Kind == types.Binary && to.Name != "IMAGE":
		panic(fault.Reject("Msg 257: Implicit conversion from data type %s to %s is not allowed. "+
			"Use the CONVERT function to run this query.", b.DescribeAsDeclared(from), value.Describe(to)).At(e.Origin))
	}
}

func (b *Builder) neverConverts(one, other *types.Type) bool {
	isNewerTime := other.Kind == types.Date || other.Kind == types.Time || other.Name == "DATETIME2" || other.Name == "DATETIMEOFFSET"
	return one.Kind.IsNumeric() && (other.Kind == types.UUID || isNewerTime) || one.Kind == types.Date && other.Kind == types.Time
}

// lacksOwnCast reports a cast that other databases have, and the target has not.
func (b *Builder) lacksOwnCast(from, to types.Kind) bool {
	switch {
	case b.Follows(dialect.Redshift):
		return from == types.Boolean && to == types.Text
	case b.Follows(dialect.BigQuery):
		return from == types.JSON && to != types.JSON
	case b.Follows(dialect.Snowflake):
		return from.IsTemporal() && to.IsNumeric() || from.IsNumeric() && to == types.Date
	case b.Follows(dialect.Spark):
		return from == types.Array && to != from && to != types.Text ||
			min(from, to) == types.Boolean && max(from, to).IsTemporal() || min(from, to).IsNumeric() && (max(from, to) == types.Date || to == types.Binary)
	case b.Follows(dialect.Oracle):
		return from.IsTemporal() && to.IsNumeric() || from.IsNumeric() && to.IsTemporal()
	}
	return false
}

// refuseContainer keeps what Snowflake knows to be an OBJECT or an ARRAY out of a column of another type but VARIANT.
func (b *Builder) refuseContainer(e *plan.Expr, to *types.Type, mode value.Mode, column string) {
	if !b.Follows(dialect.Snowflake) || mode != value.Store || column == "" || e.Type.Kind != types.JSON {
		return
	}
	container := e.Type.Name
	if call, isCall := e.Unlabeled().Op.(plan.Call); isCall && dialect.Listed("OBJECT_CONSTRUCT* ARRAY_CONSTRUCT* OBJECT_AGG ARRAY_AGG", call.Name) {
		container, _, _ = strings.Cut(call.Name, "_")
	}
	fits := to.Kind <= types.Any || to.Kind == types.JSON && (to.Name == container || !dialect.Listed("OBJECT ARRAY", to.Name))
	if dialect.Listed("OBJECT ARRAY", container) && !fits {
		about := fault.About{Type: value.Describe(to), Other: strings.ToLower(container), Column: column}
		fault.RefuseAt(e.Origin, dialect.WrongType, about)
	}
}

func hasColumnOf(list []*plan.Expr, typeName string) bool {
	return slices.ContainsFunc(list, func(e *plan.Expr) bool { return e.ColumnName != "" && e.Type.Name == typeName })
}

// VetLength refuses a type with more characters or digits than the target allows.
func VetLength(s *value.Session, t *types.Type) {
	most := 4000
	if t.CodePage {
		most = 8000
	}
	if s.Follows(dialect.Transact) && t.Kind == types.Text && t.Length > most {
		panic(fault.Reject("Msg 131: The size (%d) given to the type '%s' exceeds the maximum allowed (%d).",
			t.Length, strings.ToLower(t.Name), most))
	}
	if s.Follows(dialect.Transact) && (t.Kind == types.Decimal && (t.Precision > 38 || t.Scale > t.Precision) || t.Kind.IsTemporal() && t.Precision > 7) {
		panic(fault.Unsure("The digits of %s are outside those that the manual allows.", value.Describe(t)))
	}
	if s.Follows(dialect.MySQL | dialect.MariaDB) {
		vetMySQLDigits(s, t)
	}
}

func vetMySQLDigits(s *value.Session, t *types.Type) {
	maxScale := 30
	if t.Kind == types.Decimal && s.Follows(dialect.MariaDB) {
		maxScale = 38
	}
	switch {
	case t.Scale > maxScale:
		panic(fault.Reject("Error 1425: Too big scale %d specified. Maximum is %d.", t.Scale, maxScale))
	case t.Kind == types.Decimal && t.Precision > 65, t.Kind.IsTemporal() && t.Precision > 6:
		panic(fault.Reject("Error 1426: Too big precision %d specified.", t.Precision))
	case t.Scale > t.Precision:
		panic(fault.Reject("Error 1427: For float(M,D), double(M,D) or decimal(M,D), M must be >= D."))
	}
}
