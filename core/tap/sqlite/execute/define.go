package execute

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/tap/sqlite/store"
)

// define runs a statement that changes what tables there are, and reports false for any other.
func (b *batch) define(node tree.Statement) bool {
	var work func()
	switch node := node.(type) {
	case *tree.CreateTable:
		work = func() { b.createTable(node) }
	case *tree.AlterTable:
		work = func() { b.alter(node, node.Name) }
	case *tree.CreateIndex:
		work = func() { b.alter(node, node.Table) }
	case *tree.DropTable:
		work = func() { b.drop(node) }
	case *tree.CreateView:
		work = func() { b.createView(node) }
	case *tree.CreateEnum, *tree.CreateDomain:
		work = func() { b.apply(node) }
	case *tree.CreateSequence:
		work = func() { b.createSequence(node) }
	default:
		return false
	}
	if b.Writes.DefinitionsCommit && b.Purpose != tap.Staging {
		b.End(true)
	}
	b.atomically(work)
	return true
}

// apply changes a copy of the catalog, so that a rollback can bring the old one back. A dump is never rolled back.
func (b *batch) apply(node tree.Statement) *schema.Table {
	if !b.loading {
		b.Store.Catalog = b.Store.Catalog.Clone()
	}
	return b.Store.Catalog.Apply(node)
}

func (b *batch) createTable(node *tree.CreateTable) {
	if existing := b.Store.Catalog.Existing(node.Name); existing != nil && node.IfNotExists {
		return
	} else if existing != nil && !node.OrReplace && !b.loading {
		fault.RefuseAt(node.Name.Span, dialect.TableExists, fault.About{Table: existing.Name})
	}
	if !b.Seeding {
		b.vetOptions(node)
	}
	if b.fillsDeclaredColumns(node) {
		b.createAndFill(node)
		return
	}
	if node.As != nil {
		b.createFromQuery(node)
		return
	}
	definition := b.apply(node)
	b.restartCounters(definition)
	if !b.Seeding {
		b.vetTable(definition, additions{columns: node.Columns, constraints: node.Constraints, indexes: node.Indexes, isNew: true})
	}
	for _, column := range node.Columns {
		b.vetDefault(definition.Column(column.Name))
	}
	if b.Inferred && b.Purpose == tap.Schema {
		definition.Inferred, b.Store.Catalog.Inferred = true, true
	}
}

// restartCounters keeps a new table from going on with the numbers of an earlier one of its name.
func (b *batch) restartCounters(table *schema.Table) {
	for _, column := range table.Columns {
		if column.Identity != nil {
			delete(b.Store.Counters, counterOf(table.Name, column))
		}
	}
}

func (b *batch) createSequence(node *tree.CreateSequence) {
	name := store.SequenceKey(node.Name.Last().Name)
	isTaken := b.Store.Sequences[name] != nil || b.Store.Catalog.Existing(node.Name) != nil
	switch {
	case isTaken && b.saysIfNotExists(node):
		return
	case b.Seeding:
	case isTaken, !node.Holds(node.Start):
		panic(fault.Unsure("The database may refuse this sequence, for its name or its bounds.").At(node.Name.Span))
	}
	b.Store.Counters[name], b.Store.Sequences[name] = node.Start-node.Step, &node.Numbering
	b.apply(node)
}

func (b *batch) createView(node *tree.CreateView) {
	if !b.Seeding {
		b.vetView(node)
	}
	b.apply(node)
}

// fillsDeclaredColumns tells a new table whose query gives the values of its listed columns, by position.
func (b *batch) fillsDeclaredColumns(node *tree.CreateTable) bool {
	isUntyped := func(column *tree.ColumnDef) bool { return column.Type == nil }
	isDeclared := len(node.Columns) > 0 && !slices.ContainsFunc(node.Columns, isUntyped)
	isNew := b.Store.Catalog.Existing(node.Name) == nil
	return node.As != nil && isDeclared && isNew && b.Follows(dialect.BigQuery|dialect.Snowflake)
}

func (b *batch) createAndFill(node *tree.CreateTable) {
	empty := *node
	empty.As = nil
	b.apply(&empty)
	b.bindAndExecute(&tree.Insert{At: node.At, Table: &tree.Table{At: node.Name.At, Name: node.Name}, Source: node.As})
}

func (b *batch) drop(node *tree.DropTable) {
	for _, name := range node.Names {
		if table := b.Store.Catalog.Table(name); table != nil {
			if (table.View != nil) != node.View && !b.Seeding && !table.Incomplete {
				panic(fault.NotEmulated("dropping a view as a table, or a table as a view,").At(name.Span))
			}
			b.Store.Of(table).Drop()
		} else if !node.IfExists && !b.loading {
			b.Store.Find(name)
		}
	}
	b.apply(node)
}
