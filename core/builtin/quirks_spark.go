package builtin

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
)

// takeOwnTypes are Spark's functions that convert no argument, or convert in a way of their own.
const takeOwnTypes = `GET_JSON_OBJECT JSON_ARRAY_LENGTH ARRAY_JOIN NULLIFZERO NTILE LAG LEAD NTH_VALUE TIMESTAMP_SECONDS
	UNIX_DATE UNIX_SECONDS UNIX_MILLIS UNIX_MICROS`

// takeNarrowCounts are those whose positions and lengths must fit an INT.
const takeNarrowCounts = "SUBSTR SUBSTRING SUBSTRING_INDEX LEFT RIGHT OVERLAY LOCATE POSITION SPLIT SPLIT_PART SLICE"

// vetSparkArguments gives up on the calls that Spark refuses, and that Databricks may take.
func (c *Call) vetSparkArguments() {
	if !c.Follows(spark) || c.IsOperator || !c.has(0) {
		return
	}
	isOfKind := func(position int, wanted types.Kind) bool {
		return !c.has(position) || c.Given[position].Type.Kind == wanted
	}
	switch {
	case dialect.Listed("LAG LEAD", c.Name) && c.has(2) && c.Given[0].Type.Kind == types.Text:
		c.giveUpIf(c.hasMisfit() || isNoText(c.Given[2])) // the default takes the value's type
	case dialect.Listed("TIMESTAMP_MILLIS TIMESTAMP_MICROS", c.Name):
		c.giveUpIf(!isOfKind(0, types.Integer))
	case c.Name == "REGEXP_REPLACE":
		c.giveUpIf(c.has(3) && !typing.IsLiteral(c.Args[3]))
	case c.Name == "ZEROIFNULL":
		c.giveUpIf(!c.Given[0].Type.Kind.IsNumeric())
	case dialect.Listed("TRY_ADD TRY_SUBTRACT TRY_MULTIPLY", c.Name):
		c.giveUpIf(isOfKind(0, types.Unknown) || isOfKind(1, types.Unknown))
	case c.Name == "ARRAY_SORT":
		c.giveUpIf(c.has(1) || !isOfKind(0, types.Array))
	case dialect.Listed("GREATEST LEAST", c.Name):
		isText := func(e *plan.Expr) bool { return e.Type.Kind == types.Text }
		c.giveUpIf(slices.ContainsFunc(c.Given, isText) && slices.ContainsFunc(c.Given, isNoText))
	case dialect.Listed(takeOwnTypes, c.Name):
		c.giveUpIf(c.hasMisfit())
	case dialect.Listed("ARRAY_APPEND ARRAY_PREPEND ARRAY_REMOVE ARRAY_POSITION ARRAY_CONTAINS", c.Name):
		c.giveUpIf(!isOfKind(0, types.Array))
	case dialect.Listed("UNIX_TIMESTAMP TO_UNIX_TIMESTAMP", c.Name):
		c.giveUpIf(!isOfKind(1, types.Text))
	case dialect.Listed("CORR COVAR_* REGR_*", c.Name):
		c.giveUpIf(isOfKind(0, types.Text) || isOfKind(1, types.Text)) // it is not read where the other is NULL
	case c.Name == "TO_JSON":
		c.giveUpIf(c.Given[0].Type.Kind < types.JSON)
	case c.Name == "NAMED_STRUCT":
		for pair := range slices.Chunk(c.Given, 2) {
			c.giveUpIf(pair[0].Type.Kind != types.Text)
		}
	case c.Name == "INITCAP":
		c.giveUpIf(c.has(1))
	case c.Name == "REGEXP_LIKE":
		c.giveUpIf(c.has(2))
	}
}
