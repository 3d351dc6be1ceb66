package builtin

import (
	"slices"
	"strings"

	"sqlrehearse/core/data"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

var _ = define(&Function{
	Names:     Names{"@>": postgres, "<@": postgres, "&&": postgres},
	Kind:      Operator,
	Signature: "(outer any, inner any) boolean",
	Bind: func(c *Call) *plan.Expr {
		outer, inner := c.Args[0], c.Args[1]
		if c.Name == "<@" {
			outer, inner = inner, outer
		}
		t := outer.Type
		if outer.Untyped {
			t = inner.Type
		}
		bothAreArrays := outer.Type.Kind == types.Array && inner.Type.Kind == types.Array
		if bothAreArrays && !typing.HaveOneType(outer.Type.Element, inner.Type.Element) {
			c.refuseOperands(c.Name, c.Args[0], c.Args[1])
		}
		outer, inner = c.Coerce(outer, t), c.Coerce(inner, t)
		switch {
		case t.Kind == types.Array:
			return c.apply(compareArrays, value.BooleanType, outer, inner)
		case !isBinaryJSON(outer) || c.Name == "&&":
			panic(c.notEmulated())
		}
		return c.apply(c.function, value.BooleanType, outer, inner)
	},
	Eval: func(_ *Context, v []value.Value) value.Value {
		outer, inner := v[0].Node(), v[1].Node()
		if outer.Kind() == data.Array && !isContainer(inner) {
			inner = data.NewArray(inner)
		}
		return value.Bool(value.ContainsJSON(outer, inner))
	},
})

func holdsKeys(c *Context, v []value.Value) value.Value {
	node, keys := v[0].Node(), v[1:]
	if v[1].Kind == types.Array {
		keys = slices.DeleteFunc(slices.Clone(v[1].Items()), value.Value.IsNull)
	}
	isHeld := func(key value.Value) bool {
		return node.Has(key.Text) || slices.ContainsFunc(asItems(node), isString(key.Text))
	}
	if c.Name == "?&" || c.Name == "JSONB_EXISTS_ALL" {
		return value.Bool(!slices.Contains(mapped(keys, isHeld), false))
	}
	return value.Bool(slices.ContainsFunc(keys, isHeld))
}

func isString(content string) func(*data.Value) bool {
	return func(item *data.Value) bool { return item.Kind() == data.String && item.Text() == content }
}

func bindHoldsKeys(c *Call) *plan.Expr {
	c.giveUpIf(!isBinaryJSON(c.Args[0]) && (c.IsOperator || !c.Args[0].Untyped))
	keys := textArray
	if c.Name == "?" || c.Name == "JSONB_EXISTS" {
		keys = value.TextType
	}
	return c.apply(c.function, value.BooleanType, c.Coerce(c.Args[0], value.JSONType), c.Coerce(c.Args[1], keys))
}

var _ = define(&Function{
	Names:     Names{"?": postgres, "?|": postgres, "?&": postgres},
	Kind:      Operator,
	Signature: "(document any, keys any) boolean",
	Bind:      bindHoldsKeys,
	Eval:      holdsKeys,
})

var _ = define(&Function{
	Names:     Names{"JSONB_EXISTS": postgres, "JSONB_EXISTS_ANY": postgres, "JSONB_EXISTS_ALL": postgres},
	Signature: "(document any, keys any) boolean",
	Bind:      bindHoldsKeys,
	Eval:      holdsKeys,
})

// PostgreSQL has a function for each of these operators.
var operatorsByFunction = map[string]string{
	"JSONB_CONTAINS": "@>", "JSONB_CONTAINED": "<@", "JSONB_CONCAT": "||", "JSONB_DELETE": "-", "JSONB_DELETE_PATH": "#-",
}

var _ = define(&Function{
	Names: Names{
		"JSONB_CONTAINS": postgres, "JSONB_CONTAINED": postgres, "JSONB_CONCAT": postgres, "JSONB_DELETE": postgres,
		"JSONB_DELETE_PATH": postgres,
	},
	Signature: "(document json, other any) any",
	Bind: func(c *Call) *plan.Expr {
		return Operate(c.Builder, operatorsByFunction[c.Name], c.asNamedDocument(c.Args[0]), c.Args[1])
	},
})

var _ = define(&Function{
	Names:     Names{"JSON_CONTAINS": mysql},
	Signature: "(document json, candidate json [, path text]) integer",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.Given[1].Type.Kind != types.JSON && c.Given[1].Type.Kind != types.Text)
		return c.plain()
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		path := optional(v, 2, value.Text("$")).Text
		c.giveUpIf(c.path(path).isWild())
		node := c.follow(v[0].Node(), path)
		if node == nil {
			c.giveUpIf(c.Follows(mariadb)) // its releases differ
			return value.Null
		}
		return value.Bool(c.containsLoosely(node, v[1].Node()))
	},
})

// containsLoosely lets an array hold a lone value at any depth.
func (c *Context) containsLoosely(outer, inner *data.Value) bool {
	switch {
	case outer.Kind() == data.Array:
		return !slices.ContainsFunc(asItems(inner), func(wanted *data.Value) bool {
			return !slices.ContainsFunc(outer.Items(), func(item *data.Value) bool {
				c.giveUpIf(item.Kind() == data.Array)
				return c.containsLoosely(item, wanted)
			})
		})
	case outer.Kind() == data.Object && inner.Kind() == data.Object:
		isLacking := func(key string) bool { return !c.containsLoosely(outer.Get(key), inner.Get(key)) }
		return !slices.ContainsFunc(inner.Keys(), isLacking)
	}
	return value.CompareJSON(outer, inner) == 0
}

var _ = define(&Function{
	Names:     Names{"JSON_CONTAINS_PATH": mysql},
	Signature: "(document json, quantifier text, path text, ...) integer",
	Eval: func(c *Context, v []value.Value) value.Value {
		c.giveUpIf(!dialect.Listed("ONE ALL", v[1].Text))
		found := mapped(v[2:], func(path value.Value) bool { return len(c.followAll(v[0].Node(), path.Text)) > 0 })
		if strings.EqualFold(v[1].Text, "all") {
			return value.Bool(!slices.Contains(found, false))
		}
		return value.Bool(slices.Contains(found, true))
	},
})
