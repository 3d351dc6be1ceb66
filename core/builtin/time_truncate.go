package builtin

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// unitNames are the words for units that mean something else than value.UnitNamed says, or that it lacks.
var unitNames = []partName{
	{"MONTH", tsql, "M"},
	{"DAY", tsql, "DAYOFYEAR DY Y WEEKDAY DW W"},
	{"DAY", oracle, "J"},
	{"WEEK(SUNDAY)", oracle, "DAY DY D"},
	{"WEEK(SUNDAY)", tsql | bigquery, "WEEK WK WW"},
	{"WEEK(MONDAY)", tsql | bigquery | oracle, "ISO_WEEK ISOWK ISOWW ISOWEEK IW"},
	{"YEARWEEK", oracle, "WW"},
	{"MONTHWEEK", oracle, "W"},
	{"ISOYEAR", oracle | bigquery, "ISOYEAR IYYY IY I"},
}

// unitNamed returns startOf's name for a word of the target's, or raises a fault.
func unitNamed(s *value.Session, word string) string {
	for _, name := range unitNames {
		if s.Follows(name.families) && dialect.Listed(name.words, word) {
			return name.part
		}
	}
	name, size := s.UnitNamed(word)
	if s.Follows(mysql) && !strings.EqualFold(strings.TrimPrefix(strings.ToUpper(word), "SQL_TSI_"), name) { // it has no short forms
		panic(fault.NotEmulated("the unit %.40s", word))
	}
	_, isWeek := weekOf(name)
	switch {
	case isWeek && s.Follows(bigquery):
	case size == value.Interval{} && s.Follows(postgres):
		panic(fault.Reject("unit \"%.40s\" not recognized", word))
	case size == value.Interval{}, size.Months > 12 && !s.Follows(postgres|redshift|oracle),
		s.Follows(oracle) && (name == "WEEK" || dialect.Listed("HOUR MINUTE SECOND SS M", word)):
		panic(fault.NotEmulated("the unit %.40s", word))
	case name == "WEEK":
		return "WEEK(MONDAY)"
	}
	return name
}

func (c *Call) unit(position int) string { return c.readUnit(unitNamed, c.word(position)) }

// readUnit reads the name of a unit or a part. Beside a NULL, PostgreSQL does not look at a bad one.
func (c *Call) readUnit(named func(*value.Session, string) string, word string) string {
	if c.Follows(postgres) && slices.ContainsFunc(c.Args, plan.HoldsNull) {
		c.giveUpIf(!fault.Try(func() { named(c.Session, word) }))
	}
	return named(c.Session, word)
}

// unitArgument lets PostgreSQL's unit be computed.
func (c *Call) unitArgument(position int) *plan.Expr {
	if c.Follows(postgres) && !typing.IsLiteral(c.Args[position]) {
		return c.apply(namedUnit, value.TextType, c.Args[position])
	}
	return typing.Text(c.unit(position))
}

var namedUnit = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	return value.Text(unitNamed(&c.Session, v[0].Text))
}}

var _ = define(&Function{
	Names:     Names{"DATE_TRUNC": postgres | redshift | snowflake | spark | db2, "DATETRUNC": tsql},
	Signature: "(to unit, moment datetime [, zone text]) datetime",
	Bind: func(c *Call) *plan.Expr {
		if !c.has(2) {
			c.refuseUntyped(1)
		}
		moment := c.Args[1]
		switch {
		case c.Follows(snowflake|postgres) && c.Given[1].Type.Kind == types.Text && !c.has(2), c.has(2) && !c.Follows(postgres):
			panic(c.notEmulated()) // probably refused
		case c.Follows(postgres) && moment.Type.Kind == types.Time:
			panic(c.notEmulated()) // it counts as an interval
		case c.has(2), moment.Type.Kind == types.Date && c.Follows(postgres|spark):
			moment = c.Coerce(moment, value.InstantType)
		case moment.Type.Kind == types.Date && c.Follows(redshift|db2):
			moment = c.Coerce(moment, value.TimestampType)
		}
		return c.truncate(moment, c.unitArgument(0), c.Args[2:]...)
	},
})

var _ = define(&Function{
	Names:     Names{"DATE_TRUNC": postgres},
	Signature: "(to unit, length interval) interval",
	Bind:      func(c *Call) *plan.Expr { return c.apply(c.function, value.IntervalType, c.Args[1], c.unitArgument(0)) },
	Eval: func(c *Context, v []value.Value) value.Value {
		if strings.Contains(v[1].Text, "WEEK") {
			panic(fault.Reject(`unit "week" not supported for type interval`))
		}
		return value.Span(v[0].Interval().CutTo(v[1].Text))
	},
})

