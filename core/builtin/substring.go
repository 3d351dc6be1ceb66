package builtin

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/value"
)

// A start below 1 is a place before the text.
var substring = define(&Function{
	Names:     Names{"SUBSTRING": postgres | redshift | tsql | db2, "SUBSTR": postgres},
	Signature: "(string text FROM start integer [FOR length integer]) text",
	Bind: func(c *Call) *plan.Expr {
		if c.Follows(tsql) && !c.has(2) {
			panic(fault.Unsure("Only SQL Server 2025 and Azure SQL take SUBSTRING without a length."))
		}
		return c.plain()
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		if len(v) > 2 && v[2].Int < 0 {
			panic(c.negativeLength())
		}
		return c.part(v, v[1].Int)
	},
})

var _ = define(&Function{
	Names:     Names{"SUBSTRING": postgres},
	Signature: "(string text FOR length integer) text",
	Bind: func(c *Call) *plan.Expr {
		return c.apply(substring, value.TextType, c.Args[0], typing.Integer(1), c.Args[1])
	},
})

// A negative start counts from the end.
var _ = define(&Function{
	Names:     Names{"SUBSTRING": mysql, "SUBSTR": mysql, "MID": mysql},
	Signature: "(string text FROM start integer [FOR length integer]) text",
	Eval:      func(c *Context, v []value.Value) value.Value { return c.partFromEnd(v, v[1].Int) },
})

// A negative start counts from the end, and 0 is 1.
var _ = define(&Function{
	Names:     Names{"SUBSTR": oracle | snowflake | bigquery | spark, "SUBSTRING": snowflake | bigquery | spark},
	Signature: "(string text FROM start integer [FOR length integer]) text",
	Complete:  bigquery,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.partFromEnd(v, cmp.Or(v[1].Int, 1)) },
})

func (c *Context) negativeLength() *fault.Fault {
	switch {
	case c.Follows(tsql) && c.Name == "RIGHT":
		return fault.Reject("Msg 536: Invalid length parameter passed to the right function.")
	case c.Follows(tsql):
		return fault.Reject("Msg 537: Invalid length parameter passed to the LEFT or SUBSTRING function.")
	case c.Follows(bigquery):
		return fault.Reject("Second argument in %s() cannot be negative", c.Name)
	case c.Name == "LEFT" || c.Name == "RIGHT":
		return c.notEmulated()
	}
	return fault.Reject("negative substring length not allowed")
}

// part returns the characters from a place, counted from 1, for the length that may be the third value.
func (c *Context) part(v []value.Value, start int64) value.Value {
	const far = 1 << 40 // beyond any text, and safe to add to
	chars := c.chars(v[0].Text)
	end := int64(len(chars))
	if len(v) > 2 {
		end = min(end, min(start, far)-1+min(v[2].Int, far))
	}
	end = max(end, 0)
	return c.String(string(chars[min(max(start-1, 0), end):end]))
}

func (c *Context) partFromEnd(v []value.Value, start int64) value.Value {
	if start < 0 {
		start += int64(utf8.RuneCountInString(v[0].Text)) + 1
	}
	if c.Follows(bigquery) {
		start = max(start, 1)
	}
	if c.Follows(bigquery) && len(v) > 2 && v[2].Int < 0 {
		panic(fault.Reject("Third argument in SUBSTR() cannot be negative"))
	}
	if !c.Follows(mysql|oracle) && start < 1 {
		panic(c.notEmulated())
	}
	if start < 1 {
		return c.String("")
	}
	return c.part(v, start)
}

var _ = define(&Function{
	Names:     Names{"LEFT": all &^ (oracle | db2), "RIGHT": all &^ (oracle | db2)},
	Signature: "(string text, length integer) text",
	Complete:  bigquery | mysql | tsql,
	Eval: func(c *Context, v []value.Value) value.Value {
		chars, length := c.chars(v[0].Text), v[1].Int
		c.giveUpIf(c.Follows(spark|postgres|tsql) && !fits32Bits(length))
		if length < 0 && !c.Follows(postgres|mysql|spark|snowflake) {
			panic(c.negativeLength())
		}
		if length < 0 && c.Follows(postgres) {
			length += int64(len(chars))
		}
		kept := int(min(max(length, 0), int64(len(chars))))
		if c.Name == "LEFT" {
			return c.String(string(chars[:kept]))
		}
		return c.String(string(chars[len(chars)-kept:]))
	},
})

