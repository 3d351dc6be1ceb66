package lineage

import (
	"sqlrehearse/core/plan"
	"sqlrehearse/core/text"
	"sqlrehearse/core/value"
)

// node is an expression whose value can reach a cell, with what it last gave.
type node struct {
	*plan.Expr
	// args has a node for each argument whose value can go into its own, and nil for one that only decides.
	args []*node
	// feeds compute, for some other row or query, the value that it reads. They are linked to it by that value.
	feeds []*node

	last  value.Value
	trail *trail // if last is damaged
	lost  value.Change
	tick  int // of its last computation
	// damaged holds the trails of the wrong values that it has given, if it feeds something.
	damaged      map[string]*trail
	firstDamaged *trail
	isFeed       bool
	// makesRows is set for the argument of a table function.
	makesRows bool
	// columns are those of a table function that reads them from a document by itself.
	columns []*node
}

// cell is a column of a table that the statement writes.
type cell struct {
	table, position int
}

// graph is which expressions of one statement reach which columns.
type graph struct {
	nodes   map[*plan.Expr]*node
	columns map[*plan.Column][]*plan.Expr // what gives each column of a subquery its values
	unpacks map[*plan.Column]*node        // those of table functions
	cells   map[cell][]*node
	entered map[*plan.Query]bool
}

func graphOf(body plan.Body) *graph {
	g := &graph{
		nodes:   map[*plan.Expr]*node{},
		columns: map[*plan.Column][]*plan.Expr{},
		unpacks: map[*plan.Column]*node{},
		cells:   map[cell][]*node{},
		entered: map[*plan.Query]bool{},
	}
	switch body := body.(type) {
	case *plan.Compute:
		g.feeding(body.Value)
	case *plan.Insert:
		g.addInsert(body)
	case *plan.InsertAll:
		g.read(body.Row, body.Source)
		for _, target := range body.Targets {
			g.store(target.Table, target.Row)
		}
	case *plan.Update:
		g.enter(body.Source)
		g.store(body.Table, plan.Assignments{Columns: body.Columns, Values: body.Source.Items[1:]})
	case *plan.Merge:
		for _, source := range body.Sources {
			g.enter(source)
		}
		for _, branch := range body.Branches {
			g.store(body.Table, branch.Set)
		}
	}
	return g
}

func (g *graph) addInsert(insert *plan.Insert) {
	rows := insert.Rows
	if insert.Source != nil {
		g.enter(insert.Source)
		rows = []plan.Assignments{{Columns: insert.Columns, Values: insert.Source.Items}}
	}
	conflict := insert.OnConflict
	for _, row := range rows {
		g.store(insert.Table, row)
		for i := 0; conflict != nil && conflict.Proposed != nil && i < len(row.Columns); i++ {
			proposed := conflict.Proposed[row.Columns[i]]
			g.columns[proposed] = append(g.columns[proposed], row.Values[i])
		}
	}
	if conflict != nil {
		g.store(insert.Table, conflict.Set)
	}
}

func (g *graph) store(table *plan.Table, set plan.Assignments) {
	for i, position := range set.Columns {
		if e := set.Values[i]; !isPlainLiteral(e) {
			at := cell{table: table.ID, position: position}
			g.cells[at] = append(g.cells[at], g.feeding(e)...)
		}
	}
}

// enter notes what feeds the columns that a query reads.
func (g *graph) enter(q *plan.Query) {
	if q != nil && !g.entered[q] {
		g.entered[q] = true
		g.source(q.From)
	}
}

func (g *graph) read(columns []*plan.Column, q *plan.Query) {
	g.enter(q)
	for i := 0; q != nil && i < min(len(columns), len(q.Items)); i++ {
		g.columns[columns[i]] = append(g.columns[columns[i]], q.Items[i])
	}
}

func (g *graph) source(source plan.Source) {
	switch s := source.(type) {
	case *plan.Derived:
		g.read(s.Columns, s.Query)
	case *plan.CommonScan:
		g.read(s.Columns, s.Table.Query)
	case *plan.SetOperation:
		for i, arm := range s.Arms {
			if i == 0 || s.Operators[i-1].Name == "UNION" {
				g.read(s.Columns, arm)
			}
		}
	case *plan.Join:
		g.source(s.First)
		for _, step := range s.Steps {
			g.source(step.Right)
		}
	case *plan.Unpack:
		g.unpack(s)
	}
}

