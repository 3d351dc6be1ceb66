//go:build lean

package bind

import (
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/sql/tree"
)

// The page's first module has no room for types and functions, so it is built without the files that bind expressions.
// These stand in for them. Names are resolved as ever, and no statement gets a plan.

func (b *binder) build(s *scope, x tree.Expr) *plan.Expr {
	switch x := x.(type) {
	case *tree.Column:
		b.lookUp(s, x.Name)
		return plan.Null
	case *tree.Call:
		b.skipUnit(x)
	}
	b.skim(s, x)
	return plan.Null
}

func (b *binder) rowsOfFunction(*scope, *tree.TableFunction) (*plan.Unpack, shape) {
	panic(fault.NotEmulated("a table function"))
}

func (b *binder) rowOf(s *scope, node *tree.Query, _ int) []*plan.Expr {
	b.query(s, node)
	return nil
}

type walk struct{}

func (b *binder) hierarchy(s *scope, _ *plan.Query, _ *tree.Query) bool {
	b.skipHierarchy(s)
	return false
}

func (b *binder) groupingSets(tree.Expr, func(tree.Expr) *plan.Expr) keySets {
	panic(fault.NotEmulated("grouping sets"))
}

func (b *binder) pivot(*scope, *plan.Query, *tree.Pivot)     { panic(fault.NotEmulated("PIVOT")) }
func (b *binder) unpivot(*scope, *plan.Query, *tree.Unpivot) { panic(fault.NotEmulated("UNPIVOT")) }

func (b *binder) regroup(*scope, *plan.Query, keySets, *plan.Expr) *plan.Expr { return nil }
func (b *binder) markedJoins(*scope, *plan.Query) bool                        { return false }
func (b *binder) isAmongFirst(*plan.Expr, []plan.SortKey) *plan.Expr          { return plan.True }

func (b *binder) operate(string, ...*plan.Expr) *plan.Expr            { return plan.Null }
func (b *binder) rowNumber([]*plan.Expr, []plan.SortKey) *plan.Expr   { return plan.Null }
func (b *binder) rowNumberLimit(tree.Expr) *plan.Expr                 { return nil }
func (b *binder) admitItem(*scope, *plan.Expr)                        {}
func (b *binder) group(*scope, *plan.Query, []*plan.Expr, *plan.Expr) {}
func (b *binder) expandRows(*block, *plan.Query)                      {}
func equalTo(*plan.Expr) func(*plan.Expr) bool                        { return func(*plan.Expr) bool { return true } }

func (*binder) expandStruct(*scope, *tree.Star, *shape) bool { return false }

func (b *binder) sortKey(e *plan.Expr) *plan.Expr { return e }

func (b *binder) readComparedLiterals([]*plan.Expr) {}
