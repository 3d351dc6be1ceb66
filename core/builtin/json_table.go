package builtin

import (
	"slices"
	"strconv"
	"strings"

	"sqlrehearse/core/data"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// The marks in the Path of a declared column.
const (
	// AsJSON follows a path whose part is wanted as JSON text.
	AsJSON = " AS JSON"
	// nestedMark follows each NESTED PATH that leads to the column's rows.
	nestedMark = "\n"
	// Ordinality stands for the path of a column that counts the rows.
	Ordinality = "ORDINALITY"
)

// Nest puts a column's path under a NESTED PATH. The number keeps that apart from its siblings.
func Nest(number int, outer, inner string) string {
	return strconv.Itoa(number) + " " + outer + nestedMark + inner
}

// withDeclaredColumns builds a call in which the columns' paths follow the arguments.
func (c *Call) withDeclaredColumns(f *Function) *plan.Expr {
	c.giveUpIf(c.Columns == nil)
	var columns []types.Field
	for _, column := range c.Columns {
		columns = append(columns, types.Field{Name: column.Name, Type: *column.Type})
		c.Args = append(c.Args, typing.Text(column.Path))
	}
	return c.apply(f, rowsOf(columns...), c.Args...)
}

var _ = define(&Function{
	Names:     Names{"OPENJSON": tsql},
	Kind:      Table,
	Signature: "(document json [, path text]) table(key text, value text, type bigint)",
	Bind: func(c *Call) *plan.Expr {
		if !c.has(1) {
			c.Args = append(c.Args, typing.Text("$"))
		}
		if c.Columns == nil {
			return c.plain()
		}
		return c.withDeclaredColumns(openDeclared)
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		node := atPath(c, v)
		var rows []value.Value
		for i, item := range node.Items() {
			key := strconv.Itoa(i)
			if node.Kind() == data.Object {
				key = node.Keys()[i]
			}
			rows = append(rows, row(value.Text(key), c.unquoted(v[0], item), value.Int(slices.Index(openJSONTypes, item.Kind()))))
		}
		return value.List(rows)
	},
})

var openJSONTypes = []data.Kind{data.Null, data.String, data.Number, data.Bool, data.Array, data.Object}

var openDeclared = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	node := atPath(c, v)
	if !isContainer(node) {
		return value.List(nil)
	}
	var rows []value.Value
	for _, item := range asItems(node) {
		cells := make([]value.Value, len(v)-2)
		for i, column := range v[2:] {
			path, wantsJSON := strings.CutSuffix(column.Text, AsJSON)
			found := c.follow(item, path)
			c.giveUpIf(isContainer(found) != wantsJSON && strings.HasPrefix(path, "strict"))
			if isContainer(found) == wantsJSON {
				cells[i] = c.As(c.unquoted(v[0], found), value.TextType, &c.Type.Element.Fields[i].Type)
			}
		}
		rows = append(rows, value.List(cells))
	}
	return value.List(rows)
}}

var _ = define(&Function{
	Names:     Names{"JSON_TABLE": mysql | oracle},
	Kind:      Table,
	Signature: "(document json, path text) table()",
	Bind: func(c *Call) *plan.Expr {
		isListed := func(column Column) bool { return column.Type.Kind == types.Enum }
		c.giveUpIf(c.Follows(mariadb) && slices.ContainsFunc(c.Columns, isListed))
		return c.withDeclaredColumns(c.function)
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		table := jsonTable{Context: c, document: v[0], paths: mapped(v[2:], func(path value.Value) string { return path.Text })}
		return value.List(table.rows(c.followAll(v[0].Node(), v[1].Text), "", make([]value.Value, len(table.paths))))
	},
})

type jsonTable struct {
	*Context
	document value.Value
	paths    []string // of the columns
}