var _ = define(&Function{
	Names:     Names{"DATE_TRUNC": bigquery, "DATETIME_TRUNC": bigquery, "TIMESTAMP_TRUNC": bigquery, "TIME_TRUNC": bigquery},
	Signature: "(moment any, to unit [, zone text]) datetime",
	Bind:      func(c *Call) *plan.Expr { return c.truncate(c.bigqueryMoment(0), c.unitArgument(1), c.Args[2:]...) },
})

var bigqueryTypes = map[string]*types.Type{
	"DATE": value.DateType, "TIME": value.TimeType, "DATETIME": value.TimestampType, "TIMESTAMP": value.InstantType,
}

// bigqueryType returns the type that the function is named after.
func (c *Call) bigqueryType() *types.Type {
	first, last, _ := strings.Cut(c.Name, "_")
	return cmp.Or(bigqueryTypes[first], bigqueryTypes[last], value.DateType)
}

// bigqueryMoment reads a literal as the type that the function is named after.
func (c *Call) bigqueryMoment(position int) *plan.Expr {
	if given := c.Given[position]; given.Untyped {
		return c.Coerce(given, c.bigqueryType())
	}
	return c.AsMoment(c.Args[position])
}

var _ = define(&Function{
	Names:     Names{"TRUNC": oracle | snowflake | redshift | spark, "ROUND": oracle},
	Signature: "(moment datetime [, to unit]) datetime",
	Bind: func(c *Call) *plan.Expr {
		moment, unit := c.Args[0], "DAY"
		if c.has(1) {
			unit = c.unit(1)
		}
		switch size := lengthOf(unit); {
		case c.Follows(spark) && (size.Months > 0 || size.Days > 1):
			moment = c.Cast(c.Given[0], value.DateType)
		case !c.Given[0].Type.Kind.IsTemporal(), c.Follows(redshift) && c.has(1), c.Follows(spark):
			panic(c.notEmulated())
		case c.Follows(redshift):
			return c.Cast(moment, value.DateType)
		case c.Follows(oracle):
			moment = c.Reporting(plan.ReportNothing, func() *plan.Expr { return c.Cast(moment, oracleDate) })
		}
		if c.Name == "ROUND" {
			moment = c.apply(pastHalf, oracleDate, moment, typing.Text(unit))
		}
		return c.truncate(moment, typing.Text(unit))
	},
})

// pastHalf moves a date into the next unit if Oracle would round it up to that.
var pastHalf = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	at, unit := v[0].Time(), v[1].Text
	size, start := lengthOf(unit), startOf(unit, at)
	half := value.Interval{Months: size.Months / 2, Days: size.Months % 2 * 15}
	switch {
	case unit == "ISOYEAR" || unit == "YEARWEEK" || unit == "MONTHWEEK":
		panic(c.notEmulated())
	case size.Months == 0:
		half = size.Over(2)
	}
	if at.Before(half.AddTo(start)) {
		return v[0]
	}
	return c.As(value.Time(size.AddTo(start)), c.Type, c.Type)
}}

func (c *Call) truncate(moment, unit *plan.Expr, zone ...*plan.Expr) *plan.Expr {
	return c.apply(startOfUnit, moment.Type, append([]*plan.Expr{moment, unit}, zone...)...)
}

var startOfUnit = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	isShort := lengthOf(v[1].Text).Micros > 0
	switch {
	case !v[0].IsFinite():
		return v[0]
	case c.Type.Kind == types.Time && !isShort, c.Type.Kind == types.Date && isShort:
		panic(c.notEmulated())
	}
	at := c.zoned(v, 2)
	wall := value.Wall(at)
	start := startOf(v[1].Text, wall)
	if isShort { // the offset stays, even in the hour that is repeated
		return c.As(value.Time(at.Add(start.Sub(wall))), c.Type, c.Type)
	}
	return c.As(value.Time(c.Place(start, at.Location())), c.Type, c.Type)
}}

var _ = define(&Function{
	Names:     Names{"DATE_BIN": postgres},
	Signature: "(stride any, moment any, origin any) datetime",
	Bind: func(c *Call) *plan.Expr {
		t, pair := c.Unify(c.Given[1], c.Given[2])
		if t.Kind != types.Timestamp && t.Kind != types.TimestampTZ {
			panic(c.notEmulated())
		}
		return c.apply(c.function, t, c.Coerce(c.Args[0], value.IntervalType), pair[0], pair[1])
	},
	Eval: func(_ *Context, v []value.Value) value.Value {
		stride, origin := v[0].Interval(), v[2].Time()
		switch {
		case stride.Months != 0:
			panic(fault.Reject("timestamps cannot be binned into intervals containing months or years"))
		case stride.Length() <= 0:
			panic(fault.Reject("stride must be greater than zero"))
		}
		since := floorTo(value.Between(origin, v[1].Time()).Length(), stride.Length())
		return value.Time(value.Interval{Micros: since}.AddTo(origin))
	},
})

