package builtin

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"sqlrehearse/core/plan"
	"sqlrehearse/core/value"
)

var trimBoth = define(&Function{
	Names:     Names{"BTRIM": postgres | redshift | spark},
	Signature: "(string text [, characters text]) text",
	Eval:      func(c *Context, v []value.Value) value.Value { return c.trim(v, trimmedSides{left: true, right: true}) },
})

var trimLeft = define(&Function{
	Names:     Names{"LTRIM": all},
	Signature: "(string text [, characters text]) text",
	Complete:  bigquery,
	Bind:      bindOneSide,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.trim(v, trimmedSides{left: true}) },
})

var trimRight = define(&Function{
	Names:     Names{"RTRIM": all},
	Signature: "(string text [, characters text]) text",
	Complete:  bigquery,
	Bind:      bindOneSide,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.trim(v, trimmedSides{right: true}) },
})

func bindOneSide(c *Call) *plan.Expr {
	if c.has(1) && c.Follows(mysql|spark) { // Spark takes the characters first
		panic(c.notEmulated())
	}
	return c.plain()
}

// TRIM([BOTH | LEADING | TRAILING] [characters] FROM string), or TRIM(string [, characters]).
var _ = define(&Function{
	Names:         Names{"TRIM": all},
	Signature:     "(side text [, characters text [, string text]]) text",
	ReadsKeywords: true,
	Bind: func(c *Call) *plan.Expr {
		side, args := trimBoth, c.Args
		switch c.keyword(0) {
		case "BOTH":
			args = args[1:]
		case "LEADING":
			side, args = trimLeft, args[1:]
		case "TRAILING":
			side, args = trimRight, args[1:]
		}
		switch {
		case len(args) == 2 && c.keyword(len(c.Args)-1) == "FROM":
			args = []*plan.Expr{args[1], args[0]}
		case len(args) == 0, len(args) > 2, len(args) == 2 && !c.Follows(postgres|redshift|snowflake|bigquery):
			panic(c.notEmulated())
		}
		return c.apply(side, value.TextType, args...)
	},
})

func (c *Context) trim(v []value.Value, sides trimmedSides) value.Value {
	if len(v) == 1 && c.Follows(bigquery) {
		return c.String(sides.trim(v[0].Text, unicode.IsSpace))
	}
	set := optional(v, 1, value.Text(" ")).Text
	if c.Name == "TRIM" && c.Follows(mysql|oracle|db2) && utf8.RuneCountInString(set) != 1 {
		return c.trimWord(v[0].Text, set, sides)
	}
	if c.Follows(tsql) && c.ignoresCase() {
		set = strings.ToLower(set) + strings.ToUpper(set)
	}
	return c.String(sides.trim(v[0].Text, func(char rune) bool { return strings.ContainsRune(set, char) }))
}

// To MySQL the characters are one word.
func (c *Context) trimWord(s, word string, sides trimmedSides) value.Value {
	if !c.Follows(mysql) {
		panic(c.rejectOn(oracle, "ORA-30001: trim set should have only one character"))
	}
	for sides.left && word != "" && strings.HasPrefix(s, word) {
		s = s[len(word):]
	}
	for sides.right && word != "" && strings.HasSuffix(s, word) {
		s = s[:len(s)-len(word)]
	}
	return value.Text(s)
}

type trimmedSides struct{ left, right bool }

func (sides trimmedSides) trim(s string, isCut func(rune) bool) string {
	if sides.left {
		s = strings.TrimLeftFunc(s, isCut)
	}
	if sides.right {
		s = strings.TrimRightFunc(s, isCut)
	}
	return s
}
