package execute

import (
	"cmp"
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap/sqlite/store"
	"sqlrehearse/core/value"
)

// upserter writes new rows in the way that the statement deals with a key that is taken.
type upserter struct {
	*writer
	conflict *plan.OnConflict
	// written holds the IDs of the rows that the statement has added or changed.
	written map[int64]bool

	existing, proposed []value.Value
	holds, newValues   func() []value.Value
}

func (w *writer) upserter(conflict *plan.OnConflict) *upserter {
	u := &upserter{writer: w, conflict: conflict, written: map[int64]bool{}}
	w.upserting = true
	if conflict.Action == plan.DoUpdate {
		w.fireForStatement(parser.OnUpdate, conflict.Set.Columns)
	}
	return u
}

// compileUpdate waits for the first key that is taken, which most statements never meet.
func (u *upserter) compileUpdate() {
	u.l.HoldStoredRow(u.conflict.Existing, &u.existing)
	u.l.HoldRow(u.conflict.Proposed, &u.proposed)
	u.holds, u.newValues = u.l.Evaluator(cmp.Or(u.conflict.Where, plan.True)), u.l.Evaluator(u.conflict.Set.Values...)
}

func (u *upserter) put(row []value.Value) {
	u.fireForRow(parser.OnInsert, nil, nil, row)
	u.validate(row)
	isDrawn := u.number(row)
	for _, at := range u.conflict.Keys {
		key := u.table.Keys[at]
		for _, old := range u.clashes(key, row) {
			switch u.conflict.Action {
			case plan.Replace:
				u.removeUnseen(old)
				if !u.replacesInPlace(at) || !slices.EqualFunc(old.Values, row, value.Identical) {
					u.affected++
				}
				continue
			case plan.DoUpdate:
				u.change(key, old, row)
			}
			if isDrawn {
				u.reserved.next-- // the next row takes this number
			}
			return
		}
	}
	if u.conflict.Action != plan.Replace { // whose removals may fire triggers
		u.vacant = u.conflict.Keys
	}
	u.written[u.add(row)] = true
}

// removeUnseen removes a row that RETURNING does not tell of.
func (u *upserter) removeUnseen(old store.Row) {
	defer func(report func(old, now []value.Value)) { u.report = report }(u.report)
	u.report = func(_, _ []value.Value) {}
	u.remove(old)
}

// replacesInPlace reports whether MySQL updates the row that holds a key, which it does not count if nothing changes.
func (u *upserter) replacesInPlace(key int) bool {
	isReferenced := false
	u.children(func(*store.Table, *tree.Constraint) { isReferenced = true })
	isWatched := u.firing(u.table.Triggers, parser.OnDelete, nil) != nil
	return u.Follows(mysql) && key == len(u.table.Keys)-1 && !isReferenced && !isWatched
}

func (u *upserter) change(key *schema.Key, old store.Row, proposed []value.Value) {
	if u.written[old.ID] && u.Writes.UpsertsRowOnce {
		fault.RefuseAt(spanOf(u.spans, u.table.KeyPositions(key)), dialect.UpsertedTwice, fault.About{})
	}
	if u.holds == nil {
		u.compileUpdate()
	}
	u.existing, u.proposed = old.Values, proposed
	if !u.holds()[0].IsTrue() {
		return
	}
	set := u.conflict.Set
	values := applied(old.Values, set.Columns, u.newValues())
	u.affected++
	// MySQL counts a change that a trigger takes back.
	isCounted := u.Follows(dialect.MySQL) && !slices.EqualFunc(values, old.Values, value.Identical)
	u.update(old, values, set.Columns)
	if isCounted || u.Writes.CountsUpserts && !slices.EqualFunc(values, old.Values, value.Identical) {
		u.affected++
	}
	u.written[old.ID] = true
}
