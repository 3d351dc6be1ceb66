package eval

import (
	"slices"

	"sqlrehearse/core/builtin"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

func (c *Compiler) call(op plan.Call, e *plan.Expr, args []Func) Func {
	f := op.Function.(*builtin.Function)
	context := &builtin.Context{Runtime: &c.Runtime, Name: op.Name, Type: e.Type, Args: e.Args}
	compute := func(v []value.Value) value.Value { return f.Eval(context, v) }
	if f.TakesNull && c.Follows(dialect.MySQL|dialect.MariaDB|dialect.Spark) { // where it may still stop at a NULL
		args = c.avoidable(e, args, value.Value.IsNull)
	}
	if f.TakesNull {
		return c.apply(e, args, compute)
	}
	return c.strict(e, args, compute)
}

// lateCall resolves a call for each combination of types that the rows of an inferred table bring.
func (c *Compiler) lateCall(op plan.LateCall, e *plan.Expr, args []Func) Func {
	type resolved struct {
		compute Func
		t       *types.Type
	}
	calls, values := map[string]resolved{}, make([]value.Value, len(args))
	return c.apply(e, args, func(given []value.Value) (result value.Value) {
		kinds, actual := make([]byte, len(args)), make([]*types.Type, len(args))
		for i, arg := range e.Args {
			values[i], actual[i] = given[i], arg.Type
			if arg.Type.Kind == types.Any {
				values[i], actual[i] = given[i].Unbox()
			}
			kinds[i] = byte(actual[i].Kind)
		}
		fault.Guessing(c.Errors, func() {
			call, isKnown := calls[string(kinds)]
			if !isKnown {
				typed := c.resolve(op, e.Args, actual, values)
				call = resolved{compute: c.Compile(typed, nil), t: typed.Type}
				calls[string(kinds)] = call
			}
			result = c.As(call.compute(), call.t, value.AnyType)
		})
		return result
	})
}

// resolve builds a late call whose arguments have some types, and read their values from a list.
func (c *Compiler) resolve(op plan.LateCall, args []*plan.Expr, actual []*types.Type, values []value.Value) *plan.Expr {
	call := &builtin.Call{
		Builder:    &typing.Builder{Session: &c.Session},
		Name:       op.Name,
		IsOperator: op.IsOperator,
		Keywords:   *op.Keywords,
		Args:       slices.Clone(args),
	}
	for i, arg := range args {
		if arg.Volatility <= plan.Stable && arg.Type.Kind != types.Any {
			continue
		}
		column := &plan.Column{Type: actual[i], Collation: arg.Collation}
		c.Hold(column, func() value.Value { return values[i] })
		call.Args[i] = column.Read()
		call.Args[i].Unit = arg.Unit
		if arg.Type.Kind == types.Any {
			call.Args[i].Untyped, call.Args[i].Bound = actual[i].Kind == types.Text, true
		}
	}
	return call.Resolve()
}

// Fold returns what makes an aggregate's value of some rows. Each has its arguments, then its sort keys.
func (c *Compiler) Fold(op plan.Aggregate, e *plan.Expr) func(rows [][]value.Value) value.Value {
	f := op.Function.(*builtin.Function)
	context := &builtin.Context{Runtime: &c.Runtime, Name: op.Name, Type: e.Type, Args: e.Args[:op.Arity]}
	collation := typing.CollationOf(&c.Text, e.Args[0].Type, e.Args[0])
	byValue := func(a, b []value.Value) int { return value.Compare(a[0], b[0], collation) }
	return func(given [][]value.Value) value.Value {
		c.At = e.Span
		rows := slices.Clone(given)
		if !f.TakesNull {
			rows = slices.DeleteFunc(rows, func(row []value.Value) bool { return row[0].IsNull() })
		}
		if op.Distinct {
			slices.SortStableFunc(rows, byValue)
			rows = slices.CompactFunc(rows, func(a, b []value.Value) bool { return byValue(a, b) == 0 })
		}
		if op.Order != nil {
			slices.SortStableFunc(rows, func(a, b []value.Value) int { return compareKeys(op.Order, a[op.Arity:], b[op.Arity:]) })
		}
		if len(rows) == 0 {
			return value.Null
		}
		for i := range rows {
			rows[i] = rows[i][:op.Arity]
		}
		return f.Fold(context, rows)
	}
}

func compareKeys(directions []plan.Direction, a, b []value.Value) int {
	for i, direction := range directions {
		order, isReversed := value.Compare(a[i], b[i], direction.Collation), direction.Descending
		if a[i].IsNull() != b[i].IsNull() {
			isReversed = direction.NullsFirst
		}
		if isReversed {
			order = -order
		}
		if order != 0 {
			return order
		}
	}
	return 0
}
