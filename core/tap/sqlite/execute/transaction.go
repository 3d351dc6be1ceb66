package execute

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap/sqlite/engine"
	"sqlrehearse/core/tap/sqlite/store"
	"sqlrehearse/core/text"
)

// transactionState is what an open transaction holds besides its save.
type transactionState struct {
	nested int    // how many more times T-SQL has begun it
	name   string // that T-SQL has given it
	// doomed is set when it can only be rolled back.
	doomed     bool
	savepoints []savepoint
	// ended counts the transactions that are over.
	ended int
	// pinned counts the statements and blocks that hold a save of their own, inside which no transaction can end.
	pinned int
	// isImplicit is set while a block or a call is the transaction, which begins anew after each COMMIT.
	isImplicit bool
}

type savepoint struct {
	name  string
	depth int
}

// Begin starts a transaction, unless one is open.
func (db *Database) Begin() {
	if db.transaction < 0 {
		db.transaction = db.Store.Save()
	}
}

// End commits or rolls back the open transaction. It raises the error of a deferred constraint, which undoes it.
func (db *Database) End(keep bool) {
	keep = keep && !db.aborted && !db.doomed
	var failure *fault.Fault
	for i := 0; keep && i < len(db.atCommit); i++ {
		failure = fault.Catch(db.atCommit[i])
		keep = failure == nil
	}
	if db.transaction >= 0 {
		db.Store.Release(db.transaction, keep)
		db.ended++
	}
	db.transaction, db.aborted, db.scripted, db.atCommit = -1, false, false, nil
	db.nested, db.name, db.doomed, db.savepoints = 0, "", false, nil
	if db.isImplicit {
		db.Begin()
	}
	if failure != nil {
		failure.Span = text.Span{} // which lay in an earlier statement
		panic(failure)
	}
}

// Failed notes that a statement has failed, which on some databases spoils its transaction.
func (db *Database) Failed() { db.aborted = db.transaction >= 0 && db.Writes.ErrorsAbort }

// stepInTransaction runs a statement of the request's own. Where a block or a call that fails leaves no change, but may
// commit on its way, it is a transaction or a part of one.
func (b *batch) stepInTransaction(node tree.Statement) (leaving exit) {
	switch node.(type) {
	case *tree.Block, *tree.If, *tree.While, *tree.For, *tree.CallProcedure, *tree.Dynamic:
		b.inBlock = true
	default:
		b.inBlock = false
	}
	if !b.inBlock || !b.Follows(dialect.Oracle|plpgsql) || b.isImplicit {
		return b.step(node)
	}
	wasOpen, done := b.transaction >= 0, false
	b.Begin()
	depth, ended := b.Store.Save(), b.ended
	b.isImplicit = !wasOpen || b.Follows(dialect.Oracle)
	defer func() {
		b.isImplicit = false
		switch {
		case !wasOpen:
			b.End(done)
		case b.ended == ended:
			b.Store.Release(depth, done)
			b.savepoints = slices.DeleteFunc(b.savepoints, func(s savepoint) bool { return s.depth > depth })
		case !done:
			b.End(false)
			b.Begin()
		}
	}()
	leaving, done = b.step(node), true
	return leaving
}

func (b *batch) transactionCount() int {
	switch {
	case b.isRolledBack():
		return 0
	case b.transaction >= 0:
		return 1 + b.nested
	}
	return min(b.triggerDepth(), 1)
}

func (b *batch) mayKeepWrites(table *schema.Table) bool {
	return table.NeverUndoes && b.Store.Written[table.ID]
}

