package schema

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/sql/tree"
)

// Vet raises what a database has against a change to a table, or gives up where that hangs on what we do not follow.
// Apply would take it all. With ifNotExists, a column or an index may be there already.
func (c *Catalog) Vet(table *Table, statement tree.Statement, ifNotExists bool) {
	switch s := statement.(type) {
	case *tree.CreateIndex:
		if s.Name != nil && !ifNotExists {
			c.vetNewName(table, s.Name.Last())
		}
		for _, key := range s.Keys {
			for column := range tree.All[*tree.Column](key.Value) {
				RequireColumn(table, column.Name.Last())
			}
		}
	case *tree.AlterTable:
		for _, action := range s.Actions {
			c.vetAction(table, action)
		}
		// What one clause finds may be another's doing.
		if len(s.Actions) == 0 && len(s.Extras) == 0 && !table.Incomplete {
			c.vetAdditions(table, s, ifNotExists)
			c.vetChanges(table, s)
		}
	}
}

// VetPrimaryKeys refuses a table that has been given a second one.
func VetPrimaryKeys(table *Table) {
	others := slices.DeleteFunc(slices.Clone(table.Keys), func(key *Key) bool { return key == table.PrimaryKey() })
	if slices.ContainsFunc(others, func(key *Key) bool { return key.Primary }) {
		panic(fault.Reject("multiple primary keys for table %q are not allowed", table.Name))
	}
}

// RequireColumn refuses a name that is no column of a table.
func RequireColumn(table *Table, name *tree.Ident) {
	if table.Column(name) == nil && !table.Incomplete && !table.Inferred {
		fault.RefuseAt(name.Span, dialect.UnknownColumn, fault.About{Column: name.Name, Table: table.Name})
	}
}

func refuseRepeat(table *Table, what string, name *tree.Ident) {
	if !table.Inferred {
		panic(fault.Reject("%s %q already exists on table %q", what, name.Name, table.Name).At(name.Span))
	}
}

func (c *Catalog) vetNewName(table *Table, name *tree.Ident) {
	isKey := slices.ContainsFunc(table.Keys, func(key *Key) bool { return c.isKeyCalled(key, name) })
	isNamesake := func(constraint *tree.Constraint) bool { return c.isCalled(constraint, name) }
	switch {
	case isKey || slices.ContainsFunc(table.Checks, isNamesake):
		refuseRepeat(table, "the index or constraint", name)
	case table.hasIndex(name.Name) || slices.ContainsFunc(table.ForeignKeys, isNamesake):
		// A plain index that has been dropped is still listed, and an index may share a foreign key's name.
		panic(fault.Unsure("The table %s may have an index or a constraint named %s already.", table.Name, name.Name).At(name.Span))
	}
}

func (c *Catalog) vetAdditions(table *Table, s *tree.AlterTable, ifNotExists bool) {
	for _, definition := range s.Add {
		isChanged := func(change *tree.ColumnChange) bool { return c.key(change.Column) == c.key(definition.Name) }
		if slices.ContainsFunc(s.Changes, isChanged) && !c.dialect.Semantics.Follows(dialect.Postgres) {
			panic(notFollowed())
		}
		if table.Column(definition.Name) != nil && !ifNotExists {
			refuseRepeat(table, "the column", definition.Name)
		}
	}
	for _, constraint := range s.Constraints {
		if constraint.Name != nil && !ifNotExists {
			c.vetNewName(table, constraint.Name)
		}
		if len(s.Add)+len(s.Changes) > 0 {
			continue
		}
		for _, name := range constraint.Columns {
			RequireColumn(table, name)
		}
	}
}

func (c *Catalog) vetChanges(table *Table, s *tree.AlterTable) {
	for _, change := range s.Changes {
		if len(s.Add) == 0 {
			RequireColumn(table, change.Column)
		}
		isRetyped := change.Type != nil && c.dialect.Semantics.Follows(dialect.Postgres)
		if isRetyped && c.mayDependOn(table, change.Column) {
			panic(notFollowed())
		}
	}
}

func (c *Catalog) vetAction(table *Table, action *tree.TableAction) {
	switch action.Kind {
	case tree.DropConstraint, tree.DropIndex, tree.DropPrimaryKey:
		panic(notFollowed())
	case tree.RenameTable:
		if !c.isPlainRename(table, action.NewName) {
			panic(notFollowed())
		}
	case tree.DropColumn, tree.RenameColumn:
		if !action.IfExists {
			RequireColumn(table, action.Name)
		}
		// Other databases also refuse for a column's default or its index.
		isKnown := c.dialect.Semantics.Follows(dialect.Postgres | dialect.MySQL | dialect.MariaDB)
		if !isKnown || len(table.Columns) == 1 || len(table.Triggers) > 0 || c.mayDependOn(table, action.Name) {
			panic(notFollowed())
		}
		if action.Kind == tree.RenameColumn && table.Column(action.NewName) != nil {
			refuseRepeat(table, "the column", action.NewName)
		}
	}
}

// isPlainRename reports whether a table can take a name, with nothing else that would have to follow it.
func (c *Catalog) isPlainRename(table *Table, name *tree.Ident) bool {
	family := c.dialect.Semantics
	isTaken := c.Existing(&tree.Name{Parts: append(slices.Clone(table.Home()), name)}) != nil || c.Declares(name.Name)
	mayMove := len(table.Home()) > 0 && !family.Follows(dialect.Postgres|dialect.Redshift|dialect.Oracle|dialect.BigQuery)
	hasView := slices.ContainsFunc(c.Tables(), func(other *Table) bool { return other.View != nil })
	hasCounter := slices.ContainsFunc(table.Columns, func(column *Column) bool { return column.Identity != nil })
	return !isTaken && !mayMove && !hasView && !hasCounter && len(table.Triggers) == 0 && !family.Follows(dialect.Transact|dialect.Db2)
}

// mayDependOn reports whether a view may read a column, or a column is computed from it.
func (c *Catalog) mayDependOn(table *Table, column *tree.Ident) bool {
	names := func(root tree.Node, name string) bool {
		return slices.ContainsFunc(slices.Collect(tree.All[*tree.Ident](root)), func(ident *tree.Ident) bool {
			return strings.EqualFold(ident.Name, name)
		})
	}
	isComputedFromIt := func(other *Column) bool {
		return names(other.Generated, column.Name) || names(other.Default, column.Name)
	}
	readsIt := func(other *Table) bool {
		return other.View != nil && (other.View.Query == nil || names(other.View.Query, table.Name))
	}
	return slices.ContainsFunc(table.Columns, isComputedFromIt) || slices.ContainsFunc(c.Tables(), readsIt)
}

func notFollowed() *fault.Fault { return fault.NotEmulated("this change to a table") }