var locate = define(&Function{
	Names: Names{
		"POSITION":  postgres | redshift | mysql | snowflake,
		"CHARINDEX": redshift | tsql | snowflake,
		"LOCATE":    mysql | db2,
	},
	Signature: "(part text IN string text [, start integer]) integer",
	Eval: func(c *Context, v []value.Value) value.Value {
		return c.position(v[1].Text, v[0].Text, optional(v, 2, value.Int(1)).Int)
	},
})

// A start of NULL finds nothing, whatever the texts are.
var _ = define(&Function{
	Names:     Names{"LOCATE": spark, "POSITION": spark},
	Signature: "(part text IN string text [, start integer]) integer",
	Bind: func(c *Call) *plan.Expr {
		if !c.has(2) {
			return c.apply(locate, value.IntType, c.Args...)
		}
		return c.Share(c.Args[2], func(start *plan.Expr) *plan.Expr {
			return c.If(c.IsNull(start), typing.Integer(0), c.apply(locate, value.IntType, c.Args[0], c.Args[1], start))
		})
	},
})

var _ = define(&Function{
	Names:     Names{"INSTR": mysql | oracle | bigquery | spark | db2, "STRPOS": postgres | redshift | bigquery},
	Signature: "(string text, part text) integer",
	Eval:      func(c *Context, v []value.Value) value.Value { return c.position(v[0].Text, v[1].Text, 1) },
})

// A negative start searches backwards from the end.
var _ = define(&Function{
	Names:     Names{"INSTR": oracle | bigquery | db2},
	Signature: "(string text, part text, start integer [, occurrence integer]) integer",
	Eval: func(c *Context, v []value.Value) value.Value {
		chars, wanted, remaining := c.chars(v[0].Text), c.chars(v[1].Text), optional(v, 3, value.Int(1)).Int
		if v[2].Int == 0 || remaining < 1 {
			panic(c.rejectOn(bigquery, "The position of INSTR must not be 0, and its occurrence must be positive"))
		}
		c.giveUpIf(len(wanted) == 0)
		at, step, size := v[2].Int-1, int64(1), int64(len(chars))
		if v[2].Int < 0 {
			at, step = size+v[2].Int, -1
		}
		for ; at >= 0 && at < size; at += step {
			if slices.Equal(chars[at:min(at+int64(len(wanted)), size)], wanted) {
				remaining--
			}
			if remaining == 0 {
				return value.Int(at + 1)
			}
		}
		return value.Int(0)
	},
})

var _ = define(&Function{
	Names:     Names{"PATINDEX": tsql},
	Signature: "(pattern text, string text) integer",
	Eval: func(c *Context, v []value.Value) value.Value {
		collation := c.collation()
		c.chars(v[1].Text)
		pattern := strings.TrimLeft(v[0].Text, "%")
		c.giveUpIf(pattern == "" || !strings.HasSuffix(pattern, "%") && strings.HasSuffix(v[1].Text, " "))
		steps := remember(c, pattern, func() []likeStep { return c.likeSteps(pattern, "", collation) })
		position := 0
		for at := range v[1].Text {
			c.CheckTime()
			position++
			if c.matchSteps(steps, v[1].Text[at:], collation) {
				return value.Int(position)
			}
			if pattern == v[0].Text {
				break
			}
		}
		return value.Int(0)
	},
})

func (c *Context) position(s, part string, start int64) value.Value {
	if c.Follows(tsql) {
		start = max(start, 1)
	}
	if c.Follows(tsql) && part == "" || c.Follows(mysql|spark) && start < 1 {
		return value.Int(0)
	}
	c.giveUpIf(start < 1 || part == "" && start > 1)
	if c.Follows(mysql) && part != "" {
		return c.positionByBytes(s, part, start)
	}
	chars, wanted := c.weights(s), c.weights(part)
	length := int64(len(wanted))
	for at := start - 1; at <= int64(len(chars))-length; at++ {
		if slices.Equal(chars[at:at+length], wanted) {
			return value.Int(at + 1)
		}
	}
	return value.Int(0)
}

