package builtin

import (
	"time"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// timeArithmetic builds x op y where one side is a date, a time or an interval.
func (c *Call) timeArithmetic(operator string, x, y *plan.Expr) *plan.Expr {
	if swapsSides(operator, x, y) {
		x, y = y, x
	}
	left, right := x.Type.Kind, y.Type.Kind
	isDated := func(e *plan.Expr) bool { return typing.IsDated(e.Type.Kind) || e.Untyped }
	switch {
	case c.Follows(snowflake) && left == types.Interval && operator != "+" && operator != "-": // newer releases may take it
	case c.Follows(spark) && (left == types.Unknown || right == types.Unknown || left == types.Text && right == types.Interval):
	case c.Follows(oracle) && operator == "+" && left.IsTemporal() && right.IsTemporal():
		panic(fault.Reject("ORA-00975: date + date not allowed"))
	case left == types.Interval && operator == "*" && !isTimely(y):
		return c.apply(scaleInterval, value.IntervalType, x, c.Coerce(y, value.FloatType))
	case left == types.Interval && operator == "/" && !isTimely(y):
		return c.apply(divideInterval, value.IntervalType, x, c.Coerce(y, value.FloatType))
	case operator != "+" && operator != "-":
	case left == types.Interval && (right == types.Interval || y.Untyped):
		return c.apply(addIntervals, value.IntervalType, x, c.signed(operator, c.Coerce(y, value.IntervalType)))
	case operator == "+" && c.Follows(postgres|redshift) && min(left, right) == types.Date && max(left, right) == types.Time:
		if left == types.Time {
			x, y = y, x
		}
		return c.apply(onDate, value.TimestampType, x, y)
	case right == types.Time && c.Follows(postgres) && takesTimeOfDay(left, operator):
		return c.withTimeOfDay(x, y)
	case right == types.Interval && c.Follows(redshift) && x.Volatility > plan.Stable && typing.IsLiteral(y) && c.Literal(y, "").Interval().Months != 0:
		panic(fault.Unsure("Redshift may refuse an interval of months beside a column. DATEADD is safe."))
	case right == types.Interval && (left.IsTemporal() || c.Typing != dialect.LiteralsAdapt || x.Bound):
		return c.shift(x, c.signed(operator, y))
	case c.Follows(mysql):
	case c.Follows(postgres) && (x == plan.Null || y == plan.Null):
		return c.timeArithmetic(operator, nullAsLiteral(x), nullAsLiteral(y))
	case left == types.Unknown || right == types.Unknown:
		return plan.Null
	case c.Ticks(x.Type) && (c.Ticks(y.Type) || right == types.Text), c.Ticks(y.Type) && left == types.Text:
		epoch := plan.Of(value.Time(value.TickEpoch), typing.TickType)
		since1900 := c.apply(timeBetween, value.IntervalType, c.Coerce(y, typing.TickType), epoch)
		return c.shift(c.Coerce(x, typing.TickType), c.signed(operator, since1900))
	case c.Follows(tsql) && right == types.Text && !y.Bound:
		c.refuseOperands(operator, x, y)
	case left.IsTemporal() && right.IsNumeric():
		return c.addDays(operator, x, y)
	case operator == "+" && y.Untyped && c.Typing == dialect.LiteralsAdapt && left != types.Date:
		return c.shift(x, c.Coerce(y, value.IntervalType))
	case operator == "-" && isDated(x) && isDated(y) && !c.Follows(tsql|db2):
		return c.subtractMoments(x, y)
	}
	panic(fault.NotEmulated("%s %s %s", value.Describe(x.Type), operator, value.Describe(y.Type)))
}

// nullAsLiteral makes a bare NULL adapt as a quoted literal does.
func nullAsLiteral(e *plan.Expr) *plan.Expr {
	if e != plan.Null {
		return e
	}
	literal := plan.Of(value.Null, value.TextType)
	literal.Untyped = true
	return literal
}

func takesTimeOfDay(kind types.Kind, operator string) bool {
	if operator == "-" {
		return kind == types.Time
	}
	return kind == types.Timestamp || kind == types.TimestampTZ
}

// withTimeOfDay subtracts a time of day from another, or adds one to a timestamp.
func (c *Call) withTimeOfDay(x, y *plan.Expr) *plan.Expr {
	if x.Type.Kind == types.Time {
		return c.apply(timeBetween, value.IntervalType, x, y)
	}
	return c.shift(x, c.Cast(y, value.IntervalType))
}

// swapsSides reports whether the moment that is moved, or the interval that is multiplied, stands second.
func swapsSides(operator string, x, y *plan.Expr) bool {
	left, right := x.Type.Kind, y.Type.Kind
	if operator == "*" {
		return right == types.Interval
	}
	mayBeMoment := right.IsTemporal() || left == types.Interval && right != types.Interval && !y.Untyped
	return operator == "+" && !left.IsTemporal() && mayBeMoment
}

var scaleInterval = &Function{Eval: func(_ *Context, v []value.Value) value.Value {
	return value.Span(v[0].Interval().Times(v[1].Real()))
}}

var divideInterval = &Function{Eval: func(_ *Context, v []value.Value) value.Value {
	if v[1].Float == 0 {
		fault.Refuse(dialect.DivisionByZero, fault.About{})
	}
	return value.Span(v[0].Interval().Over(v[1].Float))
}}

var addIntervals = &Function{Eval: func(_ *Context, v []value.Value) value.Value {
	return value.Span(v[0].Interval().Plus(v[1].Interval()))
}}

func (c *Call) signed(operator string, e *plan.Expr) *plan.Expr {
	switch {
	case operator != "-":
		return e
	case e.Type.Kind == types.Interval:
		return c.reverse(e)
	}
	return c.negate(e)
}

func (c *Call) reverse(interval *plan.Expr) *plan.Expr {
	reversed := c.New(plan.Call{Function: scaleInterval, Name: "*"}, value.IntervalType, interval, typing.Integer(-1))
	reversed.Unit = interval.Unit
	return reversed
}

func (c *Call) addDays(operator string, moment, days *plan.Expr) *plan.Expr {
	t := moment.Type
	isFraction := days.Type.Scale > 0 || days.Type.Kind == types.Float
	switch {
	case !c.Times.AddsDays || t.Kind == types.Time:
		panic(fault.NotEmulated("adding a number to %s", value.Describe(t)))
	case c.Follows(oracle):
		t = oracleDate
	case c.Ticks(t), t.Kind == types.Date && days.Type.Kind == types.Integer && !c.Follows(tsql):
	case c.Follows(tsql):
		fault.Refuse(dialect.WrongType, fault.About{Other: value.Describe(t), Type: value.Describe(days.Type)})
	case c.Follows(postgres | bigquery), c.Follows(snowflake) && t.Kind != types.Date:
		c.refuseOperands(operator, moment, days)
	case t.Kind != types.Date && !c.Follows(redshift), isFraction:
		panic(fault.NotEmulated("adding %s to %s", value.Describe(days.Type), value.Describe(t)))
	}
	return c.New(plan.Call{Function: moveByDays, Name: "+"}, t, c.Coerce(moment, t), c.signed(operator, days))
}

var moveByDays = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	moved := value.Interval{Days: 1}.Times(v[1].Real()).AddTo(v[0].Time())
	if c.Follows(oracle) {
		moved = moved.Round(time.Second)
	}
	return c.As(value.Time(moved), c.Type, c.Type)
}}