func (b *batch) controlTransaction(node *tree.Transaction) {
	b.countedNothing()
	isTransact := b.Follows(dialect.Transact)
	switch at := b.savepointNamed(node.Name); {
	case isTransact && node.Action == tree.Rollback && b.triggerDepth() > 0 && at < 0:
		b.rollBackInTrigger()
	case b.pinned > 0, b.caller != nil && b.Follows(plpgsql) && !b.isImplicit:
		panic(fault.NotEmulated("controlling the transaction from this place"))
	case node.Action == tree.Begin:
		b.begin(node.Name)
	case b.transaction < 0:
		b.endNothing(node)
	case b.doomed && (node.Action != tree.Rollback || at >= 0):
		panic(b.uncommittable())
	case node.Action == tree.Rollback && slices.ContainsFunc(b.Store.Catalog.Tables(), b.mayKeepWrites):
		panic(fault.NotEmulated("a rollback after a write to a table without transactions"))
	case node.Action == tree.Save:
		b.savepoints = append(b.savepoints, savepoint{name: node.Name, depth: b.Store.Save()})
	case node.Action == tree.Commit && b.nested > 0:
		b.nested--
	case node.Action == tree.Commit:
		b.End(true)
	case at >= 0:
		b.leaveSavepoint(at, node.Action == tree.Release)
	case node.Name != "" && node.Name != b.name && isTransact:
		panic(b.failure(exception{number: 6401},
			"Cannot roll back %s. No transaction or savepoint of that name was found.", node.Name))
	case node.Name != "" && node.Name != b.name:
		panic(fault.NotEmulated("going back to %s, which is not known as a savepoint,", node.Name))
	default:
		b.keepingVariables(func() { b.End(false) })
	}
	if b.Follows(dialect.Oracle) {
		b.rowCount = 0
	}
}

func (b *batch) uncommittable() *fault.Fault {
	return b.failure(exception{number: 3930}, "The current transaction cannot be committed and cannot support operations "+
		"that write to the log file. Roll back the transaction.")
}

func (b *batch) begin(name string) {
	switch {
	case b.transaction < 0:
		b.name = name
	case b.Follows(dialect.Transact):
		b.nested++
	case b.Follows(mysql):
		b.End(true)
	}
	b.Begin()
	b.scripted, b.hasBegun = true, true
}

// endNothing is for a statement that finds no transaction. Unless this text has ended one, the driver may have one open.
func (b *batch) endNothing(node *tree.Transaction) {
	isTransact := b.Follows(dialect.Transact)
	switch {
	case isTransact && b.hasBegun && node.Action == tree.Commit:
		panic(b.failure(exception{number: 3902}, "The COMMIT TRANSACTION request has no corresponding BEGIN TRANSACTION."))
	case isTransact && b.hasBegun && node.Action == tree.Rollback:
		panic(b.failure(exception{number: 3903}, "The ROLLBACK TRANSACTION request has no corresponding BEGIN TRANSACTION."))
	case isTransact, node.Action >= tree.Save, node.Action == tree.Rollback && !b.hasBegun &&
		(len(b.written) > 0 || !b.isProgram()):
		panic(fault.NotEmulated("ending a transaction that this text has not begun"))
	}
}

func (b *batch) savepointNamed(name string) int {
	for at, s := range slices.Backward(b.savepoints) {
		if s.name == name {
			return at
		}
	}
	return -1
}

func (b *batch) leaveSavepoint(at int, keep bool) {
	left := b.savepoints[at]
	b.savepoints = b.savepoints[:at]
	if keep {
		b.Store.Release(left.depth, true)
		return
	}
	b.keepingVariables(func() { b.Store.Release(left.depth, false) })
	b.aborted = false
	if !b.Follows(dialect.Transact) {
		b.savepoints = append(b.savepoints, savepoint{name: left.name, depth: b.Store.Save()})
	}
}

// keepingVariables does a rollback, which leaves table variables as they are.
func (b *batch) keepingVariables(rollBack func()) {
	kept := map[*schema.Table][]store.Row{}
	for owner := b; owner != nil; owner = owner.caller {
		for _, table := range owner.tables {
			kept[table] = b.Store.Of(table).Rows(engine.MaxRows)
		}
	}
	rollBack()
	for table, rows := range kept {
		stored := b.Store.Of(table)
		stored.Empty()
		for _, row := range rows {
			stored.Update(row)
		}
	}
}
