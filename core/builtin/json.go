package builtin

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode"

	"sqlrehearse/core/data"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// asJSON reads text as a document, and leaves a document as it is.
func (c *Call) asJSON(e *plan.Expr) *plan.Expr {
	if e.Type.Kind == types.JSON {
		return e
	}
	c.giveUpIf(c.Follows(dialect.MySQL) && isNoText(e)) // it is refused only once a row is computed
	return c.apply(validateJSON, value.JSONTextType, c.AsText(e))
}

var validateJSON = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	if c.JSON.FractionsAreFloats {
		// MySQL's manual promises an error, and 8.4 gives NULL.
		c.giveUpIf(c.Name == "JSON_VALUE" && c.Follows(dialect.MySQL) && !json.Valid([]byte(v[0].Text)))
		return c.Document(c.ParseJSON(v[0].Text))
	}
	var node *data.Value
	parse := func() { node = c.ParseJSON(v[0].Text) }

	if !c.Follows(mariadb | spark | bigquery | oracle) {
		parse()
	} else if !fault.Try(parse) {
		panic(fault.NotEmulated("a JSON function on text that is not JSON"))
	}
	if !json.Valid([]byte(v[0].Text)) {
		written, _ := node.MarshalJSON()
		return value.RawJSON(string(written))
	}
	return value.RawJSON(v[0].Text)
}}

var _ = define(&Function{
	Names:     Names{"CAST AS JSON": dialect.MySQL},
	Kind:      Operator,
	Signature: "(value any) json",
	Bind: func(c *Call) *plan.Expr {
		if c.Args[0].Type.Kind == types.Text {
			return c.Cast(c.Args[0], value.JSONType)
		}
		c.giveUpIf(c.Args[0].Type.Kind == types.Binary || c.Args[0].Type.Kind == types.Enum)
		return c.apply(toDocument, value.JSONType, c.Args[0])
	},
})

// documentType is the type of a document that a function makes.
func (c *Call) documentType() *types.Type {
	if c.JSON.IsText {
		return value.JSONTextType
	}
	return value.JSONType
}

var _ = define(&Function{
	Names:     Names{"JSON_VALID": mysql, "ISJSON": tsql},
	Signature: "(string text) integer",
	Eval: func(c *Context, v []value.Value) value.Value {
		var node *data.Value
		isValid := fault.Try(func() { node = c.ParseJSON(v[0].Text) })
		return value.Bool(isValid && (!c.Follows(tsql) || isContainer(node)))
	},
})

var _ = define(&Function{
	Names:     Names{"IS_VALID_JSON": redshift, "IS_VALID_JSON_ARRAY": redshift, "CAN_JSON_PARSE": redshift},
	Signature: "(string text) boolean",
	Eval: func(c *Context, v []value.Value) value.Value {
		c.giveUpIf(strings.TrimSpace(v[0].Text) == "")
		if !json.Valid([]byte(v[0].Text)) {
			return value.Bool(false)
		}
		kind := v[0].Node().Kind()
		c.giveUpIf(c.Name == "IS_VALID_JSON" && kind != data.Object)
		return value.Bool(c.Name != "IS_VALID_JSON_ARRAY" || kind == data.Array)
	},
})

var _ = define(&Function{
	Names:     Names{"ISJSON": tsql},
	Signature: "(string text, kind text) integer",
	Eval: func(c *Context, v []value.Value) value.Value {
		var node *data.Value
		if !fault.Try(func() { node = c.ParseJSON(v[0].Text) }) {
			return value.Bool(false)
		}
		kinds := map[string]string{"VALUE": "*", "ARRAY": "array", "OBJECT": "object", "SCALAR": "number string"}[v[1].Text]
		c.giveUpIf(kinds == "")
		return value.Bool(kinds == "*" || strings.Contains(kinds, jsonTypeNames[node.Kind()]))
	},
})

// IS JSON answers only for a strict object or array, and for plain words. Databases differ on scalars and on lax syntax.
var _ = define(&Function{
	Names:     Names{"IS JSON": all},
	Kind:      Operator,
	Signature: "(value any) boolean",
	Eval: func(_ *Context, v []value.Value) value.Value {
		content := strings.TrimSpace(v[0].Text)
		if content != "" && unicode.IsLetter(rune(content[0])) && !dialect.Listed("TRUE FALSE NULL NAN INF*", content) {
			return value.Bool(false)
		}
		if !json.Valid([]byte(content)) || content[0] != '{' && content[0] != '[' {
			panic(fault.NotEmulated("IS JSON of anything but a strict object or array"))
		}
		return value.Bool(true)
	},
})

func isContainer(node *data.Value) bool { return node.Kind() >= data.Array }

