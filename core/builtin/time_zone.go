package builtin

import (
	"strings"
	"time"

	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// local returns the clock by which the target splits a moment into parts.
func (c *Context) local(v value.Value, t *types.Type) time.Time {
	if c.Follows(bigquery) {
		return v.Time().UTC()
	}
	return c.Local(v, t)
}

func (c *Context) wall(v []value.Value, position int) time.Time {
	return value.Wall(c.local(v[position], c.Args[position].Type))
}

// zoned is local for the first argument, unless the call has an argument that names a zone.
func (c *Context) zoned(v []value.Value, zoneAt int) time.Time {
	switch t := c.Args[0].Type; {
	case zoneAt >= len(v):
		return c.local(v[0], t)
	case t.Kind != types.TimestampTZ:
		panic(c.notEmulated())
	}
	return v[0].Time().In(c.ZoneArgument(v[zoneAt].Text))
}

// wallAs builds what the clock shows at a moment, in a zone if one is given, as a date, a time or both.
func (c *Call) wallAs(t *types.Type, args ...*plan.Expr) *plan.Expr {
	return c.apply(wallClock, t, args...)
}

var wallClock = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	if !v[0].IsFinite() {
		return v[0]
	}
	return c.As(value.Time(value.Wall(c.zoned(v, 1))), value.TimestampType, c.Type)
}}

// placeInZone takes a wall-clock time and a zone, and gives the instant.
var placeInZone = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	if !v[0].IsFinite() {
		return v[0]
	}
	return c.instant(c.PlaceIn(v[0].Time(), v[1].Text))
}}

// showInZone gives the same instant with the offset of a zone.
var showInZone = &Function{Eval: func(c *Context, v []value.Value) value.Value { return c.instant(c.zoned(v, 1)) }}

// instant keeps the offset of a time, but not the zone that it came from.
func (c *Context) instant(at time.Time) value.Value {
	name, offset := at.Zone()
	if c.Follows(tsql) && name != "" && name != "UTC" && at.Year() < 2007 {
		panic(fault.NotEmulated("a zone's rules before 2007, where those of Windows differ,"))
	}
	return c.As(value.Time(at.In(time.FixedZone("", offset))), offsetType, c.Type)
}

// withOffset returns the target's type for an instant with its offset.
func (c *Call) withOffset(digits int) *types.Type {
	if c.Follows(tsql) {
		return &types.Type{Kind: types.TimestampTZ, Name: "DATETIMEOFFSET", Precision: digits, KeepsOffset: true}
	}
	return value.WithDigits(offsetType, digits)
}

var _ = define(&Function{
	Names:     Names{"AT TIME ZONE": postgres | redshift | tsql | oracle | bigquery},
	Kind:      Operator,
	Signature: "(moment datetime, zone text) datetime",
	Bind:      func(c *Call) *plan.Expr { return c.atTimeZone(0, c.Args[1]) },
})

var _ = define(&Function{
	Names:     Names{"TIMEZONE": postgres | redshift},
	Signature: "(zone text, moment datetime) datetime",
	Bind:      func(c *Call) *plan.Expr { return c.atTimeZone(1, c.Args[0]) },
})

func (c *Call) atTimeZone(position int, zone *plan.Expr) *plan.Expr {
	moment, given := c.Args[position], c.Given[position].Type
	kind, kept := moment.Type.Kind, c.withOffset(moment.Type.Precision)
	switch {
	case c.Follows(tsql) && (given.Kind == types.Text || kind < types.Timestamp):
		panic(fault.Reject("Msg 8116: Argument data type %s is invalid for argument 1 of AT TIME ZONE function.", value.Describe(given)))
	case kind == types.Date && c.Follows(postgres):
		return c.wallAs(value.TimestampType, c.Coerce(moment, value.InstantType), zone)
	case kind < types.Timestamp, given.Kind == types.Text && !c.Follows(postgres), c.Follows(oracle) && given.Name == "DATE":
		panic(c.notEmulated())
	case c.Follows(oracle):
		return c.apply(showInZone, kept, c.Coerce(moment, kept), zone)
	case c.Follows(tsql) && kind == types.TimestampTZ:
		return c.apply(showInZone, kept, moment, zone)
	case c.Follows(tsql):
		return c.apply(placeInZone, kept, moment, zone)
	case kind == types.TimestampTZ, c.Follows(bigquery):
		return c.wallAs(value.TimestampType, moment, zone)
	}
	return c.apply(placeInZone, value.InstantType, moment, zone)
}

