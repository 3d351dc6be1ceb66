package builtin

import (
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
)

// declaredLength returns the n of the VARCHAR(n) that SQL Server makes of an expression.
func declaredLength(e *plan.Expr) int {
	switch {
	case e.Type.Kind == types.Unknown:
		return 0
	case e.Type.Kind != types.Text:
		return plan.AnyWidth
	case e.Type.Length > 0:
		return e.Type.Length
	case e.Width > 0:
		return e.Width
	}
	switch op := e.Op.(type) {
	case plan.Const:
		if op.Value.IsNull() {
			return 0
		}
	case plan.Relabel, plan.Convert:
		return declaredLength(e.Args[0])
	case plan.Coalesce:
		return longest(e.Args)
	case plan.Case:
		results := []*plan.Expr{e.Args[len(e.Args)-1]}
		for at := 1; at < len(e.Args); at += 2 {
			results = append(results, e.Args[at])
		}
		return longest(results)
	case plan.Call:
		return resultLength(e)
	}
	return plan.AnyWidth
}

func longest(list []*plan.Expr) (length int) {
	for _, e := range list {
		length = max(length, declaredLength(e))
	}
	return length
}

func resultLength(call *plan.Expr) int {
	switch {
	case typing.IsCallOf("UPPER LOWER LTRIM RTRIM REVERSE", call), typing.IsCallOf("TRIM", call) && len(call.Args) == 1:
		return declaredLength(call.Args[0])
	case typing.IsCallOf("LEFT RIGHT SUBSTRING", call):
		count, isConstant := call.Args[len(call.Args)-1].Unlabeled().Op.(plan.Const)
		if !isConstant || count.Value.Kind != types.Integer {
			return declaredLength(call.Args[0])
		}
		return min(declaredLength(call.Args[0]), max(int(min(count.Value.Int, plan.AnyWidth)), 1))
	case typing.IsCallOf("+", call): // its first argument is the separator
		return min(max(declaredLength(call.Args[1]), 1)+max(declaredLength(call.Args[2]), 1), plan.AnyWidth)
	}
	return plan.AnyWidth
}
