package bind

import (
	"sqlrehearse/core/plan"
	"sqlrehearse/core/sql/tree"
)

// expr binds an expression. It raises no fault: one that fails is NULL.
func (b *binder) expr(s *scope, x tree.Expr) *plan.Expr {
	defer b.enter(x)()
	if _, isLiteral := x.(*tree.Literal); !isLiteral {
		b.visited[x] = true
		b.names.noteSites(x)
	}
	e := plan.Null
	if !b.try(func() { e = b.build(s, x) }) {
		b.skim(s, x)
	}
	if e.Volatility == plan.Volatile {
		b.volatiles++
	}
	b.names.noteExpr(x, e)
	return e
}

func (b *binder) exprs(s *scope, list []tree.Expr) []*plan.Expr {
	bound := make([]*plan.Expr, len(list))
	for i, x := range list {
		bound[i] = b.expr(s, x)
	}
	return bound
}

// finished binds an expression, and makes of it what its place needs. It raises no fault, and gives nil for nil.
func (b *binder) finished(s *scope, x tree.Expr, finish func(*plan.Expr) *plan.Expr) *plan.Expr {
	if x == nil {
		return nil
	}
	defer b.enter(x)()
	e := b.expr(s, x)
	b.try(func() { e = finish(e) })
	return e
}

func (b *binder) condition(s *scope, x tree.Expr) *plan.Expr {
	return b.finished(s, x, func(e *plan.Expr) *plan.Expr { return b.AsCondition(b.WithKnownDates(b.VetTest(e))) })
}

func (b *binder) filter(s *scope, x tree.Expr) *plan.Expr {
	return b.finished(s, x, func(e *plan.Expr) *plan.Expr { return b.AsFilter(b.WithKnownDates(b.VetTest(e))) })
}
