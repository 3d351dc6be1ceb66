package schema

import (
	"cmp"
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/tree"
)

func (c *Catalog) alterTable(s *tree.AlterTable) *Table {
	table := c.Table(s.Name)
	if table == nil {
		return nil
	}
	table = c.change(table, func(table *Table) {
		// A constraint is dropped before another takes its name.
		for _, action := range s.Actions {
			understood := c.act(table, action)
			table.Incomplete = table.Incomplete || !understood
		}
		for _, definition := range s.Add {
			if table.Column(definition.Name) == nil {
				table.addColumn(c.column(definition))
				table.place(definition)
			}
		}
		for _, change := range s.Changes {
			c.changeColumn(table, change)
		}
		for _, constraint := range s.Constraints {
			c.addConstraint(table, constraint)
		}
		table.addPlainIndexes(s.Indexes)
		for _, action := range s.Actions {
			if action.Kind == tree.RestartIdentity {
				table.restartIdentity(action.Number)
			}
		}
		if s.PartitionBy != nil {
			table.Partitioning = newPartitioning(s.PartitionBy)
		}
		table.Incomplete = table.Incomplete || len(s.Extras) > 0
	})
	for _, extra := range s.Extras {
		c.Incomplete = c.Incomplete || extra.Name == "RENAME" || extra.Name == "SET"
	}
	c.passOn(table, s)
	return table
}

// act reports false if it cannot tell what the action leaves behind.
func (c *Catalog) act(table *Table, action *tree.TableAction) bool {
	switch action.Kind {
	case tree.DropConstraint:
		return c.dropConstraint(table, action.Name) || action.IfExists && table.namesAllConstraints()
	case tree.EnableConstraint, tree.DisableConstraint:
		return c.enforce(table, action.Name, action.Kind == tree.EnableConstraint)
	case tree.EnableTrigger, tree.DisableTrigger:
		table.switchTriggers(action.Name, action.Kind == tree.EnableTrigger)
	case tree.DropIndex: // one that is not unique has left only its name
		table.dropIndexName(action.Name.Name)
		return c.dropConstraint(table, action.Name) || !slices.ContainsFunc(table.Keys, func(key *Key) bool { return key.Name == "" && !key.Primary })
	case tree.DropPrimaryKey:
		table.Keys = slices.DeleteFunc(table.Keys, func(key *Key) bool { return key.Primary })
	case tree.DropColumn:
		return action.IfExists && table.Column(action.Name) == nil || c.dropColumn(table, table.Column(action.Name))
	case tree.RenameColumn:
		return c.renameColumn(table, table.Column(action.Name), c.stored(action.NewName))
	case tree.RenameTable:
		c.rename(table, action.NewName)
	case tree.AttachPartition:
		return c.attach(table, c.Table(action.Partition.Table), action.Partition)
	}
	return true
}

func (t *Table) restartIdentity(first int64) {
	for _, column := range t.Columns {
		if column.Identity != nil {
			restarted := *column.Identity
			restarted.Start = first
			column.Identity = &restarted
		}
	}
}

func (t *Table) namesAllConstraints() bool {
	unnamed := func(constraint *tree.Constraint) bool { return constraint.Name == nil }
	return !slices.ContainsFunc(t.Checks, unnamed) && !slices.ContainsFunc(t.ForeignKeys, unnamed) &&
		!slices.ContainsFunc(t.Keys, func(key *Key) bool { return key.Name == "" })
}

func (c *Catalog) isCalled(constraint *tree.Constraint, name *tree.Ident) bool {
	return constraint.Name != nil && c.key(constraint.Name) == c.key(name)
}

func (c *Catalog) isKeyCalled(key *Key, name *tree.Ident) bool {
	return c.dialect.NameKey(key.Name, true) == c.key(name)
}

// dropConstraint reports whether the table had one of the name.
func (c *Catalog) dropConstraint(table *Table, name *tree.Ident) bool {
	count := func() int { return len(table.Keys) + len(table.ForeignKeys) + len(table.Checks) }
	before := count()
	named := func(constraint *tree.Constraint) bool { return c.isCalled(constraint, name) }
	table.ForeignKeys, table.Checks = slices.DeleteFunc(table.ForeignKeys, named), slices.DeleteFunc(table.Checks, named)
	table.Keys = slices.DeleteFunc(table.Keys, func(key *Key) bool { return c.isKeyCalled(key, name) })
	return count() < before
}

// enforce switches the constraint of a name or, for nil, all but the keys. It reports false if none has the name.
func (c *Catalog) enforce(table *Table, name *tree.Ident, on bool) bool {
	found := name == nil
	for _, list := range [][]*tree.Constraint{table.ForeignKeys, table.Checks} {
		for i, constraint := range list {
			if name == nil || c.isCalled(constraint, name) {
				switched := *constraint
				switched.NotEnforced, switched.SparesOldRows = !on, false
				list[i], found = &switched, true
			}
		}
	}
	for i, key := range table.Keys {
		if name != nil && c.isKeyCalled(key, name) {
			switched := *key
			switched.NotEnforced = !on
			table.Keys[i], found = &switched, true
		}
	}
	return found
}

// isSpelledOut reports whether an expression or a foreign key holds the column's name.
func (c *Catalog) isSpelledOut(table *Table, column *Column) bool {
	var roots []tree.Node
	for _, constraint := range slices.Concat(table.Checks, table.ForeignKeys) {
		roots = append(roots, constraint)
	}
	for _, key := range table.Keys {
		roots = append(roots, key.Where, &tree.Row{Items: key.Expressions})
	}
	for _, other := range table.Columns {
		roots = append(roots, other.Generated)
	}
	for _, other := range c.Tables() {
		for _, key := range other.ForeignKeys {
			if parent := c.Table(key.References); parent != nil && parent.ID == table.ID {
				roots = append(roots, &tree.Name{Parts: key.RefColumns})
			}
		}
	}
	return table.Partitioning != nil || slices.ContainsFunc(roots, func(root tree.Node) bool {
		return slices.ContainsFunc(slices.Collect(tree.All[*tree.Ident](root)), func(name *tree.Ident) bool {
			return table.Column(name) == column
		})
	})
}

