//go:build !lean

package bind

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
)

// group gives a query its grouping if it has one, and checks what it reads outside aggregates. keep may be nil.
func (b *binder) group(s *scope, q *plan.Query, keys []*plan.Expr, keep *plan.Expr) {
	if !b.isGrouped(s.block) {
		if q.Having != nil {
			panic(fault.NotEmulated("HAVING without grouping"))
		}
		return
	}
	g := &grouping{binder: b, keys: keys, Grouping: &plan.Grouping{}, relations: map[*plan.Column]*relation{}}
	for _, rel := range s.relations {
		for _, c := range rel.columns {
			c.value.Walk(func(e *plan.Expr) bool {
				g.relations[e.Column()] = rel
				return true
			})
		}
	}
	for _, c := range s.block.carried {
		g.relations[c] = &relation{}
	}
	if level := walkColumn(s, "LEVEL"); level != nil {
		g.relations[level.Column()], g.relations[s.walk.isLeaf.Column()] = &relation{}, &relation{}
	}
	for _, key := range keys {
		g.Keys = append(g.Keys, b.Distinguishable(key))
		if key.Volatility == plan.Volatile || key.Type.KeepsText && !b.JSON.IsText {
			panic(fault.NotEmulated("grouping by this value"))
		}
	}
	if keys == nil && s.block.node.GroupBy == nil && b.Follows(dialect.Snowflake) {
		q.OrderBy = nil // it takes any column there, since one row has no order
	}
	sortKeys, _ := splitKeys(q.OrderBy)
	for _, e := range slices.Concat(q.Items, sortKeys, []*plan.Expr{q.Having, keep}) {
		g.walk(e, g.admit)
	}
	if b.Follows(dialect.MySQL | dialect.MariaDB) {
		g.checkHaving(q)
	}
	q.Grouping = g.Grouping
}

type grouping struct {
	*binder
	*plan.Grouping
	keys      []*plan.Expr
	relations map[*plan.Column]*relation // that the block's own columns belong to
}

// walk visits the block's own columns that an expression reads outside its aggregates and the computed keys.
func (g *grouping) walk(root *plan.Expr, visit func(*plan.Column)) {
	root.Walk(func(e *plan.Expr) bool {
		switch op := e.Op.(type) {
		case plan.Aggregate:
			return false
		case plan.Read:
			if g.relations[op.Column] != nil {
				visit(op.Column)
			}
		}
		relabel, isRelabel := e.Op.(plan.Relabel)
		return isRelabel && !relabel.IsCast || !slices.ContainsFunc(g.keys, equalTo(e))
	})
}

func (g *grouping) isKey(c *plan.Column) bool { return slices.ContainsFunc(g.keys, equalTo(c.Read())) }

func (g *grouping) admit(c *plan.Column) {
	switch {
	case slices.Contains(g.Firsts, c) || slices.Contains(g.Loose, c):
	case g.isKey(c) || g.Queries.GroupsByKey && g.followsFromKey(c):
		if c.Type.Kind == types.Text && !g.CollationOf(c.Type, c.Read()).IsExact() {
			g.Firsts = append(g.Firsts, c)
		}
	case g.Queries.LooseGrouping:
		g.Loose = append(g.Loose, c)
	case g.Follows(dialect.MySQL), g.Queries.GroupsByKey && c.Table != nil && c.Table.Inferred:
		panic(fault.Unsure("Whether %s follows from the grouping is not known here.", c.Name))
	default:
		fault.Refuse(dialect.Ungrouped, fault.About{Column: c.Name})
	}
}

// followsFromKey reports whether the query groups by the primary key of a column's table.
func (g *grouping) followsFromKey(c *plan.Column) bool {
	scan := g.relations[c].scan
	if scan == nil || scan.Table.PrimaryKey() == nil {
		return false
	}
	isUngrouped := func(at int) bool { return !g.isKey(scan.Columns[at]) }
	return !slices.ContainsFunc(scan.Table.KeyPositions(scan.Table.PrimaryKey()), isUngrouped)
}

// checkHaving gives up where MySQL's HAVING, which sees only what is selected or grouped, might refuse a column.
func (g *grouping) checkHaving(q *plan.Query) {
	seen := *g
	seen.keys = q.Items
	seen.walk(q.Having, func(c *plan.Column) {
		if !g.isKey(c) && !seen.isKey(c) {
			panic(fault.NotEmulated("a column in HAVING that is neither grouped nor selected"))
		}
	})
}
