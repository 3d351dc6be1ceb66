package execute

import (
	"cmp"
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/tap/sqlite/store"
	"sqlrehearse/core/text"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

func pick(row []value.Value, columns []int) []value.Value {
	picked := make([]value.Value, len(columns))
	for i, at := range columns {
		picked[i] = row[at]
	}
	return picked
}

func same(a, b []value.Value, columns []int) bool {
	return a != nil && b != nil && slices.EqualFunc(pick(a, columns), pick(b, columns), value.Identical)
}

// clashes returns the rows that hold a row's values in a key.
func (w *writer) clashes(key *schema.Key, row []value.Value) []store.Row {
	if key.Obscure {
		panic(fault.NotEmulated("an option of a key of %s", w.table.Name))
	}
	isOutside := func(other store.Row) bool {
		return key.Where != nil && !w.own(key.Where, value.BooleanType, other.Values).IsTrue()
	}
	if isOutside(store.Row{Values: row}) {
		return nil
	}
	columns := w.table.KeyPositions(key)
	w.table.RequireValues(columns)
	values := w.keyValues(key, row)
	isValue := func(v value.Value) bool { return !v.IsNull() }
	nullsClash := key.NullsClash || w.Writes.NullKeysClash ||
		w.Writes.PartialNullKeysClash && slices.ContainsFunc(values, isValue)
	if slices.ContainsFunc(values, value.Value.IsNull) && !nullsClash {
		return nil
	}
	if key.Expressions == nil {
		return slices.DeleteFunc(w.table.Matching(columns, values), isOutside)
	}
	found := slices.DeleteFunc(w.candidates(key, values), isOutside)
	return slices.DeleteFunc(found, func(other store.Row) bool { return !w.computed(key).holds(other.Values, values) })
}

// keyValues returns a row's values in a key's columns, then in its expressions.
func (w *writer) keyValues(key *schema.Key, row []value.Value) []value.Value {
	if key.Expressions == nil {
		return pick(row, w.table.KeyPositions(key))
	}
	return w.computed(key).of(row)
}

// spanOf returns where the statement gives the first of some columns its value. There may be none.
func spanOf(spans []text.Span, columns []int) text.Span {
	if len(columns) == 0 {
		return text.Span{}
	}
	return spans[columns[0]]
}

// deferrable runs a check. If it fails for a deferred constraint inside a transaction, it is run again at COMMIT.
func (w *writer) deferrable(isDeferred bool, check func()) {
	if !isDeferred || w.transaction < 0 {
		check()
	} else if !fault.Try(check) {
		w.atCommit = append(w.atCommit, check)
	}
}

func (w *writer) spell(table *store.Table, row []value.Value, columns []int) fault.About {
	var names, values []string
	for _, at := range columns {
		names, values = append(names, table.Columns[at].Name), append(values, w.Cell(row[at], table.Types[at]).Written())
	}
	return fault.About{Table: w.table.Name, Column: strings.Join(names, ", "), Value: strings.Join(values, ", ")}
}

func (w *writer) when(later bool, check func()) {
	if later {
		w.deferred = append(w.deferred, check)
	} else {
		check()
	}
}

// checkKeys checks a row that has been written against the table's unique and foreign keys.
func (w *writer) checkKeys(old []value.Value, row store.Row) {
	vacant := w.vacant
	w.vacant = nil
	if w.Writes.IgnoresKeys || w.table.Inferred {
		return
	}
	var keys []*schema.Key
	for at, key := range w.table.Keys {
		if !slices.Contains(vacant, at) {
			keys = append(keys, key)
		}
	}
	w.checkUnique(keys, old, row)
	w.checkParents(w.table.ForeignKeys, old, row)
}

func (w *writer) checkUnique(keys []*schema.Key, old []value.Value, row store.Row) {
	spans := slices.Clone(w.spans)
	for _, key := range keys {
		columns := w.table.KeyPositions(key)
		isUnchanged := same(old, row.Values, columns) && key.Where == nil && !key.Irregular
		if key.NotEnforced || isUnchanged || key.Irregular && w.Purpose == tap.Schema {
			continue
		}
		condition := dialect.DuplicateKey
		if w.table.IsIndex(key) {
			condition = dialect.DuplicateIndexKey
		}
		check := func() {
			if len(w.clashes(key, row.Values)) > 1 {
				fault.RefuseAt(spanOf(spans, columns), condition, w.spellKey(key, row.Values))
			}
		}
		isBuiltLast := w.rewriting && !w.Follows(dialect.MySQL) // an ALTER copies all rows first
		w.when(old != nil && w.Writes.ChecksAtEnd || key.Deferrable || isBuiltLast, func() { w.deferrable(key.Deferred, check) })
	}
}

func (w *writer) spellKey(key *schema.Key, row []value.Value) fault.About {
	columns := w.table.KeyPositions(key)
	for _, x := range key.Expressions {
		for column := range tree.All[*tree.Column](x) {
			if at := w.table.Position(column.Name.Last()); !slices.Contains(columns, at) {
				columns = append(columns, at)
			}
		}
	}
	about := w.spell(w.table, row, columns)
	about.Name = cmp.Or(key.Name, w.table.Name+"_"+about.Column+"_key")
	if key.Name == "" && key.Primary {
		about.Name = w.table.Name + "_pkey"
	}
	return about
}

func (w *writer) checkParents(keys []*tree.Constraint, old []value.Value, row store.Row) {
	spans := slices.Clone(w.spans)
	for _, key := range keys {
		columns := w.table.Positions(key.Columns)
		hasNull := slices.ContainsFunc(pick(row.Values, columns), value.Value.IsNull)
		if key.NotEnforced || w.spares(key) || w.skipsForeignKeys || w.Purpose == tap.Schema || same(old, row.Values, columns) || hasNull {
			continue
		}
		isAsWritten := func(now store.Row) bool { return same(now.Values, row.Values, columns) }
		check := func() {
			if key.Deferred && !slices.ContainsFunc(w.table.Row(row.ID), isAsWritten) {
				return // a later statement has changed it, and is checked in its turn
			}
			w.checkParent(key, row.Values, columns, spans[columns[0]])
		}
		w.when(!w.Writes.ChecksEachRow || w.rewriting, func() { w.deferrable(key.Deferred, check) })
	}
}

func (w *writer) referenced(key *tree.Constraint) (*store.Table, []int) {
	var parent *store.Table
	if failure := fault.Catch(func() { parent = w.Store.Find(key.References) }); failure != nil || parent.View != nil {
		panic(fault.Unsure("A foreign key refers to %s, whose definition is not known.", key.References))
	}
	if key.RefColumns != nil || parent.PrimaryKey() == nil {
		return parent, parent.Positions(key.RefColumns)
	}
	return parent, parent.KeyPositions(parent.PrimaryKey())
}

// rowsWith finds the rows of a table that hold in some columns what a row of another table holds in its own.
func (w *writer) rowsWith(table *store.Table, columns []int, other *store.Table, row []value.Value, own []int) []store.Row {
	if len(columns) != len(own) {
		panic(fault.NotEmulated("this foreign key"))
	}
	table.RequireValues(columns)
	values := pick(row, own)
	for i := range values {
		to := w.Unbounded(table.Types[columns[i]])
		if to.Kind == types.Integer && values[i].Kind == types.Integer { // it may not fit, and then matches no row
			continue
		}
		values[i] = w.As(values[i], other.Types[own[i]], to)
	}
	return table.Matching(columns, values)
}

func (w *writer) checkParent(key *tree.Constraint, row []value.Value, columns []int, span text.Span) {
	// A note on the schema says that these keys are not checked.
	if known := w.Store.Catalog.Table(key.References); known == nil || known.RowsInFile {
		return
	}
	parent, wanted := w.referenced(key)
	if len(w.rowsWith(parent, wanted, w.table, row, columns)) > 0 {
		return
	}
	parent.RequireRows()
	about := w.spell(w.table, row, columns)
	about.Other, about.Name = parent.Name, nameOf(key, w.table.Name+"_"+about.Column+"_fkey")
	fault.RefuseAt(span, dialect.MissingParent, about)
}

// children lists the foreign keys that refer to the table, with their tables.
func (w *writer) children(visit func(*store.Table, *tree.Constraint)) {
	if w.Writes.IgnoresKeys || w.Purpose == tap.Schema {
		return
	}
	for _, other := range w.Store.Catalog.Tables() {
		for _, key := range other.ForeignKeys {
			if !key.NotEnforced && w.Store.Catalog.Table(key.References) == w.table.Definition() {
				visit(w.Store.Of(other), key)
			}
		}
	}
}

// followReferences acts on the rows that refer to one which has changed, or with now nil is gone.
func (w *writer) followReferences(old, now []value.Value) {
	w.children(func(child *store.Table, key *tree.Constraint) {
		_, columns := w.referenced(key)
		if w.skipsForeignKeys || same(old, now, columns) || slices.ContainsFunc(pick(old, columns), value.Value.IsNull) {
			return
		}
		if child.RequireRows(); child.Incomplete || child.View != nil {
			w.requireEmpty(child)
			return
		}
		action, own := key.OnUpdate, child.Positions(key.Columns)
		if now == nil {
			action = key.OnDelete
		}
		waits := (action == "" || action == "NO ACTION") && !w.Writes.ChecksEachRow
		act := func() {
			if waits && len(w.table.Matching(columns, pick(old, columns))) > 0 {
				return
			}
			for _, row := range w.rowsWith(child, own, w.table, old, columns) {
				w.follow(child, key, row, action, old, now)
			}
		}
		w.when(!w.Writes.ChecksEachRow, func() { w.deferrable(waits && key.Deferred, act) })
	})
}

// requireEmpty gives up if a table whose foreign keys we cannot follow may hold rows.
func (w *writer) requireEmpty(child *store.Table) {
	holder := child.Definition()
	for w.Store.Catalog.PartitionedBy(holder) != nil {
		holder = w.Store.Catalog.PartitionedBy(holder)
	}
	w.Store.Of(holder).RequireRows()
	if !w.Store.Of(holder).IsEmpty() {
		panic(fault.NotEmulated("following the foreign keys of %s", child.Name))
	}
}

// change is one step of a cascade.
type change struct {
	table    int
	isUpdate bool
}

// innoDBAction is what becomes of a foreign key's action in InnoDB, which lets no update come back to its table.
func innoDBAction(action string, cascade []change, child *store.Table) string {
	const deepest = 15
	if action != "CASCADE" && action != "SET NULL" {
		return action
	}
	if slices.Contains(cascade, change{table: child.ID, isUpdate: true}) {
		return "RESTRICT"
	}
	if len(cascade) >= deepest {
		panic(fault.Reject("Foreign key cascade delete/update exceeds max depth of %d.", deepest))
	}
	return action
}

func (w *writer) follow(child *store.Table, key *tree.Constraint, row store.Row, action string, old, now []value.Value) {
	_, columns := w.referenced(key)
	own, values := child.Positions(key.Columns), slices.Clone(row.Values)
	silent := *w.writer(child)
	silent.report = func(_, _ []value.Value) {}
	if w.Follows(dialect.MySQL | dialect.MariaDB) {
		silent.cascade = append(slices.Clip(w.cascade), change{table: w.table.ID, isUpdate: now != nil})
		action = innoDBAction(action, silent.cascade, child)
	}
	if action == "CASCADE" && now == nil {
		silent.fireForStatement(parser.OnDelete, nil)
	} else if action == "CASCADE" || action == "SET NULL" {
		silent.fireForStatement(parser.OnUpdate, own)
	}
	switch {
	case action == "CASCADE" && now == nil:
		silent.remove(row)
	case action == "CASCADE" || action == "SET NULL":
		for i, at := range own {
			if values[at] = value.Null; action == "CASCADE" {
				values[at] = w.As(now[columns[i]], w.table.Types[columns[i]], child.Types[at])
			}
		}
		silent.update(row, values, own)
	case action == "SET DEFAULT":
		panic(fault.NotEmulated("this action of a foreign key"))
	default:
		about := w.spell(w.table, old, columns)
		about.Table, about.Other = child.Name, w.table.Name
		about.Name = nameOf(key, child.Name+"_"+child.Columns[own[0]].Name+"_fkey")
		fault.Refuse(dialect.StillReferenced, about)
	}
}
