package builtin

import (
	"math"
	"math/big"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// PostgreSQL gives a root, a power or a logarithm at least 16 significant digits, by an estimate of its size.
const (
	significantDigits = 16
	mostWorkingDigits = 450
)

func scaleOf(d *apd.Decimal) int { return max(-int(d.Exponent), 0) }

// weightOf is the power of ten of a number's first digit.
func weightOf(d *apd.Decimal) int {
	if d.IsZero() {
		return 0
	}
	return int(d.NumDigits()) + int(d.Exponent) - 1
}

// roughLog is the logarithm to base 10 of a number's size, as a float.
func roughLog(d *apd.Decimal) float64 {
	leading := apd.NewWithBigInt(&d.Coeff, 1-int32(d.NumDigits()))
	return float64(weightOf(d)) + math.Log10(value.Decimal(leading).Real())
}

// weightOfLog estimates the weight of a number's natural logarithm.
func weightOfLog(d *apd.Decimal) int {
	if d.Cmp(apd.New(9, -1)) < 0 || d.Cmp(apd.New(11, -1)) > 0 {
		return int(math.Log10(math.Abs(roughLog(d) * math.Ln10)))
	}
	var distance apd.Decimal
	_, _ = apd.BaseContext.Sub(&distance, d, apd.New(1, 0)) // without a precision it is exact
	return weightOf(&distance)
}

// computed works out a result of about a weight, and rounds it to a scale, or on Oracle to twenty pairs of digits.
func (c *Context) computed(weight, scale int, compute func(*apd.Context, *apd.Decimal) (apd.Condition, error)) value.Value {
	if c.Follows(oracle) {
		scale = 42 - weight
	}
	digits := max(weight, -weight) + max(scale, 0) + 25
	if weight < -scale-2 {
		return value.Decimal(apd.New(0, int32(-scale)))
	}
	var result apd.Decimal
	if digits > mostWorkingDigits || c.Follows(oracle) && max(weight, -weight) > 120 {
		panic(fault.NotEmulated("%s with so many digits", c.Name))
	}
	if _, err := compute(apd.BaseContext.WithPrecision(uint32(digits)), &result); err != nil {
		panic(c.notEmulated())
	}
	if c.Follows(oracle) {
		scale = 38 - floorTo(weightOf(&result), 2)
	}
	return value.Decimal(value.Rescale(&result, scale, apd.RoundHalfUp))
}

// beyondDecimals returns NaN, an infinity, 0 or 1 as a decimal.
func (c *Context) beyondDecimals(f float64) value.Value {
	if f-f != 0 {
		return c.NonFinite(f, types.Decimal)
	}
	return value.Decimal(apd.New(int64(f), 0))
}

var decimalRoot = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	if sign(v[0]) < 0 {
		c.refuseArgument("cannot take square root of a negative number")
	}
	if !v[0].IsFinite() {
		return v[0]
	}
	x := v[0].Decimal()
	weight := floorTo(weightOf(x), 4)/2 + 1
	return c.computed(weight, max(significantDigits-weight, scaleOf(x)), func(c *apd.Context, d *apd.Decimal) (apd.Condition, error) {
		return c.Sqrt(d, x)
	})
}}

var decimalExp = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	if !v[0].IsFinite() {
		return c.beyondDecimals(math.Exp(v[0].Float))
	}
	x := v[0].Decimal()
	weight := int(max(min(v[0].Real()*math.Log10E, 2000), -2000))
	scale := min(max(significantDigits-weight, scaleOf(x)), 1000)
	return c.computed(weight, scale, func(c *apd.Context, d *apd.Decimal) (apd.Condition, error) {
		return c.Exp(d, x)
	})
}}

