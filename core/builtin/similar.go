package builtin

import (
	"strings"
	"unicode/utf8"

	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/value"
)

var _ = define(&Function{
	Names:     Names{"SIMILAR TO": postgres | redshift},
	Kind:      Operator,
	Signature: "(string text, pattern text [, escape text]) boolean",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.Given[0].Type.Padded)
		return c.plain()
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		parts := c.similarParts(v[1].Text, optional(v, 2, value.Text(`\`)).Text)
		return value.Bool(c.matcher("^("+strings.Join(parts, ")(")+")$", "").matches(v[0].Text))
	},
})

var _ = define(&Function{
	Names:     Names{"SUBSTRING": postgres},
	Signature: "(string text FROM pattern text FOR escape text) text",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(len(c.literal(2)) > 1) // it is refused even if no row needs it
		return c.plain()
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		parts := c.similarParts(v[1].Text, v[2].Text)
		if len(parts) == 1 {
			parts = []string{"", parts[0]}
		}
		parts = append(parts, "")
		const longestText = 200
		s := v[0].Text
		c.giveUpIf(len(s) > longestText || !isPlainASCII(s))
		matchers := mapped(parts[:3], func(part string) *matcher { return c.matcher("^("+part+")$", "") })

		for start := 0; start <= len(s); start++ {
			for end := len(s); end >= start && matchers[0].matches(s[:start]); end-- {
				if matchers[1].matches(s[start:end]) && matchers[2].matches(s[end:]) {
					return value.Text(s[start:end])
				}
			}
		}
		return value.Null
	},
})

// similarParts returns a pattern of SIMILAR TO as regular expressions, split at each escaped double quote.
func (c *Context) similarParts(pattern, escape string) []string {
	if utf8.RuneCountInString(escape) > 1 {
		panic(fault.Reject("invalid escape string"))
	}
	parts, isEscaped, inBrackets := []string{""}, false, false
	for _, char := range pattern {
		piece := string(char)
		switch {
		case isEscaped && char == '"' && !inBrackets:
			parts, piece, isEscaped = append(parts, ""), "", false
		case isEscaped:
			piece, isEscaped = `\`+piece, false
		case piece == escape:
			piece, isEscaped = "", true
		case inBrackets:
			c.giveUpIf(char == '[' || char == '\\')
			inBrackets = char != ']'
		case char == '[':
			inBrackets = true
		case char == '%':
			piece = ".*"
		case char == '_':
			piece = "."
		case strings.ContainsRune(`\.^$`, char):
			piece = `\` + piece
		}
		parts[len(parts)-1] += piece
	}
	if len(parts) > 3 {
		panic(fault.Reject("SQL regular expression may not contain more than two escape-double-quote separators"))
	}
	c.giveUpIf(isEscaped || strings.Contains(pattern, "[]") || strings.Contains(pattern, "[^]"))
	return parts
}
