package lineage

import (
	"slices"
	"strings"

	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// IsPlain reports whether a statement only stores plain literals, so that there is nothing to follow.
func IsPlain(body plan.Body, session *value.Session) bool {
	insert, isInsert := body.(*plan.Insert)
	if !isInsert || insert.Source != nil {
		return false
	}
	var updates []*plan.Expr
	if insert.OnConflict != nil {
		updates = insert.OnConflict.Set.Values
	}
	// An update may read the new row, and so store what its conversions have lost.
	isFollowed := func(e *plan.Expr) bool { return !isPlainLiteral(e) || updates != nil && !arrivesWhole(e, session) }
	for _, row := range insert.Rows {
		if slices.ContainsFunc(row.Values, isFollowed) {
			return false
		}
	}
	isComputed := func(e *plan.Expr) bool {
		_, isRead := e.Unlabeled().Op.(plan.Read)
		return !isRead && !isPlainLiteral(e)
	}
	return !slices.ContainsFunc(updates, isComputed)
}

// arrivesWhole reports whether a plain literal's conversion, if it has one, loses nothing.
func arrivesWhole(e *plan.Expr, session *value.Session) (losesNothing bool) {
	e = e.Unlabeled()
	if _, isConverted := e.Op.(plan.Convert); !isConverted {
		return true
	}
	literal, _ := e.Args[0].Unlabeled().Op.(plan.Const)
	_ = fault.Catch(func() { // the run raises it again
		stored, change := typing.Converted(session, e, literal.Value)
		losesNothing = change.Reason == "" && stored.IsNull() == literal.Value.IsNull()
	})
	return losesNothing
}

// isPlainLiteral spares the everyday value: a literal that goes straight into its column, where a coercion tells all.
func isPlainLiteral(e *plan.Expr) bool {
	e = e.Unlabeled()
	conversion, isConverted := e.Op.(plan.Convert)
	if !isConverted {
		return typing.IsLiteral(e)
	}
	literal, isLiteral := e.Args[0].Unlabeled().Op.(plan.Const)
	if !isLiteral || conversion.Mode != value.Store || e.Type.Kind == types.Float {
		return false
	}
	mayHaveFraction := literal.Value.Kind != types.Integer && literal.Value.Kind != types.Text ||
		strings.ContainsAny(literal.Value.Text, ".eE")
	return !isWhole(e.Type) || !mayHaveFraction
}
