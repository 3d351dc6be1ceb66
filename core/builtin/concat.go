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

var _ = define(&Function{
	Names:     Names{"||": all},
	Kind:      Operator,
	Signature: "(x any, y any) text",
	Bind: func(c *Call) *plan.Expr {
		x, y := c.Args[0], c.Args[1]
		left, right := x.Type.Kind, y.Type.Kind
		switch {
		case c.Follows(postgres) && left == types.JSON && !x.Type.KeepsText && (right == types.JSON || y.Untyped):
			return c.apply(mergeDocuments, x.Type, x, c.Coerce(y, x.Type))
		case c.Follows(postgres|bigquery|spark) && (left == types.Array || right == types.Array):
			return bindArrayJoin(c)
		case left == types.Array || right == types.Array, (left == types.JSON || right == types.JSON) && !c.JSON.Variant:
			panic(c.notEmulated())
		}
		return c.concatenate(x, y)
	},
})

var _ = define(&Function{
	Names:     Names{"CONCAT": redshift | oracle | db2},
	Signature: "(x any, y any) text",
	Bind:      func(c *Call) *plan.Expr { return c.concatenate(c.Args[0], c.Args[1]) },
})

var _ = define(&Function{
	Names:     Names{"CONCAT": mysql | snowflake | bigquery | spark},
	Signature: "(value any, ...) text",
	Bind: func(c *Call) *plan.Expr {
		if c.Follows(spark) && c.Args[0].Type.Kind == types.Array {
			return bindJoinArrays(c)
		}
		return c.join(joinAll, typing.Text(""), c.Args)
	},
})

var _ = define(&Function{
	Names:     Names{"CONCAT": postgres},
	Signature: "(value any, ...) text",
	Stable:    postgres,
	Bind:      bindJoinKnown,
})

var _ = define(&Function{Names: Names{"CONCAT": tsql}, Signature: "(first any, next any, ...) text", Bind: bindJoinKnown})

func bindJoinKnown(c *Call) *plan.Expr { return c.join(joinKnown, typing.Text(""), c.Args) }

var _ = define(&Function{
	Names:     Names{"CONCAT_WS": postgres | mysql | spark},
	Signature: "(separator text, value any, ...) text",
	Stable:    postgres,
	Bind:      func(c *Call) *plan.Expr { return c.join(joinKnown, c.Args[0], c.Args[1:]) },
})

var _ = define(&Function{
	Names:     Names{"CONCAT_WS": tsql},
	Signature: "(separator text, first any, next any, ...) text",
	Bind:      func(c *Call) *plan.Expr { return c.join(joinKnown, c.Coalesce(c.Args[0], typing.Text("")), c.Args[1:]) },
})

var _ = define(&Function{
	Names:     Names{"CONCAT_WS": snowflake},
	Signature: "(separator text, value any, ...) text",
	Bind:      func(c *Call) *plan.Expr { return c.join(joinAll, c.Args[0], c.Args[1:]) },
})

// joinAll and joinKnown take a separator, then the texts.
var (
	joinAll   = &Function{Eval: joinTexts}
	joinKnown = &Function{TakesNull: true, Eval: joinTexts}
)

func joinTexts(c *Context, v []value.Value) value.Value {
	if v[0].IsNull() {
		return value.Null
	}
	var known []string
	for _, part := range v[1:] {
		if !part.IsNull() {
			known = append(known, part.Text)
		}
	}
	joined := strings.Join(known, v[0].Text)
	if c.overflowsVarchar2(int64(len(joined))) {
		panic(fault.Unsure("Oracle refuses a joined text of more than %d bytes with ORA-01489, unless MAX_STRING_SIZE is EXTENDED.", longestVarchar2))
	}
	return c.String(joined)
}

const longestVarchar2 = 4000

// overflowsVarchar2 reports a result that is too long for Oracle's SQL. A CLOB and a program's variable hold more.
func (c *Context) overflowsVarchar2(bytes int64) bool {
	return c.Follows(oracle) && bytes > longestVarchar2 && !slices.ContainsFunc(c.Args, mayBeLong)
}

func mayBeLong(e *plan.Expr) bool {
	isClob := strings.HasSuffix(e.Type.Name, "CLOB") || typing.IsCallOf("TO_CLOB", e)
	return isClob || e.Bound || typing.IsVariable(e) || slices.ContainsFunc(e.Args, mayBeLong)
}

func (c *Call) concatenate(x, y *plan.Expr) *plan.Expr {
	isOther := func(e *plan.Expr) bool { return e.Type.Kind > types.Any && e.Type.Kind != types.Text }
	c.giveUpIf(x.Type.Kind == types.Binary && y.Type.Kind == types.Binary)
	if c.Typing == dialect.LiteralsAdapt && isOther(x) && isOther(y) {
		c.refuseOperands("||", x, y)
	}
	join := joinAll
	if c.EmptyIsNull {
		join = joinKnown
	}
	return c.apply(join, value.TextType, typing.Text(""), c.Spell(x), c.Spell(y))
}

func (c *Call) join(f *Function, separator *plan.Expr, parts []*plan.Expr) *plan.Expr {
	texts := slices.Clone(parts)
	for i, part := range parts {
		switch {
		case part.Type.Kind == types.Array && !c.Follows(postgres):
			panic(c.notEmulated())
		case c.Follows(postgres) && part.Type.Padded:
			texts[i] = part
		case c.Follows(postgres) && part.Type.Kind == types.Boolean:
			texts[i] = c.apply(firstLetter, value.TextType, c.Spell(part))
		default:
			texts[i] = c.Spell(part)
		}
	}
	return c.apply(f, value.TextType, slices.Insert(texts, 0, separator)...)
}

var firstLetter = &Function{
	Eval: func(_ *Context, v []value.Value) value.Value { return value.Text(v[0].Text[:1]) },
}
