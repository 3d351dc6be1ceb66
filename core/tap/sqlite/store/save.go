package store

import (
	"strconv"

	"sqlrehearse/core/schema"
	"sqlrehearse/core/value"
)

// saves are the states to come back to. Most statements only add rows, which are cheaper to remove again than a
// savepoint is to keep, so SQLite is told of the saves only when something else is written.
type saves struct {
	saved []save
	// areSavepoints is set once it has been told.
	areSavepoints bool
	// added are the rows that were new by then. All those savepoints hold them, so each rollback removes its own.
	added []addedRow
}

// save is what a savepoint of SQLite's does not hold.
type save struct {
	catalog *schema.Catalog
	writes  int64
	added   int
}

type addedRow struct {
	table *Table
	id    int64
}

func savepoint(depth int) string { return "s" + strconv.Itoa(depth) }

// Save marks a state to come back to. Saves nest, and it returns how deep this one is.
func (s *Store) Save() int {
	depth := len(s.saved)
	if s.areSavepoints {
		s.Run("SAVEPOINT " + savepoint(depth))
	}
	s.saved = append(s.saved, save{catalog: s.Catalog, writes: s.writes, added: len(s.added)})
	return depth
}

// runUnderSavepoints runs a statement of SQLite's that only a savepoint can undo.
func (s *Store) runUnderSavepoints(sql string, args ...value.Value) {
	if !s.areSavepoints && len(s.saved) > 0 {
		s.Regardless(func() {
			for depth := range s.saved {
				s.Run("SAVEPOINT " + savepoint(depth))
			}
		})
		s.areSavepoints = true
	}
	s.Run(sql, args...)
}

func (s *Store) noteAdded(t *Table, id int64) {
	if !s.areSavepoints && len(s.saved) > 0 {
		s.added = append(s.added, addedRow{table: t, id: id})
	}
}

// Release keeps or undoes what was done since a save, and forgets the saves from there on.
func (s *Store) Release(depth int, keep bool) {
	if depth >= len(s.saved) {
		return
	}
	released, isSavepoint := s.saved[depth], s.areSavepoints
	var unwanted []addedRow
	if !keep {
		s.Catalog = released.catalog
		s.forgetComputedSince(released.writes)
		clear(s.tables) // their indexes may be gone
		unwanted = s.added[released.added:]
	}
	if !keep && !isSavepoint { // an outer savepoint would bring them back
		s.added = s.added[:released.added]
	}
	if s.saved = s.saved[:depth]; depth == 0 {
		s.added, s.areSavepoints = s.added[:0], false
	}
	if !isSavepoint && len(unwanted) == 0 || !s.Intact() {
		return
	}
	s.Regardless(func() {
		if isSavepoint && !keep {
			s.Run("ROLLBACK TO " + savepoint(depth))
		}
		if isSavepoint {
			s.Run("RELEASE " + savepoint(depth))
		}
		for _, row := range unwanted {
			s.Run(row.table.removal(), value.Int(row.id))
		}
	})
}
