package bind

import (
	"cmp"
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/sql/tree"
)

// block is the SELECT that is being bound.
type block struct {
	node         *tree.Select
	hasAggregate bool
	numbersRows  bool           // its select list reads ROWNUM
	expansions   []*plan.Unpack // the table functions in its select list
	tests        []groupingTest
	carried      []*plan.Column // that a CONNECT BY computes for it
}

// groupingTest is a call of GROUPING, for which the column stands.
type groupingTest struct {
	column *plan.Column
	keys   []*plan.Expr
}

// keySets has the keys of each grouping of a query.
type keySets [][]*plan.Expr

// times returns each grouping joined with each of some others.
func (sets keySets) times(others keySets) keySets {
	var all keySets
	for _, set := range sets {
		for _, other := range others {
			all = append(all, slices.Concat(set, other))
		}
	}
	return all
}

// at returns the scope of one clause of a SELECT.
func (s *scope) at(place dialect.AliasReach) *scope {
	clause := s.soFar()
	clause.place = place
	clause.takesWindows = place == dialect.InSelectList || place == dialect.InSortKeys
	clause.takesAggregates = clause.takesWindows || place == dialect.InHaving
	return clause
}

// selection binds a SELECT, together with the order and the row limit of the whole query that it is the body of.
func (b *binder) selection(outer *scope, node *tree.Select, whole *tree.Query) result {
	s, before := b.newScope(outer), len(b.reads)
	s.block, s.aliases, s.murky = &block{node: node}, map[string]*column{}, b.unread(node.Extras)
	q := &plan.Query{From: b.from(s, node.From), Distinct: node.Distinct && node.DistinctOn == nil}
	if len(s.relations) == 0 {
		s.clause = Tableless
	}
	orderBy := whole.OrderBy
	if node.Hierarchy != nil && b.hierarchy(s, q, whole) {
		orderBy = nil
	}
	r := result{query: q, shape: b.items(s.at(dialect.InSelectList), node.Items)}
	if !r.uneven {
		b.names.noteWidth(node, len(r.columns))
	}
	q.Names = r.names()
	for _, c := range r.columns {
		q.Items = append(q.Items, c.value)
	}
	b.names.noteItems(node, q.Items)
	limit := cmp.Or(node.Top, whole.Limit)
	isPlain := !b.isGrouped(s.block) && !node.Distinct && orderBy == nil && limit == nil
	if !b.isGrouped(s.block) {
		r.sources = s.columns
	}
	b.where(s, q, isPlain)
	b.addImplicitAliases(s, r.shape)
	sets := b.groupKeys(s.at(dialect.InGroupBy), r.shape)
	q.Having = b.condition(s.at(dialect.InHaving), node.Having)

	sorting := s.at(dialect.InSortKeys)
	sorting.murky = s.murky || slices.ContainsFunc(whole.Extras, func(extra *tree.Extra) bool { return !extra.IsHint })
	q.OrderBy = b.sortKeys(orderBy, func(x tree.Expr) *plan.Expr { return b.sortValue(sorting, r, x) })
	keep := b.qualification(sorting, r)
	for _, window := range node.Windows {
		b.skim(sorting, window)
	}
	b.skimExtras(s, node.Extras)
	b.resolveKeyedItems(q, slices.Concat(sets...))
	b.expandRows(s.block, q)
	b.try(func() {
		b.group(s, q, slices.Concat(sets...), keep)
		if len(sets) > 1 || s.block.tests != nil || node.GroupBy != nil && sets[0] == nil {
			keep = b.regroup(s, q, sets, keep)
		}
	})
	if node.Hierarchy != nil && slices.ContainsFunc(b.reads[before:], func(r read) bool { return r.depth < b.depth }) {
		b.failAt(node.Hierarchy, fault.NotEmulated("CONNECT BY in a query that reads an outer one"))
	}
	for i, item := range q.Items {
		if node.Distinct {
			b.try(func() { q.Items[i] = b.Distinguishable(item) })
		}
	}
	if keep != nil {
		r.query = filtered(q, keep)
	}
	r.query = b.limited(r.query, limit)
	return r
}

// resolveKeyedItems fixes the types of the literals that a query compares its rows by.
func (b *binder) resolveKeyedItems(q *plan.Query, keys []*plan.Expr) {
	if !b.Follows(dialect.Postgres) {
		return
	}
	for _, key := range q.OrderBy {
		keys = append(keys, key.Value)
	}
	if nulls := countNulls(keys); !q.Distinct && nulls > 0 && nulls < countNulls(q.Items) {
		b.fail(fault.NotEmulated("one of several bare NULLs as a key"))
	}
	for i, item := range q.Items {
		if q.Distinct || slices.Contains(keys, item) {
			q.Items[i] = b.Resolved(item)
		}
	}
}

func countNulls(list []*plan.Expr) (count int) {
	for _, e := range list {
		if e == plan.Null {
			count++
		}
	}
	return count
}

