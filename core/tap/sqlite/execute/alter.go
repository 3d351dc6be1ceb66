package execute

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap/sqlite/engine"
	"sqlrehearse/core/tap/sqlite/store"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// alter writes a table's rows again under its new definition. A dump is trusted to meet the constraints that it adds.
func (b *batch) alter(node tree.Statement, name *tree.Name) {
	before := b.Store.Catalog.Table(name)
	change, isAlter := node.(*tree.AlterTable)
	if before == nil && (b.loading || isAlter && change.IfExists) {
		return // pg_dump says ALTER TABLE of sequences too
	}
	if !b.loading {
		b.Store.Find(name).RequireRows()
	}
	if !b.Seeding {
		b.Store.Catalog.Vet(before, node, b.saysIfNotExists(node))
	}
	if !b.Seeding && isAlter {
		b.vetAddedOptions(change)
	}
	after := b.apply(node)
	if !b.Seeding {
		b.vetTable(after, additionsOf(node))
	}
	if isAlter {
		b.vetNewDefaults(change, after)
	}
	switch {
	case after.View != nil, b.loading && after.Incomplete:
	case after.Incomplete:
		panic(fault.NotEmulated("this change to a table"))
	case b.needsRewrite(node) && b.Store.HasStorage(before):
		b.rewrite(b.Store.Of(before), b.Store.Of(after))
	}
	if isAlter {
		b.requireEmptyPartitions(change, after)
	}
}

func (b *batch) saysIfNotExists(node tree.Statement) bool {
	return slices.ContainsFunc(b.script.Tokens, func(token lexer.Token) bool {
		return token.Is("EXISTS") && node.Bounds().Contains(token.Span)
	})
}

// needsRewrite reports whether a change moves values, or must be tried on the rows that are there.
func (b *batch) needsRewrite(node tree.Statement) bool {
	if index, ok := node.(*tree.CreateIndex); ok {
		return index.Unique && !b.loading
	}
	change := node.(*tree.AlterTable)
	if len(change.Add)+len(change.Changes) > 0 || !b.loading && (len(change.Constraints) > 0 || change.PartitionBy != nil) {
		return true
	}
	return slices.ContainsFunc(change.Actions, func(action *tree.TableAction) bool {
		switch action.Kind {
		case tree.DropColumn, tree.RenameColumn, tree.RenameTable, tree.RestartIdentity:
			return true
		}
		return action.Kind == tree.EnableConstraint && !b.loading && !b.Follows(dialect.Transact)
	})
}

func (b *batch) rewrite(old, table *store.Table) {
	rows := old.Rows(engine.MaxRows)
	b.Writing = true
	table.Create()
	s := b.newStatement(b.lowerer())
	w := s.writer(table)
	w.rewriting, w.reserved.listedRows = true, int64(len(rows))
	sources := make([]int, len(table.Columns))
	for at, column := range table.Columns {
		sources[at] = slices.IndexFunc(old.Columns, func(other *schema.Column) bool { return other.ID == column.ID })
		if column.Identity != nil && sources[at] >= 0 {
			w.carryCounter(at, old.Name, old.Columns[sources[at]])
		}
	}
	for _, row := range rows {
		values, given := make([]value.Value, len(table.Columns)), make([]bool, len(table.Columns))
		for at, from := range sources {
			if from >= 0 {
				values[at], _ = b.Convert(row.Values[from], old.Types[from], table.Types[at], value.Store)
				given[at] = true
			}
		}
		w.fillNewColumns(values, given)
		w.complete(values, given)
		w.insert(values)
	}
	s.finish()
}

// fillNewColumns gives a new NOT NULL column without a default the empty value of its type, as MySQL does.
func (w *writer) fillNewColumns(values []value.Value, given []bool) {
	for at, column := range w.table.Columns {
		isComputed := column.Default != nil || column.Identity != nil || column.Generated != nil
		if given[at] || !column.NotNull || isComputed || !w.Follows(dialect.MySQL|dialect.MariaDB) {
			continue
		}
		switch t := w.table.Types[at]; {
		case t.Kind.IsNumeric():
			values[at], given[at] = w.As(value.Int(0), value.IntType, t), true
		case t.Kind == types.Text:
			values[at], given[at] = value.Text(""), true
		case t.Kind != types.Enum:
			panic(fault.NotEmulated("the value that a new NOT NULL column of this type starts with"))
		}
	}
}

// carryCounter keeps an identity column's last number through a change of name, unless the numbers start anew.
func (w *writer) carryCounter(at int, oldTable string, old *schema.Column) {
	column := w.table.Columns[at]
	last, started := w.Store.Counters[counterOf(oldTable, old)]
	delete(w.Store.Counters, counterOf(oldTable, old))
	if started && old.Identity != nil && old.Identity.Start == column.Identity.Start {
		w.Store.Counters[counterOf(w.table.Name, column)] = last
	}
}
