package execute

import (
	"slices"
	"strings"
	"unicode/utf16"

	"sqlrehearse/core/bind"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap/sqlite/engine"
	"sqlrehearse/core/text"
	"sqlrehearse/core/value"
)

// resultSet is the rows of a statement, as the database has them.
type resultSet struct {
	names []string
	items []*plan.Expr
	rows  [][]value.Value
	// origins has, for each column, the literal of the request's text that it is, if any.
	origins []text.Span
}

// cell returns one of a row's values, with what is known of its origin.
func (set *resultSet) cell(row []value.Value, at int) *declared {
	cell := known(row[at], set.items[at].Type)
	cell.origin = set.origins[at]
	return cell
}

// rowsOf runs a statement, and keeps its rows from the client.
func (b *batch) rowsOf(node tree.Statement) *resultSet {
	shown, selected, sets := b.result.Rows, b.selected, b.resultSets
	b.selected, b.capturing = nil, true
	defer func() { b.result.Rows, b.selected, b.resultSets, b.capturing = shown, selected, sets, false }()
	b.run(node)
	if b.selected == nil || b.Follows(dialect.Transact) && b.resultSets > sets+1 {
		panic(fault.NotEmulated("taking rows from a statement that gives no result, or several,"))
	}
	return b.selected
}

func (b *batch) capture(node *tree.Capture) {
	if node.Creates {
		b.selectInto(node)
		return
	}
	set := b.rowsOf(node.Source)
	_, isRun := node.Source.(*tree.Dynamic)
	switch {
	case node.Table != nil:
		b.insertRows(node, set)
	case node.Variables == nil:
	case b.Follows(dialect.Transact):
		b.receiveLast(node, set)
	case len(set.rows) == 0:
		b.receiveNothing(node, set)
	case len(set.rows) == 1:
		b.receive(node.Variables, set, set.rows[0])
	case b.Follows(plpgsql) && !node.Strict && (isRun || !isWrite(node.Source)):
		requireOrder(node, set)
		b.receive(node.Variables, set, set.rows[0])
		b.rowCount = 1
	case b.Follows(mysql): // which has taken the first row when it finds the second
		if len(b.guards) > 0 {
			requireOrder(node, set)
		}
		b.receive(node.Variables, set, set.rows[0])
		panic(b.tooManyRows())
	default:
		panic(b.tooManyRows())
	}
}

func (b *batch) tooManyRows() *fault.Fault {
	switch {
	case b.Follows(dialect.Oracle):
		return b.failure(exception{number: 1422}, "exact fetch returns more than requested number of rows")
	case b.Follows(mysql):
		return b.failure(exception{number: 1172, state: "42000"}, "Result consisted of more than one row")
	}
	return b.failure(exception{number: unknownNumber, state: "P0003"}, "query returned more than one row")
}

// requireOrder gives up if it is the database's choice which of several rows is taken.
func requireOrder(node *tree.Capture, set *resultSet) {
	query, _ := node.Source.(*tree.Query)
	differs := func(row []value.Value) bool { return !slices.EqualFunc(row, set.rows[0], value.Identical) }
	if (query == nil || query.OrderBy == nil) && slices.ContainsFunc(set.rows, differs) {
		panic(fault.Unsure("The query gives several rows in no set order, and the database puts any one of them in %s.",
			node.Variables[0]))
	}
}

// receiveLast does SELECT @a = x, which leaves the variables alone if there is no row.
func (b *batch) receiveLast(node *tree.Capture, set *resultSet) {
	if len(set.rows) == 0 {
		return
	}
	var items []*tree.Item
	if query, isQuery := node.Source.(*tree.Query); isQuery {
		items = schema.FirstItems(query)
	}
	for i, item := range items {
		changed := node.Variables
		if len(set.rows) == 1 {
			changed = changed[:i]
		}
		for read := range tree.All[*tree.Variable](item) {
			if slices.ContainsFunc(changed, func(name string) bool { return strings.EqualFold(name, read.Name) }) {
				panic(fault.Unsure("The query both sets and reads %s, and SQL Server does not say what comes of that.", read.Name))
			}
		}
	}
	requireOrder(node, set)
	b.receive(node.Variables, set, set.rows[len(set.rows)-1])
}

func (b *batch) receiveNothing(node *tree.Capture, set *resultSet) {
	switch {
	case b.Follows(dialect.Oracle) && isWrite(node.Source):
		for _, name := range node.Variables {
			b.receiver(name).doubt = "the value of " + name + " after a write to no row"
		}
	case b.Follows(dialect.Oracle):
		panic(b.failure(exception{number: 1403}, "no data found"))
	case node.Strict:
		panic(b.failure(exception{number: unknownNumber, state: "P0002"}, "query returned no rows"))
	case b.Follows(mysql | dialect.Db2):
		b.warnOfNoData()
	case b.Follows(plpgsql | dialect.BigQuery):
		b.receive(node.Variables, set, nil)
	default:
		panic(fault.NotEmulated("INTO for a query that gives no row"))
	}
}

