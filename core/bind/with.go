package bind

import (
	"slices"
	"strconv"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
)

// commonTable is a named query of a WITH clause.
type commonTable struct {
	shape
	table *plan.CommonTable // nil until it is bound, or if it cannot be
	uses  int
	// isRecursive is set when its later rows need not hold the literals that its first rows do.
	isRecursive bool
	// readsChanging is set when it reads another, whose rows change with each use.
	readsChanging bool
}

// with returns a scope that has the clause's tables. The clause may be nil.
func (b *binder) with(outer *scope, node *tree.With) *scope {
	if node == nil {
		return outer
	}
	s := b.newScope(outer)
	s.tables = map[string]*commonTable{}
	for i, table := range node.Tables {
		isNamesake := func(other *tree.CommonTable) bool { return b.key(other.Name) == b.key(table.Name) }
		if slices.ContainsFunc(node.Tables[:i], isNamesake) {
			b.failAt(table.Name, b.rejectOn(^dialect.Snowflake, "WITH query name "+table.Name.Name+" is specified more than once"))
		}
		if node.Recursive { // each can then read the later ones
			s.tables[b.key(table.Name)] = &commonTable{shape: anyShape}
		}
	}
	for _, table := range node.Tables {
		s.murky = b.unread(table.Extras)
		common := b.commonTable(s, table, node)
		common.open, s.murky = common.open || s.murky, false
		s.tables[b.key(table.Name)] = common
	}
	return s
}

func (b *binder) commonTable(s *scope, node *tree.CommonTable, with *tree.With) *commonTable {
	query, isQuery := node.Body.(*tree.Query)
	if !isQuery {
		return b.commonWrite(s, node, with)
	}
	union, isUnion := query.Body.(*tree.Compound)
	mayRecurse := with.Recursive || b.Queries.BareRecursion
	isPlainUnion := isUnion && len(union.Rest) == 1 && union.Rest[0].Op == "UNION"
	switch {
	case !b.reachesItself(query, node.Name):
	case mayRecurse && isPlainUnion && query.OrderBy == nil && query.Limit == nil && query.With == nil:
		return b.recursive(s, node, union)
	case mayRecurse || isUnion && b.catalog.Incomplete:
		b.failAt(node, fault.NotEmulated("this form of recursion"))
		if isUnion {
			s.tables[b.key(node.Name)] = &commonTable{shape: anyShape}
		}
	}
	scans := b.changingScans
	r := b.asTable(b.query(s, query))
	table := &plan.CommonTable{Name: b.fold(node.Name), Query: r.query, Once: r.query.Volatile}
	return &commonTable{shape: b.renamed(r.shape, node.Columns), table: table, readsChanging: b.changingScans > scans}
}

// commonWrite binds an INSERT, UPDATE or DELETE inside WITH.
func (b *binder) commonWrite(s *scope, node *tree.CommonTable, with *tree.With) *commonTable {
	if with != b.outermostWith || !b.Follows(dialect.Postgres) {
		b.failAt(node, fault.NotEmulated("a write inside a WITH that does not begin the statement"))
	}
	write := b.statement(s, node.Body)
	described := &plan.Query{Names: write.shape.names()}
	for _, c := range write.shape.columns {
		described.Items = append(described.Items, c.value)
	}
	b.asTable(result{query: described})
	table := &plan.CommonTable{Name: b.fold(node.Name), Query: described, Write: write.body}
	common := &commonTable{shape: b.renamed(write.shape, node.Columns), table: table}
	b.commonWrites = append(b.commonWrites, common)
	return common
}

// together puts a statement among the writes of its WITH clause, in PostgreSQL's order.
func (b *binder) together(main plan.Body) plan.Body {
	if b.commonWrites == nil {
		return main
	}
	all := &plan.Together{Main: main}
	for _, common := range b.commonWrites {
		if common.uses > 0 {
			all.First = append(all.First, common.table)
		} else {
			all.Last = slices.Insert(all.Last, 0, common.table)
		}
	}
	return all
}

func withOf(node tree.Node) *tree.With {
	switch node := node.(type) {
	case *tree.Query:
		return node.With
	case *tree.Insert:
		return node.With
	case *tree.Update:
		return node.With
	case *tree.Delete:
		return node.With
	}
	return nil
}

func (b *binder) reachesItself(query *tree.Query, name *tree.Ident) bool {
	for table := range tree.All[*tree.Table](query) {
		if len(table.Name.Parts) == 1 && b.key(table.Name.Last()) == b.key(name) {
			return true
		}
	}
	return false
}

