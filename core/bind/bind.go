// Package bind turns a statement's tree into a plan: it resolves each name against a catalog, and types each expression
// by a dialect's rules. The check, inference and the run all use it.
//
// Binding never stops early. The first fault becomes the plan's problem, and what failed is then taken for NULL,
// so that every name in the statement is still resolved. A name is called unknown only when everything that it could
// refer to is known.
package bind

import (
	"cmp"

	"sqlrehearse/core/data"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// Environment is what a statement is bound against.
type Environment struct {
	Catalog *schema.Catalog
	Session value.Session
	SQL     string        // the text that the tree's spans lie in
	Params  []*data.Value // for the statement's placeholders
	// Variables has the types of those in reach, by their names in upper case.
	Variables map[string]*types.Type
	// TakesIdentity reports whether the session lets statements give values to a table's identity column.
	TakesIdentity func(*schema.Table) bool
	// Resolve gives the values that only a running program knows. It may be nil.
	Resolve Resolver
	// Loading is set for the statements of a dump.
	Loading bool
}

type binder struct {
	*typing.Builder
	env       Environment
	dialect   *dialect.Dialect
	catalog   *schema.Catalog
	variables map[string]*column
	// unreadVariables is set once something that we do not read may have declared a variable.
	unreadVariables bool
	// testedTables holds the names, in lower case, whose existence a condition has asked about.
	testedTables []string
	// names is nil unless the uses of names are wanted.
	names *recorder

	statementState
}

// statementState starts anew with each statement.
type statementState struct {
	root    tree.Node
	problem *fault.Fault
	visited map[tree.Node]bool
	// reads lists the columns that have been read, so that a subquery can tell those of outer queries.
	reads []read
	depth int // of the query in hand
	// volatiles counts the volatile expressions.
	volatiles int
	// changingScans counts the uses of common tables that hold one, where each use may compute it again.
	changingScans int
	logins        int // the stand-ins for a connection's names
	// inDefinition is set inside a table's or a view's own text, whose spans are not in the statement.
	inDefinition bool
	views        int // how many are being expanded
	expansions   int
	sequences    []string // that NEXT VALUE FOR has named

	outermostWith *tree.With
	commonWrites  []*commonTable
	lastInsert    *filling
}

type read struct {
	value *plan.Expr
	depth int
}

func newBinder(env Environment) *binder {
	b := &binder{env: env, dialect: env.Catalog.Dialect(), catalog: env.Catalog, variables: map[string]*column{}}
	for name, t := range env.Variables {
		b.declare(name, t)
	}
	return b
}

// Statement binds a query or a write.
func Statement(env Environment, node tree.Statement) *plan.Statement {
	b := newBinder(env)
	return b.plan(node, func() plan.Body { return b.statement(nil, node).body })
}

// Finish makes of a bound expression what its place needs.
type Finish func(*typing.Builder, *plan.Expr) *plan.Expr

// Expression binds a value that reads no table of its own, as in IF or SET.
func Expression(env Environment, x tree.Expr, finish Finish) *plan.Statement {
	b := newBinder(env)
	return b.plan(x, func() plan.Body { return &plan.Compute{Value: finish(b.Builder, b.expr(&scope{}, x))} })
}

func (b *binder) plan(node tree.Node, build func() plan.Body) *plan.Statement {
	session := b.env.Session
	session.At = node.Bounds()
	b.Builder = &typing.Builder{Session: &session}
	b.statementState = statementState{root: node, visited: map[tree.Node]bool{}, outermostWith: withOf(node)}
	var body plan.Body
	b.try(func() { body = b.together(build()) })
	return &plan.Statement{Problem: b.problem, Body: body, Upfront: b.Folded(), Doubtful: b.Doubtful}
}

// fail notes a fault, which counts only if it is the first.
func (b *binder) fail(f *fault.Fault) {
	if b.catalog.Inferred && f.Kind == fault.Refused && f.Condition == dialect.ValueCount {
		f = fault.Unsure("How many columns * stands for is not known without the schema.").At(f.Span)
	}
	if b.inDefinition {
		f.Span = b.At
	}
	b.problem = cmp.Or(b.problem, f.At(b.At))
}

// failAt is fail for a fault that lies in a node.
func (b *binder) failAt(node tree.Node, f *fault.Fault) {
	if !b.inDefinition {
		f.At(node.Bounds())
	}
	b.fail(f)
}

// try runs work that may raise a fault, and reports whether it came to its end.
func (b *binder) try(work func()) bool {
	f := fault.Contain(work)
	if f != nil {
		b.fail(f)
	}
	return f == nil
}

// enter makes a node the place of what is built and of what fails, until the function that it returns is called.
func (b *binder) enter(node tree.Node) (leave func()) {
	outer := b.At
	if !b.inDefinition {
		b.At = node.Bounds()
	}
	return func() { b.At = outer }
}

// unread gives up on constructs that have no node of their own, unless they are hints. It reports whether there are any.
// They may bring names of their own.
func (b *binder) unread(extras []*tree.Extra) bool {
	found := false
	for _, extra := range extras {
		if !extra.IsHint {
			b.failAt(extra, fault.NotEmulated("%s", extra.Name))
			found = true
		}
	}
	return found
}

// skim resolves the names inside a node that could not be bound, except where that has been done.
func (b *binder) skim(s *scope, root tree.Node) {
	if _, isExtra := root.(*tree.Extra); isExtra {
		s = &scope{parent: s, murky: true}
	}
	tree.Inspect(root, func(node tree.Node) bool {
		if node == root {
			return true
		}
		if b.visited[node] {
			return false
		}
		switch node := node.(type) {
		case *tree.Literal:
		case tree.Statement:
			b.statement(s, node)
		case *tree.Extra:
			b.skim(s, node)
		case tree.Expr:
			b.expr(s, node)
		default:
			return true
		}
		return false
	})
}

func (b *binder) skimExtras(s *scope, extras []*tree.Extra) {
	for _, extra := range extras {
		if !extra.IsHint {
			b.skim(s, extra)
		}
	}
}

func (b *binder) key(name *tree.Ident) string { return b.dialect.NameKey(name.Name, name.Quoted()) }

func (b *binder) fold(name *tree.Ident) string { return b.dialect.Fold(name.Name, name.Quoted()) }

// written returns a node's text, or "" if that is not at hand.
func (b *binder) written(node tree.Node) string {
	if b.inDefinition || node.Bounds().End > len(b.env.SQL) {
		return ""
	}
	return node.Bounds().Of(b.env.SQL)
}

// rejectOn returns an error that some databases are known to raise. On the others, we cannot tell.
func (b *binder) rejectOn(known dialect.Family, message string) *fault.Fault {
	if b.Follows(known) {
		return fault.Reject("%s", message)
	}
	return fault.Unsure("Some databases refuse this: %s.", message)
}