var _ = define(&Function{
	Names:     Names{"DATE_BUCKET": tsql},
	Signature: "(of unit, width integer, moment datetime [, origin datetime]) datetime",
	Bind: func(c *Call) *plan.Expr {
		t, origin := c.Given[2].Type, plan.Of(value.Time(value.TickEpoch), value.TimestampType)
		if c.has(3) {
			origin = c.Args[3]
		}
		if t.Kind != types.Date && t.Kind != types.Timestamp {
			panic(c.notEmulated())
		}
		return c.apply(startOfBucket, t, c.Args[2], c.Args[1], typing.Text(c.unit(0)), origin, typing.Integer(0))
	},
})

var _ = define(&Function{
	Names:     Names{"TIME_SLICE": snowflake},
	Signature: "(moment datetime, width integer, of text [, side text]) datetime",
	Bind: func(c *Call) *plan.Expr {
		t, unit, further := c.Given[0].Type, c.unit(2), 0
		if c.has(3) && c.word(3) == "END" {
			further = 1
		}
		if t.Kind != types.Date && t.Kind != types.Timestamp || c.has(3) && further == 0 && c.word(3) != "START" {
			panic(c.notEmulated())
		}
		origin := plan.Of(value.Time(startOf(unit, firstOfYear(1970))), value.TimestampType)
		return c.apply(startOfBucket, t, c.Args[0], c.Args[1], typing.Text(unit), origin, typing.Integer(further))
	},
})

// startOfBucket takes a moment, the width of a bucket, its unit, where one starts, and how many to go further.
var startOfBucket = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	at, width, unit, origin := v[0].Time(), v[1].Int, v[2].Text, v[3].Time()
	size := lengthOf(unit)
	if width < 1 || width > 1e6 || c.Type.Kind == types.Date && size.Micros > 0 || size.Months > 0 && origin.Day() > 28 {
		panic(c.notEmulated())
	}
	count := wholeUnits(unit, origin, at)
	if size.Times(float64(count)).AddTo(origin).After(at) {
		count--
	}
	start := size.Times(float64(floorTo(count, width) + v[4].Int*width)).AddTo(origin)
	return c.As(value.Time(start), value.TimestampType, c.Type)
}}

var _ = define(&Function{
	Names:     Names{"LAST_DAY": all &^ (postgres | tsql)},
	Signature: "(moment datetime [, of unit]) date",
	Bind: func(c *Call) *plan.Expr {
		t, unit := value.DateType, "MONTH"
		if c.has(1) {
			unit = c.unit(1)
		}
		switch size := lengthOf(unit); {
		case c.has(1) && !c.Follows(snowflake|bigquery), unit == "ISOYEAR", size.Months == 0 && size.Days < 7:
			panic(c.notEmulated())
		case c.Follows(oracle):
			t = oracleDate
		case c.Follows(db2) && c.Given[0].Type.Kind == types.Timestamp:
			t = c.Args[0].Type
		}
		return c.apply(lastDayOf, t, c.Args[0], typing.Text(unit))
	},
})

var _ = define(&Function{
	Names:     Names{"EOMONTH": tsql},
	Signature: "(moment datetime [, months integer]) date",
	Bind: func(c *Call) *plan.Expr {
		moment := c.Args[0]
		if c.has(1) {
			moment = c.shift(moment, Interval(c.Builder, c.Coalesce(c.Args[1], typing.Integer(0)), "MONTH"))
		}
		return c.apply(lastDayOf, value.DateType, moment, typing.Text("MONTH"))
	},
})

var lastDayOf = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	at, unit := c.wall(v, 0), v[1].Text
	last := lengthOf(unit).AddTo(startOf(unit, at)).AddDate(0, 0, -1).Add(sinceMidnight(at))
	return c.As(value.Time(last), value.TimestampType, c.Type)
}}

var _ = define(&Function{
	Names:     Names{"NEXT_DAY": redshift | oracle | snowflake | spark, "PREVIOUS_DAY": snowflake},
	Signature: "(moment any, weekday text) date",
	Bind: func(c *Call) *plan.Expr {
		if c.Follows(spark) && c.Args[0].Type.Kind == types.Text {
			c.Args[0] = c.Cast(c.Args[0], value.DateType)
		}
		if c.Args[0] = c.moment(0); c.Follows(oracle) {
			return c.giving(oracleDate)
		}
		return c.plain()
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		least := 2
		if c.Follows(oracle) {
			least = 3
		}
		name := v[1].Text
		if c.Follows(snowflake | oracle) { // what follows the abbreviation is passed over
			name = strings.TrimSpace(name)
			name = name[:min(len(name), least)]
		}
		day, known := weekdayNamed(name, least)
		if !known {
			panic(c.notEmulated())
		}
		at := c.wall(v, 0)
		days := 7 - daysSince(day, at)
		if c.Name == "PREVIOUS_DAY" {
			days = -1 - daysSince(day, at.Add(-24*time.Hour))
		}
		return c.As(value.Time(at.AddDate(0, 0, days)), value.TimestampType, c.Type)
	},
})
