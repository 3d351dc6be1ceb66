package value

import (
	"cmp"
	"math"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/types"
)

// ArithmeticType returns the type of a op b for two numeric types, where op is one of + - * / %.
func (s *Session) ArithmeticType(op byte, a, b *types.Type) *types.Type {
	rules, whole := &s.Numbers, a.Kind == types.Integer && b.Kind == types.Integer
	switch {
	case op == '/' && (IsFixedFloat(a) || IsFixedFloat(b)):
		return FloatOf(a, b, 4)
	case IsFixedFloat(a) || IsFixedFloat(b):
		return FloatOf(a, b, 0)
	case a.Kind == types.Float && b.Kind == types.Float && a.Bits == b.Bits && rules.FloatStyle != dialect.BareExponent:
		return a
	case a.Kind == types.Float || b.Kind == types.Float, whole && op == '/' && rules.IntegerDivision == dialect.FloatQuotient:
		return FloatType
	case whole && (op != '/' || rules.IntegerDivision == dialect.WholeQuotient):
		if rules.IntegerBits != 32 {
			return s.wideResult(op, a, b)
		} else if a.Bits >= b.Bits {
			return a
		}
		return b
	}
	if money := s.MoneyOf(a, b); money != nil {
		return money
	}
	p1, s1 := s.DigitsOf(a)
	p2, s2 := s.DigitsOf(b)
	switch {
	case p1 == 0 || p2 == 0:
		return DecimalType
	case op == '*' && rules.Decimals == dialect.SixMorePlaces:
		return s.bounded(p1+p2, min(s1+s2, max(s1, s2, 12)))
	case op == '*' && (rules.Decimals == dialect.FourMorePlaces || rules.Decimals == dialect.ThirtyOneDigits):
		return s.bounded(p1+p2, s1+s2)
	case op == '*':
		return s.bounded(p1+p2+1, s1+s2)
	case op == '%' && rules.Decimals == dialect.FourMorePlaces:
		return s.bounded(max(p1, p2), max(s1, s2))
	case op == '%' && rules.Decimals == dialect.AtLeastSix:
		return s.bounded(min(p1-s1, p2-s2)+max(s1, s2), max(s1, s2))
	case op != '/':
		return s.bounded(max(p1-s1, p2-s2)+max(s1, s2)+1, max(s1, s2))
	}
	scale := s1 + 4
	switch rules.Decimals {
	case dialect.SixMorePlaces:
		scale = max(s1, min(s1+6, 12))
	case dialect.AtLeastSix:
		scale = max(6, s1+p2+1)
	case dialect.AtLeastFour:
		scale = max(4, s1+p2-s2+1)
	case dialect.ThirtyOneDigits:
		scale = 31 - p1 + s1 - s2
	}
	if scale < 0 {
		panic(fault.Unsure("This quotient would have a negative scale, which Db2 refuses as SQL0419N unless it is set to keep 3 places."))
	}
	return s.bounded(p1-s1+s2+scale, scale)
}

// wideResult is the type of a op b for two integers, on a database that computes with 64 bits.
func (s *Session) wideResult(op byte, a, b *types.Type) *types.Type {
	t := Bigint(a.Unsigned || b.Unsigned && op != '%')
	p1, _ := Digits(a)
	p2, _ := Digits(b)
	switch {
	case s.Numbers.Decimals != dialect.FourMorePlaces:
		return t
	case op == '*':
		return WithWholeDigits(t, p1+p2)
	case op == '%':
		return WithWholeDigits(t, max(p1, p2))
	}
	return WithWholeDigits(t, max(p1, p2)+1)
}