// decimalLog takes a number, and perhaps a base.
var decimalLog = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	given := optional(v, 1, value.Int(10))
	switch {
	case math.IsNaN(v[0].Float) || math.IsNaN(given.Float):
		return c.beyondDecimals(math.NaN())
	case sign(v[0]) <= 0 || sign(given) <= 0:
		c.refuseArgument("cannot take logarithm of zero or of a negative number")
	case !given.IsFinite():
		return c.beyondDecimals(v[0].Float - v[0].Float)
	case !v[0].IsFinite():
		return v[0]
	case value.Compare(given, value.Int(1), 0) == 0:
		fault.Refuse(dialect.DivisionByZero, fault.About{})
	}
	x, base := v[0].Decimal(), given.Decimal()
	weight := weightOfLog(x)
	if c.Name != "LN" {
		weight -= weightOfLog(base)
	}
	scale := max(significantDigits-weight, scaleOf(x), scaleOf(base))
	return c.computed(weight, scale, func(context *apd.Context, d *apd.Decimal) (apd.Condition, error) {
		var divisor apd.Decimal
		steps := apd.MakeErrDecimal(context)
		steps.Ln(d, x)
		if c.Name != "LN" {
			steps.Quo(d, d, steps.Ln(&divisor, base))
		}
		return steps.Flags, steps.Err()
	})
}}

var decimalPower = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	isWhole := !v[1].IsFinite() || value.Rescale(v[1].Decimal(), 0, apd.RoundDown).Cmp(v[1].Decimal()) == 0
	if !math.IsNaN(v[0].Float) && !math.IsNaN(v[1].Float) {
		c.checkPower(float64(sign(v[0])), isWhole, float64(sign(v[1])))
	}
	if !v[0].IsFinite() || !v[1].IsFinite() {
		return c.beyondDecimals(math.Pow(v[0].Real(), v[1].Real()))
	}
	x, y := v[0].Decimal(), v[1].Decimal()
	isSmallWhole := isWhole && v[1].Real() >= math.MinInt32 && v[1].Real() <= math.MaxInt32
	weight, scale := 0, max(significantDigits, scaleOf(x))
	if !x.IsZero() {
		weight = int(max(min(roughLog(x)*v[1].Real(), 1e6), -1e6))
	}
	if !isSmallWhole && !x.IsZero() {
		scale = min(max(significantDigits-weight, scaleOf(x), scaleOf(y)), 1000)
	}
	return c.computed(weight, scale, func(c *apd.Context, d *apd.Decimal) (apd.Condition, error) {
		if y.IsZero() {
			return c.Round(d, apd.New(1, 0))
		}
		return c.Pow(d, x, y)
	})
}}

var _ = define(&Function{
	Names:     Names{"DIV": postgres | bigquery},
	Signature: "(x number, y number) number",
	Bind: func(c *Call) *plan.Expr {
		t := c.CommonType(c.Given...)
		switch {
		case t.Kind == types.Float:
			panic(c.notEmulated())
		case t.Kind != types.Integer || c.Follows(postgres):
			t = value.DecimalType
		}
		return c.apply(c.function, t, c.Coerce(c.Given[0], t), c.Coerce(c.Given[1], t))
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		if !v[0].IsFinite() || !v[1].IsFinite() || c.Type.Kind == types.Integer {
			return c.Compute('/', v[0], v[1], c.Type)
		}
		multiple := c.Compute('-', v[0], c.Compute('%', v[0], v[1], c.Type), c.Type)
		return value.Decimal(value.Rescale(c.Compute('/', multiple, v[1], c.Type).Decimal(), 0, apd.RoundDown))
	},
})

var _ = define(&Function{
	Names:     Names{"GCD": postgres, "LCM": postgres},
	Signature: "(x number, y number) number",
	Bind: func(c *Call) *plan.Expr {
		t, pair := c.Unify(c.Given...)
		if t.Kind != types.Decimal && (t.Kind != types.Integer || t.Bits < 32) {
			panic(c.notEmulated())
		}
		return c.apply(c.function, t, pair...)
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		if !v[0].IsFinite() || !v[1].IsFinite() {
			return c.beyondDecimals(math.NaN())
		}
		scale := max(scaleOf(v[0].Decimal()), scaleOf(v[1].Decimal()))
		x, y := value.Rescale(v[0].Decimal(), scale, apd.RoundDown), value.Rescale(v[1].Decimal(), scale, apd.RoundDown)
		result := apd.New(0, int32(-scale))
		result.Coeff.GCD(nil, nil, &x.Coeff, &y.Coeff)
		if c.Name == "LCM" && !result.IsZero() {
			result.Coeff.Quo(new(apd.BigInt).Mul(&x.Coeff, &y.Coeff), &result.Coeff)
		}
		return c.As(value.Decimal(result), value.DecimalType, c.Type)
	},
})

