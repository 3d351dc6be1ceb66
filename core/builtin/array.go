package builtin

import (
	"fmt"
	"slices"
	"strings"

	"sqlrehearse/core/data"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

var _ = define(&Function{
	Names:     Names{"ARRAY": spark},
	Signature: "([value any, ...]) array",
	Bind:      func(c *Call) *plan.Expr { return c.Array(c.Args...) },
})

var countItems = define(&Function{
	Names:     Names{"CARDINALITY": postgres | spark, "ARRAY_LENGTH": bigquery, "SIZE": spark, "ARRAY_SIZE": spark},
	Signature: "(items array) integer",
	Eval:      func(_ *Context, v []value.Value) value.Value { return value.Int(len(v[0].Items())) },
})

var _ = define(&Function{
	Names:     Names{"ARRAY_LENGTH": postgres, "ARRAY_UPPER": postgres, "ARRAY_LOWER": postgres},
	Signature: "(items array, dimension integer) integer",
	Eval: func(c *Context, v []value.Value) value.Value {
		switch {
		case len(v[0].Items()) == 0 || v[1].Int != 1:
			return value.Null
		case c.Name == "ARRAY_LOWER":
			return value.Int(1)
		}
		return value.Int(len(v[0].Items()))
	},
})

var _ = define(&Function{
	Names:     Names{"ARRAY_NDIMS": postgres},
	Signature: "(items array) integer",
	Bind: func(c *Call) *plan.Expr {
		isEmpty := c.Compare("=", c.apply(countItems, value.IntType, c.Args[0]), typing.Integer(0))
		return c.If(c.Not(isEmpty), typing.Integer(1), plan.Null)
	},
})

var _ = define(&Function{
	Names:     Names{"ARRAY_DIMS": postgres},
	Signature: "(items array) text",
	Eval: func(_ *Context, v []value.Value) value.Value {
		if len(v[0].Items()) == 0 {
			return value.Null
		}
		return value.Text(fmt.Sprintf("[1:%d]", len(v[0].Items())))
	},
})

var _ = define(&Function{
	Names:     Names{"NAMED_STRUCT": spark},
	Signature: "(name any, value any, ...) any",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(len(c.Args)%2 != 0)
		t := &types.Type{Kind: types.Struct, Name: "STRUCT"}
		var values []*plan.Expr
		for i := 0; i < len(c.Args); i += 2 {
			t.Fields = append(t.Fields, types.Field{Name: c.literal(i), Type: *c.Args[i+1].Type})
			values = append(values, c.Args[i+1])
		}
		return c.New(plan.List{}, t, values...)
	},
})

var _ = define(&Function{
	Names:     Names{"ARRAY_TO_STRING": postgres | bigquery | snowflake, "ARRAY_JOIN": spark},
	Signature: "(items any, separator text [, null text]) text",
	Stable:    postgres,
	TakesNull: true,
	Bind: func(c *Call) *plan.Expr {
		element := c.unifyItems(0).Element
		c.giveUpIf(c.Follows(bigquery|spark) && element.Kind != types.Text || c.Follows(snowflake) && c.has(2))
		return c.plain()
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		if hasNull(v[:2]) || hasNull(v) && !c.Follows(postgres) {
			return value.Null
		}
		var parts []string
		for _, item := range v[0].Items() {
			part := c.output(item, c.Args[0].Type.Element)
			switch {
			case c.Follows(snowflake):
				parts = append(parts, c.As(item, value.JSONType, value.TextType).Text)
			case !part.IsNull():
				parts = append(parts, part.Text)
			case len(v) > 2 && !v[2].IsNull():
				parts = append(parts, v[2].Text)
			}
		}
		return c.String(strings.Join(parts, v[1].Text))
	},
})

var textArray = value.ArrayOf(value.TextType)

var split = define(&Function{
	Names:     Names{"STRING_TO_ARRAY": postgres},
	Signature: "(string text, delimiter text [, null text]) array",
	TakesNull: true,
	Bind:      gives(textArray),
	Eval: func(c *Context, v []value.Value) value.Value {
		parts := strings.Split(v[0].Text, v[1].Text)
		switch {
		case v[0].IsNull(), v[1].IsNull() && !c.Follows(postgres):
			return value.Null
		case v[0].Text == "" && c.Follows(postgres):
			return value.List(nil)
		case v[0].Text == "", v[1].Text == "" && !v[1].IsNull() && c.Follows(postgres|snowflake):
			parts = []string{v[0].Text}
		}
		c.giveUpIf(c.Follows(redshift) && (v[0].Text == "" || v[1].Text == ""))
		return value.List(mapped(parts, func(part string) value.Value {
			if len(v) > 2 && !v[2].IsNull() && part == v[2].Text {
				return value.Null
			}
			return value.Text(part)
		}))
	},
})

var _ = define(&Function{
	Names:     Names{"SPLIT": bigquery | snowflake, "SPLIT_TO_ARRAY": redshift},
	Signature: "(string text [, delimiter text]) array",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(!c.has(1) && c.Follows(snowflake))
		return c.asOwnArray(c.apply(split, textArray, c.Args[0], c.named("delimiter", typing.Text(","))))
	},
})

