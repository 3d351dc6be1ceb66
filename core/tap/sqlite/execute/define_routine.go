package execute

import (
	"slices"
	"strings"

	"sqlrehearse/core/bind"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/sql/tree"
)

// defineRoutine creates or drops a routine or a trigger.
func (b *batch) defineRoutine(node *tree.Other) {
	var mentions []parser.Mention
	if node.Class == tree.Definition && !b.loading {
		mentions = b.script.Skim(node.Span, true)
	}
	if len(mentions) != 1 || mentions[0].Name == nil {
		panic(fault.NotEmulated("%s", node.Kind))
	}
	m, catalog := mentions[0], b.Store.Catalog
	switch {
	case m.Definition != nil:
		b.vetDefinition(m)
	case m.Verb == parser.Drops && m.Object == parser.RoutineObject && len(catalog.Routines(m.Name)) == 1:
	case m.Verb == parser.Drops && m.Object == parser.RoutineObject && len(catalog.Routines(m.Name)) == 0 &&
		b.says(node, "EXISTS"):
	default:
		panic(fault.NotEmulated("%s", node.Kind))
	}
	if b.Writes.DefinitionsCommit {
		b.End(true)
	}
	b.Store.Catalog = catalog.Clone()
	b.Store.Catalog.Follow(b.script, &parser.Statement{Tree: node})
}

func (b *batch) says(node tree.Node, word string) bool {
	tokens := b.script.TokensIn(node.Bounds())
	return slices.ContainsFunc(tokens[:min(len(tokens), 5)], func(token lexer.Token) bool { return token.Is(word) })
}

// vetDefinition gives up on a definition that the database may refuse.
func (b *batch) vetDefinition(m parser.Mention) {
	script := parser.ParseDefinition(m.Definition)
	routine := admitProgram(script).(*tree.Routine)
	if m.Trigger != nil && m.Trigger.Table != nil {
		b.Store.Catalog.Require(m.Trigger.Table)
	}
	if b.Seeding {
		return
	}
	replaces := b.says(routine, "REPLACE") || b.says(routine, "ALTER")
	if !replaces && (m.Trigger == nil && len(b.Store.Catalog.Routines(m.Name)) > 0 || b.hasTrigger(m)) {
		panic(fault.NotEmulated("creating %s again", m.Name))
	}
	if routine.Function != nil && len(b.Store.Catalog.Routines(routine.Function)) == 0 {
		panic(missingDefinition("function", routine.Function))
	}
	if b.Follows(dialect.Postgres | mysql) {
		b.vetProgram(routine, m.Trigger)
	}
	// These compile a body when it is created.
	if m.Trigger == nil && routine.Body != nil &&
		(b.Follows(dialect.Transact|dialect.Oracle|dialect.Db2|dialect.BigQuery) || routine.IsPlainSQL) {
		b.vetNames(script, routine)
	}
}

func (b *batch) hasTrigger(m parser.Mention) bool {
	return m.Trigger != nil && m.Trigger.Table != nil && slices.ContainsFunc(b.Store.Catalog.Table(m.Trigger.Table).Triggers,
		func(trigger *schema.Trigger) bool { return strings.EqualFold(trigger.Name, m.Name.Last().Name) })
}

func (b *batch) vetNames(script *parser.Script, routine *tree.Routine) {
	whole := &tree.Block{Body: []tree.Statement{&tree.Declare{Variables: routine.Parameters}, routine.Body}}
	names := bind.Script(bind.Against(b.Dialect, b.Store.Catalog),
		&parser.Script{SQL: script.SQL, Statements: []*parser.Statement{{Tree: whole}}})
	for _, ref := range names.Refs {
		if ref.Outcome != bind.Found && ref.Outcome != bind.Unsure {
			panic(fault.Unsure("The body names %s, which was not found.", ref.Name).At(ref.Name.Span))
		}
	}
}
