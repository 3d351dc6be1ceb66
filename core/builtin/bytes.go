package builtin

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

func init() {
	parameterTypes["bytes"] = parameterType{holds: is(types.Binary)}
	parameterTypes["bigint"] = parameterTypes["integer"] // which PostgreSQL does not refuse for its width
	resultTypes["bytes"] = value.BinaryType
}

// asBytes leaves bytes as they are, and converts anything else to the text whose UTF-8 stands for them.
func (c *Call) asBytes(e *plan.Expr) *plan.Expr {
	switch {
	case e.Type.Kind == types.Binary:
		return e
	case c.Follows(postgres):
		return c.Coerce(e, value.BinaryType)
	}
	return c.AsText(e)
}

// bindOnBytes is the Bind of an entry whose first argument is bytes or text.
func bindOnBytes(c *Call) *plan.Expr {
	c.Args[0] = c.asBytes(c.Args[0])
	return c.plain().Collated(nil)
}

// textOrBytes returns some content in the call's type.
func (c *Context) textOrBytes(content string) value.Value {
	value.CheckSize(int64(len(content)))
	if c.Type.Kind == types.Binary {
		return value.Bytes(content)
	}
	c.giveUpIf(!utf8.ValidString(content) || c.Text.RefusesNUL && strings.Contains(content, "\x00"))
	return c.String(content)
}

var _ = define(&Function{
	Names: Names{
		"LENGTH": all &^ (tsql | oracle), "OCTET_LENGTH": all &^ (tsql | oracle), "BYTE_LENGTH": bigquery, "DATALENGTH": tsql,
	},
	Signature: "(content bytes) integer",
	Eval:      func(_ *Context, v []value.Value) value.Value { return value.Int(len(v[0].Text)) },
})

var _ = define(&Function{
	Names:     Names{"BIT_LENGTH": postgres | mysql | snowflake | spark},
	Signature: "(string text) integer",
	Eval:      func(_ *Context, v []value.Value) value.Value { return value.Int(8 * len(v[0].Text)) },
})

var _ = define(&Function{
	Names:     Names{"SUBSTR": postgres | bigquery | snowflake, "SUBSTRING": postgres | bigquery | snowflake | tsql},
	Signature: "(content bytes FROM start integer [FOR length integer]) bytes",
	Eval: func(c *Context, v []value.Value) value.Value {
		size := int64(len(v[0].Text))
		start, length := v[1].Int, optional(v, 2, value.Int(size)).Int
		c.giveUpIf(start < 1 || length < 0)
		from := min(start-1, size)
		return value.Bytes(v[0].Text[from:min(from+min(length, size), size)])
	},
})

var _ = define(&Function{
	Names:         Names{"DATALENGTH": tsql},
	Signature:     "(string text) integer",
	ReadsKeywords: true,
	Bind:          func(c *Call) *plan.Expr { return c.apply(c.function, value.IntType, c.storedBytes(0)) },
	Eval:          func(_ *Context, v []value.Value) value.Value { return value.Int(len(v[0].Text)) },
})

// storedBytes returns the bytes in which SQL Server holds an argument: UTF-16 for NVARCHAR, and otherwise its code page.
// The binder gives an argument the keyword NATIONAL if a literal in it is written with N.
func (c *Call) storedBytes(position int) *plan.Expr {
	arg := c.Given[position]
	if arg.Type.Kind == types.Binary {
		return arg
	}
	c.giveUpIf(arg.Type.Kind != types.Text)
	hasNationalLiteral, isWide, isNarrow := c.keyword(position) == "NATIONAL", false, false
	arg.Walk(func(e *plan.Expr) bool {
		_, isConst := e.Op.(plan.Const)
		call, isCall := e.Op.(plan.Call)
		switch {
		case e.Type.Kind != types.Text:
			return false
		case e.Type.CodePage:
			isNarrow = true
			return false
		case strings.HasPrefix(e.Type.Name, "N"):
			isWide = true
			return false
		}
		const keepEncoding = "+ CONCAT CONCAT_WS UPPER LOWER TRIM LTRIM RTRIM LEFT RIGHT SUBSTRING REPLACE"
		c.giveUpIf(e.Bound || !isConst && len(e.Args) == 0 || isCall && !dialect.Listed(keepEncoding, call.Name))
		return true
	})
	c.giveUpIf(hasNationalLiteral && isNarrow && !isWide)
	charset := "WINDOWS-1252"
	if isWide || hasNationalLiteral {
		charset = "UTF-16LE"
	}
	return c.apply(encodeText, value.BinaryType, arg, typing.Text(charset))
}

func isUTF8(charset string) bool { return dialect.Listed("UTF8 UTF-8 UTF8MB4", charset) }

var encodeText = define(&Function{
	Names:     Names{"CONVERT_TO": postgres, "ENCODE": spark},
	Signature: "(string text, charset text) bytes",
	Stable:    postgres,
	Eval: func(c *Context, v []value.Value) value.Value {
		if v[1].Text != "UTF-16LE" {
			isLatin := v[1].Text == "WINDOWS-1252" || dialect.Listed("LATIN1 ISO-8859-1 US-ASCII", v[1].Text)
			c.giveUpIf(!isUTF8(v[1].Text) && !isLatin)
			return value.Bytes(c.inCharset(v[0].Text, v[1].Text))
		}
		var encoded []byte
		for _, unit := range utf16.Encode([]rune(v[0].Text)) {
			encoded = binary.LittleEndian.AppendUint16(encoded, unit)
		}
		return value.Bytes(string(encoded))
	},
})

// inCharset encodes the characters that the single-byte charsets of Western Europe agree on.
func (c *Context) inCharset(s, charset string) string {
	if isUTF8(charset) {
		return s
	}
	var encoded []byte
	for _, char := range s {
		c.giveUpIf(char >= utf8.RuneSelf && (char < 0xA0 || char > 0xFF || strings.EqualFold(charset, "US-ASCII")))
		encoded = append(encoded, byte(char))
	}
	return string(encoded)
}

var _ = define(&Function{
	Names:     Names{"CONVERT_FROM": postgres, "DECODE": spark},
	Signature: "(content bytes, charset text) text",
	Stable:    postgres,
	Eval: func(c *Context, v []value.Value) value.Value {
		c.giveUpIf(!isUTF8(v[1].Text))
		return c.textOrBytes(v[0].Text)
	},
})

var _ = define(&Function{
	Names:     Names{"SAFE_CONVERT_BYTES_TO_STRING": bigquery},
	Signature: "(content bytes) text",
	Eval:      func(_ *Context, v []value.Value) value.Value { return value.Text(string([]rune(v[0].Text))) },
})