var _ = define(&Function{
	Names:     Names{"STRTOK_TO_ARRAY": snowflake},
	Signature: "(string text [, delimiters text]) array",
	Bind:      func(c *Call) *plan.Expr { return c.asOwnArray(c.giving(textArray)) },
	Eval:      func(_ *Context, v []value.Value) value.Value { return value.List(mapped(tokensOf(v), value.Text)) },
})

// compareArrays is && for an overlap, and otherwise whether the first holds all of the second.
var compareArrays = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	isHeld := func(wanted value.Value) bool {
		isEqual := func(item value.Value) bool { return value.Compare(item, wanted, 0) == 0 }
		return !wanted.IsNull() && slices.ContainsFunc(v[0].Items(), isEqual)
	}
	if c.Name == "&&" {
		return value.Bool(slices.ContainsFunc(v[1].Items(), isHeld))
	}
	return value.Bool(!slices.ContainsFunc(v[1].Items(), func(wanted value.Value) bool { return !isHeld(wanted) }))
}}

// The operator [] is named after BigQuery's OFFSET or its like, if that is written inside it.
var _ = define(&Function{
	Names:     Names{"[]": all, "[OFFSET]": bigquery, "[ORDINAL]": bigquery, "[SAFE_OFFSET]": bigquery, "[SAFE_ORDINAL]": bigquery},
	Kind:      Operator,
	Signature: "(container any, index any) any",
	Bind: func(c *Call) *plan.Expr {
		container, index := c.Args[0], c.Args[1]
		switch kind := container.Type.Kind; {
		case kind == types.Array:
			return c.apply(c.function, container.Type.Element, container, c.Coerce(index, value.BigintType))
		case kind != types.JSON && kind != types.Unknown, c.Follows(postgres) && container.Type.KeepsText:
			panic(fault.NotEmulated("an index into %s", value.Describe(container.Type)))
		case index.Type.Kind > types.Any && index.Type.Kind != types.Text && !index.Type.Kind.IsNumeric():
			panic(c.notEmulated())
		}
		return c.apply(memberOfDocument, value.JSONType, container, index)
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		items, at := v[0].Items(), v[1].Int-int64(c.Queries.FirstIndex)
		if strings.Contains(c.Name, "ORDINAL") {
			at = v[1].Int - 1
		}
		switch {
		case at >= 0 && at < int64(len(items)):
			return items[at]
		case c.Queries.IndexMustExist && !strings.Contains(c.Name, "SAFE_"):
			panic(fault.Reject("Array index %d is out of bounds", v[1].Int))
		}
		return value.Null
	},
})

var memberOfDocument = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	if c.Follows(postgres) && v[1].Kind != types.Text {
		v[1] = value.Text(c.Print(v[1], c.Args[1].Type))
	}
	if c.Follows(postgres) {
		return c.Document(c.followKeys(v[0].Node(), v[1:]))
	}
	return c.Document(c.child(v[0].Node(), v[1]))
}}

// asOwnArray gives an array the type that the database has for one, which may be a variant.
func (c *Call) asOwnArray(array *plan.Expr) *plan.Expr {
	if c.Follows(snowflake | redshift) {
		return c.apply(toDocument, value.JSONType, array)
	}
	return array
}

var itemsOfVariant = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	node := v[0].Node()
	c.giveUpIf(node.Kind() != data.Array)
	return value.List(mapped(node.Items(), c.Document))
}}

// asArray reads the items of a variant, and leaves an array as it is.
func (c *Call) asArray(e *plan.Expr) *plan.Expr {
	switch {
	case e.Type.Kind == types.JSON && c.Follows(snowflake|redshift):
		return c.apply(itemsOfVariant, value.ArrayOf(value.JSONType), e)
	case e.Type.Kind == types.Unknown && !c.Follows(postgres):
		return e.Typed(value.ArrayOf(value.NullType))
	}
	c.giveUpIf(e.Type.Kind != types.Array)
	return e
}

// unifyItems gives the array at a position, and the lone items at some others, one type of item.
// It returns the array's type.
func (c *Call) unifyItems(array int, items ...int) *types.Type {
	c.Args[array] = c.asArray(c.Args[array])
	t := c.Args[array].Type
	for _, at := range items {
		if c.Follows(snowflake) {
			c.Args[at] = c.apply(toDocument, value.JSONType, c.Args[at])
			continue
		}
		alternatives := []*plan.Expr{plan.Null.Typed(c.Unbounded(t.Element)), c.Args[at]}
		if at < array { // of TEXT and VARCHAR, the first wins
			slices.Reverse(alternatives)
		}
		t = c.ArrayOf(c.CommonType(alternatives...))
	}
	for _, at := range items {
		c.Args[at] = c.Coerce(c.Args[at], t.Element)
	}
	if t != c.Args[array].Type {
		c.Args[array] = c.Coerce(c.Args[array], t)
	}
	return t
}
