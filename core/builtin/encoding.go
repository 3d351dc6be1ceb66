package builtin

import (
	"cmp"
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

func (c *Context) toBase64(content string) value.Value {
	encoded := base64.StdEncoding.EncodeToString([]byte(content))
	const lineLength = 76
	if len(encoded) < lineLength || c.Follows(bigquery|snowflake) {
		return value.Text(encoded)
	}
	c.giveUpIf(c.Follows(spark) && len(encoded) > lineLength) // its releases differ
	lines := mapped(slices.Collect(slices.Chunk([]byte(encoded), lineLength)), func(line []byte) string { return string(line) })
	if c.Follows(postgres) && len(encoded)%lineLength == 0 && !strings.HasSuffix(encoded, "=") {
		lines = append(lines, "")
	}
	return value.Text(strings.Join(lines, "\n"))
}

func (c *Context) fromBase64(encoded string) value.Value {
	decoded, err := base64.StdEncoding.DecodeString(encoded)
	if err == nil {
		return c.textOrBytes(string(decoded))
	}
	// The databases differ on padding, spaces and the alphabet for URLs.
	c.giveUpIf(!strings.ContainsAny(encoded, `!"#$%&'()*,.:;<>?@[\]^{|}~`))
	if c.Follows(mysql) && !c.Writing {
		return value.Null
	}
	panic(c.rejectOn(postgres|bigquery|snowflake, "'%.40s' is not valid base64", encoded))
}

func (c *Context) toHex(content string) value.Value {
	encoded := hex.EncodeToString([]byte(content))
	if c.Follows(postgres | redshift | bigquery) {
		return value.Text(encoded)
	}
	return value.Text(strings.ToUpper(encoded))
}

func (c *Context) fromHex(encoded string) value.Value {
	if len(encoded)%2 == 1 && c.Follows(mysql|bigquery|oracle|spark) {
		encoded = "0" + encoded
	}
	decoded, err := hex.DecodeString(encoded)
	switch {
	case err == nil:
		return c.textOrBytes(string(decoded))
	case c.Follows(spark) || c.Follows(mysql) && !c.Writing:
		return value.Null
	case c.Follows(oracle):
		panic(fault.Reject("ORA-01465: invalid hex number"))
	}
	c.giveUpIf(strings.ContainsAny(encoded, " \t\r\n"))
	panic(c.rejectOn(postgres|bigquery|snowflake, "'%.40s' is not valid hexadecimal", encoded))
}

var _ = define(&Function{
	Names:     Names{"TO_BASE64": mysql | bigquery, "BASE64_ENCODE": snowflake, "BASE64": spark},
	Signature: "(content any) text",
	Bind:      bindEncode,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.toBase64(v[0].Text) },
})

func bindEncode(c *Call) *plan.Expr {
	kind := c.Args[0].Type.Kind
	isBytes := kind == types.Binary || kind == types.Unknown
	c.giveUpIf(c.Follows(bigquery) && !isBytes || c.Follows(oracle) && !isBytes && kind != types.Text)
	c.giveUpIf(kind.IsNumeric() && strings.HasSuffix(c.Name, "HEX"))
	return bindOnBytes(c)
}

var _ = define(&Function{
	Names:     Names{"HEX": mysql | spark, "TO_HEX": postgres | redshift | bigquery, "HEX_ENCODE": snowflake, "RAWTOHEX": oracle},
	Signature: "(content any) text",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.Follows(postgres) && c.Args[0].Type.Bits == 16) // it has two overloads that fit equally
		if c.Args[0].Type.Kind == types.Integer && c.Follows(mysql|spark|postgres|redshift) {
			return c.plain()
		}
		c.giveUpIf(c.Follows(postgres) || c.Args[0].Type.Kind == types.Boolean)
		return bindEncode(c)
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		switch {
		case v[0].Kind != types.Integer:
			return c.toHex(v[0].Text)
		case c.Follows(mysql | spark):
			return value.Text(fmt.Sprintf("%X", uint64(v[0].Int)))
		case c.Args[0].Type.Bits < 64:
			return value.Text(fmt.Sprintf("%x", uint32(v[0].Int)))
		}
		return value.Text(fmt.Sprintf("%x", uint64(v[0].Int)))
	},
})

// bindDecode gives text where the name says so.
func bindDecode(c *Call) *plan.Expr {
	t := value.BinaryType
	if strings.HasSuffix(c.Name, "_STRING") {
		t = value.TextType
	}
	return c.triedIfNamedSo(func(operand *plan.Expr) *plan.Expr {
		return c.apply(c.function, t, append([]*plan.Expr{operand}, c.Args[1:]...)...)
	})
}

var _ = define(&Function{
	Names: Names{
		"FROM_BASE64": mysql | bigquery, "UNBASE64": spark, "BASE64_DECODE_BINARY": snowflake, "BASE64_DECODE_STRING": snowflake,
		"TRY_BASE64_DECODE_BINARY": snowflake, "TRY_BASE64_DECODE_STRING": snowflake,
	},
	Signature: "(encoded text) bytes",
	Bind:      bindDecode,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.fromBase64(v[0].Text) },
})

var _ = define(&Function{
	Names: Names{
		"UNHEX": mysql | spark, "FROM_HEX": bigquery | redshift, "HEXTORAW": oracle, "HEX_DECODE_BINARY": snowflake,
		"HEX_DECODE_STRING": snowflake, "TRY_HEX_DECODE_BINARY": snowflake, "TRY_HEX_DECODE_STRING": snowflake,
	},
	Signature: "(encoded text) bytes",
	Bind:      bindDecode,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.fromHex(v[0].Text) },
})

