package value

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/types"
)

// maxDigits bounds the numbers that we compute with, on either side of the point.
const maxDigits = 1000

var exact = apd.BaseContext.WithPrecision(0)

func checked(d *apd.Decimal) *apd.Decimal {
	if d.Exponent < -maxDigits || d.NumDigits()+int64(d.Exponent) > maxDigits {
		panic(tooManyDigits())
	}
	return d
}

func tooManyDigits() *fault.Fault {
	return fault.NotEmulated("a number of more than %d digits", maxDigits)
}

// scanNumber reads the numeral that s starts with, and returns nil if there is none.
func scanNumber(s string) (*apd.Decimal, string) {
	skip := func(at int, signed bool) (end, digits int) {
		if signed && at < len(s) && (s[at] == '-' || s[at] == '+') {
			at++
		}
		for end = at; end < len(s) && '0' <= s[end] && s[end] <= '9'; {
			end++
		}
		return end, end - at
	}
	end, digits := skip(0, true)
	if end < len(s) && s[end] == '.' {
		after, fraction := skip(end+1, false)
		end, digits = after, digits+fraction
	}
	if digits == 0 {
		return nil, s
	}
	if end < len(s) && s[end]|0x20 == 'e' {
		if after, power := skip(end+1, true); power > 0 && power <= 3 {
			end = after
		}
	}
	if end > 2*maxDigits {
		return nil, s
	}
	d, _, _ := apd.NewFromString(s[:end]) // it is a numeral of a bounded size
	return d, s[end:]
}

// hasLongExponent tells the rest that scanNumber leaves of a numeral such as 1e3000.
func hasLongExponent(rest string) bool {
	if rest == "" || rest[0]|0x20 != 'e' {
		return false
	}
	power, _ := scanNumber(rest[1:])
	return power != nil
}

// Numeral returns the value and type of a number as it is written in a statement.
func (s *Session) Numeral(written string) (Value, *types.Type) {
	if n, err := strconv.ParseInt(written, 10, 64); err == nil {
		fits := n == int64(int32(n))
		switch {
		case fits && s.Numbers.IntegerBits == 32:
			return Int(n), IntType
		case s.Numbers.Decimals == dialect.FourMorePlaces:
			return Int(n), WithWholeDigits(BigintType, len(strings.TrimLeft(written, "-")))
		case fits || !s.Follows(dialect.Transact):
			return Int(n), BigintType
		}
	}
	d, rest := scanNumber(written)
	isOutsize := d != nil && s.Numbers.Decimals == dialect.FourMorePlaces && !strings.ContainsAny(written, "eE") &&
		(d.NumDigits() > 65 || d.Exponent < -30) // MySQL then drops digits
	if d == nil || rest != "" || isOutsize {
		panic(fault.NotEmulated("the number %.40s", written))
	}
	v := Decimal(checked(d))
	if s.Numbers.FractionsAreFloats || s.Numbers.ExponentsAreFloats && strings.ContainsAny(written, "eE") {
		return Float(v.Real()), FloatType
	}
	if s.Numbers.Decimals == dialect.SixMorePlaces {
		d.Reduce(d)
	}
	scale := max(-int(d.Exponent), 0)
	precision := int(d.NumDigits()) + max(int(d.Exponent), 0)
	if s.Numbers.Decimals == dialect.FourMorePlaces { // which counts the 0 of 0.10
		precision = max(precision, scale+1)
	}
	return Decimal(Rescale(d, scale, apd.RoundDown)), s.Decimal(precision, scale)
}

// Decimal returns the type of a computed decimal: with these digits where the target tracks them.
func (s *Session) Decimal(precision, scale int) *types.Type {
	if s.Numbers.Decimals <= dialect.NinePlaces {
		return DecimalType
	}
	return DecimalOf(precision, scale)
}

// Rescale returns d with exactly as many digits after the point; with a negative count, digits before it become zeros.
func Rescale(d *apd.Decimal, scale int, rounding apd.Rounder) *apd.Decimal {
	if int(d.Exponent) == -scale && scale >= 0 {
		return d
	}
	return divide(d, apd.New(1, 0), scale, rounding)
}

