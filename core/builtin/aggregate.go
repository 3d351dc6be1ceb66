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

// COUNT(*) comes without an argument.
var count = define(&Function{
	Names:      Names{"COUNT": all, "COUNT_BIG": tsql},
	Kind:       Aggregate,
	Signature:  "([value any]) bigint",
	AsStandard: "count",
	Bind:       func(c *Call) *plan.Expr { return c.giving(c.countType()) },
})

// CountDistinct is COUNT(DISTINCT ...) over a window.
var CountDistinct = &Function{
	Kind: Aggregate,
	Fold: func(_ *Context, rows [][]value.Value) value.Value { return value.Int(len(rows)) },
}

func (c *Call) countType() *types.Type {
	if c.Follows(tsql) && c.Name != "COUNT_BIG" {
		return value.IntType
	}
	return value.BigintType
}

var _ = define(&Function{
	Names:     Names{"COUNT_IF": snowflake | spark, "COUNTIF": bigquery},
	Kind:      Aggregate,
	Signature: "(condition boolean) bigint",
	Complete:  bigquery,
	Bind: func(c *Call) *plan.Expr {
		return c.apply(count, value.BigintType, c.If(c.Args[0], typing.Integer(1), plan.Null))
	},
})

var _ = define(&Function{
	Names:     Names{"SUM": all},
	Kind:      Aggregate,
	Signature: "(value number) number",
	Bind:      func(c *Call) *plan.Expr { return c.apply(c.function, c.sumType(), c.summand()) },
	Fold:      func(c *Context, rows [][]value.Value) value.Value { return c.withinNumeric(c.sum(rows, c.Type)) },
})

var _ = define(&Function{
	Names:     Names{"SUM": postgres},
	Kind:      Aggregate,
	Signature: "(value interval) interval",
	Fold: func(_ *Context, rows [][]value.Value) value.Value {
		var total value.Interval
		for _, row := range rows {
			total = total.Plus(row[0].Interval())
		}
		return value.Span(total)
	},
})

func (c *Call) summand() *plan.Expr {
	c.giveUpIf(c.Follows(postgres) && c.Given[0].Untyped)
	if x := c.Args[0]; !c.OfAllRows && c.InFull(x) != x {
		c.Args[0] = c.apply(offTheHalf, x.Type, x)
	}
	return c.folded()
}

// folded is an aggregate's argument. MySQL keeps the digits that a quotient does not show, unless it needs a table.
func (c *Call) folded() *plan.Expr {
	if c.OfAllRows {
		return c.Args[0]
	}
	return c.Settle(c.Args[0])
}

func (c *Call) sumType() *types.Type { return sumType(c.Session, c.Args[0].Type) }

func sumType(s *value.Session, t *types.Type) *types.Type {
	isInteger := t.Kind == types.Integer
	switch {
	case value.IsFixedFloat(t):
		return t
	case t.Kind == types.Float && s.Follows(mysql|tsql|spark):
		return value.FloatType
	case s.IsMoney(t):
		return value.MoneyType
	case t.Kind == types.Float, t.Kind == types.Decimal && t.Precision == 0:
		return t
	case isInteger && s.Follows(tsql|db2) && t.Bits < 64:
		return value.IntType
	case isInteger && s.Follows(tsql|db2|redshift|bigquery|spark), isInteger && s.Follows(postgres) && t.Bits < 64:
		return value.BigintType
	}
	precision, scale := value.Digits(t)
	switch {
	case s.Follows(spark):
		return s.Decimal(min(precision+10, 38), scale)
	case s.Follows(db2):
		return s.Decimal(31, scale)
	}
	return s.Decimal(38, scale)
}

func (c *Context) sum(rows [][]value.Value, t *types.Type) value.Value {
	from := c.Args[0].Type
	// Exact numbers may pass their type's range on the way, as long as the total does not.
	running := t
	if t.Kind != types.Float && c.Follows(bigquery|mysql) {
		running = value.DecimalType
	}
	total := c.As(rows[0][0], from, running)
	for _, row := range rows[1:] {
		total = c.Compute('+', total, c.As(row[0], from, running), running)
	}
	if running != t && !c.Follows(mysql) {
		return c.As(total, running, t)
	}
	return total
}

var _ = define(&Function{
	Names:     Names{"AVG": all},
	Kind:      Aggregate,
	Signature: "(value number) number",
	Bind:      func(c *Call) *plan.Expr { return c.apply(c.function, c.averageType(), c.summand()) },
	Fold: func(c *Context, rows [][]value.Value) value.Value {
		total := c.sum(rows, dividendType(&c.Session, sumType(&c.Session, c.Args[0].Type)))
		return c.Compute('/', total, value.Int(len(rows)), c.Type)
	},
})

func (c *Call) averageType() *types.Type {
	given := c.Args[0].Type
	if given.Kind == types.Decimal && given.Precision > 0 && !c.IsMoney(given) {
		switch {
		case c.Follows(tsql):
			return value.DecimalOf(38, max(given.Scale, 6))
		case c.Follows(spark):
			return value.DecimalOf(min(given.Precision+4, 38), min(given.Scale+4, 38))
		case c.Follows(redshift):
			return value.DecimalOf(38, given.Scale)
		case c.Follows(db2):
			return value.DecimalOf(31, max(31-given.Precision, 0)+given.Scale)
		}
	}
	return c.ArithmeticType('/', dividendType(c.Session, c.sumType()), value.IntType)
}

// dividendType is the type in which an average's total is divided.
func dividendType(s *value.Session, total *types.Type) *types.Type {
	switch {
	case total.Kind == types.Float && !value.IsFixedFloat(total):
		return value.FloatType
	case total.Kind != types.Integer || s.Numbers.AveragesAreWhole:
		return total
	case s.Numbers.IntegerDivision == dialect.FloatQuotient:
		return value.FloatType
	}
	return value.DecimalType
}