var _ = define(&Function{
	Names:     Names{"DECODE": postgres, "TO_BINARY": snowflake | spark, "TRY_TO_BINARY": snowflake},
	Signature: "(encoded text [, format text]) bytes",
	Bind:      bindDecode,
	Eval: func(c *Context, v []value.Value) value.Value {
		switch format := strings.ToLower(optional(v, 1, value.Text("hex")).Text); {
		case format == "base64":
			return c.fromBase64(v[0].Text)
		case format == "hex":
			c.giveUpIf(c.Follows(spark) && strings.Trim(v[0].Text, "0123456789abcdefABCDEF") != "")
			return c.fromHex(v[0].Text)
		case format == "escape" && c.Follows(postgres) && !strings.Contains(v[0].Text, `\`), isUTF8(format) && !c.Follows(postgres):
			return value.Bytes(v[0].Text)
		}
		panic(c.notEmulated())
	},
})

var _ = define(&Function{
	Names:     Names{"ENCODE": postgres},
	Signature: "(content any, format text) text",
	Bind:      bindOnBytes,
	Eval: func(c *Context, v []value.Value) value.Value {
		switch strings.ToLower(v[1].Text) {
		case "base64":
			return c.toBase64(v[0].Text)
		case "hex":
			return c.toHex(v[0].Text)
		case "escape":
			return value.Text(strings.Join(mapped([]byte(v[0].Text), escapedByte), ""))
		}
		panic(fault.Reject("unrecognized encoding: %q", v[1].Text))
	},
})

func escapedByte(b byte) string {
	switch {
	case b == '\\':
		return `\\`
	case b == 0 || b >= utf8.RuneSelf:
		return fmt.Sprintf(`\%03o`, b)
	}
	return string(rune(b))
}

var _ = define(&Function{
	Names:     Names{"CONV": mysql | spark},
	Signature: "(digits text, from integer, to integer) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		c.giveUpIf(min(v[1].Int, v[2].Int) < 2 || max(v[1].Int, v[2].Int) > 36)
		number, err := strconv.ParseUint(v[0].Text, int(v[1].Int), 64)
		c.giveUpIf(err != nil)
		return value.Text(strings.ToUpper(strconv.FormatUint(number, int(v[2].Int))))
	},
})

// With a true second argument, the time's parts are swapped so that keys sort by it.
var _ = define(&Function{
	Names:     Names{"UUID_TO_BIN": dialect.MySQL},
	Signature: "(uuid text [, swap integer]) bytes",
	TakesNull: true,
	Eval: func(c *Context, v []value.Value) value.Value {
		if v[0].IsNull() {
			return value.Null
		}
		content, err := hex.DecodeString(strings.ReplaceAll(v[0].Text, "-", ""))
		c.giveUpIf(err != nil || len(content) != 16 || len(v[0].Text) != 32 && !strings.EqualFold(v[0].Text, dashedUUID(content)))
		if optional(v, 1, value.Null).IsTrue() {
			content = slices.Concat(content[6:8], content[4:6], content[:4], content[8:])
		}
		return value.Bytes(string(content))
	},
})

var _ = define(&Function{
	Names:     Names{"BIN_TO_UUID": dialect.MySQL},
	Signature: "(content bytes [, swap integer]) text",
	TakesNull: true,
	Eval: func(c *Context, v []value.Value) value.Value {
		if v[0].IsNull() {
			return value.Null
		}
		content := []byte(v[0].Text)
		c.giveUpIf(len(content) != 16)
		if optional(v, 1, value.Null).IsTrue() {
			content = slices.Concat(content[4:8], content[2:4], content[:2], content[8:])
		}
		return value.Text(dashedUUID(content))
	},
})

func dashedUUID(b []byte) string {
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

var _ = define(&Function{
	Names:     Names{"HEX_ENCODE": snowflake},
	Signature: "(content any, upper integer) text",
	Bind: func(c *Call) *plan.Expr {
		encoded := c.calling("HEX_ENCODE", c.Args[0])
		if c.wholeLiteral(1) == 0 {
			return c.calling("LOWER", encoded)
		}
		return encoded
	},
})

// encodeAs builds Snowflake's TO_CHAR of bytes.
func (c *Call) encodeAs(format string) *plan.Expr {
	if isUTF8(strings.ToLower(format)) {
		return c.apply(sameContent, value.TextType, c.Args[0])
	}
	c.giveUpIf(!dialect.Listed("HEX BASE64", format))
	return c.calling(strings.ToUpper(format)+"_ENCODE", c.Args[0])
}

var sameContent = &Function{Eval: func(c *Context, v []value.Value) value.Value { return c.textOrBytes(v[0].Text) }}

var _ = define(&Function{
	Names:     Names{"STRTOL": redshift},
	Signature: "(digits text, base integer) bigint",
	Eval: func(c *Context, v []value.Value) value.Value {
		digits, base := strings.TrimLeft(v[0].Text, " "), int(v[1].Int)
		if base == 16 {
			digits = strings.TrimPrefix(digits, "0x")
		}
		number, err := strconv.ParseInt(cmp.Or(digits, "0"), base, 64)
		c.giveUpIf(err != nil || base == 0)
		return value.Int(number)
	},
})

var _ = define(&Function{
	Names:     Names{"TO_BASE32": bigquery},
	Signature: "(content bytes) text",
	Eval: func(_ *Context, v []value.Value) value.Value {
		return value.Text(base32.StdEncoding.EncodeToString([]byte(v[0].Text)))
	},
})
