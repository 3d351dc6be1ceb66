package builtin

import (
	"math"
	"slices"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// The binder puts the key of WITHIN GROUP first among the arguments, and the rows come in its order.

const takePercentiles = postgres | redshift | tsql | oracle | snowflake | spark | mariadb

var continuousPercentile = define(&Function{
	Names:     Names{"PERCENTILE_CONT WITHIN GROUP": takePercentiles &^ mariadb, "PERCENTILE_CONT": bigquery},
	Kind:      Aggregate,
	Signature: "(value number, fraction number) number",
	Bind:      func(c *Call) *plan.Expr { return c.interpolated(c.function, c.Args[1]) },
	Fold:      interpolate,
})

var _ = define(&Function{
	Names:     Names{"MEDIAN": redshift | oracle | snowflake | spark},
	Kind:      Aggregate,
	Signature: "(value number) number",
	Bind: func(c *Call) *plan.Expr {
		return c.interpolated(continuousPercentile, plan.Of(value.Decimal(apd.New(5, -1)), value.DecimalType))
	},
})

func (c *Call) interpolated(f *Function, fraction *plan.Expr) *plan.Expr {
	given, t := c.Given[0].Type, value.FloatType
	c.giveUpIf(!given.Kind.IsNumeric() || fraction.Volatility > plan.Stable)
	switch {
	case given.Kind == types.Float:
	case c.Follows(oracle):
		t = value.DecimalType
	case c.Follows(snowflake):
		_, scale := value.Digits(given)
		t = c.Decimal(38, scale+3)
	default:
		c.giveUpIf(c.Follows(redshift) || c.Follows(bigquery) && given.Kind == types.Decimal)
	}
	return c.apply(f, t, c.Coerce(c.Args[0], t), fraction)
}

// ordered returns the values in order, and the fraction.
func (c *Context) ordered(rows [][]value.Value) ([]value.Value, float64) {
	values, fraction := firstColumn(rows), rows[0][1]
	if !strings.HasSuffix(c.Name, "WITHIN GROUP") {
		slices.SortStableFunc(values, func(a, b value.Value) int { return value.Compare(a, b, c.collation()) })
	}
	c.giveUpIf(fraction.IsNull() || !fraction.IsFinite())
	if fraction.Real() < 0 || fraction.Real() > 1 {
		panic(fault.Reject("percentile value %g is not between 0 and 1", fraction.Real()))
	}
	return values, fraction.Real()
}

func interpolate(c *Context, rows [][]value.Value) value.Value {
	values, fraction := c.ordered(rows)
	place := fraction * float64(len(values)-1)
	below, above := values[int(place)], values[int(math.Ceil(place))]
	c.giveUpIf(!below.IsFinite() || !above.IsFinite())
	if c.Follows(spark) && below.Real() != above.Real() { // it weighs both ends, which may give another last digit
		return value.Float(float64((math.Ceil(place)-place)*below.Real()) + float64((place-math.Floor(place))*above.Real()))
	}
	if c.Type.Kind == types.Float {
		return value.Float(below.Real() + float64((place-math.Floor(place))*(above.Real()-below.Real())))
	}
	compute := func(operator byte, a, b value.Value) value.Value { return c.Compute(operator, a, b, value.DecimalType) }
	share := compute('-', compute('*', value.Decimal(rows[0][1].Decimal()), value.Int(len(values)-1)), value.Int(int(place)))
	return c.As(compute('+', below, compute('*', share, compute('-', above, below))), value.DecimalType, c.Type)
}

var _ = define(&Function{
	Names:     Names{"PERCENTILE_DISC WITHIN GROUP": takePercentiles &^ spark, "PERCENTILE_DISC": bigquery},
	Kind:      Aggregate,
	Signature: "(value any, fraction number) any",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.Args[1].Volatility > plan.Stable)
		return c.plain()
	},
	Fold: func(c *Context, rows [][]value.Value) value.Value {
		values, fraction := c.ordered(rows)
		return values[max(int(math.Ceil(fraction*float64(len(values))))-1, 0)]
	},
})

// PostgreSQL takes the first of values that are equally common.
var _ = define(&Function{
	Names:     Names{"MODE WITHIN GROUP": postgres, "MODE": snowflake | spark, "STATS_MODE": oracle},
	Kind:      Aggregate,
	Signature: "(value any) any",
	Fold: func(c *Context, rows [][]value.Value) value.Value {
		byValue := c.byFirst()
		if !c.Follows(postgres) {
			rows = slices.SortedStableFunc(slices.Values(rows), byValue)
		}
		commonest, longest, start := rows[0][0], 0, 0
		for i, row := range rows {
			if byValue(row, rows[start]) != 0 {
				start = i
			}
			if i-start+1 > longest {
				commonest, longest = rows[start][0], i-start+1
			}
		}
		return commonest
	},
})
