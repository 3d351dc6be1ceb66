package builtin

import (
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
	Names:     Names{"+": all, "-": all, "*": all, "/": all, "%": all},
	Kind:      Operator,
	Signature: "(x any, y any) any",
	Bind: func(c *Call) *plan.Expr {
		if c.Args[0].Type.Kind == types.JSON && !c.JSON.Variant {
			return c.onDocument()
		}
		return c.arithmetic(c.Name, c.Args[0], c.Args[1])
	},
})

var _ = define(&Function{
	Names:     Names{"MOD": all},
	Kind:      Operator,
	Signature: "(x any, y any) number",
	Bind:      func(c *Call) *plan.Expr { return c.arithmetic("%", c.Args[0], c.Args[1]) },
})

var _ = define(&Function{
	Names:     Names{"DIV": all},
	Kind:      Operator,
	Signature: "(x number, y number) bigint",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.Follows(spark) && (c.Args[0].Type.Kind == types.Float || c.Args[1].Type.Kind == types.Float))
		for i, given := range c.Given {
			if given.Type.Kind == types.Text && c.Follows(dialect.MySQL) && c.Writing {
				c.Args[i] = c.Coerce(given, value.StrictDecimalType)
			}
		}
		quotient := c.arithmetic("/", c.Coerce(c.Args[0], value.DecimalType), c.Coerce(c.Args[1], value.DecimalType))
		return c.apply(c.function, c.wholeQuotientType(), quotient)
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		return c.Whole(value.Decimal(value.Rescale(v[0].Decimal(), 0, apd.RoundDown)), c.Type)
	},
})

func (c *Call) wholeQuotientType() *types.Type {
	x, y := c.Args[0].Type, c.Args[1].Type
	if !c.Follows(mysql) || x.Kind != types.Integer {
		return value.BigintType
	}
	digits, _ := value.Digits(x)
	if c.Follows(mariadb) {
		digits = max(digits-1, 1)
	}
	return value.WithWholeDigits(value.Bigint(x.Unsigned || y.Unsigned), digits)
}

var _ = define(&Function{
	Names:     Names{"XOR": all},
	Kind:      Operator,
	Signature: "(x boolean, y boolean) boolean",
	Bind:      func(c *Call) *plan.Expr { return c.Compare("<>", c.Args[0], c.Args[1]) },
})

var _ = define(&Function{
	Names:     Names{"+": all},
	Kind:      Operator,
	Signature: "(x any) number",
	Bind: func(c *Call) *plan.Expr {
		if !c.Args[0].Type.Kind.IsNumeric() {
			panic(c.notEmulated())
		}
		return c.Args[0]
	},
})

var _ = define(&Function{
	Names:     Names{"-": all},
	Kind:      Operator,
	Signature: "(x any) any",
	Bind:      func(c *Call) *plan.Expr { return c.negate(c.Args[0]) },
})

// calculate is arithmetic on two numbers. Its call is named after the operator.
var calculate = &Function{
	Eval: func(c *Context, v []value.Value) value.Value {
		return c.withinNumeric(c.Compute(c.Name[0], v[0], v[1], c.Type))
	},
}

// withinNumeric gives up on a result that is too large for BigQuery's NUMERIC, which we do not tell from BIGNUMERIC.
func (c *Context) withinNumeric(v value.Value) value.Value {
	const wholeDigits = 29
	if c.Follows(bigquery) && v.Kind == types.Decimal && v.Decimal().NumDigits()+int64(v.Decimal().Exponent) > wholeDigits {
		panic(fault.NotEmulated("a result of more than %d digits before the point", wholeDigits))
	}
	return v
}

var negateNumber = &Function{
	Eval: func(c *Context, v []value.Value) value.Value {
		if c.Follows(mysql) && c.Type.Kind == types.Integer && c.Args[0].Volatility == plan.Immutable && v[0].Int < 0 {
			panic(fault.NotEmulated("negating a converted constant below 0, which makes a decimal of it,"))
		}
		return c.Compute('*', v[0], value.Int(-1), c.Type)
	},
}

