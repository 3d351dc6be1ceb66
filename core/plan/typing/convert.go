package typing

import (
	"cmp"
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// Coerce converts an operand without a cast, if the target would.
func (b *Builder) Coerce(e *plan.Expr, to *types.Type) *plan.Expr {
	return b.implicit(e, to, value.Operand, "")
}

// Store converts a value for a column, if the target would.
func (b *Builder) Store(e *plan.Expr, to *types.Type, column string) *plan.Expr {
	if column != "" && value.IsFixedFloat(e.Type) { // a column takes the number, and not its text
		e = e.Typed(value.FloatType)
	}
	if to.Kind == types.Text && value.HasOwnScale(e.Type) && slices.ContainsFunc(e.Unlabeled().Args, choosesPlainly) {
		panic(fault.NotEmulated("the text of a choice within a choice, which may keep fewer places,"))
	}
	if column != "" && to.Kind == types.Text {
		e = b.InFull(e)
	}
	return b.implicit(e, to, value.Store, column)
}

// Cast converts a value because the statement says so.
func (b *Builder) Cast(e *plan.Expr, to *types.Type) *plan.Expr {
	switch b.casts(e, to) {
	case dialect.Absent:
		b.refuse(e, to, "")
	case dialect.Unknown:
		panic(fault.NotEmulated("a cast of %s to %s", value.Describe(e.Type), value.Describe(to)))
	}
	if to.Kind == types.Integer && b.Follows(dialect.MariaDB) {
		to = value.WithWholeDigits(to, castDigits(e))
	}
	if to.Kind == types.Integer && e.Type.Kind == types.Float && IsCast(e) && b.Follows(dialect.MySQL) {
		panic(fault.NotEmulated("a cast to a float and then to an integer, which MySQL cuts in place of rounding,"))
	}
	if value.IsFixedFloat(to) {
		panic(fault.NotEmulated("a cast to a float with a number of digits"))
	}
	if to.Kind == types.Time {
		e = b.KnownClock(e)
	}
	b.refuseOnTransact(e, to, value.Cast)
	cast := *b.Convert(e, to, value.Cast, "")
	cast.Numeral, cast.Width = "", cmp.Or(to.Length, plan.AnyWidth)
	isMySQLText := to.Kind == types.Text && b.Follows(dialect.MySQL|dialect.MariaDB)
	if isMySQLText {
		cast.Collation = nil // it has the connection's
	}
	_, isFree := cast.Op.(plan.Relabel)
	_, isConst := cast.Op.(plan.Const)
	if isFree && e.Type.Name != to.Name || isMySQLText && (isFree || isConst) {
		cast.Op, cast.Args = plan.Relabel{IsCast: true}, []*plan.Expr{e}
	}
	return &cast
}

// castDigits counts the digits that MariaDB provides for an integer that is cast from an expression.
func castDigits(e *plan.Expr) int {
	const ofFloat = 22
	constant, isConstant := e.Op.(plan.Const)
	switch kind := e.Type.Kind; {
	case kind == types.Integer || kind == types.Decimal || kind == types.Boolean:
		precision, _ := value.Digits(e.Type)
		return precision
	case isConstant && (kind != types.Float || e.Numeral != ""):
		return max(len(constant.Value.Text), len(e.Numeral), 1)
	case kind == types.Text && e.Type.Length > 0:
		return e.Type.Length
	}
	return ofFloat
}

// casts tells whether the target has a cast. If we know of nothing against one, the conversion of the value decides.
func (b *Builder) casts(e *plan.Expr, to *types.Type) dialect.Support {
	switch {
	case b.Typing <= dialect.LiteralsAdapt && (lacksCast(e.Type.Kind, to.Kind) || lacksCast(to.Kind, e.Type.Kind)):
		return dialect.Absent
	case e.Bound:
	case b.Follows(dialect.Postgres):
		return postgresCasts(e.Type, to)
	case b.Follows(dialect.Redshift) && e.Type.Kind == types.Text && !e.Untyped && to.Kind == types.Boolean:
		return dialect.Unknown // it is reported to take only a literal
	case b.lacksOwnCast(e.Type.Kind, to.Kind):
		return dialect.Absent
	}
	return dialect.Present
}

func lacksCast(number, other types.Kind) bool {
	return number.IsNumeric() && (other.IsTemporal() || other == types.Boolean && number != types.Integer)
}

func (b *Builder) refuse(e *plan.Expr, to *types.Type, column string) {
	about := fault.About{Type: value.Describe(to), Other: value.Describe(e.Type), Column: column}
	fault.RefuseAt(e.Origin, dialect.WrongType, about)
}

func (b *Builder) implicit(e *plan.Expr, to *types.Type, mode value.Mode, column string) *plan.Expr {
	b.refuseOnTransact(e, to, mode)
	b.refuseContainer(e, to, mode, column)
	switch b.Allows(e, to, mode) {
	case dialect.Absent:
		b.refuse(e, to, column)
	case dialect.Unknown:
		panic(fault.NotEmulated("using %s as %s", value.Describe(e.Type), value.Describe(to)).At(e.Origin))
	}
	return b.Convert(e, to, mode, column)
}

// IsDated reports whether values of a kind have a date.
func IsDated(kind types.Kind) bool { return kind.IsTemporal() && kind != types.Time }

// IsScalar reports whether values of a kind are single, and are written as text.
func IsScalar(kind types.Kind) bool {
	return kind >= types.Boolean && kind <= types.UUID && kind != types.Binary
}

func isTextual(kind types.Kind) bool { return kind == types.Text || kind == types.JSON }

// Allows tells whether the target converts an expression to a type without being asked to.
func (b *Builder) Allows(e *plan.Expr, t *types.Type, mode value.Mode) dialect.Support {
	from, to := e.Type.Kind, t.Kind
	onlyIf := func(allowed bool) dialect.Support {
		switch {
		case allowed:
			return dialect.Present
		case mode == value.Store || IsScalar(from) && IsScalar(to):
			return dialect.Absent
		}
		return dialect.Unknown
	}
	numbers, textual := from.IsNumeric() && to.IsNumeric(), isTextual(from) || isTextual(to)
	switch {
	case from == to && b.Follows(dialect.Postgres) && !e.Bound:
		return b.allowsAlike(e.Type, t, mode)
	case from == to, from <= types.Any, to <= types.Any, e.Bound && (textual || numbers):
		return dialect.Present
	case b.Typing == dialect.LiteralsMakeDates:
		widens := numbers && (from < to || e.Numeral != "" && to == types.Decimal)
		return onlyIf(widens || e.Untyped && to.IsTemporal() || from == types.Date && to == types.Timestamp)
	case numbers, IsDated(from) && to.IsTemporal():
		return dialect.Present
	case b.Typing == dialect.LiteralsAdapt && min(from, to) == types.Time && max(from, to) == types.Interval:
		return dialect.Unknown
	case b.Typing == dialect.LiteralsAdapt:
		return onlyIf(e.Untyped || to == types.Text && mode == value.Store)
	case to == types.JSON && b.JSON.RefusesText && mode == value.Store:
		return onlyIf(t.Name == "VARIANT" && (from.IsNumeric() || from == types.Boolean))
	case (from == types.Array || from == types.Struct) && mode == value.Operand:
	case textual, b.Typing == dialect.TextIsGuessed, from.IsNumeric() && to == types.Boolean:
		return dialect.Present
	case from == types.Boolean && to.IsNumeric() && b.countsBooleans():
		return dialect.Present
	case from == types.Boolean && to.IsNumeric() && b.Follows(dialect.Snowflake) && mode == value.Store && !e.Bound:
		return dialect.Absent
	case from.IsNumeric() && to.IsTemporal():
		return onlyIf(b.Ticks(t))
	}
	return dialect.Unknown
}

func (b *Builder) countsBooleans() bool { return b.BooleansAreNumbers || b.Follows(dialect.Redshift) }

// holdsAll reports whether every value of one type is a value of another as it stands.
func holdsAll(from, to *types.Type) bool {
	switch {
	case from == to, from.Kind == types.Unknown, from.Kind == types.Boolean && to.Kind == types.Integer:
		return true
	case from.Kind != to.Kind:
		return false
	}
	switch from.Kind {
	case types.Any, types.Boolean, types.Date, types.Interval, types.UUID:
		return true
	case types.Integer:
		return from.Unsigned == to.Unsigned && from.Bits <= to.Bits || from.Unsigned && from.Bits < to.Bits
	case types.Float:
		return from.Bits <= to.Bits
	case types.Decimal:
		return to.Precision == 0
	case types.Text:
		return to.Length == 0 && !to.CodePage && to.Name != value.ThreeByteText && (to.Padded || !from.Padded)
	case types.Time, types.Timestamp, types.TimestampTZ:
		isFiner := from.Precision < to.Precision && from.KeepsOffset == to.KeepsOffset
		return isFiner || from.Precision == to.Precision && from.Name == to.Name
	}
	return false
}

// Convert converts without asking whether the target allows it.
func (b *Builder) Convert(e *plan.Expr, to *types.Type, mode value.Mode, column string) *plan.Expr {
	if e.Numeral != "" && e.Type.Kind == types.Float && to.Kind == types.Decimal && b.Numbers.FractionsAreFloats {
		digits := Text(e.Numeral) // such a literal keeps them all
		digits.Origin = e.Origin
		e = digits
	}
	if holdsAll(e.Type, to) && (mode == value.Operand || to.Kind != types.Decimal) {
		return e.Typed(to)
	}
	isOperandText := to.Kind == types.Text && mode != value.Cast && column == ""
	if isOperandText && b.Follows(dialect.MySQL) && isSearch(e) && slices.ContainsFunc(e.Unlabeled().Args, hasCollation) {
		panic(fault.NotEmulated(searchAsText))
	}
	defer func(laziness int) { b.laziness = laziness }(b.laziness)
	if e.Untyped && e.Volatility == plan.Immutable && b.Typing <= dialect.LiteralsAdapt && to.Length == 0 && !b.trying {
		b.laziness = 0 // the literal is read when the statement is
	}
	if e.Untyped && to == value.ComparedTimeType && b.Follows(dialect.MySQL) {
		b.laziness = 0 // and so is one that MySQL compares with a date
	}
	volatility := plan.Immutable
	if b.Follows(dialect.Postgres) && to.Kind == types.Text && (e.Type.Kind.IsTemporal() || e.Type.Kind == types.Interval) {
		volatility = plan.Stable // a setting decides how it is written
	}
	op := plan.Convert{Mode: mode, Column: column, Report: b.report, Written: b.At, MayPass: b.mayPass(e, to, mode)}
	converted := b.NewVolatile(volatility, op, to, e)
	if e.Type.Kind == types.Binary && to.Kind == types.Text && mode == value.Operand && b.Text.BinaryIsText {
		converted.Collation = ofBytes
	}
	if e.Type.Kind == types.JSON && to.Kind == types.Text && mode != value.Cast && b.Follows(dialect.MySQL) {
		converted.Collation = plan.DocumentCollation
	}
	if e.Origin.Len() > 0 {
		converted.Span, converted.Origin = e.Origin, e.Origin
	}
	return converted
}

// AsText converts an operand to text without a length.
func (b *Builder) AsText(e *plan.Expr) *plan.Expr { return b.Coerce(e, value.TextType) }

// Spell converts a value to text for a function that joins values of any type.
func (b *Builder) Spell(e *plan.Expr) *plan.Expr {
	switch {
	case e.Type.Kind == types.Binary:
		panic(fault.NotEmulated("joining bytes"))
	case b.Typing == dialect.LiteralsMakeDates:
		return b.Convert(e, value.TextType, value.Cast, "")
	}
	return b.Store(e, value.TextType, "")
}

// NumberType is the type that a value gets where any number will do.
func (b *Builder) NumberType(e *plan.Expr) *types.Type {
	switch kind := e.Type.Kind; {
	case kind.IsNumeric():
		return e.Type
	case kind == types.Boolean && b.Numbers.Decimals == dialect.FourMorePlaces:
		return value.WithWholeDigits(value.BigintType, 1)
	case kind == types.Boolean:
		return b.WholeType()
	case kind == types.Enum && b.Follows(dialect.MariaDB):
		return value.WithWholeDigits(value.BigintType, 5)
	case kind == types.Any:
		return value.DecimalType
	case kind.IsTemporal() && b.Typing == dialect.TextIsGuessed:
		panic(fault.NotEmulated("a date as a number"))
	case kind == types.JSON, b.Typing == dialect.TextIsGuessed, b.Follows(dialect.Transact | dialect.Spark):
		return value.FloatType
	case e.Untyped && !e.Bound && b.Typing == dialect.LiteralsAdapt, b.Follows(dialect.Postgres) && Adapts(e):
		return value.FloatType
	}
	return value.DecimalType
}

// AsNumber leaves a number as it is, and converts anything else to one.
func (b *Builder) AsNumber(e *plan.Expr) *plan.Expr {
	if e.Type.Kind.IsNumeric() {
		return e
	}
	return b.Coerce(e, b.NumberType(e))
}

// TickType is SQL Server's DATETIME.
var TickType = &types.Type{Kind: types.Timestamp, Name: "DATETIME", Precision: 3}

// MomentType is the type that a value gets where any date or time will do.
func (b *Builder) MomentType(e *plan.Expr) *types.Type {
	switch {
	case e.Type.Kind.IsTemporal():
		return e.Type
	case e.Type.Kind == types.JSON && b.Follows(dialect.MariaDB):
		panic(fault.NotEmulated("a JSON value as a date"))
	case b.Typing <= dialect.LiteralsAdapt || b.Follows(dialect.Spark):
		return value.InstantType
	case b.Follows(dialect.Transact) && e.Type.Kind.IsNumeric():
		return TickType
	}
	return value.WithDigits(value.TimestampType, b.Times.Digits)
}

// AsMoment leaves a date or time as it is, and converts anything else to one.
func (b *Builder) AsMoment(e *plan.Expr) *plan.Expr {
	if e.Type.Kind.IsTemporal() {
		return e
	}
	return b.Coerce(e, b.MomentType(e))
}

// AsCondition converts a value that is used as a truth.
func (b *Builder) AsCondition(e *plan.Expr) *plan.Expr {
	switch {
	case e.Type == value.BooleanType:
		return e
	case (e.Type.Kind == types.Text || e.Type.Kind == types.Enum) && b.Typing == dialect.TextIsGuessed:
		e = b.AsNumber(e)
	case e.Type.Kind == types.JSON && b.Follows(dialect.MySQL):
		panic(fault.NotEmulated("a JSON value as a truth"))
	case e.Type.Kind.IsNumeric() && b.Follows(dialect.Spark):
		b.refuse(e, value.BooleanType, "")
	}
	return b.Coerce(e, value.BooleanType)
}

// Settle drops the digits that a quotient carries beyond those that it shows.
func (b *Builder) Settle(e *plan.Expr) *plan.Expr {
	if !b.mayHideDigits(e) {
		return e
	}
	return b.New(plan.Convert{Mode: value.Operand, Report: plan.ReportNothing}, e.Type, e)
}

// BesideWindow settles a quotient that MySQL puts in a temporary table, because the other operand waits for a window.
func (b *Builder) BesideWindow(e, other *plan.Expr) *plan.Expr {
	isKept := b.mayHideDigits(e) && e.Volatility > plan.Stable && divides(e)
	if isKept && plan.Has[plan.Window](other) && !plan.Has[plan.Window](e) {
		return b.Settle(e)
	}
	return e
}

// InFull makes those digits count in a comparison.
func (b *Builder) InFull(e *plan.Expr) *plan.Expr {
	if !b.mayHideDigits(e) {
		return e
	}
	return e.Typed(value.DecimalType)
}

// WithOwnDigits takes back the zeros that a number has gained from the type of its alternatives. MySQL only shows them.
func (b *Builder) WithOwnDigits(given, unified *plan.Expr) *plan.Expr {
	isExact := given.Type.Kind == types.Integer || given.Type.Kind == types.Decimal
	if b.Numbers.Decimals != dialect.FourMorePlaces || unified.Type.Kind != types.Decimal || !isExact {
		return unified
	}
	return b.Convert(given, value.DecimalType, value.Operand, "").Typed(unified.Type)
}

func (b *Builder) mayHideDigits(e *plan.Expr) bool {
	return b.Numbers.Decimals == dialect.FourMorePlaces && e.Type.Kind == types.Decimal && e.ColumnName == "" && e.Numeral == ""
}
