package builtin

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/value"
)

var _ = define(&Function{Names: Names{"REPLACE": postgres}, Signature: "(string text, old text, new text) text", Eval: replace})

var _ = define(&Function{
	Names:     Names{"REPLACE": redshift | mysql | tsql | bigquery | db2},
	Signature: "(string text, old text, new text) text",
	Complete:  bigquery | mysql | tsql,
	TakesNull: true,
	Eval:      replace,
})

var _ = define(&Function{
	Names:     Names{"REPLACE": oracle | snowflake | spark},
	Signature: "(string text, old text [, new text]) text",
	TakesNull: true,
	Eval:      replace,
})

func replace(c *Context, v []value.Value) value.Value {
	s, old, replacement := v[0], v[1], optional(v, 2, value.Text(""))
	isNeeded := old.Text != "" && strings.Contains(s.Text, old.Text)
	switch {
	case s.IsNull(), old.IsNull() && !c.EmptyIsNull:
		return value.Null
	case replacement.IsNull() && !isNeeded && c.Follows(mariadb):
		panic(c.notEmulated()) // some releases do not look at a replacement that they do not need
	case replacement.IsNull() && !c.EmptyIsNull:
		return value.Null
	case old.Text == "":
		return s
	case c.Follows(tsql) && c.ignoresCase():
		anyCase := regexp.MustCompile("(?i)" + regexp.QuoteMeta(old.Text))
		return c.String(anyCase.ReplaceAllLiteralString(s.Text, replacement.Text))
	}
	value.CheckSize(int64(strings.Count(s.Text, old.Text)) * int64(len(replacement.Text)))
	return c.String(strings.ReplaceAll(s.Text, old.Text, replacement.Text))
}

var _ = define(&Function{
	Names:     Names{"TRANSLATE": all &^ (mysql | db2)},
	Signature: "(string text, from text, to text) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		from, to := c.weights(v[1].Text), c.chars(v[2].Text)
		hasRepeats := len(slices.Compact(slices.Sorted(slices.Values(from)))) < len(from)
		c.giveUpIf(hasRepeats && c.Follows(bigquery|snowflake) || len(to) > len(from) && c.Follows(snowflake))
		if c.Follows(tsql) && len(from) != len(to) {
			panic(fault.Reject("Msg 9828: The second and third arguments of the TRANSLATE built-in function " +
				"must contain an equal number of characters."))
		}
		var translated []rune
		chars := c.chars(v[0].Text)
		for i, weight := range c.weights(v[0].Text) {
			switch at := slices.Index(from, weight); {
			case at < 0:
				translated = append(translated, chars[i])
			case at < len(to):
				translated = append(translated, to[at])
			}
		}
		return c.String(string(translated))
	},
})

// splice puts a text in the place of some characters from a start, which is counted from 1.
func splice(chars []rune, start, length int64, inserted string) string {
	size := int64(len(chars))
	from := min(start-1, size)
	return string(chars[:from]) + inserted + string(chars[min(from+min(length, size), size):])
}

var _ = define(&Function{
	Names:     Names{"STUFF": tsql},
	Signature: "(string text, start integer, length integer, new text) text",
	Complete:  tsql,
	TakesNull: true,
	Eval: func(c *Context, v []value.Value) value.Value {
		chars, start, length := c.chars(v[0].Text), v[1].Int, v[2].Int
		if hasNull(v[:3]) || start < 1 || start > int64(len(chars)) || length < 0 {
			return value.Null
		}
		return value.Text(splice(chars, start, length, v[3].Text))
	},
})

var _ = define(&Function{
	Names:     Names{"INSERT": mysql | snowflake},
	Signature: "(string text, start integer, length integer, new text) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		chars, start, length := c.chars(v[0].Text), v[1].Int, v[2].Int
		isOutside := start < 1 || start > int64(len(chars))
		c.giveUpIf(c.Follows(snowflake) && (start < 1 || start > int64(len(chars))+1 || length < 0))
		if isOutside && c.Follows(mysql) {
			return v[0]
		}
		if length < 0 {
			length = int64(len(chars))
		}
		return value.Text(splice(chars, start, length, v[3].Text))
	},
})

var _ = define(&Function{
	Names:     Names{"OVERLAY": postgres | spark},
	Signature: "(string text PLACING new text FROM start integer [FOR length integer]) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		length := optional(v, 3, value.Int(utf8.RuneCountInString(v[1].Text))).Int
		c.giveUpIf(v[2].Int < 1 || length < 0 || v[2].Int+length > math.MaxInt32)
		return value.Text(splice(c.chars(v[0].Text), v[2].Int, length, v[1].Text))
	},
})

var normalForms = map[string]norm.Form{"NFC": norm.NFC, "NFD": norm.NFD, "NFKC": norm.NFKC, "NFKD": norm.NFKD}

var _ = define(&Function{
	Names:     Names{"NORMALIZE": postgres | bigquery},
	Signature: "(string text [, form unit]) text",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.has(1) && (c.Given[1].Untyped || !dialect.Listed("NFC NFD NFKC NFKD", c.literal(1)))) // it is a keyword
		return c.plain()
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		form, isKnown := normalForms[optional(v, 1, value.Text("NFC")).Text]
		c.giveUpIf(!isKnown)
		return value.Text(form.String(v[0].Text))
	},
})
