package bind

import (
	"cmp"
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/value"
)

// from puts sources in reach, and returns their product. That is nil if there are none.
func (b *binder) from(s *scope, nodes []tree.Source) plan.Source {
	var sources []plan.Source
	for _, node := range nodes {
		sources = append(sources, b.source(s, node, false))
	}
	return product(sources...)
}

func product(sources ...plan.Source) plan.Source {
	sources = slices.DeleteFunc(sources, func(source plan.Source) bool { return source == nil })
	switch len(sources) {
	case 0:
		return nil
	case 1:
		return sources[0]
	}
	join := &plan.Join{First: sources[0]}
	for _, source := range sources[1:] {
		join.Steps = append(join.Steps, plan.JoinStep{Kind: plan.Inner, Right: source})
	}
	return join
}

// source has a case for each kind of source. It may return nil once the statement has a problem.
func (b *binder) source(s *scope, node tree.Source, isApplied bool) plan.Source {
	defer b.enter(node)()
	switch node := node.(type) {
	case *tree.Table:
		return b.table(s, node)
	case *tree.Derived:
		return b.derived(s, node, node.Lateral || isApplied)
	case *tree.TableFunction:
		return b.tableFunction(s, node)
	case *tree.Joined:
		return b.joined(s, node)
	case *tree.Pivot:
		return b.reshaped(s, node.Source, node.Alias, func(inner *scope, q *plan.Query) { b.pivot(inner, q, node) })
	case *tree.Unpivot:
		return b.reshaped(s, node.Source, node.Alias, func(inner *scope, q *plan.Query) { b.unpivot(inner, q, node) })
	case *tree.Extra:
		b.add(s, &relation{shape: anyShape}, nil, []*tree.Extra{node})
	}
	return nil
}

// add puts a relation in reach, under its alias if it has one.
func (b *binder) add(s *scope, rel *relation, alias *tree.Alias, extras []*tree.Extra) {
	s.murky = b.unread(extras) || s.murky
	if alias != nil {
		rel.shape = b.renamed(rel.shape, alias.Columns)
	}
	if alias != nil && alias.Name != nil {
		if len(rel.path) > 0 {
			rel.hiddenName = rel.path[len(rel.path)-1]
		}
		rel.label, rel.path, rel.aliased = b.written(alias.Name), b.pathOf(alias.Name), true
	}
	isNamesake := func(other *relation) bool { return slices.Equal(other.path, rel.path) }
	if len(rel.path) > 0 && slices.ContainsFunc(s.relations, isNamesake) {
		b.fail(fault.NotEmulated("two tables under the name %s", rel.path[len(rel.path)-1]))
	}
	if b.Queries.UniqueDerivedColumns && rel.scan == nil && !rel.madeUp && hasRepeats(rel.names()) {
		b.fail(fault.Reject("a table in FROM has two columns of one name"))
	}
	s.add(rel)
	b.skimExtras(s, extras)
}

func hasRepeats(names []string) bool {
	slices.Sort(names)
	return len(slices.Compact(names)) < len(names)
}

func (b *binder) pathOf(parts ...*tree.Ident) []string { return schema.PathOf(parts, b.dialect) }

func (b *binder) table(s *scope, node *tree.Table) plan.Source {
	b.unread(node.Extras)
	parts := node.Name.Parts
	rel := &relation{label: b.written(node.Name), path: b.pathOf(parts...)}
	var source plan.Source
	switch common := s.commonTable(b.key(parts[0])); {
	case common != nil && len(parts) == 1:
		source, rel.shape = b.scanCommon(common)
	case b.readsArray(s, node):
		array := &tree.Arg{Value: &tree.Column{At: node.At, Name: node.Name}}
		unnest := &tree.Call{At: node.At, Name: &tree.Name{Parts: []*tree.Ident{{Name: "UNNEST"}}}, Args: []*tree.Arg{array}}
		alias := cmp.Or(node.Alias, &tree.Alias{Name: node.Name.Last()})
		return b.tableFunction(s, &tree.TableFunction{At: node.At, Call: unnest, Alias: alias})
	default:
		source = b.storedTable(s, node, rel)
	}
	rel.source = source
	b.add(s, rel, node.Alias, node.Extras)
	return source
}

// readsArray reports FROM orders o, o.lines.
func (b *binder) readsArray(s *scope, node *tree.Table) bool {
	if len(node.Name.Parts) == 1 || !b.Scopes.RowsAsValues || !b.Scopes.NestedFields || b.catalog.Table(node.Name) != nil {
		return false
	}
	rows, _ := b.named(s, node.Name.Parts[:1])
	return rows != nil
}

// storedTable gives a relation the columns of the catalog's table or view.
func (b *binder) storedTable(s *scope, node *tree.Table, rel *relation) plan.Source {
	definition := b.catalog.Table(node.Name)
	if definition == nil && b.isOneRowTable(node.Name) {
		dummy := b.newColumn(b.dialect.Fold("DUMMY", false), plan.Null)
		dummy.doubt, dummy.hidden = "the column DUMMY", true
		rel.shape = shape{columns: []*column{dummy}, madeUp: len(node.Name.Parts) > 1}
		return plan.OneRow{}
	}
	if source := b.scanCatalogView(node.Name, rel); source != nil {
		return source
	}
	rel.shape = anyShape
	isKnown := b.try(func() { b.catalog.Require(node.Name) })
	isElsewhere := slices.ContainsFunc(node.Extras, func(extra *tree.Extra) bool { return !extra.IsHint })
	if definition == nil && (b.catalog.MayBeOther(node.Name) || s.isMurky() || isElsewhere || b.isTested(node.Name)) {
		return nil
	}
	use := &TableUse{Node: node, Table: definition, Missing: definition == nil && !b.catalog.Incomplete}
	use.Local = definition != nil && b.catalog != b.env.Catalog && b.env.Catalog.Table(node.Name) == nil
	b.names.noteUse(node, use)
	rel.use, rel.behind = use, []*TableUse{use}
	if definition == nil {
		return nil
	}
	b.vetIndexHints(node, definition)
	// A dump's rows for a partition go to the table that holds them all.
	for b.env.Loading && s.isFilled && b.catalog.PartitionedBy(definition) != nil {
		definition = b.catalog.PartitionedBy(definition)
	}
	if isKnown && definition.View != nil {
		if source := b.scanView(use, rel); source != nil {
			return source
		}
	}
	table := plan.TableOf(definition, b.dialect)
	scan := &plan.Scan{Table: table, Columns: table.NewColumns(), RowID: &plan.Column{Type: value.BigintType}, Only: node.Only}
	rel.shape = b.storedShape(use, definition, scan.Columns)
	if !isKnown || definition.View != nil {
		return nil
	}
	rel.scan = scan
	return scan
}

