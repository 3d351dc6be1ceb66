package builtin

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// partName gives the words by which some databases know one of wholePart's parts.
type partName struct {
	part     string
	families dialect.Family
	words    string
}

var partNames = []partName{
	{"MONTH", tsql, "M"},
	{"YEAR_MONTH", mysql, "YEAR_MONTH"},
	{"DOY", all &^ (mysql | oracle | tsql | bigquery), "DOY"},
	{"DOY", tsql | redshift | snowflake | bigquery, "DAYOFYEAR"},
	{"DOY", tsql | redshift | snowflake, "DY YEARDAY"},
	{"DOY", tsql, "Y"},
	{"DOW", postgres, "DOW"},
	{"DOW", redshift | snowflake, "DOW DW DAYOFWEEK WEEKDAY"},
	{"WEEKDAY", tsql, "WEEKDAY DW W"},
	{"WEEKDAY", bigquery | spark, "DAYOFWEEK"},
	{"WEEKDAY", spark | db2, "DOW"},
	{"ISODOW", postgres, "ISODOW"},
	{"ISODOW", snowflake | spark, "DAYOFWEEKISO DAYOFWEEK_ISO WEEKDAY_ISO DOW_ISO DW_ISO"},
	{"ISOWEEK", postgres | redshift | snowflake | spark, "WEEK WEEKS W"},
	{"ISOWEEK", snowflake, "WK WEEKOFYEAR WOY WY WEEKISO WEEK_ISO WEEKOFYEARISO WEEKOFYEAR_ISO"},
	{"ISOWEEK", tsql, "ISO_WEEK ISOWK ISOWW"},
	{"ISOWEEK", bigquery, "ISOWEEK"},
	{"SUNDAYWEEK", mysql | bigquery, "WEEK WEEK(SUNDAY)"},
	{"MONDAYWEEK", bigquery, "WEEK(MONDAY)"},
	{"JANUARYWEEK", tsql, "WEEK WK WW"},
	{"ISOYEAR", postgres | bigquery, "ISOYEAR"},
	{"ISOYEAR", snowflake | spark, "YEAROFWEEK YEAROFWEEKISO"},
	{"JULIAN", postgres, "JULIAN J JD"},
	{"NANOSECOND", tsql | snowflake, "NANOSECOND NS"},
	{"EPOCH", postgres | redshift | snowflake, "EPOCH"},
	{"EPOCH", snowflake, "EPOCH_SECOND EPOCH_SECONDS"},
	{"EPOCH_MILLISECOND", snowflake, "EPOCH_MILLISECOND EPOCH_MILLISECONDS"},
	{"EPOCH_MICROSECOND", snowflake, "EPOCH_MICROSECOND EPOCH_MICROSECONDS"},
	{"EPOCH_NANOSECOND", snowflake, "EPOCH_NANOSECOND EPOCH_NANOSECONDS"},
	{"TIMEZONE", postgres, "TIMEZONE"},
	{"TIMEZONE_HOUR", postgres | oracle | snowflake, "TIMEZONE_H* TZH"},
	{"TIMEZONE_MINUTE", postgres | oracle | snowflake, "TIMEZONE_M* TZM"},
	{"TZOFFSET", tsql, "TZOFFSET TZ"},
}

// partNamed returns wholePart's name for a word of the target's, or raises a fault.
func partNamed(s *value.Session, word string) string {
	for _, name := range partNames {
		if s.Follows(name.families) && dialect.Listed(name.words, word) {
			return name.part
		}
	}
	name, size := s.UnitNamed(word)
	isLong, isShort := size.Months > 12, size.Micros > 0 && size.Micros < value.Second
	switch {
	case size == value.Interval{} && s.Follows(postgres):
		panic(fault.Reject("unit \"%.40s\" not recognized", word))
	case size == value.Interval{}, name == "WEEK", isLong && !s.Follows(postgres|redshift),
		isShort && s.Follows(oracle|snowflake|spark|db2), name == "MILLISECOND" && s.Follows(mysql):
		panic(fault.NotEmulated("the part %.40s of a date", word))
	}
	return name
}

