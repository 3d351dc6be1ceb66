// Package plan is what a statement means: every name resolved, every expression typed, every conversion explicit.
// It is plain data, which package bind makes. It does not change once it is made, and it knows nothing of SQLite.
package plan

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/text"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// Volatility is how often an expression's value can change.
type Volatility uint8

// The degrees of volatility, steadiest first.
const (
	Immutable Volatility = iota // the statement's text settles it
	Stable                      // once a statement: the clock, a variable
	PerRow                      // with the columns that it reads
	Volatile                    // at each use
)

// Expr is an operation on some arguments. One may be an argument of several others.
type Expr struct {
	Op         Op
	Args       []*Expr
	Type       *types.Type
	Span       text.Span // in the statement; an error in computing it is placed there
	Volatility Volatility
	Collation  *dialect.Collation // nil for the database's own

	// Untyped is set for a string literal or a bound text, which takes the type that its place asks for.
	Untyped bool
	// Bound is set for the value of a placeholder.
	Bound bool
	// Origin is the literal or placeholder that the expression is, or is a conversion of.
	Origin text.Span
	// Numeral is a number's literal as it is written.
	Numeral string
	// Width counts the characters of a string literal, at least 1, or those that a cast to text allows.
	Width int
	// Unit is that of an interval that is written with one.
	Unit string
	// ColumnName is set when the expression is a table's column as it stands.
	ColumnName string

	size int
}

// AnyWidth is that of a text without a limit, or with one that is not known.
const AnyWidth = 1 << 30

// New returns an expression that is as volatile as its arguments, and has the first collation among them.
func New(op Op, t *types.Type, args ...*Expr) *Expr {
	e := &Expr{Op: op, Args: args, Type: t}
	for _, arg := range args {
		e.Volatility = max(e.Volatility, arg.Volatility)
		e.size += arg.Size()
		if e.Collation == nil && !t.Kind.IsNumeric() && t.Kind != types.Boolean && !t.Kind.IsTemporal() {
			e.Collation = arg.Collation
		}
	}
	return e
}

// Of returns the expression for a known value.
func Of(v value.Value, t *types.Type) *Expr { return &Expr{Op: Const{Value: v}, Type: t} }

// Null is the NULL that has no type yet.
var Null = Of(value.Null, value.NullType)

// True is the condition that always holds.
var True = Of(value.Bool(true), value.BooleanType)

// Size counts the expression's operations, a shared one once for each use.
func (e *Expr) Size() int { return e.size + 1 }

// Typed returns the same values under a type that holds them as they are.
func (e *Expr) Typed(t *types.Type) *Expr {
	typed := *e
	typed.Type, typed.Untyped, typed.Bound = t, false, false
	if _, isConst := e.Op.(Const); !isConst && t != e.Type {
		typed.Op, typed.Args = Relabel{}, []*Expr{e}
	}
	return &typed
}

// Collated returns the same values under another collation.
func (e *Expr) Collated(collation *dialect.Collation) *Expr {
	collated := *e
	collated.Collation = collation
	return &collated
}

// Unlabeled returns the expression that computes e's values.
func (e *Expr) Unlabeled() *Expr {
	if _, ok := e.Op.(Relabel); ok {
		return e.Args[0].Unlabeled()
	}
	return e
}

// Column returns the column that the expression reads as it stands, or nil.
func (e *Expr) Column() *Column {
	read, _ := e.Unlabeled().Op.(Read)
	return read.Column
}

// Walk visits e and its arguments, parents first. When visit returns false, that one's arguments are skipped.
// It does not enter subqueries, whose arguments tell what they read from outside.
func (e *Expr) Walk(visit func(*Expr) bool) {
	if e == nil || !visit(e) {
		return
	}
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
}

// Has reports whether an expression holds an operation of type O.
func Has[O Op](e *Expr) bool {
	found := false
	e.Walk(func(part *Expr) bool {
		_, is := part.Op.(O)
		found = found || is
		return !found
	})
	return found
}

// HoldsNull reports whether NULL is written somewhere in an expression.
func HoldsNull(e *Expr) bool {
	constant, isConstant := e.Op.(Const)
	return isConstant && constant.Value.IsNull() || slices.ContainsFunc(e.Args, HoldsNull)
}

// Column is a column of a source or of a row that is held for the expression, or a value that is named by Let.
// Its address is its identity.
type Column struct {
	Name      string // as the target stores it; may be empty
	Type      *types.Type
	Collation *dialect.Collation
	Table     *Table // nil unless it is stored
	Position  int    // in Table
}

// Read returns the expression for the column's value.
func (c *Column) Read() *Expr {
	e := &Expr{Op: Read{Column: c}, Type: c.Type, Collation: c.Collation, Volatility: PerRow}
	if c.Table != nil {
		e.ColumnName = c.Name
	}
	return e
}
