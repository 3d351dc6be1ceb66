package builtin

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"sqlrehearse/core/data"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// child reads a key or a position. PostgreSQL counts a negative one from the end.
func (c *Context) child(node *data.Value, key value.Value) *data.Value {
	if key.Kind == types.Text {
		return node.Get(key.Text)
	}
	at := int(key.Real())
	if at < 0 && !c.Follows(postgres) {
		panic(c.notEmulated())
	}
	if at < 0 {
		at += len(node.Items())
	}
	if node.Kind() != data.Array || at < 0 {
		return nil
	}
	return node.At(at)
}

// followKeys takes a text of digits for a position in an array.
func (c *Context) followKeys(node *data.Value, keys []value.Value) *data.Value {
	for _, key := range keys {
		if key.IsNull() {
			return nil
		}
		if at, err := strconv.Atoi(key.Text); err == nil && node.Kind() == data.Array {
			key = value.Int(at)
		}
		node = c.child(node, key)
	}
	return node
}

// fragment returns a part of a document as JSON. Where the document is kept as it was written, so is the part.
func (c *Context) fragment(document value.Value, node *data.Value) value.Value {
	if node.Kind() == data.Undefined || !c.Args[0].Type.KeepsText || c.Follows(mysql) {
		return c.Document(node)
	}
	if isContainer(node) && !c.Follows(postgres|tsql) {
		return value.RawJSON(c.compacted(node))
	}
	return value.RawJSON(node.Span().Of(document.Text))
}

// compacted writes a part of a text without spaces. It gives up on numbers that the target may spell anew.
func (c *Context) compacted(node *data.Value) string {
	var check func(node *data.Value)
	check = func(node *data.Value) {
		c.giveUpIf(node.Kind() == data.Number && node.Written() != node.String())
		for _, item := range node.Items() {
			check(item)
		}
	}
	check(node)
	return node.JSON()
}

// unquoted returns a part of a document as text: a string's content, or anything else as JSON.
func (c *Context) unquoted(document value.Value, node *data.Value) value.Value {
	switch {
	case node.Kind() == data.Undefined, node.Kind() == data.Null && !c.Follows(mysql):
		return value.Null
	case value.IsHole(node):
		return value.Null
	case node.Kind() == data.String:
		return c.String(node.Text())
	case node.Kind() == data.Number && c.Follows(oracle|spark|snowflake):
		return value.Text(c.compacted(node))
	}
	return value.Text(c.fragment(document, node).Text)
}

// found returns a part of a document in the call's type.
func (c *Context) found(document value.Value, node *data.Value) value.Value {
	if c.Type.Kind == types.Text {
		return c.unquoted(document, node)
	}
	return c.fragment(document, node)
}

// With several paths or a wildcard, the parts come in an array.
var extractJSON = define(&Function{
	Names:     Names{"JSON_EXTRACT": mysql},
	Signature: "(document json, path text, ...) json",
	Bind:      func(c *Call) *plan.Expr { return c.giving(c.documentType()) },
	Eval: func(c *Context, v []value.Value) value.Value {
		var parts []*data.Value
		for _, path := range v[1:] {
			parts = append(parts, c.followAll(v[0].Node(), path.Text)...)
		}
		switch {
		case parts == nil:
			return value.Null
		case len(v) == 2 && !c.path(v[1].Text).isWild():
			return c.found(v[0], parts[0])
		}
		return c.found(v[0], data.NewArray(parts...))
	},
})

var _ = define(&Function{
	Names:     Names{"GET_JSON_OBJECT": spark},
	Signature: "(document json, path text) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		node := atPath(c, v)
		isItem := strings.HasSuffix(v[1].Text, "]") && !strings.HasSuffix(v[1].Text, "']")
		if isItem && node != nil && node.Kind() == data.Null {
			return value.Text("null")
		}
		return c.found(v[0], node)
	},
})

var _ = define(&Function{
	Names:     Names{"JSON_UNQUOTE": mysql},
	Signature: "(document any) text",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.Args[0].Type.Kind != types.JSON && c.Args[0].Type.Kind != types.Text)
		return c.plain().Collated(typing.CoerciblePadded)
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		if v[0].Kind == types.Text && !strings.HasPrefix(strings.TrimSpace(v[0].Text), `"`) {
			return v[0]
		}
		c.giveUpIf(v[0].Kind == types.Text && (strings.TrimSpace(v[0].Text) != v[0].Text || !json.Valid([]byte(v[0].Text))))
		return c.unquoted(v[0], v[0].Node())
	},
})

