package builtin

import (
	"math"
	"time"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// oracleDate is Oracle's DATE, which has a time of day.
var oracleDate = &types.Type{Kind: types.Timestamp, Name: "DATE"}

// clock is a function that reads the time of the run. An argument gives the digits of a second.
type clock struct {
	names Names
	gives *types.Type
	inUTC bool
}

func init() {
	defineClocks(
		clock{
			names: Names{
				"CURRENT_TIMESTAMP": postgres | redshift | oracle | snowflake | bigquery | spark, "NOW": postgres | spark,
				"TRANSACTION_TIMESTAMP": postgres, "STATEMENT_TIMESTAMP": postgres, "CLOCK_TIMESTAMP": postgres,
				"GETDATE": snowflake, "LOCALTIMESTAMP": snowflake, "SYSTIMESTAMP": oracle | snowflake, "SYSDATETIMEOFFSET": tsql,
			},
			gives: value.InstantType,
		},
		clock{
			names: Names{"LOCALTIMESTAMP": postgres | oracle, "SYSDATETIME": tsql, "SYSDATE": redshift, "CURRENT_TIMESTAMP": db2},
			gives: value.WithDigits(value.TimestampType, 7),
		},
		clock{
			names: Names{"SYSUTCDATETIME": tsql, "SYSDATE": snowflake, "CURRENT_DATETIME": bigquery},
			gives: value.WithDigits(value.TimestampType, 7),
			inUTC: true,
		},
		clock{
			names: Names{
				"NOW": mysql, "CURRENT_TIMESTAMP": mysql, "LOCALTIMESTAMP": mysql, "LOCALTIME": mysql,
				"SYSDATE": mysql, "GETDATE": redshift,
			},
			gives: value.WithDigits(value.TimestampType, 0),
		},
		clock{names: Names{"UTC_TIMESTAMP": mysql}, gives: value.WithDigits(value.TimestampType, 0), inUTC: true},
		clock{names: Names{"GETDATE": tsql, "CURRENT_TIMESTAMP": tsql}, gives: typing.TickType},
		clock{names: Names{"GETUTCDATE": tsql}, gives: typing.TickType, inUTC: true},
		clock{names: Names{"SYSDATE": oracle, "CURRENT_DATE": oracle}, gives: oracleDate},
		clock{names: Names{"CURRENT_DATE": all &^ (tsql | oracle | bigquery), "CURDATE": mysql}, gives: value.DateType},
		clock{names: Names{"CURRENT_TIME": mysql, "CURTIME": mysql}, gives: value.WithDigits(value.TimeType, 0)},
		clock{names: Names{"CURRENT_TIME": snowflake, "LOCALTIME": postgres | snowflake}, gives: value.TimeType},
		clock{names: Names{"CURRENT_TIME": db2}, gives: value.WithDigits(value.TimeType, 0)},
		clock{names: Names{"CURRENT_TIME": bigquery}, gives: value.TimeType, inUTC: true},
		clock{names: Names{"UTC_TIME": mysql}, gives: value.WithDigits(value.TimeType, 0), inUTC: true},
		clock{names: Names{"UTC_DATE": mysql, "CURRENT_DATE": bigquery}, gives: value.DateType, inUTC: true},
	)
}

func defineClocks(clocks ...clock) {
	for _, k := range clocks {
		define(&Function{
			Names:      k.names,
			Signature:  "([digits any]) datetime",
			Volatility: plan.Stable,
			Bind:       k.bind,
			Eval:       k.read,
		})
	}
}

func (k clock) bind(c *Call) *plan.Expr {
	if c.Follows(bigquery) && c.has(0) && k.inUTC { // it names a zone
		now := (&Call{Builder: c.Builder, Name: "CURRENT_TIMESTAMP"}).Resolve()
		return c.wallAs(c.Unbounded(k.gives), now, c.AsText(c.Args[0]))
	}
	digits := k.gives.Precision
	if c.has(0) {
		digits = c.wholeLiteral(0)
	}
	takesNone := c.Follows(postgres) && !dialect.Listed("CURRENT_TIMESTAMP LOCALTIME*", c.Name)
	if takesNone && c.has(0) {
		panic(c.noSignature())
	}
	if digits < 0 || c.has(0) && (k.gives.Kind == types.Date || digits > c.Times.Digits) {
		panic(c.notEmulated())
	}
	return c.apply(c.function, value.WithDigits(k.gives, min(digits, c.Times.Digits)))
}

func (k clock) read(c *Context, _ []value.Value) value.Value {
	c.ClockRead = true
	now := c.Now.Truncate(time.Second / time.Duration(math.Pow10(c.Type.Precision)))
	if k.inUTC {
		return c.As(value.Time(now.UTC()), value.TimestampType, c.Type)
	}
	return c.As(value.Time(now), value.InstantType, c.Type)
}
