package builtin

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// bindConstructor adds a last argument, which tells whether a NULL is left out.
func bindConstructor(isAbsent func(c *Call) bool) func(*Call) *plan.Expr {
	return func(c *Call) *plan.Expr {
		args, leavesOut := c.Args, isAbsent(c)
		if last := len(args) - 1; last >= 0 && c.keyword(last) == "ON NULL" {
			c.giveUpIf(!c.Follows(tsql | oracle))
			args, leavesOut = args[:last], c.literal(last) == "ABSENT"
		}
		isObject := strings.Contains(c.Name, "OBJECT")
		for i := range args {
			takesKeyword := isObject && i%2 == 1 && c.Follows(tsql|oracle)
			isPaired := c.keyword(i) == ":" || c.keyword(i) == "VALUE" && c.Follows(oracle)
			c.giveUpIf(takesKeyword && !isPaired || !takesKeyword && c.keyword(i) != "")
		}
		if isObject && len(args)%2 != 0 {
			c.giveUpIf(!c.Follows(postgres))
			args = append(args, missingValue)
		}
		c.giveUpIf(c.function.Kind == Aggregate && (isObject && len(args) != 2 || !isObject && len(args) != 1))
		built := c.apply(c.function, c.builtType(), append(args, truthOf(leavesOut))...)
		if c.function.Kind == Aggregate && c.Follows(snowflake) {
			return c.Coalesce(built, plan.Of(value.RawJSON("{}"), value.JSONType))
		}
		return built
	}
}

// missingValue fills up the arguments of an object that lacks its last value, which fails only once it is built.
var missingValue = plan.Of(value.Null, value.NullType)

var bindArray = bindConstructor(func(c *Call) bool { return c.Follows(tsql|oracle) || c.Name == "ARRAY_CONSTRUCT_COMPACT" })

var bindObject = bindConstructor(func(c *Call) bool { return c.Name == "OBJECT_CONSTRUCT" || c.Name == "OBJECT_AGG" })

var _ = define(&Function{
	Names: Names{
		"JSON_ARRAY": mysql | tsql | oracle | bigquery, "JSON_BUILD_ARRAY": postgres, "JSONB_BUILD_ARRAY": postgres,
		"ARRAY_CONSTRUCT": snowflake, "ARRAY_CONSTRUCT_COMPACT": snowflake, "ARRAY": redshift,
	},
	Signature:     "([value any, ...]) json",
	Stable:        postgres,
	TakesNull:     true,
	ReadsKeywords: true,
	Bind:          bindArray,
	Eval: func(c *Context, v []value.Value) value.Value {
		var items []string
		for i, item := range v[:len(v)-1] {
			items = c.appendItem(items, item, i, v[len(v)-1].IsTrue())
		}
		comma := ", "
		if c.Follows(tsql | oracle) {
			comma = ","
		}
		return c.built("[" + strings.Join(items, comma) + "]")
	},
})

func (c *Context) appendItem(items []string, item value.Value, position int, leavesOutNull bool) []string {
	switch {
	case item.IsNull() && leavesOutNull:
		return items
	case item.IsNull() && c.Follows(snowflake):
		return append(items, value.Hole().JSON())
	}
	return append(items, c.argumentJSON(item, position))
}

var _ = define(&Function{
	Names:         Names{"JSON_ARRAYAGG": mysql | oracle | tsql, "JSON_AGG": postgres, "JSONB_AGG": postgres},
	Kind:          Aggregate,
	Signature:     "(value any, ...) json",
	TakesNull:     true,
	ReadsKeywords: true,
	Bind:          bindArray,
	Fold: func(c *Context, rows [][]value.Value) value.Value {
		var items []string
		for i, row := range rows {
			items = c.appendItem(items, row[0], 0, row[1].IsTrue())
			if i > 0 && row[0].Kind == types.Array && c.Name == "JSON_AGG" { // a row or an array starts a line
				items[i] = "\n " + items[i]
			}
		}
		c.giveUpIf(items == nil)
		comma := ","
		if c.Follows(postgres) {
			comma = ", "
		}
		return c.built("[" + strings.Join(items, comma) + "]")
	},
})

// objectWriter gathers the members of an object.
type objectWriter struct {
	*Context
	members []string
	seen    map[string]bool
}