// word returns an argument that names a unit or a part of a date, in upper case.
func (c *Call) word(position int) string {
	if c.Follows(tsql) && c.Given[position].Untyped {
		panic(fault.Reject("Msg 1023: Invalid parameter 1 specified for %s. The unit takes no quotes.", strings.ToLower(c.Name)))
	}
	return strings.ToUpper(c.literal(position))
}

// partFunctions are the functions that give one part each.
var partFunctions = []partName{
	{"YEAR", mysql | tsql | snowflake | spark | db2, "YEAR"},
	{"YEAR", redshift, "DATE_PART_YEAR"},
	{"QUARTER", mysql | snowflake | spark | db2, "QUARTER"},
	{"MONTH", mysql | tsql | snowflake | spark | db2, "MONTH"},
	{"DAY", mysql | tsql | snowflake | spark | db2, "DAY"},
	{"DAY", mysql | snowflake | spark | db2, "DAYOFMONTH"},
	{"HOUR", mysql | snowflake | spark | db2, "HOUR"},
	{"MINUTE", mysql | snowflake | spark | db2, "MINUTE"},
	{"SECOND", mysql | snowflake | spark | db2, "SECOND"},
	{"MICROSECOND", mysql | db2, "MICROSECOND"},
	{"DOY", mysql | snowflake | spark | db2, "DAYOFYEAR"},
	{"DOW", snowflake, "DAYOFWEEK"},
	{"WEEKDAY", mysql | spark | db2, "DAYOFWEEK"},
	{"MONDAYDOW", mysql | spark, "WEEKDAY"},
	{"ISODOW", snowflake, "DAYOFWEEKISO"},
	{"ISODOW", db2, "DAYOFWEEK_ISO"},
	{"ISOWEEK", mysql | snowflake | spark, "WEEKOFYEAR"},
	{"ISOWEEK", snowflake, "WEEK WEEKISO"},
	{"ISOWEEK", db2, "WEEK_ISO"},
	{"JANUARYWEEK", db2, "WEEK"},
	{"ISOYEAR", snowflake, "YEAROFWEEK YEAROFWEEKISO"},
	{"DAYS_SINCE_0", mysql, "TO_DAYS"},
	{"DAYS_SINCE_1", db2, "DAYS"},
	{"JULIAN", db2, "JULIAN_DAY"},
	{"DAYSECOND", db2, "MIDNIGHT_SECONDS"},
	{"DAYSECOND", mysql, "TIME_TO_SEC"},
	{"EPOCH_DAY", bigquery | spark, "UNIX_DATE"},
}

func init() {
	for _, f := range partFunctions {
		for name := range strings.FieldsSeq(f.words) {
			define(&Function{
				Names:     Names{name: f.families},
				Signature: "(moment any) integer",
				Bind:      func(c *Call) *plan.Expr { return c.bindPartFunction(f.part) },
			})
		}
	}
}

const partsOfClock = "HOUR MINUTE SECOND MICROSECOND DAYSECOND"

func (c *Call) bindPartFunction(part string) *plan.Expr {
	moment := c.Args[0]
	isOfClock := dialect.Listed(partsOfClock, part)
	switch {
	case isText(moment) && c.Follows(mysql) && isOfClock:
		moment = c.Cast(moment, value.TimeType)
	case isText(moment) && c.Follows(dialect.MySQL):
		moment = c.Cast(moment, value.TimestampType)
	case isText(moment) && part == "EPOCH_DAY":
		moment = c.Coerce(moment, value.DateType)
	case isOfClock:
		moment = c.KnownClock(c.moment(0))
	default:
		moment = c.moment(0)
	}
	if c.Name == "TIME_TO_SEC" && c.Follows(mariadb) { // whose result has decimals, unless the time is known to have none
		c.giveUpIf(c.secondDigits() > 0 || typing.IsLiteral(moment) && c.Literal(moment, "a time").IsNull())
	}
	if part == "YEAR" && c.Follows(dialect.MySQL) {
		return c.extract(part, moment, &types.Type{Kind: types.Integer, Name: "SMALLINT", Bits: 16, Unsigned: true})
	}
	return c.extract(part, moment, c.WholeType())
}