// skipHierarchy gives up on a CONNECT BY.
func (b *binder) skipHierarchy(s *scope) {
	b.fail(fault.NotEmulated("this form of CONNECT BY"))
	s.murky = true
	b.skim(s, s.block.node.Hierarchy)
}

// where binds the condition. In a plain query, ROWNUM <= n becomes a row limit.
func (b *binder) where(s *scope, q *plan.Query, isPlain bool) {
	condition := s.block.node.Where
	if s.block.numbersRows && !isPlain {
		b.fail(fault.NotEmulated("ROWNUM in a query that groups, sorts or limits its rows"))
	}
	if b.markedJoins(s, q) {
		return
	}
	if condition == nil || b.Queries.RowNumber == "" || !isPlain {
		q.Where = b.filter(s.at(dialect.InWhere), condition)
		return
	}
	terms := []tree.Expr{condition}
	if all, ok := condition.(*tree.Logical); ok && all.Op == "AND" {
		terms = all.Terms
	}
	var others []*plan.Expr
	for _, term := range terms {
		if q.Limit == nil && b.try(func() { q.Limit = b.rowNumberLimit(term) }) && q.Limit != nil {
			continue
		}
		others = append(others, b.condition(s.at(dialect.InWhere), term))
	}
	if others != nil {
		b.try(func() { q.Where = b.And(others...) })
	}
}

// qualification returns the condition of QUALIFY or DISTINCT ON, which applies once window functions are computed.
func (b *binder) qualification(s *scope, r result) *plan.Expr {
	node := s.block.node
	if node.DistinctOn == nil {
		return b.condition(s, node.Qualify)
	}
	keep := plan.True
	b.try(func() {
		partition, order := make([]*plan.Expr, len(node.DistinctOn)), r.query.OrderBy
		for i, x := range node.DistinctOn {
			partition[i] = b.Sortable(b.sortValue(s, r, x))
		}
		for _, key := range order[:min(len(order), len(partition))] {
			if !slices.ContainsFunc(partition, equalTo(key.Value)) {
				panic(fault.NotEmulated("DISTINCT ON with this order"))
			}
		}
		keep = b.Compare("=", b.rowNumber(partition, order), typing.Integer(1))
	})
	return keep
}

// filtered returns a query that keeps those of another's rows which meet a condition, before DISTINCT and the order.
func filtered(q *plan.Query, keep *plan.Expr) *plan.Query {
	shown, inner := len(q.Items), *q
	keys, directions := splitKeys(q.OrderBy)
	inner.Items, inner.Distinct, inner.OrderBy = slices.Concat(q.Items, keys, []*plan.Expr{keep}), false, nil
	outer := wrap(&inner)
	for i, direction := range directions {
		outer.OrderBy = append(outer.OrderBy, plan.SortKey{Value: outer.Items[shown+i], Direction: direction})
	}
	outer.Where, outer.Items, outer.Distinct = outer.Items[len(outer.Items)-1], outer.Items[:shown], q.Distinct
	return outer
}

func (b *binder) isGrouped(block *block) bool {
	node := block.node
	havingGroups := node.Having != nil && !b.Follows(dialect.MySQL|dialect.MariaDB)
	return node.GroupBy != nil || node.GroupByAll || havingGroups || block.hasAggregate
}

func (b *binder) groupKeys(s *scope, items shape) keySets {
	sets := keySets{nil}
	for _, item := range items.columns {
		isComputedLater := plan.Has[plan.Aggregate](item.value) || plan.Has[plan.Window](item.value)
		if s.block.node.GroupByAll && !isComputedLater && item.value.Volatility > plan.Stable {
			sets[0] = append(sets[0], item.value)
		}
	}
	key := func(x tree.Expr) *plan.Expr { return b.groupKey(s, items, x) }
	for _, x := range s.block.node.GroupBy {
		leave := b.enter(x)
		if !b.try(func() { sets = b.groupedBy(sets, x, key) }) {
			b.skim(s, x)
		}
		leave()
	}
	return sets
}

const maxGroupingSets = 256

func (b *binder) groupedBy(sets keySets, x tree.Expr, key func(tree.Expr) *plan.Expr) keySets {
	_, isSets := x.(*tree.GroupingSets)
	_, isRow := x.(*tree.Row)
	if !isSets && !(isRow && b.Follows(dialect.Postgres|dialect.Oracle)) {
		return sets.times(keySets{{key(x)}})
	}
	own := b.groupingSets(x, key)
	if len(sets)*len(own) > maxGroupingSets {
		panic(typing.TooLarge())
	}
	return sets.times(own)
}

func (b *binder) groupKey(s *scope, items shape, x tree.Expr) *plan.Expr {
	if _, isConstant := x.(*tree.Literal); isConstant && !b.Queries.GroupsByPosition {
		panic(fault.NotEmulated("grouping by a constant"))
	}
	at := position(x, items)
	if at < 0 {
		return b.expr(s, x)
	}
	b.admitItem(s, items.columns[at].value)
	return items.columns[at].value
}
