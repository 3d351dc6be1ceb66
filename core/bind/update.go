package bind

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
)

func (b *binder) update(outer *scope, node *tree.Update) bound {
	s := b.writeScope(outer, node.Extras, node.With)
	targets, from := b.changed(s, node.Target, node.From, b.Scopes.TargetInFrom)
	var set plan.Assignments
	target := targets[0]
	b.perRow(func() {
		var written *relation
		set, written = b.assignments(s, targets, node.Set)
		if written != nil {
			target = written
		}
	})
	b.noteWritten(target)
	source := b.chosenRows(s, target, from, chosen{where: node.Where, order: node.OrderBy, limit: node.Limit})
	returned := b.returning(s, target, node.Returning, "UPDATE")
	source.Items = slices.Concat(source.Items, set.Values, returned.others)
	update := &plan.Update{Table: target.table(), Source: source, Columns: set.Columns, Returning: returned.clause}
	return bound{body: update, shape: returned.shape}
}

func (b *binder) delete(outer *scope, node *tree.Delete) bound {
	s := b.writeScope(outer, node.Extras, node.With)
	targets, from := b.changed(s, node.Target, node.From, node.TargetInFrom)
	target := targets[0]
	b.noteWritten(target)
	source := b.chosenRows(s, target, from, chosen{where: node.Where, order: node.OrderBy, limit: node.Limit})
	returned := b.returning(s, target, node.Returning, "DELETE")
	source.Items = append(source.Items, returned.others...)
	deletion := &plan.Delete{Table: target.table(), Source: source, Returning: returned.clause}
	return bound{body: deletion, shape: returned.shape}
}

func (b *binder) truncate(node *tree.Truncate) bound {
	b.unread(node.Extras)
	truncate := &plan.Truncate{}
	for _, name := range node.Names {
		target := b.target(&scope{}, &tree.Table{At: name.At, Name: name})
		if target.scan == nil {
			b.failAt(name, fault.NotEmulated("truncating a view"))
		}
		truncate.Tables = append(truncate.Tables, target.table())
	}
	return bound{body: truncate, shape: anyShape}
}

func (b *binder) writeScope(outer *scope, extras []*tree.Extra, with *tree.With) *scope {
	isMurky := b.unread(extras)
	s := b.newScope(b.with(outer, with))
	s.murky = isMurky
	return s
}

// chosen is the clauses that choose the rows of an UPDATE or a DELETE.
type chosen struct {
	where tree.Expr
	order []*tree.Order
	limit *tree.Limit
}

// chosenRows returns the query for the IDs of the rows that a statement changes.
func (b *binder) chosenRows(s *scope, target *relation, from plan.Source, clauses chosen) *plan.Query {
	id := plan.Null
	if target.base != nil {
		id = target.base.id
	}
	q := &plan.Query{From: from, Where: b.filter(s.at(dialect.InWhere), clauses.where), Items: []*plan.Expr{id}}
	if b.Follows(dialect.MySQL) {
		b.try(func() { b.readComparedLiterals(plan.Conjuncts(q.Where)) })
	}
	q.OrderBy = b.sortKeys(clauses.order, func(x tree.Expr) *plan.Expr { return b.expr(s, x) })
	if q.OrderBy == nil {
		q.OrderBy = append(b.clusteredOrder(target), plan.SortKey{Value: id, Direction: plan.Direction{NullsFirst: true}})
	}
	b.limit(q, clauses.limit)
	if _, isJoined := from.(*plan.Join); isJoined && b.Follows(dialect.MySQL) && (clauses.limit != nil || clauses.order != nil) {
		b.fail(fault.Reject("Error 1221: A write that joins tables takes no ORDER BY or LIMIT."))
	}
	return q
}

// clusteredOrder returns the primary key by which InnoDB keeps a table's rows, and so changes them.
func (b *binder) clusteredOrder(target *relation) (keys []plan.SortKey) {
	if target.scan == nil || !b.Follows(dialect.MySQL|dialect.MariaDB) || target.scan.Table.PrimaryKey() == nil {
		return nil
	}
	table := target.scan.Table
	for _, at := range table.KeyPositions(table.PrimaryKey()) {
		// As a computed value, it leaves the search for the rows to their filter.
		key := plan.New(plan.Coalesce{}, table.Types[at], target.scan.Columns[at].Read())
		keys = append(keys, plan.SortKey{Value: key, Direction: plan.Direction{NullsFirst: true, Collation: b.CollationOf(key.Type, key)}})
	}
	return keys
}

// changed fills the scope of an UPDATE or a DELETE. It returns the relations that it may write, and all its sources.
func (b *binder) changed(s *scope, target tree.Source, from []tree.Source, mayBeInFrom bool) ([]*relation, plan.Source) {
	table, isTable := target.(*tree.Table)
	var twin tree.Source
	if isTable && table.Alias == nil {
		twin = b.twinOf(table, from, mayBeInFrom)
	}
	if twin != nil {
		if !mayBeInFrom {
			b.failAt(table, fault.NotEmulated("two tables under the name %s", table.Name))
		}
		source := b.from(s, from)
		return []*relation{b.relationOf(s, table, twin)}, source
	}
	var own plan.Source
	if isTable {
		own = b.target(s, table).source
	} else {
		own = b.source(s, target, false)
	}
	targets := slices.Clone(s.relations)
	return targets, product(own, b.from(s, from))
}

// relationOf returns the relation of the entry of FROM that a statement's target refers to.
func (b *binder) relationOf(s *scope, target *tree.Table, twin tree.Source) *relation {
	name := target.Name.Parts
	if table, ok := twin.(*tree.Table); ok && aliasName(table.Alias) != nil {
		name = []*tree.Ident{table.Alias.Name}
	}
	found, _ := b.named(s, name)
	if found == nil {
		return &relation{shape: anyShape}
	}
	if found[0].use != nil {
		b.names.noteUse(target, found[0].use)
	}
	return found[0]
}

// twinOf returns the entry of FROM that the target of an UPDATE or a DELETE refers to, or nil.
func (b *binder) twinOf(target *tree.Table, from []tree.Source, evenAliased bool) tree.Source {
	path := b.pathOf(target.Name.Parts...)
	isCalled := func(alias *tree.Alias) bool {
		return aliasName(alias) != nil && slices.Equal(path, b.pathOf(alias.Name))
	}
	var twin tree.Source
	for _, source := range from {
		tree.Inspect(source, func(node tree.Node) bool {
			switch node := node.(type) {
			case *tree.Table:
				hasName := schema.SamePath(path, b.pathOf(node.Name.Parts...))
				if isCalled(node.Alias) || hasName && (node.Alias == nil || evenAliased && twin == nil) {
					twin = node
				}
			case *tree.Derived:
				if isCalled(node.Alias) {
					twin = node
				}
			case *tree.Joined, *tree.Join:
				return true
			}
			return false
		})
	}
	return twin
}
