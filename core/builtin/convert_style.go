package builtin

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// dateStyle is a style of T-SQL's CONVERT, in the layouts of package time. An hour of 3 has a space before one digit.
type dateStyle struct {
	date, clock string
	// fraction stands before the milliseconds of a DATETIME. It is empty if the style has none.
	fraction, meridiem string
}

// dateStyles have the century. Those of 101 to 112 lack it when they are less by 100.
var dateStyles = map[int64]dateStyle{
	20: {date: time.DateOnly, clock: time.TimeOnly}, 21: {date: time.DateOnly, clock: time.TimeOnly, fraction: "."},
	22: {date: "01/02/06", clock: "3:04:05", meridiem: " PM"}, 23: {date: time.DateOnly},
	100: {date: "Jan _2 2006", clock: "3:04", meridiem: "PM"}, 101: {date: "01/02/2006"}, 102: {date: "2006.01.02"},
	103: {date: "02/01/2006"}, 104: {date: "02.01.2006"}, 105: {date: "02-01-2006"}, 106: {date: "02 Jan 2006"},
	107: {date: "Jan 02, 2006"}, 108: {clock: time.TimeOnly},
	109: {date: "Jan _2 2006", clock: "3:04:05", fraction: ":", meridiem: "PM"}, 110: {date: "01-02-2006"},
	111: {date: "2006/01/02"}, 112: {date: "20060102"}, 113: {date: "02 Jan 2006", clock: time.TimeOnly, fraction: ":"},
	114: {clock: time.TimeOnly, fraction: ":"}, 126: {date: time.DateOnly, clock: time.TimeOnly, fraction: "."},
}

var sameStyles = map[int64]int64{0: 100, 8: 108, 9: 109, 13: 113, 14: 114, 24: 108, 25: 21, 120: 20, 121: 21, 127: 126}

func dateStyleOf(number int64) dateStyle {
	style, known := dateStyles[number]
	switch {
	case known:
	case sameStyles[number] != 0:
		style = dateStyles[sameStyles[number]]
	case number >= 1 && number <= 12:
		style = dateStyles[number+100]
		style.date = strings.Replace(style.date, "2006", "06", 1)
	default:
		panic(fault.NotEmulated("the style %d of CONVERT", number))
	}
	return style
}

// CONVERT(type, value, style) comes with a NULL of the type. So does BigQuery's CAST(value AS type FORMAT style).
var _ = define(&Function{
	Names:     Names{"CONVERT": all},
	Kind:      Operator,
	Signature: "(type any, value any, style any) any",
	Bind: func(c *Call) *plan.Expr {
		to, e, style := c.Args[0].Type, c.Args[1], c.Args[2]
		from := e.Type.Kind
		switch {
		case c.Follows(bigquery) && from.IsTemporal() && to.Kind == types.Text:
			c.Name = castWithFormat
			return c.format(e, c.AsText(style))
		case c.Follows(bigquery) && from == types.Text && to.Kind.IsTemporal():
			c.Name = castWithFormat
			return c.parse(to, e, c.AsText(style))
		case !c.Follows(tsql) || style.Type.Kind != types.Integer:
			panic(fault.NotEmulated("a cast with a format"))
		case from == types.Text && to.Kind.IsTemporal():
			return c.Cast(c.apply(inUsualOrder, value.TextType, e, style, plan.Of(value.Bool(c.Ticks(to)), value.BooleanType)), to)
		case from == types.Text && to.Kind == types.Binary && c.literal(2) != "0":
			return c.Cast(c.apply(bytesInStyle, value.BinaryType, e, style), to)
		case from == types.Binary && to.Kind == types.Text && !to.CodePage && c.literal(2) == "0":
			return c.Cast(e, to)
		case to.Kind == types.Text && (from.IsTemporal() || from == types.Binary):
			return c.Cast(c.apply(textInStyle, value.TextType, e, style), to)
		case to.Kind == types.Text && (from == types.Float || c.IsMoney(e.Type)):
			if to.Length > 0 && to.Length < 23 { // too little room is an error, and not a cut
				return c.Store(c.apply(textInStyle, value.TextType, e, style), to, "")
			}
			return c.Cast(c.apply(textInStyle, value.TextType, e, style), to)
		}
		return c.Cast(e, to)
	},
})

