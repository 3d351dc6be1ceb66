package lower

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
)

// trialsOfSplitTerms serves a filter that PostgreSQL takes apart and tests in an order that we do not know. Each trial
// is true, and computes a part that may fail, so that an error leaves the statement unchecked.
func (l *Lowerer) trialsOfSplitTerms(condition *plan.Expr) (trials []*plan.Expr) {
	if !l.Follows(dialect.Postgres) {
		return nil
	}
	terms := plan.Conjuncts(condition)
	if !slices.ContainsFunc(terms, isSplitByPostgres) || !readsOneStoredTable(condition) {
		return nil
	}
	for _, term := range terms {
		parts := []*plan.Expr{term}
		if isSplitByPostgres(term) {
			parts = term.Args[0].Args
		}
		for _, part := range parts {
			if part.Volatility == plan.PerRow && mayRaise(part) {
				trials = append(trials, plan.New(plan.Or{}, part.Type, part, plan.True))
			}
		}
	}
	return trials
}

// isSplitByPostgres reports a NOT (a OR b), which becomes two terms. NOT IN with a list of constants stays one.
func isSplitByPostgres(term *plan.Expr) bool {
	if term.Op != (plan.Not{}) || term.Args[0].Op != (plan.Or{}) {
		return false
	}
	alternatives := term.Args[0].Args
	return slices.ContainsFunc(alternatives, func(alternative *plan.Expr) bool {
		tested := fixedBy(alternative)
		return tested == nil || !plan.Equal(tested, fixedBy(alternatives[0]))
	})
}
