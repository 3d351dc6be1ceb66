package builtin

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

var _ = define(&Function{
	Names:     Names{"COALESCE": all, "NVL": redshift | db2},
	Signature: "(value any, ...) any",
	Lazy:      true,
	Bind: func(c *Call) *plan.Expr {
		if c.Follows(tsql) && !slices.ContainsFunc(c.Args, func(arg *plan.Expr) bool { return arg != plan.Null }) {
			panic(fault.Reject("Msg 4127: At least one of the arguments to COALESCE must be an expression " +
				"that is not the NULL constant."))
		}
		return c.Coalesce(c.Args...)
	},
})

var _ = define(&Function{
	Names:     Names{"IFNULL": mysql | snowflake | bigquery | spark | db2, "NVL": mariadb | snowflake | spark, "ISNULL": redshift},
	Signature: "(value any, otherwise any) any",
	Complete:  mysql | bigquery,
	Lazy:      true,
	Bind:      func(c *Call) *plan.Expr { return c.Coalesce(c.Args...) },
})

// The result has the type of the first argument.
var _ = define(&Function{
	Names:     Names{"ISNULL": tsql},
	Signature: "(value any, otherwise any) any",
	Complete:  tsql,
	Lazy:      true,
	Bind: func(c *Call) *plan.Expr {
		t := c.Args[0].Type
		if t.Kind <= types.Any {
			return c.Coalesce(c.Args...)
		}
		if length := declaredLength(c.Args[0]); t.Length == 0 && length > 0 && length < plan.AnyWidth {
			t = &types.Type{Kind: types.Text, Name: "NVARCHAR", Length: length}
		}
		var otherwise *plan.Expr
		if c.Args[1].Type.Kind.IsNumeric() && t.Kind.IsTemporal() {
			c.Lazily(func() { c.Coerce(c.Args[1], t) }) // for the error that it has without a cast
		}
		c.Lazily(func() { otherwise = c.Cast(c.Args[1], t) })
		return c.Coalesce(c.Args[0].Typed(t), otherwise)
	},
})

// Oracle computes both arguments.
var _ = define(&Function{
	Names:     Names{"NVL": oracle},
	Signature: "(value any, otherwise any) any",
	Complete:  oracle,
	Lazy:      true,
	TakesNull: true,
	Bind: func(c *Call) *plan.Expr {
		if c.Args[0].Type.Kind <= types.Any {
			return c.Coalesce(c.Args...)
		}
		t := c.unboundedNumber(c.Args[0].Type)
		c.Lazily(func() { c.Args[1] = c.Cast(c.Args[1], t) })
		return c.giving(t)
	},
	Eval: func(_ *Context, v []value.Value) value.Value {
		if v[0].IsNull() {
			return v[1]
		}
		return v[0]
	},
})

var _ = define(&Function{
	Names:     Names{"ISNULL": mysql | spark},
	Signature: "(value any) boolean",
	Bind:      func(c *Call) *plan.Expr { return c.IsNull(c.Args[0]) },
})

var _ = define(&Function{
	Names:     Names{"ZEROIFNULL": snowflake | bigquery | spark},
	Signature: "(value number) number",
	Bind:      func(c *Call) *plan.Expr { return c.Coalesce(c.Args[0], typing.Integer(0)) },
})

var _ = define(&Function{
	Names:     Names{"NULLIF": all},
	Signature: "(value any, other any) any",
	Complete:  all,
	Bind: func(c *Call) *plan.Expr {
		given, other := c.Args[0].Type, c.Args[1].Type
		switch {
		case c.Follows(tsql) && c.Args[0] == plan.Null:
			panic(fault.Reject("Msg 4151: The type of the first argument to NULLIF cannot be the NULL constant."))
		case c.Follows(oracle) && (c.Args[0] == plan.Null || given.Kind.IsNumeric() && other.Kind == types.Text && !c.Args[1].Bound):
			panic(fault.Reject("ORA-00932: inconsistent datatypes in the arguments of NULLIF"))
		}
		c.giveUpIf(c.Follows(dialect.MySQL) && isYear(c.Args[0])) // that makes it text
		return c.Share(c.Args[0], func(first *plan.Expr) *plan.Expr {
			result, other := first, c.Args[1]
			areDated := typing.IsDated(first.Type.Kind) && typing.IsDated(other.Type.Kind) // they compare as they are
			if c.Follows(postgres) && (first.Untyped || typing.Adapts(first) || first.Type.Kind != other.Type.Kind && !areDated) {
				result = c.Coerce(first, c.CommonType(first, other))
			}
			if c.Follows(postgres) && result.Type.Kind == types.Text {
				pair, _ := c.Comparable("=", result, other)
				result = pair[0]
				if !result.Type.Padded {
					result = c.AsText(result)
				}
			}
			if c.Follows(dialect.MySQL) && result.Type.Kind.IsTemporal() {
				result = c.AsText(result)
			}
			return c.If(c.Compare("=", first, other), plan.Null, result)
		})
	},
})

