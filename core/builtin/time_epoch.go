package builtin

import (
	"math"
	"strings"
	"time"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

var _ = define(&Function{
	Names:     Names{"UNIX_SECONDS": bigquery | spark, "UNIX_MILLIS": bigquery | spark, "UNIX_MICROS": bigquery | spark},
	Signature: "(moment datetime) bigint",
	Bind: func(c *Call) *plan.Expr {
		part := map[string]string{"UNIX_SECONDS": "EPOCH", "UNIX_MILLIS": "EPOCH_MILLISECOND", "UNIX_MICROS": "EPOCH_MICROSECOND"}
		return c.extract(part[c.Name], c.Coerce(c.Args[0], value.InstantType), value.BigintType)
	},
})

var _ = define(&Function{
	Names:     Names{"UNIX_TIMESTAMP": mysql | spark},
	Signature: "() bigint",
	Bind: func(c *Call) *plan.Expr {
		now := (&Call{Builder: c.Builder, Name: "NOW"}).Resolve()
		return c.extract("EPOCH", c.Coerce(now, value.InstantType), value.BigintType)
	},
})

var _ = define(&Function{
	Names:     Names{"UNIX_TIMESTAMP": spark, "TO_UNIX_TIMESTAMP": spark},
	Signature: "(value any [, format text]) bigint",
	Bind: func(c *Call) *plan.Expr {
		moment := c.Args[0]
		if moment.Type.Kind == types.Text {
			moment = c.parse(value.InstantType, moment, c.sparkFormat())
		}
		return c.extract("EPOCH", c.Coerce(moment, value.InstantType), value.BigintType)
	},
})

func (c *Call) sparkFormat() *plan.Expr {
	if c.has(1) {
		return c.Args[1]
	}
	return typing.Text("yyyy-MM-dd HH:mm:ss")
}

// The result has as many decimals as the argument.
var _ = define(&Function{
	Names:     Names{"UNIX_TIMESTAMP": mysql},
	Signature: "(moment datetime) number",
	Bind: func(c *Call) *plan.Expr {
		digits, t := c.secondDigits(), value.BigintType
		if digits > 0 {
			t = value.DecimalOf(12+digits, digits)
		}
		return c.apply(c.function, t, c.Coerce(c.Args[0], value.InstantType))
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		at := v[0].Time()
		if at.Unix() < 1 || at.Year() > 2037 {
			panic(c.notEmulated())
		}
		return c.seconds(at.Unix(), int64(at.Nanosecond()/1e3))
	},
})

var _ = define(&Function{
	Names:     Names{"TO_TIMESTAMP": postgres},
	Signature: "(seconds float) timestamptz",
	Eval: func(c *Context, v []value.Value) value.Value {
		const year2000 = 946684800 // from which it counts before it rounds
		switch seconds := v[0].Float; {
		case math.IsNaN(seconds):
			panic(fault.Reject("timestamp cannot be NaN"))
		case math.IsInf(seconds, 0):
			return value.Value{Kind: types.Timestamp, Float: seconds}
		case math.Abs(seconds) > 9e12:
			panic(c.notEmulated())
		}
		micros := int64(math.RoundToEven((v[0].Float - year2000) * 1e6))
		return c.As(value.Time(time.Unix(year2000+micros/1e6, micros%1e6*1e3).UTC()), c.Type, c.Type)
	},
})

// sinceEpoch takes a count since 1970, and how many of its digits are those of a second.
var sinceEpoch = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	count, digits := v[0].Decimal(), int32(v[1].Int)
	seconds := apd.NewWithBigInt(&count.Coeff, count.Exponent-digits)
	seconds.Negative = count.Negative
	whole := value.Decimal(value.Rescale(seconds, 0, apd.RoundFloor))
	if math.Abs(whole.Real()) > 1e15 || c.Follows(mysql) && (whole.Real() < 0 || whole.Real() > math.MaxInt32) {
		panic(c.notEmulated())
	}
	c.giveUpIf(c.Follows(spark) && c.Args[0].Type.Kind == types.Decimal && value.Rescale(seconds, 6, apd.RoundDown).Cmp(seconds) != 0)
	fraction := c.Compute('-', value.Decimal(seconds), whole, value.DecimalType)
	at := time.Unix(int64(whole.Real()), int64(math.Round(fraction.Real()*1e9)))
	return c.As(value.Time(at.UTC()), value.InstantType, c.Type)
}}

func (c *Call) sinceEpoch(t *types.Type, count *plan.Expr, digits int) *plan.Expr {
	return c.apply(sinceEpoch, t, count, typing.Integer(digits))
}

// fromEpochCount builds TO_TIMESTAMP of a number, whose second argument is a scale. Without a zone, the result is in UTC.
func (c *Call) fromEpochCount(count *plan.Expr, t *types.Type) *plan.Expr {
	digits := c.wholeLiteral(1)
	if digits < 0 || digits > 9 || t.KeepsOffset {
		panic(c.notEmulated())
	}
	instant := c.sinceEpoch(c.Unbounded(value.InstantType), count, digits)
	if t.Kind == types.TimestampTZ {
		return instant
	}
	return c.wallAs(t, instant, typing.Text("UTC"))
}

var _ = define(&Function{
	Names: Names{
		"TIMESTAMP_SECONDS": bigquery | spark, "TIMESTAMP_MILLIS": bigquery | spark, "TIMESTAMP_MICROS": bigquery | spark,
	},
	Signature: "(count number) timestamptz",
	Complete:  bigquery,
	Bind: func(c *Call) *plan.Expr {
		count, digits := c.Args[0], map[string]int{"MILLIS": 3, "MICROS": 6}[strings.TrimPrefix(c.Name, "TIMESTAMP_")]
		if c.Follows(bigquery) || digits > 0 {
			count = c.Coerce(c.Given[0], value.BigintType)
		}
		return c.sinceEpoch(value.InstantType, count, digits)
	},
})

var _ = define(&Function{
	Names:     Names{"FROM_UNIXTIME": mysql | spark},
	Signature: "(seconds number [, format text]) timestamp",
	Bind: func(c *Call) *plan.Expr {
		if c.Follows(spark) {
			return c.format(c.sinceEpoch(value.InstantType, c.Cast(c.Given[0], value.BigintType), 0), c.sparkFormat())
		}
		digits := min(c.Args[0].Type.Scale, 6)
		if c.Args[0].Type.Kind == types.Float {
			digits = 6
		}
		if given := c.Given[0]; c.Args[0].Type.Kind == types.Float && c.Follows(mariadb) && !c.has(1) {
			isSpelled := isText(given) && typing.IsLiteral(given)
			c.giveUpIf(!isSpelled || strings.Trim(c.literal(0), "0123456789") != "") // each value's own digits decide
			digits = 0
		}
		moment := c.sinceEpoch(value.WithDigits(value.TimestampType, digits), c.Args[0], 0)
		if c.has(1) {
			return c.format(moment, c.Args[1])
		}
		return moment
	},
})

var _ = define(&Function{
	Names:     Names{"DATE_FROM_UNIX_DATE": bigquery | spark, "FROM_DAYS": mysql},
	Signature: "(days integer) date",
	Eval: func(c *Context, v []value.Value) value.Value {
		days := value.Interval{Days: v[0].Int}
		if c.Follows(mysql) {
			days = days.Plus(value.Interval{Days: -daysBeforeEpoch})
		}
		return c.As(value.Time(days.AddTo(firstOfYear(1970))), c.Type, c.Type)
	},
})