func (g *graph) unpack(s *plan.Unpack) {
	if _, isValues := s.Rows.Op.(plan.List); isValues {
		for _, row := range s.Rows.Args {
			for i, item := range row.Args {
				g.columns[s.Columns[i]] = append(g.columns[s.Columns[i]], item)
			}
		}
		return
	}
	function := g.node(s.Rows)
	if len(function.args) > 0 && function.args[0] != nil {
		function.args[0].makesRows = true
	}
	for _, column := range s.Columns {
		// It is never computed. It only holds what the function finds wrong with the column.
		own := &node{Expr: column.Read(), args: []*node{function}, isFeed: true}
		g.unpacks[column], function.columns = own, append(function.columns, own)
	}
}

// feeding returns the nodes that compute an expression's values, past the columns that only hand them on.
func (g *graph) feeding(e *plan.Expr) []*node {
	n := g.node(e)
	if _, isRead := n.Op.(plan.Read); isRead && len(n.feeds) > 0 {
		return n.feeds
	}
	n.isFeed = true
	return append([]*node{n}, n.feeds...) // SQLite may compute a subquery or an aggregate unseen
}

func (g *graph) node(e *plan.Expr) *node {
	e = e.Unlabeled()
	if known := g.nodes[e]; known != nil {
		return known
	}
	n := &node{Expr: e}
	g.nodes[e] = n
	switch op := e.Op.(type) {
	case plan.Const:
		n.last = op.Value
	case plan.Read:
		g.feed(n, g.columns[op.Column]...)
		if own := g.unpacks[op.Column]; own != nil {
			n.feeds = []*node{own}
		}
	case plan.Aggregate:
		g.feed(n, e.Args[:min(op.Arity, 1)]...)
	case plan.Window:
		g.feed(n, e.Args[:min(op.Aggregate.Arity, 1)]...)
	case plan.Subquery:
		if op.Kind == plan.Scalar {
			g.enter(op.Query)
			g.feed(n, op.Query.Items...)
		}
	case plan.Let:
		g.columns[op.Column] = e.Args[:1]
		n.args = []*node{nil, g.node(e.Args[1])}
	case plan.IsNull, plan.Quantified:
		// The author is testing the value.
	default:
		n.args = make([]*node, len(e.Args))
		for i, arg := range e.Args {
			_, isCase := op.(plan.Case)
			if isCondition := isCase && i%2 == 0 && i+1 < len(e.Args); !isCondition {
				n.args[i] = g.node(arg)
			}
		}
	}
	return n
}

// maxFeeds bounds a column whose unions of common tables multiply.
const maxFeeds = 100_000

func (g *graph) feed(n *node, from ...*plan.Expr) {
	for _, e := range from {
		if len(n.feeds) < maxFeeds {
			n.feeds = append(n.feeds, g.feeding(e)...)
		}
	}
}

// ancestry is all that a node's values may be computed from.
type ancestry struct {
	origins       []text.Span
	fromTable     bool
	isOpen        bool // a variable whose value was not followed
	hasArithmetic bool
}

func (t *Tracer) ancestryOf(start *node) *ancestry {
	if known := t.ancestries[start]; known != nil {
		return known
	}
	a, seen := &ancestry{}, map[*node]bool{nil: true}
	var visit func(*node)
	visit = func(n *node) {
		if seen[n] {
			return
		}
		seen[n] = true
		switch op := n.Op.(type) {
		case plan.Const:
			if n.Origin.Len() > 0 {
				a.origins = append(a.origins, n.Origin)
			}
		case plan.Read:
			a.fromTable = a.fromTable || op.Column.Table != nil
		case plan.Variable:
			a.include(t.pastOf(op.Name).ancestry)
		case plan.Aggregate, plan.Window:
			a.hasArithmetic = true
		}
		a.hasArithmetic = a.hasArithmetic || n.Type.Kind.IsNumeric() && nameOf(n) != ""
		for _, other := range n.args {
			visit(other)
		}
		for _, other := range n.feeds {
			visit(other)
		}
	}
	visit(start)
	t.ancestries[start] = a
	return a
}

func (a *ancestry) include(other *ancestry) {
	a.origins = append(a.origins, other.origins...)
	a.fromTable = a.fromTable || other.fromTable
	a.isOpen = a.isOpen || other.isOpen
	a.hasArithmetic = a.hasArithmetic || other.hasArithmetic
}

// nameOf returns the function or operator that a node calls, if any.
func nameOf(n *node) string {
	switch op := n.Op.(type) {
	case plan.Call:
		return op.Name
	case plan.LateCall:
		return op.Name
	}
	return ""
}