// vetIndexHints gives up on a hint that the database may refuse. A pasted schema often leaves out indexes.
func (b *binder) vetIndexHints(node *tree.Table, table *schema.Table) {
	for _, name := range node.Indexes {
		if !table.Inferred && !table.AnswersToHint(name.Name) {
			b.failAt(name, fault.Unsure("The hint fails unless %s has an index named %s, and the schema shows none.", table.Name, name.Name))
		}
	}
}

func (b *binder) isOneRowTable(name *tree.Name) bool {
	return strings.EqualFold(name.String(), b.Queries.OneRowTable)
}

func (b *binder) storedShape(use *TableUse, definition *schema.Table, row []*plan.Column) shape {
	var sh shape
	if definition.Incomplete {
		sh = shape{open: true, uneven: true, behind: []*TableUse{use}}
	}
	for i, stored := range definition.Columns {
		c := b.newColumn(stored.Name, row[i].Read())
		c.use, c.definition, c.hidden = use, stored, stored.Hidden
		sh.columns = append(sh.columns, c)
	}
	return sh
}

func (b *binder) scanView(use *TableUse, rel *relation) plan.Source {
	r, isBound := b.view(use.Table)
	if !isBound {
		return nil
	}
	columns, values := passOn(r.query)
	rel.shape = r.reading(values)
	for _, c := range rel.columns {
		c.use, c.definition, c.feeds = use, use.Table.ColumnNamed(c.name), nil
	}
	isGuarded := len(use.Table.View.Extras) > 0 || len(use.Table.Triggers) > 0
	return &plan.Derived{Query: r.query, Columns: columns, Guarded: isGuarded}
}

func (b *binder) derived(s *scope, node *tree.Derived, isLateral bool) plan.Source {
	b.unread(node.Extras)
	reach := s.parent
	if isLateral {
		reach = s.soFar()
	}
	r := b.asTable(b.query(reach, node.Query))
	if b.Queries.DropsInnerOrder && node.Query.Limit == nil && !isLateral {
		r.query.OrderBy = nil
	}
	columns, values := passOn(r.query)
	source := &plan.Derived{Query: r.query, Columns: columns, Lateral: isLateral}
	b.add(s, &relation{shape: r.reading(values), source: source}, node.Alias, node.Extras)
	return source
}

// reshaped binds a source that is a query of another, whose clauses fill gives. Fill may raise a fault.
func (b *binder) reshaped(s *scope, node tree.Source, alias *tree.Alias, fill func(*scope, *plan.Query)) plan.Source {
	inner := b.newScope(s.parent)
	q := &plan.Query{From: b.source(inner, node, false)}
	isGuessed := func(rel *relation) bool { return rel.open || rel.scan != nil && rel.scan.Table.Inferred }
	isBound := b.try(func() {
		if fill(inner, q); slices.ContainsFunc(inner.relations, isGuessed) {
			panic(fault.Unsure("The result hangs on all of a table's columns, which are not known."))
		}
	})
	if !isBound {
		s.murky = true
		b.add(s, &relation{shape: anyShape}, alias, nil)
		return nil
	}
	columns, values := outputs(q.Names, q.Items)
	rel := &relation{source: &plan.Derived{Query: q, Columns: columns, Guarded: true}}
	for i, name := range q.Names {
		rel.columns = append(rel.columns, b.newColumn(name, values[i]))
	}
	s.murky = s.murky || alias == nil && inner.relations[0].aliased && b.Follows(dialect.Snowflake|dialect.Spark)
	b.add(s, rel, alias, nil)
	return rel.source
}

func (b *binder) tableFunction(s *scope, node *tree.TableFunction) plan.Source {
	b.unread(node.Extras)
	name := node.Call.Name.Last()
	rel := &relation{label: b.written(name), path: b.pathOf(name), isFunction: true}
	var source *plan.Unpack
	if !b.try(func() { source, rel.shape = b.rowsOfFunction(s.soFar(), node) }) {
		b.skim(s.soFar(), node.Call)
		rel.shape = anyShape
		for _, declared := range node.Columns {
			rel.columns = append(rel.columns, b.newColumn(b.fold(declared.Name), plan.Null))
		}
	}
	b.add(s, rel, node.Alias, node.Extras)
	if node.WithOffset {
		offset := b.newColumn(cmp.Or(node.OffsetAlias, &tree.Ident{Name: "offset"}).Name, plan.Null)
		if source != nil {
			offset.value = source.Position.Read()
		}
		s.add(&relation{shape: shape{columns: []*column{offset}}})
	}
	if source == nil {
		return nil
	}
	return source
}

func aliasName(alias *tree.Alias) *tree.Ident {
	if alias == nil {
		return nil
	}
	return alias.Name
}
