package execute

import (
	"sqlrehearse/core/bind"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/lineage"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/eval"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/tap/sqlite/lower"
	"sqlrehearse/core/value"
)

// follow has a statement's values followed as it runs. It returns nil if there is nothing to follow, and for the
// scenario's own SQL, which is not under test.
func (b *batch) follow(l *lower.Lowerer, body plan.Body) *lineage.Tracer {
	if b.Purpose != tap.Step && b.Purpose != tap.Staging || lineage.IsPlain(body, &b.Session) {
		return nil
	}
	tracer := lineage.Follow(body, &b.Session, b.variables)
	l.Observer = tracer
	return tracer
}

// writeFollowed runs a write, and adds the values that it has damaged to the result.
func (s *statement) writeFollowed(body plan.Body) {
	tracer := s.follow(s.l, body)
	s.write(body)
	s.keepTrails(tracer)
}

// rowsFollowed runs the query of a new table, as if it wrote to one that has its columns.
func (b *batch) rowsFollowed(l *lower.Lowerer, q *plan.Query) [][]value.Value {
	created := &schema.Table{}
	insert := &plan.Insert{Source: q}
	for i, name := range q.Names {
		created.Columns = append(created.Columns, &schema.Column{Name: name, Type: *q.Items[i].Type})
		insert.Columns = append(insert.Columns, i)
	}
	insert.Table = plan.TableOf(created, b.Dialect)
	tracer := b.follow(l, insert)
	rows := l.Rows(q)
	for _, row := range rows {
		l.Wrote(insert.Table, row, nil)
	}
	b.keepTrails(tracer)
	return rows
}

func (b *batch) keepTrails(tracer *lineage.Tracer) {
	if tracer == nil {
		return
	}
	for _, trail := range tracer.Trails {
		trail.SQL = b.script.SQL
		b.result.Trails = append(b.result.Trails, trail)
	}
}

// evaluateFor is evaluate for a variable, which then remembers where its value came from.
func (b *batch) evaluateFor(variable *eval.Variable, x tree.Expr, finish bind.Finish) (value.Value, *plan.Expr) {
	l := b.lowerer()
	bound := bind.Expression(b.environment(), x, finish)
	compute := l.Accept(bound).(*plan.Compute)
	if b.Follows(dialect.MySQL) && b.Writing {
		requireComparableTimes(l, bound.Upfront)
	}
	tracer := b.follow(l, compute)
	result := l.Value(compute)
	if tracer != nil {
		tracer.Assign(variable, compute.Value, result)
	}
	return result, compute.Value
}