var _ = define(&Function{
	Names:     Names{"FACTORIAL": postgres | snowflake},
	Signature: "(n number) numeric",
	Eval: func(c *Context, v []value.Value) value.Value {
		switch {
		case v[0].Kind != types.Integer, v[0].Int > 400, v[0].Int > 33 && c.Follows(snowflake):
			panic(c.notEmulated())
		case v[0].Int < 0:
			panic(fault.Reject("The argument is out of range: factorial of a negative number is undefined"))
		}
		product := new(apd.BigInt).SetMathBigInt(new(big.Int).MulRange(1, v[0].Int))
		return value.Decimal(apd.NewWithBigInt(product, 0))
	},
})

var _ = define(&Function{
	Names:     Names{"SCALE": postgres, "MIN_SCALE": postgres, "TRIM_SCALE": postgres},
	Signature: "(x number) integer",
	Bind: func(c *Call) *plan.Expr {
		if c.Given[0].Type.Kind == types.Float {
			panic(c.notEmulated())
		}
		t := value.IntType
		if c.Name == "TRIM_SCALE" {
			t = value.DecimalType
		}
		return c.apply(c.function, t, c.Coerce(c.Given[0], value.DecimalType))
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		switch {
		case !v[0].IsFinite() && c.Name == "TRIM_SCALE":
			return v[0]
		case !v[0].IsFinite():
			return value.Null
		case c.Name == "SCALE":
			return value.Int(scaleOf(v[0].Decimal()))
		}
		reduced, _ := new(apd.Decimal).Reduce(v[0].Decimal())
		if c.Name == "MIN_SCALE" {
			return value.Int(scaleOf(reduced))
		}
		return value.Decimal(value.Rescale(reduced, scaleOf(reduced), apd.RoundDown))
	},
})

var _ = define(&Function{
	Names:     Names{"WIDTH_BUCKET": postgres | oracle | snowflake},
	Signature: "(x number, from number, to number, count integer) integer",
	Bind: func(c *Call) *plan.Expr {
		t := value.DecimalType
		if kind := c.CommonType(c.Given[:3]...).Kind; kind == types.Float || kind != types.Decimal && c.Follows(postgres) {
			t = value.FloatType
		}
		return c.apply(c.function, c.WholeType(), c.Coerce(c.Given[0], t), c.Coerce(c.Given[1], t), c.Coerce(c.Given[2], t), c.Args[3])
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		x, from, to, count, t := v[0], v[1], v[2], v[3], c.Args[0].Type
		direction := value.Compare(to, from, 0)
		switch {
		case !c.Follows(postgres) && (direction == 0 || !x.IsFinite()):
			panic(c.notEmulated())
		case count.Int <= 0 || direction == 0 || !from.IsFinite() || !to.IsFinite() || math.IsNaN(x.Float):
			c.refuseArgument("the count must be greater than zero, and the bounds finite and different,")
		case value.Compare(x, from, 0) == -direction:
			return value.Int(0)
		case value.Compare(x, to, 0) != -direction:
			return c.Compute('+', count, value.Int(1), c.Type)
		}
		share := c.Compute('/', c.Compute('*', count, c.Compute('-', x, from, t), t), c.Compute('-', to, from, t), t)
		if value.Compare(share, count, 0) >= 0 { // a rounding error, which versions treat differently
			panic(c.notEmulated())
		}
		return c.Compute('+', c.Whole(value.Decimal(value.Rescale(share.Decimal(), 0, apd.RoundDown)), c.Type), value.Int(1), c.Type)
	},
})

// The remainder is that of the nearest multiple, and of the even one in a tie.
var _ = define(&Function{
	Names:     Names{"REMAINDER": oracle},
	Signature: "(x number, y number) numeric",
	Eval: func(c *Context, v []value.Value) value.Value {
		if v[0].Kind == types.Float || v[1].Kind == types.Float {
			panic(c.notEmulated())
		}
		times := value.Decimal(value.Rescale(c.Compute('/', v[0], v[1], c.Type).Decimal(), 0, apd.RoundHalfEven))
		return c.Compute('-', v[0], c.Compute('*', times, v[1], c.Type), c.Type)
	},
})