func (c *Catalog) dropColumn(table *Table, column *Column) bool {
	isInKey := func(key *Key) bool { return slices.Contains(key.Columns, column.Name) }
	goesWithIt := func(key *Key) bool {
		isOwn := isInKey(key) && len(key.Columns) == 1 && !key.Primary && !key.Irregular
		return isOwn && c.dialect.Semantics.Follows(dialect.Postgres|dialect.MySQL|dialect.MariaDB)
	}
	if column == nil || c.isSpelledOut(table, column) {
		return false
	}
	keys := slices.DeleteFunc(slices.Clone(table.Keys), goesWithIt)
	if slices.ContainsFunc(keys, isInKey) {
		return false
	}
	table.Keys, table.mayHaveLostIndexes = keys, true
	table.Columns = slices.DeleteFunc(table.Columns, func(other *Column) bool { return other == column })
	delete(table.byKey, c.dialect.NameKey(column.Name, true))
	return true
}

func (c *Catalog) renameColumn(table *Table, column *Column, name string) bool {
	if column == nil || c.isSpelledOut(table, column) {
		return false
	}
	for i, key := range table.Keys {
		if at := slices.Index(key.Columns, column.Name); at >= 0 {
			renamed := *key
			renamed.Columns = slices.Clone(key.Columns)
			renamed.Columns[at] = name
			table.Keys[i] = &renamed
		}
	}
	delete(table.byKey, c.dialect.NameKey(column.Name, true))
	column.Name = name
	table.byKey[c.dialect.NameKey(name, true)] = column
	return true
}

// rename also points the foreign keys that refer to the table at its new name.
func (c *Catalog) rename(table *Table, name *tree.Ident) {
	renamed := &tree.Name{Parts: append(slices.Clone(table.name.Qualifier()), name)}
	refersToIt := func(key *tree.Constraint) bool {
		parent := c.Table(key.References)
		return parent != nil && parent.ID == table.ID
	}
	redirect := func(child *Table) {
		for i, key := range child.ForeignKeys {
			if refersToIt(key) {
				redirected := *key
				redirected.References = renamed
				child.ForeignKeys[i] = &redirected
			}
		}
	}
	for _, child := range c.Tables() {
		if child.ID != table.ID && slices.ContainsFunc(child.ForeignKeys, refersToIt) {
			c.change(child, redirect)
		}
	}
	redirect(table)
	c.remove(table)
	table.Name, table.name, table.path = c.stored(name), renamed, PathOf(renamed.Parts, c.dialect)
}

func (c *Catalog) changeColumn(table *Table, change *tree.ColumnChange) {
	column := table.Column(change.Column)
	if column == nil {
		return
	}
	if change.Redefine != nil {
		c.redefine(table, column, change.Redefine)
	}
	if change.Type != nil {
		retyped := c.column(&tree.ColumnDef{Name: change.Column, Type: change.Type})
		column.Type, column.DomainChecks, column.typeName = retyped.Type, retyped.DomainChecks, retyped.typeName
	}
	if change.Default != nil || change.DropDefault {
		column.Default = change.Default
	}
	column.NotNull = change.SetNotNull || column.NotNull && !change.DropNotNull
	column.Identity = cmp.Or(change.Identity, column.Identity)
}

func (c *Catalog) redefine(table *Table, column *Column, definition *tree.ColumnDef) {
	redefined := c.column(definition)
	if redefined.Name != column.Name && !c.renameColumn(table, column, redefined.Name) {
		table.Incomplete = true
		return
	}
	if definition.Type == nil {
		redefined.Type = column.Type
	}
	// Oracle's MODIFY keeps all that it does not mention, T-SQL's ALTER COLUMN the default, and MySQL's nothing.
	keepsAll := definition.Type == nil || c.dialect.Semantics.Follows(dialect.Oracle)
	if keepsAll || c.dialect.Has(dialect.TransactSQL) {
		redefined.Default, redefined.Identity = cmp.Or(redefined.Default, column.Default), cmp.Or(redefined.Identity, column.Identity)
	}
	if keepsAll && !definition.Nullable {
		redefined.NotNull = redefined.NotNull || column.NotNull
	}
	if key := table.PrimaryKey(); key != nil && slices.Contains(key.Columns, column.Name) {
		redefined.NotNull = redefined.NotNull || column.NotNull
	}
	if c.dialect.Semantics.Follows(dialect.MariaDB) { // where a column's own check goes too
		table.Checks = slices.DeleteFunc(table.Checks, func(check *tree.Constraint) bool {
			return check.InColumn != nil && table.Column(check.InColumn) == column
		})
	}
	redefined.ID = column.ID
	*column = *redefined
	table.place(definition)
}

// place moves a column to where FIRST or AFTER says.
func (t *Table) place(definition *tree.ColumnDef) {
	if !definition.First && definition.After == nil {
		return
	}
	column := t.Column(definition.Name)
	t.Columns = slices.DeleteFunc(t.Columns, func(other *Column) bool { return other == column })
	at := 0
	if definition.After != nil {
		at = slices.Index(t.Columns, t.Column(definition.After)) + 1
	}
	t.Columns = slices.Insert(t.Columns, at, column)
}
