package execute

import (
	"cmp"

	"sqlrehearse/core/data"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan/eval"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/text"
)

// Limits on one request's programs.
const (
	maxRounds = 20_000 // of all its loops together
	maxDepth  = 30     // of calls and triggers inside each other
)

// The databases that share a procedural language.
const (
	plpgsql = dialect.Postgres | dialect.Redshift
	mysql   = dialect.MySQL | dialect.MariaDB
)

// request is the state that all the batches of one request share.
type request struct {
	rounds, resultSets int
	// requestAt is the place of the statement of the request's own text that is running.
	requestAt text.Span
	// origins are the literals of the request's text that variables have taken their values from.
	origins map[text.Span]bool
	// pasted has, for a variable, those of the literals whose text it holds as it is.
	pasted map[*eval.Variable][]text.Span
	errors map[*fault.Fault]*exception
	// reported is the first error that T-SQL has sent to the client before it went on.
	reported *fault.Fault
	trying   int  // how many TRY blocks are open
	hasBegun bool // a transaction
	// isDriversCall is set when the driver makes the call, and supplies its OUT parameters.
	isDriversCall bool
	// written counts the statements that have written to each table.
	written map[int]int
	// repeats is set when the text is a prepared INSERT with another row.
	repeats *preparedInsert
}

// batch is one text on its way through the database: the request's own, a routine's, a trigger's, or dynamic SQL.
type batch struct {
	*Database
	script *parser.Script
	params []*data.Value
	result *tap.Result
	// variables are those that bound statements read, by the names in their plans.
	variables map[string]*eval.Variable

	caller *batch // nil for the request's own
	depth  int
	// title names a routine or a trigger of the schema: "the procedure save_order".
	title      string
	routine    *tree.Routine
	parameters []*declared   // of a function
	home       []*tree.Ident // the schema where bare names lie, if that is not the connection's
	// inRequest is set when the spans of its text are those of the request's.
	inRequest bool
	event     *event // that has fired the trigger

	names map[string]*declared // by their names in upper case
	given map[tree.Expr]*declared
	// placeholders are the values that dynamic SQL is given.
	placeholders map[*tree.Param]*declared
	tables       []*schema.Table // that only this batch sees
	temporaries  []string        // the names of those that its text creates
	guards       []*tree.Block   // the open blocks that have handlers, outermost first
	// handling is the error whose handler is running.
	handling *exception

	inBlock       bool           // the request's own statement at hand is one
	current       tree.Statement // the query or write that is running
	capturing     bool           // its rows do not go to the client
	callsFunction bool
	selected      *resultSet
	returned      *declared
	found         bool   // PL/pgSQL's FOUND
	scopeIdentity *int64 // nil until it inserts
}

func (db *Database) newBatch(script *parser.Script, result *tap.Result) *batch {
	db.request = request{
		origins: map[text.Span]bool{}, pasted: map[*eval.Variable][]text.Span{},
		errors: map[*fault.Fault]*exception{}, written: map[int]int{},
	}
	b := db.emptyBatch(script, result)
	b.inRequest = true
	return b
}

func (db *Database) emptyBatch(script *parser.Script, result *tap.Result) *batch {
	return &batch{
		Database: db, script: script, result: result,
		variables: map[string]*eval.Variable{}, names: map[string]*declared{}, given: map[tree.Expr]*declared{},
	}
}

// child returns a batch that this one runs.
func (b *batch) child(script *parser.Script) *batch {
	if b.depth >= maxDepth {
		panic(fault.Unsure("Calls and triggers nest more than %d deep.", maxDepth))
	}
	inner := b.emptyBatch(script, b.result)
	inner.caller, inner.depth = b, b.depth+1
	return inner
}

func (b *batch) catalog() *schema.Catalog { return b.Store.Catalog.Inside(b.home, b.tables) }

// enter does the work of a child. What that reports about its own text is moved to the place of the call.
func (b *batch) enter(work func()) {
	at, writing, coerced := b.At, b.Writing, b.Coerced
	defer func() { b.At, b.Writing, b.Coerced = at, writing, coerced }()
	b.Coerced = func(coercion tap.Coercion) {
		coercion.Span = b.placeInRequest(coercion.Span)
		coerced(coercion)
	}
	if b.caller.caller == nil {
		b.requestAt = at
	}
	swallowed := b.result.Swallowed
	failure := fault.Catch(work)
	if handled := b.result.Swallowed; handled != swallowed {
		handled.Span = cmp.Or(b.placeInRequest(handled.Span), at)
	}
	if failure == nil {
		return
	}
	failure = b.aboutRoutine(failure.At(b.At))
	failure.Span = cmp.Or(b.placeInRequest(failure.Span), at)
	panic(failure)
}

// placeInRequest returns a span of the batch if it is one of the request's text, and otherwise an empty one.
func (b *batch) placeInRequest(span text.Span) text.Span {
	if b.inRequest || b.origins[span] {
		return span
	}
	return text.Span{}
}

// aboutRoutine says where a routine of the schema could not be followed. The database has taken its definition,
// so what we find wrong with its names or syntax is a gap in the schema or in the emulation.
func (b *batch) aboutRoutine(failure *fault.Fault) *fault.Fault {
	known := b.errors[failure]
	isGap := failure.Kind == fault.Skipped || known != nil && known.uncompiledIn == b
	if b.title == "" || !isGap {
		return failure
	}
	return fault.Unsure("%s cannot be run here. %s", b.title, text.Sentence(failure.Message(b.Errors)))
}

// within reports whether the batch, or one that it was called from, passes a test.
func (b *batch) within(test func(*batch) bool) bool {
	return b != nil && (test(b) || b.caller.within(test))
}

// admitProgram returns the tree of a routine or a block that is understood in full.
func admitProgram(script *parser.Script) tree.Statement {
	statement := script.Statements[0]
	if problem := statement.Problem; problem != nil {
		panic(fault.Unsure("%s", problem.Message).At(problem.Span))
	}
	if use := cmp.Or(statement.Lacking(), statement.Doubtful()); use != nil {
		panic(fault.NotEmulated("%s", use.Feature).At(use.Span))
	}
	return statement.Tree
}