// moment converts an argument to a date or time. T-SQL keeps the offset of a text.
func (c *Call) moment(position int) *plan.Expr {
	if arg := c.Args[position]; arg.Type.Kind == types.Text && c.Follows(tsql) {
		return c.Cast(arg, c.withOffset(7))
	}
	return c.AsMoment(c.Args[position])
}

// refuseUntyped refuses a literal that PostgreSQL could take for any of several types of time.
func (c *Call) refuseUntyped(position int) {
	if given := c.Given[position]; c.Follows(postgres) && typing.Adapts(given) {
		panic(fault.Reject("function %s(unknown, unknown) is not unique. Cast the text to a date or a timestamp.", strings.ToLower(c.Name)))
	}
}

// secondDigits returns those of the first argument, by which MySQL gives a result its own.
func (c *Call) secondDigits() int {
	switch given := c.Given[0]; {
	case given.Type.Kind.IsTemporal():
		return given.Type.Precision
	case typing.IsLiteral(given):
		written := c.Literal(given, "a time")
		c.giveUpIf(c.Name == "CONVERT_TZ" && !written.IsNull() && c.IsNoDate(written.Text))
		digits, _ := c.SecondDigits(written.Text)
		return digits
	case given.Volatility == plan.Immutable:
		panic(c.notEmulated())
	}
	return c.Times.Digits
}

var _ = define(&Function{
	Names: Names{
		"EXTRACT": all &^ tsql, "DATEPART": redshift | spark, "DATE_PART": postgres | redshift | snowflake | spark,
		"PGDATE_PART": redshift,
	},
	Signature: "(part unit FROM moment datetime) number",
	Bind: func(c *Call) *plan.Expr {
		c.refuseUntyped(1)
		word, moment := c.word(0), c.Args[1]
		switch {
		case c.Follows(bigquery) && dialect.Listed("DATE TIME DATETIME", word):
			return c.wallAs(bigqueryTypes[word], moment)
		case c.Follows(oracle) && moment.Type.Name == "DATE" && dialect.Listed("HOUR MINUTE SECOND", word):
			panic(fault.Reject("ORA-30076: invalid extract field for extract source. Cast the DATE to TIMESTAMP."))
		case c.Follows(postgres) && c.Name == "DATE_PART" && moment.Type.Kind == types.Date:
			moment = c.Coerce(moment, value.TimestampType)
		}
		part := c.readUnit(partNamed, word)
		if c.Follows(dialect.MySQL) && c.Given[1].Type.Kind == types.Text && dialect.Listed(partsOfClock, part) {
			moment = c.Cast(c.Given[1], value.TimeType)
		}
		return c.extract(part, moment, c.partType(part))
	},
})

func (c *Call) partType(part string) *types.Type {
	switch {
	case c.Name != "EXTRACT" && c.Follows(postgres|redshift):
		return value.FloatType
	case c.Follows(postgres), part == "SECOND" && c.Follows(oracle):
		return value.DecimalType
	case part == "SECOND" && c.Follows(spark|db2):
		return value.DecimalOf(8, 6)
	case strings.HasPrefix(part, "EPOCH"):
		return value.BigintType
	}
	return c.WholeType()
}

