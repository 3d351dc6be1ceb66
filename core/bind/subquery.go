//go:build !lean

package bind

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/text"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// subquery binds a query in the place of a value. It also returns what that reads of the queries around it.
func (b *binder) subquery(s *scope, node *tree.Query) (q *plan.Query, outer []*plan.Expr) {
	before := len(b.reads)
	q = b.query(s, node).query
	for i, item := range q.Items {
		q.Items[i] = b.Resolved(item)
	}
	if selectsStruct(node) {
		q = b.structOfItems(q)
	}
	for _, read := range b.reads[before:] {
		if read.depth <= b.depth {
			outer = append(outer, read.value)
		}
	}
	return q, outer
}

func selectsStruct(body tree.Body) bool {
	switch body := body.(type) {
	case *tree.Query:
		return selectsStruct(body.Body)
	case *tree.Compound:
		return selectsStruct(body.First)
	case *tree.Select:
		return body.AsStruct
	}
	return false
}

// structOfItems makes one value of what SELECT AS STRUCT selects.
func (b *binder) structOfItems(q *plan.Query) *plan.Query {
	q = wrap(q)
	t := &types.Type{Kind: types.Struct, Name: "STRUCT"}
	for i, item := range q.Items {
		t.Fields = append(t.Fields, types.Field{Name: q.Names[i], Type: *item.Type})
	}
	q.Names, q.Items = nil, []*plan.Expr{b.New(plan.List{}, t, q.Items...)}
	return q
}

func (b *binder) subqueryValue(op plan.Subquery, t *types.Type, args []*plan.Expr) *plan.Expr {
	e := b.NewVolatile(plan.PerRow, op, t, args...)
	e.Collation = nil
	if op.Kind == plan.Scalar || op.Kind == plan.Array {
		e.Collation = op.Query.Items[0].Collation
	}
	return e
}

func onlyItem(q *plan.Query) *plan.Expr {
	if len(q.Items) != 1 {
		fault.Refuse(dialect.SubqueryColumns, fault.About{})
	}
	return q.Items[0]
}

func (b *binder) exists(s *scope, node *tree.Query) *plan.Expr {
	q, outer := b.subquery(s, node)
	return b.subqueryValue(plan.Subquery{Kind: plan.Exists, Query: q}, value.BooleanType, outer)
}

func (b *binder) scalar(s *scope, node *tree.Query) *plan.Expr {
	q, outer := b.subquery(s, node)
	if outer != nil && q.Limit != nil && b.Follows(dialect.Snowflake) {
		panic(fault.Reject("002031 (42601): SQL compilation error: Unsupported subquery type cannot be evaluated. " +
			"A subquery that reads the outer row takes no row limit"))
	}
	return b.subqueryValue(plan.Subquery{Kind: plan.Scalar, Query: q}, onlyItem(q).Type, outer)
}

// rowOf binds the values of a subquery's one row.
func (b *binder) rowOf(s *scope, node *tree.Query, width int) []*plan.Expr {
	q, outer := b.subquery(s, node)
	switch {
	case len(q.Items) != width:
		panic(fault.Reject("the subquery has %s where %d belong", text.Count(len(q.Items), "column"), width))
	case q.Volatile:
		panic(fault.NotEmulated("a row from a subquery that changes with each use"))
	}
	values := make([]*plan.Expr, width)
	for i := range values {
		one := wrap(q)
		one.Names, one.Items = nil, one.Items[i:i+1]
		values[i] = b.subqueryValue(plan.Subquery{Kind: plan.Scalar, Query: one}, one.Items[0].Type, outer)
	}
	return values
}

// gather binds the array of a subquery's values.
func (b *binder) gather(s *scope, node *tree.Query) *plan.Expr {
	q, outer := b.subquery(s, node)
	return b.subqueryValue(plan.Subquery{Kind: plan.Array, Query: q}, value.ArrayOf(onlyItem(q).Type), outer)
}

func (b *binder) inQuery(s *scope, tested []*plan.Expr, node *tree.Query) *plan.Expr {
	q, outer := b.subquery(s, node)
	switch {
	case len(q.Items) > 1 && len(tested) == 1 && b.Follows(dialect.Transact|dialect.Oracle|dialect.Db2):
		fault.Refuse(dialect.SubqueryColumns, fault.About{})
	case len(q.Items) != len(tested):
		panic(fault.Reject("the subquery has %s where %d belong", text.Count(len(q.Items), "column"), len(tested)))
	case s.place == dialect.InSelectList && b.Follows(dialect.Spark):
		panic(fault.NotEmulated("IN with a subquery as a value, where Spark may give false for NULL,"))
	case q.Limit != nil && b.Follows(dialect.MySQL|dialect.MariaDB):
		panic(fault.Reject("This version doesn't yet support 'LIMIT & IN/ALL/ANY/SOME subquery'"))
	}
	// BigQuery's NaN is in no list, which only a comparison of its own can tell.
	if b.Follows(dialect.BigQuery) && len(tested) == 1 && tested[0].Type.Kind == types.Float {
		list := b.subqueryValue(plan.Subquery{Kind: plan.Array, Query: q}, value.ArrayOf(q.Items[0].Type), outer)
		return b.inArray(tested[0], list)
	}
	op := plan.Subquery{Kind: plan.In, Query: wrap(q)}
	for i := range tested {
		b.VetDateLiterals(tested[i], q.Items[i])
		pair, collation := b.Comparable("=", tested[i], op.Query.Items[i])
		b.MayOverlook(pair)
		tested[i], op.Query.Items[i] = pair[0], pair[1]
		op.Collations = append(op.Collations, collation)
	}
	return b.subqueryValue(op, value.BooleanType, slices.Concat(tested, outer))
}
