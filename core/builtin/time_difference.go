package builtin

import (
	"cmp"
	"math"
	"strings"
	"time"

	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

var _ = define(&Function{
	Names: Names{
		"DATEDIFF": redshift | tsql | snowflake, "DATEDIFF_BIG": tsql, "DATE_DIFF": redshift,
		"TIMESTAMPDIFF": snowflake, "TIMEDIFF": snowflake,
	},
	Signature: "(of unit, from any, to any) bigint",
	Bind: func(c *Call) *plan.Expr {
		unit, t := "NANOSECOND", value.BigintType
		if !c.namesNanoseconds(0) {
			unit = c.unit(0)
		}
		if unit == "WEEK(MONDAY)" && c.Follows(redshift) { // although DATE_TRUNC goes back to Monday
			unit = "WEEK(SUNDAY)"
		}
		if c.Name == "DATEDIFF" && c.Follows(tsql) {
			t = value.IntType
		}
		return c.measure(boundariesBetween, t, unit, c.moment(1), c.moment(2))
	},
})

var _ = define(&Function{
	Names:     Names{"TIMESTAMPDIFF": mysql | spark, "DATEDIFF": spark, "DATE_DIFF": spark},
	Signature: "(of unit, from datetime, to datetime) bigint",
	Bind: func(c *Call) *plan.Expr {
		return c.measure(unitsBetween, value.BigintType, c.unit(0), c.Args[1], c.Args[2])
	},
})

var _ = define(&Function{
	Names:     Names{"DATEDIFF": mysql | spark, "DATE_DIFF": spark},
	Signature: "(to datetime, from datetime) integer",
	Bind: func(c *Call) *plan.Expr {
		return c.measure(boundariesBetween, c.WholeType(), "DAY", c.Args[1], c.Args[0])
	},
})

var _ = define(&Function{
	Names:     Names{"DAYS_BETWEEN": db2, "HOURS_BETWEEN": db2, "MINUTES_BETWEEN": db2, "SECONDS_BETWEEN": db2},
	Signature: "(to datetime, from datetime) bigint",
	Bind: func(c *Call) *plan.Expr {
		return c.measure(unitsBetween, value.BigintType, strings.TrimSuffix(c.Name, "S_BETWEEN"), c.Args[1], c.Args[0])
	},
})

var _ = define(&Function{
	Names:     Names{"DATE_DIFF": bigquery, "DATETIME_DIFF": bigquery, "TIMESTAMP_DIFF": bigquery, "TIME_DIFF": bigquery},
	Signature: "(to any, from any, of unit) bigint",
	Bind: func(c *Call) *plan.Expr {
		t, pair := c.Unify(c.bigqueryMoment(0), c.bigqueryMoment(1))
		unit := c.unit(2)
		switch size := lengthOf(unit); {
		case t.Kind != types.TimestampTZ:
			return c.measure(boundariesBetween, value.BigintType, unit, pair[1], pair[0])
		case size.Months > 0 || size.Days > 1:
			panic(fault.Reject("%s does not support the %s date part when the argument is TIMESTAMP type", c.Name, c.word(2)))
		}
		return c.measure(unitsBetween, value.BigintType, unit, pair[1], pair[0])
	},
})

func (c *Call) measure(f *Function, t *types.Type, unit string, from, to *plan.Expr) *plan.Expr {
	isClock := from.Type.Kind == types.Time
	if isClock != (to.Type.Kind == types.Time) || isClock && lengthOf(unit).Length() >= value.Day {
		panic(c.notEmulated())
	}
	return c.apply(f, t, from, to, typing.Text(unit))
}

var boundariesBetween = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	unit, from, to := v[2].Text, c.wall(v, 0), c.wall(v, 1)
	areInstants := c.Args[0].Type.Kind == types.TimestampTZ && c.Args[1].Type.Kind == types.TimestampTZ
	if c.Follows(tsql) || areInstants && lengthOf(unit).Length() < value.Day {
		from, to = v[0].Time().UTC(), v[1].Time().UTC()
	}
	var count int64
	switch unit {
	case "ISOYEAR":
		first, _ := from.ISOWeek()
		last, _ := to.ISOWeek()
		count = int64(last - first)
	case "NANOSECOND":
		count = to.Sub(from).Nanoseconds()
	default:
		count = wholeUnits(unit, startOf(unit, from), startOf(unit, to))
	}
	if count == math.MaxInt64 || count == math.MinInt64 {
		panic(c.notEmulated())
	}
	if c.Type.Bits == 32 && !fits32Bits(count) {
		panic(fault.Reject("Msg 535: The datediff function resulted in an overflow. Use DATEDIFF_BIG or a less precise datepart."))
	}
	return value.Int(count)
}}

var unitsBetween = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	return value.Int(wholeUnits(v[2].Text, c.wall(v, 0), c.wall(v, 1)))
}}

func wholeUnits(unit string, from, to time.Time) int64 {
	size := lengthOf(unit)
	if size.Months == 0 {
		return value.Between(from, to).Length() / size.Length()
	}
	months := monthsApart(from, to)
	intoMonth := func(t time.Time) time.Duration { return t.Sub(startOf("MONTH", t)) }
	order := int64(cmp.Compare(intoMonth(to), intoMonth(from)))
	if months*order < 0 {
		months += order
	}
	return months / size.Months
}

// The days that are left over count as parts of 31, unless both dates are the same day of their months, or the last.
var _ = define(&Function{
	Names:     Names{"MONTHS_BETWEEN": redshift | oracle | snowflake | spark},
	Signature: "(to datetime, from datetime) number",
	Bind: func(c *Call) *plan.Expr {
		switch {
		case c.Follows(oracle):
			return c.giving(value.DecimalType)
		case c.Follows(snowflake):
			return c.giving(value.DecimalOf(27, 6))
		}
		return c.giving(value.FloatType)
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		const month = 31 * 86400
		to, from := c.wall(v, 0), c.wall(v, 1)
		seconds := monthsApart(from, to) * month
		areLast := to.Equal(lastOfMonth(to)) && from.Equal(lastOfMonth(from))
		if to.Day() != from.Day() && !areLast {
			if c.Follows(redshift) && sinceMidnight(to) != sinceMidnight(from) {
				panic(c.notEmulated())
			}
			seconds += int64(to.Day()-from.Day())*86400 + int64(sinceMidnight(to)/time.Second-sinceMidnight(from)/time.Second)
		}
		months := c.Compute('/', value.Int(seconds), value.Int(month), c.Type)
		if c.Follows(spark) {
			return value.Float(math.Round(months.Float*1e8) / 1e8)
		}
		return months
	},
})

var _ = define(&Function{
	Names:     Names{"DATE_CMP": redshift, "TIMESTAMP_CMP": redshift, "DATE_CMP_TIMESTAMP": redshift, "TIMESTAMP_CMP_DATE": redshift},
	Signature: "(first datetime, second datetime) integer",
	Eval: func(c *Context, v []value.Value) value.Value {
		if c.Name == "DATE_CMP" {
			return value.Int(value.Midnight(c.wall(v, 0)).Compare(value.Midnight(c.wall(v, 1))))
		}
		return value.Int(c.wall(v, 0).Compare(c.wall(v, 1)))
	},
})
