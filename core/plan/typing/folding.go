package typing

import (
	"slices"

	"sqlrehearse/core/plan"
)

// mayBeFolded reports whether PostgreSQL's planner may compute a call before any row, since constants settle its choices.
func mayBeFolded(e *plan.Expr) bool {
	switch e.Op.(type) {
	case plan.Call, plan.Convert:
		return e.Volatility == plan.PerRow && !slices.ContainsFunc(e.Args, needsRow)
	}
	return false
}

func needsRow(e *plan.Expr) bool {
	switch e.Op.(type) {
	case plan.Relabel:
		return needsRow(e.Args[0])
	case plan.Coalesce:
		return e.Args[0].Volatility != plan.Immutable
	case plan.Case:
		_, isComparison := e.Args[0].Op.(plan.Compare)
		return e.Args[0].Volatility != plan.Immutable && !(isComparison && slices.ContainsFunc(e.Args[0].Args, isNullConstant))
	}
	return e.Volatility != plan.Immutable && !mayBeFolded(e)
}

func isNullConstant(e *plan.Expr) bool { return e.Volatility == plan.Immutable && plan.HoldsNull(e) }
