package builtin

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/value"
)

var _ = define(&Function{
	Names:     Names{"UPPER": all, "UCASE": mysql | spark | db2},
	Signature: "(string text) text",
	Complete:  bigquery | mysql | tsql,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.recased(v[0], strings.ToUpper) },
})

var _ = define(&Function{
	Names:     Names{"LOWER": all, "LCASE": mysql | spark | db2},
	Signature: "(string text) text",
	Complete:  bigquery | mysql | tsql,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.recased(v[0], strings.ToLower) },
})

var _ = define(&Function{
	Names:     Names{"INITCAP": postgres | redshift | oracle},
	Signature: "(string text) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		return c.initialCapitals(v[0], func(char rune) bool { return !unicode.IsLetter(char) && !unicode.IsDigit(char) })
	},
})

var _ = define(&Function{
	Names:     Names{"INITCAP": snowflake | bigquery | spark},
	Signature: "(string text [, delimiters text]) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		usual := " \t\n\r\f\v" + `!?@"^#$&~_,.:;+-*%/|\[](){}<>`
		if c.Follows(spark) {
			usual = " "
		}
		delimiters := optional(v, 1, value.Text(usual)).Text
		return c.initialCapitals(v[0], func(char rune) bool { return strings.ContainsRune(delimiters, char) })
	},
})

// recased gives up on the letters whose other case hangs on the database's locale.
func (c *Context) recased(v value.Value, change func(string) string) value.Value {
	disputed := "ßİıµÿŸſ"
	if c.Follows(postgres | mysql) {
		disputed = "İıſẞ"
	}
	if strings.ContainsAny(v.Text, disputed) {
		panic(c.notEmulated())
	}
	return c.String(change(v.Text))
}

func (c *Context) initialCapitals(v value.Value, endsWord func(rune) bool) value.Value {
	return c.recased(v, func(s string) string {
		chars, inWord := []rune(s), false
		for i, char := range chars {
			switch {
			case endsWord(char):
			case inWord:
				chars[i] = unicode.ToLower(char)
			default:
				chars[i] = unicode.ToUpper(char)
			}
			inWord = !endsWord(char)
		}
		return string(chars)
	})
}

var _ = define(&Function{
	Names: Names{
		"LENGTH":           postgres | redshift | oracle | snowflake | bigquery | spark,
		"TEXTLEN":          redshift,
		"LEN":              redshift | snowflake | spark,
		"CHAR_LENGTH":      postgres | redshift | mysql | bigquery | spark,
		"CHARACTER_LENGTH": postgres | redshift | mysql | bigquery | spark,
	},
	Signature: "(string text) integer",
	Complete:  bigquery | mysql,
	Eval:      func(_ *Context, v []value.Value) value.Value { return value.Int(utf8.RuneCountInString(v[0].Text)) },
})

var _ = define(&Function{
	Names: Names{
		"OCTET_LENGTH": all &^ (tsql | oracle), "BYTE_LENGTH": bigquery, "LENGTH": mysql | db2, "LENGTHB": oracle,
	},
	Signature: "(string text) integer",
	Complete:  bigquery | mysql,
	Bind: func(c *Call) *plan.Expr {
		if c.Given[0].Type.Padded && c.Text.Padding == dialect.PaddingShown {
			return c.apply(c.function, c.WholeType(), c.Given[0]) // the padding counts here
		}
		return c.plain()
	},
	Eval: func(_ *Context, v []value.Value) value.Value { return value.Int(len(v[0].Text)) },
})

var _ = define(&Function{
	Names:     Names{"LEN": tsql},
	Signature: "(string text) integer",
	Complete:  tsql,
	Eval: func(c *Context, v []value.Value) value.Value {
		return value.Int(len(c.chars(strings.TrimRight(v[0].Text, " "))))
	},
})

// chars splits a text. It gives up where the target would count half a character.
func (c *Context) chars(s string) []rune {
	chars := []rune(s)
	if c.Text.CountsUTF16 && slices.ContainsFunc(chars, func(char rune) bool { return char > 0xFFFF }) {
		panic(fault.NotEmulated("%s of text with emoji", c.Name))
	}
	return chars
}

var _ = define(&Function{
	Names:     Names{"ASCII": all, "UNICODE": tsql | snowflake | bigquery},
	Signature: "(string text) integer",
	Complete:  bigquery,
	Eval: func(c *Context, v []value.Value) value.Value {
		first, size := utf8.DecodeRuneInString(v[0].Text)
		switch {
		case size == 0 && c.Follows(tsql):
			return value.Null
		case size == 0:
			return value.Int(0)
		case size == 1, c.Name == "UNICODE", c.Follows(postgres):
			return value.Int(int(c.chars(string(first))[0]))
		case c.Follows(mysql):
			return value.Int(int(v[0].Text[0]))
		}
		panic(c.rejectOn(bigquery, "First char of input is not a structurally valid ASCII char"))
	},
})

