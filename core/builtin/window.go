package builtin

import (
	"math"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// RowNumber is ROW_NUMBER, with which the binder also spells ROWNUM and DISTINCT ON.
var RowNumber = define(&Function{
	Names:      Names{"ROW_NUMBER": all},
	Kind:       Window,
	Signature:  "() bigint",
	AsStandard: "row_number",
})

var _ = define(&Function{Names: Names{"RANK": all}, Kind: Window, Signature: "() bigint", AsStandard: "rank"})

var _ = define(&Function{Names: Names{"DENSE_RANK": all}, Kind: Window, Signature: "() bigint", AsStandard: "dense_rank"})

var _ = define(&Function{
	Names:      Names{"NTILE": all},
	Kind:       Window,
	Signature:  "(buckets integer) integer",
	AsStandard: "ntile",
	Bind: func(c *Call) *plan.Expr {
		c.vetCount(0)
		c.giveUpIf(c.Args[0].Volatility > plan.Stable)
		return c.plain()
	},
})

var _ = define(&Function{
	Names:      Names{"FIRST_VALUE": all},
	Kind:       Window,
	Signature:  "(value any) any",
	AsStandard: "first_value",
})

var _ = define(&Function{
	Names:      Names{"LAST_VALUE": all},
	Kind:       Window,
	Signature:  "(value any) any",
	AsStandard: "last_value",
})

var _ = define(&Function{
	Names:      Names{"LAG": all},
	Kind:       Window,
	Signature:  "(value any [, offset integer [, default any]]) any",
	AsStandard: "lag",
	Bind:       bindNeighbour,
})

var _ = define(&Function{
	Names:      Names{"LEAD": all},
	Kind:       Window,
	Signature:  "(value any [, offset integer [, default any]]) any",
	AsStandard: "lead",
	Bind:       bindNeighbour,
})

func bindNeighbour(c *Call) *plan.Expr {
	if !c.has(1) {
		return c.plain()
	}
	c.vetCount(1)
	if c.has(2) && c.Follows(redshift) {
		panic(fault.Reject("Redshift's %s takes no default. COALESCE can give one.", c.Name))
	}
	if c.has(2) && c.Follows(mariadb) {
		panic(fault.Reject("Error 1064: MariaDB's %s takes no default. COALESCE can give one.", c.Name))
	}
	// The databases differ on an offset that is NULL or negative.
	offset := c.apply(naturalNumber, value.BigintType, c.Args[1])
	otherwise := plan.Null
	if c.has(2) {
		otherwise = c.Args[2]
	}
	t, both := c.Unify(c.Args[0], otherwise)
	c.giveUpIf(c.Follows(mysql) && t.Kind == types.Decimal && otherwise.Type.Kind == types.Integer && otherwise.Numeral == "") // it may show no places
	return c.apply(c.function, t, both[0], offset, both[1])
}

// vetCount holds a number of rows to what MySQL takes there: digits, a parameter or a variable.
func (c *Call) vetCount(position int) {
	count := c.Given[position]
	if !c.Follows(dialect.MySQL) || count.Type.Kind == types.Integer && (count.Numeral != "" || count.Bound) {
		return
	}
	c.giveUpIf(count.Bound || typing.IsVariable(count) || c.Name == "NTH_VALUE")
	panic(fault.Reject("Error 1064: %s takes its number of rows as plain digits.", c.Name).At(count.Origin))
}

var naturalNumber = &Function{
	TakesNull: true,
	Eval: func(c *Context, v []value.Value) value.Value {
		if v[0].IsNull() || v[0].Int < 0 {
			panic(c.notEmulated())
		}
		return v[0]
	},
}

var _ = define(&Function{
	Names:      Names{"PERCENT_RANK": all &^ mariadb},
	Kind:       Window,
	Signature:  "() float",
	AsStandard: "percent_rank",
})

var _ = define(&Function{
	Names:      Names{"CUME_DIST": all &^ mariadb},
	Kind:       Window,
	Signature:  "() float",
	AsStandard: "cume_dist",
})

var _ = define(&Function{
	Names:     Names{"NTH_VALUE": all &^ tsql},
	Kind:      Window,
	Signature: "(value any, position integer) any",
	TakesNull: true,
	Bind:      bindNth,
	Fold:      nthRow,
})

func bindNth(c *Call) *plan.Expr {
	c.vetCount(1)
	c.giveUpIf(c.Args[1].Volatility > plan.Stable)
	return c.plain()
}

// nthRow reads a row by the position in the second argument. LAG counts from the end.
func nthRow(c *Context, rows [][]value.Value) value.Value {
	at := rows[0][1].Int
	if at < 1 {
		c.giveUpIf(rows[0][1].IsNull() || c.Follows(mariadb) || !strings.HasPrefix(c.Name, "NTH"))
		panic(fault.Reject("argument of nth_value must be greater than zero"))
	}
	switch {
	case at > int64(len(rows)):
		return value.Null
	case strings.HasPrefix(c.Name, "LAG"):
		return rows[len(rows)-int(at)][0]
	}
	return rows[at-1][0]
}

const ignoreNulls = redshift | tsql | oracle | snowflake | bigquery | spark

var _ = define(&Function{
	Names:     Names{"FIRST_VALUE IGNORE NULLS": ignoreNulls},
	Kind:      Window,
	Signature: "(value any) any",
	Fold:      firstRow,
})

var _ = define(&Function{
	Names:     Names{"LAST_VALUE IGNORE NULLS": ignoreNulls},
	Kind:      Window,
	Signature: "(value any) any",
	Fold:      lastRow,
})

var _ = define(&Function{
	Names:     Names{"NTH_VALUE IGNORE NULLS": ignoreNulls &^ tsql},
	Kind:      Window,
	Signature: "(value any, position integer) any",
	Bind:      bindNth,
	Fold:      nthRow,
})

// The binder gives these the frame of all the rows before, or after, the current one.
var _ = define(&Function{
	Names:     Names{"LAG IGNORE NULLS": ignoreNulls &^ bigquery, "LEAD IGNORE NULLS": ignoreNulls &^ bigquery},
	Kind:      Window,
	Signature: "(value any [, offset integer [, default any]]) any",
	Bind: func(c *Call) *plan.Expr {
		offset := c.named("offset", typing.Integer(1))
		c.giveUpIf(offset.Volatility > plan.Stable)
		return c.Coalesce(c.apply(c.function, c.Args[0].Type, c.Args[0], offset), c.named("default", plan.Null))
	},
	Fold: nthRow,
})

// RangeKey builds a whole number for a window's key, so that the engine can measure distances in it.
// A number is counted in millionths, and a date or a time in microseconds.
func RangeKey(b *typing.Builder, key *plan.Expr) *plan.Expr {
	return b.New(plan.Call{Function: inMillionths, Name: "RANGE"}, value.BigintType, key)
}

var inMillionths = &Function{Eval: func(_ *Context, v []value.Value) value.Value { return value.Int(Millionths(v[0])) }}

// Millionths measures a key or an offset of a window's RANGE, or gives up.
func Millionths(v value.Value) int64 {
	switch {
	case !v.IsFinite():
	case v.Kind == types.Timestamp && v.Time().Nanosecond()%1000 == 0:
		return v.Time().UnixMicro()
	case v.Kind == types.Interval && v.Interval().Months == 0:
		return v.Interval().Length()
	case v.Kind.IsNumeric() && (v.Kind != types.Float || v.Float*64 == math.Trunc(v.Float*64)):
		scaled := new(apd.Decimal).Set(v.Decimal())
		scaled.Exponent += 6
		if whole, err := scaled.Int64(); err == nil && whole > -1<<61 && whole < 1<<61 {
			return whole
		}
	}
	panic(fault.NotEmulated("a RANGE of months, or of numbers as fine or as large as these,"))
}

var _ = define(&Function{
	Names:     Names{"RATIO_TO_REPORT": oracle | snowflake | redshift},
	Kind:      Aggregate,
	Signature: "(value number) number",
	Bind: func(c *Call) *plan.Expr {
		part := c.Args[0]
		c.giveUpIf(part.Volatility == plan.Volatile)
		total := (&Call{Builder: c.Builder, Name: "SUM", Args: c.Args, Over: c.Over}).Resolve()
		window, isWindow := total.Op.(plan.Window)
		c.giveUpIf(!isWindow || window.Order != nil)
		if c.Follows(redshift) {
			part = c.Coerce(part, value.FloatType)
		}
		return Operate(c.Builder, "/", part, total)
	},
})
