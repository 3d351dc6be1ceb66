package typing

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
)

// Folded lists the constants that are computed before any row. Spark folds only the outermost, which may not need all its parts.
func (b *Builder) Folded() []*plan.Expr {
	if !b.Follows(dialect.Spark) {
		return b.Upfront
	}
	isPart := map[any]bool{}
	for _, constant := range b.Upfront {
		for _, arg := range constant.Args {
			isPart[identityOf(arg.Unlabeled())] = true
		}
	}
	return slices.DeleteFunc(b.Upfront, func(constant *plan.Expr) bool { return isPart[identityOf(constant)] })
}

// identityOf is the same for an expression and its copies, since they share their list of arguments.
func identityOf(e *plan.Expr) any {
	if len(e.Args) == 0 {
		return e
	}
	return &e.Args[0]
}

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
