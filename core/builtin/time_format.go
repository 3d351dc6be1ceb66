package builtin

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

var offsetType = &types.Type{Kind: types.TimestampTZ, Name: "TIMESTAMP WITH TIME ZONE", Precision: 9, KeepsOffset: true}

var _ = define(&Function{
	Names:     Names{"TO_CHAR": oracle | snowflake | db2, "TO_VARCHAR": snowflake, "VARCHAR_FORMAT": db2},
	Signature: "(value any) text",
	Bind:      func(c *Call) *plan.Expr { return c.Cast(c.Args[0], value.TextType) },
})

var _ = define(&Function{
	Names: Names{
		"TO_CHAR": postgres | redshift | oracle | snowflake | spark | db2, "TO_VARCHAR": snowflake | spark,
		"VARCHAR_FORMAT": db2, "FORMAT": tsql,
	},
	Signature: "(value any, format text [, language text]) text",
	Stable:    postgres,
	Bind: func(c *Call) *plan.Expr {
		c.refuseUntyped(0)
		kind := c.Args[0].Type.Kind
		switch {
		case kind.IsNumeric() && c.Follows(oracle):
			return c.formatInTerritory()
		case c.has(2) && c.Follows(tsql) && !dialect.Listed("EN-US", c.literal(2)):
			return c.formatInCulture()
		case c.has(2):
			c.requireEnglish()
		}
		switch {
		case kind.IsNumeric():
			return c.formatNumber()
		case kind == types.Binary && c.Follows(snowflake):
			return c.encodeAs(c.literal(1))
		case kind == types.Date && c.Follows(postgres):
			return c.format(c.Coerce(c.Args[0], value.InstantType), c.Args[1])
		case kind == types.Time && c.Follows(tsql):
			return c.formatTimeSpan(c.literal(1))
		case kind.IsTemporal(), kind == types.Interval && c.Follows(postgres):
			return c.format(c.Args[0], c.Args[1])
		case kind == types.Unknown && c.Follows(oracle|snowflake):
			return plan.Null.Typed(value.TextType)
		case kind == types.Text && c.Follows(oracle): // a text is taken for a number, whatever the format
			c.Args[0] = c.AsNumber(c.Args[0])
			return c.formatNumber()
		case kind == types.Text && c.Follows(snowflake) && !c.Args[0].Bound:
			panic(fault.Reject("SQL compilation error: too many arguments for function [%s] expected 1, got 2. Cast the text first.", c.Name))
		case kind == types.Text && c.Follows(postgres) && !c.Args[0].Bound:
			fault.Refuse(dialect.NoSignature, fault.About{Name: "to_char", Type: "text, text"})
		case kind == types.Text && c.Follows(tsql):
			panic(fault.Reject("Msg 8116: Argument data type varchar is invalid for argument 1 of format function."))
		}
		panic(c.notEmulated())
	},
})

