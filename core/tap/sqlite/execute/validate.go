package execute

import (
	"sqlrehearse/core/bind"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// currentTimestamp is what MariaDB stores for NULL in a TIMESTAMP column that takes none.
var currentTimestamp = &tree.Call{Name: &tree.Name{Parts: []*tree.Ident{{Name: "NOW"}}}}

// validate computes the generated columns, and checks what a row can break on its own.
func (w *writer) validate(row []value.Value) {
	for at, column := range w.table.Columns {
		if column.Generated != nil && w.table.Types[at].Kind != types.Unknown {
			row[at] = w.own(column.Generated, w.table.Types[at], row)
		}
		if column.NotNull && row[at].IsNull() && w.table.Types[at].Kind == types.TimestampTZ && w.Follows(dialect.MariaDB) {
			row[at] = w.own(currentTimestamp, w.table.Types[at], row)
		}
		if column.NotNull && row[at].IsNull() && !w.table.Inferred && column.Generated == nil {
			fault.RefuseAt(w.spans[at], dialect.NullValue, fault.About{Column: column.Name, Table: w.table.Name})
		}
	}
	check := func() {
		w.checkDomains(row)
		w.checkAll(w.table.Checks, row)
	}
	if !w.loading {
		check()
	} else if failure := fault.Catch(check); failure != nil && failure.Kind != fault.Skipped {
		panic(failure) // what we cannot compute, the database that was dumped has checked
	}
}

func (w *writer) checkAll(checks []*tree.Constraint, row []value.Value) {
	for _, check := range checks {
		if !check.NotEnforced && !w.spares(check) {
			w.require(check, w.own(check.Check, value.BooleanType, row))
		}
	}
}

// spares reports whether a constraint leaves alone the rows that were there before it.
func (w *writer) spares(constraint *tree.Constraint) bool {
	return w.rewriting && constraint.SparesOldRows
}

func (w *writer) require(check *tree.Constraint, holds value.Value) {
	if !holds.IsNull() && !holds.IsTrue() {
		fault.Refuse(dialect.CheckFailed, fault.About{Table: w.table.Name, Name: nameOf(check, w.table.Name+"_check")})
	}
}

func (w *writer) checkDomains(row []value.Value) {
	for at, column := range w.table.Columns {
		for _, check := range column.DomainChecks {
			of := bind.Definition{Expr: check.Check, Type: value.BooleanType, Reads: bind.DomainValue, Column: at}
			w.require(check, w.compute(of, row))
		}
	}
}

func nameOf(constraint *tree.Constraint, otherwise string) string {
	if constraint.Name != nil {
		return constraint.Name.Name
	}
	return otherwise
}
