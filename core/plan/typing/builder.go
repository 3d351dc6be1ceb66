// Package typing builds a plan's expressions by the target's rules for types: which conversions it makes without
// being asked, and to which type it brings the values that it compares or chooses between. It raises faults.
package typing

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// Builder builds the expressions of one statement, and places them at the session's At.
type Builder struct {
	*value.Session
	// Upfront and Doubtful collect those of the [plan.Statement].
	Upfront, Doubtful []*plan.Expr

	inBranches []*plan.Expr // the constants that have been built in the branches in hand
	isInserted bool         // the query in hand gives an INSERT its rows
	laziness   int
	trying     bool
	report     plan.Report
}

// maxSize bounds an expression, which can double with each level where a part is used twice.
const maxSize = 4_000_000

// New builds an operation on some arguments.
func (b *Builder) New(op plan.Op, t *types.Type, args ...*plan.Expr) *plan.Expr {
	return b.NewVolatile(plan.Immutable, op, t, args...)
}

// NewVolatile is New for an operation whose value can change while its arguments do not.
func (b *Builder) NewVolatile(volatility plan.Volatility, op plan.Op, t *types.Type, args ...*plan.Expr) *plan.Expr {
	e := plan.New(op, t, args...)
	e.Span, e.Volatility = b.At, max(e.Volatility, volatility)
	switch {
	case e.Size() > maxSize:
		panic(TooLarge())
	case t.Kind != types.JSON && mixesCoercible(args):
		panic(fault.NotEmulated("mixing the text of JSON_VALUE with that of another JSON function, which MySQL then cannot compare,"))
	case b.Follows(dialect.MySQL) && len(args) > 1 && mixesWithSearch(args):
		panic(fault.NotEmulated(searchAsText))
	case b.Text.BinaryIsText && slices.ContainsFunc(args, isBytes) && mixesBytesWithColumn(args):
		panic(fault.NotEmulated("mixing computed bytes with the text of a column"))
	case e.Volatility > plan.Stable && b.Follows(dialect.Postgres) && !b.trying && mayBeFolded(e):
		b.Doubtful = append(b.Doubtful, e)
	case e.Volatility > plan.Stable && b.Follows(dialect.Spark): // where a NULL may spare the constants beside it
		if at := slices.IndexFunc(args, isNullLiteral); at >= 0 && e.Op != (plan.Case{}) {
			b.Upfront = append(b.Upfront, args[at])
		}
	case e.Volatility > plan.Stable:
	case b.laziness == 0:
		b.Upfront = append(b.Upfront, e)
	case !b.trying && (e.Volatility == plan.Immutable || b.Follows(dialect.Postgres) && !plan.Has[plan.Variable](e)):
		b.inBranches = append(b.inBranches, e)
	}
	return e
}

func isBytes(e *plan.Expr) bool { return e.Type.Kind == types.Binary || IsOfBytes(e) }

func isNullLiteral(e *plan.Expr) bool { return IsLiteral(e) && plan.HoldsNull(e) }

// TooLarge is the fault of a statement whose parts multiply.
func TooLarge() *fault.Fault {
	return fault.Unsure("It nests parts that are each used several times, past the emulation's limit.")
}

// Lazily builds expressions that may never be computed, such as the arms of a CASE.
func (b *Builder) Lazily(build func()) {
	b.laziness++
	defer func() { b.laziness-- }()
	build()
}

// Prepared notes a constant that MySQL may compute when it prepares a statement, wherever that stands.
func (b *Builder) Prepared(e *plan.Expr) {
	if b.laziness > 0 && !b.trying && e.Volatility == plan.Immutable {
		b.Upfront = append(b.Upfront, e)
	}
}

