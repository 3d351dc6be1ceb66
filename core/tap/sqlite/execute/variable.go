package execute

import (
	"slices"
	"strconv"
	"strings"

	"sqlrehearse/core/bind"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/eval"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/text"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// declared is what a name stands for in a program. It is a variable if it has a Type.
type declared struct {
	eval.Variable
	name string
	// origin is the literal of the request's text that the value came from, if any.
	origin text.Span
	// doubt names, as a sentence's subject, what is not emulated about using it.
	doubt             string
	constant, notNull bool
	// adapts is set when it takes the type of each value.
	adapts bool

	declaration *tree.Declared

	table     *schema.Table
	tableType *tree.CreateTable // that the table is declared by, if any
	rows      *resultSet        // of Snowflake's RESULTSET, once it has any
	record    *record
	cursor    *cursor
	exception *tree.Exception
	routines  []*callee
}

// record is a row with named fields. Unless it is typed, it takes the shape of each row that it is given.
type record struct {
	fields          []*declared
	isTyped, isNull bool
}

func key(name string) string { return strings.ToUpper(name) }

func newVariable(name string, t *types.Type) *declared {
	return &declared{name: name, Variable: eval.Variable{Type: t}}
}

func known(v value.Value, t *types.Type) *declared {
	return &declared{Variable: eval.Variable{Type: t, Value: v}}
}

func (r *record) field(name string) *declared {
	for _, field := range r.fields {
		if strings.EqualFold(field.name, name) {
			return field
		}
	}
	return nil
}

// recordOf returns a record with a table's columns. The row may be nil.
func (b *batch) recordOf(table *schema.Table, row []value.Value) *record {
	r := &record{isTyped: true, isNull: row == nil}
	for at, t := range plan.TableOf(table, b.Dialect).Types {
		field := newVariable(table.Columns[at].Name, t)
		if row != nil {
			field.Value = row[at]
		}
		r.fields = append(r.fields, field)
	}
	return r
}

// whole returns a record as one value.
func (r *record) whole() *declared {
	whole := newVariable("", &types.Type{Kind: types.Struct, Name: "RECORD"})
	var values []value.Value
	for _, field := range r.fields {
		if field.doubt != "" || field.Type.Kind == types.Unknown {
			whole.doubt = "the value of " + field.name
		}
		whole.Type.Fields = append(whole.Type.Fields, types.Field{Name: field.name, Type: *field.Type})
		values = append(values, field.Value)
	}
	if !r.isNull {
		whole.Value = value.List(values)
	}
	return whole
}

// lookUp returns the variable, or the record's field, of a name. It may return nil.
func (b *batch) lookUp(name string) *declared {
	if b.Follows(mysql) && strings.HasPrefix(name, "@") {
		return b.userVariables[key(name)]
	}
	owner, field, isField := strings.Cut(name, ".")
	found := b.names[key(owner)]
	switch {
	case !isField:
		return found
	case found != nil && found.record != nil:
		return found.record.field(field)
	case found == nil && b.routine != nil && strings.EqualFold(owner, b.routine.Name) && !b.Follows(mysql):
		return b.parameter(field)
	}
	return nil
}

// parameter returns the routine's parameter of a name, unless a variable hides it.
func (b *batch) parameter(name string) *declared {
	found := b.names[key(name)]
	if found == nil || !slices.Contains(b.routine.Parameters, found.declaration) {
		return nil
	}
	return found
}

// declareAhead does for a T-SQL batch what its compilation does: a variable exists from its DECLARE on, whether or
// not that is reached, and the whole batch is refused for one that is declared twice or not at all.
func (b *batch) declareAhead(root tree.Statement) {
	if !b.Follows(dialect.Transact) || root == nil {
		return
	}
	tree.Inspect(root, func(node tree.Node) bool {
		var used []string
		switch node := node.(type) {
		case *tree.Other:
			if node.Kind == "DECLARE" {
				panic(fault.NotEmulated("this form of DECLARE").At(node.Span))
			}
		case *tree.CreateTable:
			b.createOnce(node.Name)
		case *tree.Declared:
			b.declareOnce(node)
		case *tree.Variable:
			used = []string{node.Name}
		case *tree.SetVariable:
			used = []string{node.Name}
		case *tree.Capture:
			if used = node.Variables; node.Creates {
				b.createOnce(node.Table)
			}
		}
		for _, name := range used {
			if b.names[key(name)] == nil && strings.HasPrefix(name, "@") && !strings.HasPrefix(name, "@@") {
				panic(b.uncompiled(fault.Reject("Msg 137: Must declare the scalar variable %q.", name).At(node.Bounds())))
			}
		}
		return true
	})
}

func (b *batch) declareOnce(node *tree.Declared) {
	switch {
	case node.Cursor != nil:
	case b.names[key(node.Name)] != nil:
		panic(b.uncompiled(fault.Reject("Msg 134: The variable name '%s' has already been declared. "+
			"Variable names must be unique within a query batch or stored procedure.", node.Name).At(node.Span)))
	case node.Type != nil && b.title == "" && dialect.Listed("TEXT NTEXT IMAGE", node.Type.Name):
		panic(b.uncompiled(fault.Reject("Msg 2739: The text, ntext, and image data types are invalid for local variables.").At(node.Span)))
	default:
		b.names[key(node.Name)] = b.newDeclared(node)
	}
}

func (b *batch) declare(node *tree.Declared) {
	variable := b.names[key(node.Name)]
	if node.Unread != "" {
		panic(fault.NotEmulated("%s", node.Unread).At(node.Span))
	}
	if node.Routine != nil {
		b.declareRoutine(node.Routine)
		return
	}
	if variable == nil || variable.declaration != node || !b.Follows(dialect.Transact) {
		variable = b.newDeclared(node)
	}
	if node.Value != nil {
		b.assign(variable, node.Value)
		b.countedAssignment()
	}
	variable.constant, variable.adapts = node.Constant, false
	b.names[key(node.Name)] = variable
}

func (b *batch) newDeclared(node *tree.Declared) *declared {
	d := &declared{name: node.Name, declaration: node, notNull: node.NotNull, exception: node.Exception}
	switch {
	case node.Exception != nil:
	case node.Table != nil:
		d.table = b.declareTable(node.Table)
	case b.Store.Catalog.TableType(node.Type) != nil:
		d.tableType = b.Store.Catalog.TableType(node.Type)
		named := *d.tableType
		named.Name = &tree.Name{Parts: []*tree.Ident{{Name: node.Name}}}
		d.table = b.declareTable(&named)
	case node.Cursor != nil:
		d.cursor = &cursor{query: node.Cursor, isLive: node.IsLive}
	case node.IsRecord && node.Like == nil:
		d.record = &record{isNull: true}
	case node.IsRecord && b.lookUp(node.Like.String()) != nil: // a cursor's row
		d.record = &record{isNull: true}
	case node.IsRecord:
		d.record = b.recordOf(b.storedTable(node.Like), nil)
	case node.Like != nil:
		d.Type = b.typeLike(node.Like)
	case node.Type == nil:
		d.Type, d.adapts = value.NullType, true
	default:
		d.Type = b.typeOf(node.Type)
		typing.VetLength(&b.Session, d.Type)
	}
	return d
}

func (b *batch) storedTable(name *tree.Name) *schema.Table {
	table := b.catalog().Table(name)
	if table == nil || table.Incomplete || table.View != nil {
		panic(fault.Unsure("The definition of %s is not known.", name).At(name.Span))
	}
	return table
}

func (b *batch) typeLike(name *tree.Name) *types.Type {
	if variable := b.lookUp(name.String()); variable != nil && variable.Type != nil {
		return variable.Type
	}
	if len(name.Parts) > 1 {
		table := b.storedTable(&tree.Name{At: name.At, Parts: name.Qualifier()})
		if at := slices.Index(table.Columns, table.Column(name.Last())); at >= 0 {
			return plan.TableOf(table, b.Dialect).Types[at]
		}
	}
	panic(fault.NotEmulated("the type of %s", name).At(name.Span))
}

func (b *batch) typeOf(written *tree.Type) *types.Type {
	t := b.Store.Catalog.TypeOf(written)
	switch {
	case !b.Follows(dialect.Oracle):
	case dialect.Listed("PLS_INTEGER BINARY_INTEGER", written.Name):
		t = b.Dialect.TypeNamed("INTEGER")
	case written.Name == "BOOLEAN":
		return value.BooleanType
	}
	if t.Kind == types.Unknown {
		t.Name = written.Name
	}
	return &t
}

// read returns the expression for a variable's value.
func (b *batch) read(name string, variable *declared) *plan.Expr {
	if variable.record != nil {
		variable = variable.record.whole()
	}
	switch {
	case variable.doubt != "":
		panic(fault.NotEmulated("%s", variable.doubt))
	case variable.Type == nil:
		panic(fault.NotEmulated("using %s as a value", name))
	case variable.Type.Kind == types.Unknown && variable.Type != value.NullType:
		panic(fault.NotEmulated("the type of %s (%s)", name, variable.Type.Name))
	}
	b.variables[key(name)] = &variable.Variable
	return &plan.Expr{Op: plan.Variable{Name: key(name)}, Type: variable.Type, Volatility: plan.Stable,
		Origin: variable.origin}
}

// expressionFor returns an expression that stands, in the statement at hand, for a value of another's.
func (b *batch) expressionFor(variable *declared) tree.Expr {
	x := &tree.Variable{At: tree.At{Span: b.At}, Name: "value " + strconv.Itoa(len(b.given))}
	b.given[x] = variable
	return x
}

func (b *batch) setVariable(node *tree.SetVariable) {
	x := node.Value
	if node.Op != "=" {
		own := &tree.Variable{At: node.At, Name: node.Name}
		x = &tree.Binary{At: node.At, Op: strings.TrimSuffix(node.Op, "="), Left: own, Right: x}
	}
	b.assign(b.receiver(node.Name), x)
	b.countedAssignment()
}

// receiver returns the variable that a statement gives a value.
func (b *batch) receiver(name string) *declared {
	variable := b.lookUp(name)
	if variable == nil && b.Follows(mysql) && strings.HasPrefix(name, "@") {
		variable = &declared{name: name, adapts: true, doubt: "the variable " + name}
		b.userVariables[key(name)] = variable
	}
	if variable == nil {
		panic(fault.NotEmulated("setting %s, which this text does not declare,", name))
	}
	return variable
}

// assign gives a variable, which may be another batch's, the value of an expression of this one.
func (b *batch) assign(variable *declared, x tree.Expr) {
	if query, isQuery := x.(*tree.Subquery); isQuery && variable.Type != nil && variable.Type.Name == "RESULTSET" {
		variable.rows = b.rowsOf(query.Query)
		return
	}
	b.assignAs(variable, x, b.conversionFor(variable))
}

func (b *batch) assignAs(variable *declared, x tree.Expr, finish bind.Finish) {
	if variable.constant || !variable.adapts && (variable.Type == nil || variable.Type.Kind == types.Unknown) {
		panic(fault.NotEmulated("setting %s", variable.name))
	}
	b.Writing = !variable.adapts
	if b.variables[key(variable.name)] == nil {
		b.variables[key(variable.name)] = &variable.Variable // so that a trail can tell it from a column
	}
	var given value.Value
	var e *plan.Expr
	if failure := fault.Catch(func() { b.computing(x, func() { given, e = b.evaluateFor(&variable.Variable, x, finish) }) }); failure != nil {
		if b.Follows(mysql) && !variable.adapts {
			variable.Value = value.Null // which a handler then sees
		}
		panic(failure)
	}
	if given.IsNull() && variable.notNull {
		panic(fault.NotEmulated("NULL in %s, which is NOT NULL,", variable.name))
	}
	variable.Value, variable.doubt, variable.origin = given, "", b.placeInRequest(e.Origin)
	b.origins[variable.origin], b.pasted[&variable.Variable] = true, b.pastedIn(e)
	switch {
	case variable.adapts:
		variable.Type = b.Unbounded(e.Type)
	case b.cuts(variable):
		b.cut(variable, e)
	}
}

// cuts reports whether text is cut to the variable's length without a word, as it is in T-SQL.
func (b *batch) cuts(variable *declared) bool {
	return b.Follows(dialect.Transact) && variable.Type.Kind == types.Text
}

func (b *batch) conversionFor(variable *declared) bind.Finish {
	return func(t *typing.Builder, e *plan.Expr) *plan.Expr {
		switch {
		case variable.adapts:
			return t.Settle(e)
		case b.cuts(variable) && e.Type.Kind.IsNumeric():
			return t.Cast(e, variable.Type)
		case b.cuts(variable):
			return t.AsText(e)
		case b.Follows(plpgsql) && t.Allows(e, variable.Type, value.Store) != dialect.Present:
			// PL/pgSQL falls back on the value's text.
			return t.Convert(t.Store(e, value.TextType, ""), variable.Type, value.Store, variable.name)
		}
		return t.Store(e, variable.Type, variable.name)
	}
}

func (b *batch) cut(variable *declared, e *plan.Expr) {
	given := variable.Value
	variable.Value = b.As(given, value.TextType, variable.Type)
	if kept := variable.Value.Text; strings.TrimRight(kept, " ") != strings.TrimRight(given.Text, " ") {
		b.Coerced(tap.Coercion{
			Span: e.Origin, Column: variable.name, Sent: given.Text, Became: &kept, Loss: tap.Altered,
			Reason: variable.name + " is declared as " + value.Describe(variable.Type),
		})
	}
}

// firstLocalID is above the IDs of every catalog's tables.
const firstLocalID = 1 << 30

func (db *Database) nextLocalID() int {
	db.localTables++
	return firstLocalID + db.localTables
}

func (b *batch) declareTable(node *tree.CreateTable) *schema.Table {
	table := b.Store.Catalog.NewLocal(b.nextLocalID(), node)
	for _, column := range table.Columns {
		delete(b.Store.Counters, counterOf(table.Name, column))
	}
	b.tables = append(b.tables, table)
	return table
}

func (b *batch) dropTables() {
	for _, table := range b.tables {
		_ = fault.Catch(func() { b.Store.Discard(table) }) // under a running query SQLite keeps it, which does no harm
	}
	b.tables = nil
}
