package eval

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/value"
)

// avoidable gives up on an operand's error if another operand settles the result, because the database may stop there.
func (c *Compiler) avoidable(e *plan.Expr, operands []Func, settles func(value.Value) bool) []Func {
	stops := c.possibleStops(e)
	if len(operands) < 2 || stops == nil {
		return operands
	}
	// In a filter, NULL is as good as false.
	isAnd := e.Op == plan.And{}
	foldsAtNull := c.Follows(dialect.Postgres) && (plan.HoldsNull(e) || isAnd || e.Op == plan.Or{}) ||
		isAnd && (c.Follows(dialect.MySQL|dialect.MariaDB) || c.Follows(dialect.Spark) && plan.HoldsNull(e))
	isSettledWithout := func(failing int) (is bool) {
		for _, at := range stops {
			if at != failing && !is {
				failure := fault.Catch(func() {
					v := operands[at]()
					is = settles(v) || foldsAtNull && v.IsNull()
				})
				is = is || failure != nil && failure.Kind == fault.Skipped // one that surely fails too settles nothing
			}
		}
		return is
	}
	guarded := make([]Func, len(operands))
	for i, operand := range operands {
		guarded[i] = operand
		if _, isKnown := e.Args[i].Op.(plan.Const); isKnown || e.Args[i].Column() != nil {
			continue
		}
		guarded[i] = func() (v value.Value) {
			failure := fault.Catch(func() { v = operand() })
			if failure == nil {
				return v
			}
			if failure.At(c.At).Kind != fault.Skipped && isSettledWithout(i) {
				const doubt = "A value that the result does not need raises an error (%s), and the database may or may not compute it."
				panic(fault.Unsure(doubt, failure.Message(c.Errors)).At(failure.Span))
			}
			panic(failure)
		}
	}
	return guarded
}

// possibleStops lists the operands that may keep the database from computing the others. For PostgreSQL those are the
// ones that its planner may fold to a constant, and the terms of AND and OR, which it reorders.
func (c *Compiler) possibleStops(e *plan.Expr) (stops []int) {
	isLogical := e.Op == plan.And{} || e.Op == plan.Or{}
	for at, arg := range e.Args {
		if c.Follows(dialect.MySQL|dialect.MariaDB|dialect.Spark) || c.Follows(dialect.Postgres) && (isLogical || mayFold(arg)) {
			stops = append(stops, at)
		}
	}
	return stops
}

// mayFold reports whether an expression is a constant, or has one among its parts that may be NULL.
func mayFold(e *plan.Expr) bool {
	return e.Volatility <= plan.Stable || slices.ContainsFunc(e.Args, func(arg *plan.Expr) bool {
		constant, isConstant := arg.Unlabeled().Op.(plan.Const)
		return (!isConstant || constant.Value.IsNull()) && mayFold(arg)
	})
}
