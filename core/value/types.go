package value

import (
	"fmt"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/types"
)

// The types of computed values.
var (
	NullType      = &types.Type{Name: "NULL"}
	AnyType       = &types.Type{Kind: types.Any, Name: "ANY"}
	BooleanType   = &types.Type{Kind: types.Boolean, Name: "BOOLEAN"}
	IntType       = &types.Type{Kind: types.Integer, Name: "INTEGER", Bits: 32}
	BigintType    = &types.Type{Kind: types.Integer, Name: "BIGINT", Bits: 64}
	DecimalType   = &types.Type{Kind: types.Decimal, Name: "NUMERIC"}
	FloatType     = &types.Type{Kind: types.Float, Name: "DOUBLE", Bits: 64}
	TextType      = &types.Type{Kind: types.Text, Name: "TEXT"}
	BinaryType    = &types.Type{Kind: types.Binary, Name: "BINARY"}
	DateType      = &types.Type{Kind: types.Date, Name: "DATE"}
	TimeType      = &types.Type{Kind: types.Time, Name: "TIME", Precision: 6}
	TimestampType = &types.Type{Kind: types.Timestamp, Name: "TIMESTAMP", Precision: 6}
	// StrictDecimalType is that in which MySQL reads a text where it does not take an empty one for 0.
	StrictDecimalType = &types.Type{Kind: types.Decimal, Name: DecimalType.Name}
	// ComparedTimeType is that in which a database that guesses at text compares it with a date.
	ComparedTimeType = &types.Type{Kind: types.Timestamp, Name: "DATETIME", Precision: 6}
	InstantType      = &types.Type{Kind: types.TimestampTZ, Name: "TIMESTAMP WITH TIME ZONE", Precision: 6}
	IntervalType     = &types.Type{Kind: types.Interval, Name: "INTERVAL"}
	UUIDType         = &types.Type{Kind: types.UUID, Name: "UUID"}
	JSONType         = &types.Type{Kind: types.JSON, Name: "JSON"}
	JSONTextType     = &types.Type{Kind: types.JSON, Name: "JSON", KeepsText: true}
)

var plainTypes = [...]*types.Type{
	types.Unknown: NullType, types.Any: AnyType, types.Boolean: BooleanType, types.Integer: BigintType,
	types.Decimal: DecimalType, types.Float: FloatType, types.Text: TextType, types.Binary: BinaryType,
	types.Date: DateType, types.Time: TimeType, types.Timestamp: TimestampType, types.TimestampTZ: InstantType,
	types.Interval: IntervalType, types.UUID: UUIDType, types.JSON: JSONType, types.Array: ArrayOf(AnyType),
	types.Struct: AnyType, types.Enum: TextType,
}

func plainType(kind types.Kind) *types.Type { return plainTypes[kind] }

// ArrayOf returns the type of an array.
func ArrayOf(element *types.Type) *types.Type {
	return &types.Type{Kind: types.Array, Name: "ARRAY", Element: element}
}

// DecimalOf returns a decimal type with a fixed scale.
func DecimalOf(precision, scale int) *types.Type {
	return &types.Type{Kind: types.Decimal, Name: "DECIMAL", Precision: max(precision, scale, 1), Scale: scale}
}

// ownScale names a decimal type whose values print with the digits that they came with, until they are computed with.
const ownScale = "DECIMAL AS CHOSEN"

// WithOwnScale returns the type that MySQL gives a choice between decimals.
func WithOwnScale(t *types.Type) *types.Type {
	chosen := *t
	chosen.Name = ownScale
	return &chosen
}

// WithoutOwnScale returns the type that such a choice has once it is computed on or stored.
func WithoutOwnScale(t *types.Type) *types.Type {
	if HasOwnScale(t) {
		return DecimalOf(t.Precision, t.Scale)
	}
	return t
}

// HasOwnScale reports whether a type comes from WithOwnScale.
func HasOwnScale(t *types.Type) bool { return t.Name == ownScale }

// WithDigits returns a date or time type with as many digits of a second.
func WithDigits(t *types.Type, digits int) *types.Type {
	if t.Kind == types.Date || t.Precision == digits {
		return t
	}
	changed := *t
	changed.Precision = digits
	return &changed
}

// Unbounded returns the type without the length, range or digits that a column's declaration gives it.
func (s *Session) Unbounded(t *types.Type) *types.Type {
	switch {
	case t.Kind == types.Decimal:
		return DecimalType
	case t.Kind == types.Binary:
		return BinaryType
	case t.Kind == types.Text && t.Length > 0:
		return &types.Type{Kind: types.Text, Name: t.Name, Padded: t.Padded}
	case t.Kind.IsTemporal() && !s.Ticks(t):
		return WithDigits(t, s.Times.Digits)
	case t.Kind == types.Array:
		return ArrayOf(s.Unbounded(t.Element))
	}
	return t
}

// Digits returns how many digits a number of the type has in all, and after the point.
func Digits(t *types.Type) (precision, scale int) {
	if t.Kind == types.Decimal || t.Kind == types.Integer && t.Precision > 0 {
		return t.Precision, t.Scale
	}
	return max(t.Bits*3/10, 0) + 1 - t.Bits/64, 0
}

// DigitsOf is Digits by the target's own count, which has a spare one for Spark's BIGINT and Db2's INTEGER.
func (s *Session) DigitsOf(t *types.Type) (precision, scale int) {
	if s.Follows(dialect.Spark) && t.Kind == types.Integer && t.Bits == 64 {
		return 20, 0
	}
	if s.Follows(dialect.Db2) && t.Kind == types.Integer && t.Bits == 32 {
		return 11, 0
	}
	return Digits(t)
}

// Bigint returns the type of 64-bit integers.
func Bigint(unsigned bool) *types.Type {
	return &types.Type{Kind: types.Integer, Name: "BIGINT", Bits: 64, Unsigned: unsigned}
}

// WithWholeDigits returns an integer type whose values MySQL knows to have at most so many digits.
func WithWholeDigits(t *types.Type, digits int) *types.Type {
	counted := *t
	counted.Precision = digits
	return &counted
}

// FixedFloat returns MariaDB's type of a float that is shown with so many digits after the point, as ROUND gives it.
func FixedFloat(places int) *types.Type {
	const wholeDigits = 17
	return &types.Type{Kind: types.Float, Name: "DOUBLE", Bits: 64, Precision: wholeDigits + places, Scale: places}
}

// IsFixedFloat reports whether a type comes from FixedFloat.
func IsFixedFloat(t *types.Type) bool { return t.Kind == types.Float && t.Precision > 0 }

// FloatOf returns the type of a float that is computed from two numbers, and shows some more digits than they do.
func FloatOf(a, b *types.Type, morePlaces int) *types.Type {
	isFree := func(t *types.Type) bool { return t.Kind == types.Float && !IsFixedFloat(t) }
	if isFree(a) || isFree(b) || !IsFixedFloat(a) && !IsFixedFloat(b) {
		return FloatType
	}
	return FixedFloat(max(a.Scale, b.Scale) + morePlaces)
}

// Describe names a type in a message.
func Describe(t *types.Type) string {
	name := strings.ToLower(strings.Replace(t.Name, ownScale, "DECIMAL", 1))
	switch {
	case t.Kind == types.Array:
		return "array of " + Describe(t.Element)
	case t.Kind == types.Decimal && t.Precision > 0:
		return fmt.Sprintf("%s(%d,%d)", name, t.Precision, t.Scale)
	case t.Length > 0 && t.Length < 65535:
		return fmt.Sprintf("%s(%d)", name, t.Length)
	}
	return name
}
