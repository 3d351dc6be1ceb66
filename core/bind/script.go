package bind

import (
	"slices"
	"strings"
	"time"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// Against returns the environment of a connection in UTC. The catalog is nil when nothing is known about the database.
func Against(d *dialect.Dialect, catalog *schema.Catalog) Environment {
	if catalog == nil {
		catalog = schema.New(d, "")
		catalog.Incomplete = true
	}
	return Environment{Catalog: catalog, Session: value.Session{Semantics: &d.Semantics, Zone: time.UTC}}
}

// Script binds each valid statement of a script against the tables and variables that the earlier ones leave behind.
func Script(env Environment, script *parser.Script) *Bound {
	env.SQL = script.SQL
	b := newBinder(env)
	b.names = newRecorder(b)
	for _, statement := range script.Statements {
		if statement.Outcome == parser.Valid {
			b.scripted(statement.Tree)
		} else {
			b.unreadVariables, b.names.isDoubtful = true, true
		}
		if b.catalog.MayBeChangedBy(statement) {
			b.ownCatalog().Follow(script, statement)
		}
		b.env.Params = b.env.Params[min(statement.Params, len(b.env.Params)):]
	}
	return b.names.finish()
}

// mayDefine spares the catalog a copy for the everyday statement.
func (b *binder) ownCatalog() *schema.Catalog {
	if b.catalog == b.env.Catalog {
		b.catalog = b.catalog.Clone()
	}
	return b.catalog
}

// implicitVariables are those that some procedural language declares by itself.
const implicitVariables = "FOUND SQLSTATE SQLCODE SQLERRM SQLROWCOUNT SQLFOUND SQLNOTFOUND SQLID SQL%ROWCOUNT SQL%FOUND SQL%NOTFOUND"

// scripted binds a statement of a script, or those inside it.
func (b *binder) scripted(node tree.Statement) {
	switch node := node.(type) {
	case *tree.Block:
		b.scriptedBlock(node)
	case *tree.If:
		b.scriptedCondition(node.Cond)
		b.noteTestedTables(node.Cond)
		b.scriptedEach(slices.Concat(node.Then, node.Else))
	case *tree.While:
		b.scriptedCondition(node.Cond)
		b.scriptedEach(node.Body)
	case *tree.For:
		b.names.isDoubtful = true
		b.declare(node.Variable, &types.Type{})
		if node.Query != nil {
			b.scripted(node.Query)
		}
		b.scriptedEach(node.Body)
	case *tree.Declare:
		for _, variable := range node.Variables {
			b.scriptedDeclaration(variable)
		}
	case *tree.SetVariable:
		b.scriptedAssignment(node.Name, node.Value)
	case *tree.Capture:
		b.scripted(node.Source)
		b.names.isDoubtful = true
		if node.Creates {
			b.ownCatalog().Incomplete = true
		}
	case *tree.Dynamic:
		b.names.isDoubtful, b.ownCatalog().Incomplete = true, true
	case *tree.Jump, *tree.Return, *tree.Raise, *tree.UseCursor:
		b.names.isDoubtful = true
	case *tree.SetIdentityInsert:
		b.env.TakesIdentity = func(*schema.Table) bool { return true }
	case *tree.Transaction, *tree.SetOption, *tree.Print, *tree.CreateIndex, *tree.DropTable:
	default:
		b.names.addPlan(b.plan(node, func() plan.Body { return b.statement(nil, node).body }))
	}
}

func (b *binder) scriptedBlock(node *tree.Block) {
	// Where a variable and a column share a name, only the run knows which is meant.
	b.names.isDoubtful = b.names.isDoubtful || node.Handlers != nil || node.Extras != nil || !b.dialect.Has(dialect.TransactSQL)
	if !b.dialect.Has(dialect.TransactSQL) {
		for name := range strings.FieldsSeq(implicitVariables + " " + node.Label) {
			b.declare(name, &types.Type{})
		}
	}
	b.scriptedEach(node.Body)
	for _, handler := range node.Handlers {
		b.scriptedEach(handler.Body)
	}
}

func (b *binder) scriptedDeclaration(variable *tree.Declared) {
	t := b.catalog.TypeOf(variable.Type)
	b.declare(variable.Name, &t)
	b.scriptedAssignment(variable.Name, variable.Value)
	switch {
	case variable.Table != nil:
		b.ownCatalog().Apply(variable.Table)
	case variable.Cursor != nil:
		b.names.isDoubtful, b.unreadVariables = true, b.unreadVariables || b.dialect.Semantics.Follows(dialect.Oracle) // c%FOUND
		b.scripted(variable.Cursor)
	case variable.Routine != nil:
		b.unreadVariables = true // a function is called without parentheses
	}
}

func (b *binder) scriptedEach(body []tree.Statement) {
	for _, statement := range body {
		b.scripted(statement)
		if _, creates := statement.(*tree.CreateTable); creates {
			b.ownCatalog().Apply(statement)
		}
	}
}

func (b *binder) scriptedValue(x tree.Expr, finish func(*plan.Expr) *plan.Expr) {
	b.names.addPlan(b.plan(x, func() plan.Body {
		return &plan.Compute{Value: finish(b.expr(&scope{clause: Tableless}, x))}
	}))
}

func (b *binder) scriptedCondition(x tree.Expr) {
	if x != nil {
		b.scriptedValue(x, func(e *plan.Expr) *plan.Expr { return b.AsCondition(e) })
	}
	b.names.isDoubtful = true
}

func (b *binder) scriptedAssignment(name string, x tree.Expr) {
	if b.variables[strings.ToUpper(name)] == nil {
		b.declare(name, &types.Type{})
	}
	if x == nil {
		return
	}
	b.scriptedValue(x, func(e *plan.Expr) *plan.Expr { return e })
	variable := b.variables[strings.ToUpper(name)]
	variable.feeds = append(variable.feeds, x)
	b.names.note(x, Site{Role: Stored, Column: name, Type: *variable.value.Type})
}

func (b *binder) declare(name string, t *types.Type) {
	key := strings.ToUpper(name)
	variable := &column{name: name, value: &plan.Expr{Op: plan.Variable{Name: key}, Type: t, Volatility: plan.Stable}}
	if t.Kind == types.Unknown {
		variable.doubt = "the variable " + name
	}
	b.variables[key] = variable
}

// bound is a statement's plan, with the columns of the rows that it gives.
type bound struct {
	body plan.Body
	shape
}

func (b *binder) statement(outer *scope, node tree.Statement) bound {
	b.visited[node] = true
	if query, ok := node.(*tree.Query); ok {
		r := b.query(outer, query)
		return bound{body: r.query, shape: r.shape}
	}
	b.Writing = true
	switch node := node.(type) {
	case *tree.Insert:
		return b.insert(outer, node)
	case *tree.CopyRows:
		return b.insert(outer, asInsert(node))
	case *tree.InsertAll:
		return b.insertAll(outer, node)
	case *tree.Update:
		return b.update(outer, node)
	case *tree.Delete:
		return b.delete(outer, node)
	case *tree.Merge:
		return b.merge(outer, node)
	case *tree.Truncate:
		return b.truncate(node)
	}
	b.failAt(node, fault.NotEmulated("this statement"))
	b.skimStatement(outer, node)
	return bound{shape: anyShape}
}

// skimStatement resolves the names in a statement that has no plan.
func (b *binder) skimStatement(outer *scope, node tree.Statement) {
	switch node := node.(type) {
	case *tree.CreateTable:
		if node.As != nil {
			b.query(outer, node.As)
		}
	case *tree.CreateView:
		b.query(outer, node.Query)
	case *tree.CallProcedure:
		b.skim(&scope{parent: outer, clause: Tableless, murky: true}, node)
	case *tree.Other:
		mayDeclare := node.Class == tree.Command || strings.Contains(node.Kind, "DECLARE") || strings.Contains(node.Kind, "VAR")
		b.unreadVariables = b.unreadVariables || mayDeclare
	}
}
