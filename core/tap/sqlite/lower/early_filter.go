package lower

import (
	"slices"

	"sqlrehearse/core/builtin"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/eval"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// noteEarlyFilters keeps a query for each joined table whose own conditions may raise an error. PostgreSQL and Spark
// mostly test those before they join, and so on rows that SQLite may never look at.
func (l *Lowerer) noteEarlyFilters(q *plan.Query) {
	join, isJoin := q.From.(*plan.Join)
	if !isJoin || !l.Follows(dialect.Postgres|dialect.Spark) {
		return
	}
	for _, step := range join.Steps {
		derived, isDerived := step.Right.(*plan.Derived)
		if isDerived && step.Kind == plan.Left && !derived.Lateral && slices.ContainsFunc(derived.Query.Items, l.isComputedBeforeJoin) {
			l.earlyFilters = append(l.earlyFilters, l.query(derived.Query))
		}
	}
	for _, scan := range presentScans(q.From) {
		l.noteEarlyFilter(scan, q.Where)
	}
	for _, source := range plan.OptionalSources(q.From) { // a condition that no NULL meets makes the join an inner one
		if scan, isScan := source.(*plan.Scan); isScan {
			l.noteEarlyFilter(scan, q.Where)
		}
	}
	for i, step := range join.Steps {
		filtered := presentScans(step.Right)
		switch {
		case step.Kind == plan.Full, step.Kind == plan.Right && i > 0:
			filtered = nil
		case step.Kind == plan.Right:
			filtered = presentScans(join.First)
		case step.Kind != plan.Left:
			filtered = append(filtered, presentScans(join.First)...)
		}
		for _, scan := range filtered {
			l.noteEarlyFilter(scan, step.On)
		}
	}
}

func (l *Lowerer) noteEarlyFilter(scan *plan.Scan, condition *plan.Expr) {
	own := slices.DeleteFunc(slices.Clone(plan.Conjuncts(condition)), func(term *plan.Expr) bool { return !readsOnly(term, scan) })
	if slices.ContainsFunc(own, mayRaise) {
		from := l.source(scan)
		filter := l.narrowedFilter(plan.New(plan.And{}, condition.Type, own...), []*plan.Scan{scan})
		l.earlyFilters = append(l.earlyFilters, "SELECT count(*) FROM "+from+" WHERE "+filter)
	}
}

// isComputedBeforeJoin tells the values that may raise an error. PostgreSQL leaves for later those that a row of
// NULLs would make NULL.
func (l *Lowerer) isComputedBeforeJoin(item *plan.Expr) bool {
	takesNull := plan.Has[plan.Coalesce](item) || plan.Has[plan.Case](item)
	item.Walk(func(part *plan.Expr) bool {
		call, _ := part.Op.(plan.Call)
		function, isCall := call.Function.(*builtin.Function)
		takesNull = takesNull || isCall && function.TakesNull
		return !takesNull
	})
	return (takesNull || l.Follows(dialect.Spark)) && mayRaise(item)
}

func readsOnly(term *plan.Expr, scan *plan.Scan) bool {
	isOwn, columns := term.Volatility == plan.PerRow, slices.Clip(scan.Columns)
	term.Walk(func(part *plan.Expr) bool {
		switch op := part.Op.(type) {
		case plan.Read:
			isOwn = isOwn && slices.Contains(columns, op.Column)
		case plan.Let:
			columns = append(columns, op.Column)
		case plan.Quantified:
			columns = append(columns, op.Item)
		case plan.Subquery:
			isOwn = false
		}
		return isOwn
	})
	return isOwn
}

// mayRaise tells the terms that read a row's text as another type, or compute a number from it.
func mayRaise(term *plan.Expr) bool {
	found := false
	term.Walk(func(part *plan.Expr) bool {
		switch part.Op.(type) {
		case plan.Convert, plan.Call:
			isComputed := part.Volatility == plan.PerRow && part.Type.Kind != types.Text && part.Type.Kind != types.Boolean
			found = found || isComputed
		}
		return !found
	})
	return found
}

// testEarlyFilters gives up on a query that has only succeeded because its join left a row out.
func (l *Lowerer) testEarlyFilters() {
	waiting := l.earlyFilters
	l.earlyFilters = nil
	for _, sql := range waiting {
		failure := fault.Catch(func() { l.store.Query(sql, l.routines) })
		if failure != nil && failure.Kind == fault.Skipped {
			panic(failure)
		}
		if failure != nil {
			const doubt = "A row that the join leaves out raises an error (%s), and the database may compute it first."
			panic(fault.Unsure(doubt, failure.Message(l.Errors)).At(failure.Span))
		}
	}
}

// unlessLeftOut gives up on an error in a row that the database may never read.
func (l *Lowerer) unlessLeftOut(compute eval.Func) eval.Func {
	return func() (v value.Value) {
		failure := fault.Catch(func() { v = compute() })
		if failure == nil {
			return v
		}
		if failure.At(l.At).Kind == fault.Skipped {
			panic(failure)
		}
		const doubt = "A row that may not be needed raises an error (%s), and the database may or may not read it."
		panic(fault.Unsure(doubt, failure.Message(l.Errors)).At(failure.Span))
	}
}