var _ = define(&Function{
	Names:     Names{"CHR": all &^ (dialect.MySQL | tsql), "CHAR": mysql | tsql | snowflake | spark, "NCHAR": tsql},
	Signature: "(code integer) text",
	Complete:  bigquery,
	Bind: func(c *Call) *plan.Expr {
		if c.Follows(mysql) && c.Name == "CHAR" { // it gives bytes
			c.literal(0)
			return c.plain().Collated(typing.CoercibleBytes)
		}
		return c.plain()
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		code := v[0].Int
		isCodePoint := c.Follows(postgres|snowflake|bigquery) || c.Name == "NCHAR" && code <= 0xFFFF
		isLatin1 := c.Follows(tsql|spark) && code >= 0xA0 && code <= 0xFF
		switch {
		case code == 0 && c.Follows(postgres):
			panic(fault.Reject("null character not permitted"))
		case c.Follows(tsql) && c.Name == "CHAR" && (code < 0 || code > 0xFF):
			return value.Null
		}
		c.giveUpIf(code < 0 || code == 0 && !c.Follows(mysql|oracle|snowflake|spark))
		c.giveUpIf(code >= utf8.RuneSelf && !isCodePoint && !isLatin1 || code > unicode.MaxRune || !utf8.ValidRune(rune(code)))
		return value.Text(string(rune(code)))
	},
})

var _ = define(&Function{
	Names:     Names{"REVERSE": all &^ (oracle | db2)},
	Signature: "(string text) text",
	Complete:  bigquery,
	Eval: func(c *Context, v []value.Value) value.Value {
		chars := c.chars(v[0].Text)
		slices.Reverse(chars)
		return c.String(string(chars))
	},
})

var repeatText = define(&Function{
	Names:     Names{"REPEAT": all &^ (tsql | oracle), "REPLICATE": tsql | redshift},
	Signature: "(string text, count integer) text",
	Complete:  bigquery,
	Eval: func(c *Context, v []value.Value) value.Value {
		count := min(v[1].Int, value.MaxBytes+1)
		size := int64(len(v[0].Text)) * count
		const shortestLimit = 4000
		switch {
		case count < 0 && c.Follows(bigquery):
			panic(fault.Reject("Second argument (repeat count) for REPEAT cannot be negative"))
		case size > 1<<20 && c.Follows(bigquery):
			panic(fault.Reject("Output of REPEAT exceeds max allowed output size of 1MB"))
		case count < 0 && c.Follows(tsql):
			return value.Null
		case size > shortestLimit && c.Follows(tsql), count < 0 && c.Follows(db2):
			panic(c.notEmulated())
		}
		value.CheckSize(size)
		return c.String(strings.Repeat(v[0].Text, int(max(0, count))))
	},
})

var _ = define(&Function{
	Names:     Names{"SPACE": mysql | tsql | snowflake | spark | db2},
	Signature: "(count integer) text",
	Bind:      func(c *Call) *plan.Expr { return c.apply(repeatText, value.TextType, typing.Text(" "), c.Args[0]) },
})

var _ = define(&Function{
	Names:     Names{"LPAD": all &^ tsql, "RPAD": all &^ tsql},
	Signature: "(string text, length integer [, fill text]) text",
	Complete:  bigquery,
	Eval: func(c *Context, v []value.Value) value.Value {
		chars, length := c.chars(v[0].Text), v[1].Int
		fill := []rune(optional(v, 2, value.Text(" ")).Text)
		if length > 1<<20 && c.Follows(bigquery) {
			panic(fault.Reject("Output of LPAD/RPAD exceeds max allowed output size of 1MB"))
		}
		value.CheckSize(length)
		c.giveUpIf(c.overflowsVarchar2(length))
		missing := int(length) - len(chars)
		switch {
		case length < 0 && c.Follows(postgres|spark):
			return value.Text("")
		case length < 0 && c.Follows(mysql|oracle):
			return value.Null
		case length < 0:
			panic(c.rejectOn(bigquery, "Second argument (output size) for LPAD/RPAD cannot be negative"))
		case len(fill) == 0 && !c.Follows(postgres|spark):
			panic(c.rejectOn(bigquery, "Third argument (pad pattern) for LPAD/RPAD cannot be empty"))
		case missing <= 0 || len(fill) == 0:
			return c.String(string(chars[:min(int(length), len(chars))]))
		}
		padding := string(slices.Repeat(fill, missing/len(fill)+1)[:missing])
		if c.Name == "LPAD" {
			return c.String(padding + v[0].Text)
		}
		return c.String(v[0].Text + padding)
	},
})