var _ = define(&Function{
	Names:     Names{"JSON_VALUE": mysql | tsql | oracle | bigquery, "JSON_EXTRACT_SCALAR": bigquery},
	Signature: "(document json [, path text]) text",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(!c.has(1) && !c.Follows(bigquery))
		switch {
		case c.Follows(dialect.MySQL):
			return c.plain().Collated(typing.CoercibleExact)
		case c.Follows(mariadb) && c.Given[0].Type.Kind == types.JSON:
			return c.plain().Collated(plan.DocumentCollation)
		}
		return c.plain()
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		const longestValue = 4000
		switch node := atPath(c, v); {
		case len(node.Text()) > longestValue && c.Follows(tsql|oracle):
			c.giveUpIf(!isPlainASCII(node.Text()) || strings.HasPrefix(v[1].Text, "strict"))
			return value.Null
		case isContainer(node) && c.Follows(tsql) && strings.HasPrefix(v[1].Text, "strict"):
			panic(fault.Reject("Msg 13623: Scalar value cannot be found in the specified JSON path."))
		case c.Follows(mariadb) && node.Kind() == data.Bool:
			panic(c.notEmulated())
		case node.Kind() == data.Null, isContainer(node) && !c.Follows(dialect.MySQL):
			return value.Null
		default:
			return c.unquoted(v[0], node)
		}
	},
})

// The last argument is a NULL of the type after RETURNING. What does not convert to that is NULL.
var _ = define(&Function{
	Names:     Names{"JSON_VALUE": dialect.MySQL},
	Signature: "(document json, path text RETURNING type any) any",
	TakesNull: true,
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.keyword(2) != "RETURNING")
		return c.giving(c.Args[2].Type)
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		if hasNull(v[:2]) {
			return value.Null
		}
		return c.scalarOrNull(v[0], atPath(c, v), c.Type)
	},
})

// scalarOrNull converts a part of a document under NULL ON ERROR.
func (c *Context) scalarOrNull(document value.Value, node *data.Value, t *types.Type) value.Value {
	switch {
	case t.Kind == types.JSON:
		return c.Document(node)
	case node.Absent():
		return value.Null
	case isContainer(node):
		c.giveUpIf(c.Name == "JSON_VALUE" && c.Follows(mysql))
		return value.Null
	}
	c.giveUpIf(node.Kind() == data.Bool && (t.Kind != types.Text || c.Follows(mariadb)))
	var converted value.Value
	var change value.Change
	isValid := fault.Try(func() { converted, change = c.Convert(c.unquoted(document, node), value.TextType, t, value.Store) })
	c.giveUpIf(change.Reason != "" && !c.Follows(oracle) || !isValid && (!c.Follows(oracle) || t.Kind.IsTemporal()))
	return converted
}

var _ = define(&Function{
	Names:     Names{"JSON_QUERY": tsql | oracle | mariadb},
	Signature: "(document json [, path text]) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		node := atPath(c, v)
		if !isContainer(node) {
			c.giveUpIf(c.Follows(oracle) && node.Kind() != data.Undefined) // its releases differ on a scalar
			c.giveUpIf(strings.HasPrefix(optional(v, 1, value.Null).Text, "strict"))
			return value.Null
		}
		if c.Follows(oracle) {
			return value.Text(c.compacted(node))
		}
		return value.Text(node.Span().Of(v[0].Text))
	},
})

var _ = define(&Function{
	Names:     Names{"JSON_EXISTS": oracle | mariadb, "JSON_PATH_EXISTS": tsql},
	Signature: "(document json, path text) boolean",
	Eval:      pathExists,
})

var _ = define(&Function{
	Names:     Names{"JSON_LENGTH": mysql},
	Signature: "(document json [, path text]) integer",
	Eval: func(c *Context, v []value.Value) value.Value {
		switch node := atPath(c, v); {
		case node.Kind() == data.Undefined:
			return value.Null
		case isContainer(node):
			return value.Int(len(node.Items()))
		}
		return value.Int(1)
	},
})

var _ = define(&Function{
	Names: Names{
		"JSON_ARRAY_LENGTH": postgres | redshift | spark, "JSONB_ARRAY_LENGTH": postgres, "ARRAY_SIZE": snowflake,
		"GET_ARRAY_LENGTH": redshift,
	},
	Signature: "(document json) integer",
	Eval: func(c *Context, v []value.Value) value.Value {
		switch node := v[0].Node(); {
		case node.Kind() == data.Array:
			return value.Int(len(node.Items()))
		case c.Follows(snowflake | spark), c.Name == "GET_ARRAY_LENGTH":
			return value.Null
		}
		panic(fault.Reject("cannot get array length of a non-array"))
	},
})