// Branching builds a choice. Unless constants settle it, PostgreSQL computes the constants of all its branches, and
// MySQL may. There only a write fails for it.
func (b *Builder) Branching(build func() *plan.Expr) *plan.Expr {
	before := len(b.inBranches)
	choice := build()
	if choice.Volatility != plan.Immutable && (b.Follows(dialect.Postgres) || b.Follows(dialect.MySQL) && b.Writing) {
		b.Doubtful = append(b.Doubtful, b.inBranches[before:]...)
	}
	b.inBranches = b.inBranches[:before]
	if choice.Volatility == plan.Immutable && b.laziness > 0 && !b.trying { // it is a constant of the branch around it
		b.inBranches = append(b.inBranches, choice)
	}
	return choice
}

// Reporting builds conversions whose losses are reported in another way.
func (b *Builder) Reporting(report plan.Report, build func() *plan.Expr) *plan.Expr {
	defer func(before plan.Report) { b.report = before }(b.report)
	b.report = report
	return build()
}

// Share builds an expression that uses a value several times, although it is computed once.
func (b *Builder) Share(e *plan.Expr, build func(shared *plan.Expr) *plan.Expr) *plan.Expr {
	if e.Volatility != plan.Volatile {
		return build(e)
	}
	return b.Let(e, build)
}

// Let builds an expression that computes a value first.
func (b *Builder) Let(e *plan.Expr, build func(shared *plan.Expr) *plan.Expr) *plan.Expr {
	column := &plan.Column{Type: e.Type, Collation: e.Collation}
	body := build(column.Read())
	return b.New(plan.Let{Column: column}, body.Type, e, body).Collated(body.Collation)
}

// Try builds an expression of an operand that is NULL where it would raise an error of the target's.
func (b *Builder) Try(operand *plan.Expr, build func(operand *plan.Expr) *plan.Expr) *plan.Expr {
	return b.Share(operand, func(operand *plan.Expr) *plan.Expr {
		var attempt *plan.Expr
		defer func(before bool) { b.trying = before }(b.trying)
		b.trying = true
		b.Lazily(func() { attempt = build(operand) })
		return b.New(plan.Try{}, attempt.Type, operand, attempt)
	})
}

// IsLiteral reports whether an expression is a known value, converted or not.
func IsLiteral(e *plan.Expr) bool {
	switch e.Op.(type) {
	case plan.Const:
		return true
	case plan.Relabel, plan.Convert:
		return IsLiteral(e.Args[0])
	}
	return false
}

// Literal returns the value of an expression that decides a type or a form. What names it, as a sentence's subject.
func (b *Builder) Literal(e *plan.Expr, what string) value.Value {
	switch op := e.Op.(type) {
	case plan.Const:
		return op.Value
	case plan.Relabel:
		return b.Literal(e.Args[0], what)
	case plan.Convert:
		var converted value.Value
		convert := func() { converted, _ = Converted(b.Session, e, b.Literal(e.Args[0], what)) }
		if b.laziness == 0 {
			convert()
		} else if !fault.Try(convert) {
			break
		}
		return converted
	}
	panic(fault.NotEmulated("%s that is not a constant", what))
}

// Converted applies a conversion to a value, and tells what that lost.
func Converted(s *value.Session, conversion *plan.Expr, v value.Value) (result value.Value, change value.Change) {
	op := conversion.Op.(plan.Convert)
	refusal := fault.Catch(func() { result, change = s.Convert(v, conversion.Args[0].Type, conversion.Type, op.Mode) })
	if refusal == nil {
		return result, change
	}
	if op.MayPass && refusal.Kind != fault.Skipped {
		refusal = fault.Unsure("Whether '%.40s' is refused as a number here hangs on the database's plan.", v.Text)
	}
	if refusal.Column == "" {
		refusal.Column = op.Column
	}
	panic(refusal.At(conversion.Span))
}

// WholeType is the type of a length, a position or a part of a date.
func (b *Builder) WholeType() *types.Type {
	if b.Numbers.IntegerBits == 32 {
		return value.IntType
	}
	return value.BigintType
}

// Integer returns a whole number as a constant.
func Integer(n int) *plan.Expr { return plan.Of(value.Int(n), value.IntType) }

// Text returns a text as a constant.
func Text(s string) *plan.Expr { return plan.Of(value.Text(s), value.TextType) }
