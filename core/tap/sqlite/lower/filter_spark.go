package lower

import (
	"slices"
	"strings"

	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
)

// oneAfterAnother tests the terms of a filter as Spark does, which has no index: as written, until one is not true.
func (l *Lowerer) oneAfterAnother(terms []*plan.Expr) string {
	l.requireNoPropagation(terms)
	var sql strings.Builder
	if fixedBy(terms[0]) != nil { // an index then leaves out the same rows
		sql.WriteString(l.filter(terms[0]) + " AND ")
	}
	sql.WriteString("CASE")
	for _, term := range terms {
		sql.WriteString(" WHEN (" + l.sql(term) + ") IS NOT TRUE THEN 0")
	}
	return sql.String() + " ELSE 1 END"
}

// requireNoPropagation gives up where Spark puts one term's constant into another, which may then fail without a row.
func (l *Lowerer) requireNoPropagation(terms []*plan.Expr) {
	for i, term := range terms {
		fixed := fixedColumn(term)
		if fixed == nil {
			continue
		}
		for j, other := range terms {
			if i != j && slices.Contains(columnsOf(other), fixed) && (mayRaise(other) || l.holdsFailingConstant(other)) {
				panic(fault.NotEmulated("a column that one condition fixes and another computes with"))
			}
		}
	}
}

func (l *Lowerer) mayFail(term *plan.Expr) bool {
	return plan.Has[plan.Call](term) || mayRaise(term) || l.holdsFailingConstant(term)
}
