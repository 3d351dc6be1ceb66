package lower

import (
	"slices"

	"sqlrehearse/core/plan"
)

// fixesKey reports whether a term finds its row by the primary key.
func fixesKey(term *plan.Expr) bool {
	comparison, _ := term.Op.(plan.Compare)
	if comparison.Operator != "=" && comparison.Operator != plan.Same || term.Args[1].Volatility > plan.Stable {
		return false
	}
	column := term.Args[0].Column()
	if column == nil || column.Table == nil || column.Table.PrimaryKey() == nil {
		return false
	}
	return slices.Equal(column.Table.KeyPositions(column.Table.PrimaryKey()), []int{column.Position})
}

func keyLookups(terms []*plan.Expr) []*plan.Expr {
	return slices.DeleteFunc(slices.Clone(terms), func(term *plan.Expr) bool { return !fixesKey(term) })
}

// fixedBy returns what a term equates with a constant, or nil.
func fixedBy(term *plan.Expr) *plan.Expr {
	comparison, _ := term.Op.(plan.Compare)
	if comparison.Operator != "=" {
		return nil
	}
	for i, side := range term.Args {
		if side.Volatility == plan.PerRow && term.Args[1-i].Volatility <= plan.Stable {
			return side
		}
	}
	return nil
}

// fixedColumn returns the column that a term equates with a constant, or nil.
func fixedColumn(term *plan.Expr) *plan.Column {
	if fixed := fixedBy(term); fixed != nil {
		return fixed.Column()
	}
	return nil
}

func readsOneStoredTable(condition *plan.Expr) bool {
	columns := columnsOf(condition)
	return areOfOneTable(columns) && columns[0].Table != nil
}

// areOfOneTable takes all the columns that are not stored for those of one table.
func areOfOneTable(columns []*plan.Column) bool {
	isElsewhere := func(column *plan.Column) bool { return column.Table != columns[0].Table }
	return len(columns) > 0 && !slices.ContainsFunc(columns, isElsewhere)
}

func columnsOf(root *plan.Expr) (columns []*plan.Column) {
	root.Walk(func(e *plan.Expr) bool {
		if column := e.Column(); column != nil {
			columns = append(columns, column)
		}
		return true
	})
	return columns
}