var _ = define(&Function{
	Names:     Names{"FROM_TZ": oracle},
	Signature: "(moment datetime, zone text) timestamptz",
	Bind: func(c *Call) *plan.Expr {
		if given := c.Given[0].Type; given.Kind != types.Timestamp || given.Name == "DATE" {
			panic(c.notEmulated())
		}
		return c.apply(placeInZone, c.withOffset(c.Args[0].Type.Precision), c.Args...)
	},
})

var _ = define(&Function{
	Names:     Names{"NEW_TIME": oracle},
	Signature: "(moment datetime, from text, to text) datetime",
	Bind: func(c *Call) *plan.Expr {
		hours := map[string]int{
			"GMT": 0, "ADT": -3, "AST": -4, "EDT": -4, "EST": -5, "CDT": -5, "CST": -6, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8,
		}
		from, isFromKnown := hours[c.word(1)]
		to, isToKnown := hours[c.word(2)]
		if !isFromKnown || !isToKnown {
			panic(c.notEmulated())
		}
		return c.shift(c.Coerce(c.Given[0], oracleDate), Interval(c.Builder, typing.Integer(to-from), "HOUR"))
	},
})

var _ = define(&Function{
	Names:     Names{"SYS_EXTRACT_UTC": oracle},
	Signature: "(moment datetime) timestamp",
	Bind: func(c *Call) *plan.Expr {
		if given := c.Given[0].Type; given.Kind < types.Timestamp || given.Name == "DATE" {
			panic(c.notEmulated())
		}
		t := value.WithDigits(value.TimestampType, c.Args[0].Type.Precision)
		return c.wallAs(t, c.Coerce(c.Args[0], offsetType), typing.Text("UTC"))
	},
})

// The offset is a text such as -05:00, or a count of minutes.
var _ = define(&Function{
	Names:     Names{"SWITCHOFFSET": tsql, "TODATETIMEOFFSET": tsql},
	Signature: "(moment any, offset any) timestamptz",
	Bind: func(c *Call) *plan.Expr {
		t, kind := c.withOffset(7), c.Args[0].Type.Kind
		if kind >= types.Timestamp {
			t = c.withOffset(c.Args[0].Type.Precision)
		}
		if kind != types.Text && !typing.IsDated(kind) {
			panic(c.notEmulated())
		}
		return c.apply(c.function, t, c.Cast(c.Args[0], t), c.Args[1])
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		zone := value.ZoneNamed(v[1].Text)
		switch {
		case v[1].Kind == types.Integer && max(v[1].Int, -v[1].Int) <= 14*60:
			zone = time.FixedZone("", int(v[1].Int)*60)
		case zone == nil || len(v[1].Text) != len("+00:00") || v[1].Text[1:] > "14:00":
			panic(c.notEmulated())
		}
		if c.Name == "SWITCHOFFSET" {
			moved := v[0].Time().In(zone)
			c.giveUpIf(moved.Year() < 1 || moved.Year() > 9999)
			return c.instant(moved)
		}
		return c.instant(value.Place(value.Wall(v[0].Time()), zone))
	},
})

var _ = define(&Function{
	Names:     Names{"CONVERT_TZ": mysql},
	Signature: "(moment datetime, from text, to text) timestamp",
	Bind: func(c *Call) *plan.Expr {
		t := value.WithDigits(value.TimestampType, c.secondDigits())
		return c.apply(betweenZones, t, c.Coerce(c.Args[0], value.TimestampType), c.Args[1], c.Args[2])
	},
})

var _ = define(&Function{
	Names:     Names{"CONVERT_TIMEZONE": redshift | snowflake | spark},
	Signature: "(from text, to text, moment any) timestamp",
	Bind: func(c *Call) *plan.Expr {
		if c.Args[2].Type.Kind == types.Time || c.Args[2].Type.Kind == types.TimestampTZ && c.Follows(redshift) {
			panic(c.notEmulated())
		}
		t := c.Unbounded(value.TimestampType)
		return c.apply(betweenZones, t, c.Coerce(c.Given[2], t), c.Args[0], c.Args[1])
	},
})