// divide returns a/b with exactly as many digits after the point.
func divide(a, b *apd.Decimal, scale int, rounding apd.Rounder) *apd.Decimal {
	if scale < -maxDigits || scale > maxDigits {
		panic(tooManyDigits())
	}
	result := &apd.Decimal{Exponent: int32(-scale)}
	var dividend, divisor, remainder apd.BigInt
	shift := int64(a.Exponent) - int64(b.Exponent) + int64(scale)
	dividend.Mul(&a.Coeff, powerOfTen(max(shift, 0)))
	divisor.Mul(&b.Coeff, powerOfTen(max(-shift, 0)))
	result.Coeff.QuoRem(&dividend, &divisor, &remainder)
	negative := a.Negative != b.Negative
	if remainder.Sign() != 0 && rounding.ShouldAddOne(&result.Coeff, negative, remainder.Lsh(&remainder, 1).Cmp(&divisor)) {
		result.Coeff.Add(&result.Coeff, apd.NewBigInt(1))
	}
	if scale < 0 {
		result.Coeff.Mul(&result.Coeff, powerOfTen(int64(-scale)))
		result.Exponent = 0
	}
	result.Negative = negative && !result.IsZero()
	return result
}

func powerOfTen(n int64) *apd.BigInt {
	if n <= 18 {
		return apd.NewBigInt(int64(math.Pow10(int(n))))
	}
	return new(apd.BigInt).Exp(apd.NewBigInt(10), apd.NewBigInt(n), nil)
}

func (c *conversion) toNumber() Value {
	number := c.source
	switch {
	case c.Ticks(c.from) && c.mode == Cast:
		number = c.daysSince1900()
	case c.from.Kind == types.Enum && c.Typing == dialect.TextIsGuessed:
		number = Int(int64(slices.Index(c.from.Labels, number.Text) + 1))
	case !number.Kind.IsNumeric():
		number = c.readNumber()
	}
	if !number.IsFinite() {
		return c.toNonFinite(number.Float)
	}
	switch c.to.Kind {
	case types.Integer:
		return c.toInteger(number)
	case types.Decimal:
		return c.toDecimal(number)
	}
	if IsFixedFloat(c.to) && c.mode == Store {
		number = c.withinDigits(number)
	}
	f := number.Real()
	if f == 0 && c.isText() && c.Follows(dialect.Postgres|dialect.MySQL|dialect.Spark) && strings.HasPrefix(trimBlanks(c.source.Text), "-") && number.Decimal().IsZero() {
		panic(fault.NotEmulated("a negative zero"))
	}
	if c.to.Bits == 32 {
		f = float64(float32(f))
	}
	vanishes := f == 0 && !number.Decimal().IsZero()
	switch {
	case vanishes && !c.Follows(dialect.Postgres):
		panic(fault.NotEmulated("a number too near 0 for %s", Describe(c.to)))
	case vanishes:
		c.refuse(dialect.OutOfRange)
	case math.IsInf(f, 0) && c.Follows(dialect.Spark):
		return c.AnyFloat(f)
	case math.IsInf(f, 0):
		condition := dialect.OutOfRange
		if c.Typing == dialect.TextIsGuessed && c.mode != Store && c.isText() {
			condition = dialect.BadNumber
		}
		c.tolerate(condition, "it is outside the range of "+Describe(c.to))
		f = math.Copysign(math.MaxFloat64, f)
	}
	converted := Float(f)
	if c.mode == Operand {
		converted = shownInFull(converted, c.to)
	}
	if c.mode == Store && c.source.Kind != types.Float && c.change.Reason == "" {
		if shown, _ := scanNumber(c.Print(converted, c.to)); shown.Cmp(number.Decimal()) != 0 {
			c.lose(tap.Rounded, Describe(c.to)+" keeps only the first digits of a number")
		}
	}
	return converted
}