var _ = define(&Function{
	Names:     Names{"MIN": all},
	Kind:      Aggregate,
	Signature: "(value any) any",
	Bind:      bindMinMax,
	Fold:      least,
})

var _ = define(&Function{
	Names:     Names{"MAX": all},
	Kind:      Aggregate,
	Signature: "(value any) any",
	Bind:      bindMinMax,
	Fold:      greatest,
})

func bindMinMax(c *Call) *plan.Expr {
	c.Args[0] = c.Resolved(c.Args[0])
	if t := c.Args[0].Type; c.Follows(postgres) && t.Kind == types.Text && !t.Padded {
		c.Args[0] = c.AsText(c.Args[0])
	}
	t := c.Args[0].Type
	isDisputed := t.Kind == types.JSON || t.Kind == types.Enum || t.Kind == types.UUID || t.Kind == types.Binary && c.Follows(postgres)
	if isDisputed || t.Kind == types.Boolean && !c.Follows(mysql|bigquery|snowflake|spark) {
		panic(c.notEmulated())
	}
	if c.Follows(mariadb) {
		c.Args[0] = c.KnownDate(c.Args[0])
	}
	return c.apply(c.function, value.WithoutOwnScale(t), c.folded())
}

func (c *Context) byFirst() func(a, b []value.Value) int {
	collation := typing.CollationOf(&c.Text, c.Type, c.Args[0])
	return func(a, b []value.Value) int { return value.Compare(a[0], b[0], collation) }
}

// inOrderOfPreference puts first the row that wins among equal ones, such as 1.0 and 1.00. On PostgreSQL that is the last.
func (c *Context) inOrderOfPreference(rows [][]value.Value) [][]value.Value {
	if c.Follows(postgres) {
		rows = slices.Clone(rows)
		slices.Reverse(rows)
	}
	return rows
}

func least(c *Context, rows [][]value.Value) value.Value {
	return slices.MinFunc(c.inOrderOfPreference(rows), c.byFirst())[0]
}

func greatest(c *Context, rows [][]value.Value) value.Value {
	if lowest := least(c, rows); lowest.IsUnordered() { // it sorts first, and also wins here
		return lowest
	}
	return slices.MaxFunc(c.inOrderOfPreference(rows), c.byFirst())[0]
}

var _ = define(&Function{
	Names: Names{
		"BOOL_AND": postgres | redshift | spark, "EVERY": postgres | spark, "BOOLAND_AGG": snowflake, "LOGICAL_AND": bigquery,
	},
	Kind:      Aggregate,
	Signature: "(condition boolean) boolean",
	Complete:  bigquery,
	Fold:      least,
})

var _ = define(&Function{
	Names:     Names{"BOOL_OR": postgres | redshift | spark, "BOOLOR_AGG": snowflake, "LOGICAL_OR": bigquery},
	Kind:      Aggregate,
	Signature: "(condition boolean) boolean",
	Complete:  bigquery,
	Fold:      greatest,
})

var _ = define(&Function{
	Names:     Names{"STRING_AGG": postgres | tsql},
	Kind:      Aggregate,
	Signature: "(value text, separator text) text",
	Complete:  tsql,
	Fold:      joinRows,
})

// GROUP_CONCAT's separator comes as an argument after the keyword SEPARATOR.
var _ = define(&Function{
	Names:     Names{"STRING_AGG": bigquery, "GROUP_CONCAT": mysql},
	Kind:      Aggregate,
	Signature: "(value text [SEPARATOR separator text]) text",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.has(1) && c.Follows(mysql) && c.keyword(1) == "")
		return c.joinedBy(",")
	},
	Fold: joinRows,
})

var _ = define(&Function{
	Names:     Names{"LISTAGG": redshift | oracle | snowflake | spark | db2, "STRING_AGG": spark},
	Kind:      Aggregate,
	Signature: "(value text [, separator text]) text",
	Bind: func(c *Call) *plan.Expr {
		if c.Follows(snowflake) {
			return c.Coalesce(c.joinedBy(""), typing.Text(""))
		}
		return c.joinedBy("")
	},
	Fold: joinRows,
})

func (c *Call) joinedBy(usual string) *plan.Expr {
	separator := typing.Text(usual)
	if c.has(1) {
		separator = c.Args[1]
	}
	if separator.Volatility > plan.Stable || c.Follows(bigquery) && c.Literal(separator, "a separator").IsNull() {
		panic(c.notEmulated())
	}
	return c.apply(c.function, value.TextType, c.Args[0], separator)
}

func joinRows(c *Context, rows [][]value.Value) value.Value {
	var joined strings.Builder
	for i, row := range rows {
		if i > 0 {
			joined.WriteString(row[1].Text)
		}
		joined.WriteString(row[0].Text)
		value.CheckSize(int64(joined.Len()))
	}
	const groupConcatMaxLen, longestVarchar = 1024, 4000
	if joined.Len() > groupConcatMaxLen && c.Follows(dialect.MySQL) || joined.Len() > longestVarchar && c.Follows(oracle|tsql) {
		panic(fault.Unsure("The result of %s may pass the database's limit on its length.", c.Name))
	}
	return c.String(joined.String())
}

// It counts the rows in which no argument is NULL.
var _ = define(&Function{
	Names:     Names{"COUNT": snowflake},
	Kind:      Aggregate,
	Signature: "(first any, next any, ...) bigint",
	Bind: func(c *Call) *plan.Expr {
		return c.apply(count, value.BigintType, c.If(c.Or(mapped(c.Args, c.IsNull)...), plan.Null, c.Args[0]))
	},
})
