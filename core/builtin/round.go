package builtin

import (
	"math"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

var _ = define(&Function{
	Names:     Names{"CEIL": all &^ tsql, "CEILING": all &^ (oracle | snowflake)},
	Signature: "(x number [, digits integer]) number",
	Complete:  bigquery,
	Bind:      bindCeiling,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.round(v, apd.RoundCeiling) },
})

var _ = define(&Function{
	Names:     Names{"FLOOR": all},
	Signature: "(x number [, digits integer]) number",
	Complete:  bigquery,
	Bind:      bindCeiling,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.round(v, apd.RoundFloor) },
})

var _ = define(&Function{
	Names:     Names{"ROUND": all},
	Signature: "(x number [, digits integer]) number",
	Bind: func(c *Call) *plan.Expr {
		c.hideLastDigits()
		switch {
		case c.Follows(tsql) && !c.has(1):
			panic(fault.Reject("Msg 189: The round function requires 2 to 3 arguments."))
		case c.Follows(tsql):
			return c.apply(c.function, c.transactType(), c.Args...)
		}
		return bindRounding(c)
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		if v[0].Kind == types.Float && c.Follows(mysql|postgres) {
			return c.round(v, apd.RoundHalfEven)
		}
		return c.round(v, apd.RoundHalfUp)
	},
})

var roundToEven = define(&Function{
	Names:     Names{"BROUND": spark, "ROUND_TIES_TO_EVEN": oracle},
	Signature: "(x number [, digits integer]) number",
	Bind:      bindRounding,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.round(v, apd.RoundHalfEven) },
})

// T-SQL cuts unless the mode is 0.
var _ = define(&Function{
	Names:     Names{"ROUND": tsql | snowflake | bigquery},
	Signature: "(expr number, scale integer, rounding_mode any) number",
	Bind: func(c *Call) *plan.Expr {
		mode := strings.ToUpper(c.literal(2))
		c.Args, c.Given = c.Args[:2], c.Given[:2]
		switch {
		case c.Follows(tsql) && mode != "0":
			return c.apply(roundDown, c.transactType(), c.Args...)
		case c.Follows(tsql):
			return c.apply(c.function, c.transactType(), c.Args...)
		case c.Args[0].Type.Kind == types.Float:
			panic(c.notEmulated())
		case mode == "HALF_TO_EVEN" || mode == "ROUND_HALF_EVEN":
			c.function = roundToEven
		case !strings.HasSuffix(mode, "HALF_AWAY_FROM_ZERO"):
			panic(c.notEmulated())
		}
		return bindRounding(c)
	},
	Eval: func(c *Context, v []value.Value) value.Value { return c.round(v, apd.RoundHalfUp) },
})

var roundDown = define(&Function{
	Names:     Names{"TRUNC": postgres | redshift | oracle | snowflake | bigquery | db2, "TRUNCATE": mysql | snowflake | db2},
	Signature: "(x number [, digits integer]) number",
	Bind:      bindRounding,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.round(v, apd.RoundDown) },
})

// transactType is that of T-SQL's ROUND, which widens only the small types.
func (c *Call) transactType() *types.Type {
	switch t := c.Args[0].Type; {
	case t.Kind == types.Integer && t.Bits < 32:
		return value.IntType
	case c.IsMoney(t):
		return value.MoneyType
	case t.Kind == types.Float:
		return value.FloatType
	}
	return c.Args[0].Type
}

func (c *Call) digits() int {
	if c.has(1) && c.Given[1].Type.Kind != types.Integer && c.Numbers.IntegerBits > 0 {
		panic(c.notEmulated())
	}
	digits := c.wholeLiteral(1)
	if digits > 30 || digits < -30 {
		panic(c.notEmulated())
	}
	return digits
}

func bindCeiling(c *Call) *plan.Expr {
	if c.has(1) && !c.Follows(snowflake) {
		panic(c.notEmulated())
	}
	return bindRounding(c)
}