// withinDigits rounds a number for MySQL's FLOAT(10, 2) or DOUBLE(10, 2), which it does in binary.
func (c *conversion) withinDigits(number Value) Value {
	whole, unit := math.Floor(number.Real()), math.Pow10(c.to.Scale)
	rounded := whole + math.RoundToEven((number.Real()-whole)*unit)/unit
	greatest := math.Pow10(c.to.Precision-c.to.Scale) - 1/unit
	if math.Abs(rounded) > greatest {
		c.tolerate(dialect.OutOfRange, "it is outside the range of "+Describe(c.to))
		return Float(math.Copysign(greatest, rounded))
	}
	if Rescale(number.Decimal(), c.to.Scale, apd.RoundDown).Cmp(number.Decimal()) != 0 {
		c.lose(tap.Rounded, fmt.Sprintf("the column keeps %d digits after the point", c.to.Scale))
	}
	return Float(rounded)
}

// daysSince1900 is SQL Server's DATETIME as a number. As an integer it is rounded, unlike other numbers.
func (c *conversion) daysSince1900() Value {
	micros := Between(TickEpoch, c.source.Time()).Length()
	days := math.Round(float64(micros)*300/Second) / (300 * 86400)
	if c.to.Kind == types.Integer {
		return Int(int64(math.Floor(days + 0.5)))
	}
	return Float(days)
}

func (c *conversion) readNumber() Value {
	if c.source.Kind == types.Binary {
		return c.integerFromBytes()
	}
	content := c.trimmed()
	isMoney := c.IsMoney(c.to)
	if isMoney {
		content = c.withoutCurrency(content)
	}
	d, rest := scanNumber(content)
	whole := c.to.Kind == types.Integer && (c.Numbers.WholeTextOnly || c.Typing == dialect.TextIsGuessed && c.mode != Store)
	if at := strings.IndexAny(content[:len(content)-len(rest)], ".eE"); whole && at >= 0 {
		d, _ = scanNumber(content[:at])
		rest = content[at:]
	}
	special, isSpecial := c.readNonFinite(content)
	switch word := strings.ToLower(strings.TrimLeft(content, "+-")); {
	case isSpecial && c.HasNonFinite(c.to.Kind):
		return c.NonFinite(special, c.to.Kind)
	case word == "nan" && c.to.Kind == types.Decimal && c.Follows(dialect.Postgres),
		isSpecial && c.to.Kind != types.Float && c.Follows(dialect.BigQuery|dialect.Snowflake|dialect.Transact):
		c.refuse(dialect.BadNumber)
	case c.Follows(dialect.Transact) && c.to.Kind == types.Decimal && strings.Contains(word, "e"):
		c.refuse(dialect.BadNumber)
	case c.Follows(dialect.Transact) && (content == "-" || content == "+") && (c.to.Kind == types.Integer || isMoney):
		c.lose(tap.Altered, "a sign alone counts as 0")
		return Int(0)
	case c.Follows(dialect.BigQuery) && c.to.Kind == types.Integer && strings.HasPrefix(word, "0x") && !strings.Contains(word, "_"):
		if n, err := strconv.ParseInt(content, 0, 64); err == nil {
			return Int(n)
		}
		c.refuse(dialect.BadNumber)
	case d != nil && c.readsOddly(d, rest),
		c.Follows(dialect.Spark) && c.to.Kind == types.Decimal && strings.Map(asASCIIDigit, content) != content:
		panic(fault.NotEmulated("the number %.40s", content))
	case d != nil && rest == "":
		return Decimal(checked(d))
	case content == "" && c.Follows(dialect.MySQL) && c.mode == Operand && !(c.Writing && (c.to == StrictDecimalType || c.to.Kind == types.Integer)),
		content == "" && c.Follows(dialect.MySQL) && c.mode == Cast && c.to.Kind == types.Float,
		content == "" && c.Text.BlankIsZero && (c.to.Kind != types.Decimal || isMoney):
		c.lose(tap.Altered, "empty text counts as 0")
		return Int(0)
	case c.Typing != dialect.TextIsGuessed && !whole && (word == "nan" || word == "inf" || word == "infinity"),
		strings.Contains(c.to.Name, "MONEY") && strings.ContainsAny(content, "$,") || len(content) > maxDigits:
		panic(fault.NotEmulated("the number %.40s", content))
	case d != nil && hasLongExponent(rest):
		panic(fault.NotEmulated("the number %.40s", content))
	case c.mayOverlook(rest):
		panic(fault.Unsure("Whether MySQL refuses '%s' as a number hangs on its version.", c.source.Text))
	case d == nil:
		c.tolerate(dialect.BadNumber, "text that does not start with a number counts as 0")
		return Int(0)
	}
	if c.Typing == dialect.TextIsGuessed && c.mode == Store && c.to.Kind == types.Integer {
		ranged := d
		if c.Follows(dialect.MariaDB) && strings.HasPrefix(rest, ".") { // at a second point it forgets the first
			ranged = apd.NewWithBigInt(&d.Coeff, 0)
			ranged.Negative = d.Negative
		}
		c.toInteger(Decimal(checked(ranged))) // the range is looked at first
	}
	c.tolerate(dialect.BadNumber, "only the number that the text starts with is read")
	return Decimal(checked(d))
}

