package builtin

import (
	"cmp"
	"math"
	"strconv"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// realFunction is a function of one float. Outside its domain it gives NaN.
type realFunction struct {
	names   Names
	compute func(float64) float64
}

func init() {
	defineRealFunctions(
		realFunction{Names{"SIN": all &^ oracle}, sine},
		realFunction{Names{"COS": all &^ oracle}, cosine},
		realFunction{Names{"TAN": all &^ oracle}, tangent},
		realFunction{Names{"ASIN": all &^ oracle}, arcSine},
		realFunction{Names{"ACOS": all &^ oracle}, arcCosine},
		realFunction{Names{"ATAN": all &^ oracle}, func(x float64) float64 { return arcTangent(x, 1) }},
		realFunction{Names{"COT": postgres | redshift | tsql | snowflake | bigquery | spark}, func(x float64) float64 { return 1 / tangent(x) }},
		realFunction{Names{"SEC": bigquery | spark}, func(x float64) float64 { return 1 / cosine(x) }},
		realFunction{Names{"CSC": bigquery | spark}, func(x float64) float64 { return 1 / sine(x) }},
		realFunction{Names{"SINH": snowflake | bigquery}, math.Sinh},
		realFunction{Names{"COSH": snowflake | bigquery}, math.Cosh},
		realFunction{Names{"TANH": snowflake | bigquery}, math.Tanh},
		realFunction{Names{"ASINH": snowflake | bigquery}, math.Asinh},
		realFunction{Names{"ACOSH": snowflake | bigquery}, math.Acosh},
		realFunction{Names{"ATANH": snowflake | bigquery}, math.Atanh},
		realFunction{Names{"SQUARE": tsql | snowflake}, func(x float64) float64 { return x * x }},
		realFunction{Names{"DEGREES": postgres | redshift | snowflake | db2}, func(x float64) float64 { return x / (math.Pi / 180) }},
		realFunction{Names{"DEGREES": spark}, func(x float64) float64 { return x * (180 / math.Pi) }},
		// MySQL adds 0, which takes the sign from -0.
		realFunction{Names{"DEGREES": mysql}, func(x float64) float64 { return x*(180/math.Pi) + 0 }},
		realFunction{Names{"RADIANS": mysql}, func(x float64) float64 { return x*(math.Pi/180) + 0 }},
		realFunction{Names{"RADIANS": all &^ (oracle | tsql | bigquery | mysql)}, func(x float64) float64 { return x * (math.Pi / 180) }},
	)
}

func defineRealFunctions(functions ...realFunction) {
	for _, f := range functions {
		define(&Function{
			Names:     f.names,
			Signature: "(x float) float",
			Eval:      func(c *Context, v []value.Value) value.Value { return c.real(f.compute(v[0].Float), v) },
		})
	}
}

// real returns a computed float, unless the target refuses its arguments or its size.
func (c *Context) real(result float64, args []value.Value) value.Value {
	for _, arg := range args {
		if !arg.IsFinite() && (!math.IsNaN(result) || math.IsNaN(arg.Float) || !c.Follows(postgres)) {
			return c.AnyFloat(result)
		}
	}
	switch {
	case result-result == 0, c.Follows(spark):
		return c.AnyFloat(result)
	case math.IsNaN(result) && c.Follows(mysql) && c.Name != "POWER" && c.Name != "POW":
		return value.Null
	case math.IsNaN(result):
		c.refuseArgument("input is out of range")
	case c.Follows(snowflake), c.Follows(postgres) && c.Name != "POWER" && c.Name != "EXP":
		panic(c.notEmulated())
	}
	panic(fault.Refusal(dialect.OutOfRange, fault.About{Value: "the result of " + c.Name, Type: value.Describe(c.Type)}))
}

func (c *Context) refuseArgument(reason string) {
	switch {
	case c.Follows(tsql):
		panic(fault.Reject("Msg 3623: An invalid floating point operation occurred."))
	case c.Follows(oracle):
		panic(fault.Reject("ORA-01428: argument is out of range in %s", c.Name))
	}
	panic(fault.Reject("%s in %s", reason, c.Name))
}

var _ = define(&Function{
	Names:     Names{"ATAN2": all &^ (oracle | tsql | db2), "ATN2": tsql},
	Signature: "(y float, x float) float",
	Eval: func(c *Context, v []value.Value) value.Value {
		if v[0].Float == 0 && v[1].Float == 0 {
			panic(c.notEmulated())
		}
		return c.real(arcTangent(v[0].Float, v[1].Float), v)
	},
})

// T-SQL gives these the type of their argument, which cuts any but a float.
var _ = define(&Function{
	Names:     Names{"DEGREES": tsql, "RADIANS": tsql},
	Signature: "(x number) float",
	Bind: func(c *Call) *plan.Expr {
		if c.Args[0].Type.Kind != types.Float {
			panic(c.notEmulated())
		}
		return c.plain()
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		if c.Name == "DEGREES" {
			return c.real(v[0].Float*180/math.Pi, v)
		}
		return c.real(v[0].Float*math.Pi/180, v)
	},
})

// Libraries differ in the last digit of a root that is not whole.
var _ = define(&Function{
	Names:     Names{"CBRT": postgres | redshift | snowflake | bigquery | spark},
	Signature: "(x float) float",
	Eval: func(c *Context, v []value.Value) value.Value {
		root := math.Round(math.Cbrt(v[0].Float))
		if root*root*root != v[0].Float {
			panic(c.notEmulated())
		}
		return c.AnyFloat(root)
	},
})

var _ = define(&Function{
	Names:     Names{"PI": postgres | redshift | tsql | snowflake | spark},
	Signature: "() float",
	Eval:      func(*Context, []value.Value) value.Value { return value.Float(math.Pi) },
})

// exactly returns a float with all the digits that decide how it rounds.
func exactly(f float64) *apd.Decimal {
	d, _, _ := apd.NewFromString(strconv.FormatFloat(f, 'e', 40, 64)) // it is a numeral
	return d
}

// nearest computes in decimals what package math gives only to within the last bit, which a result would show.
func nearest(estimate float64, compute func(*apd.Context, *apd.Decimal) (apd.Condition, error)) float64 {
	var result apd.Decimal
	if estimate == 0 || estimate-estimate != 0 {
		return estimate
	}
	if _, err := compute(apd.BaseContext.WithPrecision(40), &result); err != nil {
		return estimate
	}
	if isMidway(&result) {
		panic(fault.Unsure("A result lies midway between two floats, and libraries differ in which they give."))
	}
	return value.Decimal(&result).Real()
}

func isMidway(d *apd.Decimal) bool {
	var above, below apd.Decimal
	wide := apd.BaseContext.WithPrecision(60)
	nudge := apd.New(1, d.Exponent+int32(d.NumDigits())-50)
	_, _ = wide.Add(&above, d, nudge) // they are exact
	_, _ = wide.Sub(&below, d, nudge)
	return value.Decimal(&above).Real() != value.Decimal(&below).Real()
}

func naturalLog(x float64) float64 {
	return nearest(math.Log(x), func(c *apd.Context, d *apd.Decimal) (apd.Condition, error) { return c.Ln(d, exactly(x)) })
}

// bindReal builds a call in floats, or in decimals where the target computes in those.
func (c *Call) bindReal(inFloats, inDecimals *Function, args ...*plan.Expr) *plan.Expr {
	hasFloat, hasDecimal := false, c.Follows(oracle) || inDecimals == decimalLog && len(args) == 2 && c.Follows(postgres)
	for _, arg := range args {
		hasFloat = hasFloat || arg.Type.Kind == types.Float && (arg.Numeral == "" || !c.Follows(bigquery))
		hasDecimal = hasDecimal || arg.Type.Kind == types.Decimal
	}
	f, t := inFloats, value.FloatType
	switch {
	case hasFloat || !hasDecimal:
	case c.Follows(oracle):
		f, t = cmp.Or(exactVersions[inDecimals], inDecimals), value.DecimalType
	case c.Follows(postgres):
		f, t = inDecimals, value.DecimalType
	case c.Follows(bigquery):
		panic(c.notEmulated())
	}
	converted := make([]*plan.Expr, len(args))
	for i, arg := range args {
		converted[i] = c.Coerce(arg, t)
	}
	return c.apply(f, t, converted...)
}

var _ = define(&Function{
	Names:     Names{"SQRT": all},
	Signature: "(x number) number",
	Complete:  bigquery,
	Bind:      func(c *Call) *plan.Expr { return c.bindReal(c.function, decimalRoot, c.Given...) },
	Eval: func(c *Context, v []value.Value) value.Value {
		if v[0].Float < 0 && c.Follows(postgres|bigquery) {
			c.refuseArgument("cannot take square root of a negative number")
		}
		return c.real(math.Sqrt(v[0].Float), v)
	},
})

var _ = define(&Function{
	Names:     Names{"EXP": all},
	Signature: "(x number) number",
	Complete:  bigquery,
	Bind:      func(c *Call) *plan.Expr { return c.bindReal(c.function, decimalExp, c.Given...) },
	Eval: func(c *Context, v []value.Value) value.Value {
		x := v[0].Float
		result := nearest(math.Exp(x), func(c *apd.Context, d *apd.Decimal) (apd.Condition, error) { return c.Exp(d, exactly(x)) })
		c.refuseUnderflow(result == 0 && v[0].IsFinite())
		return c.real(result, v)
	},
})

func (c *Context) refuseUnderflow(underflows bool) {
	if underflows && c.Follows(postgres) {
		panic(fault.Reject("value out of range: underflow"))
	}
}

var _ = define(&Function{
	Names:     Names{"POWER": all, "POW": postgres | redshift | mysql | snowflake | bigquery | spark},
	Signature: "(x number, exponent number) number",
	Complete:  bigquery,
	Bind:      bindPower,
})

var _ = define(&Function{
	Names:     Names{"^": postgres | redshift},
	Kind:      Operator,
	Signature: "(x number, exponent number) number",
	Bind:      bindPower,
})

func bindPower(c *Call) *plan.Expr {
	c.Name = "POWER"
	result, base := c.bindReal(floatPower, decimalPower, c.Given...), c.Args[0].Type
	switch {
	case !c.Follows(tsql|db2) || base.Kind == types.Float:
		return result
	case c.Follows(db2) && (base.Kind != types.Integer || c.Args[1].Type.Kind != types.Integer):
		return result
	case base.Kind == types.Decimal:
		base = value.DecimalOf(38, base.Scale)
	case base.Bits < 32:
		base = value.IntType
	}
	return c.Reporting(plan.ReportNothing, func() *plan.Expr { return c.Cast(result, base) })
}

var floatPower = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	x, y := v[0].Float, v[1].Float
	if c.Follows(postgres) {
		c.checkPower(x, y == math.Trunc(y) || math.IsNaN(y), y)
	}
	result := math.Pow(x, y)
	isExact := x == math.Trunc(x) && y == math.Trunc(y) && y >= 0 && math.Abs(result) < 1<<53
	if !isExact && v[0].IsFinite() && v[1].IsFinite() {
		result = nearest(result, func(c *apd.Context, d *apd.Decimal) (apd.Condition, error) {
			exponent, _ := new(apd.Decimal).Reduce(exactly(y))
			return c.Pow(d, exactly(x), exponent)
		})
	}
	c.refuseUnderflow(result == 0 && x != 0 && v[0].IsFinite() && v[1].IsFinite())
	return c.real(result, v)
}}

