package schema

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/tree"
)

func (c *Catalog) addConstraint(table *Table, constraint *tree.Constraint) {
	switch constraint.Kind {
	case tree.ForeignKey:
		placed := *constraint
		placed.References = c.placed(constraint.References)
		table.ForeignKeys = append(table.ForeignKeys, &placed)
	case tree.Check:
		table.Checks = append(table.Checks, constraint)
	default:
		key := &Key{
			Primary: constraint.Kind == tree.PrimaryKey, NotEnforced: constraint.NotEnforced,
			Deferrable: constraint.Deferrable || constraint.Deferred, Deferred: constraint.Deferred,
		}
		key.NullsClash, key.Obscure = constraint.NullsClash, changesKey(constraint.Extras)
		for _, x := range constraint.Expressions {
			key.Expressions = append(key.Expressions, c.keyExpression(table, x))
		}
		c.addKey(table, key, constraint.Name, constraint.Columns)
	}
}

func (c *Catalog) addIndex(table *Table, index *tree.CreateIndex) {
	var name *tree.Ident
	if index.Name != nil {
		name = index.Name.Last()
		table.addIndexName(name.Name)
	}
	if !index.Unique {
		return
	}
	key := &Key{Where: index.Where, NullsClash: index.NullsClash, Obscure: changesKey(index.Extras)}
	var columns []*tree.Ident
	for _, part := range index.Keys {
		if column, ok := tree.Unparen(part.Value).(*tree.Column); ok {
			columns = append(columns, column.Name.Last())
		} else {
			key.Expressions = append(key.Expressions, c.keyExpression(table, part.Value))
		}
	}
	c.addKey(table, key, name, columns)
}

// changesKey reports an option that bears on what a key refuses.
func changesKey(options []*tree.Extra) bool {
	return slices.ContainsFunc(options, func(option *tree.Extra) bool { return !option.IsHint })
}

// keyExpression reads MySQL's name(10) as the first ten characters of the column.
func (c *Catalog) keyExpression(table *Table, x tree.Expr) tree.Expr {
	prefix, isCall := x.(*tree.Call)
	if !isCall || !c.dialect.Semantics.Follows(dialect.MySQL|dialect.MariaDB) || table.Column(prefix.Name.Last()) == nil {
		return x
	}
	left := &tree.Name{Parts: []*tree.Ident{{Name: "LEFT"}}}
	return &tree.Call{Name: left, Args: append([]*tree.Arg{{Value: &tree.Column{Name: prefix.Name}}}, prefix.Args...)}
}

func (c *Catalog) addKey(table *Table, key *Key, name *tree.Ident, columns []*tree.Ident) {
	if name != nil {
		key.Name = c.stored(name)
	}
	for _, name := range columns {
		column := table.Column(name)
		if column == nil {
			key.Obscure = true
			continue
		}
		key.Columns = append(key.Columns, column.Name)
		column.NotNull = column.NotNull || key.Primary && !key.NotEnforced && !c.dialect.Semantics.Writes.UntypedColumns
	}
	key.Irregular = key.Obscure || key.NullsClash || key.Expressions != nil
	table.Keys = append(table.Keys, key)
}