var _ = define(&Function{
	Names:     Names{"NVL2": mariadb | redshift | oracle | snowflake | spark | db2},
	Signature: "(value any, known any, otherwise any) any",
	Bind: func(c *Call) *plan.Expr {
		var isKnown *plan.Expr
		c.Lazily(func() { isKnown = c.Not(c.IsNull(c.Args[0])) })
		return c.Case([]*plan.Expr{isKnown}, c.likeFirst(c.Args[1:]))
	},
})

var _ = define(&Function{
	Names:     Names{"IF": mysql | bigquery | spark, "IIF": tsql, "IFF": snowflake | spark},
	Signature: "(condition any, then any, otherwise any) any",
	Complete:  mysql | bigquery | tsql,
	Lazy:      true,
	Bind:      func(c *Call) *plan.Expr { return c.Case(c.Args[:1], c.Args[1:]) },
})

var _ = define(&Function{
	Names:     Names{"DECODE": redshift | oracle | snowflake | spark | db2},
	Signature: "(value any, search any, result any, ...) any",
	Lazy:      true,
	Bind: func(c *Call) *plan.Expr {
		return c.Share(c.Args[0], func(tested *plan.Expr) *plan.Expr {
			var conditions, results []*plan.Expr
			otherwise := plan.Null
			for pair := range slices.Chunk(c.Args[1:], 2) {
				if len(pair) == 1 {
					otherwise = pair[0]
					break
				}
				conditions = append(conditions, c.Compare(plan.Same, tested, pair[0]))
				results = append(results, pair[1])
			}
			return c.Case(conditions, c.likeFirst(append(results, otherwise)))
		})
	},
})

var _ = define(&Function{
	Names: Names{
		"GREATEST": mysql | oracle | snowflake | bigquery | db2,
		"LEAST":    mysql | oracle | snowflake | bigquery | db2,
	},
	Signature: "(value any, other any, ...) any",
	Bind:      bindExtreme,
	Eval:      extreme,
})

// These pass over NULL.
var _ = define(&Function{
	Names: Names{
		"GREATEST": postgres | redshift | tsql | spark, "GREATEST_IGNORE_NULLS": snowflake,
		"LEAST": postgres | redshift | tsql | spark, "LEAST_IGNORE_NULLS": snowflake,
	},
	Signature: "(value any, ...) any",
	TakesNull: true,
	Bind:      bindExtreme,
	Eval:      extreme,
})

func bindExtreme(c *Call) *plan.Expr {
	t, args := c.Unify(c.likeFirst(c.Args)...)
	for i, arg := range c.Args {
		kind := arg.Type.Kind
		isOfOtherKind := kind.IsNumeric() != t.Kind.IsNumeric() || kind == types.Boolean && t.Kind == types.Text || kind.IsTemporal() != t.Kind.IsTemporal()
		if (isOfOtherKind || kind == types.JSON) && c.Follows(mysql) || t.Kind == types.Enum || t.KeepsText {
			panic(c.notEmulated())
		}
		args[i] = c.KnownDate(c.WithOwnDigits(arg, args[i]))
	}
	return c.apply(c.function, t, args...)
}

