package bind

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
)

// NotEmulatedText stands for a value that is there, but cannot be computed.
const NotEmulatedText = "(not emulated)"

func asInsert(node *tree.CopyRows) *tree.Insert {
	insert := &tree.Insert{At: node.At, Table: &tree.Table{At: node.Table.At, Name: node.Table}}
	insert.Source = &tree.Query{Body: &tree.Values{Rows: node.Rows}}
	for _, column := range node.Columns {
		insert.Columns = append(insert.Columns, &tree.Name{At: column.At, Parts: []*tree.Ident{column}})
	}
	return insert
}

func (b *binder) insert(outer *scope, node *tree.Insert) bound {
	isMurky := b.unread(node.Extras)
	outer = b.with(outer, node.With)
	s := b.newScope(outer)
	s.murky, s.isFilled = isMurky, true
	target := b.target(s, node.Table)
	insert := &plan.Insert{Table: target.table(), Overwrite: node.Overwrite}
	f := &filling{binder: b, insert: insert, target: target, overrides: node.Overriding, isMurky: s.murky}
	f.resolve(node.Columns)
	earlier := b.problem
	f.upfrontBefore = len(b.Upfront)
	f.source(outer, s, node)
	f.upfrontAfter, b.lastInsert = len(b.Upfront), f
	if node.Ignore && b.problem != earlier {
		b.problem = fault.Ignored(b.problem, b.Errors)
	}
	insert.OnConflict = b.onConflict(s.soFar(), target, node)
	f.refuseAmbiguous(node.Upsert)
	returned := b.returning(s, target, node.Returning, "INSERT")
	insert.Returning = returned.clause
	return bound{body: insert, shape: returned.shape}
}

// filling is the binding of new rows for one table.
type filling struct {
	*binder
	insert    *plan.Insert // nil in other statements
	target    *relation
	listed    []destination // nil without a column list
	overrides bool          // identity columns take values
	isMurky   bool          // something may change which value goes where
	sources   []*column     // that the SELECT reads, which ON DUPLICATE KEY UPDATE sees too

	// These let a [Prepared] bind other rows: their scope, and which of the statement's constants are theirs.
	reach                       *scope
	upfrontBefore, upfrontAfter int
}

func (f *filling) resolve(names []*tree.Name) {
	f.listed = slices.Grow(f.listed, len(names))
	for _, name := range names {
		f.listed = append(f.listed, f.destination(name, []*relation{f.target}))
	}
}

// destinations returns the columns that a number of values go to.
func (f *filling) destinations(count int) []destination {
	list, table := f.listed, f.target.table()
	if list == nil {
		list = f.positional()
		mayBeShort := f.Writes.FillsShortRows || table != nil && table.Inferred
		if count == 0 || count < len(list) && mayBeShort {
			list = list[:count]
		}
	}
	if len(list) != count && table != nil {
		f.fail(fault.Refusal(dialect.ValueCount, fault.About{Table: table.Name}))
	}
	for len(list) < count {
		d := destination{site: Site{Role: Stored}}
		if f.listed == nil {
			d.site.Table, d.site.Position = f.target.use, len(list)
		}
		list = append(slices.Clip(list), d)
	}
	return list[:count]
}

func (f *filling) positional() []destination {
	table := f.target.table()
	if table == nil {
		return nil
	}
	var list []destination
	filled := table.Positional()
	for at, position := range f.target.base.positions {
		site := Site{Role: Stored, Table: f.target.use, Position: len(list), Column: f.target.columns[at].name}
		if position >= 0 {
			site.Type = table.Columns[position].Type
		}
		if position < 0 || slices.Contains(filled, table.Columns[position]) {
			list = append(list, f.destinationAt(f.target, at, site))
		}
	}
	return list
}

func (f *filling) note(x tree.Expr, d destination) {
	if !f.isMurky {
		f.names.note(x, d.site)
	}
}

func (f *filling) source(outer, own *scope, node *tree.Insert) {
	values, isValues := bodyOf(node.Source).(*tree.Values)
	switch {
	case node.Source == nil:
		f.insert.Rows = []plan.Assignments{{}}
	case isValues && node.Source.Limit == nil && node.Source.With == nil:
		f.unread(node.Source.Extras)
		reach := f.newScope(outer)
		if f.Scopes.ColumnsInValues {
			reach = own.objecting(notEmulated("a column in VALUES"))
		}
		reach.clause, reach.murky = InValues, f.isMurky
		f.reach, f.insert.Rows = reach, f.rows(reach, values.Rows)
	default:
		f.Inserting(func() { f.selected(f.query(outer, node.Source)) })
	}
}

func bodyOf(query *tree.Query) tree.Body {
	if query == nil {
		return nil
	}
	inner, isBracketed := query.Body.(*tree.Query)
	if isBracketed && inner.With == nil && inner.OrderBy == nil && inner.Limit == nil && inner.Extras == nil {
		return bodyOf(inner)
	}
	return query.Body
}

func (f *filling) selected(r result) {
	q := convertible(r.query)
	f.insert.Source, f.sources = q, r.sources
	if r.uneven {
		return
	}
	for i, d := range f.destinations(len(q.Items)) {
		for _, feed := range r.columns[i].feeds {
			f.note(feed, d)
		}
		f.perRow(func() { q.Items[i] = f.given(q.Items[i], d) })
		f.insert.Columns = append(f.insert.Columns, d.position)
	}
}