func bindRounding(c *Call) *plan.Expr {
	if c.has(1) && !typing.IsLiteral(c.Args[1]) && c.Follows(postgres|oracle) && c.Args[0].Type.Kind != types.Float {
		return c.apply(c.function, value.DecimalType, c.Coerce(c.Args[0], value.DecimalType), c.Args[1])
	}
	if c.has(1) && !typing.IsLiteral(c.Args[1]) && c.Follows(snowflake) { // the result keeps the scale of the argument
		t := c.Args[0].Type
		if t.Kind == types.Decimal && t.Precision > 0 {
			t = value.DecimalOf(min(t.Precision+1, 38), t.Scale)
		}
		return c.apply(c.function, t, c.Args...)
	}
	x, digits := c.Args[0], c.digits()
	switch kind := x.Type.Kind; {
	case c.Follows(postgres) && c.has(1) && (kind == types.Integer || c.Given[0].Untyped || typing.Adapts(c.Given[0])):
		x = c.Coerce(c.Given[0], value.DecimalType)
	case c.Follows(postgres) && c.has(1) && kind == types.Float:
		panic(c.noSignature())
	case c.Follows(postgres|bigquery) && kind != types.Decimal:
		x = c.Coerce(x, value.FloatType)
	case c.Follows(mysql) && kind == types.Float && (digits < 0 || x.Type.Bits == 32):
		panic(c.notEmulated())
	}
	t := x.Type
	if t.Kind == types.Float && c.Follows(mariadb) { // which prints that many decimals
		t = value.FixedFloat(digits)
	}
	if c.givesInteger(t) {
		return c.apply(c.function, value.BigintType, x, typing.Integer(0))
	}
	if t.Kind == types.Decimal {
		t, digits = c.roundedType(t, digits)
	}
	return c.apply(c.function, t, x, typing.Integer(digits))
}

// roundedType returns the type of a decimal that is rounded to some digits, and the digits that then count.
func (c *Call) roundedType(t *types.Type, digits int) (*types.Type, int) {
	switch {
	case t.Precision == 0 || c.Follows(postgres):
		return value.DecimalType, digits
	case c.IsMoney(t):
		return value.MoneyType, digits
	case c.Follows(tsql):
		return value.DecimalOf(t.Precision, 0), digits
	case c.Follows(db2) && !c.isWhole():
		return value.DecimalOf(min(t.Precision+1, 31), t.Scale), digits
	case !c.Follows(mariadb):
		digits = min(digits, t.Scale)
	}
	carry := 1
	if c.Follows(mysql) && (digits >= t.Scale || c.Name == "TRUNCATE") || c.Follows(spark) && c.isWhole() && t.Scale == 0 {
		carry = 0
	}
	return c.Decimal(t.Precision-t.Scale+carry+max(digits, 0), max(digits, 0)), digits
}

// givesInteger reports whether the call is a FLOOR or a CEIL whose result is of another type than its argument.
func (c *Call) givesInteger(t *types.Type) bool {
	const mostDigits = 18
	fits := t.Kind == types.Decimal && t.Precision > 0 && t.Precision-t.Scale+min(t.Scale, 1) <= mostDigits
	return c.isWhole() && (c.Follows(mysql) && fits || c.Follows(spark) && t.Kind != types.Decimal)
}

func (c *Call) isWhole() bool { return c.Name == "FLOOR" || strings.HasPrefix(c.Name, "CEIL") }

func (c *Context) round(v []value.Value, rounding apd.Rounder) value.Value {
	x, digits := v[0], int(v[1].Int)
	if !x.IsFinite() {
		return c.As(x, c.Args[0].Type, c.Type)
	}
	c.giveUpIf(value.IsFixedFloat(c.Type) && math.Abs(x.Real()) >= 1e17) // in a temporary table it would not fit
	c.giveUpIf(c.Follows(spark) && c.Type.Kind == types.Integer && x.Kind == types.Float && math.Abs(x.Float) >= math.MaxInt64)
	rounded := value.Rescale(x.Decimal(), digits, rounding)
	if x.Kind == types.Float && rounded.IsZero() && x.Float < 0 && !c.Follows(postgres|mysql|spark) {
		panic(c.notEmulated()) // a negative zero
	}
	if x.Kind != types.Float || c.Type.Kind == types.Integer {
		return c.As(value.Decimal(rounded), value.DecimalType, c.Type)
	}
	if digits > 0 && !c.Follows(spark) {
		rounded = c.roundBinary(x.Float, digits, rounding, rounded)
	}
	f := value.Decimal(rounded).Real()
	if c.Follows(postgres | dialect.MySQL) {
		f = math.Copysign(f, x.Float)
	}
	return c.As(value.Float(f), value.FloatType, c.Type)
}

// roundBinary rounds a float, which may lie just beside the decimal that it is shown as: 1.005 is 1.00499...
func (c *Context) roundBinary(x float64, digits int, rounding apd.Rounder, asShown *apd.Decimal) *apd.Decimal {
	scaled := value.Rescale(value.Float(x*math.Pow10(digits)).Decimal(), 0, rounding)
	if c.Follows(mysql) {
		return value.Float(value.Decimal(scaled).Real() / math.Pow10(digits)).Decimal()
	}
	scaled = apd.NewWithBigInt(&scaled.Coeff, int32(-digits))
	scaled.Negative = x < 0
	if c.Follows(snowflake) {
		return scaled
	}
	exact := value.Rescale(exactly(x), digits, rounding)
	if value.Decimal(exact).Real() != value.Decimal(asShown).Real() {
		panic(fault.Unsure("%s of a float on the edge between two results is not emulated.", c.Name))
	}
	return asShown
}
