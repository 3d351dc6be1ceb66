// Package lower turns a plan's queries into SQLite's SQL, with a Go routine for every computed value, and runs them.
// It resolves no name and decides no type.
package lower

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/eval"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/tap/sqlite/engine"
	"sqlrehearse/core/tap/sqlite/store"
	"sqlrehearse/core/value"
)

// Lowerer lowers and runs the plans of one statement. It raises faults.
type Lowerer struct {
	*eval.Compiler
	// Lowered collects the queries that SQLite is given.
	Lowered []string
	// Before, if set, has the rows that queries are to read in the place of those that the statement has written.
	Before *store.Journal

	store    *store.Store
	routines []engine.Routine
	slots    map[*plan.Column]slot
	commons  map[*plan.CommonTable]commonTable
	// plainScans are those that read one table of SQLite's as it is.
	plainScans map[*plan.Scan]bool
	group      *group // of the query in hand; nil unless it groups
	aliases    int
	// budget bounds the SQL that is written, which can double with each level where a part is used twice.
	budget int

	// waiting are the plans whose constants are yet to be computed.
	waiting []*plan.Statement
	// unreached is the error of a constant that may never be needed.
	unreached *fault.Fault
	// earlyFilters are the queries that noteEarlyFilters has kept.
	earlyFilters []string
	// mayBeJoined is set inside a subquery or a join's filter that the database may compute for only some of its rows.
	mayBeJoined bool
}

// New returns a lowerer for a statement of some length in bytes.
func New(compiler *eval.Compiler, s *store.Store, length int) *Lowerer {
	return &Lowerer{
		Compiler:   compiler,
		store:      s,
		slots:      map[*plan.Column]slot{},
		commons:    map[*plan.CommonTable]commonTable{},
		plainScans: map[*plan.Scan]bool{},
		budget:     2_000_000 + 200*length,
	}
}

// Accept raises a plan's problem, if it has one. Its constants are computed before the first row is.
func (l *Lowerer) Accept(statement *plan.Statement) plan.Body {
	if statement.Problem != nil {
		panic(statement.Problem)
	}
	l.waiting = append(l.waiting, statement)
	return statement.Body
}

// ComputeConstants raises the errors that do not wait for a row.
func (l *Lowerer) ComputeConstants() {
	waiting := l.waiting
	l.waiting = nil
	for _, statement := range waiting {
		for _, constant := range statement.Upfront {
			l.computeUpfront(constant, statement)
		}
		for _, constant := range statement.Doubtful {
			if !fault.Try(func() { l.Compile(constant, withoutRow)() }) {
				panic(fault.Unsure("A constant in a branch raises an error, which may come even if no row takes that branch."))
			}
		}
	}
}

// withoutRow is for a value that may not need the columns which it names.
func withoutRow(*plan.Expr) eval.Func { return func() value.Value { return value.Null } }

func (l *Lowerer) computeUpfront(constant *plan.Expr, statement *plan.Statement) {
	failure := fault.Catch(func() { l.Compile(constant, nil)() })
	mayWait := l.Follows(dialect.MySQL|dialect.MariaDB) || l.Follows(dialect.Postgres) && constant.Volatility == plan.Stable
	switch {
	case failure == nil:
	case failure.Kind != fault.Skipped && l.Follows(dialect.Spark) && isQueryWithNull(statement):
		panic(fault.Unsure("A constant raises an error (%s), which a NULL beside it may spare.", failure.Message(l.Errors)).At(failure.Span))
	case failure.Kind == fault.Skipped || !mayWait:
		panic(failure)
	default: // the error may wait for a row that needs the value
		l.unreached = cmp.Or(l.unreached, failure)
	}
}

func isQueryWithNull(statement *plan.Statement) bool {
	_, isQuery := statement.Body.(*plan.Query)
	mayBeNull := func(e *plan.Expr) bool { return plan.HoldsNull(e) || plan.Has[plan.Try](e) }
	return isQuery && slices.ContainsFunc(statement.Upfront, mayBeNull)
}

// Finish gives up on a statement that has run to its end without needing a constant that raises an error.
func (l *Lowerer) Finish() {
	if f := l.unreached; f != nil {
		panic(fault.Unsure("A constant raises an error (%s), which may come even if no row needs it.", f.Message(l.Errors)).At(f.Span))
	}
}

// Rows runs a query.
func (l *Lowerer) Rows(q *plan.Query) [][]value.Value { return l.run(l.query(q)) }

func (l *Lowerer) run(sql string) [][]value.Value {
	l.ComputeConstants()
	if !slices.Contains(l.Lowered, sql) {
		l.Lowered = append(l.Lowered, sql)
	}
	rows := l.store.Query(sql, l.routines)
	l.testEarlyFilters()
	return rows
}

// Evaluator returns a function that computes expressions which read no source of their own.
func (l *Lowerer) Evaluator(items ...*plan.Expr) func() []value.Value {
	if slices.ContainsFunc(items, plan.Has[plan.Subquery]) {
		sql := l.query(&plan.Query{Items: items})
		return func() []value.Value { return l.run(sql)[0] }
	}
	computes := make([]eval.Func, len(items))
	for i, item := range items {
		computes[i] = l.Compile(item, nil)
	}
	return func() []value.Value {
		values := make([]value.Value, len(computes))
		for i, compute := range computes {
			values[i] = compute()
		}
		return values
	}
}

// Evaluate computes one such expression.
func (l *Lowerer) Evaluate(e *plan.Expr) value.Value { return l.Evaluator(e)()[0] }

// Value runs the plan of a program's expression.
func (l *Lowerer) Value(compute *plan.Compute) value.Value {
	if l.Follows(dialect.Postgres) { // which plans it as it does a query
		l.ComputeConstants()
	}
	return l.Evaluate(compute.Value)
}

// HoldRow makes some columns read a row that Go holds.
func (l *Lowerer) HoldRow(columns []*plan.Column, row *[]value.Value) {
	for i, column := range columns {
		l.Hold(column, func() value.Value { return (*row)[i] })
	}
}

// HoldStoredRow is HoldRow for a row that the schema may have given to its table.
func (l *Lowerer) HoldStoredRow(columns []*plan.Column, row *[]value.Value) {
	for i, column := range columns {
		table := l.store.Of(column.Table.Table)
		l.Hold(column, func() value.Value {
			table.RequireValues([]int{i})
			return (*row)[i]
		})
	}
}

func (l *Lowerer) alias() string {
	l.aliases++
	return "s" + strconv.Itoa(l.aliases)
}

func (l *Lowerer) spend(sql string) string {
	l.budget -= len(sql)
	if l.budget < 0 {
		panic(typing.TooLarge())
	}
	return sql
}

// call returns the SQL by which one of the engine's functions calls a routine.
func (l *Lowerer) call(function string, routine engine.Routine, args []string) string {
	l.routines = append(l.routines, routine)
	number := strconv.Itoa(len(l.routines) - 1)
	return function + "(" + strings.Join(append([]string{number}, args...), ", ") + ")"
}

func each(items []*plan.Expr, write func(*plan.Expr) string) []string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return written
}

func list(items []*plan.Expr, write func(*plan.Expr) string) string {
	return strings.Join(each(items, write), ", ")
}