// positionByBytes searches as MySQL does, which compares only the stretches that have as many bytes as the part.
func (c *Context) positionByBytes(s, part string, start int64) value.Value {
	collation, position := c.collation()&^dialect.IgnoresTrailingSpaces, int64(0)
	for at := range s {
		position++
		stretch := s[at:min(at+len(part), len(s))]
		isCandidate := position >= start && len(stretch) == len(part) && utf8.ValidString(stretch)
		if isCandidate && value.CompareText(stretch, part, collation) == 0 {
			return value.Int(position)
		}
	}
	return value.Int(0)
}

func (c *Context) weights(s string) []rune {
	chars, collation := c.chars(s), c.collation()
	for i, char := range chars {
		if char >= utf8.RuneSelf && collation&dialect.IgnoresAccents != 0 {
			panic(c.notEmulated()) // one letter may match two
		}
		chars[i] = value.Weight(char, collation)
	}
	return chars
}

var _ = define(&Function{
	Names:     Names{"SPLIT_PART": postgres | redshift | snowflake | spark},
	Signature: "(string text, delimiter text, position integer) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		parts, at := strings.Split(v[0].Text, v[1].Text), v[2].Int
		if v[1].Text == "" {
			parts = []string{v[0].Text}
		}
		if at == 0 && c.Follows(snowflake) {
			at = 1
		}
		if at == 0 {
			panic(c.rejectOn(postgres|redshift|spark, "field position must not be zero"))
		}
		c.giveUpIf(c.Follows(redshift) && (at < 0 || v[1].Text == ""))
		if at < 0 {
			at += int64(len(parts)) + 1
		}
		if at < 1 || at > int64(len(parts)) {
			return c.String("")
		}
		return c.String(parts[at-1])
	},
})

func tokensOf(v []value.Value) []string {
	delimiters := optional(v, 1, value.Text(" ")).Text
	return strings.FieldsFunc(v[0].Text, func(char rune) bool { return strings.ContainsRune(delimiters, char) })
}

var _ = define(&Function{
	Names:     Names{"STRTOK": snowflake},
	Signature: "(string text [, delimiters text [, position integer]]) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		tokens, at := tokensOf(v), optional(v, 2, value.Int(1)).Int
		c.giveUpIf(at < 1)
		if at > int64(len(tokens)) {
			return value.Null
		}
		return value.Text(tokens[at-1])
	},
})

var _ = define(&Function{
	Names:     Names{"PARSENAME": tsql},
	Signature: "(name text, position integer) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		const longestName = 128
		c.giveUpIf(strings.ContainsAny(v[0].Text, `[]"`) || len(v[0].Text) > longestName || strings.HasSuffix(v[0].Text, "."))
		parts := strings.Split(v[0].Text, ".")
		at := int64(len(parts)) - v[1].Int
		if len(parts) > 4 || v[1].Int < 1 || at < 0 || parts[at] == "" {
			return value.Null
		}
		return value.Text(parts[at])
	},
})

var _ = define(&Function{
	Names:     Names{"SUBSTRING_INDEX": mysql | spark},
	Signature: "(string text, delimiter text, count integer) text",
	Eval: func(c *Context, v []value.Value) value.Value {
		delimiter, count := v[1].Text, v[2].Int
		if delimiter == "" {
			return c.String("")
		}
		parts := strings.Split(v[0].Text, delimiter)
		if count < 0 {
			return c.String(strings.Join(parts[max(0, int64(len(parts))+count):], delimiter))
		}
		return c.String(strings.Join(parts[:min(count, int64(len(parts)))], delimiter))
	},
})

var _ = define(&Function{
	Names:     Names{"STARTS_WITH": postgres | bigquery, "STARTSWITH": snowflake | spark},
	Signature: "(string text, prefix text) boolean",
	Complete:  bigquery,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.holds(strings.HasPrefix, v) },
})

var _ = define(&Function{
	Names:     Names{"ENDS_WITH": bigquery, "ENDSWITH": snowflake | spark},
	Signature: "(string text, suffix text) boolean",
	Complete:  bigquery,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.holds(strings.HasSuffix, v) },
})

var _ = define(&Function{
	Names:     Names{"CONTAINS": snowflake | spark},
	Signature: "(string text, part text) boolean",
	Eval:      func(c *Context, v []value.Value) value.Value { return c.holds(strings.Contains, v) },
})

func (c *Context) holds(test func(s, part string) bool, v []value.Value) value.Value {
	return value.Bool(test(string(c.weights(v[0].Text)), string(c.weights(v[1].Text))))
}
