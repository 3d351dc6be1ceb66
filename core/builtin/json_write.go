package builtin

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"strings"
	"time"

	"sqlrehearse/core/data"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// jsonMakers are the functions whose text is put into another document as JSON, where that has no type of its own.
const jsonMakers = "JSON_QUERY JSON_MODIFY JSON_OBJECT JSON_ARRAY JSON_OBJECTAGG JSON_ARRAYAGG"

func makesJSON(e *plan.Expr) bool {
	switch op := e.Unlabeled().Op.(type) {
	case plan.Call:
		return dialect.Listed(jsonMakers, op.Name)
	case plan.Aggregate:
		return dialect.Listed(jsonMakers, op.Name)
	case plan.Subquery:
		return op.Kind == plan.Scalar && makesJSON(op.Query.Items[0])
	}
	return false
}

// argumentJSON writes the value of one of the call's arguments.
func (c *Context) argumentJSON(v value.Value, position int) string {
	arg := c.Args[position]
	if v.Kind == types.Text && c.Follows(tsql|oracle|mariadb) && makesJSON(arg) {
		return v.Text
	}
	// Text that holds a document may or may not have kept the mark of one.
	_, isConst := arg.Unlabeled().Op.(plan.Const)
	mayBeMarked := v.Kind == types.Text && c.Follows(tsql|oracle) && !isConst
	c.giveUpIf(mayBeMarked && json.Valid([]byte(v.Text)) && strings.ContainsAny(v.Text, "[{") && c.Name != "JSON_MODIFY")
	return c.writeJSON(v, arg.Type)
}

// writeJSON writes a value without spaces. A document inside it stays as it is written.
func (c *Context) writeJSON(v value.Value, t *types.Type) string {
	switch {
	case v.IsNull():
		return "null"
	case v.Kind == types.Any:
		return c.writeJSON(v.Unbox())
	case v.Kind == types.JSON:
		return v.Text
	case t.Kind == types.Array && !c.Follows(snowflake):
		items := mapped(v.Items(), func(item value.Value) string { return c.writeJSON(item, t.Element) })
		return "[" + strings.Join(items, ",") + "]"
	case t.Kind == types.Struct:
		var members []string
		for i, item := range v.Items() {
			if !item.IsNull() || !c.Follows(spark) {
				members = append(members, data.NewString(t.Fields[i].Name).JSON()+":"+c.writeJSON(item, &t.Fields[i].Type))
			}
		}
		return "{" + strings.Join(members, ",") + "}"
	}
	written, _ := c.scalarNode(v, t).MarshalJSON()
	if c.Follows(tsql) {
		return strings.ReplaceAll(string(written), "/", `\/`)
	}
	return string(written)
}

func (c *Context) scalarNode(v value.Value, t *types.Type) *data.Value {
	const exactFloats = 1 << 53
	switch {
	case c.Follows(postgres | snowflake):
	case t.Kind == types.Binary:
		c.giveUpIf(!c.Follows(bigquery))
		return data.NewString(base64.StdEncoding.EncodeToString([]byte(v.Text)))
	case c.Follows(mysql):
	case t.Kind == types.TimestampTZ && c.Follows(bigquery):
		c.giveUpIf(v.Time().Nanosecond() != 0)
		return data.NewString(v.Time().UTC().Format(time.RFC3339))
	case t.Kind == types.Timestamp && c.Follows(bigquery|oracle|tsql):
		c.giveUpIf(v.Time().Nanosecond() != 0 || c.Follows(oracle) && t.Name != "DATE")
		return data.NewString(v.Time().Format("2006-01-02T15:04:05"))
	case v.Kind.IsNumeric() && v.Kind != types.Float && c.Name == "TO_JSON_STRING":
		if printed := c.Print(v, t); strings.Contains(printed, ".") || math.Abs(v.Real()) > exactFloats {
			return data.NewString(printed)
		}
	case t.Kind == types.Decimal && c.Follows(spark):
		c.giveUpIf(t.Scale > 6 && math.Abs(v.Real()) < 1e-6) // Java writes it with an exponent
	default:
		isPlain := t.Kind < types.Time || t.Kind == types.UUID
		c.giveUpIf(!isPlain || t.Kind == types.Float && !c.Follows(bigquery|spark) || t.Kind == types.Date && c.Follows(oracle))
	}
	return c.ToNode(v, t)
}

// built returns some JSON in the call's type.
func (c *Context) built(written string) value.Value {
	switch document := value.RawJSON(written); {
	case c.Type.Kind == types.Text:
		const longestVarchar = 4000
		c.giveUpIf(c.Follows(oracle) && len(written) > longestVarchar)
		return value.Text(written)
	case c.Type.KeepsText:
		return document
	default:
		return c.Document(document.Node())
	}
}

// builtType is the type of what a function makes. PostgreSQL's names tell it.
func (c *Call) builtType() *types.Type {
	switch {
	case c.Follows(tsql | oracle):
		return value.TextType
	case c.Follows(postgres) && !strings.Contains(c.Name, "JSONB"):
		return value.JSONTextType
	}
	return c.documentType()
}

var toDocument = define(&Function{
	Names:     Names{"TO_JSONB": postgres, "TO_JSON": postgres | bigquery, "TO_VARIANT": snowflake},
	Signature: "(value any) json",
	Stable:    postgres,
	TakesNull: true,
	Bind:      func(c *Call) *plan.Expr { return c.giving(c.builtType()) },
	Eval: func(c *Context, v []value.Value) value.Value {
		if v[0].IsNull() && !c.Follows(bigquery) {
			return value.Null
		}
		return c.built(c.writeJSON(v[0], c.Args[0].Type))
	},
})

var _ = define(&Function{
	Names:     Names{"ROW_TO_JSON": postgres, "ARRAY_TO_JSON": postgres},
	Signature: "(value any [, pretty boolean]) json",
	Bind: func(c *Call) *plan.Expr {
		kind := c.Args[0].Type.Kind
		c.giveUpIf(kind != types.Struct && c.Name == "ROW_TO_JSON" || kind != types.Array && c.Name == "ARRAY_TO_JSON")
		c.giveUpIf(c.has(1) && c.literal(1) != "false")
		return c.apply(toDocument, value.JSONTextType, c.Args[0])
	},
})

var _ = define(&Function{
	Names:     Names{"TO_JSON_STRING": bigquery, "TO_JSON": spark},
	Signature: "(value any) text",
	TakesNull: true,
	Eval: func(c *Context, v []value.Value) value.Value {
		if v[0].IsNull() && c.Follows(spark) {
			return value.Null
		}
		return value.Text(c.writeJSON(v[0], c.Args[0].Type))
	},
})

var _ = define(&Function{
	Names:     Names{"TO_JSON": snowflake, "JSON_SERIALIZE": redshift},
	Signature: "(value any) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		return value.Text(value.ShowHoles(c.Document(c.ToNode(v[0], c.Args[0].Type)).Text))
	},
})
