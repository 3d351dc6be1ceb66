package builtin

import (
	"slices"

	"sqlrehearse/core/data"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// SortKey returns what the target sorts an expression by in ORDER BY.
func SortKey(b *typing.Builder, e *plan.Expr) *plan.Expr {
	if e.Type.Kind == types.JSON && b.Follows(dialect.MySQL) {
		return b.New(plan.Call{Function: rankedScalar, Name: "ORDER BY on JSON"}, e.Type, e)
	}
	return b.Sortable(e)
}

// mySQLRanks has the kinds of scalar in MySQL's order. Its order of arrays and objects is not defined.
var mySQLRanks = []data.Kind{data.Null, data.Number, data.String, data.Bool}

var rankedScalar = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	node := v[0].Node()
	rank := slices.Index(mySQLRanks, node.Kind())
	c.giveUpIf(rank < 0)
	return c.Document(data.NewArray(data.NewNumber(float64(rank)), node))
}}