// bounded cuts a computed decimal type down to what the target can hold.
func (s *Session) bounded(precision, scale int) *types.Type {
	switch rule := s.Numbers.Decimals; {
	case rule == dialect.FourMorePlaces && s.Follows(dialect.MariaDB):
		return DecimalOf(min(precision, 65), min(scale, 38))
	case rule == dialect.FourMorePlaces:
		return DecimalOf(min(precision, 65), min(scale, 30))
	case rule == dialect.ThirtyOneDigits:
		return DecimalOf(min(precision, 31), min(scale, 31))
	case precision > 38 && rule == dialect.AtLeastSix:
		scale = max(38-(precision-scale), min(scale, 6))
	case precision > 38 && rule == dialect.AtLeastFour:
		scale = max(38-(precision-scale), min(scale, 4))
	}
	return s.Decimal(min(precision, 38), scale)
}

// Compute returns a op b for two numbers, in the type that ArithmeticType gave.
func (s *Session) Compute(op byte, a, b Value, result *types.Type) Value {
	if !a.IsFinite() || !b.IsFinite() {
		return s.computeNonFinite(op, a, b, result)
	}
	if (op == '/' || op == '%') && b.Real() == 0 {
		if s.Typing != dialect.TextIsGuessed || s.Writing {
			fault.Refuse(dialect.DivisionByZero, fault.About{})
		}
		return Null
	}
	switch result.Kind {
	case types.Float:
		return computeFloat(op, a.Real(), b.Real(), result)
	case types.Integer:
		if max(a.Int, b.Int) < 1<<31 && min(a.Int, b.Int) > -1<<31 {
			return s.Whole(Int(computeSmall(op, a.Int, b.Int)), result)
		}
	}
	x, y, out := a.Decimal(), b.Decimal(), new(apd.Decimal)
	// Without a precision these are exact, and checked bounds their size.
	switch op {
	case '+':
		_, _ = exact.Add(out, x, y)
	case '-':
		_, _ = exact.Sub(out, x, y)
	case '*':
		_, _ = exact.Mul(out, x, y)
	case '%':
		_, _ = exact.Mul(out, divide(x, y, 0, apd.RoundDown), y)
		_, _ = exact.Sub(out, x, out)
	default:
		out = s.quotient(x, y, result)
	}
	switch rule := s.Numbers.Decimals; {
	case result.Kind == types.Integer:
		return s.Whole(Decimal(out), result)
	case op == '%' && out.IsZero() && x.Negative && !x.IsZero() && s.Follows(dialect.MariaDB):
		panic(fault.NotEmulated("a remainder of 0 that may keep its sign"))
	case rule == dialect.FourMorePlaces && out.IsZero() && s.givesBareZero(op, x, y):
		out = new(apd.Decimal)
	case rule == dialect.NinePlaces && out.Exponent < -9:
		out = Rescale(out, 9, apd.RoundHalfUp)
	case rule == dialect.FortyDigits && out.NumDigits() > 40:
		out = Rescale(out, 40-int(out.NumDigits())-int(out.Exponent), apd.RoundHalfUp)
	case rule > dialect.FourMorePlaces && result.Precision > 0:
		out = Rescale(out, result.Scale, apd.RoundHalfUp)
	}
	return Decimal(checked(out))
}

// givesBareZero reports whether a result of 0 has no places on MySQL or MariaDB, whatever its type shows.
func (s *Session) givesBareZero(op byte, x, y *apd.Decimal) bool {
	switch op {
	case '+':
		return x.Negative != y.Negative
	case '-':
		return x.Negative == y.Negative
	case '*':
		return x.Negative != y.Negative || s.Follows(dialect.MySQL)
	}
	return x.IsZero() || op == '%' && s.Follows(dialect.MySQL)
}

func computeSmall(op byte, a, b int64) int64 {
	switch op {
	case '+':
		return a + b
	case '-':
		return a - b
	case '*':
		return a * b
	case '/':
		return a / b
	}
	return a % b
}

