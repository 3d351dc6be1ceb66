package plan

import (
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/text"
	"sqlrehearse/core/value"
)

// Op is what an expression does with its arguments.
type Op interface{ op() }

// Const is a known value.
type Const struct{ Value value.Value }

// Read is a column's value.
type Read struct{ Column *Column }

// Variable is the value of a variable of the batch or block.
type Variable struct {
	Name string // in upper case
}

// Relabel gives its argument another type without changing it.
type Relabel struct {
	IsCast bool // the statement asks for it
}

// Convert turns its argument into the expression's type.
type Convert struct {
	Mode   value.Mode
	Column string // that the value is stored in or compared with; may be empty
	Report Report
	// Written is the cast or call that asks for it, or the expression that needs it.
	Written text.Span
	// MayPass is set where the database may or may not raise the error of a text that is no number.
	MayPass bool
}

// Report is which of a conversion's losses are worth a finding.
type Report uint8

// The ways to report.
const (
	ReportUsual     Report = iota // what a column loses, and what alters a value that was sent
	ReportRounding                // also rounding, in a cast that is unlikely to mean it
	ReportNothing                 // the loss is made good at once
	ReportUnlessCut               // the cast names a length, so to cut a text is what it is for
	ReportIfStored                // a text that becomes a number, if that ends in a text column
)

// Function is an entry of package builtin.
type Function interface {
	// Standard names the standard's aggregate or window function that it is, in lower case. It may be empty.
	Standard() string
}

// Call calls a function or an operator. In FROM, its value is an array with a struct for each row.
type Call struct {
	Function Function
	Name     string // as written, in upper case
}

// LateCall is a call with an argument of an inferred table, whose type comes only with each row.
// It is resolved then, once for each combination of types.
type LateCall struct {
	Name       string
	IsOperator bool
	Keywords   *[]string // for each argument, the name or keyword before it; may be nil
}

// Compare compares two values of one type.
type Compare struct {
	Operator  string // = <> < <= > >=, or Same
	Collation dialect.Collation
}

// Same is the operator for which NULL equals NULL.
const Same = "IS NOT DISTINCT FROM"

// LooseMatch is its first argument: an equality that reads the text of a column, the second, as a number, the third.
// A match with any other spelling than the number's is worth a finding.
type LooseMatch struct{}

// And holds if all its arguments do.
type And struct{}

// Or holds if one of its arguments does.
type Or struct{}

// Not negates a condition.
type Not struct{}

// IsNull tests for NULL.
type IsNull struct{}

// Case has pairs of a condition and a result, then the result for when no condition holds.
type Case struct{}

// Coalesce is its first argument that is not NULL.
type Coalesce struct{}

// Try is its second argument, or NULL if the target would raise an error in it. An error in the first stands.
type Try struct{}

// Let is its second argument, in which Column reads the first. That is computed only once.
type Let struct{ Column *Column }

// Quantified tests its second argument, in which Item reads each item of the first, an array.
type Quantified struct {
	All  bool
	Item *Column
}

// List packs its arguments into an array or a struct.
type List struct{}

// Field is a member of a struct.
type Field struct{ Position int }

// EnumPosition is the place of a value among the labels of its type.
type EnumPosition struct{}

// Known is its argument, unless that is NULL. What the target does then is not emulated.
type Known struct {
	Otherwise string // names that case, as a sentence's subject
}

// Aggregate folds the rows of a group. Its arguments are the function's own, then the keys of Order, then the filter.
type Aggregate struct {
	Function Function
	Name     string
	Arity    int
	Distinct bool
	Order    []Direction
	Filtered bool
}

// Window computes a function over a window. Its arguments are those of the Aggregate, then the keys of the partition,
// then those of Order.
type Window struct {
	Aggregate  Aggregate
	Partitions int
	Order      []Direction
	Frame      Frame
}

// Frame is the rows of a window that a function sees. Its zero value is the default.
type Frame struct {
	Unit       string // "ROWS", "RANGE" or "GROUPS"
	Start, End Bound
	Exclude    string // "CURRENT ROW", "GROUP", "TIES" or "NO OTHERS"; may be empty
}

// Bound is one end of a frame.
type Bound struct {
	Kind   string // "UNBOUNDED PRECEDING", "PRECEDING", "CURRENT ROW", "FOLLOWING" or "UNBOUNDED FOLLOWING"
	Offset int64  // with "PRECEDING" and "FOLLOWING"
}

// Direction is the way in which a key sorts.
type Direction struct {
	Descending, NullsFirst bool
	Collation              dialect.Collation
}

// Subquery is a query in the place of a value. Its arguments are the values that In tests, then the columns of
// outer queries that it reads.
type Subquery struct {
	Kind  SubqueryKind
	Query *Query
	// Collations has one entry for each value that In tests.
	Collations []dialect.Collation
}

// SubqueryKind is what is made of a subquery's rows.
type SubqueryKind uint8

// The kinds of subquery.
const (
	Scalar SubqueryKind = iota // the one value of its one row
	Exists
	In
	Array // the values of its one column
)

func (Const) op()        {}
func (Read) op()         {}
func (Variable) op()     {}
func (Relabel) op()      {}
func (Convert) op()      {}
func (Call) op()         {}
func (LateCall) op()     {}
func (Compare) op()      {}
func (LooseMatch) op()   {}
func (And) op()          {}
func (Or) op()           {}
func (Not) op()          {}
func (IsNull) op()       {}
func (Case) op()         {}
func (Coalesce) op()     {}
func (Try) op()          {}
func (Let) op()          {}
func (Quantified) op()   {}
func (List) op()         {}
func (Field) op()        {}
func (EnumPosition) op() {}
func (Known) op()        {}
func (Aggregate) op()    {}
func (Window) op()       {}
func (Subquery) op()     {}

// Width is how many of an expression's arguments belong to the aggregate.
func (a Aggregate) Width() int {
	if a.Filtered {
		return a.Arity + len(a.Order) + 1
	}
	return a.Arity + len(a.Order)
}