func extreme(c *Context, values []value.Value) value.Value {
	collation := typing.CollationOf(&c.Text, c.Type, c.Args...)
	best := value.Null
	for _, v := range values {
		order := value.Compare(v, best, collation)
		if strings.HasPrefix(c.Name, "LEAST") {
			order = -order
		}
		switch {
		case v.IsNull():
		case c.Follows(bigquery) && v.IsUnordered():
			return v
		case best.IsNull() || order > 0:
			best = v
		case order == 0 && !value.Identical(v, best) && c.Follows(mysql) && v.Kind != types.Decimal:
			panic(fault.Unsure("%s may give either of two equal texts.", c.Name))
		case order == 0 && c.Follows(mysql) && v.Kind == types.Decimal && -min(v.Decimal().Exponent, best.Decimal().Exponent) > int32(c.Type.Scale):
			c.giveUpIf(v.Decimal().Exponent != best.Decimal().Exponent) // a quotient's hidden digits may be kept
		}
	}
	return best
}

// unboundedNumber is Unbounded on Oracle, where a whole number is a NUMBER like any other.
func (c *Call) unboundedNumber(t *types.Type) *types.Type {
	if t.Kind == types.Integer {
		return value.DecimalType
	}
	return c.Unbounded(t)
}

// likeFirst gives results the type of the first, as Oracle's functions do where its CASE would refuse them.
func (c *Call) likeFirst(results []*plan.Expr) []*plan.Expr {
	t := results[0].Type
	if !c.Follows(oracle) || t.Kind <= types.Any {
		return results
	}
	converted := slices.Clone(results)
	c.Lazily(func() {
		for i, result := range results {
			if (result.Type.Kind == types.Text) != (t.Kind == types.Text) && result.Type.Kind > types.Any {
				converted[i] = c.Coerce(result, c.unboundedNumber(t))
			}
		}
	})
	return converted
}

var _ = define(&Function{
	Names:     Names{"NULLIFZERO": snowflake | bigquery | spark},
	Signature: "(value number) number",
	Bind: func(c *Call) *plan.Expr {
		return c.Share(c.Args[0], func(n *plan.Expr) *plan.Expr { return c.If(c.Compare("=", n, typing.Integer(0)), plan.Null, n) })
	},
})

var _ = define(&Function{
	Names:     Names{"EQUAL_NULL": snowflake | spark},
	Signature: "(value any, other any) boolean",
	Bind:      func(c *Call) *plan.Expr { return c.Compare(plan.Same, c.Args[0], c.Args[1]) },
})

var _ = define(&Function{
	Names:     Names{"ISNOTNULL": spark},
	Signature: "(value any) boolean",
	Bind:      func(c *Call) *plan.Expr { return c.Not(c.IsNull(c.Args[0])) },
})

var _ = define(&Function{
	Names:     Names{"NUM_NULLS": postgres, "NUM_NONNULLS": postgres},
	Signature: "(value any, ...) integer",
	TakesNull: true,
	Eval: func(c *Context, v []value.Value) value.Value {
		known := len(slices.DeleteFunc(slices.Clone(v), value.Value.IsNull))
		if c.Name == "NUM_NULLS" {
			return value.Int(len(v) - known)
		}
		return value.Int(known)
	},
})

var _ = define(&Function{
	Names:     Names{"CHOOSE": tsql, "ELT": mysql},
	Signature: "(position integer, value any, ...) any",
	Bind: func(c *Call) *plan.Expr {
		results := c.Args[1:]
		if c.Follows(mysql) {
			results = mapped(results, c.AsText)
			c.Args[0] = c.apply(within32Bits, c.Args[0].Type, c.Args[0])
		}
		return c.Share(c.Args[0], func(position *plan.Expr) *plan.Expr {
			var conditions []*plan.Expr
			for i := range results {
				conditions = append(conditions, c.Compare("=", position, typing.Integer(i+1)))
			}
			return c.Case(conditions, append(results, plan.Null))
		})
	},
})

