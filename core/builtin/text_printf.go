package builtin

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"sqlrehearse/core/fault"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// formatSpecifier has a position, flags, a width, a precision and a letter.
var formatSpecifier = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)%(?:(\d{1,4})\$)?([-+ 0]*)(\*|\d{0,4})(\.(?:\*|\d{1,3}))?(.?)`)
})

// printfArguments hands out the arguments after a format.
type printfArguments struct {
	*Context
	values  []value.Value
	last    int
	sawNull bool
}

func (a *printfArguments) next() (value.Value, *types.Type) {
	a.last++
	if a.last >= len(a.values) {
		panic(a.rejectOn(postgres|bigquery|spark, "too few arguments for %s()", strings.ToLower(a.Name)))
	}
	a.sawNull = a.sawNull || a.values[a.last].IsNull()
	return a.values[a.last], a.Args[a.last].Type
}

// expand replaces each specifier by what write makes of its flags, with the width and the precision, and its letter.
func (a *printfArguments) expand(write func(layout, letter string) string) string {
	size := 0
	return formatSpecifier().ReplaceAllStringFunc(a.values[0].Text, func(specifier string) string {
		if specifier == "%%" {
			return "%"
		}
		parts := formatSpecifier().FindStringSubmatch(specifier)
		layout := "%" + parts[2] + parts[3] + parts[4]
		for strings.Contains(layout, "*") {
			width, _ := a.next()
			a.giveUpIf(a.Follows(spark) || width.Kind != types.Integer && !width.IsNull() || width.Int < 0 || width.Int > 9999)
			layout = strings.Replace(layout, "*", strconv.FormatInt(width.Int, 10), 1)
		}
		if position, err := strconv.Atoi(parts[1]); err == nil {
			a.giveUpIf(position == 0 || a.Follows(bigquery))
			if a.Follows(spark) { // a numbered argument does not move the others on
				defer func(last int) { a.last = last }(a.last)
			}
			a.last = position - 1
		}
		written := write(layout, parts[5])
		size += len(written)
		value.CheckSize(int64(size))
		return written
	})
}

var _ = define(&Function{
	Names:     Names{"FORMAT": postgres},
	Signature: "(format text [, value any, ...]) text",
	Stable:    postgres,
	TakesNull: true,
	Eval: func(c *Context, v []value.Value) value.Value {
		if v[0].IsNull() {
			return value.Null
		}
		args := &printfArguments{Context: c, values: v}
		return value.Text(args.expand(func(layout, letter string) string {
			c.giveUpIf(strings.ContainsAny(layout, ".+ ") || strings.HasPrefix(layout, "%0"))
			c.giveUpIf(strings.ContainsAny(letter, "0123456789"))
			if letter != "s" && letter != "I" && letter != "L" {
				panic(fault.Reject("unrecognized format() type specifier %q", letter))
			}
			shown := c.output(args.next())
			switch {
			case letter == "I" && shown.IsNull():
				panic(fault.Reject("null values cannot be formatted as an SQL identifier"))
			case letter == "I":
				return fmt.Sprintf(layout+"s", quotedName(shown.Text))
			case letter == "L":
				return fmt.Sprintf(layout+"s", quotedLiteral(shown))
			}
			return fmt.Sprintf(layout+"s", shown.Text)
		}))
	},
})

// output returns a value as text, where PostgreSQL spells a boolean by one letter.
func (c *Context) output(v value.Value, t *types.Type) value.Value {
	switch {
	case v.IsNull():
		return v
	case t.Kind == types.Boolean && c.Follows(postgres):
		return value.Text(c.Print(v, t)[:1])
	}
	return value.Text(c.Print(v, t))
}

var _ = define(&Function{
	Names:     Names{"FORMAT": bigquery, "FORMAT_STRING": spark, "PRINTF": spark},
	Signature: "(format text [, value any, ...]) text",
	TakesNull: true,
	Eval: func(c *Context, v []value.Value) value.Value {
		if v[0].IsNull() {
			return value.Null
		}
		args := &printfArguments{Context: c, values: v}
		written := args.expand(args.printf)
		c.giveUpIf(c.Follows(spark) && args.sawNull || c.Follows(bigquery) && args.last < len(v)-1)
		if args.sawNull {
			return value.Null
		}
		return value.Text(written)
	},
})

func (a *printfArguments) printf(layout, letter string) string {
	v, t := a.next()
	isOneOf := func(letters string) bool { return letter != "" && strings.Contains(letters, letter) }
	isPlain := t.Kind == types.Text || t.Kind == types.Integer || t.Kind == types.Date || t.Kind == types.Boolean
	isPadded := strings.ContainsAny(layout, "+ ") || strings.HasPrefix(layout, "%0")
	switch {
	case v.IsNull() && isOneOf("sdifxXo"):
		return ""
	case v.IsNull():
	case t.Kind == types.Integer && (letter == "d" || letter == "i" && a.Follows(bigquery)):
		return fmt.Sprintf(layout+"d", v.Int)
	case t.Kind == types.Integer && isOneOf("xXo") && v.Int >= 0:
		return fmt.Sprintf(layout+letter, v.Int)
	case t.Kind == types.Float && letter == "f" && a.Follows(bigquery) && !math.IsInf(v.Real(), 0) && !math.IsNaN(v.Real()):
		return fmt.Sprintf(layout+"f", v.Real())
	case isPadded:
	case letter == "s" && (t.Kind == types.Text || isPlain && a.Follows(spark)), letter == "t" && isPlain && a.Follows(bigquery):
		return fmt.Sprintf(layout+"s", a.Print(v, t))
	}
	panic(a.notEmulated())
}

var _ = define(&Function{
	Names:     Names{"FORMATMESSAGE": tsql},
	Signature: "(format any [, value any ...]) text",
	TakesNull: true,
	Eval: func(c *Context, v []value.Value) value.Value {
		const longest = 2047
		c.giveUpIf(v[0].Kind != types.Text)
		pieces := strings.Split(v[0].Text, "%")
		c.giveUpIf(len(pieces) != len(v))
		written := pieces[0]
		for i, piece := range pieces[1:] {
			given := v[i+1]
			switch {
			case given.IsNull() && strings.IndexAny(piece, "sdi") == 0:
				written += "(null)"
			case given.Kind == types.Text && strings.HasPrefix(piece, "s"):
				written += given.Text
			default:
				c.giveUpIf(given.Kind != types.Integer || c.Args[i+1].Type.Bits > 32 || strings.IndexAny(piece, "di") != 0)
				written += strconv.FormatInt(given.Int, 10)
			}
			written += piece[1:]
		}
		c.giveUpIf(len(written) > longest)
		return value.Text(written)
	},
})
