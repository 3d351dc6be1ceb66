package rules

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
)

var _ = defineRefusal(finding.Rule{
	Name: "refused-definition",
	Problem: "A `CREATE` or `ALTER` uses what other databases have and this one lacks: an index or a check on Redshift, " +
		"`IF NOT EXISTS` or `ADD COLUMN` on SQL Server, or a new column without a name on BigQuery.",
	Remedy: "Leave that part out, or write it as this database does.",
}, on(dialect.Index, func(r refusal, node *tree.CreateIndex) {
	r.refuse(node, "index", "")
}), on(dialect.CheckConstraint, func(r refusal, node *tree.Constraint) {
	if node.Kind == tree.Check {
		r.refuse(node, "CHECK constraint", "")
	}
}), on(dialect.PostgresColumnType, func(r refusal, node *tree.ColumnDef) {
	if node.Type != nil && dialect.Listed("SERIAL BIGSERIAL SMALLSERIAL JSON JSONB UUID BYTEA", node.Type.Name) {
		r.refuse(node.Type, "column of type "+node.Type.Name, node.Type.Name)
	}
}), on(dialect.SeveralNewColumns, func(r refusal, node *tree.AlterTable) {
	if len(node.Add) > 1 {
		r.refuse(node.Add[1], "second new column in one ALTER TABLE", "")
	}
}), on(dialect.TableIfNotExists, func(r refusal, node *tree.CreateTable) {
	if node.IfNotExists {
		r.refuse(node.Name, "IF NOT EXISTS in CREATE TABLE", "")
	}
}), on(dialect.AddColumnKeyword, func(r refusal, node *tree.AlterTable) {
	isKeyword := func(token lexer.Token) bool { return token.Is("COLUMN") }
	if len(node.Add) > 0 && slices.ContainsFunc(r.Script.TokensIn(node.Span), isKeyword) {
		r.refuse(node.Add[0], "COLUMN after ADD", "")
	}
}), on(dialect.UnnamedNewColumn, func(r refusal, node *tree.CreateTable) {
	if node.As == nil || node.Columns != nil {
		return
	}
	for _, item := range schema.FirstItems(node.As.Body) {
		if item.IsNameless() {
			r.refuse(item, "column without a name in a new table", "")
		}
	}
}))
