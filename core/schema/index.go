package schema

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/tree"
)

// IsIndex reports whether a key was declared as a unique index, and not as a constraint.
func (t *Table) IsIndex(key *Key) bool { return t.hasIndex(key.Name) }

func (t *Table) hasIndex(name string) bool { return slices.Contains(t.indexes, strings.ToLower(name)) }

// AnswersToHint reports whether the table is known to have an index that a hint may call by a name.
func (t *Table) AnswersToHint(name string) bool {
	isMySQL := t.dialect.Semantics.Follows(dialect.MySQL | dialect.MariaDB)
	return t.hasIndex(name) && !t.mayHaveLostIndexes || slices.ContainsFunc(t.Keys, func(key *Key) bool {
		switch {
		case isMySQL && key.Primary:
			return strings.EqualFold(name, "PRIMARY")
		case isMySQL && key.Name == "" && len(key.Columns) > 0:
			return strings.EqualFold(name, t.Columns[t.KeyPositions(key)[0]].Name)
		}
		return strings.EqualFold(name, key.Name)
	})
}

// addPlainIndexes notes MySQL's KEY name (...), which is called after its first column unless it has a name.
func (t *Table) addPlainIndexes(indexes []*tree.Constraint) {
	for _, index := range indexes {
		switch {
		case index.NotEnforced: // no hint may name it
		case index.Name != nil:
			t.addIndexName(index.Name.Name)
		case index.Expressions == nil && len(index.Columns) > 0:
			t.addIndexName(index.Columns[0].Name)
		}
	}
}

func (t *Table) addIndexName(name string) { t.indexes = append(t.indexes, strings.ToLower(name)) }

func (t *Table) dropIndexName(name string) {
	t.indexes = slices.DeleteFunc(slices.Clone(t.indexes), func(index string) bool { return strings.EqualFold(index, name) })
}