func (b *batch) noData() *fault.Fault {
	return b.failure(exception{number: 1329, state: "02000"}, "No data - zero rows fetched, selected, or processed")
}

// warnOfNoData raises the warning if a handler waits for it.
func (b *batch) warnOfNoData() {
	warning := b.noData()
	b.errors[warning].isWarning = true
	for level, block := range b.guards {
		if b.handlerFor(b.errors[warning], level, block) != nil {
			panic(warning)
		}
	}
}

// receive puts a row, or NULLs for nil, in variables or in one record.
func (b *batch) receive(names []string, set *resultSet, row []value.Value) {
	isMissing := row == nil
	if isMissing {
		row = make([]value.Value, len(set.items))
	}
	var receivers []*declared
	for _, name := range names {
		receivers = append(receivers, b.receiver(name))
	}
	if r := receivers[0].record; r != nil && len(names) == 1 {
		if !r.isTyped {
			r.fields = nil
			for at, name := range set.names {
				r.fields = append(r.fields, newVariable(name, set.items[at].Type))
				r.fields[at].Value = row[at]
			}
		}
		if r.isNull = isMissing; !r.isTyped {
			return
		}
		receivers = r.fields
	}
	if len(receivers) != len(row) {
		panic(fault.NotEmulated("putting %s in %s", text.Count(len(row), "column"), text.Count(len(receivers), "variable")))
	}
	for at, receiver := range receivers {
		b.assign(receiver, b.expressionFor(set.cell(row, at)))
	}
}

// insertRows writes the rows of OUTPUT or of EXEC to a table.
func (b *batch) insertRows(node *tree.Capture, set *resultSet) {
	if len(set.rows) == 0 {
		return
	}
	values := &tree.Values{At: node.At}
	for _, row := range set.rows {
		written := &tree.Row{At: node.At}
		for at := range row {
			written.Items = append(written.Items, b.expressionFor(set.cell(row, at)))
		}
		values.Rows = append(values.Rows, written)
	}
	isOutput := isWrite(node.Source)
	table := b.catalog().Table(node.Table)
	if isOutput && table != nil && len(table.Triggers)+len(table.ForeignKeys)+len(table.Checks) > 0 {
		panic(fault.NotEmulated("OUTPUT INTO a table with triggers, checks or foreign keys").At(node.Table.Span))
	}
	affected, identity, scopeIdentity := b.result.Affected, b.identity, b.scopeIdentity
	b.runSQL(&tree.Insert{
		At: node.At, Table: &tree.Table{At: node.Table.At, Name: node.Table}, Columns: node.Columns,
		Source: &tree.Query{At: node.At, Body: values},
	})
	if isOutput {
		b.result.Affected = affected
	}
	if isOutput && b.identity == noIdentity {
		b.identity, b.scopeIdentity = identity, scopeIdentity
	}
}

// selectInto makes a table of a query's rows. A column that is selected as it stands keeps NOT NULL and its identity,
// and one that is a string is only as long as that.
func (b *batch) selectInto(node *tree.Capture) {
	b.admitTemporary(node.Table)
	query := node.Source.(*tree.Query)
	for _, item := range schema.FirstItems(query.Body) {
		if item.IsNameless() && b.Follows(dialect.Transact) {
			panic(fault.Reject("Msg 1038: An object or column name is missing or empty. SELECT INTO needs one for each column.").At(item.Span))
		}
	}
	b.runSQL(&tree.CreateTable{At: node.At, Name: node.Table,
		Temporary: strings.HasPrefix(node.Table.Last().Name, "#"), As: query})
	definition := b.Store.Catalog.Table(node.Table)
	rows := b.Store.Of(definition).Rows(engine.MaxRows)
	b.rowCount = int64(len(rows))
	bound := bind.Statement(b.environment(), query).Body.(*plan.Query)
	for at, item := range bound.Items {
		if literal, isLiteral := item.Op.(plan.Const); isLiteral && item.Untyped && !item.Bound {
			definition.Columns[at].Type.Name = "NVARCHAR"
			definition.Columns[at].Type.Length = max(len(utf16.Encode([]rune(literal.Value.Text))), 1)
		}
	}
	if _, isOneTable := bound.From.(*plan.Scan); !isOneTable {
		return
	}
	for at, item := range bound.Items {
		source, column := item.Column(), definition.Columns[at]
		if source == nil || source.Table == nil {
			continue
		}
		original := source.Table.Columns[source.Position]
		column.NotNull, column.Identity = original.NotNull, original.Identity
		delete(b.Store.Counters, counterOf(definition.Name, column))
		for _, row := range rows {
			if counter := counterOf(definition.Name, column); column.Identity != nil {
				b.Store.Counters[counter] = max(b.Store.Counters[counter], int64(row.Values[at].Real()))
			}
		}
	}
}