func (c *Call) negate(e *plan.Expr) *plan.Expr {
	switch {
	case e.Type.Kind == types.Interval && c.Follows(mysql):
		panic(fault.NotEmulated("an interval on its own"))
	case e.Type.Kind == types.Interval:
		return c.reverse(e)
	case e.Type.Name == "BIT" && c.Follows(tsql):
		panic(fault.Reject("Msg 8117: Operand data type bit is invalid for minus operator."))
	case e.Type.Kind == types.Time:
		panic(c.notEmulated())
	case c.Follows(postgres) && typing.Adapts(e):
		panic(fault.Reject("operator is not unique: - unknown. Cast the operand.").At(e.Origin))
	}
	number := c.AsNumber(e)
	if digits, isNegative := strings.CutPrefix(e.Numeral, "-"); isNegative && digits != "0" && c.Follows(mysql) && e.Type.Kind == types.Integer {
		number = c.Coerce(number, value.DecimalOf(len(digits), 0))
	}
	constant, _ := e.Unlabeled().Op.(plan.Const)
	isComputed := !typing.IsLiteral(e) || e.Numeral == "" && constant.Value.Int < 0
	if c.Follows(mysql) && e.Type.Kind == types.Integer && e.Volatility == plan.Immutable && isComputed {
		panic(fault.NotEmulated("negating a computed constant, which may make a decimal of it,"))
	}
	return c.apply(negateNumber, c.signedType(number.Type), number)
}

func (c *Call) signedType(t *types.Type) *types.Type {
	if digits, _ := value.Digits(t); t.Kind == types.Integer && c.Follows(mysql) {
		return value.WithWholeDigits(value.BigintType, digits)
	}
	if t.Kind == types.Float && c.Follows(mysql) && !value.IsFixedFloat(t) {
		return value.FloatType
	}
	if t.Kind == types.Integer && (t.Unsigned || c.Numbers.IntegerBits != 32) {
		return value.BigintType
	}
	return value.WithoutOwnScale(t)
}

func isTimely(e *plan.Expr) bool { return e.Type.Kind.IsTemporal() || e.Type.Kind == types.Interval }

// arithmetic builds x op y, where the operator is one of + - * / %.
func (c *Call) arithmetic(operator string, x, y *plan.Expr) *plan.Expr {
	left, right := x.Type.Kind, y.Type.Kind
	hasText, hasNumber := left == types.Text || right == types.Text, left.IsNumeric() || right.IsNumeric()
	switch {
	case isTimely(x) || isTimely(y):
		return c.timeArithmetic(operator, x, y)
	case c.Follows(tsql) && (c.IsLargeObject(x.Type) || c.IsLargeObject(y.Type) || x.Type.Name == "BIT" && y.Type.Name == "BIT"):
		c.refuseOperands(operator, x, y)
	case operator == "+" && c.Text.PlusJoins && hasText && !hasNumber:
		if other := min(left, right); c.Follows(tsql) && !x.Bound && !y.Bound && (other == types.Boolean || max(left, right) == types.UUID) {
			c.refuseOperands(operator, x, y)
		}
		if left != right && left != types.Unknown && right != types.Unknown {
			panic(fault.NotEmulated("adding %s to %s", value.Describe(x.Type), value.Describe(y.Type)))
		}
		return c.concatenate(x, y)
	case c.Follows(tsql) && hasText && !x.Bound && !y.Bound && (left == right || operator == "%" && min(left, right) == types.Decimal):
		c.refuseOperands(operator, x, y)
	case operator == "+" && c.Follows(redshift) && left == types.Text && right == types.Text:
		return c.concatenate(x, y)
	case c.Follows(spark) && hasText && (left == right || min(left, right) == types.Unknown):
		panic(fault.NotEmulated("arithmetic on two texts, which Spark refuses in ANSI mode,"))
	case c.Follows(postgres) && typing.Adapts(x) && typing.Adapts(y):
		c.refuseOperands(operator, x, y)
	case c.Follows(postgres) && operator == "-" && (x.Untyped || left == types.Unknown) && right == types.Text && !y.Untyped:
		panic(fault.NotEmulated("taking a key from a literal, which counts as jsonb,"))
	case c.Follows(spark) && min(left, right) == types.Unknown && (left == right || operator == "/"):
		return plan.Null.Typed(value.FloatType)
	case c.Follows(mysql) && (left == types.Unknown || right == types.Unknown):
		x, y = nullAsFloat(x), nullAsFloat(y)
	case left == types.Unknown && right == types.Unknown:
		return plan.Null.Typed(c.WholeType())
	case left == types.Unknown && right.IsNumeric():
		x = x.Typed(y.Type)
	case right == types.Unknown && left.IsNumeric():
		y = y.Typed(x.Type)
	case c.Typing == dialect.LiteralsAdapt && x.Untyped && y.Untyped && !x.Bound && !y.Bound:
		c.refuseOperands(operator, x, y)
	}
	x, y = c.operand(c.BesideWindow(x, y), y), c.operand(c.BesideWindow(y, x), x)
	t := c.ArithmeticType(operator[0], x.Type, y.Type)
	if operator == "%" && t.Kind == types.Float && c.Follows(postgres|bigquery|tsql) {
		c.refuseOperands(operator, x, y)
	}
	return c.New(plan.Call{Function: calculate, Name: operator}, t, x, y)
}