func (f *filling) given(e *plan.Expr, d destination) *plan.Expr {
	if !f.overrides {
		f.admitIdentity(d, dialect.IdentityInsert)
	}
	return f.store(e, d)
}

// rows binds the rows of VALUES. Their items that say DEFAULT are left out.
func (f *filling) rows(s *scope, nodes []*tree.Row) []plan.Assignments {
	if len(nodes) == 0 {
		return nil
	}
	all := f.destinations(len(nodes[0].Items))
	destinations, values := make([][]destination, len(nodes)), make([][]*plan.Expr, len(nodes))
	hasDefault := false
	for i, row := range nodes {
		if len(row.Items) != len(all) {
			f.failAt(row, fault.Refusal(dialect.ValueCount, fault.About{}))
			f.skim(s, row)
			continue
		}
		destinations[i], values[i] = f.row(s, row, all)
		hasDefault = hasDefault || len(values[i]) < len(all)
	}
	if len(nodes) > 1 && f.Writes.UnifiesValues && !hasDefault {
		f.try(func() { f.unifyRows(values) })
	}
	rows := make([]plan.Assignments, len(nodes))
	for i := range rows {
		rows[i] = plan.Assignments{Columns: make([]int, len(values[i])), Values: values[i]}
		for at, d := range destinations[i] {
			rows[i].Columns[at], values[i][at] = d.position, f.given(values[i][at], d)
		}
	}
	return rows
}

// admitDefault refuses DEFAULT for the columns that T-SQL wants left out.
func (f *filling) admitDefault(x tree.Expr, d destination) {
	if d.relation == nil || !f.Follows(dialect.Transact) {
		return
	}
	switch column := d.relation.table().Columns[d.position]; {
	case column.Identity != nil:
		f.failAt(x, fault.Reject("Msg 339: DEFAULT or NULL are not allowed as explicit identity values."))
	case column.Generated != nil:
		f.failAt(x, fault.Refusal(dialect.GeneratedColumn, fault.About{Column: column.Name}))
	}
}

func (f *filling) row(s *scope, node *tree.Row, all []destination) (destinations []destination, values []*plan.Expr) {
	destinations = all
	for i, x := range slices.Backward(node.Items) {
		if isDefault(x) {
			f.admitDefault(x, all[i])
			destinations = slices.Delete(slices.Clone(destinations), i, i+1)
		}
	}
	for i, x := range node.Items {
		if !isDefault(x) {
			f.note(x, all[i])
			values = append(values, f.item(s, x, all[i]))
		}
	}
	return destinations, values
}

// item binds a value for a column. One in a dump that cannot be computed puts only its column in doubt, if it can.
func (f *filling) item(s *scope, x tree.Expr, d destination) *plan.Expr {
	earlier, upfront := f.problem, len(f.Upfront)
	e := f.expr(s, x)
	if f.problem == earlier || f.problem.Kind != fault.Skipped || !f.env.Loading || f.insert == nil {
		return e
	}
	table := f.target.table()
	column, isUnknown := table.Columns[d.position], table.Types[d.position].Kind == types.Unknown
	if _, isLiteral := x.(*tree.Literal); isLiteral || column.NotNull && !isUnknown || table.IsInKey(column) {
		return e
	}
	if f.insert.Doubts == nil {
		f.insert.Doubts = map[int]string{}
	}
	f.insert.Doubts[d.position] = f.problem.Text
	f.problem, f.Upfront = nil, f.Upfront[:upfront]
	if isUnknown {
		return typing.Text(NotEmulatedText)
	}
	return plan.Null
}

func (b *binder) insertAll(outer *scope, node *tree.InsertAll) bound {
	b.unread(node.Extras)
	r := b.query(outer, node.Source)
	all := &plan.InsertAll{Source: r.query, First: node.First}
	row, values := outputs(r.query.Names, r.query.Items)
	all.Row = row
	s := b.newScope(outer)
	s.clause, s.murky = InValues, len(row) != 1
	s.add(&relation{shape: r.reading(values)})
	var target plan.Target
	for i, into := range node.Intos {
		f := &filling{binder: b, target: b.target(b.newScope(outer), into.Table)}
		f.resolve(into.Columns)
		target.Table, target.Else = f.target.table(), into.Else
		b.Lazily(func() {
			if i == 0 || into.When != node.Intos[i-1].When {
				target.When = b.condition(s, into.When)
			}
			written := into.Values
			if written == nil {
				written = b.wholeSourceRow(into, r.shape)
			}
			target.Row = f.rows(s, []*tree.Row{written})[0]
		})
		all.Targets = append(all.Targets, target)
	}
	return bound{body: all, shape: anyShape}
}

// wholeSourceRow returns the VALUES that an INTO without any stands for.
func (b *binder) wholeSourceRow(into *tree.Into, source shape) *tree.Row {
	row := &tree.Row{At: into.At}
	if source.open || source.madeUp || hasRepeats(source.names()) {
		b.failAt(into, fault.NotEmulated("INTO without VALUES, for these columns,"))
		return row
	}
	for _, name := range source.names() {
		column := &tree.Name{At: into.At, Parts: []*tree.Ident{{At: into.At, Name: name, Quote: '"'}}}
		row.Items = append(row.Items, &tree.Column{At: into.At, Name: column})
	}
	return row
}
