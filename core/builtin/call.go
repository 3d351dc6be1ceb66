package builtin

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// Call is a call on its way into a plan.
type Call struct {
	*typing.Builder
	Name       string // in upper case
	IsOperator bool
	// Args are converted by the signature before Bind sees them. Given keeps them as they were.
	Args, Given []*plan.Expr
	// Keywords has, for each argument, the name or keyword before it. It may be nil.
	Keywords []string
	// Columns are those that a table function is asked for.
	Columns []Column
	// OfAllRows is set for an aggregate of a query without GROUP BY, unless it says DISTINCT.
	OfAllRows bool
	// Over builds the call of an aggregate or a window function, with the clauses that the statement gives it.
	Over func(f *Function, t *types.Type, args []*plan.Expr) *plan.Expr

	function *Function
}

// Column is a column that OPENJSON is asked for.
type Column struct {
	Name, Path string
	Type       *types.Type
}

// Operate builds an operator that is no comparison.
func Operate(b *typing.Builder, operator string, operands ...*plan.Expr) *plan.Expr {
	return (&Call{Builder: b, Name: operator, IsOperator: true, Args: operands}).Resolve()
}

// Resolve chooses the overload that suits the arguments, and builds its call.
func (c *Call) Resolve() *plan.Expr {
	overloads := lookUp(c.Family, registryKey{name: c.Name, isOperator: c.IsOperator})
	switch {
	case overloads == nil && c.IsOperator:
		panic(fault.NotEmulated("the operator %s", c.Name))
	case overloads == nil:
		panic(fault.NotEmulated("the function %s", c.Name))
	}
	c.Given = c.Args
	if !c.IsOperator {
		c.refuseWrongCount(overloads)
		c.refuseBarredArguments()
		c.refuseUntypedArgument()
	}
	if c.mustWaitForRows(overloads) {
		late := plan.LateCall{Name: c.Name, IsOperator: c.IsOperator, Keywords: &c.Keywords}
		return c.NewVolatile(plan.PerRow, late, value.AnyType, c.Args...)
	}
	c.function, c.Args = c.choose(overloads), slices.Clone(c.Args)
	for i, arg := range c.Given {
		c.Args[i] = c.convert(c.function.signature().parameter(i), arg)
	}
	c.vet(mysqlDoubts)
	c.vet(sparkDoubts)
	if c.Follows(dialect.MySQL) {
		c.adjustMySQLArguments()
	}
	c.vetBytes()
	c.readNotation()
	if c.function.Bind != nil {
		return c.typedByNull(c.function.Bind(c))
	}
	return c.typedByNull(c.plain())
}

func (c *Call) mustWaitForRows(overloads Overloads) bool {
	isInferred := func(arg *plan.Expr) bool { return arg.Type.Kind == types.Any }
	return (overloads.Are(Scalar) || c.IsOperator) && !overloads.Lazy() && slices.ContainsFunc(c.Args, isInferred)
}

// choose returns the overload that converts the fewest arguments.
func (c *Call) choose(overloads Overloads) *Function {
	var best *Function
	fewest := 0
	isDoubtful := c.Follows(postgres) && c.Name == "JSON_OBJECT" // the standard's form is in its grammar, since release 16
	isComplete := c.Follows(postgres) && !c.IsOperator && !strings.HasSuffix(c.Name, " WITHIN GROUP")
	for _, f := range overloads {
		worst, conversions := c.match(f)
		isComplete = isComplete || c.Follows(f.Complete)
		isDoubtful = isDoubtful || worst == doubtful
		if worst <= converted && (best == nil || conversions < fewest) {
			best, fewest = f, conversions
		}
	}
	if best != nil {
		return best
	}
	if !isComplete || isDoubtful {
		panic(c.notEmulated())
	}
	panic(c.noSignature())
}

func (c *Call) match(f *Function) (worst fit, conversions int) {
	s := f.signature()
	if !s.takes(len(c.Args)) {
		return refused, 0
	}
	for i, arg := range c.Args {
		p := s.parameter(i)
		keyword := c.keyword(i)
		if keyword != "" && keyword != p.keyword && !strings.EqualFold(keyword, p.name) && !f.ReadsKeywords {
			return doubtful, 0
		}
		if keyword == "FROM" && c.Follows(snowflake) && c.Name != "EXTRACT" { // its manual has only commas
			return doubtful, 0
		}
		own := c.fit(p, arg)
		worst = max(worst, own)
		if own == converted {
			conversions++
		}
	}
	return worst, conversions
}

func (c *Call) keyword(position int) string {
	if position < len(c.Keywords) {
		return c.Keywords[position]
	}
	return ""
}

// plain builds the call as its signature describes it.
func (c *Call) plain() *plan.Expr { return c.giving(c.resultType()) }

// giving builds the call with a result of a type.
func (c *Call) giving(t *types.Type) *plan.Expr { return c.apply(c.function, t, c.Args...) }

// apply builds a call of any entry, which may be a nameless one that only others use.
func (c *Call) apply(f *Function, t *types.Type, args ...*plan.Expr) *plan.Expr {
	if f.Kind == Aggregate || f.Kind == Window {
		return c.Over(f, t, args)
	}
	volatility := f.Volatility
	if c.function != nil && c.Follows(c.function.Stable) {
		volatility = max(volatility, plan.Stable)
	}
	return c.NewVolatile(volatility, plan.Call{Function: f, Name: c.Name}, c.countingDigits(t, args), args...)
}

func (c *Call) has(position int) bool { return position < len(c.Args) }

func (c *Call) notEmulated() *fault.Fault {
	if c.IsOperator {
		return fault.NotEmulated("this form of the operator %s", c.Name)
	}
	return fault.NotEmulated("this form of %s", c.Name)
}

// literal returns the text of an argument that decides how the call is built.
func (c *Call) literal(position int) string {
	v := c.Literal(c.Args[position], "an argument of "+c.Name)
	if v.IsNull() {
		panic(c.notEmulated())
	}
	return c.Print(v, c.Args[position].Type)
}

// triedIfNamedSo builds a function of its first argument that gives NULL for an error if its name begins with TRY_.
func (c *Call) triedIfNamedSo(build func(operand *plan.Expr) *plan.Expr) *plan.Expr {
	if !strings.HasPrefix(c.Name, "TRY_") {
		return build(c.Args[0])
	}
	tried := c.Try(c.Args[0], build)
	if strings.HasPrefix(c.Name, "TRY_TO_") {
		c.VetTriedCast(c.Given[0], tried.Type)
	}
	return tried
}

func (c *Call) refuseOperands(operator string, x, y *plan.Expr) {
	if c.Follows(dialect.Postgres) && operator == "%" && x.Type.Kind == types.Text && y.Type.Kind == types.Text {
		panic(fault.NotEmulated("%% between texts, which the extension pg_trgm adds,"))
	}
	about := fault.About{Name: operator, Type: value.Describe(x.Type), Other: value.Describe(y.Type)}
	fault.Refuse(dialect.NoOperator, about)
}