var _ = define(&Function{
	Names:     Names{"CONVERT_TIMEZONE": redshift | snowflake},
	Signature: "(to text, moment any) datetime",
	Bind: func(c *Call) *plan.Expr {
		switch {
		case c.Follows(snowflake):
			return c.apply(showInZone, offsetType, c.Coerce(c.Given[1], offsetType), c.Args[0])
		case c.Args[1].Type.Kind == types.TimestampTZ:
			return c.wallAs(value.TimestampType, c.Args[1], c.Args[0])
		}
		return c.apply(betweenZones, value.TimestampType, c.Coerce(c.Args[1], value.TimestampType), typing.Text("UTC"), c.Args[0])
	},
})

var _ = define(&Function{
	Names:     Names{"FROM_UTC_TIMESTAMP": spark | db2, "TO_UTC_TIMESTAMP": spark | db2},
	Signature: "(moment datetime, zone text) datetime",
	Bind: func(c *Call) *plan.Expr {
		t, from, to := c.MomentType(plan.Null), typing.Text("UTC"), c.Args[1]
		if strings.HasPrefix(c.Name, "TO") {
			from, to = to, from
		}
		return c.apply(betweenZones, t, c.Coerce(c.Args[0], t), from, to)
	},
})

// betweenZones moves a wall-clock time from one zone to another. An instant is taken as the time in UTC.
var betweenZones = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	instant := c.PlaceIn(v[0].Time().UTC(), v[1].Text)
	if c.Follows(mysql) && (instant.Unix() < 1 || instant.Year() > 2037) { // it may be left as it is
		panic(c.notEmulated())
	}
	return c.As(value.Time(value.Wall(instant.In(c.ZoneArgument(v[2].Text)))), c.Type, c.Type)
}}

var _ = define(&Function{
	Names:     Names{"DATE": bigquery, "DATETIME": bigquery, "TIME": bigquery},
	Signature: "(value any [, zone any]) datetime",
	Bind: func(c *Call) *plan.Expr {
		x, t := c.Args[0], c.bigqueryType()
		switch {
		case c.has(1) && c.Args[1].Type.Kind == types.Time && c.Name == "DATETIME":
			return c.apply(onDate, t, c.Coerce(x, value.DateType), c.Args[1])
		case c.has(1):
			return c.wallAs(t, c.Coerce(x, value.InstantType), c.AsText(c.Args[1]))
		case x.Type.Kind == types.TimestampTZ, x.Untyped && t.Kind == types.Date && len(c.literal(0)) > len(time.DateOnly):
			return c.wallAs(t, c.Coerce(x, value.InstantType))
		}
		return c.Cast(x, t)
	},
})

var _ = define(&Function{
	Names:     Names{"TIMESTAMP": bigquery},
	Signature: "(value any [, zone text]) timestamptz",
	Bind: func(c *Call) *plan.Expr {
		if !c.has(1) {
			return c.Cast(c.Args[0], value.InstantType)
		}
		if c.Args[0].Type.Kind == types.TimestampTZ {
			panic(c.notEmulated())
		}
		return c.apply(placeInZone, value.InstantType, c.Cast(c.Args[0], value.TimestampType), c.Args[1])
	},
})

var _ = define(&Function{
	Names:     Names{"STRING": bigquery},
	Signature: "(moment datetime [, zone text]) text",
	Bind: func(c *Call) *plan.Expr {
		if !c.has(1) {
			return c.Cast(c.Args[0], value.TextType)
		}
		return c.Cast(c.apply(showInZone, value.WithDigits(offsetType, 6), c.Args...), value.TextType)
	},
})

var _ = define(&Function{
	Names:     Names{"TO_UTC_TIMESTAMP_TZ": oracle},
	Signature: "(written text) timestamptz",
	Bind:      gives(value.WithDigits(offsetType, 9)),
	Eval: func(c *Context, v []value.Value) value.Value {
		for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateOnly} {
			if moment, err := time.Parse(layout, v[0].Text); err == nil {
				return value.Time(moment.UTC())
			}
		}
		panic(c.notEmulated())
	},
})