func (c *Call) extract(part string, moment *plan.Expr, t *types.Type) *plan.Expr {
	_, isOfClock := clockPart(part, time.Unix(0, 0))
	kind, isOfZone := moment.Type.Kind, dialect.Listed("TIMEZONE* TZOFFSET", part)
	lacksPart := kind == types.Date && isOfClock && !c.Follows(mysql|spark) && !strings.HasPrefix(part, "EPOCH") ||
		kind == types.Time && !isOfClock || isOfZone && kind != types.TimestampTZ
	switch {
	case lacksPart && c.Follows(postgres|bigquery):
		panic(fault.Reject("unit %q not supported for type %s", strings.ToLower(part), value.Describe(moment.Type)))
	case lacksPart && c.Follows(tsql) && !isOfZone:
		panic(fault.Reject("Msg 9810: The datepart %s is not supported by date function %s for data type %s.",
			strings.ToLower(part), strings.ToLower(c.Name), value.Describe(moment.Type)))
	case lacksPart:
		panic(c.notEmulated())
	}
	return c.apply(partOfMoment, t, typing.Text(part), moment)
}

var partOfMoment = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	part := v[0].Text
	if !v[1].IsFinite() && dialect.Listed("YEAR DECADE CENTURY MILLENNIUM JULIAN ISOYEAR EPOCH", part) {
		return c.NonFinite(v[1].Float, c.Type.Kind)
	}
	if !v[1].IsFinite() {
		return value.Null
	}
	at := c.local(v[1], c.Args[1].Type)
	if c.Follows(oracle) && c.Args[1].Type.KeepsOffset && !strings.HasPrefix(part, "TIMEZONE") {
		at = at.UTC()
	}
	n := wholePart(part, at)
	if part == "DECADE" && c.Follows(redshift) { // its first is number 1
		n++
	}
	micros, isDate := int64(at.Nanosecond()/1e3), c.Args[1].Type.Kind == types.Date
	switch {
	case c.Follows(redshift) && micros != 0 && (part == "SECOND" || part == "EPOCH"):
		panic(fault.NotEmulated("the part %s of a time with a fraction of a second", part))
	case c.Type.Kind == types.Integer || isDate || c.Follows(redshift):
	case part == "JULIAN":
		sinceMidnight := value.Int(sinceMidnight(value.Wall(at)).Microseconds())
		return c.Compute('+', value.Int(n), c.Compute('/', sinceMidnight, value.Int(int64(value.Day)), c.Type), c.Type)
	case part == "EPOCH":
		return c.seconds(n, micros)
	case strings.HasSuffix(part, "SECOND"):
		return c.secondsIn(part, int64(at.Second())*value.Second+micros)
	}
	return c.As(value.Int(n), value.BigintType, c.Type)
}}

func (c *Context) seconds(whole, micros int64) value.Value {
	sum := c.Compute('+', value.Int(whole), value.Decimal(apd.New(micros, -6)), value.DecimalType)
	return c.As(sum, value.DecimalType, c.Type)
}

// secondsIn counts some microseconds in seconds or a part of one.
func (c *Context) secondsIn(unit string, micros int64) value.Value {
	digits := map[string]int{"SECOND": 6, "MILLISECOND": 3}[unit]
	if c.Type.Kind == types.Float {
		size := math.Pow10(digits)
		return value.Float(float64(micros/value.Second)*(1e6/size) + float64(micros%value.Second)/size)
	}
	return c.As(value.Decimal(apd.New(micros, int32(-digits))), value.DecimalType, c.Type)
}