// formatTimeSpan builds T-SQL's FORMAT of a time, which is NULL unless each separator has a backslash before it.
func (c *Call) formatTimeSpan(format string) *plan.Expr {
	plain := strings.NewReplacer(`\:`, "", `\.`, "", "hh", "", "mm", "", "ss", "").Replace(format)
	if strings.ContainsAny(plain, ":.H") && !strings.ContainsAny(plain, `\'"`) {
		return plan.Null.Typed(value.TextType)
	}
	c.giveUpIf(plain != "" || format == "")
	return c.format(c.Args[0], typing.Text(strings.NewReplacer(`\`, "", "hh", "HH").Replace(format)))
}

// requireEnglish gives up on a third argument, a culture or settings, unless it only spells out the usual ones.
func (c *Call) requireEnglish() {
	usual := "NLS_CALENDAR=GREGORIAN NLS_DATE_LANGUAGE=AMERICAN NLS_DATE_LANGUAGE=ENGLISH NLS_NUMERIC_CHARACTERS=.,"
	if !c.Follows(oracle) {
		usual = "EN-US EN_US"
	}
	setting := strings.NewReplacer(" ", "", "'", "").Replace(c.literal(2))
	if !dialect.Listed(usual, setting) || !c.Follows(oracle|tsql|mysql) {
		panic(c.notEmulated())
	}
}

var _ = define(&Function{
	Names:     Names{"DATE_FORMAT": mysql | spark},
	Signature: "(moment datetime, format text) text",
	Bind: func(c *Call) *plan.Expr {
		if c.Follows(spark) {
			return c.format(c.Coerce(c.Args[0], value.InstantType), c.Args[1])
		}
		return c.format(c.Args[0], c.Args[1])
	},
})

var _ = define(&Function{
	Names:     Names{"TIME_FORMAT": mysql},
	Signature: "(time any, format text) text",
	Bind:      func(c *Call) *plan.Expr { return c.format(c.Cast(c.Args[0], value.TimeType), c.Args[1]) },
})

var _ = define(&Function{
	Names:     Names{"FORMAT_DATE": bigquery, "FORMAT_DATETIME": bigquery, "FORMAT_TIME": bigquery},
	Signature: "(format text, moment any) text",
	Bind:      func(c *Call) *plan.Expr { return c.format(c.bigqueryMoment(1), c.Args[0]) },
})

var _ = define(&Function{
	Names:     Names{"FORMAT_TIMESTAMP": bigquery},
	Signature: "(format text, moment datetime [, zone text]) text",
	Bind:      func(c *Call) *plan.Expr { return c.format(c.Args[1], c.Args[0], c.Args[2:]...) },
})

func (c *Call) format(moment, mask *plan.Expr, zone ...*plan.Expr) *plan.Expr {
	c.maskIfKnown(mask)
	return c.apply(formatByMask, value.TextType, append([]*plan.Expr{moment, mask}, zone...)...)
}

// maskIfKnown reads a mask that is a literal, so that a fault in it shows without any rows.
func (c *Call) maskIfKnown(mask *plan.Expr) []maskPart {
	if !typing.IsLiteral(mask) {
		return nil
	}
	return c.ahead().mask(c.Literal(mask, "a format").Text)
}

// ahead returns a context in which to read a format before there are any rows.
func (c *Call) ahead() *Context {
	return &Context{Runtime: &Runtime{Session: *c.Session}, Name: c.Name}
}

func (c *Call) parse(t *types.Type, args ...*plan.Expr) *plan.Expr {
	c.maskIfKnown(args[1])
	if c.Follows(postgres) { // which does not compute it ahead of the rows
		return c.NewVolatile(plan.Stable, plan.Call{Function: parseByMask, Name: c.Name}, t, args...)
	}
	return c.apply(parseByMask, t, args...)
}

var _ = define(&Function{
	Names:     Names{"TO_DATE": postgres | redshift, "TO_TIMESTAMP": postgres | redshift},
	Signature: "(string text, format text [, is_strict boolean]) datetime",
	Bind: func(c *Call) *plan.Expr {
		switch {
		case c.has(2) && c.Follows(postgres):
			panic(c.notEmulated())
		case c.Name == "TO_DATE":
			return c.parse(value.DateType, c.Args...)
		}
		return c.parse(value.InstantType, c.Args...)
	},
})

// The result has as much of a date and of a time as the format has.
var _ = define(&Function{
	Names:     Names{"STR_TO_DATE": mysql},
	Signature: "(string text, format text) datetime",
	Bind: func(c *Call) *plan.Expr {
		parts := c.maskIfKnown(typing.Text(c.literal(1)))
		t := value.TimestampType
		if !slices.ContainsFunc(parts, func(p maskPart) bool { return p.part != "" && !p.isOfClock() }) {
			t = value.TimeType
		}
		switch {
		case !slices.ContainsFunc(parts, maskPart.isOfClock):
			t = value.DateType
		case !slices.ContainsFunc(parts, func(p maskPart) bool { return p.part == "FRACTION" }):
			t = value.WithDigits(t, 0)
		}
		return c.parse(t, c.Args...)
	},
})

var _ = define(&Function{
	Names: Names{
		"PARSE_DATE": bigquery, "PARSE_DATETIME": bigquery, "PARSE_TIME": bigquery, "PARSE_TIMESTAMP": bigquery,
	},
	Signature: "(format text, string text [, zone text]) datetime",
	Bind: func(c *Call) *plan.Expr {
		t := c.bigqueryType()
		if c.has(2) && t.Kind != types.TimestampTZ {
			panic(c.notEmulated())
		}
		c.Args[0], c.Args[1] = c.Args[1], c.Args[0]
		return c.parse(t, c.Args...)
	},
})

func init() {
	defineReaders(value.DateType, Names{
		"TO_DATE": snowflake | spark, "DATE": snowflake, "TRY_TO_DATE": snowflake | spark,
	})
	defineReaders(oracleDate, Names{"TO_DATE": oracle})
	defineReaders(value.WithDigits(value.TimeType, 9), Names{
		"TO_TIME": snowflake, "TIME": snowflake, "TRY_TO_TIME": snowflake,
	})
	defineReaders(value.WithDigits(value.TimestampType, 9), Names{
		"TO_TIMESTAMP": oracle | snowflake, "TRY_TO_TIMESTAMP": snowflake, "TO_TIMESTAMP_NTZ": snowflake,
		"TRY_TO_TIMESTAMP_NTZ": snowflake,
	})
	defineReaders(value.TimestampType, Names{
		"TO_DATE": db2, "TO_TIMESTAMP": db2, "TIMESTAMP_FORMAT": db2, "TO_TIMESTAMP_NTZ": spark,
	})
	defineReaders(value.InstantType, Names{
		"TO_TIMESTAMP": spark, "TRY_TO_TIMESTAMP": spark, "TO_TIMESTAMP_LTZ": snowflake | spark, "TRY_TO_TIMESTAMP_LTZ": snowflake,
	})
	defineReaders(offsetType, Names{"TO_TIMESTAMP_TZ": oracle | snowflake, "TRY_TO_TIMESTAMP_TZ": snowflake})
}

// defineReaders defines the functions that convert to one type of date or time, with a format or without.
func defineReaders(t *types.Type, names Names) {
	define(&Function{
		Names:         names,
		Signature:     "(value any [, format any ...]) datetime",
		ReadsKeywords: true,
		Bind: func(c *Call) *plan.Expr {
			return c.convertOrDefault(func(operand *plan.Expr) *plan.Expr { return c.toMoment(operand, t) })
		},
	})
}

// convertOrDefault builds a conversion that may be a TRY_, or have Oracle's DEFAULT ... ON CONVERSION ERROR.
func (c *Call) convertOrDefault(build func(operand *plan.Expr) *plan.Expr) *plan.Expr {
	if c.keyword(1) != "DEFAULT" {
		if strings.Join(c.Keywords, "") != "" {
			panic(c.notEmulated())
		}
		return c.triedIfNamedSo(build)
	}
	otherwise := c.Args[1]
	c.Args = slices.Delete(c.Args, 1, 2)
	return c.Share(c.Args[0], func(operand *plan.Expr) *plan.Expr {
		return c.If(c.IsNull(operand), plan.Null, c.Coalesce(c.Try(operand, build), build(otherwise)))
	})
}

func (c *Call) toMoment(operand *plan.Expr, t *types.Type) *plan.Expr {
	kind := operand.Type.Kind
	if c.has(2) {
		c.requireEnglish()
	}
	switch {
	case c.has(3), kind.IsNumeric() && (t.Kind < types.Timestamp && c.Follows(snowflake) || t.Kind != types.TimestampTZ && c.Follows(spark)):
		panic(c.notEmulated())
	case kind.IsNumeric() && c.Follows(snowflake|spark):
		return c.fromEpochCount(operand, t)
	case !c.has(1) && kind.IsTemporal() && c.Follows(oracle):
		return c.Cast(c.AsText(operand), t) // by way of the session's format, which loses the time of day
	case !c.has(1), c.Follows(snowflake) && typing.IsLiteral(c.Args[1]) && strings.EqualFold(c.literal(1), "AUTO"):
		return c.Cast(operand, t)
	case c.Args[1].Type.Kind != types.Text, kind.IsTemporal() && !c.Follows(oracle):
		panic(c.notEmulated())
	}
	return c.parse(t, c.AsText(operand), c.Args[1])
}
