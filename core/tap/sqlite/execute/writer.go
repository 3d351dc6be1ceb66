package execute

import (
	"slices"

	"sqlrehearse/core/bind"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap/sqlite/lower"
	"sqlrehearse/core/tap/sqlite/store"
	"sqlrehearse/core/text"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// statement is one statement that writes.
type statement struct {
	*batch
	l        *lower.Lowerer
	writers  map[int]*writer
	deferred []func() // the checks that wait for its end
	triggered
	affected int64

	returned [][]value.Value // by RETURNING or OUTPUT
	others   []value.Value   // what that reads of the source's row in hand
	// whole is set for a part of a statement whose WITH clause writes, and isCommon for one inside that clause.
	whole    *statement
	isCommon bool
}

func (b *batch) newStatement(l *lower.Lowerer) *statement {
	return &statement{batch: b, l: l, writers: map[int]*writer{}}
}

// write has a case for each kind of write.
func (s *statement) write(body plan.Body) {
	switch body := body.(type) {
	case *plan.Insert:
		s.insert(body)
	case *plan.InsertAll:
		s.insertAll(body)
	case *plan.Update:
		s.update(body)
	case *plan.Delete:
		s.delete(body)
	case *plan.Truncate:
		s.truncate(body)
	case *plan.Merge:
		s.merge(body)
	case *plan.Together:
		s.together(body)
	}
	s.finish()
}

// unlessKept gives up on a failure after rows that stay written. MySQL may then also adjust a bad value and go on.
func (s *statement) unlessKept(failure *fault.Fault) *fault.Fault {
	for _, w := range s.writers {
		if w.table.NeverUndoes && s.affected > 1 && failure.Kind != fault.Skipped {
			const doubt = "A later row fails (%s), and the engine of %s keeps the earlier ones."
			return fault.Unsure(doubt, failure.Message(s.Errors), w.table.Name).At(failure.Span)
		}
	}
	return failure
}

func (s *statement) finish() {
	if s.whole != nil {
		s.whole.deferred = append(s.whole.deferred, s.finishAlone)
	} else {
		s.finishAlone()
	}
}

func (s *statement) finishAlone() {
	for i := 0; i < len(s.deferred); i++ {
		s.deferred[i]()
	}
	s.l.Finish()
	s.noteIdentity()
	s.fireAtEnd()
}

// writer writes the rows of one table, under its constraints.
type writer struct {
	*statement
	table *store.Table
	// defined has the table's own expressions that have been bound.
	defined      map[bind.Definition]func(row []value.Value) value.Value
	computedKeys map[*schema.Key]*computedKey
	// spans are where the statement gives each column its value.
	spans []text.Span
	// report is told of each row that is written; either side may be nil.
	report func(old, now []value.Value)
	// rewriting is set when the rows are the table's own, under a new definition.
	rewriting bool
	// outputs is set when T-SQL's OUTPUT sends the rows to the client.
	outputs bool
	// upserting is set when the statement deals with a repeated key itself.
	upserting bool
	// vacant are the keys in which no row has the values of the one that is added next.
	vacant   []int
	inserted int // rows
	reserved reserved
	// isUnnumbered is set when the row in hand has been given no number, or NULL.
	isUnnumbered bool
	// cascade has the changes, through foreign keys, that have led to the one in hand. Only InnoDB asks.
	cascade []change
}

func (s *statement) writer(table *store.Table) *writer {
	if s.writers[table.ID] == nil {
		s.admitWrite(table)
		s.Store.Written[table.ID] = true
		s.writers[table.ID] = &writer{
			statement:    s,
			table:        table,
			defined:      map[bind.Definition]func([]value.Value) value.Value{},
			computedKeys: map[*schema.Key]*computedKey{},
			spans:        make([]text.Span, len(table.Columns)),
			report:       func(_, _ []value.Value) {},
		}
	}
	return s.writers[table.ID]
}

// own computes one of the table's expressions for a row, as a type.
func (w *writer) own(x tree.Expr, t *types.Type, row []value.Value) value.Value {
	return w.compute(bind.Definition{Expr: x, Type: t}, row)
}

func (w *writer) compute(d bind.Definition, row []value.Value) value.Value {
	if w.defined[d] == nil {
		of := d
		of.Table = w.table.Table
		bound := bind.Defined(w.environment(), of)
		if bound.Problem != nil {
			panic(bound.Problem)
		}
		var current []value.Value
		computed := bound.Body.(*plan.Compute)
		w.l.HoldRow(computed.Row, &current)
		evaluate := w.l.Evaluator(computed.Value)
		w.defined[d] = func(row []value.Value) value.Value {
			current = row
			return evaluate()[0]
		}
	}
	return w.defined[d](row)
}

// noteOrigins remembers where the statement gives some columns their values.
func (w *writer) noteOrigins(columns []int, values []*plan.Expr) {
	for i, at := range columns {
		w.spans[at] = values[i].Origin
	}
}

// complete gives the columns that have no value their defaults.
func (w *writer) complete(row []value.Value, given []bool) {
	var later []int // whose defaults read other columns
	for at, column := range w.table.Columns {
		if column.DefaultsNull && row[at].IsNull() {
			given = slices.Clone(given)
			given[at] = false
		}
		switch {
		case column.Identity != nil && w.Writes.IdentityFollows:
			if row[at].IsNull() { // it is numbered last, and is 0 until then
				row[at], w.isUnnumbered = w.As(value.Int(0), value.IntType, w.table.Types[at]), true
			}
		case column.Identity != nil && !given[at] && w.identityInsert == w.table.ID && !w.Seeding:
			const refusal = "Explicit value must be specified for identity column in table '%s' when IDENTITY_INSERT is set to ON."
			panic(w.failure(exception{number: 545}, refusal, w.table.Name))
		case column.Identity != nil && !given[at] && w.replaced(parser.OnInsert) != nil:
			row[at] = w.As(value.Int(0), value.BigintType, w.table.Types[at])
		case column.Identity != nil && !given[at]:
			row[at] = w.As(value.Int(w.count(at, nil)), value.BigintType, w.table.Types[at])
			w.drawn = append(w.drawn, row[at])
		case column.Identity != nil && (w.Writes.IdentityRefusesValues || column.Identity.AfterRows) && !row[at].IsNull():
			w.count(at, new(w.As(row[at], w.table.Types[at], value.BigintType).Int))
		case !given[at] && w.Follows(mysql) && readsColumn(column.Default):
			later = append(later, at)
		case !given[at]:
			row[at] = w.defaultOf(at, row)
		}
	}
	for _, at := range later {
		row[at] = w.defaultOf(at, row)
	}
}

func readsColumn(x tree.Expr) bool {
	if _, isLiteral := x.(*tree.Literal); x == nil || isLiteral {
		return false
	}
	for range tree.All[*tree.Column](x) {
		return true
	}
	return false
}

func (w *writer) defaultOf(at int, row []value.Value) value.Value {
	switch column := w.table.Columns[at]; {
	case column.Default != nil && w.table.Types[at].Kind != types.Unknown:
		return w.own(column.Default, w.table.Types[at], row)
	case column.NotNull && column.Type.Kind == types.Enum && w.Follows(dialect.MySQL|dialect.MariaDB):
		return value.Text(column.Type.Labels[0])
	case column.Type.Kind == types.Unknown && (column.Default != nil || column.NotNull):
		return value.Text(bind.NotEmulatedText) // as for ROWVERSION; reading the column gives up
	}
	return value.Null
}

func counterOf(table string, column *schema.Column) string {
	return store.SequenceKey(table + "_" + column.Name + "_seq")
}

// count returns an identity column's next number, or moves its counter up to a given one.
func (w *writer) count(at int, given *int64) int64 {
	column := w.table.Columns[at]
	name := counterOf(w.table.Name, column)
	last, started := w.Store.Counters[name]
	if !started {
		last = column.Identity.Start - column.Identity.Step
	}
	if given != nil {
		w.Store.Counters[name] = max(last, *given)
	} else {
		w.Store.Counters[name] = store.NextNumber(&column.Identity.Numbering, last)
	}
	return w.Store.Counters[name]
}

func (w *writer) insert(values []value.Value) int64 {
	// An upsert has fired the triggers before it looked for the key.
	if !w.upserting && !w.fireForRow(parser.OnInsert, nil, nil, values) {
		return 0
	}
	w.validate(values)
	if !w.upserting {
		w.number(values)
	}
	row := store.Row{ID: w.table.Insert(values), Values: values}
	w.checkKeys(nil, row)
	w.passNumber(values)
	w.checkPartition(parser.OnInsert, nil, row)
	w.l.Wrote(w.table.Table, values, nil)
	w.report(nil, values)
	w.fireAfterRow(parser.OnInsert, nil, nil, values)
	return row.ID
}

// update replaces a row. Set tells which columns the statement names.
func (w *writer) update(old store.Row, values []value.Value, set []int) {
	if !slices.EqualFunc(old.Values, values, value.Identical) {
		for at, column := range w.table.Columns {
			if column.OnUpdate != nil && !slices.Contains(set, at) {
				values[at] = w.own(column.OnUpdate, w.table.Types[at], values)
			}
		}
	}
	if !w.fireForRow(parser.OnUpdate, set, old.Values, values) {
		return
	}
	w.hasUnchanged = w.hasUnchanged || slices.EqualFunc(old.Values, values, value.Identical)
	if failure := fault.Catch(func() { w.validate(values) }); failure != nil {
		if failure.Kind == fault.Refused && failure.Condition == dialect.NullValue {
			failure.Condition = dialect.NullUpdate
		}
		panic(failure)
	}
	row := store.Row{ID: old.ID, Values: values}
	w.table.Update(row)
	if w.Follows(mysql) { // InnoDB removes the old key before it adds the new
		w.followReferences(old.Values, values)
	}
	w.checkKeys(old.Values, row)
	w.passNumber(values)
	w.checkPartition(parser.OnUpdate, old.Values, row)
	if !w.Follows(mysql) {
		w.followReferences(old.Values, values)
	}
	w.l.Wrote(w.table.Table, values, set)
	w.report(old.Values, values)
	w.fireAfterRow(parser.OnUpdate, set, old.Values, values)
}

func (w *writer) remove(old store.Row) {
	if !w.fireForRow(parser.OnDelete, nil, old.Values, nil) {
		return
	}
	w.checkPartition(parser.OnDelete, old.Values, old)
	w.table.Delete(old.ID)
	w.followReferences(old.Values, nil)
	w.report(old.Values, nil)
	w.fireAfterRow(parser.OnDelete, nil, old.Values, nil)
}