func (c *Context) checkPower(x float64, isWhole bool, y float64) {
	switch {
	case x == 0 && y < 0:
		c.refuseArgument("zero raised to a negative power is undefined")
	case x < 0 && !isWhole:
		c.refuseArgument("a negative number raised to a non-integer power yields a complex result")
	}
}

var _ = define(&Function{
	Names: Names{
		"LN": all &^ tsql, "LOG": all &^ (oracle | snowflake),
		"LOG10": all &^ (oracle | snowflake | redshift), "LOG2": mysql,
	},
	Signature: "(x number) number",
	Bind: func(c *Call) *plan.Expr {
		if c.Name == "LOG" && c.Follows(postgres|redshift) {
			c.Name = "LOG10"
		}
		return c.bindReal(floatLog, decimalLog, c.Given...)
	},
})

var _ = define(&Function{
	Names:     Names{"LOG": all &^ db2},
	Signature: "(base number, x number) number",
	Bind: func(c *Call) *plan.Expr {
		base, x := c.Given[0], c.Given[1]
		switch {
		case c.Follows(tsql | bigquery):
			base, x = x, base
		case c.Follows(postgres) && (base.Type.Kind == types.Float || x.Type.Kind == types.Float):
			fault.Refuse(dialect.NoSignature, fault.About{Name: "log", Type: value.Describe(base.Type) + ", " + value.Describe(x.Type)})
		}
		return c.bindReal(floatLog, decimalLog, x, base)
	},
})