func (c *Call) subtractMoments(x, y *plan.Expr) *plan.Expr {
	t, pair := c.Unify(x, y)
	switch {
	case t.Kind == types.Date && !c.Follows(bigquery|spark):
		return c.apply(timeBetween, c.WholeType(), pair...)
	case t.Name == "DATE" && c.Follows(oracle):
		return c.apply(timeBetween, value.DecimalType, pair...)
	case c.Follows(snowflake):
		c.refuseOperands("-", x, y)
	case c.Follows(oracle):
		return c.apply(timeBetween, value.OracleInterval(value.DayToSecond, 9, t.Precision), pair...)
	}
	return c.apply(timeBetween, value.IntervalType, pair...)
}

// timeBetween gives an interval, or else days.
var timeBetween = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	between := value.Between(v[1].Time(), v[0].Time())
	switch c.Type.Kind {
	case types.Integer:
		return value.Int(between.Days)
	case types.Decimal:
		return c.Compute('/', value.Int(between.Length()), value.Int(int64(value.Day)), c.Type)
	}
	if c.Follows(bigquery) && c.Args[0].Type.Kind == types.TimestampTZ {
		return value.Span(value.Interval{Micros: between.Length()})
	}
	return value.Span(between)
}}

// shift moves a date or time by an interval.
func (c *Call) shift(moment, interval *plan.Expr) *plan.Expr {
	unit := typing.Text(interval.Unit)
	if (moment.Type.Kind == types.Text || moment.Type.Kind == types.Unknown) && c.Follows(mysql) {
		isChoice := moment.Op == plan.Coalesce{} || moment.Op == plan.Case{}
		c.giveUpIf(isChoice && c.Follows(mariadb)) // it shows all digits of a second
		read := c.Cast(moment, value.TimestampType)
		return c.New(plan.Call{Function: moveText, Name: "+"}, value.TextType, moment, read, interval, unit)
	}
	c.giveUpIf(c.Follows(mysql) && moment.Type.Kind > types.Any && !moment.Type.Kind.IsTemporal()) // the result is a text
	moment = c.AsMoment(moment)
	t := c.shiftedType(moment.Type, interval.Unit)
	return c.New(plan.Call{Function: moveMoment, Name: "+"}, t, c.Convert(moment, t, value.Operand, ""), interval)
}