// add takes a key and its value, which are the call's arguments from a position.
func (w *objectWriter) add(key, content value.Value, position int, leavesOutNull bool) {
	t := w.Args[position].Type
	if key.Kind == types.Any {
		key, t = key.Unbox()
	}
	switch {
	case w.Args[position+1] == missingValue:
		panic(fault.Reject("argument list must have even number of elements"))
	case key.IsNull() && w.Follows(snowflake), content.IsNull() && leavesOutNull && !key.IsNull():
		return
	case key.IsNull():
		panic(w.rejectOn(postgres|dialect.MySQL|bigquery|tsql, "NULL is not a valid key of a JSON object."))
	case t.Kind >= types.JSON && t.Kind <= types.Struct && w.Follows(postgres):
		panic(fault.Reject("key value must be scalar, not array, composite, or json"))
	}
	w.giveUpIf(key.Kind != types.Text && (!w.Follows(postgres|mysql) || t.Kind != types.Integer && t.Kind != types.Decimal))
	name := w.Print(key, t)
	if w.seen[name] && w.Follows(bigquery) {
		return
	}
	if w.seen[name] && w.Follows(snowflake|oracle|redshift) {
		panic(w.rejectOn(snowflake, "Duplicate field key '%s'", name))
	}
	w.seen[name] = true
	colon := ":"
	switch {
	case w.Follows(postgres):
		colon = " : "
	case w.Name == "JSON_OBJECT" && w.Follows(mariadb):
		colon = ": "
	}
	w.members = append(w.members, w.writeJSON(value.Text(name), value.TextType)+colon+w.argumentJSON(content, position+1))
}

func (w *objectWriter) object() value.Value {
	switch {
	case w.Follows(tsql | oracle):
		return w.built("{" + strings.Join(w.members, ",") + "}")
	case w.Name == "JSON_OBJECT_AGG":
		return w.built("{ " + strings.Join(w.members, ", ") + " }")
	}
	return w.built("{" + strings.Join(w.members, ", ") + "}")
}

var _ = define(&Function{
	Names: Names{
		"JSON_OBJECT": mysql | tsql | oracle | bigquery, "JSON_BUILD_OBJECT": postgres, "JSONB_BUILD_OBJECT": postgres,
		"OBJECT_CONSTRUCT": snowflake, "OBJECT_CONSTRUCT_KEEP_NULL": snowflake, "OBJECT": redshift,
	},
	Signature:     "([key any, value any, ...]) json",
	Stable:        postgres,
	TakesNull:     true,
	ReadsKeywords: true,
	Bind:          bindObject,
	Eval: func(c *Context, v []value.Value) value.Value {
		w := &objectWriter{Context: c, seen: map[string]bool{}}
		for i := 0; i < len(v)-1; i += 2 {
			w.add(v[i], v[i+1], i, v[len(v)-1].IsTrue())
		}
		return w.object()
	},
})

var _ = define(&Function{
	Names: Names{
		"JSON_OBJECTAGG": mysql | oracle | tsql, "JSON_OBJECT_AGG": postgres, "JSONB_OBJECT_AGG": postgres, "OBJECT_AGG": snowflake,
	},
	Kind:          Aggregate,
	Signature:     "(key any, value any, ...) json",
	TakesNull:     true,
	ReadsKeywords: true,
	Bind:          bindObject,
	Fold: func(c *Context, rows [][]value.Value) value.Value {
		w := &objectWriter{Context: c, seen: map[string]bool{}}
		for _, row := range rows {
			w.add(row[0], row[1], 0, row[2].IsTrue())
		}
		return w.object()
	},
})

// One array has keys and values in turn.
var _ = define(&Function{
	Names:     Names{"JSON_OBJECT": postgres, "JSONB_OBJECT": postgres},
	Signature: "(keys any [, values any]) json",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.keyword(1) != "")
		arrays := mapped(c.Args, func(e *plan.Expr) *plan.Expr { return c.Coerce(e, textArray) })
		return c.apply(c.function, c.builtType(), arrays...)
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		pairs := slices.Collect(slices.Chunk(v[0].Items(), 2))
		if len(v) == 2 {
			pairs = zipped(v)
		}
		if len(v) == 1 && len(v[0].Items())%2 != 0 || len(v) == 2 && len(v[0].Items()) != len(v[1].Items()) {
			panic(fault.Reject("mismatched array dimensions"))
		}
		members := mapped(pairs, func(pair []value.Value) string {
			if pair[0].IsNull() {
				panic(fault.Reject("null value not allowed for object key"))
			}
			return c.writeJSON(pair[0], value.TextType) + " : " + c.writeJSON(pair[1], value.TextType)
		})
		return c.built("{" + strings.Join(members, ", ") + "}")
	},
})
