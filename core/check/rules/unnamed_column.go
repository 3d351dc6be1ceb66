package rules

import (
	"strconv"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
)

var _ = defineRefusal(finding.Rule{
	Name:    "unnamed-column",
	Problem: "SQL Server needs a name for each column of a subquery in `FROM`, `USING` or `WITH`.",
	Remedy:  "Give the column an alias, or list the names after the subquery's own.",
}, on(dialect.UnnamedDerivedColumn, func(r refusal, node tree.Node) {
	switch node := node.(type) {
	case *tree.Derived:
		if node.Alias != nil && node.Alias.Columns == nil {
			r.checkColumnNames(node.Query, node.Alias.Name)
		}
	case *tree.CommonTable:
		if query, ok := node.Body.(*tree.Query); ok && node.Columns == nil {
			r.checkColumnNames(query, node.Name)
		}
	}
}))

func (r refusal) checkColumnNames(query *tree.Query, table *tree.Ident) {
	if query.Format != nil || query.Extras != nil || table == nil {
		return
	}
	refuse := func(node tree.Node, at int) {
		r.refuse(node, "column without a name in a subquery", strconv.Itoa(at+1)+" of '"+table.Name+"'")
	}
	if _, ok := query.Body.(*tree.Values); ok {
		refuse(table, 0)
	}
	for at, item := range schema.FirstItems(query.Body) {
		if item.IsNameless() {
			refuse(item, at)
		}
	}
}