// nullAsFloat gives a bare NULL the type that it has in MySQL's arithmetic.
func nullAsFloat(e *plan.Expr) *plan.Expr {
	if e.Type.Kind == types.Unknown {
		return e.Typed(value.FixedFloat(0))
	}
	return e
}

// operand converts one side of an arithmetic operator to a number, with an eye on the other.
func (c *Call) operand(e, other *plan.Expr) *plan.Expr {
	kind, otherKind := e.Type.Kind, other.Type.Kind
	meetsDecimal := e.Numeral != "" && otherKind == types.Decimal && !c.IsMoney(other.Type)
	switch {
	case kind == types.Text && otherKind.IsNumeric() && c.Follows(tsql):
		return c.Coerce(e, other.Type)
	case kind == types.Text && otherKind == types.Integer && c.Follows(spark):
		return c.Coerce(e, value.BigintType)
	case kind == types.Text && c.Follows(snowflake) && !typing.IsLiteral(e) && (otherKind == types.Integer || otherKind == types.Decimal):
		return c.Coerce(e, value.DecimalOf(18, 5))
	case e.Untyped && otherKind.IsNumeric() && c.Typing == dialect.LiteralsAdapt:
		return c.Coerce(e, c.Unbounded(other.Type))
	case c.Follows(mariadb) && kind == types.Text && (typing.IsCast(e) || typing.IsCallOf("DATE_FORMAT TIME_FORMAT", e.Unlabeled())):
		// as a number it is shown without a fraction
		return c.AsNumber(e).Typed(value.FixedFloat(0))
	case kind == types.Text && c.Follows(dialect.MySQL) && c.Writing && e.Op == plan.Coalesce{}:
		panic(fault.NotEmulated("a choice of texts as a number, which MySQL reads without its usual error,"))
	case meetsDecimal && kind == types.Float && c.Numbers.FractionsAreFloats:
		return c.Coerce(e, value.DecimalType)
	case meetsDecimal && kind == types.Integer && c.Follows(tsql|spark|redshift|mysql):
		return c.AsWrittenDecimal(e)
	}
	return c.AsNumber(e)
}

// unlessZero builds a choice that computes its result only if the second argument is not zero.
func (c *Call) unlessZero(operator string, otherwise *plan.Expr) *plan.Expr {
	return c.Share(c.Args[1], func(divisor *plan.Expr) *plan.Expr {
		var result *plan.Expr
		c.Lazily(func() { result = c.arithmetic(operator, c.Args[0], divisor) })
		return c.If(c.Compare("=", divisor, typing.Integer(0)), otherwise, result)
	})
}