var _ = define(&Function{
	Names:     Names{"FIELD": mysql},
	Signature: "(wanted any, value any, ...) integer",
	Bind: func(c *Call) *plan.Expr {
		return c.Share(c.Args[0], func(wanted *plan.Expr) *plan.Expr {
			var conditions, positions []*plan.Expr
			for i, candidate := range c.Args[1:] {
				c.giveUpIf(candidate.Collation != wanted.Collation) // one collation would serve them all
				c.giveUpIf(candidate.Type.Kind != wanted.Type.Kind || wanted.Type.Kind.IsTemporal())
				conditions = append(conditions, c.Compare("=", wanted, candidate))
				positions = append(positions, typing.Integer(i+1))
			}
			position := c.Case(conditions, append(positions, typing.Integer(0)))
			return c.apply(firstOperand, position.Type, position) // so that it is known for a search
		})
	},
})

var _ = define(&Function{
	Names:     Names{"TO_BOOLEAN": snowflake, "TRY_TO_BOOLEAN": snowflake},
	Signature: "(value any) boolean",
	Bind: func(c *Call) *plan.Expr {
		return c.triedIfNamedSo(func(operand *plan.Expr) *plan.Expr { return c.Cast(operand, value.BooleanType) })
	},
})

var _ = define(&Function{
	Names:      Names{"ERROR": bigquery, "RAISE_ERROR": spark},
	Signature:  "(message text) any",
	Volatility: plan.Volatile, // so that it is not computed before its branch is taken
	Bind:       gives(value.NullType),
	Eval:       func(_ *Context, v []value.Value) value.Value { panic(fault.Reject("%s", v[0].Text)) },
})

// ISNUMERIC also takes money and some lone signs, of which only the plain cases are answered.
var _ = define(&Function{
	Names:     Names{"ISNUMERIC": tsql},
	Signature: "(string text) integer",
	TakesNull: true,
	Eval: func(c *Context, v []value.Value) value.Value {
		const longestNumber = 38
		content := strings.Trim(v[0].Text, " ")
		digits := strings.Replace(strings.TrimPrefix(content, "-"), ".", "", 1)
		isNumber := digits != "" && len(digits) <= longestNumber && strings.Trim(digits, "0123456789") == ""
		hasLetter := strings.ContainsFunc(content, func(char rune) bool {
			return unicode.IsLetter(char) && !strings.ContainsRune("deDE", char)
		})
		c.giveUpIf(content != "" && !isNumber && !hasLetter)
		return value.Bool(isNumber)
	},
})

func isYear(e *plan.Expr) bool {
	call, isCall := e.Op.(plan.Call)
	return isCall && call.Name == "YEAR"
}

var _ = define(&Function{
	Names:     Names{"BOOLAND": snowflake, "BOOLOR": snowflake, "BOOLXOR": snowflake},
	Signature: "(x number, y number) boolean",
	Bind: func(c *Call) *plan.Expr {
		x, y := c.isNotZero(c.Args[0]), c.isNotZero(c.Args[1])
		switch c.Name {
		case "BOOLAND":
			return c.And(x, y)
		case "BOOLOR":
			return c.Or(x, y)
		}
		return c.Compare("<>", x, y)
	},
})

var _ = define(&Function{
	Names:     Names{"BOOLNOT": snowflake},
	Signature: "(x number) boolean",
	Bind:      func(c *Call) *plan.Expr { return c.Not(c.isNotZero(c.Args[0])) },
})

// isNotZero takes only whole numbers, as the others are rounded first.
func (c *Call) isNotZero(e *plan.Expr) *plan.Expr {
	c.giveUpIf(e.Type.Kind == types.Float || e.Type.Scale > 0)
	return c.Compare("<>", e, typing.Integer(0))
}

var _ = define(&Function{
	Names:     Names{"LNNVL": oracle},
	Signature: "(condition boolean) boolean",
	Bind:      func(c *Call) *plan.Expr { return c.Not(c.Compare(plan.Same, c.Args[0], plan.True)) },
})

var _ = define(&Function{
	Names:     Names{"NANVL": oracle},
	Signature: "(x number, otherwise number) number",
	TakesNull: true,
	Bind: func(c *Call) *plan.Expr {
		t, pair := c.Unify(c.Args...)
		return c.apply(c.function, t, pair...)
	},
	Eval: func(_ *Context, v []value.Value) value.Value {
		if math.IsNaN(v[0].Float) {
			return v[1]
		}
		return v[0]
	},
})
