//go:build !lean

package bind

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"sqlrehearse/core/data"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/text"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// origin returns a node's span, if that lies in the statement.
func (b *binder) origin(node tree.Node) text.Span {
	if b.inDefinition {
		return text.Span{}
	}
	return node.Bounds()
}

func (b *binder) literal(x *tree.Literal) *plan.Expr {
	var e *plan.Expr
	switch {
	case x.Kind == tree.Null:
		return plan.Null
	case x.Kind == tree.Bool:
		e = plan.Of(value.Bool(x.Value == "TRUE"), value.BooleanType)
	case x.Kind == tree.Number:
		e = b.numeral(x.Value)
	case x.Kind == tree.String:
		isBeyondASCII := func(char rune) bool { return char > unicode.MaxASCII }
		mayClash := !b.inDefinition && !dialect.Listed("UTF8* BINARY", x.Charset) // with the collation of another text
		if x.Charset != "" && x.Charset != "utf8mb4" && (mayClash || strings.ContainsFunc(x.Value, isBeyondASCII)) {
			panic(fault.NotEmulated("text in the character set %s", x.Charset))
		}
		e = plan.Of(b.String(b.dialect.ThroughLiteral(x.Value, x.National)), value.TextType)
		e.Untyped, e.Width = true, max(utf8.RuneCountInString(x.Value), 1)
	case x.Kind == tree.Bytes && !b.Follows(dialect.Postgres):
		e = plan.Of(value.Bytes(x.Value), value.BinaryType)
	default:
		panic(fault.NotEmulated("a bit string"))
	}
	e.Origin = b.origin(x)
	return e
}

func (b *binder) numeral(written string) *plan.Expr {
	e := plan.Of(b.Numeral(written))
	e.Numeral = written
	return e
}

// typedLiteral binds DATE '...' and its like.
func (b *binder) typedLiteral(x *tree.TypedLiteral) *plan.Expr {
	t := b.typeOf(x.Type)
	switch {
	case t.Kind == types.TimestampTZ && b.Follows(dialect.MySQL|dialect.MariaDB):
		digits, _ := b.SecondDigits(x.Value.Value)
		t = value.WithDigits(value.TimestampType, digits)
	case x.Type.Name == "TIMESTAMP" && b.Follows(dialect.Oracle):
		if b.NamesZone(x.Value.Value) {
			t = new(b.dialect.TypeNamed("TIMESTAMP WITH TIME ZONE"))
		}
		t = value.WithDigits(t, 9)
	case t.Padded && len(x.Type.Args) == 0: // the literal gives the length
		t = b.Unbounded(t)
	}
	return b.Convert(b.literal(x.Value), t, value.Spelled, "")
}

func (b *binder) param(x *tree.Param) *plan.Expr {
	if x.Index < 0 || x.Index >= len(b.env.Params) {
		panic(fault.Unsure("The placeholder %s has no value.", x.Text))
	}
	var e *plan.Expr
	switch bound := b.env.Params[x.Index]; bound.Kind() {
	case data.Undefined, data.Null:
		return plan.Null
	case data.Bool:
		e = plan.Of(value.Bool(bound.Truthy()), value.BooleanType)
	case data.Number:
		e = b.numeral(bound.Written())
	case data.String:
		e = b.boundText(bound)
	default:
		e = typing.Text(bound.JSON())
	}
	e.Untyped, e.Bound, e.Origin = e.Type.Kind == types.Text, true, x.Span
	return e
}

// boundText is text, unless a platform has marked it as a JDBC timestamp or date, in the connection's zone.
func (b *binder) boundText(bound *data.Value) *plan.Expr {
	layout, t := "", value.TextType
	switch bound.TypeName() {
	case "DateTime":
		layout, t = time.DateTime, value.WithDigits(value.TimestampType, 3)
	case "LocalDate":
		layout, t = time.DateOnly, value.DateType
	}
	if moment, err := time.Parse(layout, bound.Text()); layout != "" && err == nil {
		return plan.Of(value.Time(moment), t)
	}
	return plan.Of(b.String(bound.Text()), value.TextType)
}