var _ = define(&Function{
	Names: Names{
		"JSON_EXTRACT_PATH_TEXT": postgres | redshift, "JSONB_EXTRACT_PATH_TEXT": postgres,
		"JSON_EXTRACT_PATH": postgres, "JSONB_EXTRACT_PATH": postgres,
	},
	Signature: "(document json, key text, ...) text",
	Bind: func(c *Call) *plan.Expr {
		if last := len(c.Given) - 1; c.Given[last].Type.Kind == types.Boolean {
			return c.nullIfInvalid(last)
		}
		c.Args[0] = c.asNamedDocument(c.Args[0])
		if strings.HasSuffix(c.Name, "_PATH") {
			return c.giving(c.Args[0].Type)
		}
		return c.plain()
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		node := c.followKeys(v[0].Node(), v[1:])
		found := c.found(v[0], node)
		c.giveUpIf(node.Kind() == data.Null && c.Follows(redshift)) // its manual is silent on JSON's null
		return found
	},
})

var _ = define(&Function{
	Names:     Names{"JSON_EXTRACT_ARRAY_ELEMENT_TEXT": redshift},
	Signature: "(document json, position integer) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		found := c.unquoted(v[0], c.child(v[0].Node(), v[1]))
		c.giveUpIf(found.IsNull())
		return found
	},
})

// nullIfInvalid builds a call of Redshift's whose last argument says whether a text that is not JSON gives NULL.
func (c *Call) nullIfInvalid(last int) *plan.Expr {
	c.giveUpIf(!c.Follows(redshift))
	build := func(document *plan.Expr) *plan.Expr {
		return c.calling(c.Name, append([]*plan.Expr{document}, c.Given[1:last]...)...)
	}
	if !c.Literal(c.Given[last], "the last argument of "+c.Name).IsTrue() {
		return build(c.Given[0])
	}
	c.Upfront = slices.DeleteFunc(c.Upfront, func(constant *plan.Expr) bool { return constant == c.Args[0] })
	return c.Try(c.Given[0], build)
}

// isOtherJSON reports json for a function of jsonb, or the reverse. PostgreSQL converts neither unasked.
func (c *Call) isOtherJSON(arg *plan.Expr) bool {
	wanted := "JSONB_"
	if arg.Type.KeepsText {
		wanted = "JSON_"
	}
	return arg.Type.Kind == types.JSON && !arg.Bound && strings.HasPrefix(c.Name, "JSON") && !strings.HasPrefix(c.Name, wanted)
}

// asNamedDocument converts the document of a function that PostgreSQL has once for json and once for jsonb.
func (c *Call) asNamedDocument(document *plan.Expr) *plan.Expr {
	if strings.HasPrefix(c.Name, "JSONB_") && document.Type.KeepsText {
		return c.Convert(document, value.JSONType, value.Operand, "")
	}
	return document
}

var _ = define(&Function{
	Names:     Names{"->": mysql, "->>": mysql},
	Kind:      Operator,
	Signature: "(document json, path text) json",
	Bind: func(c *Call) *plan.Expr {
		if c.Name == "->>" {
			return c.apply(extractJSON, value.TextType, c.Args...).Collated(typing.CoerciblePadded)
		}
		return c.apply(extractJSON, c.documentType(), c.Args...)
	},
})

var _ = define(&Function{
	Names:     Names{"->": postgres, "->>": postgres},
	Kind:      Operator,
	Signature: "(document any, key any) json",
	Bind: func(c *Call) *plan.Expr {
		if kind := c.Args[1].Type.Kind; kind != types.Text && kind != types.Unknown && !c.isNarrowInteger(c.Args[1]) {
			c.refuseOperands(c.Name, c.Args[0], c.Args[1])
		}
		return c.arrow(c.Args[1])
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		node := v[0].Node()
		c.giveUpIf(!isContainer(node) && v[1].Kind == types.Integer && (v[1].Int == 0 || v[1].Int == -1))
		return c.found(v[0], c.child(node, v[1]))
	},
})

var _ = define(&Function{
	Names:     Names{"#>": postgres, "#>>": postgres},
	Kind:      Operator,
	Signature: "(document any, keys any) json",
	Bind:      func(c *Call) *plan.Expr { return c.arrow(c.Coerce(c.Args[1], value.ArrayOf(value.TextType))) },
	Eval: func(c *Context, v []value.Value) value.Value {
		return c.found(v[0], c.followKeys(v[0].Node(), v[1].Items()))
	},
})

func (c *Call) arrow(key *plan.Expr) *plan.Expr {
	document := c.Args[0]
	if document.Untyped && document.Bound {
		document = c.Coerce(document, value.JSONType)
	}
	if document.Type.Kind != types.JSON {
		c.refuseOperands(c.Name, document, c.Args[1])
	}
	if strings.HasSuffix(c.Name, ">>") {
		return c.apply(c.function, value.TextType, document, key)
	}
	return c.apply(c.function, document.Type, document, key)
}

var _ = define(&Function{
	Names:     Names{"JSON_ARRAY_LENGTH": redshift},
	Signature: "(document json, null_if_invalid boolean) integer",
	Bind:      func(c *Call) *plan.Expr { return c.nullIfInvalid(1) },
})
