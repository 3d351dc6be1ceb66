package execute

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
)

// vetProgram gives up on what PostgreSQL, MySQL and MariaDB may refuse in a routine or a trigger when it is created.
func (b *batch) vetProgram(routine *tree.Routine, trigger *parser.Trigger) {
	declared := []string{"NEW", "OLD", routine.Name}
	if routine.Returns != nil {
		b.requireKnownType(routine.Returns.Type)
	}
	for variable := range tree.All[*tree.Declared](routine) {
		declared = append(declared, variable.Name)
		b.requireKnownType(variable.Type)
	}
	for loop := range tree.All[*tree.For](routine) {
		declared = append(declared, loop.Variable)
	}
	for column := range tree.All[*tree.ColumnDef](routine) {
		declared = append(declared, column.Name.Name)
	}
	for assignment := range tree.All[*tree.SetVariable](routine) {
		variable, field, _ := strings.Cut(assignment.Name, ".")
		isDeclared := slices.ContainsFunc(declared, func(name string) bool { return strings.EqualFold(name, variable) })
		if !isDeclared && !strings.HasPrefix(variable, "@") {
			panic(fault.Unsure("The body sets %s, which it does not declare.", assignment.Name))
		}
		if trigger != nil && b.Follows(mysql) && dialect.Listed("NEW OLD", variable) {
			b.requireTriggerField(trigger, variable, &tree.Ident{Name: field})
			if trigger.Timing != parser.Before || strings.EqualFold(variable, "OLD") {
				panic(fault.Reject("Error 1362: A trigger can set only the NEW row, and only before the write."))
			}
		}
	}
	for column := range tree.All[*tree.Column](routine) {
		parts := column.Name.Parts
		if trigger != nil && b.Follows(mysql) && len(parts) == 2 && dialect.Listed("NEW OLD", parts[0].Name) {
			b.requireTriggerField(trigger, parts[0].Name, parts[1])
		}
	}
}

func (b *batch) requireKnownType(written *tree.Type) {
	if written == nil || dialect.Listed("TRIGGER VOID RECORD REFCURSOR", written.Name) {
		return
	}
	isRowType := written.Written != nil && b.Store.Catalog.Table(written.Written) != nil
	if !isRowType && b.Store.Catalog.TypeOf(written).Kind == types.Unknown {
		panic(fault.Unsure("Whether the database has the type %s is not known here.", written.Name))
	}
}

func (b *batch) requireTriggerField(trigger *parser.Trigger, row string, field *tree.Ident) {
	lacking := map[string]parser.Event{"NEW": parser.OnDelete, "OLD": parser.OnInsert}[strings.ToUpper(row)]
	if slices.Contains(trigger.Events, lacking) {
		panic(fault.Reject("Error 1363: There is no %s row in this trigger.", strings.ToUpper(row)))
	}
	if table := b.Store.Catalog.Table(trigger.Table); !table.Incomplete && !table.Inferred && table.Column(field) == nil {
		panic(fault.Reject("Error 1054: Unknown column '%s' in '%s'", field.Name, strings.ToUpper(row)))
	}
}
