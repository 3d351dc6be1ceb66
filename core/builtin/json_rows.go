package builtin

import (
	"fmt"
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

var _ = define(&Function{
	Names:     Names{"JSONB_ARRAY_ELEMENTS": postgres, "JSON_ARRAY_ELEMENTS": postgres},
	Kind:      Table,
	Signature: "(document json) table(value json)",
	Bind:      bindOnDocument,
	Eval:      elements,
})

var _ = define(&Function{
	Names:     Names{"JSONB_ARRAY_ELEMENTS_TEXT": postgres, "JSON_ARRAY_ELEMENTS_TEXT": postgres},
	Kind:      Table,
	Signature: "(document json) table(value text)",
	Bind:      bindOnDocument,
	Eval:      elements,
})

var _ = define(&Function{
	Names:     Names{"JSONB_EACH": postgres, "JSON_EACH": postgres},
	Kind:      Table,
	Signature: "(document json) table(key text, value json)",
	Bind:      bindOnDocument,
	Eval:      members,
})

var _ = define(&Function{
	Names:     Names{"JSONB_EACH_TEXT": postgres, "JSON_EACH_TEXT": postgres},
	Kind:      Table,
	Signature: "(document json) table(key text, value text)",
	Bind:      bindOnDocument,
	Eval:      members,
})

func bindOnDocument(c *Call) *plan.Expr {
	t, document := c.resultType(), c.asNamedDocument(c.Args[0])
	if t.Kind == types.Array {
		if last := &t.Element.Fields[len(t.Element.Fields)-1]; last.Type.Kind == types.JSON {
			last.Type = *document.Type
		}
	}
	return c.apply(c.function, t, document)
}

var _ = define(&Function{
	Names:     Names{"JSONB_OBJECT_KEYS": postgres, "JSON_OBJECT_KEYS": postgres},
	Kind:      Table,
	Signature: "(document json) table()",
	Bind: func(c *Call) *plan.Expr {
		return c.apply(c.function, rowsOf(types.Field{Type: *value.TextType}), c.asNamedDocument(c.Args[0]))
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		return value.List(mapped(members(c, v).Items(), func(member value.Value) value.Value { return row(member.Items()[0]) }))
	},
})

// lastColumn returns a part of a document in the type of the call's last column.
func (c *Context) lastColumn(document value.Value, node *data.Value) value.Value {
	columns := c.Type.Element.Fields
	if columns[len(columns)-1].Type.Kind == types.Text {
		return c.unquoted(document, node)
	}
	return c.fragment(document, node)
}

func elements(c *Context, v []value.Value) value.Value {
	node := v[0].Node()
	if node.Kind() != data.Array {
		panic(fault.Reject("cannot extract elements from anything but an array"))
	}
	var rows []value.Value
	for _, item := range node.Items() {
		rows = append(rows, row(c.lastColumn(v[0], item)))
	}
	return value.List(rows)
}

func members(c *Context, v []value.Value) value.Value {
	node := v[0].Node()
	if node.Kind() != data.Object {
		panic(fault.Reject("cannot call %s on a non-object", strings.ToLower(c.Name)))
	}
	c.giveUpIf(c.Args[0].Type.KeepsText && repeatsKey(v[0].Text, node))
	var rows []value.Value
	for _, key := range node.Keys() {
		rows = append(rows, row(value.Text(key), c.lastColumn(v[0], node.Get(key))))
	}
	return value.List(rows)
}

var _ = define(&Function{
	Names: Names{"FLATTEN": snowflake},
	Kind:  Table,
	Signature: "(input any [, path any, outer any, recursive any, mode any]) " +
		"table(seq bigint, key text, path text, index bigint, value json, this json)",
	ReadsKeywords: true,
	TakesNull:     true,
	Bind: func(c *Call) *plan.Expr {
		input, path, outer := plan.Null, "$", plan.Of(value.Bool(false), value.BooleanType)
		recursive, mode := truthOf(false), "BOTH"
		for i, arg := range c.Args {
			switch keyword := c.keyword(i); {
			case keyword == "INPUT" || keyword == "" && i == 0:
				if input = arg; arg.Type.Kind == types.Text && !arg.Bound {
					panic(fault.Reject("SQL compilation error: invalid type [%s] for parameter 'INPUT'", c.DescribeAsDeclared(arg.Type)))
				}
			case keyword == "PATH" || keyword == "" && i == 1:
				path = rooted(c.literal(i))
			case keyword == "OUTER":
				outer = c.AsCondition(arg)
			case keyword == "RECURSIVE":
				recursive = c.AsCondition(arg)
			case keyword == "MODE" && dialect.Listed("BOTH ARRAY OBJECT", c.literal(i)):
				mode = strings.ToUpper(c.literal(i))
			default:
				panic(c.notEmulated())
			}
		}
		if input.Type.Kind != types.JSON && input.Type.Kind != types.Any {
			panic(c.notEmulated())
		}
		t := c.resultType()
		t.Element.Fields[0].Type = arbitraryNumber
		return c.apply(c.function, t, c.Coerce(input, value.JSONType), typing.Text(path), outer, recursive, typing.Text(mode))
	},
	Eval: flatten,
})

func flatten(c *Context, v []value.Value) value.Value {
	var rows []value.Value
	var expand func(node *data.Value, path string)
	expand = func(node *data.Value, path string) {
		if !isContainer(node) || v[4].Text != "BOTH" && v[4].Text != variantType(node) {
			return
		}
		this := c.Document(node)
		for i, item := range node.Items() {
			key, index, inner := value.Null, value.Int(i), fmt.Sprintf("%s[%d]", path, i)
			if node.Kind() == data.Object {
				key, index, inner = value.Text(node.Keys()[i]), value.Null, pathToKey(path, node.Keys()[i])
			}
			if !value.IsHole(item) {
				rows = append(rows, row(value.Null, key, value.Text(inner), index, c.Document(item), this))
			}
			if v[3].IsTrue() {
				expand(item, inner)
			}
		}
	}
	if !v[0].IsNull() {
		expand(c.follow(v[0].Node(), v[1].Text), strings.TrimPrefix(v[1].Text[1:], "."))
	}
	if rows == nil && v[2].IsTrue() {
		rows = append(rows, value.List(make([]value.Value, len(c.Type.Element.Fields))))
	}
	return value.List(rows)
}

func pathToKey(path, key string) string {
	isOdd := func(char rune) bool { return char != '_' && !unicode.IsLetter(char) && !unicode.IsDigit(char) }
	if key == "" || key[0] <= '9' || strings.ContainsFunc(key, isOdd) {
		return path + "['" + key + "']"
	}
	return strings.TrimPrefix(path+"."+key, ".")
}