var _ = define(&Function{
	Names:     Names{"EXTRACT": postgres | redshift | oracle | bigquery, "DATE_PART": postgres | redshift},
	Signature: "(part unit FROM length interval) number",
	Bind: func(c *Call) *plan.Expr {
		part := c.readUnit(partNamed, c.word(0))
		return c.apply(c.function, c.partType(part), typing.Text(part), c.Args[1])
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		const year = 365.25 * 86400
		part, i := v[0].Text, v[1].Interval()
		if c.Follows(oracle) && i.Months == 0 {
			i.Days, i.Micros = i.Length()/value.Day, i.Length()%value.Day
		}
		n, known := intervalPart(part, i)
		switch {
		case part == "EPOCH" && (c.Follows(postgres) || i.Months == 0 && i.Micros%value.Second == 0):
			return c.seconds(i.Months/12*year+(i.Months%12*30+i.Days)*86400, i.Micros)
		case strings.HasSuffix(part, "SECOND") && c.Follows(postgres|oracle):
			return c.secondsIn(part, i.Micros%value.Minute)
		case dialect.Listed("TIMEZONE* DOW DOY ISODOW ISOYEAR JULIAN", part) && c.Follows(postgres):
			panic(fault.Reject("unit %q not supported for type interval", strings.ToLower(part)))
		case !known:
			panic(fault.NotEmulated("the part %s of this interval", part))
		}
		return c.As(value.Int(n), value.BigintType, c.Type)
	},
})

func intervalPart(part string, i value.Interval) (int64, bool) {
	switch part {
	case "MILLENNIUM", "CENTURY", "DECADE", "YEAR":
		return i.Months / lengthOf(part).Months, true
	case "QUARTER":
		return i.Months%12/3 + 1, i.Months >= 0
	case "MONTH":
		return i.Months % 12, true
	case "DAY":
		return i.Days, true
	case "HOUR":
		return i.Micros / value.Hour, true
	case "MINUTE":
		return i.Micros % value.Hour / value.Minute, true
	case "SECOND":
		return i.Micros % value.Minute / value.Second, true
	}
	return 0, false
}

var _ = define(&Function{
	Names:     Names{"MONTHNAME": mysql | snowflake | db2, "DAYNAME": mysql | snowflake | db2},
	Signature: "(moment datetime) text",
	Eval:      nameOfPart,
})

var _ = define(&Function{
	Names:     Names{"MONTHNAME": spark, "DAYNAME": spark},
	Signature: "(moment any) text",
	Bind: func(c *Call) *plan.Expr {
		if isText(c.Args[0]) { // what follows its date is passed over
			c.Args[0] = c.Cast(c.Args[0], value.DateType)
		}
		c.Args[0] = c.AsMoment(c.Args[0])
		return c.plain()
	},
	Eval: nameOfPart,
})

func nameOfPart(c *Context, v []value.Value) value.Value {
	layout := map[string]string{"MONTHNAME": "January", "DAYNAME": "Monday"}[c.Name]
	if c.Follows(snowflake | spark) {
		layout = layout[:3]
	}
	return value.Text(c.wall(v, 0).Format(layout))
}

var _ = define(&Function{
	Names:     Names{"DATEPART": tsql},
	Signature: "(part unit, moment any) integer",
	Bind: func(c *Call) *plan.Expr {
		return c.extract(partNamed(c.Session, c.word(0)), c.moment(1), value.IntType)
	},
})

var _ = define(&Function{
	Names:     Names{"DATENAME": tsql},
	Signature: "(part unit, moment any) text",
	Bind: func(c *Call) *plan.Expr {
		part := partNamed(c.Session, c.word(0))
		return c.apply(c.function, value.TextType, typing.Text(part), c.extract(part, c.moment(1), value.IntType))
	},
	Eval: func(_ *Context, v []value.Value) value.Value {
		switch v[0].Text {
		case "MONTH":
			return value.Text(time.Month(v[1].Int).String())
		case "TZOFFSET":
			return value.Text(time.Time{}.In(time.FixedZone("", int(v[1].Int)*60)).Format("-07:00"))
		case "WEEKDAY":
			return value.Text(time.Weekday(v[1].Int - 1).String())
		}
		return value.Text(strconv.FormatInt(v[1].Int, 10))
	},
})

var _ = define(&Function{
	Names:     Names{"ISFINITE": postgres},
	Signature: "(moment datetime) boolean",
	Eval:      func(_ *Context, v []value.Value) value.Value { return value.Bool(v[0].IsFinite()) },
})
