//go:build !lean

package bind

import (
	"cmp"
	"slices"
	"strings"

	"sqlrehearse/core/builtin"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// callForRows binds the call, and reports whether the names of its columns are already as the database has them.
func (b *binder) callForRows(s *scope, node *tree.TableFunction) (rows *plan.Expr, isNamed bool) {
	if b.env.Resolve != nil && node.Columns == nil {
		if rows := b.env.Resolve(Place{binder: b, scope: s, IsSource: true}, node.Call); rows != nil {
			return rows, true
		}
	}
	overloads := b.overloads(node.Call)
	if !overloads.Are(builtin.Table) {
		panic(fault.NotEmulated("%s in the place of a table", strings.ToUpper(node.Call.Name.String())))
	}
	written, columns := b.withoutRowType(node)
	call := b.arguments(s, written, overloads)
	call.Columns = columns
	if columns != nil && !dialect.Listed("OPENJSON JSON_TABLE JSON_TO_* JSONB_TO_* JSON_POPULATE_* JSONB_POPULATE_*", call.Name) {
		panic(fault.NotEmulated("typed columns after %s", call.Name))
	}
	return call.Resolve(), columns != nil
}

func (b *binder) rowsOfFunction(s *scope, node *tree.TableFunction) (*plan.Unpack, shape) {
	rows, isNamed := b.callForRows(s, node)
	source := &plan.Unpack{Rows: rows, Position: &plan.Column{Type: value.BigintType}}
	if source.Rows.Volatility == plan.Volatile {
		b.volatiles++
	}
	sh := shape{madeUp: !b.Follows(dialect.Postgres | dialect.BigQuery)}
	fields := source.Rows.Type.Element.Fields
	for i, field := range fields {
		name := b.dialect.Fold(field.Name, false)
		if isNamed {
			name = field.Name
		}
		if name == "" && len(fields) > 1 {
			name = b.fold(node.Call.Name.Last())
		}
		if name == "" {
			name = b.fold(cmp.Or(aliasName(node.Alias), node.Call.Name.Last()))
		}
		source.Columns = append(source.Columns, &plan.Column{Name: name, Type: &fields[i].Type})
		sh.columns = append(sh.columns, b.newColumn(name, source.Columns[i].Read()))
	}
	if element := sh.columns[0]; fields[0].Name == "" && fields[0].Type.Kind == types.Struct {
		element.hidden = true
		for i, member := range fields[0].Type.Fields {
			sh.columns = append(sh.columns, b.newColumn(member.Name, b.Field(element.value, i)))
		}
	}
	if node.Ordinality {
		ordinal := b.operate("+", source.Position.Read(), plan.Of(value.Int(1), value.IntType))
		sh.columns = append(sh.columns, b.newColumn("ordinality", ordinal))
	}
	return source, sh
}

// withoutRowType returns a call and its declared columns. Those of JSON_POPULATE_RECORD(NULL::orders, ...) are the table's.
func (b *binder) withoutRowType(node *tree.TableFunction) (*tree.Call, []builtin.Column) {
	call, columns := *node.Call, b.declaredColumns(node.Columns)
	if !dialect.Listed("JSON_POPULATE_* JSONB_POPULATE_*", call.Name.Last().Name) {
		return node.Call, columns
	}
	var cast *tree.Cast
	if len(call.Args) == 2 {
		cast, _ = call.Args[0].Value.(*tree.Cast)
	}
	if cast == nil || cast.Type.Written == nil || !strings.EqualFold(b.written(cast.X), "NULL") {
		panic(fault.NotEmulated("this form of %s", call.Name))
	}
	b.visited[cast], call.Args = true, call.Args[1:]
	if cast.Type.Name == "RECORD" {
		return &call, columns
	}
	table := b.catalog.Table(cast.Type.Written)
	isBuiltIn := dialect.Listed("LINE BOX PATH POINT CIRCLE POLYGON NAME MONEY", cast.Type.Name) // which hides a table
	if table == nil || table.Incomplete || table.Inferred || columns != nil || isBuiltIn {
		panic(fault.NotEmulated("the row type %s", cast.Type.Written))
	}
	for _, column := range table.Columns {
		columns = append(columns, builtin.Column{Name: column.Name, Type: &column.Type})
	}
	return &call, columns
}

func (b *binder) declaredColumns(list []*tree.ColumnDef) []builtin.Column {
	var columns []builtin.Column
	for _, node := range list {
		declared := builtin.Column{Name: b.fold(node.Name), Type: value.BigintType, Path: builtin.Ordinality}
		if node.Type != nil {
			declared.Type, declared.Path = b.declaredType(node.Type), `$."`+node.Name.Name+`"`
		}
		if path, isGiven := node.Default.(*tree.Literal); isGiven {
			declared.Path = path.Value
		}
		if node.AsJSON {
			declared.Path += builtin.AsJSON
		}
		for _, outer := range node.NestedIn {
			declared.Path = builtin.Nest(outer.Start, outer.Path, declared.Path)
		}
		b.unread(node.Extras)
		columns = append(columns, declared)
	}
	return columns
}

func (b *binder) declaredType(written *tree.Type) *types.Type {
	t := b.typeOf(written)
	if b.Follows(dialect.MySQL|dialect.MariaDB) && t.Padded {
		panic(fault.NotEmulated("a column of JSON_TABLE that is CHAR"))
	}
	return t
}

// setInSelectList binds a table function that multiplies the rows of the query that selects it.
func (b *binder) setInSelectList(s *scope, node *tree.Call, overloads builtin.Overloads) *plan.Expr {
	isSelected := s.place == dialect.InSelectList && s.takesWindows && s.block != nil
	if !isSelected || !b.Follows(dialect.Postgres|dialect.Spark) || hasClauses(node) {
		panic(fault.NotEmulated("%s in this place", entryName(node)))
	}
	inside := s.soFar()
	inside.takesWindows = false
	rows := b.arguments(inside, node, overloads).Resolve()
	isSecond := len(s.block.expansions) > 0
	if len(rows.Type.Element.Fields) > 1 || rows.Volatility == plan.Volatile || isSecond && b.Follows(dialect.Spark) {
		panic(fault.NotEmulated("this form of %s in a select list", entryName(node)))
	}
	row := &plan.Column{Type: rows.Type.Element}
	s.block.expansions = append(s.block.expansions, &plan.Unpack{Rows: rows, Columns: []*plan.Column{row}})
	return b.Field(row.Read(), 0)
}

// expandRows joins a query's sources with the rows of the table functions that it selects.
func (b *binder) expandRows(block *block, q *plan.Query) {
	if block.expansions == nil {
		return
	}
	source := &plan.Unpack{Position: &plan.Column{Type: value.BigintType}}
	var tables []*plan.Expr
	for _, one := range block.expansions {
		tables, source.Columns = append(tables, one.Rows), append(source.Columns, one.Columns...)
	}
	isExpanded := func(e *plan.Expr) (found bool) {
		e.Walk(func(part *plan.Expr) bool {
			found = found || slices.Contains(source.Columns, part.Column())
			return !found
		})
		return found
	}
	isDisputed := func(item *plan.Expr) bool {
		return plan.Has[plan.Window](item) || isExpanded(item) && (plan.Has[plan.Case](item) || plan.Has[plan.Coalesce](item))
	}
	if b.isGrouped(block) || block.node.DistinctOn != nil || slices.ContainsFunc(q.Items, isDisputed) {
		b.fail(fault.NotEmulated("a table function in the select list beside a grouping, a window or a choice"))
	}
	source.Rows = builtin.SideBySide(b.Builder, tables)
	q.From = product(q.From, source)
}