// floatLog takes a number, and perhaps a base.
var floatLog = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	x, base := v[0].Float, optional(v, 1, value.Int(2)).Real()
	switch {
	case x > 0 && base > 0 && base != 1, math.IsNaN(x):
	case c.Follows(spark) && base != 1, c.Follows(mysql) && !c.Writing:
		return value.Null
	case c.Follows(spark|mysql) || !v[0].IsFinite() && c.Follows(bigquery):
		panic(c.notEmulated())
	default:
		c.refuseArgument("cannot take logarithm of zero or of a negative number")
	}
	result := naturalLog(x)
	switch {
	case len(v) > 1:
		result /= naturalLog(base)
	case !v[0].IsFinite():
	case c.Name == "LOG10" && c.Follows(postgres|redshift|mysql):
		result = commonLogByParts(x)
	case c.Name == "LOG10":
		result = nearest(math.Log10(x), func(c *apd.Context, d *apd.Decimal) (apd.Condition, error) { return c.Log10(d, exactly(x)) })
	case c.Name == "LOG2" && c.Follows(mariadb):
		result /= math.Ln2
	case c.Name == "LOG2":
		result = binaryLog(x)
	}
	return c.real(result, v)
}}

// commonLogByParts adds the logarithms of a float's exponent and of its fraction. So does glibc, which misses the
// nearest float for one number in fourteen.
func commonLogByParts(x float64) float64 {
	const logOfTwo = math.Ln2 / math.Ln10
	const exactPart = 0x1.34413509f6p-2 // as many of its bits as an exponent can be multiplied by without rounding
	fraction, exponent := math.Frexp(x)
	if exponent > 0 {
		fraction, exponent = 2*fraction, exponent-1
	}
	// The conversions keep a product from being fused with the sum.
	small := float64(float64(exponent)*(logOfTwo-exactPart)) + float64(math.Log10E*naturalLog(fraction))
	return small + float64(float64(exponent)*exactPart)
}