func (b *binder) recursive(s *scope, node *tree.CommonTable, union *tree.Compound) *commonTable {
	b.depth++
	defer func() { b.depth-- }()
	defer b.enter(node)()
	volatiles := b.volatiles
	s.tables[b.key(node.Name)] = &commonTable{shape: anyShape}
	anchor := b.asTable(b.body(s, union.First))
	table := &plan.CommonTable{Name: b.fold(node.Name), Query: convertible(anchor.query), All: union.Rest[0].All}
	common := &commonTable{shape: b.renamed(anchor.reading(anchor.query.Items), node.Columns), table: table, isRecursive: true}
	s.tables[b.key(node.Name)] = common
	step := b.body(s, union.Rest[0].Body)
	table.Step, table.Once, common.uses = step.query, b.volatiles > volatiles, 0
	table.MaxRounds, table.MayStop = b.maxRounds(), b.mayStopEarly()
	b.try(func() { b.fitStep(table) })
	return common
}

// maxRounds returns how often a recursion of the statement may add rows, or 0 for no limit.
func (b *binder) maxRounds() int {
	_, option, isGiven := strings.Cut(strings.ToUpper(b.written(b.root)), "MAXRECURSION")
	if !isGiven {
		return b.Queries.MaxRecursion
	}
	number, _, _ := strings.Cut(strings.ReplaceAll(option, ",", ")"), ")")
	rounds, _ := strconv.Atoi(strings.TrimSpace(number))
	return rounds
}

// mayStopEarly reports whether the statement may need only the first rows of a recursion.
func (b *binder) mayStopEarly() bool {
	found := b.inDefinition
	tree.Inspect(b.root, func(node tree.Node) bool {
		switch node.(type) {
		case *tree.Limit, *tree.Subquery, *tree.Exists, *tree.In, *tree.Join:
			found = true
		}
		return !found
	})
	return found
}

// fitStep converts the items of a recursion's step to the types that its first rows have fixed.
func (b *binder) fitStep(table *plan.CommonTable) {
	step := table.Step
	switch {
	case len(step.Items) != len(table.Query.Items):
		fault.Refuse(dialect.ValueCount, fault.About{})
	case mayLackRow(step.From, table):
		panic(b.rejectOn(dialect.Postgres, "a recursive reference must not appear within an outer join"))
	case step != convertible(step):
		panic(fault.NotEmulated("this form of recursion"))
	}
	for i, item := range step.Items {
		to := table.Query.Items[i].Type
		// These databases also fix a length, which we do not track.
		fixesLength := b.Follows(dialect.MySQL|dialect.MariaDB|dialect.Transact) && to.Kind == types.Text && to.Length == 0
		if item.Type.Kind != to.Kind && to.Kind != types.Any || fixesLength && item.ColumnName == "" {
			panic(fault.NotEmulated("a recursion that changes a column's type or length"))
		}
		step.Items[i] = b.Store(item, to, "")
	}
}

// mayLackRow reports whether a source reads a common table on a side of an outer join that may be filled with NULL.
func mayLackRow(from plan.Source, table *plan.CommonTable) bool {
	return slices.ContainsFunc(plan.OptionalSources(from), func(source plan.Source) bool {
		scan, isScan := source.(*plan.CommonScan)
		return isScan && scan.Table == table
	})
}

// scanCommon binds one use of a common table.
func (b *binder) scanCommon(common *commonTable) (plan.Source, shape) {
	if common.table == nil || len(common.columns) != len(common.table.Query.Items) {
		b.fail(fault.NotEmulated("a common table that is read before it is defined"))
		return nil, common.reading(slices.Repeat([]*plan.Expr{plan.Null}, len(common.columns)))
	}
	common.uses++
	if common.table.Write != nil && len(common.columns) == 0 {
		b.fail(fault.Reject("WITH query %q does not have a RETURNING clause", common.table.Name))
	}
	columns, values := passOn(common.table.Query)
	for i, c := range columns {
		c.Name = common.columns[i].name
		if common.isRecursive {
			values[i] = c.Read()
		}
	}
	return &plan.CommonScan{Table: b.computationFor(common), Columns: columns}, common.reading(values)
}

// computationFor returns the table that the latest use of a common table reads. That matters if its rows change each time.
func (b *binder) computationFor(common *commonTable) *plan.CommonTable {
	if !common.table.Once || b.Queries.CommonTablesOnce {
		return common.table
	}
	b.volatiles++ // a common table that reads it changes too
	b.changingScans++
	switch {
	case common.uses == 1:
	case b.Follows(dialect.MariaDB) && common.table.Step == nil && !common.readsChanging:
		again := *common.table
		return &again
	default:
		b.fail(fault.Unsure("%s gives other rows each time that it is computed, "+
			"and the database may or may not compute it again for each use.", common.table.Name))
	}
	return common.table
}
