package execute

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap"
)

// defineInProgram is define, with the rules for T-SQL's temporary tables.
func (b *batch) defineInProgram(node tree.Statement) bool {
	created, creates := node.(*tree.CreateTable)
	if creates {
		b.admitTemporary(created.Name)
	}
	if !b.define(node) {
		return false
	}
	if creates {
		b.typeComputedColumns(created)
	}
	b.countedNothing()
	return true
}

func (b *batch) admitTemporary(name *tree.Name) {
	existing := b.Store.Catalog.Existing(name)
	switch {
	case existing == nil || !isSessionTable(existing) || b.Seeding:
	case slices.Contains(b.leftovers, existing.ID):
		panic(fault.Unsure("An earlier statement has left %s behind, and whether that lasts is up to the driver. "+
			"DROP TABLE IF EXISTS %[1]s, before it is created, settles it.", existing.Name).At(name.Span))
	case b.caller != nil:
		panic(fault.NotEmulated("a temporary table that hides another").At(name.Span))
	}
}

// createOnce refuses a text that creates a temporary table in two places, even with a DROP or an ELSE between them.
func (b *batch) createOnce(name *tree.Name) {
	if !strings.HasPrefix(name.Last().Name, "#") || b.Seeding {
		return
	}
	if slices.Contains(b.temporaries, key(name.String())) {
		panic(b.uncompiled(fault.Refusal(dialect.TableExists, fault.About{Table: name.String()}).At(name.Span)))
	}
	b.temporaries = append(b.temporaries, key(name.String()))
}

func isSessionTable(table *schema.Table) bool {
	return strings.HasPrefix(table.Name, "#") && !strings.HasPrefix(table.Name, "##")
}

func (b *batch) temporaryTables() (ids []int) {
	if b.Follows(dialect.Transact) && b.makesTemporary() {
		for _, table := range b.Store.Catalog.Tables() {
			if isSessionTable(table) {
				ids = append(ids, table.ID)
			}
		}
	}
	return ids
}

// makesTemporary spares the everyday text a look at all tables.
func (b *batch) makesTemporary() bool { return strings.Contains(b.script.SQL, "#") }

func (b *batch) noteTemporaryTables() {
	if ids := b.temporaryTables(); ids != nil && b.Purpose == tap.Step {
		b.leftovers = ids
	}
}

// ownSettings makes T-SQL's settings and temporary tables last until the function that it returns is called.
func (b *batch) ownSettings() (leave func()) {
	abortsOnError, identityInsert, before := b.abortsOnError, b.identityInsert, b.temporaryTables()
	return func() {
		b.abortsOnError, b.identityInsert = abortsOnError, identityInsert
		b.dropTables()
		for _, id := range b.temporaryTables() {
			if !slices.Contains(before, id) && b.Store.Intact() {
				b.dropTemporary(id)
			}
		}
	}
}

func (b *batch) dropTemporary(id int) {
	for _, table := range b.Store.Catalog.Tables() {
		if table.ID == id {
			b.Store.Discard(table)
			b.apply(&tree.DropTable{Names: []*tree.Name{{Parts: []*tree.Ident{{Name: table.Name}}}}})
		}
	}
}