func binaryLog(x float64) float64 {
	return nearest(math.Log2(x), func(c *apd.Context, d *apd.Decimal) (apd.Condition, error) {
		var logOfTwo apd.Decimal
		_, _ = c.Ln(&logOfTwo, apd.New(2, 0)) // both are positive
		_, _ = c.Ln(d, exactly(x))
		return c.Quo(d, d, &logOfTwo)
	})
}

var _ = define(&Function{
	Names:     Names{"IS_NAN": bigquery, "ISNAN": spark, "IS_INF": bigquery},
	Signature: "(x float) boolean",
	TakesNull: true,
	Eval: func(c *Context, v []value.Value) value.Value {
		switch {
		case v[0].IsNull() && c.Follows(bigquery):
			return value.Null
		case c.Name == "IS_INF":
			return value.Bool(math.IsInf(v[0].Float, 0))
		}
		return value.Bool(math.IsNaN(v[0].Float))
	},
})

var _ = define(&Function{
	Names:     Names{"IEEE_DIVIDE": bigquery},
	Signature: "(x float, y float) float",
	Eval:      func(c *Context, v []value.Value) value.Value { return c.AnyFloat(v[0].Float / v[1].Float) },
})

var _ = define(&Function{
	Names: Names{
		"SAFE_ADD": bigquery, "SAFE_SUBTRACT": bigquery, "SAFE_MULTIPLY": bigquery,
		"TRY_ADD": spark, "TRY_SUBTRACT": spark, "TRY_MULTIPLY": spark,
	},
	Signature: "(x number, y number) number",
	Bind: func(c *Call) *plan.Expr {
		operator := map[string]string{"ADD": "+", "ACT": "-", "PLY": "*"}[c.Name[len(c.Name)-len("ADD"):]]
		c.vetTriedOperands()
		return c.Share(c.Args[0], func(x *plan.Expr) *plan.Expr {
			return c.Share(c.Args[1], func(y *plan.Expr) *plan.Expr {
				operands := c.apply(firstOperand, x.Type, x, y) // whose own errors are not caught
				return c.Try(operands, func(*plan.Expr) *plan.Expr { return c.arithmetic(operator, x, y) })
			})
		})
	},
})

// vetTriedOperands gives up on a text in Spark's TRY_ arithmetic, which catches the error of reading it too.
func (c *Call) vetTriedOperands() {
	c.giveUpIf(c.Follows(spark) && (c.Given[0].Type.Kind == types.Text || c.Given[1].Type.Kind == types.Text))
}

var firstOperand = &Function{Eval: func(_ *Context, v []value.Value) value.Value { return v[0] }}

var _ = define(&Function{
	Names:     Names{"DIV0NULL": snowflake},
	Signature: "(x any, y any) number",
	Bind: func(c *Call) *plan.Expr {
		c.Args[1] = c.Coalesce(c.Args[1], typing.Integer(0))
		return c.unlessZero("/", typing.Integer(0))
	},
})

var _ = define(&Function{
	Names:     Names{"SAFE_NEGATE": bigquery},
	Signature: "(x number) number",
	Bind: func(c *Call) *plan.Expr {
		return c.Try(c.Args[0], func(x *plan.Expr) *plan.Expr { return Operate(c.Builder, "-", x) })
	},
})

var _ = define(&Function{Names: Names{"DLOG10": redshift}, Signature: "(x float) float", Bind: sameAs("LOG")})

var _ = define(&Function{Names: Names{"DLOG1": redshift}, Signature: "(x float) float", Bind: sameAs("LN")})

var _ = define(&Function{Names: Names{"DEXP": redshift}, Signature: "(x float) float", Bind: sameAs("EXP")})