// Whole returns a whole number as an integer of the type, or raises the target's overflow.
func (s *Session) Whole(number Value, t *types.Type) Value {
	n, fits := number.Int, true
	if number.Kind != types.Integer {
		var err error
		n, err = number.Decimal().Int64()
		fits = err == nil
	}
	if least, greatest := IntegerRange(t); !fits || n < least || n > greatest {
		if s.Numbers.IntegerBits == 0 || t.Unsigned && t.Bits == 64 && number.Real() > 0 {
			panic(fault.NotEmulated("a whole number outside the range of a signed 64-bit integer"))
		}
		fault.Refuse(dialect.OutOfRange, fault.About{Value: s.Print(number, DecimalType), Type: Describe(t)})
	}
	return Int(n)
}

func computeFloat(op byte, a, b float64, result *types.Type) Value {
	var f float64
	switch op {
	case '+':
		f = a + b
	case '-':
		f = a - b
	case '*':
		f = a * b
	case '/':
		f = a / b
	default:
		f = math.Mod(a, b)
	}
	if result.Bits == 32 {
		f = float64(float32(f))
	}
	return shownInFull(Float(f), result)
}

// shownInFull gives up on a float with more digits than its type shows. Where they are dropped hangs on the plan.
func shownInFull(v Value, t *types.Type) Value {
	if IsFixedFloat(t) && -int(v.Decimal().Exponent) > t.Scale {
		panic(fault.NotEmulated("a rounded float that gains digits which MariaDB does not show"))
	}
	return v
}

func (s *Session) quotient(a, b *apd.Decimal, result *types.Type) *apd.Decimal {
	aScale, bScale := max(-int(a.Exponent), 0), max(-int(b.Exponent), 0)
	switch rule := s.Numbers.Decimals; {
	case result.Kind == types.Integer:
		return divide(a, b, 0, apd.RoundDown)
	case rule == dialect.NinePlaces:
		return divide(a, b, 9, apd.RoundHalfUp)
	case rule == dialect.FortyDigits:
		// The digits are kept in twenty pairs.
		weight, _ := leadingGroup(divide(a, b, 140, apd.RoundDown), 2)
		return divide(a, b, 38-2*weight, apd.RoundHalfUp)
	case rule == dialect.FourMorePlaces:
		// The digits are kept in groups of nine, and those past the type's scale take part in further arithmetic.
		groups := func(digits int) int { return (digits + 8) / 9 * 9 }
		spare := groups(aScale) - aScale + groups(bScale) - bScale
		quotient := divide(a, b, groups(groups(aScale)+groups(bScale)+max(4-spare, 0)), apd.RoundDown)
		if s.Follows(dialect.MariaDB) && quotient.IsZero() && a.Sign()*b.Sign() < 0 {
			panic(fault.NotEmulated("a negative quotient that is cut to 0, and may still compare as less,"))
		}
		return quotient
	case result.Precision > 0 && (s.Numbers.AveragesAreWhole || s.Numbers.TruncatesScale):
		return divide(a, b, result.Scale, apd.RoundDown)
	case result.Precision > 0:
		return divide(a, b, result.Scale, apd.RoundHalfUp)
	}
	// PostgreSQL estimates the quotient's size from the leading groups of four digits.
	aWeight, aFirst := leadingGroup(a, 4)
	bWeight, bFirst := leadingGroup(b, 4)
	weight := aWeight - bWeight
	if cmp.Compare(aFirst, bFirst) <= 0 {
		weight--
	}
	return divide(a, b, max(16-4*weight, aScale, bScale), apd.RoundHalfUp)
}

// leadingGroup returns the position and value of a number's first group of digits, counted from the point.
func leadingGroup(d *apd.Decimal, size int) (weight int, first int64) {
	if d.IsZero() {
		return 0, 0
	}
	weight = int(math.Floor(float64(d.NumDigits()+int64(d.Exponent)-1) / float64(size)))
	return weight, divide(d, apd.New(1, int32(size*weight)), 0, apd.RoundDown).Coeff.Int64()
}
