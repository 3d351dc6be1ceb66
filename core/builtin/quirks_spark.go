package builtin

import (
	"slices"

	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
)

// takeOwnTypes are Spark's functions that convert no argument, or convert in a way of their own.
const takeOwnTypes = `GET_JSON_OBJECT JSON_ARRAY_LENGTH ARRAY_JOIN NULLIFZERO NTILE LAG LEAD NTH_VALUE TIMESTAMP_SECONDS
	UNIX_DATE UNIX_SECONDS UNIX_MILLIS UNIX_MICROS`

// takeNarrowCounts are those whose positions and lengths must fit an INT.
const takeNarrowCounts = "SUBSTR SUBSTRING SUBSTRING_INDEX LEFT RIGHT OVERLAY LOCATE POSITION SPLIT SPLIT_PART SLICE"

// sparkDoubts are the calls that Spark refuses, and that Databricks may take.
var sparkDoubts = []doubt{
	{spark, takeOwnTypes, (*Call).hasMisfit},
	{spark, "LAG LEAD", func(c *Call) bool { // the default takes the value's type
		return isText(c.given(0)) && isNoText(c.given(2))
	}},
	{spark, "TIMESTAMP_MILLIS TIMESTAMP_MICROS", func(c *Call) bool {
		return c.given(0).Type.Kind != types.Integer
	}},
	{spark, "REGEXP_REPLACE", func(c *Call) bool {
		return c.has(3) && !typing.IsLiteral(c.Args[3])
	}},
	{spark, "ZEROIFNULL", func(c *Call) bool {
		return !c.given(0).Type.Kind.IsNumeric()
	}},
	{spark, "TRY_ADD TRY_SUBTRACT TRY_MULTIPLY", func(c *Call) bool {
		return c.given(0).Type.Kind == types.Unknown || c.given(1).Type.Kind == types.Unknown
	}},
	{spark, "GREATEST LEAST", func(c *Call) bool {
		return slices.ContainsFunc(c.Given, isText) && slices.ContainsFunc(c.Given, isNoText)
	}},
	{spark, "ARRAY_SORT ARRAY_APPEND ARRAY_PREPEND ARRAY_REMOVE ARRAY_POSITION ARRAY_CONTAINS", func(c *Call) bool {
		return c.given(0).Type.Kind != types.Array
	}},
	{spark, "UNIX_TIMESTAMP TO_UNIX_TIMESTAMP", func(c *Call) bool {
		return c.has(1) && !isText(c.given(1))
	}},
	{spark, "CORR COVAR_* REGR_*", func(c *Call) bool { // a text is not read where the other is NULL
		return slices.ContainsFunc(c.Given, isText)
	}},
	{spark, "TO_JSON", func(c *Call) bool {
		return c.given(0).Type.Kind < types.JSON
	}},
	{spark, "NAMED_STRUCT", func(c *Call) bool {
		for pair := range slices.Chunk(c.Given, 2) {
			if !isText(pair[0]) {
				return true
			}
		}
		return false
	}},
	{spark, "ARRAY_SORT INITCAP", func(c *Call) bool { return c.has(1) }},
	{spark, "REGEXP_LIKE", func(c *Call) bool { return c.has(2) }},
}