// rows fills in, for each part, the columns that lie under some nested paths. Those above have been filled in.
func (t jsonTable) rows(parts []*data.Value, under string, above []value.Value) []value.Value {
	var rows []value.Value
	for position, part := range parts {
		t.CheckTime()
		cells := slices.Clone(above)
		var nested []string
		for i, path := range t.paths {
			own, isWithin := strings.CutPrefix(path, under)
			inner, _, isDeeper := strings.Cut(own, nestedMark)
			switch {
			case isWithin && isDeeper:
				nested = append(nested, inner)
			case isWithin:
				cells[i] = t.cell(part, position, own, &t.Type.Element.Fields[i].Type)
			}
		}
		before := len(rows)
		for _, inner := range slices.Compact(nested) {
			_, path, _ := strings.Cut(inner, " ")
			rows = append(rows, t.rows(t.followAll(part, path), under+inner+nestedMark, cells)...)
		}
		if len(rows) == before {
			rows = append(rows, value.List(cells))
		}
	}
	return rows
}

func (t jsonTable) cell(part *data.Value, position int, path string, wanted *types.Type) value.Value {
	if path == Ordinality {
		return value.Int(position + 1)
	}
	path, wantsJSON := strings.CutSuffix(path, AsJSON)
	found := t.follow(part, path)
	if !wantsJSON || found == nil {
		return t.scalarOrNull(t.document, found, wanted)
	}
	written := t.compacted(found)
	t.giveUpIf(!isContainer(found) || wanted.Length > 0 && len(written) > wanted.Length)
	return value.Text(written)
}

// The binder declares the columns of JSON_POPULATE_RECORD's row type, and leaves out that argument.
var _ = define(&Function{
	Names: Names{
		"JSON_TO_RECORD": postgres, "JSON_TO_RECORDSET": postgres, "JSONB_TO_RECORD": postgres, "JSONB_TO_RECORDSET": postgres,
		"JSON_POPULATE_RECORD": postgres, "JSON_POPULATE_RECORDSET": postgres,
		"JSONB_POPULATE_RECORD": postgres, "JSONB_POPULATE_RECORDSET": postgres,
	},
	Kind:      Table,
	Signature: "(document json) table()",
	TakesNull: true,
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.Columns == nil)
		columns := mapped(c.Columns, func(column Column) types.Field { return types.Field{Name: column.Name, Type: *column.Type} })
		return c.apply(c.function, rowsOf(columns...), c.asNamedDocument(c.Args[0]))
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		isSet := strings.HasSuffix(c.Name, "SET")
		if v[0].IsNull() && isSet {
			return value.List(nil)
		}
		if v[0].IsNull() {
			v[0] = value.RawJSON("{}")
		}
		records := []*data.Value{v[0].Node()}
		if isSet && records[0].Kind() != data.Array {
			panic(fault.Reject("cannot call %s on a non-array", strings.ToLower(c.Name)))
		}
		if isSet {
			records = records[0].Items()
		}
		return value.List(mapped(records, func(record *data.Value) value.Value {
			if record.Kind() != data.Object {
				panic(fault.Reject("cannot call %s on a value that is no object", strings.ToLower(c.Name)))
			}
			return value.List(mapped(c.Type.Element.Fields, func(field types.Field) value.Value {
				return c.populated(v[0], record.Get(field.Name), &field.Type)
			}))
		}))
	},
})

// populated reads a part of a document as PostgreSQL reads a literal of a type.
func (c *Context) populated(document value.Value, node *data.Value, t *types.Type) value.Value {
	c.giveUpIf(t.Kind == types.Array && t.Element.Kind == types.Array)
	switch {
	case node.Absent():
		return value.Null
	case t.Kind == types.JSON:
		return c.As(c.fragment(document, node), c.Args[0].Type, t)
	case t.Kind == types.Array && node.Kind() == data.Array:
		return value.List(mapped(node.Items(), func(item *data.Value) value.Value {
			c.giveUpIf(item.Kind() == data.Array)
			return c.populated(document, item, t.Element)
		}))
	case t.Kind == types.Array && node.Kind() != data.String:
		panic(fault.Reject("expected JSON array"))
	}
	c.giveUpIf(t.Kind == types.Unknown)
	converted, _ := c.Convert(c.unquoted(document, node), value.TextType, t, value.Store)
	return converted
}
