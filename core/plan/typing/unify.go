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

// Unify converts alternatives, such as the arms of a CASE or a UNION, to the one type that the target gives them.
func (b *Builder) Unify(list ...*plan.Expr) (*types.Type, []*plan.Expr) {
	if b.Follows(dialect.Transact) {
		list = b.withCountedNumerals(list)
	}
	t := b.CommonType(list...)
	if b.Follows(dialect.Oracle) && hasColumnOf(list, "NVARCHAR2") && hasColumnOf(list, "VARCHAR2") {
		panic(fault.Unsure("In CASE, COALESCE and UNION, Oracle refuses NVARCHAR2 beside VARCHAR2 with ORA-12704."))
	}
	converted := slices.Clone(list)
	if t.Kind == types.Unknown {
		return t, converted
	}
	for i, e := range list {
		if b.mayHideDigits(e) && t.Kind == types.Decimal {
			converted[i] = e.Typed(t)
			continue
		}
		converted[i] = b.Reporting(plan.ReportIfStored, func() *plan.Expr { return b.Coerce(e, t) })
	}
	return t, converted
}

// withCountedNumerals gives the whole literals beside a decimal only the digits that they have.
func (b *Builder) withCountedNumerals(list []*plan.Expr) []*plan.Expr {
	isDecimal := func(e *plan.Expr) bool { return e.Type.Kind == types.Decimal && !b.IsMoney(e.Type) }
	if !slices.ContainsFunc(list, isDecimal) {
		return list
	}
	counted := slices.Clone(list)
	for i, e := range list {
		if e.Type.Kind == types.Integer && e.Numeral != "" {
			counted[i] = b.AsWrittenDecimal(e)
		}
	}
	return counted
}

// AsWrittenDecimal converts a whole literal to a decimal of as many digits.
func (b *Builder) AsWrittenDecimal(numeral *plan.Expr) *plan.Expr {
	return b.Coerce(numeral, value.DecimalOf(max(len(strings.TrimLeft(numeral.Numeral, "-0")), 1), 0))
}

// UnifyRows converts each column of some rows, which are equally long, to one type.
func (b *Builder) UnifyRows(rows [][]*plan.Expr) {
	alternatives := make([]*plan.Expr, len(rows))
	for column := range rows[0] {
		for i, row := range rows {
			alternatives[i] = b.Settle(row[column])
		}
		if b.Follows(dialect.MariaDB) && slices.ContainsFunc(alternatives, isLargeUnsigned) {
			signNulls(alternatives)
		}
		_, converted := b.Unify(alternatives...)
		for i, row := range rows {
			row[column] = converted[i]
		}
	}
}

func isLargeUnsigned(e *plan.Expr) bool {
	return e.Type.Kind == types.Integer && e.Type.Unsigned && e.Type.Bits >= 32
}

// signNulls makes a signed number of each bare NULL, as MariaDB's UNION does.
func signNulls(list []*plan.Expr) {
	for i, e := range list {
		if e.Type.Kind == types.Unknown {
			list[i] = e.Typed(value.WithWholeDigits(value.IntType, 1))
		}
	}
}

// CommonType returns the type that alternatives share.
func (b *Builder) CommonType(list ...*plan.Expr) *types.Type {
	if b.Follows(dialect.Postgres) && len(list) > 0 && shareDeclaredType(list) {
		return list[0].Type
	}
	t := meeting{Builder: b, operator: "UNION or CASE"}.common(list)
	mayHaveType := func(e *plan.Expr) bool { return !Adapts(e) }
	if t.Kind == types.Unknown && b.Follows(dialect.Postgres) && len(list) > 0 && !slices.ContainsFunc(list, mayHaveType) {
		return value.TextType
	}
	return t
}

// meeting is the search for a type that several values can take.
type meeting struct {
	*Builder
	operator  string
	comparing bool
}

func (m meeting) common(list []*plan.Expr) *types.Type {
	t := value.NullType
	isDecimal := func(e *plan.Expr) bool { return e.Type.Kind == types.Decimal }
	numeralsYield := m.Numbers.FractionsAreFloats && slices.ContainsFunc(list, isDecimal)
	// Literals come last, since they yield to the others.
	for _, untyped := range []bool{false, true} {
		for _, e := range list {
			switch {
			case e.Untyped != untyped || e.Type.Kind == types.Unknown:
			case numeralsYield && e.Numeral != "":
			case t.Kind == types.Unknown:
				t = m.widened(e.Type)
			case untyped && (m.Typing == dialect.LiteralsAdapt || t.Kind == types.Text):
				t = m.Unbounded(t)
			default:
				t = m.meet(t, e.Type)
			}
		}
	}
	if single := slices.IndexFunc(list, IsSingle); single >= 0 && !m.comparing && m.Follows(dialect.MySQL|dialect.MariaDB) {
		return m.besideSingle(t, list[single].Type, list)
	}
	return t
}

