package typing

import (
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// Inserting builds the query of an INSERT.
func (b *Builder) Inserting(build func()) {
	defer func(was bool) { b.isInserted = was }(b.isInserted)
	b.isInserted = true
	build()
}

// mayPass reports whether a write may read a text that is no number as one, without its usual error. MariaDB does so for
// a column that goes straight into an INSERT, and MySQL for the results of some functions.
func (b *Builder) mayPass(e *plan.Expr, to *types.Type, mode value.Mode) (may bool) {
	if e.Type.Kind == types.JSON && to.Kind.IsNumeric() && b.Follows(dialect.MySQL) {
		return e.Unlabeled().Op == plan.Coalesce{}
	}
	if e.Type.Kind != types.Text || mode == value.Store || !to.Kind.IsNumeric() && to.Kind != types.Boolean {
		return false
	}
	onMySQL, onMariaDB := b.Follows(dialect.MySQL), b.Follows(dialect.MariaDB) && b.isInserted
	e.Walk(func(part *plan.Expr) bool {
		if part.Type.Kind != types.Text || IsCast(part) {
			return false
		}
		if onMySQL && IsCallOf("DAYNAME", part) {
			panic(fault.NotEmulated("reading a day's name as its place in the week"))
		}
		_, isSubquery := part.Op.(plan.Subquery)
		_, isCall := part.Op.(plan.Call)
		may = may || onMySQL && IsCallOf("REGEXP_* GREATEST LEAST", part) || onMariaDB && part.Column() != nil
		may = may || isSubquery && (onMySQL || onMariaDB)
		may = may || onMySQL && part.Op == plan.Case{} // which hides the VARCHAR whose tail it may overlook
		return !isCall || IsCallOf("ELT NULLIF IFNULL", part)
	})
	return may
}

// MayOverlook marks the texts among compared values that a write on MySQL or MariaDB may read as numbers without an error.
func (b *Builder) MayOverlook(compared []*plan.Expr) {
	for _, e := range compared {
		conversion, isConverted := e.Op.(plan.Convert)
		if isConverted && conversion.Mode == value.Operand && e.Type.Kind.IsNumeric() && b.Follows(dialect.MySQL|dialect.MariaDB) {
			conversion.MayPass = true
			e.Op = conversion
		}
	}
}

// IsBigintColumn reports a column of 64-bit integers, beside which MySQL and MariaDB read a constant in advance.
func IsBigintColumn(e *plan.Expr) bool {
	return e.Type.Kind == types.Integer && e.Type.Bits == 64 && e.Column() != nil
}
