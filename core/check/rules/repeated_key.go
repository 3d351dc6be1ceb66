package rules

import (
	"slices"
	"strings"

	"sqlrehearse/core/finding"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/sql/tree"
)

var _ = define(finding.Rule{
	Name:  "repeated-key",
	Basis: finding.Documented,
	Problem: "Two records of one page have the same key. `ON CONFLICT DO UPDATE` then fails on PostgreSQL. A MERGE fails if the key " +
		"is in the table, and inserts it twice if it is not.",
	Remedy: "Keep one row for each key in the statement's source, or send the records one at a time.",
}, func(p *Pass, statement *parser.Statement) {
	if len(p.Statement.Loops) == 0 {
		return
	}
	switch s := statement.Tree.(type) {
	case *tree.Insert:
		if s.Upsert != nil && len(s.Upsert.Set) > 0 && p.Dialect.Semantics.Writes.UpsertsRowOnce {
			p.findRepeat(p.conflictKeys(s), finding.Fails, "%s rejects the statement: ON CONFLICT DO UPDATE command cannot affect row a second time.")
		}
	case *tree.Merge:
		if !dropsRepeats(s.Source) {
			p.findRepeat(p.mergeKeys(s), finding.Corrupts, "%s fails if the table has that key, and inserts it twice if not.")
		}
	}
})

// conflictKeys returns, for each column of the key, its value in every row.
func (p *Pass) conflictKeys(insert *tree.Insert) [][]tree.Expr {
	var keys [][]tree.Expr
	for _, target := range insert.Upsert.Target {
		at := slices.IndexFunc(insert.Columns, func(name *tree.Name) bool { return strings.EqualFold(p.written(name), p.written(target)) })
		var values []tree.Expr
		for _, row := range insert.Rows() {
			if at < 0 || at >= len(row.Items) {
				return nil
			}
			values = append(values, row.Items[at])
		}
		keys = append(keys, values)
	}
	return keys
}

func (p *Pass) mergeKeys(merge *tree.Merge) [][]tree.Expr {
	var keys [][]tree.Expr
	for column := range tree.All[*tree.Column](merge.On) {
		if ref := p.Names.Ref(column.Name); ref != nil && len(ref.Feeds()) > 0 {
			feeds := ref.Feeds()
			for len(feeds) == 1 && p.Names.RefOf(feeds[0]) != nil && len(p.Names.RefOf(feeds[0]).Feeds()) > 0 {
				feeds = p.Names.RefOf(feeds[0]).Feeds() // as in SELECT column1 AS id FROM VALUES
			}
			keys = append(keys, feeds)
		}
	}
	return keys
}

func dropsRepeats(source tree.Source) (drops bool) {
	tree.Inspect(source, func(node tree.Node) bool {
		switch node := node.(type) {
		case *tree.Select:
			drops = drops || node.Distinct || node.GroupBy != nil || node.GroupByAll || node.Qualify != nil || node.Where != nil
		case *tree.SetArm:
			drops = drops || !node.All
		}
		return !drops
	})
	return drops
}

func (p *Pass) findRepeat(keys [][]tree.Expr, effect finding.Effect, consequence string) {
	if len(keys) == 0 || slices.ContainsFunc(keys, func(values []tree.Expr) bool { return len(values) != len(keys[0]) }) || len(keys[0]) < 2 {
		return
	}
	seen := map[string]bool{}
	for row, first := range keys[0] {
		var parts []string
		for _, values := range keys {
			parts = append(parts, p.judged(values[row]))
		}
		key := strings.Join(parts, ", ")
		if seen[key] && !isNull(first) && p.Statement.Cause(first.Bounds()) != nil {
			p.report(effect, first.Bounds(), "Two rows have the key %s, so "+consequence, key, p.Dialect.Title)
			return
		}
		seen[key] = true
	}
}