var textInStyle = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	t, style := c.Args[0].Type, v[1].Int
	switch {
	case t.Kind.IsTemporal():
		return value.Text(c.dateInStyle(v[0].Time(), t, style))
	case style == 0 && t.Kind == types.Binary && isASCII(v[0].Text):
		return value.Text(v[0].Text)
	case style == 0:
		return c.As(v[0], t, value.TextType)
	case t.Kind == types.Binary && (style == 1 || style == 2):
		return value.Text(map[int64]string{1: "0x"}[style] + strings.ToUpper(hex.EncodeToString([]byte(v[0].Text))))
	case t.Kind == types.Float && t.Bits == 64 && (style == 1 || style == 2):
		return value.Text(value.WithLongExponent(strconv.FormatFloat(v[0].Float, 'e', int(8*style-1), 64)))
	case t.Kind == types.Decimal && style == 1:
		return value.Text(grouped(value.Rescale(v[0].Decimal(), 2, apd.RoundHalfUp).Text('f')))
	case t.Kind == types.Decimal && (style == 2 || style == 126):
		return value.Text(value.Rescale(v[0].Decimal(), 4, apd.RoundHalfUp).Text('f'))
	}
	panic(fault.NotEmulated("the style %d of CONVERT", style))
}}

func (c *Context) dateInStyle(at time.Time, t *types.Type, number int64) string {
	style, isISO := dateStyleOf(number), number == 126 || number == 127
	if number == 127 {
		at = at.UTC()
	}
	var pieces []string
	if style.date != "" && t.Kind != types.Time {
		pieces = append(pieces, at.Format(style.date))
	}
	if style.clock != "" && t.Kind != types.Date {
		pieces = append(pieces, c.clockInStyle(at, t, style, isISO))
	}
	switch {
	case pieces == nil:
		panic(fault.Reject("Msg 8114: Error converting data type %s to varchar.", value.Describe(t)))
	case t.Kind == types.Time && style.meridiem == "PM":
		return strings.TrimSpace(pieces[0])
	case t.Kind == types.TimestampTZ && number == 127:
		pieces[1] += "Z"
	case t.Kind == types.TimestampTZ && isISO:
		pieces[1] += at.Format("-07:00")
	case t.Kind == types.TimestampTZ && style.clock != "":
		pieces = append(pieces, at.Format("-07:00"))
	}
	if isISO {
		return strings.Join(pieces, "T")
	}
	return strings.Join(pieces, " ")
}

func (c *Context) clockInStyle(at time.Time, t *types.Type, style dateStyle, isISO bool) string {
	clock, digits := at.Format(style.clock), t.Precision
	if strings.Index(clock, ":") == 1 {
		clock = " " + clock
	}
	switch {
	case style.fraction == "", isISO && at.Nanosecond() == 0:
	case c.Ticks(t):
		clock += fmt.Sprintf("%s%03d", style.fraction, at.Nanosecond()/1e6)
	case digits > 0:
		clock += at.Format("." + strings.Repeat("0", digits))
	}
	return clock + at.Format(style.meridiem)
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(char rune) bool { return char > '~' })
}

var bytesInStyle = &Function{Eval: func(_ *Context, v []value.Value) value.Value {
	digits, hasPrefix := strings.CutPrefix(v[0].Text, "0x")
	content, err := hex.DecodeString(digits)
	switch style := v[1].Int; {
	case style != 1 && style != 2:
		panic(fault.NotEmulated("the style %d of CONVERT", style))
	case err != nil || hasPrefix != (style == 1):
		panic(fault.Reject("Msg 8114: Error converting data type varchar to varbinary."))
	}
	return value.Bytes(string(content))
}}

var _ = define(&Function{
	Names:     Names{"ISDATE": tsql},
	Signature: "(value any) integer",
	Bind: func(c *Call) *plan.Expr {
		if c.Args[0].Type.Kind != types.Text && !c.Ticks(c.Args[0].Type) && c.Args[0] != plan.Null {
			panic(c.notEmulated())
		}
		return c.plain()
	},
	TakesNull: true,
	Eval: func(c *Context, v []value.Value) value.Value {
		isBlank := v[0].IsNull() || v[0].Kind == types.Text && strings.TrimSpace(v[0].Text) == ""
		return value.Bool(!isBlank && fault.Try(func() { c.As(v[0], c.Args[0].Type, typing.TickType) }))
	},
})
