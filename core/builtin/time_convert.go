package builtin

import (
	"math"
	"strings"
	"time"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

var _ = define(&Function{
	Names:     Names{"DATE": postgres | redshift | mysql | spark | db2},
	Signature: "(value any) date",
	Bind:      func(c *Call) *plan.Expr { return c.Cast(c.Args[0], value.DateType) },
})

var _ = define(&Function{
	Names:     Names{"TIMESTAMP": db2 | spark | mysql, "TIME": db2 | mysql},
	Signature: "(value any) datetime",
	Bind: func(c *Call) *plan.Expr {
		x, t := c.Args[0], c.MomentType(plan.Null)
		if c.Name == "TIME" {
			t = value.WithDigits(value.TimeType, 0)
		}
		if c.Follows(mysql) {
			t = value.WithDigits(t, c.secondDigits())
		}
		if c.Name == "TIME" && c.Follows(dialect.MySQL) && typing.IsLiteral(x) && strings.Contains(c.Literal(x, "a time").Text, "T") {
			t = value.WithDigits(t, 0) // it reads no further than the year
		}
		return c.Cast(x, t)
	},
})

// onDate takes a date and a time of day.
var onDate = &Function{Eval: func(_ *Context, v []value.Value) value.Value {
	return value.Time(v[0].Time().Add(sinceMidnight(v[1].Time())))
}}

// maker is a function that builds a date or time from numbers.
type maker struct {
	names Names
	gives *types.Type
	// parts are its arguments. Those from a bracket on may be left out.
	parts string
}

const (
	dateParts  = "year integer, month integer, day integer"
	clockParts = "hour integer, minute integer, second number"
)

func init() {
	defineMakers(
		maker{
			names: Names{
				"MAKE_DATE": postgres | spark, "DATEFROMPARTS": tsql | snowflake, "DATE_FROM_PARTS": snowflake, "DATE": bigquery,
			},
			gives: value.DateType, parts: dateParts,
		},
		maker{names: Names{"MAKE_TIME": postgres, "TIME": bigquery}, gives: value.TimeType, parts: clockParts},
		maker{
			names: Names{"TIME_FROM_PARTS": snowflake, "TIMEFROMPARTS": snowflake},
			gives: value.WithDigits(value.TimeType, 9), parts: clockParts + " [, nanosecond integer]",
		},
		maker{
			names: Names{"MAKE_TIMESTAMP": postgres, "MAKE_TIMESTAMP_NTZ": spark, "DATETIME": bigquery},
			gives: value.TimestampType, parts: dateParts + ", " + clockParts,
		},
		maker{
			names: Names{"MAKE_TIMESTAMPTZ": postgres, "MAKE_TIMESTAMP": spark},
			gives: value.InstantType, parts: dateParts + ", " + clockParts + " [, zone text]",
		},
		maker{
			names: Names{"TIMESTAMP_FROM_PARTS": snowflake, "TIMESTAMPFROMPARTS": snowflake, "TIMESTAMP_NTZ_FROM_PARTS": snowflake},
			gives: value.WithDigits(value.TimestampType, 9), parts: dateParts + ", " + clockParts + " [, nanosecond integer]",
		},
		maker{
			names: Names{"DATETIMEFROMPARTS": tsql},
			gives: typing.TickType, parts: dateParts + ", " + clockParts + ", millisecond integer",
		},
		maker{
			names: Names{"DATETIME2FROMPARTS": tsql},
			gives: value.TimestampType, parts: dateParts + ", " + clockParts + ", fraction integer, digits integer",
		},
		maker{
			names: Names{"TIMESTAMP_LTZ_FROM_PARTS": snowflake},
			gives: value.WithDigits(value.InstantType, 9), parts: dateParts + ", " + clockParts + " [, nanosecond integer]",
		},
		maker{
			names: Names{"TIMESTAMP_TZ_FROM_PARTS": snowflake},
			gives: offsetType, parts: dateParts + ", " + clockParts + " [, nanosecond integer [, zone text]]",
		},
		maker{
			names: Names{"SMALLDATETIMEFROMPARTS": tsql},
			gives: &types.Type{Kind: types.Timestamp, Name: "SMALLDATETIME"}, parts: dateParts + ", hour integer, minute integer",
		},
		maker{
			names: Names{"DATETIMEOFFSETFROMPARTS": tsql},
			gives: &types.Type{Kind: types.TimestampTZ, Name: "DATETIMEOFFSET", KeepsOffset: true},
			parts: dateParts + ", " + clockParts + ", fraction integer, hours integer, minutes integer, digits integer",
		},
		maker{names: Names{"TIMEFROMPARTS": tsql}, gives: value.TimeType, parts: clockParts + ", fraction integer, digits integer"},
	)
}

func defineMakers(makers ...maker) {
	for _, m := range makers {
		define(&Function{Names: m.names, Signature: "(" + m.parts + ") datetime", Bind: m.bind, Eval: m.make})
	}
}

func (m maker) bind(c *Call) *plan.Expr {
	if !strings.HasSuffix(m.parts, "digits integer") {
		return c.giving(m.gives)
	}
	digits := c.wholeLiteral(len(c.Args) - 1)
	if digits < 0 || digits > c.Times.Digits {
		panic(c.notEmulated())
	}
	return c.giving(value.WithDigits(m.gives, digits))
}

func (m maker) make(c *Context, v []value.Value) value.Value {
	n, zone := map[string]float64{"year": 1970, "month": 1, "day": 1}, ""
	for i, p := range parseParameters(m.parts)[:len(v)] {
		if p.name == "zone" {
			zone = v[i].Text
			continue
		}
		n[p.name] = v[i].Real()
		if fits := math.Abs(n[p.name]) < 1<<31; !fits {
			panic(c.notEmulated())
		}
	}
	second, fraction := math.Modf(n["second"])
	if fraction != 0 && !c.Follows(postgres|spark) || n["year"] < 0 || n["second"] == 60 && c.Follows(postgres|spark) {
		panic(c.notEmulated())
	}
	nanos := math.RoundToEven(fraction*1e6)*1e3 + n["nanosecond"] + n["millisecond"]*1e6 + n["fraction"]*math.Pow10(9-int(n["digits"]))
	year, month, day := int(n["year"]), time.Month(n["month"]), int(n["day"])
	wall := time.Date(year, month, day, int(n["hour"]), int(n["minute"]), int(second), int(nanos), time.UTC)
	isValid := year > 0 && wall.Month() == month && wall.Day() == day && wall.Hour() == int(n["hour"]) &&
		wall.Minute() == int(n["minute"]) && wall.Second() == int(second)
	if !isValid && !c.Follows(snowflake) { // where too much of a part carries over
		c.refuseParts(n["hour"] == 24 && n["minute"] == 0 && n["second"] == 0)
	}
	offset := int(n["hours"]*3600 + n["minutes"]*60)
	switch {
	case n["hours"]*n["minutes"] < 0 || math.Abs(n["minutes"]) > 59 || max(offset, -offset) > 14*3600:
		c.refuseParts(false)
	case offset != 0:
		return c.instant(value.Place(wall, time.FixedZone("", offset)))
	case zone == "":
		return c.As(value.Time(wall), value.TimestampType, c.Type)
	case leadingDigits(zone) > 0:
		panic(fault.Reject("invalid input syntax for numeric time zone: \"%.40s\"", zone))
	case value.ZoneNamed(zone) != nil:
		return c.instant(c.Place(wall, value.ZoneNamed(zone)))
	case strings.ContainsAny(zone[:1], "+-"):
		fault.Refuse(dialect.BadTime, fault.About{Value: zone, Type: "time zone"})
	}
	return c.instant(c.PlaceIn(wall, zone))
}

func (c *Context) refuseParts(isEndOfDay bool) {
	switch {
	case isEndOfDay && c.Follows(postgres):
		panic(c.notEmulated())
	case c.Follows(tsql):
		panic(fault.Reject("Msg 289: Cannot construct data type %s, some of the arguments have values which are not valid.", value.Describe(c.Type)))
	}
	fault.Refuse(dialect.BadTime, fault.About{Value: "the parts given to " + c.Name, Type: value.Describe(c.Type)})
}

var _ = define(&Function{
	Names:     Names{"TIMESTAMP_FROM_PARTS": snowflake, "TIMESTAMP_NTZ_FROM_PARTS": snowflake, "TIMESTAMP": db2},
	Signature: "(date any, time any) timestamp",
	Bind: func(c *Call) *plan.Expr {
		if c.Args[1].Type.Kind.IsNumeric() {
			panic(c.notEmulated())
		}
		t := c.Unbounded(value.TimestampType)
		return c.apply(onDate, t, c.Cast(c.Args[0], value.DateType), c.Cast(c.Args[1], c.Unbounded(value.TimeType)))
	},
})

var _ = define(&Function{
	Names:     Names{"MAKEDATE": mysql},
	Signature: "(year integer, day integer) date",
	Eval: func(c *Context, v []value.Value) value.Value {
		switch {
		case v[1].Int < 1:
			return value.Null
		case v[0].Int < 0 || v[0].Int > 9999:
			return value.Null
		case v[0].Int < 100:
			v[0].Int = 1970 + (v[0].Int+30)%100
		}
		return c.As(value.Time(value.Interval{Days: v[1].Int - 1}.AddTo(firstOfYear(int(v[0].Int)))), c.Type, c.Type)
	},
})

// Our times lie within a day, while MySQL's can be longer or negative.
var _ = define(&Function{
	Names:     Names{"SEC_TO_TIME": mysql},
	Signature: "(seconds number) datetime",
	Bind: func(c *Call) *plan.Expr {
		if c.Args[0].Type.Kind != types.Integer {
			panic(c.notEmulated())
		}
		return c.giving(value.WithDigits(value.TimeType, 0))
	},
	Eval: func(_ *Context, v []value.Value) value.Value {
		if v[0].Int < 0 || v[0].Int >= 86400 {
			panic(fault.NotEmulated("a time outside one day"))
		}
		return value.Time(time.Unix(v[0].Int, 0).UTC())
	},
})