// readsOddly reports whether the target has a way of its own with a numeral that was scanned up to some rest.
func (c *conversion) readsOddly(d *apd.Decimal, rest string) bool {
	const widestDecimal = 81 // digits that MySQL can hold while it reads
	switch {
	case c.Follows(dialect.Postgres) && c.to.Kind == types.Float:
		return d.IsZero() && strings.HasPrefix(strings.ToLower(rest), "x") // C reads hexadecimal floats
	case c.Follows(dialect.Spark) && c.to.Kind == types.Float:
		return dialect.Listed("D F", rest) // Java's suffixes
	case c.Follows(dialect.Transact) && c.to.Kind == types.Float:
		return dialect.Listed("D*", rest) // an exponent, as Fortran writes it
	case c.Typing != dialect.TextIsGuessed || c.to.Kind == types.Float:
		return false
	}
	return d.Exponent < -widestDecimal || d.Exponent > widestDecimal || dialect.Listed("E E+ E-", rest) && c.Follows(dialect.MySQL)
}

// mayOverlook reports whether MySQL 8.4 misses what follows the number in a VARCHAR, as it does at one length.
func (c *conversion) mayOverlook(rest string) bool {
	if !c.Follows(dialect.MySQL) || !c.Writing || c.from.Name != "VARCHAR" || c.from.Length == 0 || c.mode == Store {
		return false
	}
	const shortVarchar = 63 // whose length takes one byte
	unread := len(rest) + len(c.source.Text) - len(strings.TrimRight(c.source.Text, " "))
	if c.from.Length <= shortVarchar {
		return unread == 2
	}
	return unread == 4
}

// integerFromBytes reads the last of them as SQL Server does, the most significant first.
func (c *conversion) integerFromBytes() Value {
	if !c.Follows(dialect.Transact) || c.to.Kind != types.Integer || c.to.Unsigned {
		panic(c.notEmulated())
	}
	var number int64
	for _, next := range []byte(c.source.Text) {
		number = number<<8 | int64(next)
	}
	spare := 64 - c.to.Bits
	return Int(number << spare >> spare)
}

// withoutCurrency drops a dollar sign and every comma, as SQL Server's MONEY does wherever those stand.
func (c *conversion) withoutCurrency(content string) string {
	if whole, _, _ := strings.Cut(content, "."); strings.Contains(content, ",") {
		afterLast := whole[strings.LastIndexByte(whole, ',')+1:]
		if len(afterLast) != 3 || strings.Count(whole, ",") != strings.Count(content, ",") {
			c.lose(tap.Altered, "MONEY passes over a comma")
		}
	}
	return strings.Replace(strings.ReplaceAll(content, ",", ""), "$", "", 1)
}

// IntegerRange returns the least and the greatest value of an integer type that we can hold.
func IntegerRange(t *types.Type) (least, greatest int64) {
	switch {
	case t.Unsigned && t.Bits < 64:
		return 0, 1<<t.Bits - 1
	case t.Unsigned:
		return 0, math.MaxInt64
	case t.Bits == 0:
		return math.MinInt64, math.MaxInt64
	}
	return -1 << (t.Bits - 1), 1<<(t.Bits-1) - 1
}

