package builtin

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

func init() {
	for name, usual := range map[string]string{
		"NLS_UPPER": "UPPER", "NLS_LOWER": "LOWER", "NLS_INITCAP": "INITCAP", "TO_NCHAR": "TO_CHAR",
	} {
		define(&Function{Names: Names{name: oracle}, Signature: "(value any) text", Bind: sameAs(usual)})
	}
	// These count bytes or other units, which in ASCII are all one.
	for name, usual := range map[string]string{
		"SUBSTRB": "SUBSTR", "SUBSTRC": "SUBSTR", "INSTRB": "INSTR", "INSTRC": "INSTR", "LENGTHC": "LENGTH",
	} {
		define(&Function{Names: Names{name: oracle}, Signature: "(string text [, more any ...]) any", Bind: func(c *Call) *plan.Expr {
			c.Args[0] = c.apply(requireASCII, value.TextType, c.Args[0])
			return c.calling(usual, c.Args...)
		}})
	}
}

var requireASCII = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	c.giveUpIf(!isPlainASCII(v[0].Text))
	return v[0]
}}

var _ = define(&Function{
	Names:     Names{"NCHR": oracle},
	Signature: "(code integer) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		c.giveUpIf(v[0].Int < 1 || v[0].Int > 0xFFFF || utf16.IsSurrogate(rune(v[0].Int)))
		return value.Text(string(rune(v[0].Int)))
	},
})

var _ = define(&Function{
	Names:     Names{"UNISTR": oracle},
	Signature: "(escaped text) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		pieces := strings.Split(strings.ReplaceAll(v[0].Text, `\\`, `\005C`), `\`)
		units := utf16.Encode([]rune(pieces[0]))
		for _, piece := range pieces[1:] {
			c.giveUpIf(len(piece) < 4)
			unit, err := strconv.ParseUint(piece[:4], 16, 16)
			c.giveUpIf(err != nil)
			units = append(append(units, uint16(unit)), utf16.Encode([]rune(piece[4:]))...)
		}
		return value.Text(string(utf16.Decode(units)))
	},
})

var _ = define(&Function{
	Names:     Names{"ASCIISTR": oracle},
	Signature: "(string text) text",
	Eval: func(_ *Context, v []value.Value) value.Value {
		return value.Text(strings.Join(mapped(utf16.Encode([]rune(v[0].Text)), func(unit uint16) string {
			if unit >= utf8.RuneSelf || unit == '\\' {
				return fmt.Sprintf(`\%04X`, unit)
			}
			return string(rune(unit))
		}), ""))
	},
})

var _ = define(&Function{
	Names:     Names{"TO_CODE_POINTS": bigquery},
	Signature: "(string text) array",
	Bind:      gives(value.ArrayOf(value.BigintType)),
	Eval: func(_ *Context, v []value.Value) value.Value {
		return value.List(mapped([]rune(v[0].Text), func(char rune) value.Value { return value.Int(int(char)) }))
	},
})

var _ = define(&Function{
	Names:     Names{"CODE_POINTS_TO_STRING": bigquery},
	Signature: "(codes array) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		if hasNull(v[0].Items()) {
			return value.Null
		}
		return value.Text(string(mapped(v[0].Items(), func(code value.Value) rune {
			c.giveUpIf(code.Kind != types.Integer)
			if code.Int < 0 || code.Int > unicode.MaxRune || utf16.IsSurrogate(rune(code.Int)) {
				panic(fault.Reject("Invalid codepoint %d", code.Int))
			}
			return rune(code.Int)
		})))
	},
})

// It also normalises, which changes nothing in ASCII.
var _ = define(&Function{
	Names:     Names{"CONTAINS_SUBSTR": bigquery},
	Signature: "(string text, wanted text) boolean",
	Eval: func(c *Context, v []value.Value) value.Value {
		c.giveUpIf(!isPlainASCII(v[0].Text + v[1].Text))
		return value.Bool(strings.Contains(strings.ToLower(v[0].Text), strings.ToLower(v[1].Text)))
	},
})

var _ = define(&Function{
	Names:     Names{"OCTETINDEX": redshift},
	Signature: "(wanted text, string text) integer",
	Eval: func(_ *Context, v []value.Value) value.Value {
		return value.Int(strings.Index(v[1].Text, v[0].Text) + 1)
	},
})

var _ = define(&Function{
	Names:     Names{"RTRIMMED_LENGTH": snowflake},
	Signature: "(string text) integer",
	Bind:      func(c *Call) *plan.Expr { return c.calling("LENGTH", c.calling("RTRIM", c.Args...)) },
})

var _ = define(&Function{Names: Names{"DBMS_LOB.GETLENGTH": oracle}, Signature: "(string text) integer", Bind: sameAs("LENGTH")})

var _ = define(&Function{
	Names:     Names{"TO_CLOB": oracle},
	Signature: "(value any) text",
	Bind: func(c *Call) *plan.Expr {
		return c.apply(firstOperand, value.TextType, c.calling("TO_CHAR", c.Given...))
	},
})

// Its length comes before its start.
var _ = define(&Function{
	Names:     Names{"DBMS_LOB.SUBSTR": oracle},
	Signature: "(string text [, length integer [, start integer]]) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		const longest = 32767
		chars := []rune(v[0].Text)
		length, start := optional(v, 1, value.Int(longest)).Int, optional(v, 2, value.Int(1)).Int
		if length < 1 || length > longest || start < 1 || start > int64(len(chars)) {
			return value.Null
		}
		part := string(chars[start-1 : min(start-1+length, int64(len(chars)))])
		c.giveUpIf(len(part) > longestVarchar2)
		return value.Text(part)
	},
})

var _ = define(&Function{
	Names:     Names{"UTL_RAW.CAST_TO_RAW": oracle},
	Signature: "(string text) bytes",
	Bind:      gives(value.BinaryType),
	Eval:      func(_ *Context, v []value.Value) value.Value { return value.Bytes(v[0].Text) },
})
