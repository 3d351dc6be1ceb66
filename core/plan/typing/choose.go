package typing

import (
	"slices"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// Not negates a condition.
func (b *Builder) Not(e *plan.Expr) *plan.Expr {
	return b.New(plan.Not{}, value.BooleanType, b.AsCondition(e))
}

// NotIf negates a condition if it is asked to.
func (b *Builder) NotIf(negated bool, e *plan.Expr) *plan.Expr {
	if negated {
		return b.Not(e)
	}
	return e
}

// IsNull builds e IS NULL.
func (b *Builder) IsNull(e *plan.Expr) *plan.Expr {
	if b.Follows(dialect.Spark) && isNeverNull(e) {
		panic(fault.NotEmulated("a test for NULL of what is never NULL, and so may never be computed,"))
	}
	return b.New(plan.IsNull{}, value.BooleanType, e)
}

// isNeverNull tells a computed value that Spark's optimizer can see to be no NULL.
func isNeverNull(e *plan.Expr) bool {
	if e.Op == (plan.Coalesce{}) {
		return slices.ContainsFunc(e.Args, isKnownValue) && plan.Has[plan.Convert](e)
	}
	return e.Volatility == plan.Immutable && !IsLiteral(e) && !plan.HoldsNull(e) && !plan.Has[plan.Try](e) && e.Type.Kind.IsTemporal()
}

// And joins conditions by AND.
func (b *Builder) And(terms ...*plan.Expr) *plan.Expr { return b.logical(plan.And{}, terms) }

// Or joins conditions by OR.
func (b *Builder) Or(terms ...*plan.Expr) *plan.Expr { return b.logical(plan.Or{}, terms) }

func (b *Builder) logical(op plan.Op, terms []*plan.Expr) *plan.Expr {
	if len(terms) == 1 {
		return b.AsCondition(terms[0])
	}
	conditions := make([]*plan.Expr, len(terms))
	for i, term := range terms {
		conditions[i] = b.AsCondition(term)
	}
	return b.New(op, value.BooleanType, conditions...)
}

// Case builds the result of the first condition that holds, or else the last result. Results has one more entry.
func (b *Builder) Case(conditions, results []*plan.Expr) *plan.Expr {
	var t *types.Type
	var args []*plan.Expr
	b.Lazily(func() {
		t, results = b.unifyBranches(results)
		for i, condition := range conditions {
			args = append(args, b.AsCondition(condition), results[i])
		}
	})
	differs := func(result *plan.Expr) bool { return !plan.Equal(result, results[0]) }
	mayFail := func(condition *plan.Expr) bool {
		return condition.Volatility > plan.Stable && (plan.Has[plan.Convert](condition) || plan.Has[plan.Call](condition))
	}
	if b.Follows(dialect.Spark) && slices.ContainsFunc(conditions, mayFail) && !slices.ContainsFunc(results, differs) {
		panic(fault.NotEmulated("a choice between equal results, whose conditions may never be computed,"))
	}
	chosen := b.New(plan.Case{}, t, append(args, results[len(conditions)])...)
	chosen.Collation = nil
	collated := slices.IndexFunc(results, func(e *plan.Expr) bool { return e.Collation != nil })
	if t.Kind == types.Text && collated >= 0 {
		chosen.Collation = results[collated].Collation
	}
	return chosen
}

func (b *Builder) unifyBranches(results []*plan.Expr) (*types.Type, []*plan.Expr) {
	last := len(results) - 1
	if b.Follows(dialect.Postgres) { // which looks at ELSE first
		t, turned := b.Unify(slices.Concat(results[last:], results[:last])...)
		return t, slices.Concat(turned[1:], turned[:1])
	}
	t, unified := b.Unify(results...)
	if b.Follows(dialect.MySQL) && t.Kind == types.Float && t.Bits == 32 && !value.IsFixedFloat(t) {
		panic(fault.NotEmulated("a choice of a FLOAT, whose digits hang on the plan,"))
	}
	if b.Follows(dialect.MySQL) && t.Kind == types.Text && slices.ContainsFunc(results, divides) {
		panic(fault.NotEmulated("a choice between a text and a quotient, whose hidden digits it keeps,"))
	}
	if !b.Follows(dialect.MySQL) || t.Kind != types.Decimal || t.Precision == 0 {
		for i, result := range results {
			unified[i] = b.WithOwnDigits(result, unified[i])
		}
		return t, unified
	}
	for i, result := range results {
		switch {
		case divides(result) && chooses(result):
			panic(fault.NotEmulated("a choice within a choice that holds a quotient"))
		case value.HasOwnScale(result.Type):
		case result.Type.Scale == t.Scale && divides(result):
			result = b.withPlacesAtZero(result)
		case divides(result):
			panic(fault.NotEmulated("a choice between a quotient and a number with more places"))
		default:
			result = b.Settle(result)
		}
		unified[i] = b.Convert(result, value.DecimalType, value.Operand, "")
	}
	return value.WithOwnScale(t), unified
}

// withPlacesAtZero gives a quotient of 0, or a sum with one, the places that its type shows. Any other has them already.
func (b *Builder) withPlacesAtZero(quotient *plan.Expr) *plan.Expr {
	return b.Let(b.InFull(quotient), func(computed *plan.Expr) *plan.Expr {
		shown := b.Settle(computed.Typed(quotient.Type))
		lacksPlaces := b.Compare("=", computed, Integer(0))
		if !IsCallOf("/", quotient) {
			lacksPlaces = b.Compare("=", computed, shown.Typed(computed.Type))
		}
		return b.New(plan.Case{}, quotient.Type, lacksPlaces, shown, computed)
	})
}

func divides(e *plan.Expr) bool {
	call, _ := e.Op.(plan.Call)
	return e.Type.Kind == types.Decimal && !IsCast(e) && (call.Name == "/" || slices.ContainsFunc(e.Args, divides))
}

func chooses(e *plan.Expr) bool {
	isChoice := e.Op == plan.Coalesce{} || e.Op == plan.Case{} || IsCallOf("GREATEST LEAST", e)
	return e.Type.Kind == types.Decimal && (isChoice || slices.ContainsFunc(e.Args, chooses))
}

// choosesPlainly leaves out the choice that withPlacesAtZero builds around a quotient.
func choosesPlainly(e *plan.Expr) bool { return chooses(e) && !divides(e) }

// If builds a choice between two results.
func (b *Builder) If(condition, then, otherwise *plan.Expr) *plan.Expr {
	return b.Case([]*plan.Expr{condition}, []*plan.Expr{then, otherwise})
}

// Coalesce builds the first value that is not NULL.
func (b *Builder) Coalesce(list ...*plan.Expr) *plan.Expr {
	var t *types.Type
	b.Lazily(func() {
		given := list
		t, list = b.Unify(given...)
		for i := range list {
			list[i] = b.WithOwnDigits(given[i], list[i])
		}
	})
	if b.Follows(dialect.Postgres) && isKnownValue(list[0]) { // its planner drops the rest
		return b.New(plan.Coalesce{}, t, list[0])
	}
	return b.New(plan.Coalesce{}, t, list...)
}

// isKnownValue reports whether an expression is a literal other than NULL, converted or not.
func isKnownValue(e *plan.Expr) bool {
	if constant, ok := e.Op.(plan.Const); ok {
		return !constant.Value.IsNull()
	}
	return IsLiteral(e) && isKnownValue(e.Args[0])
}

// Array builds the array of some values.
func (b *Builder) Array(items ...*plan.Expr) *plan.Expr {
	t, items := b.Unify(items...)
	return b.New(plan.List{}, b.ArrayOf(t), items...)
}

// ArrayOf returns the type of an array. Only Spark nests arrays; PostgreSQL gives them more dimensions.
func (b *Builder) ArrayOf(element *types.Type) *types.Type {
	if element.Kind == types.Array && !b.Follows(dialect.Spark) {
		panic(fault.NotEmulated("an array of arrays"))
	}
	return value.ArrayOf(element)
}

// Field builds the reading of a struct's member.
func (b *Builder) Field(e *plan.Expr, position int) *plan.Expr {
	field := b.New(plan.Field{Position: position}, &e.Type.Fields[position].Type, e)
	field.Collation = nil
	return field
}
