package bind

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/value"
)

func joinKind(written string) plan.JoinKind {
	switch written {
	case "LEFT", "OUTER APPLY":
		return plan.Left
	case "RIGHT":
		return plan.Right
	case "FULL":
		return plan.Full
	}
	return plan.Inner
}

// mark is how many relations and columns a scope has at some point.
type mark struct{ relations, columns int }

func (s *scope) mark() mark { return mark{relations: len(s.relations), columns: len(s.columns)} }

func (b *binder) joined(s *scope, node *tree.Joined) plan.Source {
	first := s.mark()
	join := &plan.Join{First: b.source(s, node.First, false)}
	for _, written := range node.Joins {
		s.murky = b.unread(written.Extras) || s.murky
		middle := s.mark()
		step := plan.JoinStep{Kind: joinKind(written.Kind)}
		step.Right = b.source(s, written.Right, strings.HasSuffix(written.Kind, "APPLY"))
		if written.Natural || written.Using != nil {
			step.On = b.using(s, written, first, middle)
		} else {
			step.On = b.condition(b.joinScope(s, first), written.On)
		}
		if step.Kind == plan.Full && b.Follows(dialect.Postgres) && !hasEquality(step.On) {
			b.fail(fault.NotEmulated("a FULL JOIN without an equality"))
		}
		if written.Kind == "SEMI" || written.Kind == "ANTI" {
			step = b.semiJoin(s, written, step, middle)
		}
		join.Steps = append(join.Steps, step)
	}
	if node.Alias != nil {
		b.nameJoin(s, node.Alias, first)
	}
	return join
}

// semiJoin turns a join into a test for a partner, whose columns go out of reach.
func (b *binder) semiJoin(s *scope, node *tree.Join, step plan.JoinStep, middle mark) plan.JoinStep {
	if node.Natural || node.Using != nil {
		b.failAt(node, fault.NotEmulated("%s JOIN without ON", node.Kind))
		return step
	}
	s.relations, s.columns = slices.Clip(s.relations[:middle.relations]), slices.Clip(s.columns[:middle.columns])
	return plan.JoinStep{Kind: plan.Inner, Right: plan.OneRow{}, On: b.NotIf(node.Kind == "ANTI", b.hasRow(step.Right, step.On))}
}

// hasRow builds the test that a row of a source meets a condition.
func (b *binder) hasRow(source plan.Source, condition *plan.Expr) *plan.Expr {
	partners := &plan.Query{From: source, Where: condition, Items: []*plan.Expr{plan.True}}
	return b.NewVolatile(plan.PerRow, plan.Subquery{Kind: plan.Exists, Query: partners}, value.BooleanType)
}

// nameJoin puts one relation in the place of those that a join has added.
func (b *binder) nameJoin(s *scope, alias *tree.Alias, first mark) {
	rel := &relation{shape: anyShape}
	isUnknown := slices.ContainsFunc(s.relations[first.relations:], func(rel *relation) bool { return rel.open || rel.madeUp })
	if isUnknown || !b.Follows(dialect.Postgres) {
		b.fail(fault.NotEmulated("an alias for this join"))
	} else {
		rel.shape = shape{columns: slices.Clone(s.columns[first.columns:])}
		s.relations, s.columns = slices.Clip(s.relations[:first.relations]), slices.Clip(s.columns[:first.columns])
	}
	b.add(s, rel, alias, nil)
}

// joinScope returns what a join's condition sees: its own tables, and on some databases those before a comma.
func (b *binder) joinScope(s *scope, first mark) *scope {
	own := s.soFar()
	if first.relations == 0 {
		return own
	}
	before := s.soFar()
	before.relations, before.columns = s.relations[:first.relations], s.columns[:first.columns]
	if b.Scopes.JoinsBindTighter {
		before.objection = unknownColumn
	}
	own.parent, own.relations, own.columns = before, own.relations[first.relations:], own.columns[first.columns:]
	return own
}

func hasEquality(condition *plan.Expr) bool {
	if condition == nil {
		return false
	}
	switch op := condition.Unlabeled().Op.(type) {
	case plan.Compare:
		return op.Operator == "="
	case plan.And:
		return slices.ContainsFunc(condition.Unlabeled().Args, hasEquality)
	}
	return false
}

// using merges the columns that a join matches by name, and returns its condition.
func (b *binder) using(s *scope, join *tree.Join, first, middle mark) *plan.Expr {
	left, right := slices.Clone(s.columns[first.columns:middle.columns]), slices.Clone(s.columns[middle.columns:])
	names := join.Using
	for _, c := range left {
		if join.Natural && !c.hidden && matching(right, c.key) != nil {
			names = append(names, &tree.Ident{Name: c.name, Quote: '"'})
		}
	}
	if b.Follows(dialect.MySQL | dialect.MariaDB) { // which list them as the leading table does
		leading := left
		if join.Kind == "RIGHT" {
			leading = right
		}
		place := func(name *tree.Ident) int {
			return slices.IndexFunc(leading, func(c *column) bool { return c.key == b.key(name) })
		}
		names = slices.Clone(names)
		slices.SortFunc(names, func(x, y *tree.Ident) int { return place(x) - place(y) })
	}
	s.mayShare = s.mayShare || slices.ContainsFunc(s.relations, func(rel *relation) bool { return rel.open })
	var merged []*column
	var terms []*plan.Expr
	for _, name := range names {
		x := b.sharedColumn(s, join, name, s.relations[first.relations:middle.relations], left)
		y := b.sharedColumn(s, join, name, s.relations[middle.relations:], right)
		if x == nil || y == nil {
			continue
		}
		b.try(func() {
			terms = append(terms, b.Compare("=", b.read(s, x, s), b.read(s, y, s)))
			merged = append(merged, b.mergeColumns(join.Kind, x, y))
			isMerged := func(c *column) bool { return c == x || c == y }
			left, right = slices.DeleteFunc(left, isMerged), slices.DeleteFunc(right, isMerged)
		})
	}
	if join.Kind == "RIGHT" && b.Follows(dialect.MySQL|dialect.MariaDB) {
		left, right = right, left
	}
	s.columns = slices.Concat(s.columns[:first.columns], merged, left, right)
	if terms == nil {
		return nil
	}
	return b.And(terms...)
}

// sharedColumn returns the column by a name on one side of a join, or nil.
func (b *binder) sharedColumn(s *scope, join *tree.Join, name *tree.Ident, side []*relation, columns []*column) *column {
	ref := newRef(s, &tree.Name{At: name.At, Parts: []*tree.Ident{name}})
	b.findWithin(ref, side, s)
	for _, rel := range side {
		if !join.Natural && (len(side) == 1 || matching(rel.columns, b.key(name)) != nil) {
			rel.shared = append(rel.shared, b.key(name))
		}
	}
	if !join.Natural && (ref.Outcome != Unknown || !s.murky) {
		b.names.keep(ref)
	}
	found := matching(columns, b.key(name))
	ref.isRepeated = len(found) > 1
	if !b.try(func() { b.require(ref) }) || found == nil {
		return nil
	}
	return found[0]
}

func (b *binder) mergeColumns(kind string, left, right *column) *column {
	merged := *left
	switch kind {
	case "FULL":
		merged.value = b.Coalesce(left.value, right.value)
		return &merged
	case "RIGHT":
		merged = *right
	}
	if left.value.Type.Kind != right.value.Type.Kind && b.Follows(dialect.Postgres|dialect.BigQuery) {
		merged.value = b.Coerce(merged.value, b.CommonType(left.value, right.value))
	}
	return &merged
}
