package execute

import (
	"slices"

	"sqlrehearse/core/value"
)

// reserved is the AUTO_INCREMENT numbers that InnoDB has set aside for a statement. Those that it does not use are lost.
type reserved struct {
	next, end int64
	// listedRows counts those of VALUES, which are all provided for at once. A query's rows get 1, 2, 4 and so on.
	listedRows int64
	blocks     int
	rowsLeft   int64 // of those that the last block was meant for
}

const maxReserved = 1<<16 - 1

func (w *writer) asksForNumber(v value.Value) bool {
	return v.IsNull() || v.Real() == 0 && (w.isUnnumbered || !w.keepsZero)
}

// autoIncrement returns the position of the column that MySQL numbers, or -1.
func (w *writer) autoIncrement() int {
	if !w.Writes.IdentityFollows {
		return -1
	}
	return slices.IndexFunc(w.table.Columns, isIdentity)
}

// number gives a row its number, which it gets only after its triggers and its own checks. It reports whether it has.
func (w *writer) number(row []value.Value) bool {
	at, r := w.autoIncrement(), &w.reserved
	isDrawn := at >= 0 && w.asksForNumber(row[at])
	if isDrawn {
		if r.next >= r.end {
			w.reserve(at)
		}
		row[at] = w.As(value.Int(r.next), value.BigintType, w.table.Types[at])
		w.drawn = append(w.drawn, row[at])
		r.next++
	}
	r.rowsLeft, w.isUnnumbered = max(r.rowsLeft-1, 0), false
	return isDrawn
}

func (w *writer) reserve(at int) {
	r := &w.reserved
	if w.table.NeverUndoes { // only a row that is written moves its counter
		r.next = w.count(at, new(int64(0))) + 1
		r.end = r.next
		return
	}
	switch {
	case r.rowsLeft > 0:
	case r.blocks == 0 && r.listedRows > 0:
		r.rowsLeft = r.listedRows
	default:
		r.rowsLeft = min(int64(1)<<min(r.blocks, 16), maxReserved)
	}
	r.blocks++
	r.next = w.count(at, nil)
	r.end = r.next + r.rowsLeft
	w.count(at, new(r.end-1))
}

// passNumber moves the counter past the number of a row that has been written.
func (w *writer) passNumber(row []value.Value) {
	at := w.autoIncrement()
	if at < 0 || row[at].IsNull() {
		return
	}
	given := w.As(row[at], w.table.Types[at], value.BigintType).Int
	w.count(at, &given)
	w.reserved.next = max(w.reserved.next, given+1)
}
