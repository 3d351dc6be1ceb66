// Package execute runs the target's statements: it binds each, lowers its queries, and writes its rows one by one
// under the target's constraints.
package execute

import (
	"slices"

	"sqlrehearse/core/bind"
	"sqlrehearse/core/data"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/eval"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/tap/sqlite/lower"
	"sqlrehearse/core/tap/sqlite/store"
	"sqlrehearse/core/value"
)

// Database is an emulated database with its one connection.
type Database struct {
	*eval.Run
	Dialect *dialect.Dialect
	Store   *store.Store
	// Purpose says whose statements are running. Those of the schema are read as a dump is.
	Purpose tap.Purpose
	// Inferred is set when the schema's tables are our guess.
	Inferred bool

	transaction int  // the depth of its save, or -1
	scripted    bool // a statement began it, and not the platform
	aborted     bool
	atCommit    []func() // the checks of deferred constraints that have failed so far
	loading     bool     // a dump is being loaded
	keepsZero   bool     // the dump has said that 0 asks for no number
	// identityInsert is the ID of the table whose identity column takes values.
	identityInsert int
	inserts        []*preparedInsert

	session
	request
}

// New returns a database without tables.
func New(run *eval.Run, s *store.Store) *Database {
	db := &Database{Run: run, Dialect: s.Catalog.Dialect(), Store: s, transaction: -1, identityInsert: -1}
	db.startSession()
	return db
}

// Exec runs a text, and fills in its result. It raises the fault that ends it early.
func (db *Database) Exec(request tap.Request, result *tap.Result) {
	script, repeats := db.parse(request)
	b := db.newBatch(script, result)
	b.repeats = repeats
	b.params, b.isDriversCall = request.Params, request.Target != ""
	db.Purpose, db.Seeding = request.Purpose, request.Purpose == tap.Schema || request.Purpose == tap.Before
	db.Verifying = request.Purpose == tap.Verify
	for _, statement := range script.Statements {
		b.admit(statement)
	}
	isControl := func(s *parser.Statement) bool { return tree.ControlsTransaction(s.Tree) }
	if len(script.Statements) > 1 && db.Writes.ScriptsAreAtomic && !slices.ContainsFunc(script.Statements, isControl) {
		b.atomically(b.runRequest)
	} else {
		b.runRequest()
	}
}

func (b *batch) runAll() {
	defer b.dropTables()
	for _, statement := range b.script.Statements {
		b.declareAhead(statement.Tree)
	}
	for _, statement := range b.script.Statements {
		if statement.Tree != nil {
			if leaving := b.stepInTransaction(statement.Tree); leaving != nil {
				requireLanded(leaving)
				return
			}
		}
		b.params = b.params[min(statement.Params, len(b.params)):]
	}
}

func (b *batch) admit(statement *parser.Statement) {
	switch problem := statement.Problem; {
	case problem != nil && problem.Cause == parser.ClientCommand: // whether a client or a driver sends it is the check's to say
		panic(fault.NotEmulated("a line for the client program").At(problem.Span))
	case statement.Outcome == parser.Invalid:
		panic(fault.Reject("%s", problem.Message).At(problem.Span))
	case problem != nil:
		panic(fault.Unsure("%s", problem.Message).At(problem.Span))
	case b.Seeding:
		// The scenario's own SQL is not under test, so it may borrow another database's way.
	case statement.Lacking() != nil && !(statement.Lacking().Feature == dialect.PipesConcat && b.Dialect.Has(dialect.LogicalSymbols)):
		panic(fault.Reject("syntax error: %s is not supported", statement.Lacking().Feature).At(statement.Lacking().Span))
	case statement.Doubtful() != nil:
		panic(fault.NotEmulated("%s", statement.Doubtful().Feature).At(statement.Doubtful().Span))
	}
}

func (db *Database) atomically(work func()) {
	depth, done := db.Store.Save(), false
	db.pinned++
	defer func() {
		db.pinned--
		db.Store.Release(depth, done)
	}()
	work()
	done = true
}

// environment is what the next statement is bound against.
func (b *batch) environment() bind.Environment {
	return bind.Environment{
		Catalog:       b.catalog(),
		Session:       b.Session,
		SQL:           b.script.SQL,
		Params:        b.params,
		Resolve:       b.resolve,
		TakesIdentity: func(table *schema.Table) bool { return table.ID == b.identityInsert || b.Purpose == tap.Schema },
		Loading:       b.loading,
	}
}

func (b *batch) lowerer() *lower.Lowerer {
	return lower.New(eval.NewCompiler(b.Run, b.variables), b.Store, len(b.script.SQL))
}

// runSQL runs a statement that is not procedural.
func (b *batch) runSQL(node tree.Statement) {
	b.current = node
	failure := fault.Catch(func() { b.bindAndExecute(node) })
	b.current = nil
	if failure == nil {
		return
	}
	if failure.Kind != fault.Skipped && b.exceptionOf(failure).write == nil {
		b.exceptionOf(failure).write = node
	}
	panic(failure)
}

func (b *batch) bindAndExecute(node tree.Statement) {
	b.refuseMutatingTable(node)
	if b.defineInProgram(node) {
		return
	}
	b.callsFunction, b.Writing = false, false // the binder tells a write by itself
	bound := b.bind(node)
	if bound.Problem != nil {
		panic(b.uncompiled(bound.Problem))
	}
	b.hasUnchanged = false
	if _, reads := node.(*tree.Query); reads && b.callsFunction {
		b.atomically(func() { b.execute(bound) })
	} else {
		b.execute(bound)
	}
	b.counted(node, b.variables["@@ROWCOUNT"].Value.Int)
	b.splitFormatted(node)
}

// execute runs the plan of a query or a write.
func (b *batch) execute(bound *plan.Statement) {
	l := b.lowerer()
	defer func() { b.result.Lowered = append(b.result.Lowered, l.Lowered...) }()
	body := l.Accept(bound)
	query, reads := body.(*plan.Query)
	b.Writing = !reads
	var count int64
	if reads {
		rows := l.Rows(query)
		b.result.Rows, count = b.rows(query.Names, query.Items, rows), int64(len(rows))
	} else {
		s := b.newStatement(l)
		if failure := fault.Catch(func() { b.atomically(func() { s.writeFollowed(body) }) }); failure != nil {
			panic(s.unlessKept(failure))
		}
		b.result.Affected, count = b.result.Affected+s.affected, s.affected
	}
	b.variables["@@ROWCOUNT"] = &eval.Variable{Type: value.IntType, Value: value.Int(count)}
}

// evaluate computes a value that reads no table of its own. It also returns the value's expression.
func (b *batch) evaluate(x tree.Expr, finish bind.Finish) (value.Value, *plan.Expr) {
	l := b.lowerer()
	compute := l.Accept(bind.Expression(b.environment(), x, finish)).(*plan.Compute)
	return l.Value(compute), compute.Value
}

func (b *batch) rows(names []string, items []*plan.Expr, values [][]value.Value) *tap.Rows {
	b.resultSets++
	b.selected = &resultSet{names: names, items: items, rows: values}
	rows := &tap.Rows{Columns: names, Cells: make([][]*data.Value, len(values))}
	for _, item := range items {
		rows.Kinds = append(rows.Kinds, typing.ResultKind(item))
		b.selected.origins = append(b.selected.origins, b.placeInRequest(item.Origin))
	}
	for i, row := range values {
		rows.Cells[i] = make([]*data.Value, len(row))
		for at, v := range row {
			rows.Cells[i][at] = b.Cell(v, items[at].Type)
		}
	}
	return rows
}
