package builtin

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"sqlrehearse/core/data"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// pathTest is a condition in a path of PostgreSQL's. It gives a boolean, or NULL for values that do not compare.
type pathTest func(root, current *data.Value) value.Value

type pathOperand func(root, current *data.Value) []*data.Value

func (c *Context) pathCondition(written string) pathTest {
	r := &pathReader{Context: c, whole: written, rest: written}
	test := r.disjunction()
	r.require(strings.TrimSpace(r.rest) == "")
	return test
}

func (r *pathReader) disjunction() pathTest {
	r.depth++
	r.require(r.depth < data.MaxDepth)
	test := r.conjunction()
	for r.accept("||") {
		test = joinTests(test, r.conjunction(), true)
	}
	return test
}

func (r *pathReader) conjunction() pathTest {
	test := r.predicate()
	for r.accept("&&") {
		test = joinTests(test, r.predicate(), false)
	}
	return test
}

// joinTests builds OR if a true side decides, and AND if a false one does.
func joinTests(left, right pathTest, decisive bool) pathTest {
	return func(root, current *data.Value) value.Value {
		first, second := left(root, current), right(root, current)
		if !second.IsNull() && second.IsTrue() == decisive || !first.IsNull() && first.IsTrue() != decisive {
			return second
		}
		return first
	}
}

func (r *pathReader) predicate() pathTest {
	switch {
	case r.accept("("):
		inner := r.disjunction()
		r.require(r.accept(")"))
		return inner
	case r.accept("exists"):
		r.require(r.accept("("))
		operand := r.operand()
		r.require(r.accept(")"))
		return func(root, current *data.Value) value.Value { return value.Bool(len(operand(root, current)) > 0) }
	}
	left := r.operand()
	operators := []string{"==", "!=", "<>", "<=", ">=", "<", ">"}
	at := slices.IndexFunc(operators, r.accept)
	r.require(at >= 0)
	right := r.operand()
	return func(root, current *data.Value) value.Value {
		result := value.Bool(false)
		for _, x := range slices.Concat(mapped(left(root, current), asItems)...) {
			for _, y := range slices.Concat(mapped(right(root, current), asItems)...) {
				holds := compareParts(operators[at], x, y)
				if holds.IsTrue() {
					return holds
				}
				if holds.IsNull() {
					result = holds
				}
			}
		}
		return result
	}
}

func compareParts(operator string, x, y *data.Value) value.Value {
	isUnequal := operator == "!=" || operator == "<>"
	switch {
	case x.Kind() != y.Kind() && (x.Kind() == data.Null || y.Kind() == data.Null):
		return value.Bool(isUnequal)
	case x.Kind() != y.Kind() || isContainer(x):
		return value.Null
	}
	switch order := value.CompareJSON(x, y); {
	case isUnequal:
		return value.Bool(order != 0)
	case order == 0:
		return value.Bool(strings.Contains(operator, "="))
	default:
		return value.Bool(operator[0] == '<' && order < 0 || operator[0] == '>' && order > 0)
	}
}

func (r *pathReader) operand() pathOperand {
	var constant *data.Value
	switch {
	case r.accept("$"):
		steps := r.steps()
		return func(root, _ *data.Value) []*data.Value { return r.reach(root, root, steps) }
	case r.accept("@"):
		steps := r.steps()
		return func(root, current *data.Value) []*data.Value {
			r.require(current != nil)
			return r.reach(root, current, steps)
		}
	case r.accept(`"`):
		constant = data.NewString(r.quoted('"'))
	default:
		r.take(unicode.IsSpace)
		word := r.take(func(char rune) bool {
			return unicode.IsLetter(char) || unicode.IsDigit(char) || char == '.' || char == '-'
		})
		r.require(json.Valid([]byte(word)))
		constant = value.RawJSON(word).Node()
	}
	return func(_, _ *data.Value) []*data.Value { return []*data.Value{constant} }
}

func bindOnPath(c *Call) *plan.Expr {
	c.giveUpIf(!c.Given[1].Untyped || !c.Given[0].Untyped && !isBinaryJSON(c.Given[0]))
	c.Args[0] = c.Coerce(c.Given[0], value.JSONType)
	return c.plain()
}

func pathExists(c *Context, v []value.Value) value.Value {
	return value.Bool(len(c.followAll(v[0].Node(), v[1].Text)) > 0)
}

var _ = define(&Function{
	Names:     Names{"@?": postgres},
	Kind:      Operator,
	Signature: "(document any, path text) boolean",
	Bind:      bindOnPath,
	Eval:      pathExists,
})

var _ = define(&Function{
	Names:     Names{"JSONB_PATH_EXISTS": postgres},
	Signature: "(document any, path text) boolean",
	Bind:      bindOnPath,
	Eval:      pathExists,
})

var _ = define(&Function{
	Names:     Names{"@@": postgres},
	Kind:      Operator,
	Signature: "(document any, condition text) boolean",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(!isBinaryJSON(c.Given[0]))
		c.readAhead(readCondition, c.Args[1])
		return bindOnPath(c)
	},
	Eval: func(c *Context, v []value.Value) value.Value { return c.pathCondition(v[1].Text)(v[0].Node(), nil) },
})

var _ = define(&Function{
	Names:     Names{"JSONB_PATH_QUERY_FIRST": postgres, "JSONB_PATH_QUERY_ARRAY": postgres},
	Signature: "(document any, path text) json",
	Bind:      bindOnPath,
	Eval: func(c *Context, v []value.Value) value.Value {
		found := data.NewArray(c.followAll(v[0].Node(), v[1].Text)...)
		if c.Name == "JSONB_PATH_QUERY_FIRST" {
			found = found.At(0)
		}
		return c.Document(found)
	},
})

var _ = define(&Function{
	Names:     Names{"JSONB_PATH_QUERY": postgres},
	Kind:      Table,
	Signature: "(document any, path text) table()",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(!c.Given[1].Untyped)
		return c.apply(c.function, rowsOf(types.Field{Type: *value.JSONType}), c.Coerce(c.Args[0], value.JSONType), c.Args[1])
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		found := c.followAll(v[0].Node(), v[1].Text)
		return value.List(mapped(found, func(part *data.Value) value.Value { return row(c.Document(part)) }))
	},
})
