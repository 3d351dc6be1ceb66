package typing

import (
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
)

// vetTextAsNumber gives up on the texts that MySQL reads as a number in a way of their own. A day's name is its place in
// the week, and the others raise no error where a column's text would.
func (b *Builder) vetTextAsNumber(e *plan.Expr) {
	e.Walk(func(part *plan.Expr) bool {
		_, isSubquery := part.Op.(plan.Subquery)
		isLenient := isSubquery || IsCallOf("REGEXP_* GREATEST LEAST", part)
		if part.Type.Kind == types.Text && (IsCallOf("DAYNAME", part) || isLenient && b.Writing) {
			panic(fault.NotEmulated("reading this text as a number"))
		}
		_, isCall := part.Op.(plan.Call)
		return part.Type.Kind == types.Text && !IsCast(part) && (!isCall || IsCallOf("ELT NULLIF IFNULL", part))
	})
}
