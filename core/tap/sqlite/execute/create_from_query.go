package execute

import (
	"slices"

	"sqlrehearse/core/bind"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap/sqlite/lower"
	"sqlrehearse/core/value"
)

func (b *batch) createFromQuery(node *tree.CreateTable) {
	for _, extra := range node.Extras {
		if extra.Name != "table options" {
			panic(fault.NotEmulated("%s", extra.Name).At(extra.Span))
		}
	}
	if b.Follows(dialect.MariaDB) && hasRollup(node.As) { // its totals may meet a column that is NOT NULL
		panic(fault.NotEmulated("a table made of a query WITH ROLLUP"))
	}
	b.Writing = true
	l := b.lowerer()
	bound := bind.Statement(b.environment(), node.As)
	q := l.Accept(bound).(*plan.Query)
	if b.Follows(dialect.MySQL) {
		requireComparableTimes(l, bound.Upfront)
	}
	rows := b.rowsFollowed(l, q)
	plain := &tree.CreateTable{Name: node.Name, Temporary: node.Temporary}
	for _, name := range q.Names {
		plain.Columns = append(plain.Columns, &tree.ColumnDef{Name: &tree.Ident{Name: name, Quote: '"'}})
	}
	if node.Columns != nil || node.Constraints != nil {
		panic(fault.NotEmulated("CREATE TABLE with both columns and a query"))
	}
	definition := b.apply(plain)
	for i, column := range definition.Columns {
		column.Type = *value.WithoutOwnScale(q.Items[i].Type)
		if b.Follows(dialect.MySQL | dialect.MariaDB) {
			inheritRules(definition, column, q.Items[i])
			column.NotNull = column.NotNull && !isOptional(q.From, q.Items[i].Column())
		}
	}
	table := b.Store.Of(definition)
	table.Create()
	for _, row := range rows {
		table.Insert(row)
	}
}

// inheritRules gives a column the NOT NULL and the default of the one that it is selected from, as MySQL does.
// What MySQL works out for an expression's column we do not, so a later write to its table is not emulated.
func inheritRules(table *schema.Table, column *schema.Column, item *plan.Expr) {
	if column.Type.KeepsText { // MariaDB's JSON is text with a check, which stays behind
		column.Type = *value.TextType
	}
	if read, isRead := item.Op.(plan.Read); isRead && read.Column.Table != nil && item.Collation == read.Column.Collation {
		original := read.Column.Table.Columns[read.Column.Position]
		column.NotNull, column.Default, column.Collation = original.NotNull, original.Default, original.Collation
		if original.Identity == nil {
			return
		}
	}
	unknown := &tree.Extra{Name: "a write to a column whose definition is derived from a query"}
	table.Checks = append(table.Checks, &tree.Constraint{Kind: tree.Check, Check: unknown})
}

// requireComparableTimes gives up on a text that is compared with a date and is none. In the query of a new table, and in
// the value of a variable, MySQL passes over some that another write refuses.
func requireComparableTimes(l *lower.Lowerer, constants []*plan.Expr) {
	for _, constant := range constants {
		isLiteral := constant.Type == value.ComparedTimeType && !plan.Has[plan.Variable](constant)
		if isLiteral && !fault.Try(func() { l.Evaluate(constant) }) {
			panic(fault.NotEmulated("comparing with a date that cannot be read").At(constant.Span))
		}
	}
}

// isOptional reports whether an outer join may give NULL in place of a table's column.
func isOptional(from plan.Source, column *plan.Column) bool {
	return slices.ContainsFunc(plan.OptionalSources(from), func(source plan.Source) bool {
		scan, isScan := source.(*plan.Scan)
		return isScan && slices.Contains(scan.Columns, column)
	})
}

func hasRollup(query tree.Node) bool {
	found := false
	tree.Inspect(query, func(node tree.Node) bool {
		_, isRollup := node.(*tree.GroupingSets)
		found = found || isRollup
		return !found
	})
	return found
}
