package execute

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/tap/sqlite/store"
	"sqlrehearse/core/value"
)

// Load builds a schema's tables and rows. A statement that cannot be run puts its own tables in doubt, and no others.
func (db *Database) Load(dump *schema.Dump) {
	b := db.newBatch(dump.Script, &tap.Result{})
	db.Purpose, db.Seeding, db.loading = tap.Schema, true, true
	defer func() { db.loading, db.keepsZero, db.Semantics = false, false, &db.Dialect.Semantics }()
	defer b.dropTables()
	db.Store.Catalog = db.Store.Catalog.Clone()
	dump.Replay(db.Store.Catalog, func(node tree.Statement) string {
		failure := fault.Catch(func() { b.load(node) })
		if failure == nil {
			return ""
		}
		if db.CheckTime(); !db.Store.Intact() {
			panic(failure)
		}
		if setsVariables(node) {
			clear(b.names)
		}
		return failure.Message(db.Errors)
	})
}

func setsVariables(node tree.Statement) bool {
	switch node.(type) {
	case *tree.Declare, *tree.SetVariable, *tree.CallProcedure, *tree.Query, *tree.If, *tree.While:
		return true
	}
	return false
}

func (b *batch) load(node tree.Statement) {
	b.result.Lowered = nil
	switch node := node.(type) {
	case *tree.Other:
		if node.Kind == "SET" || node.Kind == "ALTER SESSION" {
			b.setting(node)
		}
	case *tree.SetOption:
		b.setting(node)
	case *tree.Query:
		b.setSequences(node)
	default:
		b.run(node)
	}
}

// setting follows those of a dump's settings that change what its rows mean.
func (b *batch) setting(node tree.Statement) {
	tokens := b.script.TokensIn(node.Bounds())
	says := func(word string) bool {
		return slices.ContainsFunc(tokens, func(token lexer.Token) bool { return strings.Contains(strings.ToUpper(token.Value), word) })
	}
	b.keepsZero = b.keepsZero || says("NO_AUTO_VALUE_ON_ZERO")
	semantics := *b.Semantics
	if says("DATEFORMAT") && !says("MDY") {
		semantics.Times.Reads &^= dialect.MonthFirst
	}
	if says("NLS_DATE") || says("NLS_TIME") {
		semantics.Times.Reads &^= dialect.NamedMonth
	}
	if semantics.Times.Reads != b.Times.Reads {
		b.Semantics = &semantics
	}
}

// setSequences acts on pg_dump's setval. No other query of a dump is run.
func (b *batch) setSequences(node *tree.Query) {
	for range tree.All[*tree.Extra](node) {
		panic(fault.NotEmulated("a query that may set a variable"))
	}
	for call := range tree.All[*tree.Call](node) {
		if !strings.EqualFold(call.Name.Last().Name, "setval") || len(call.Args) < 2 {
			continue
		}
		// The sequence is named, or else given by its table and column.
		var names []string
		for literal := range tree.All[*tree.Literal](call.Args[0]) {
			names = append(names, store.SequenceKey(literal.Value))
		}
		if len(names) == 2 {
			names = append(names, "seq")
		}
		last, _ := b.evaluate(call.Args[1].Value, func(t *typing.Builder, e *plan.Expr) *plan.Expr {
			return t.Coerce(e, value.BigintType)
		})
		name := strings.Join(names, "_")
		b.Store.Counters[name] = last.Int
		isUnused := slices.ContainsFunc(call.Args[2:], func(arg *tree.Arg) bool {
			literal, ok := arg.Value.(*tree.Literal)
			return ok && literal.Value == "FALSE"
		})
		if isUnused {
			b.Store.Counters[name] -= b.Store.Step(name)
		}
	}
}
