package bind

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// target puts the table that a statement writes in reach.
func (b *binder) target(s *scope, node *tree.Table) *relation {
	defer b.enter(node)()
	reach := s
	if b.Follows(dialect.Postgres) { // a common table does not hide it
		reach = &scope{murky: s.isMurky(), depth: s.depth, isFilled: s.isFilled}
	}
	before := len(reach.relations)
	b.table(reach, node)
	rel := reach.relations[before]
	if reach != s {
		s.murky = s.murky || reach.murky
		s.add(rel)
	}
	b.noteWritten(rel)
	return rel
}

func (b *binder) noteWritten(rel *relation) {
	if rel.use != nil {
		rel.use.Written = true
	}
	if b.baseOf(rel) == nil {
		b.fail(fault.NotEmulated("writing to this view or subquery"))
	}
}

// table is nil only once the statement has a problem.
func (rel *relation) table() *plan.Table {
	if rel.base == nil {
		return nil
	}
	return rel.base.table
}

// destination is a column that a statement writes.
type destination struct {
	site Site
	// relation is nil if the column is not known.
	relation *relation
	column   *column
	position int // in the stored table
}

// destinationAt returns one of the columns of a relation that has a base.
func (b *binder) destinationAt(rel *relation, at int, site Site) destination {
	if rel.base.positions[at] < 0 {
		b.fail(fault.NotEmulated("writing %s, which a view computes,", rel.columns[at].name))
		return destination{site: site}
	}
	return destination{site: site, relation: rel, column: rel.columns[at], position: rel.base.positions[at]}
}

// destination resolves the name of a column that a statement writes.
func (b *binder) destination(name *tree.Name, targets []*relation) destination {
	defer b.enter(name)()
	if len(name.Parts) > 1 {
		targets, _ = b.named(&scope{relations: targets}, name.Qualifier())
	}
	if targets == nil { // a field of a column, or a qualifier that a rule deals with
		b.fail(fault.NotEmulated("setting %s", name))
		return destination{site: Site{Role: Stored, Column: name.Last().Name}}
	}
	ref := newRef(&scope{clause: Filled}, name)
	b.findWithin(ref, targets, nil)
	if ref.Outcome == Found || !b.isNoColumn(name) {
		b.names.keep(ref)
	}
	site := siteFor(ref, Stored)
	if !b.try(func() { b.require(ref) }) {
		return destination{site: site}
	}
	rel := ref.column.relation
	if b.noteWritten(rel); rel.base == nil {
		return destination{site: site}
	}
	return b.destinationAt(rel, slices.Index(rel.columns, ref.column), site)
}

// store converts a value for a column. It raises no fault.
func (b *binder) store(e *plan.Expr, d destination) *plan.Expr {
	if d.relation == nil {
		return e
	}
	table := d.relation.table()
	column, t := table.Columns[d.position], table.Types[d.position]
	b.try(func() {
		switch {
		case column.Generated != nil && b.Follows(dialect.Spark): // Delta takes a value that equals the computed one
			panic(fault.NotEmulated("a value for the generated column %s", column.Name))
		case column.Generated != nil:
			fault.Refuse(dialect.GeneratedColumn, fault.About{Column: column.Name, Table: table.Name})
		case t.Kind == types.Unknown && e.Type.Kind != types.Unknown && !b.Seeding:
			panic(fault.NotEmulated("the type of %s (%s)", column.Name, t.Name))
		case t.Kind == types.Unknown:
			e = b.Convert(e, value.TextType, value.Cast, column.Name)
		default:
			e = b.Store(e, t, column.Name)
		}
	})
	return e
}

// admitIdentity refuses a value for an identity column that takes none.
func (b *binder) admitIdentity(d destination, condition dialect.Condition) {
	if d.relation == nil {
		return
	}
	table := d.relation.table()
	column := table.Columns[d.position]
	refuses := column.Identity != nil && (column.Identity.Always || b.Writes.IdentityRefusesValues)
	if refuses && (b.env.TakesIdentity == nil || !b.env.TakesIdentity(table.Table)) {
		b.fail(fault.Refusal(condition, fault.About{Column: column.Name, Table: table.Name}))
	}
}

// perRow builds what only a row brings about. PostgreSQL computes its constants all the same.
func (b *binder) perRow(build func()) {
	if b.Follows(dialect.Postgres) {
		build()
	} else {
		b.Lazily(build)
	}
}

func isDefault(x tree.Expr) bool {
	keyword, ok := x.(*tree.Keyword)
	return ok && keyword.Word == "DEFAULT"
}

// assignments binds a SET clause. It also returns the one of the targets that it writes, or nil.
func (b *binder) assignments(s *scope, targets []*relation, list []*tree.Assignment) (set plan.Assignments, written *relation) {
	for _, assignment := range list {
		for i, assign := range b.assignedValues(s, assignment) {
			name := assignment.Columns[i]
			d := b.destination(name, targets)
			e := assign(d)
			switch {
			case d.relation == nil:
				continue
			case written != nil && d.relation != written:
				b.failAt(name, fault.NotEmulated("changing several tables at once"))
			case slices.Contains(set.Columns, d.position) && !b.Writes.SequentialSet:
				b.failAt(name, fault.Refusal(dialect.AssignedTwice, fault.About{Column: name.Last().Name}))
			case b.Writes.SequentialSet:
				defer d.column.become(e)()
			}
			written = d.relation
			set.Columns, set.Values = append(set.Columns, d.position), append(set.Values, e)
		}
	}
	return set, written
}

