//go:build !lean

package bind

import (
	"strings"

	"sqlrehearse/core/builtin"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/sql/tree"
)

// overloads returns the built-in function that a call names, or raises a fault.
func (b *binder) overloads(node *tree.Call) builtin.Overloads {
	b.unread(node.Extras)
	parts, name := node.Name.Parts, node.Name.Last().Name
	// An extension's function lies in whichever schema it was put, and a dump spells that out.
	isExtension := dialect.Listed("UUID_GENERATE_* GEN_RANDOM_UUID DIGEST HMAC", name)
	isBuiltIn := len(parts) == 1 || isPackaged(node) || len(parts) == 2 && (strings.EqualFold(parts[0].Name, "pg_catalog") || isExtension)
	overloads := builtin.Named(b.Family, entryName(node))
	if overloads != nil && (isBuiltIn || b.isSafe(node)) && !b.catalog.Declares(name) {
		return overloads
	}
	b.skipUnit(node)
	_, clause, _ := strings.Cut(entryName(node), " ")
	panic(fault.NotEmulated("the function %s", strings.TrimSpace(strings.ToUpper(node.Name.String())+" "+clause)).At(b.origin(node.Name)))
}

// entryName is a function's name, followed by a clause that makes it another function.
func entryName(node *tree.Call) string {
	name := strings.ToUpper(node.Name.Last().Name)
	switch {
	case isPackaged(node):
		return strings.ToUpper(node.Name.String())
	case node.Keep != nil:
		return name + " KEEP " + node.Keep.End
	case node.Nulls == "IGNORE":
		return name + " IGNORE NULLS"
	case isOrderedSet(node):
		return name + " WITHIN GROUP"
	}
	return name
}

// isPackaged reports a function of one of the packages that come with Oracle.
func isPackaged(node *tree.Call) bool {
	return len(node.Name.Parts) == 2 && dialect.Listed("DBMS_LOB UTL_RAW", node.Name.Parts[0].Name)
}

// isSafe reports BigQuery's SAFE.name(...).
func (b *binder) isSafe(node *tree.Call) bool {
	parts := node.Name.Parts
	return b.Follows(dialect.BigQuery) && len(parts) == 2 && strings.EqualFold(parts[0].Name, "SAFE")
}

// safely builds a call that gives NULL for an error of its own. One in an argument stands.
func (b *binder) safely(call *builtin.Call) *plan.Expr {
	if len(call.Args) == 1 {
		return b.Try(call.Args[0], func(operand *plan.Expr) *plan.Expr {
			call.Args[0] = operand
			return call.Resolve()
		})
	}
	packed := b.structOfValues(nil, call.Args)
	if packed.Volatility == plan.Volatile {
		panic(fault.NotEmulated("SAFE with an argument that changes with each use"))
	}
	return b.Try(packed, func(*plan.Expr) *plan.Expr { return call.Resolve() })
}

func (b *binder) call(s *scope, node *tree.Call) *plan.Expr {
	if proposed := proposedRow(s); proposed != nil && dialect.Listed("VALUES VALUE", node.Name.String()) && len(node.Args) == 1 {
		row := &scope{depth: s.depth, murky: s.murky}
		row.add(proposed)
		return b.expr(row, node.Args[0].Value)
	}
	overloads := b.overloads(node)
	switch {
	case b.isSafe(node) && (!overloads.Are(builtin.Scalar) || overloads.Lazy() || hasClauses(node)):
		panic(fault.NotEmulated("SAFE with %s", entryName(node)))
	case b.isSafe(node):
		return b.safely(b.arguments(s, node, overloads))
	case node.Over != nil && (overloads.Are(builtin.Aggregate) || overloads.Are(builtin.Window)):
		return b.windowFunction(s, node, overloads)
	case node.Over == nil && overloads.Are(builtin.Aggregate):
		return b.aggregate(s, node, overloads)
	case overloads.Are(builtin.Table):
		return b.setInSelectList(s, node, overloads)
	case !overloads.Are(builtin.Scalar) || hasClauses(node):
		panic(fault.NotEmulated("this form of %s", node.Name))
	}
	return b.arguments(s, node, overloads).Resolve()
}

func proposedRow(s *scope) *relation {
	for ; s != nil; s = s.parent {
		if s.proposed != nil {
			return s.proposed
		}
	}
	return nil
}

func hasClauses(node *tree.Call) bool {
	isOrdered := node.OrderBy != nil || node.WithinGroup != nil
	return isOrdered || node.Distinct || node.Filter != nil || node.Separator != nil || node.Nulls != "" || node.Over != nil
}

func (b *binder) operate(operator string, operands ...*plan.Expr) *plan.Expr {
	return builtin.Operate(b.Builder, operator, operands...)
}

func (b *binder) function(name string, args []*plan.Expr) *plan.Expr {
	return (&builtin.Call{Builder: b.Builder, Name: name, Args: args}).Resolve()
}

func (b *binder) sortKey(e *plan.Expr) *plan.Expr { return builtin.SortKey(b.Builder, e) }