var _ = define(&Function{
	Names:     Names{"PARSE_JSON": snowflake | bigquery | spark, "TRY_PARSE_JSON": snowflake, "JSON_PARSE": redshift},
	Signature: "(string text) json",
	Bind: func(c *Call) *plan.Expr {
		return c.triedIfNamedSo(func(operand *plan.Expr) *plan.Expr {
			parsed := c.apply(c.function, value.JSONType, operand)
			if operand.Origin.Len() > 0 {
				parsed.Span = operand.Origin
			}
			return parsed
		})
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		if strings.TrimSpace(v[0].Text) == "" && c.Follows(snowflake) {
			return value.Null
		}
		node := c.ParseJSON(v[0].Text)
		c.giveUpIf(c.Follows(spark|snowflake) && repeatsKey(v[0].Text, node)) // which they refuse by default
		return c.Document(node)
	},
})

// repeatsKey reports whether a text may give a key twice. Only one of the two is in its tree.
func repeatsKey(written string, node *data.Value) bool {
	return strings.Count(written, ":") > strings.Count(node.JSON(), ":")
}

func asItems(node *data.Value) []*data.Value {
	if node.Kind() == data.Array {
		return node.Items()
	}
	return []*data.Value{node}
}

func isBinaryJSON(e *plan.Expr) bool { return e.Type.Kind == types.JSON && !e.Type.KeepsText }

var jsonTypeNames = map[data.Kind]string{
	data.Null: "null", data.Bool: "boolean", data.Number: "number", data.String: "string", data.Array: "array",
	data.Object: "object",
}

var _ = define(&Function{
	Names:     Names{"JSONB_TYPEOF": postgres, "JSON_TYPEOF": postgres | redshift, "JSON_TYPE": bigquery | mysql},
	Signature: "(document json) text",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.Follows(redshift|bigquery) && c.Given[0].Type.Kind == types.Text)
		return c.apply(c.function, value.TextType, c.asNamedDocument(c.Args[0]))
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		node := v[0].Node()
		switch {
		case !c.Follows(mysql):
			return value.Text(jsonTypeNames[node.Kind()])
		case node.Kind() != data.Number:
			c.giveUpIf(c.Follows(dialect.MySQL) && node.Kind() == data.String && mayKeepItsType(node.Text()))
			return value.Text(strings.ToUpper(jsonTypeNames[node.Kind()]))
		}
		// A fraction may have been a decimal or a float, and a large integer may be unsigned.
		_, err := strconv.ParseInt(node.Written(), 10, 32)
		c.giveUpIf(err != nil)
		return value.Text("INTEGER")
	},
})

var _ = define(&Function{
	Names:     Names{"JSON_KEYS": mysql},
	Signature: "(document json [, path text]) json",
	Bind:      func(c *Call) *plan.Expr { return c.giving(c.documentType()) },
	Eval:      func(c *Context, v []value.Value) value.Value { return c.keysOf(atPath(c, v)) },
})

func (c *Context) keysOf(node *data.Value) value.Value {
	if node.Kind() != data.Object {
		return value.Null
	}
	return c.Document(data.NewArray(mapped(value.SortedKeys(node, c.JSON.KeyOrder), data.NewString)...))
}

var _ = define(&Function{
	Names:     Names{"JSON_QUOTE": mysql},
	Signature: "(string text) text",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.Given[0].Type.Kind > types.Any && c.Given[0].Type.Kind != types.Text)
		return c.plain().Collated(typing.CoerciblePadded)
	},
	Eval: func(_ *Context, v []value.Value) value.Value { return value.Text(data.NewString(v[0].Text).JSON()) },
})

var _ = define(&Function{
	Names:     Names{"JSON_PRETTY": dialect.MySQL},
	Signature: "(document json) text",
	Eval:      func(_ *Context, v []value.Value) value.Value { return value.Text(value.IndentJSON(v[0].Text)) },
})

var _ = define(&Function{
	Names:     Names{"JSONB_PRETTY": postgres},
	Signature: "(document json) text",
	Bind:      bindOnDocument,
	Eval:      func(c *Context, v []value.Value) value.Value { return value.Text(c.pretty(v[0].Node(), "\n")) },
})

func (c *Context) pretty(node *data.Value, newLine string) string {
	if !isContainer(node) {
		return c.Document(node).Text
	}
	brackets, inner := "[]", newLine+"    "
	parts := make([]string, len(node.Items()))
	for i, item := range node.Items() {
		parts[i] = inner
		if node.Kind() == data.Object {
			parts[i] += data.NewString(node.Keys()[i]).JSON() + ": "
		}
		parts[i] += c.pretty(item, inner)
	}
	if node.Kind() == data.Object {
		brackets = "{}"
	}
	return brackets[:1] + strings.Join(parts, ",") + newLine + brackets[1:]
}