func isTruth(e *plan.Expr) bool { return e.Type.Kind == types.Boolean }

// IsSingle reports a float of 32 bits.
func IsSingle(e *plan.Expr) bool { return e.Type.Kind == types.Float && e.Type.Bits == 32 }

// besideSingle corrects the type of a choice that holds a FLOAT. On MySQL only a column of type INT makes a double of it.
func (m meeting) besideSingle(t, single *types.Type, list []*plan.Expr) *types.Type {
	widens := func(e *plan.Expr) bool {
		if e.Type.Kind == types.Integer {
			return e.Type.Bits == 32 && e.Column() != nil
		}
		return !IsSingle(e) && e.Type.Kind != types.Unknown && e.Type.Kind != types.Boolean
	}
	switch {
	case t.Kind == types.Text:
		panic(fault.NotEmulated("a choice between a FLOAT and a text"))
	case m.Follows(dialect.MariaDB) && slices.ContainsFunc(list, isTruth):
		return value.FloatType
	case m.Follows(dialect.MySQL) && !value.IsFixedFloat(single) && !slices.ContainsFunc(list, widens):
		return single
	}
	return t
}

func (m meeting) widened(t *types.Type) *types.Type {
	if t.Kind == types.Enum && m.Typing == dialect.TextIsGuessed && !m.comparing {
		return value.TextType
	}
	keepsOwnScale := t.Kind == types.Decimal && m.Numbers.Decimals <= dialect.NinePlaces
	if t.Kind == types.Text || t.Kind == types.Binary || keepsOwnScale {
		return m.Unbounded(t)
	}
	return value.WithoutOwnScale(t)
}

func (m meeting) meet(x, y *types.Type) *types.Type {
	if x.Kind > y.Kind {
		x, y = y, x
	}
	guesses := m.Typing == dialect.TextIsGuessed
	truthAndNumber := x.Kind == types.Boolean && y.Kind.IsNumeric()
	switch {
	case x.Kind == types.Any:
		return x
	case x.Kind.IsNumeric() && y.Kind.IsNumeric():
		return m.meetNumbers(x, y)
	case x.Kind == y.Kind:
		return m.meetAlike(x, y)
	case IsDated(x.Kind) && IsDated(y.Kind):
		return value.WithDigits(y, max(x.Precision, y.Precision))
	case m.Typing == dialect.LiteralsMakeDates && x.Kind == types.Text && y.Kind.IsTemporal():
		return y
	case x.Kind == types.Time && y.Kind == types.Interval:
	case m.refuses(x.Kind, y.Kind):
		fault.Refuse(dialect.NoOperator, fault.About{Name: m.operator, Type: value.Describe(x), Other: value.Describe(y)})
	case x.Kind.IsNumeric() && m.Follows(dialect.Transact) && (m.Ticks(y) || m.neverConverts(x, y)):
		return y // and the conversion refuses the latter
	case truthAndNumber && m.countsBooleans() && y.Unsigned && !m.comparing:
		return m.meetCountedIntegers(value.WithWholeDigits(value.IntType, 1), y)
	case truthAndNumber && m.countsBooleans():
		return value.WithoutOwnScale(y)
	case truthAndNumber && m.Follows(dialect.Snowflake):
		return x
	case y.Kind == types.JSON && m.JSON.Variant:
		return m.Unbounded(x)
	case x.Kind == types.Text && (y.Kind == types.Enum && guesses || y.Kind == types.JSON && m.JSON.IsText):
		return value.TextType
	case x.Kind == types.Text && y.Kind == types.Binary && guesses:
		return value.BinaryType
	case x.Kind == types.Text && (y.Kind == types.Array || y.Kind == types.Struct || y.Kind == types.Interval && m.Follows(dialect.Spark)):
	case x.Kind == types.Text && y.Kind != types.JSON:
		return m.meetText(y)
	case y.Kind == types.Text:
		return m.meetText(x)
	}
	panic(fault.NotEmulated("bringing %s and %s to one type", value.Describe(x), value.Describe(y)))
}

// refuses takes two different kinds, the lesser first.
func (m meeting) refuses(x, y types.Kind) bool {
	textAndOther := x.IsNumeric() && y == types.Text || x == types.Text && y.IsTemporal()
	if x.IsNumeric() && y.IsTemporal() && m.Follows(dialect.Snowflake|dialect.Oracle) {
		return true
	}
	return m.Typing <= dialect.LiteralsAdapt || m.Follows(dialect.Oracle) && !m.comparing && textAndOther
}