func (c *Call) shiftedType(t *types.Type, unit string) *types.Type {
	_, size := value.UnitNamed(unit)
	isWholeDays := size.Months != 0 || size.Days != 0
	switch {
	case t.Kind == types.Time && c.Follows(mysql):
		panic(fault.NotEmulated("adding an interval to a time of day"))
	case t.Kind == types.Date && c.Follows(mysql) && size.Micros == 1:
		return value.TimestampType
	case t.Kind == types.Date && c.Follows(mysql) && !isWholeDays:
		return value.WithDigits(value.TimestampType, 0)
	case t.Kind == types.Date && c.Follows(spark) && !isWholeDays:
		return value.InstantType
	case t.Kind == types.Date && (!isWholeDays || c.Follows(postgres|redshift|bigquery)):
		return value.TimestampType
	case c.Follows(mysql) && size.Micros == 1:
		return value.WithDigits(t, 6)
	case c.Times.PrintedDigits == dialect.NeededDigits && t.Name != "DATE":
		return c.Unbounded(t)
	}
	return t
}

var moveMoment = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	if !v[0].IsFinite() {
		return v[0]
	}
	from, by := c.local(v[0], c.Type), v[1].Interval()
	moved := by.AddTo(from)
	if c.Follows(oracle) && by.Months != 0 && moved.Day() != from.Day() {
		panic(fault.Reject("ORA-01839: date not valid for month specified"))
	}
	return c.As(value.Time(moved), c.Type, c.Type)
}}

// moveText moves a date that is given as text. The result is a text with as much of a time as the two call for.
var moveText = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	moved, t := v[2].Interval().AddTo(v[1].Time()), value.DateType
	digits, hasTime := c.SecondDigits(v[0].Text)
	_, size := value.UnitNamed(v[3].Text)
	switch {
	case digits > 0 && size.Micros != 1 && c.Follows(mariadb):
		t = value.WithDigits(value.TimestampType, digits)
	case moved.Nanosecond() != 0, size.Micros == 1 && c.Follows(mariadb):
		t = value.TimestampType
	case hasTime || size.Micros != 0:
		t = value.WithDigits(value.TimestampType, 0)
	}
	return value.Text(c.Print(c.As(value.Time(moved), t, t), t))
}}
