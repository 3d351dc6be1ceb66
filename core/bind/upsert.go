package bind

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// onConflict binds the way in which an INSERT deals with a key that is taken. It returns nil if that is an error.
func (b *binder) onConflict(s *scope, target *relation, node *tree.Insert) *plan.OnConflict {
	conflict, upsert := &plan.OnConflict{Action: plan.DoNothing}, node.Upsert
	switch {
	case node.Replace:
		conflict.Action = plan.Replace
	case upsert != nil && len(upsert.Set) > 0:
		conflict.Action = plan.DoUpdate
	case upsert == nil && !node.Ignore:
		return nil
	}
	conflict.IgnoresErrors = node.Ignore
	var named conflictTarget
	if upsert != nil {
		named = conflictTarget{upsert: upsert, parts: b.exprs(s, upsert.Target), where: b.condition(s, upsert.TargetWhere)}
	}
	if target.scan == nil {
		b.fail(fault.NotEmulated("an upsert into a view"))
	} else {
		conflict.Keys = b.arbiters(target.scan, named)
	}
	if conflict.Action == plan.DoUpdate {
		b.perRow(func() { b.doUpdate(s, target, node, conflict) })
	}
	return conflict
}

// conflictTarget is what ON CONFLICT says about the key. It is empty for INSERT IGNORE and REPLACE.
type conflictTarget struct {
	upsert *tree.Upsert
	parts  []*plan.Expr
	where  *plan.Expr
}

func (t conflictTarget) namesKey() bool {
	return t.upsert != nil && (t.upsert.Target != nil || t.upsert.Constraint != nil)
}

// arbiters returns the keys whose clashes the statement deals with, the primary key first.
func (b *binder) arbiters(scan *plan.Scan, named conflictTarget) []int {
	var keys []int
	for at, key := range scan.Table.Keys {
		switch {
		case named.namesKey() && !b.isNamed(scan, key, named):
		case key.Deferrable && b.Follows(dialect.Postgres):
			b.fail(fault.Reject("ON CONFLICT does not support deferrable unique constraints/exclusion constraints as arbiters"))
		case key.Primary:
			keys = slices.Insert(keys, 0, at)
		default:
			keys = append(keys, at)
		}
	}
	isComputed := func(part *plan.Expr) bool { return part.Column() == nil }
	hasExpression := func(key *schema.Key) bool { return key.Expressions != nil }
	isUnknown := scan.Table.Inferred || slices.ContainsFunc(scan.Table.Keys, hasExpression)
	if keys == nil && isUnknown && slices.ContainsFunc(named.parts, isComputed) {
		b.failAt(named.upsert, fault.Unsure("Whether an index has the expression of ON CONFLICT is not known here."))
	}
	if keys == nil && named.namesKey() {
		b.failAt(named.upsert, fault.Refusal(dialect.NoConflictKey, fault.About{}))
	}
	return keys
}

func (b *binder) isNamed(scan *plan.Scan, key *schema.Key, named conflictTarget) bool {
	if named.upsert.Constraint != nil {
		return isCalled(scan.Table, key, named.upsert.Constraint.Name)
	}
	own := b.keyParts(scan.Table, key, scan.Columns)
	switch {
	case !includes(own, named.parts) || !includes(named.parts, own):
		return false
	case key.Where == nil:
		return true
	case named.where == nil:
		return false
	case !includes(plan.Conjuncts(named.where), plan.Conjuncts(b.ofRow(scan.Table, scan.Columns, key.Where))):
		b.failAt(named.upsert, fault.Unsure("Whether the condition of ON CONFLICT implies that of the index is not known here."))
	}
	return true
}

func includes(list, parts []*plan.Expr) bool {
	return !slices.ContainsFunc(parts, func(part *plan.Expr) bool { return !slices.ContainsFunc(list, isLike(part)) })
}

// isLike is equalTo, but for the casts that change nothing, which a dump spells out.
func isLike(e *plan.Expr) func(*plan.Expr) bool {
	return func(other *plan.Expr) bool { return equalTo(unlabeled(e))(unlabeled(other)) }
}

func unlabeled(root *plan.Expr) *plan.Expr {
	return plan.Rewrite(root, func(e *plan.Expr) *plan.Expr {
		conversion, isConverted := e.Op.(plan.Convert)
		staysText := isConverted && conversion.Mode != value.Store && e.Type.Length == 0 &&
			e.Type.Kind == types.Text && e.Args[0].Type.Kind == types.Text
		if e != e.Unlabeled() || staysText {
			return unlabeled(e.Args[0])
		}
		return nil
	})
}

func isCalled(table *plan.Table, key *schema.Key, name string) bool {
	usual := table.Name + "_" + strings.Join(key.Columns, "_") + "_key"
	if key.Primary {
		usual = table.Name + "_pkey"
	}
	return table.Inferred || strings.EqualFold(name, key.Name) || strings.EqualFold(name, usual)
}

func (b *binder) doUpdate(outer *scope, target *relation, node *tree.Insert, conflict *plan.OnConflict) {
	upsert := node.Upsert
	s := b.newScope(outer.parent)
	s.murky = outer.murky
	var existing, proposed *relation
	existing, conflict.Existing = b.hold(target)
	proposed, conflict.Proposed = b.holdAs(target, "EXCLUDED")
	s.add(existing)
	if !upsert.DuplicateKey {
		proposed.qualifiedOnly = !b.Scopes.AmbiguousExcluded
		s.add(proposed)
	} else {
		b.addNewRow(s, proposed, node)
	}
	conflict.Set, _ = b.assignments(s, []*relation{existing}, upsert.Set)
	conflict.Where = b.condition(s, upsert.Where)
}

// refuseAmbiguous looks for a name in ON DUPLICATE KEY UPDATE that both the table and the SELECT's sources have.
func (f *filling) refuseAmbiguous(upsert *tree.Upsert) {
	if upsert == nil || !upsert.DuplicateKey {
		return
	}
	for _, assignment := range upsert.Set {
		tree.Inspect(assignment.Value, func(node tree.Node) bool {
			switch node := node.(type) {
			case *tree.Call:
				return !dialect.Listed("VALUES VALUE", node.Name.String())
			case *tree.Query:
				return false
			case *tree.Column:
				name := node.Name.Last()
				isShared := matching(f.sources, f.key(name)) != nil && matching(f.target.columns, f.key(name)) != nil
				if isShared && len(node.Name.Parts) == 1 && !f.catalog.Inferred && !f.inDefinition {
					f.failAt(node, fault.Refusal(dialect.AmbiguousColumn, fault.About{Column: name.Name}))
				}
			}
			return true
		})
	}
}

// addNewRow puts in reach what ON DUPLICATE KEY UPDATE can call the row that was to be inserted.
func (b *binder) addNewRow(s *scope, proposed *relation, node *tree.Insert) {
	values := *proposed
	values.qualifiedOnly = false
	s.proposed = &values
	switch alias := node.RowAlias; {
	case alias != nil && alias.Columns != nil:
		b.failAt(alias, fault.NotEmulated("names for the new row's columns"))
		s.murky = true
	case alias != nil:
		b.add(s, proposed, alias, nil)
	case node.Rows() == nil: // it sees the tables of the SELECT too
		s.murky = true
	}
}
