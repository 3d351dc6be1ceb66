package builtin

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/value"
)

func firstColumn(rows [][]value.Value) []value.Value {
	return mapped(rows, func(row []value.Value) value.Value { return row[0] })
}

func gatherItems(c *Context, rows [][]value.Value) value.Value {
	items := firstColumn(rows)
	if c.Name == "COLLECT_SET" || c.Name == "ARRAY_UNIQUE_AGG" {
		items = distinctItems(items)
	}
	if len(rows[0]) > 1 {
		c.giveUpIf(rows[0][1].Int < 1)
		return itemsBetween(value.List(items), 0, rows[0][1].Int)
	}
	return value.List(items)
}

func bindGather(c *Call) *plan.Expr {
	c.giveUpIf(c.has(1) && (c.keyword(1) != "LIMIT" || !c.Follows(bigquery)))
	t := c.ArrayOf(c.Args[0].Type)
	gathered := c.giving(t)
	if c.Follows(snowflake | spark) {
		gathered = c.New(plan.Coalesce{}, t, gathered, plan.Of(value.List(nil), t))
	}
	return c.asOwnArray(gathered)
}

var _ = define(&Function{
	Names:     Names{"ARRAY_AGG": postgres | bigquery},
	Kind:      Aggregate,
	Signature: "(value any [LIMIT count integer]) array",
	TakesNull: true,
	Bind:      bindGather,
	Fold:      gatherItems,
})

var _ = define(&Function{
	Names: Names{
		"ARRAY_AGG": snowflake | spark, "ARRAY_AGG IGNORE NULLS": bigquery, "ARRAYAGG": snowflake, "ARRAY_UNIQUE_AGG": snowflake,
		"COLLECT_LIST": spark, "COLLECT_SET": spark,
	},
	Kind:      Aggregate,
	Signature: "(value any [LIMIT count integer]) array",
	Bind:      bindGather,
	Fold:      gatherItems,
})

var _ = define(&Function{
	Names:     Names{"ARRAY_CONCAT_AGG": bigquery},
	Kind:      Aggregate,
	Signature: "(items array) array",
	Fold:      func(c *Context, rows [][]value.Value) value.Value { return joinArrays.Eval(c, firstColumn(rows)) },
})

func firstRow(_ *Context, rows [][]value.Value) value.Value { return rows[0][0] }
func lastRow(_ *Context, rows [][]value.Value) value.Value  { return rows[len(rows)-1][0] }

// The target may take any row. Of those, this takes the first.
var _ = define(&Function{
	Names:     Names{"ANY_VALUE": dialect.MySQL | redshift | oracle | snowflake | bigquery | spark},
	Kind:      Aggregate,
	Signature: "(value any) any",
	TakesNull: true,
	Fold: func(c *Context, rows [][]value.Value) value.Value {
		if c.Follows(bigquery | oracle) {
			return optional(slices.DeleteFunc(firstColumn(rows), value.Value.IsNull), 0, value.Null)
		}
		return rows[0][0]
	},
})

var _ = define(&Function{
	Names:     Names{"FIRST": spark},
	Kind:      Aggregate,
	Signature: "(value any) any",
	TakesNull: true,
	Fold:      firstRow,
})

var _ = define(&Function{
	Names:     Names{"LAST": spark},
	Kind:      Aggregate,
	Signature: "(value any) any",
	TakesNull: true,
	Fold:      lastRow,
})

var _ = define(&Function{
	Names:     Names{"MAX_BY": snowflake | bigquery | spark, "MIN_BY": snowflake | bigquery | spark},
	Kind:      Aggregate,
	Signature: "(value any, key any) any",
	Bind: func(c *Call) *plan.Expr {
		chosen := c.apply(c.function, c.Args[0].Type, c.Sortable(c.Args[1]), c.Args[0])
		return chosen.Collated(c.Args[0].Collation)
	},
	Fold: func(c *Context, rows [][]value.Value) value.Value {
		collation := typing.CollationOf(&c.Text, c.Args[0].Type, c.Args[0])
		byKey := func(a, b []value.Value) int { return value.Compare(a[0], b[0], collation) }
		if c.Follows(spark) { // where the last of equals wins
			slices.Reverse(rows)
		}
		if c.Name == "MAX_BY" {
			return slices.MaxFunc(rows, byKey)[1]
		}
		return slices.MinFunc(rows, byKey)[1]
	},
})

// The rows come in the order of KEEP, whose keys follow the value.
var _ = define(&Function{
	Names:     Names{"MIN KEEP FIRST": oracle, "MIN KEEP LAST": oracle, "MAX KEEP FIRST": oracle, "MAX KEEP LAST": oracle},
	Kind:      Aggregate,
	Signature: "(value any, key any, ...) any",
	TakesNull: true,
	Fold: func(c *Context, rows [][]value.Value) value.Value {
		kept := rows[0]
		if strings.HasSuffix(c.Name, "LAST") {
			kept = rows[len(rows)-1]
		}
		peers := slices.DeleteFunc(slices.Clone(rows), func(row []value.Value) bool {
			return row[0].IsNull() || value.Compare(value.List(row[1:]), value.List(kept[1:]), 0) != 0
		})
		switch {
		case len(peers) == 0:
			return value.Null
		case strings.HasPrefix(c.Name, "MIN"):
			return least(c, peers)
		}
		return greatest(c, peers)
	},
})