func (c *conversion) toInteger(number Value) Value {
	n, fits := number.Int, true
	if number.Kind != types.Integer {
		rounding := apd.RoundHalfUp
		if c.Numbers.TruncatesToInteger && !c.IsMoney(c.from) {
			rounding = apd.RoundDown
		} else if number.Kind == types.Float && c.Numbers.IntegerBits > 0 && !c.Numbers.FractionsAreFloats {
			rounding = apd.RoundHalfEven
		}
		if number.Kind == types.Float && math.Abs(number.Float) >= 1<<53 { // its shortest spelling is not exact
			exact, _, _ := apd.NewFromString(strconv.FormatFloat(number.Float, 'f', 0, 64))
			number = Decimal(exact)
		}
		whole := Rescale(number.Decimal(), 0, rounding)
		if whole.Cmp(number.Decimal()) != 0 {
			c.lose(tap.Rounded, Describe(c.to)+" holds only whole numbers")
		}
		var err error
		n, err = whole.Int64()
		fits = err == nil
	}
	least, greatest := IntegerRange(c.to)
	if fits && least <= n && n <= greatest {
		return Int(n)
	}
	if !fits && (c.to.Unsigned && c.to.Bits == 64 || c.Numbers.IntegerBits == 0) || c.Typing == dialect.TextIsGuessed && c.mode != Store {
		panic(fault.NotEmulated("a whole number outside the range of a signed 64-bit integer"))
	}
	c.tolerate(dialect.OutOfRange, "it is outside the range of "+Describe(c.to))
	if number.Real() < 0 {
		return Int(least)
	}
	return Int(greatest)
}

func (c *conversion) toDecimal(number Value) Value {
	d := number.Decimal()
	if number.Kind == types.Float && c.Numbers.Decimals == dialect.SixteenDigits {
		digits := 15
		if c.from.Bits == 32 {
			digits = 6
		}
		d, _ = scanNumber(strconv.FormatFloat(number.Float, 'g', digits, 64))
	}
	if c.to.Precision == 0 {
		return Decimal(Rescale(d, max(-int(d.Exponent), 0), apd.RoundDown))
	}
	rounding := apd.RoundHalfUp
	if c.Numbers.TruncatesScale {
		rounding = apd.RoundDown
	}
	rounded := Rescale(d, c.to.Scale, rounding)
	if number.Kind == types.Float && c.Follows(dialect.Transact) { // which rounds the binary value, and not its shortest spelling
		inFull, _ := scanNumber(strconv.FormatFloat(number.Float, 'f', 80, 64))
		rounded = Rescale(inFull, c.to.Scale, rounding)
	}
	if rounded.Cmp(d) != 0 {
		c.lose(tap.Rounded, fmt.Sprintf("%s keeps %d digits after the point", Describe(c.to), c.to.Scale))
	}
	if c.mode == Operand && !(c.Follows(dialect.Transact) && c.isText()) {
		return Decimal(rounded)
	}
	if c.IsMoney(c.to) && !fitsMoney(rounded, c.to) {
		c.refuse(dialect.OutOfRange)
	}
	if c.to.Unsigned && rounded.Negative {
		c.tolerate(dialect.OutOfRange, "it is outside the range of "+Describe(c.to))
		return Decimal(apd.New(0, int32(-c.to.Scale)))
	}
	if !rounded.IsZero() && int(rounded.NumDigits())+int(rounded.Exponent) > c.to.Precision-c.to.Scale {
		c.tolerate(dialect.OutOfRange, "it is outside the range of "+Describe(c.to))
		rounded = &apd.Decimal{Exponent: int32(-c.to.Scale), Negative: rounded.Negative}
		rounded.Coeff.Sub(powerOfTen(int64(c.to.Precision)), apd.NewBigInt(1))
	}
	return Decimal(rounded)
}
