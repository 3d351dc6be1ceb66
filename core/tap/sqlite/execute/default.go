package execute

import (
	"unicode/utf8"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
)

// vetDefault refuses a literal that a column cannot hold, on the databases that look when it is defined.
func (b *batch) vetDefault(column *schema.Column) {
	if column == nil || b.Seeding || column.Type.Kind <= types.Any || column.Identity != nil {
		return
	}
	unsigned := column.Default
	if signed, isSigned := unsigned.(*tree.Unary); isSigned {
		unsigned = signed.X
	}
	literal, isLiteral := unsigned.(*tree.Literal)
	if !isLiteral || !b.Follows(mysql|dialect.Postgres) {
		return
	}
	t := &column.Type
	if b.Follows(dialect.Postgres) { // which applies a length only to a row
		t = b.Unbounded(t)
	}
	b.Writing = true
	failure := fault.Catch(func() {
		b.evaluate(column.Default, func(builder *typing.Builder, e *plan.Expr) *plan.Expr {
			return builder.Reporting(plan.ReportNothing, func() *plan.Expr { return builder.Store(e, t, column.Name) })
		})
	})
	isRefused := failure != nil && failure.Kind != fault.Skipped
	if b.Follows(dialect.MariaDB) && t.Kind == types.Text && t.Length > 0 && !t.Padded { // which minds spaces too
		isRefused = isRefused || utf8.RuneCountInString(literal.Value) > t.Length
	}
	switch {
	case b.Follows(mysql) && (isRefused || literal.Kind == tree.Null && column.NotNull):
		panic(invalidDefault(column).At(literal.Span))
	case isRefused && literal.Kind == tree.String:
		panic(failure)
	}
}

func (b *batch) vetNewDefaults(node *tree.AlterTable, table *schema.Table) {
	for _, added := range node.Add {
		column := table.Column(added.Name)
		b.vetDefault(column)
		literal, isLiteral := added.Default.(*tree.Literal)
		if isLiteral && b.Follows(dialect.Postgres) && !b.Seeding && column != nil && column.Type.Kind > types.Any {
			b.Writing = true // it computes the value of the rows that are there, even if there are none
			b.evaluate(literal, func(builder *typing.Builder, e *plan.Expr) *plan.Expr {
				return builder.Store(e, &column.Type, column.Name)
			})
		}
	}
	for _, change := range node.Changes {
		b.vetDefault(table.Column(change.Column))
	}
}