// become makes a column read the value that it has been given, until the function that it returns is called.
func (c *column) become(e *plan.Expr) (undo func()) {
	old, seen := *c, *e
	seen.ColumnName, seen.Collation, seen.Untyped = c.name, c.value.Collation, false
	c.value = &seen
	if e.Volatility == plan.Volatile {
		c.doubt = "reading a column that has just been given a random value"
	}
	return func() { *c = old }
}

// assigner binds the value for a column.
type assigner func(destination) *plan.Expr

// assignedValues returns a value for each of an assignment's columns, or nil if it has no such form.
func (b *binder) assignedValues(s *scope, node *tree.Assignment) []assigner {
	values := []tree.Expr{node.Value}
	if row, ok := node.Value.(*tree.Row); ok {
		values = row.Items
		if len(values) > 1 && b.Follows(dialect.Oracle) {
			b.failAt(node, fault.Reject("ORA-01767: UPDATE ... SET expression must be a subquery"))
		}
	}
	isVariable := func(name *tree.Name) bool { return strings.HasPrefix(name.Last().Name, "@") }
	setsVariable := slices.ContainsFunc(node.Columns, isVariable)
	subquery, isSubquery := node.Value.(*tree.Subquery)
	switch isPlain := !b.unread(node.Extras) && !setsVariable; {
	case isPlain && isSubquery && len(node.Columns) > 1:
		return b.assignedRow(s, subquery.Query, len(node.Columns))
	case !isPlain || len(values) != len(node.Columns):
		b.failAt(node, fault.NotEmulated("this form of assignment"))
		b.expr(s, node.Value)
		if setsVariable {
			return nil
		}
		values = slices.Repeat([]tree.Expr{&tree.Literal{Kind: tree.Null}}, len(node.Columns))
	}
	list := make([]assigner, len(values))
	for i, x := range values {
		list[i] = func(d destination) *plan.Expr { return b.assigned(s, d, node.Op, x) }
	}
	return list
}

// assignedRow binds SET (a, b) = (SELECT ...).
func (b *binder) assignedRow(s *scope, node *tree.Query, width int) []assigner {
	values := slices.Repeat([]*plan.Expr{plan.Null}, width)
	b.try(func() { copy(values, b.rowOf(s, node, width)) })
	list := make([]assigner, width)
	for i, e := range values {
		list[i] = func(d destination) *plan.Expr {
			b.admitIdentity(d, dialect.IdentityUpdate)
			return b.store(e, d)
		}
	}
	return list
}

func (b *binder) assigned(s *scope, d destination, operator string, x tree.Expr) *plan.Expr {
	b.names.note(x, d.site)
	if d.relation != nil && isDefault(x) {
		return b.defaultOf(d)
	}
	b.admitIdentity(d, dialect.IdentityUpdate)
	if d.relation != nil && d.relation.table().Columns[d.position].Generated != nil && !b.Follows(dialect.Spark) {
		b.fail(fault.Refusal(dialect.GeneratedUpdate, fault.About{Column: d.column.name, Table: d.relation.table().Name}))
	}
	e := b.finished(s, x, func(e *plan.Expr) *plan.Expr {
		if operator == "=" || d.relation == nil {
			return e
		}
		return b.operate(strings.TrimSuffix(operator, "="), d.column.value, e)
	})
	return b.store(e, d)
}

// defaultOf binds SET column = DEFAULT.
func (b *binder) defaultOf(d destination) *plan.Expr {
	table := d.relation.table()
	column, t := table.Columns[d.position], table.Types[d.position]
	e := plan.Null.Typed(t)
	switch {
	case column.Identity != nil, column.Generated != nil, t.Kind == types.Unknown,
		t.Kind == types.Enum && column.Default == nil:
		b.fail(fault.NotEmulated("the default of %s in SET", column.Name))
	case column.Default != nil:
		b.try(func() { e = b.defined(&scope{murky: true}, column.Default, t) })
	}
	return e
}

// hold returns a relation like a written one, for one of its table's rows that is held while expressions read it.
func (b *binder) hold(rel *relation) (*relation, []*plan.Column) {
	held := *rel
	held.shape = rel.reading(slices.Repeat([]*plan.Expr{plan.Null}, len(rel.columns)))
	if rel.base == nil {
		return &held, nil
	}
	row := rel.base.table.NewColumns()
	for i, at := range rel.base.positions {
		if at < 0 {
			held.columns[i].doubt = "returning a column that a view computes"
		} else {
			held.columns[i].value = row[at].Read()
		}
	}
	return &held, row
}

// holdAs is hold for a row that the database gives a name.
func (b *binder) holdAs(rel *relation, name string) (*relation, []*plan.Column) {
	held, row := b.hold(rel)
	held.label, held.path = name, []string{b.dialect.TableKey(name, false)}
	held.hiddenName, held.aliased, held.qualifiedOnly = "", true, true
	return held, row
}