func (m meeting) meetAlike(x, y *types.Type) *types.Type {
	switch {
	case x.Kind == types.Text && m.Follows(dialect.Postgres):
		return m.meetPostgresTexts(x, y)
	case x.Kind == types.Text && x.Padded != y.Padded:
		return value.TextType
	case x.Kind.IsTemporal() && (x.Precision < y.Precision || y.KeepsOffset && x.Precision == y.Precision):
		return y
	case x.Kind == types.JSON && x.KeepsText != y.KeepsText && m.Follows(dialect.Postgres):
		fault.Refuse(dialect.NoOperator, fault.About{Name: m.operator, Type: value.Describe(x), Other: value.Describe(y)})
	case x.Kind == types.Array && m.comparing && m.Follows(dialect.Postgres) && !HaveOneType(x.Element, y.Element):
		fault.Refuse(dialect.NoOperator, fault.About{Name: m.operator, Type: value.Describe(x), Other: value.Describe(y)})
	case x.Kind == types.Array:
		return value.ArrayOf(m.CommonType(plan.Null.Typed(x.Element), plan.Null.Typed(y.Element)))
	}
	return m.widened(x)
}

// The first of some alternatives keeps its type. A comparison prefers TEXT, then CHAR.
func (m meeting) meetPostgresTexts(x, y *types.Type) *types.Type {
	switch {
	case !m.comparing:
		return m.widened(x)
	case x.Name == "TEXT" || y.Name == "TEXT" || !x.Padded && !y.Padded:
		return value.TextType
	case x.Padded:
		return m.widened(x)
	}
	return m.widened(y)
}

func (m meeting) meetNumbers(x, y *types.Type) *types.Type {
	switch {
	case y.Kind == types.Float:
		return m.meetFloat(x, y)
	case y.Kind == types.Integer && m.Numbers.Decimals == dialect.FourMorePlaces && !m.comparing:
		return m.meetCountedIntegers(x, y)
	case y.Kind == types.Integer && x.Unsigned != y.Unsigned:
		return value.BigintType
	case y.Kind == types.Integer && x.Bits > y.Bits:
		return x
	case y.Kind == types.Integer:
		return y
	}
	if money := m.MoneyOf(x, y); money != nil && !m.comparing {
		return money
	}
	p1, s1 := m.DigitsOf(x)
	p2, s2 := m.DigitsOf(y)
	if m.comparing || p1 == 0 || p2 == 0 {
		return value.DecimalType
	}
	return m.Decimal(max(p1-s1, p2-s2)+max(s1, s2), max(s1, s2))
}

// meetCountedIntegers is MySQL's way, in which only a decimal holds both a signed and a large unsigned integer.
func (m meeting) meetCountedIntegers(x, y *types.Type) *types.Type {
	p1, _ := value.Digits(x)
	p2, _ := value.Digits(y)
	isLarge := func(t *types.Type, digits int) bool {
		return t.Unsigned && (t.Bits == 64 || t.Bits == 32 && digits >= max(p1, p2) && m.Follows(dialect.MariaDB))
	}
	switch {
	case x.Unsigned != y.Unsigned && (isLarge(x, p1) || isLarge(y, p2)):
		return value.DecimalOf(max(p1, p2), 0)
	case x.Unsigned != y.Unsigned:
		return value.WithWholeDigits(value.BigintType, max(p1, p2))
	case x.Bits > y.Bits:
		return value.WithWholeDigits(x, max(p1, p2))
	}
	return value.WithWholeDigits(y, max(p1, p2))
}

func (m meeting) meetFloat(x, float *types.Type) *types.Type {
	if !m.comparing && (value.IsFixedFloat(x) || value.IsFixedFloat(float)) {
		return value.FloatOf(x, float, 0)
	}
	staysSingle := m.Follows(dialect.Transact) || m.Follows(dialect.Postgres) && !m.comparing
	if x.Kind == types.Float && x.Bits == float.Bits || x.Kind != types.Float && staysSingle {
		return float
	}
	return value.FloatType
}

// meetText returns the type that a text and a value of another type are brought to.
func (m meeting) meetText(other *types.Type) *types.Type {
	guesses := m.Typing == dialect.TextIsGuessed
	switch {
	case guesses && !m.comparing:
		return value.TextType
	case guesses && IsDated(other.Kind) && other.Kind != types.TimestampTZ:
		return value.ComparedTimeType
	case guesses && (other.Kind == types.Boolean || other.Kind == types.Integer):
		return value.DecimalType
	case guesses && other.Kind == types.Float, m.Follows(dialect.Spark) && (other.Kind == types.Decimal || other.Kind == types.Float):
		return value.FloatType
	case other.Kind == types.Integer && m.Numbers.IntegerBits == 0:
		return value.DecimalType
	case m.Follows(dialect.Transact):
		return other
	}
	return m.Unbounded(other)
}
