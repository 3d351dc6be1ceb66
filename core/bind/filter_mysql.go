//go:build !lean

package bind

import (
	"slices"

	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
)

// readComparedLiterals raises the error of a text that a write's filter compares with a column of numbers. MySQL needs no
// row for that, unless a constant settles the filter.
func (b *binder) readComparedLiterals(terms []*plan.Expr) {
	maySettle := func(term *plan.Expr) bool {
		return term.Volatility != plan.PerRow || plan.HoldsNull(term) || plan.Has[plan.Let](term)
	}
	if slices.ContainsFunc(terms, maySettle) {
		return
	}
	for _, term := range terms {
		mayBeExcluded := len(terms) > 1 && readsKey(term) // by another condition on the key, before its list is read
		if term.Op == (plan.Or{}) && !slices.ContainsFunc(term.Args, lacksLiteral) && !mayBeExcluded {
			b.readComparedLiterals(term.Args)
		}
		if _, isComparison := term.Op.(plan.Compare); !isComparison {
			continue
		}
		for i, side := range term.Args {
			if isQuoted(side) && side.Type.Kind.IsNumeric() && isStoredNumber(term.Args[1-i]) {
				b.Literal(side, "a number")
			}
		}
	}
}

func readsKey(e *plan.Expr) bool { return isKeyColumn(e) || slices.ContainsFunc(e.Args, readsKey) }

func lacksLiteral(term *plan.Expr) bool { return !slices.ContainsFunc(term.Args, typing.IsLiteral) }

func isQuoted(e *plan.Expr) bool {
	if len(e.Args) == 0 {
		return e.Untyped && !e.Bound
	}
	return typing.IsLiteral(e) && !typing.IsCast(e) && isQuoted(e.Args[0])
}

func isStoredNumber(e *plan.Expr) bool {
	e = e.Unlabeled()
	if _, isConverted := e.Op.(plan.Convert); isConverted && !typing.IsCast(e) {
		e = e.Args[0]
	}
	return e.Column() != nil && e.Column().Table != nil && e.Type.Kind.IsNumeric()
}
