package rules

import (
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/sql/tree"
)

var _ = defineRefusal(finding.Rule{
	Name:    "constant-window-order",
	Problem: "SQL Server takes no constant, and no column's number, in a window's `ORDER BY`.",
	Remedy:  "Name the column, or write `ORDER BY (SELECT NULL)` for any order.",
}, on(dialect.ConstantWindowOrder, func(r refusal, call *tree.Call) {
	if call.Over == nil {
		return
	}
	for _, key := range call.Over.OrderBy {
		if _, isLiteral := tree.Unparen(key.Value).(*tree.Literal); isLiteral {
			r.refuse(key, "constant as the order of a window", "")
		}
	}
}))
